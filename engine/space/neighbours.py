"""The neighbours of an expression and of its composed vector that hold up under resampling."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Uses, spans_of
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.composition import Composition, leave_out_own_words, use_weights
from mwe_explorer.engine.space.halves import SAMPLES, Halves, stays_among_best
from mwe_explorer.engine.space.space import Neighbour, Space, unit

MOST_USES = 1000
"""So many uses are read, evenly spaced. More would change little."""
_WITHIN = 60
_FEWEST_NEIGHBOURS = 3
"""Among thousands of words, one or two hold up by chance."""
_SHORTEST_STEM = 4
_LONGEST_ENDING = 3


@dataclass(frozen=True)
class Near:
    """Lemmas, the nearest first, with their cosines."""

    lemmas: list[int]
    cosines: list[float]

    def named(self, corpus: Corpus) -> list[Neighbour]:
        return list(map(Neighbour, map(corpus.headword, self.lemmas), self.cosines))


def steady_neighbours(
    pattern: Pattern, uses: Uses, vectors: Composition, space: Space, top: int
) -> tuple[Near, Near]:
    """Return at most `top` neighbours of the whole, and of the composed vector."""
    sample = sample_of(uses.without_repeats(space.corpus))
    wholes = sampled_vectors(pattern, sample, Halves.of(sample.first, space.corpus), space)
    wholes[0] = vectors.whole
    composed = _sampled_composed(pattern, uses, vectors, space)
    # One product for both, since reading the words' vectors takes most of its time.
    of_whole, of_composed = np.split(space.cosines(np.vstack([wholes, composed])), 2)
    return _steady(of_whole, pattern, space, top), _steady(of_composed, pattern, space, top)


def sample_of(uses: Uses, most: int = MOST_USES) -> Uses:
    return uses if len(uses) <= most else uses[np.arange(most) * len(uses) // most]


def sampled_vectors(pattern: Pattern, uses: Uses, halves: Halves, space: Space) -> Floats:
    """Return the expression's vector in each of `halves.samples`."""
    spans = spans_of([(pattern, uses)])
    return _sampled(spans, use_weights(spans, space), halves, pattern, space)


def is_form_of(lemma: int, pattern: Pattern, corpus: Corpus) -> bool:
    """Say whether a lemma is one of the expression's words, a form of one that the lemmatiser did
    not see through (*fell*, *lastly*), or all of them written solid."""
    vocabulary = corpus.vocabulary
    word = vocabulary.lemmas[lemma]
    if spelling := vocabulary.find_spelling(word):
        readings = {vocabulary.lemma_of[spelling], *corpus.other_readings(np.array([spelling]))[1]}
        if any(each.id in readings for each in pattern.words):
            return True
    for form in pattern.forms:
        own = [each.lemma for each in form.words] + [each.written.lower() for each in form.words]
        if word in own or word == "".join(own[: len(form.words)]):
            return True
        for other in own:
            shorter, longer = sorted((word, other), key=len)
            stem = shorter[: max(len(shorter) - 1, _SHORTEST_STEM)]
            is_close = len(longer) - len(shorter) <= _LONGEST_ENDING
            if len(stem) >= _SHORTEST_STEM and is_close and longer.startswith(stem):
                return True
    return False


def _sampled(
    spans: Spans, weights: Floats | None, halves: Halves, pattern: Pattern, space: Space
) -> Floats:
    counts = space.count(Spans(halves.bundles, halves.bundle_of, spans.first, spans.last), weights)
    leave_out_own_words(counts, pattern)
    return space.project(halves.samples @ counts)


def _sampled_composed(pattern: Pattern, uses: Uses, vectors: Composition, space: Space) -> Floats:
    """The composed vector in each sample. A common part is steady, so only rare ones are split."""
    corpus = space.corpus
    parts = np.repeat(vectors.parts[None], SAMPLES, axis=0)
    for at, part in enumerate(pattern.parts):
        positions = corpus.positions(part.id)
        if len(positions) - vectors.together[at] <= MOST_USES:
            apart = np.setdiff1d(positions[~corpus.is_repeat(positions)], uses.positions)
            others = [other.id for other in pattern.parts if other.id != part.id]
            windows = corpus.windows(apart, apart, space.settings.reach)
            apart = apart[~np.isin(windows, others).any(axis=1)]
            halves = Halves.of(apart, corpus)
            parts[1:, at] = _sampled(Spans.of([apart]), None, halves, pattern, space)[1:]
    return unit(vectors.weights @ parts)


def _steady(cosines: Floats, pattern: Pattern, space: Space, top: int) -> Near:
    held = np.flatnonzero(stays_among_best(cosines, _WITHIN))
    held = held[np.argsort(-cosines[0, held], kind="stable")]
    others = (lemma for lemma in held.tolist() if not is_form_of(lemma, pattern, space.corpus))
    lemmas = list(islice(others, max(top, _FEWEST_NEIGHBOURS)))
    lemmas = lemmas[:top] if len(lemmas) >= _FEWEST_NEIGHBOURS else []
    return Near(lemmas, cosines[0, lemmas].tolist())
