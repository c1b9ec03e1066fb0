"""Which recurring runs of words are worth a lexicographer's time.

No tagger is used: a run qualifies by the closed-class words at its edges and by its counts, and
is dropped if its surroundings show it to be a fragment, a loose run or boilerplate.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.association import npmi
from mwe_explorer.engine.expressions.runs import Runs

MIN_USES = 5
MAX_LENGTH = 5
_MIN_USES_BEFORE_VERB = 3  # about half the uses of a free verb are next to its noun
_MIN_NPMI = 0.33
_MIN_NPMI_WITH_VERB = 0.25
_FREE_NPMI = 0.25
_FREE_USES = 10
_MIN_LIFT = 12  # how many times likelier a preposition is beside the word than anywhere
_MIN_SHARE_OF_WORD = 0.04
_MIN_SHARE_OF_PHRASE = 0.55
_NEARLY_ALWAYS = 0.7
_SAMPLE = 24
_REACH = 5

Run = tuple[int, ...]


@dataclass(frozen=True)
class Found:
    candidates: list[Run]
    free_pairs: list[tuple[int, Run]]
    """Frequent pairs of content words that hardly attract each other, each after its count."""


@dataclass(frozen=True)
class _Classes:
    """Tables over lemma ids."""

    content: Mask
    link: Mask
    preposition: Mask
    particle: Mask
    verb: Mask


def discover(words: range, corpus: Corpus) -> Found:
    """The candidates whose first content word is one of `words`."""
    classes = _classes(corpus)
    found = Found([], [])
    for runs in _recurring(words, classes, corpus):
        shaped = _well_shaped(runs, classes, corpus) & _attracts(runs, classes, corpus)
        found.candidates.extend(_standing_alone(runs.where(shaped), classes, corpus))
        if runs.length == 2:
            strength = _npmi(runs, 0, corpus)
            free = classes.content[runs.lemmas].all(axis=1) & (runs.counts >= _FREE_USES)
            free &= strength < _FREE_NPMI
            pairs = map(tuple, runs.lemmas[free].tolist())
            found.free_pairs.extend(zip(runs.counts[free].tolist(), pairs, strict=True))
    return found


def _classes(corpus: Corpus) -> _Classes:
    language, vocabulary = corpus.language, corpus.vocabulary
    classes = corpus.lemma_classes
    ids = np.arange(len(vocabulary.lemmas))
    stop = ids >= vocabulary.content_end
    return _Classes(
        content=(ids != NOTHING) & ~stop,
        link=stop & np.isin(ids, [vocabulary.find_lemma(x) for x in language.links])
        if language.links
        else stop,
        preposition=stop & (classes & WordClass.PREPOSITION.value > 0),
        particle=stop & (classes & WordClass.PARTICLE.value > 0) & (not language.has_free_verbs),
        verb=vocabulary.verbs,
    )


def _recurring(words: range, classes: _Classes, corpus: Corpus) -> Iterator[Runs]:
    """Every recurring run that starts with one of `words`, or with links and then one of them."""
    min_count = _MIN_USES_BEFORE_VERB if corpus.language.has_free_verbs else MIN_USES
    seeds = Runs.of_words(words, corpus)
    while True:
        runs = seeds.where(classes.content[seeds.lemmas[:, -1]])
        while runs.length < MAX_LENGTH and classes.preposition.any():
            runs = runs.grown(-1, classes.link, min_count, corpus)
            yield runs
            runs = runs.where(~classes.preposition[runs.lemmas[:, 0]])
        if seeds.length == MAX_LENGTH:
            return
        seeds = seeds.grown(+1, classes.content | classes.link, min_count, corpus)
        yield seeds


def _well_shaped(runs: Runs, classes: _Classes, corpus: Corpus) -> Mask:
    """Content words at both ends, a preposition and its phrase, or a verb and its particle."""
    first, last = runs.lemmas[:, 0], runs.lemmas[:, -1]
    shaped: Mask = (classes.content[first] | classes.preposition[first]) & classes.content[last]
    if runs.length == 2:
        shaped |= classes.verb[first] & classes.particle[last]
    marks_infinitive = np.isin(
        first, [corpus.vocabulary.find_lemma(x) for x in corpus.language.infinitive_markers]
    )
    shaped &= ~(marks_infinitive & classes.verb[runs.lemmas[:, 1]])
    if corpus.language.has_free_verbs:
        # A verb counts only where it closes a phrase that ends in a noun, as dictionaries cite it.
        noun_last = corpus.vocabulary.capitalised[
            corpus.spellings[runs.sample(3) + runs.length - 1 - classes.verb[last, None]]
        ].all(axis=1)
        shaped &= noun_last | (not corpus.vocabulary.has_capitals)
        shaped &= ~classes.verb[runs.lemmas[:, :-1]].any(axis=1)
        shaped &= classes.verb[last] | (runs.counts >= MIN_USES)
    return shaped


def _attracts(runs: Runs, classes: _Classes, corpus: Corpus) -> Mask:
    """Whether the words stand together far more often than chance would have them."""
    counts, first, last = corpus.vocabulary.counts, runs.lemmas[:, 0], runs.lemmas[:, -1]
    content = classes.content[runs.lemmas]
    is_lone = content.sum(axis=1) == 1
    with_verb = classes.verb[last] & corpus.language.has_free_verbs
    strength = _npmi(runs, content.argmax(axis=1), corpus)
    parts_attract = is_lone | (strength >= np.where(with_verb, _MIN_NPMI_WITH_VERB, _MIN_NPMI))

    opens = ~content[:, 0]
    share = runs.counts / np.where(opens, runs.seed_counts, counts[first])
    lift = share / (counts[np.where(opens, first, last)] / corpus.size)
    enough = share >= np.where(is_lone, _MIN_SHARE_OF_WORD, _MIN_SHARE_OF_PHRASE)
    edge_attracts = (content[:, 0] & content[:, -1]) | (enough & (lift >= _MIN_LIFT))
    attracts: Mask = parts_attract & edge_attracts
    return attracts


def _npmi(runs: Runs, first_part: Ints | int, corpus: Corpus) -> Floats:
    first = runs.lemmas[np.arange(len(runs.counts)), first_part]
    counts = corpus.vocabulary.counts
    return npmi(runs.counts, counts[first], counts[runs.lemmas[:, -1]], corpus.size)


def _standing_alone(runs: Runs, classes: _Classes, corpus: Corpus) -> list[Run]:
    """The runs that are whole phrases, met in varied sentences."""
    if not len(runs.counts):
        return []
    first = runs.sample(_SAMPLE)
    last = first + runs.length - 1
    before, after = _beside(first, -1, corpus), _beside(last, +1, corpus)
    content = classes.content[runs.lemmas]
    is_lone = content.sum(axis=1) == 1
    is_phrasal = ~content[:, -1]

    keep = _varied(runs, np.concatenate([before, after], axis=2), classes)
    before, after = _in_clause(before, first, -1, corpus), _in_clause(after, last, +1, corpus)
    for width in (1, 2, 3):
        keep &= ~classes.content[_usual(after[:, :, :width])]
        usual = _usual(before[:, :, :width])
        keep &= ~(classes.content[usual] | (classes.preposition[usual] & content[:, 0] & ~is_lone))
    # A phrase that is mostly followed by another content word has not ended: "of the American".
    goes_on = (classes.content[after[:, :, 0]] & ~classes.verb[after[:, :, 0]]).mean(axis=1)
    is_pair = content.all(axis=1) & (runs.length == 2)
    keep &= is_phrasal | (goes_on <= np.where(is_pair, 0.8, 0.4))

    # "in spite" is always followed by "of", which then belongs to it.
    closing = _usual(after[:, :, :1])
    closes = classes.preposition[closing] & is_lone & ~is_phrasal & (runs.length < MAX_LENGTH)
    rows = zip(runs.lemmas[keep].tolist(), (closing * closes)[keep].tolist(), strict=True)
    return [(*run, extra) if extra else tuple(run) for run, extra in rows]


def _beside(edges: Ints, way: int, corpus: Corpus) -> Ints:
    """The lemmas next to each edge in its sentence, nearest first: (runs, sample, reach)."""
    lemmas = corpus.lemmas.take(edges[:, :, None] + way * np.arange(1, _REACH + 1))
    return lemmas * _open(edges, way, Break.SENTENCE, corpus)


def _in_clause(lemmas: Ints, edges: Ints, way: int, corpus: Corpus) -> Ints:
    return lemmas * _open(edges, way, Break.CLAUSE, corpus)


def _open(edges: Ints, way: int, limit: Break, corpus: Corpus) -> Mask:
    crossed = edges[:, :, None] + way * np.arange(_REACH) - (way < 0)
    return np.logical_and.accumulate(corpus.breaks.take(crossed) < limit.value, axis=2)


def _usual(neighbours: Ints) -> Ints:
    """For each run, the farthest of the neighbours if they are nearly always the same words."""
    hashes = row_hashes(neighbours)
    # Whatever fills more than half of a sorted row stands in its middle.
    is_usual = hashes == np.sort(hashes, axis=1)[:, _SAMPLE // 2, None]
    farthest = neighbours[np.arange(len(hashes)), is_usual.argmax(axis=1), -1]
    return np.where(is_usual.mean(axis=1) >= _NEARLY_ALWAYS, farthest, NOTHING)


def _varied(runs: Runs, surroundings: Ints, classes: _Classes) -> Mask:
    """A footer recurs with the same words around it, whatever its dates and page numbers."""
    hashes = np.sort(row_hashes(surroundings * classes.content[surroundings]), axis=1)
    distinct = 1 + (hashes[:, 1:] != hashes[:, :-1]).sum(axis=1)
    varied: Mask = distinct >= np.clip(runs.counts // 2, 3, _SAMPLE // 4)
    return varied
