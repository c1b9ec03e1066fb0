"""How far a score could move if the corpus held other documents."""

from dataclasses import replace

import numpy as np

from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.methods import Method, Setting
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Uses, spans_of
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.composition import Composition, leave_out_own_words, use_weights
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.statistics import Z_95

_RESAMPLES = 100
_MOST_BUNDLES = 64
_FEWEST_DOCUMENTS = 3


def margin_of_error(
    pattern: Pattern,
    uses: Uses,
    vectors: Composition,
    measures: Measures,
    method: Method,
    setting: Setting,
    space: Space,
) -> float | None:
    """Half of a 95% interval, from resampling the documents that hold the uses.

    A resampled vector is noisier and so scores lower, which would shift percentiles off the
    score; only the spread is used. None with fewer than three documents.
    """
    _, documents = np.unique(space.corpus.documents_of(uses.first), return_inverse=True)
    bundles = min(int(documents.max()) + 1, _MOST_BUNDLES)
    if bundles < _FEWEST_DOCUMENTS:
        return None
    bundle_of, weights = documents % bundles, use_weights(spans_of([(pattern, uses)]), space)
    counts = space.count(Spans(bundles, bundle_of, uses.first, uses.last), weights)
    leave_out_own_words(counts, pattern)
    draws = np.random.default_rng(0).multinomial(bundles, [1 / bundles] * bundles, _RESAMPLES)
    wholes = space.project(draws.astype(np.float32) @ counts)
    resampled = replace(
        measures.take(np.zeros(_RESAMPLES, np.intp)),
        frequencies=draws @ np.bincount(bundle_of),
        composed=wholes @ vectors.composed,
        first_part=wholes @ vectors.parts[0],
        last_part=wholes @ vectors.parts[-1],
    )
    return Z_95 * float(np.std(method.score(resampled, setting), ddof=1))
