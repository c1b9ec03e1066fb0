"""What the corpus knows of the expression whose uses are classified."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.composition import compose
from mwe_explorer.engine.space.space import Space, unit
from mwe_explorer.engine.usage.contexts import COLUMNS, REACH, Contexts


class WordRole(IntEnum):
    """What a word is to the use in whose context it stands."""

    CONTEXT = 0
    LINK = 1
    PART = 2
    FREE_VERB = 3


@dataclass(frozen=True)
class Target:
    """Each vector has unit length, or is zeros where the corpus gives nothing to go by."""

    pattern: Pattern
    whole: Floats
    composed: Floats
    head: Floats
    """The last part that is no free verb: usually the noun."""


def target_of(pattern: Pattern, corpus: Corpus, space: Space | None) -> Target:
    nothing = np.zeros(space.vectors.shape[1] if space else 0, np.float32)
    if space is None or not pattern.parts:
        return Target(pattern, nothing, nothing, nothing)
    if len(uses := find_uses(pattern, corpus)):
        [vectors] = compose([(pattern, uses)], space)
        whole, composed, parts = vectors.whole, vectors.composed, vectors.parts
    else:
        parts = space.project(space.word_counts(np.array([part.id for part in pattern.parts])))
        whole, composed = nothing, unit(parts.sum(axis=0))
    ends_in_verb = pattern.has_free_verb and pattern.words[-1].is_part and len(parts) > 1
    return Target(pattern, whole, composed, parts[-2 if ends_in_verb else -1])


def roles_in(contexts: Contexts, pattern: Pattern) -> Ints:
    """Every word's role. A use's own words are its two ends, and the pattern's between."""
    named = {word.lemma: WordRole.PART if word.is_part else WordRole.LINK for word in pattern.words}
    if pattern.has_free_verb:
        named[pattern.words[-1].lemma] = WordRole.FREE_VERB
    inside = (COLUMNS >= REACH) & (contexts.last >= COLUMNS) & (contexts.words > 0)
    entries, places = np.unique(contexts.words[inside], return_inverse=True)
    lemmas = [contexts.distinct_words.lemmas[entry] for entry in entries.tolist()]
    roles = np.zeros(inside.shape, np.int8)
    roles[inside] = np.array([named.get(lemma, WordRole.CONTEXT) for lemma in lemmas])[places]
    # An end whose lemma is not the pattern's is a separated or an ambiguous form.
    ends = inside & ((COLUMNS == REACH) | (contexts.last == COLUMNS))
    roles[ends & (roles == WordRole.CONTEXT)] = (
        WordRole.FREE_VERB if pattern.has_free_verb else WordRole.PART
    )
    return roles
