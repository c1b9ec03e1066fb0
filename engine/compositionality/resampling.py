"""How far a score could move if the corpus held other documents."""

from dataclasses import replace

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.learned import learned_scores, margins_of
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.methods import METHODS, Method, Setting
from mwe_explorer.engine.compositionality.ranker import ranker, set_phrase_odds
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.discovery.signals import Phrases, Signals, signals_of_uses
from mwe_explorer.engine.expressions.matching import Match, Uses, spans_of
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.composition import Composition, leave_out_own_words, use_weights
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.statistics import Interval, student_95

_RESAMPLES = 100
_MOST_BUNDLES = 64
_FEWEST_DOCUMENTS = 3


def why_no_interval(uses: Uses, corpus: Corpus) -> str | None:
    """Say so if too few documents hold these uses to show how far their score could move."""
    documents = len(np.unique(corpus.documents_of(uses.first)))
    if documents >= _FEWEST_DOCUMENTS:
        return None
    return f"{counted(documents, 'document')} cannot show how sure it is"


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
    resampled = replace(resampled, unrepeated=_other_counts(match[1], space.corpus))
    reach = method.widening * _reach(method.score(resampled, setting), bundle_of)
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
    reach = METHODS["learned"].widening * _reach(margins, bundle_of)
    ends = margins_of(measures, setting.controls, ranker()) + np.array([reach, -reach])
    low, high = learned_scores(_copies(measures, 2), ends, setting.rivals).tolist()
    return low, high


def _bundles(match: Match, corpus: Corpus) -> Ints | None:
    """Deal the documents into bundles, and return each use's bundle."""
    _, uses = match
    _, documents = np.unique(corpus.documents_of(uses.first), return_inverse=True)
    return documents % _MOST_BUNDLES if documents.max() + 1 >= _FEWEST_DOCUMENTS else None


def _reach(resampled: Floats, bundle_of: Ints) -> float:
    """Return half an interval's width. The fewer the bundles, the less sure their spread is."""
    spare = int(bundle_of.max())
    return student_95(spare) * float(np.std(resampled, ddof=1))


def _other_counts(uses: Uses, corpus: Corpus) -> Ints:
    """Draw the counts of other corpora, where other documents than these would have a use too."""
    sizes = np.diff(corpus.document_bounds)
    counts = np.bincount(corpus.documents_of(uses.first), minlength=len(sizes))
    variance = max(float(np.sum((counts - len(uses) * sizes / corpus.size) ** 2)), len(uses))
    burst = variance / len(uses)
    drawn = np.random.default_rng(0).gamma(len(uses) / burst, burst, _RESAMPLES)
    return np.ceil(drawn).astype(np.int64)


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
