"""How far a score could move if the corpus held other documents."""

from dataclasses import replace

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.learned import learned_scores, margins_of
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.methods import Method, Setting
from mwe_explorer.engine.compositionality.ranker import ranker, set_phrase_odds
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.discovery.signals import Phrases, Signals, signals_of_uses
from mwe_explorer.engine.expressions.matching import Match, spans_of
from mwe_explorer.engine.space.composition import Composition, leave_out_own_words, use_weights
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.statistics import Z_95, Interval

_RESAMPLES = 100
_MOST_BUNDLES = 64
_FEWEST_DOCUMENTS = 3
_FOR_WHAT_IS_FIXED = 1.4
"""In another corpus, the counts, the parts' vectors and the control would differ too. This much
wider, the intervals of `learned` cover the differences between two halves of the demo."""


def method_interval(
    score: float,
    method: Method,
    match: Match,
    vectors: Composition,
    measures: Measures,
    setting: Setting,
    space: Space,
) -> Interval | None:
    """Return a 95% interval, from resampling the documents that hold the uses.

    A resampled vector is noisier and so scores lower, which would shift percentiles off the
    score; only the spread is used. There is none with fewer than three documents.
    """
    if (bundle_of := _bundles(match, space.corpus)) is None:
        return None
    resampled = _with_other_cosines(_copies(measures), match, vectors, bundle_of, space)
    reach = Z_95 * float(np.std(method.score(resampled, setting), ddof=1))
    return score - reach, score + reach


def learned_interval(
    match: Match,
    vectors: Composition | None,
    measures: Measures,
    signals: Signals,
    setting: Setting,
    corpus: Corpus,
) -> Interval | None:
    """Do the same for `learned`, whose signals of form vary too. It is symmetric in log odds."""
    if (bundle_of := _bundles(match, corpus)) is None:
        return None
    resampled = replace(_copies(measures), log_odds=_other_odds(match, signals, bundle_of, corpus))
    if vectors and setting.space and np.isfinite(measures.composed[0]):
        resampled = _with_other_cosines(resampled, match, vectors, bundle_of, setting.space)
    margins = margins_of(resampled, setting.controls, ranker())
    reach = _FOR_WHAT_IS_FIXED * Z_95 * float(np.std(margins, ddof=1))
    ends = margins_of(measures, setting.controls, ranker()) + np.array([reach, -reach])
    low, high = learned_scores(_copies(measures, 2), ends, setting.rivals).tolist()
    return low, high


def _bundles(match: Match, corpus: Corpus) -> Ints | None:
    """Deal the documents into bundles, and return each use's bundle."""
    _, uses = match
    _, documents = np.unique(corpus.documents_of(uses.first), return_inverse=True)
    return documents % _MOST_BUNDLES if documents.max() + 1 >= _FEWEST_DOCUMENTS else None


def _copies(measures: Measures, count: int = _RESAMPLES) -> Measures:
    return measures.take(np.zeros(count, np.intp))


def _with_other_cosines(
    copies: Measures, match: Match, vectors: Composition, bundle_of: Ints, space: Space
) -> Measures:
    """Give each copy the cosines of a bootstrap sample of the bundles of documents."""
    pattern, uses = match
    bundles, weights = int(bundle_of.max()) + 1, use_weights(spans_of([match]), space)
    counts = space.count(Spans(bundles, bundle_of, uses.first, uses.last), weights)
    leave_out_own_words(counts, pattern)
    draws = np.random.default_rng(0).multinomial(bundles, [1 / bundles] * bundles, _RESAMPLES)
    wholes = space.project(draws.astype(np.float32) @ counts)
    return replace(
        copies,
        unrepeated=draws @ np.bincount(bundle_of),
        composed=wholes @ vectors.composed,
        first_part=wholes @ vectors.parts[0],
        last_part=wholes @ vectors.parts[-1],
    )


def _other_odds(match: Match, signals: Signals, bundle_of: Ints, corpus: Corpus) -> Floats:
    """Return the network's odds for random halves of the bundles of documents.

    A bootstrap would repeat uses, and so make any phrase look fixed. Halves vary about the whole
    as much as the whole would from one corpus to the next.
    """
    pattern, uses = match
    dice, bundles = np.random.default_rng(0), int(bundle_of.max()) + 1
    halves = (dice.permutation(bundles) < bundles / 2 for _ in range(_RESAMPLES))
    phrases = Phrases.of([(pattern, uses[half[bundle_of]]) for half in halves], corpus)
    fixed = {name: [c.repeat(_RESAMPLES) for c in columns] for name, columns in signals.items()}
    return set_phrase_odds(fixed | signals_of_uses(phrases))
