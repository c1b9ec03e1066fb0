"""Which expressions rise or fall over time by more than their authors or documents vary."""

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.corpus.fields.field import Field
from mwe_explorer.engine.distribution.score_test import (
    FEWEST_DOCUMENTS,
    Significance,
    score_test_by_author,
)
from mwe_explorer.engine.expressions.by_document import DocumentCounts, lateness
from mwe_explorer.engine.plurals import counted


def trend_test(
    counts: DocumentCounts, time: Field | None, sizes: Ints, author: Field | None
) -> Significance:
    """Test each row's `trend`. `sizes` are the documents' words, and 0 outside the subcorpus."""
    if time is None:
        return Significance.untested(len(counts), "the documents have no dates")
    is_dated = (time.codes < len(time.numbers)) & (sizes > 0)
    if (documents := int(is_dated.sum())) < FEWEST_DOCUMENTS:
        dated = counted(documents, "dated document")
        return Significance.untested(len(counts), f"{dated}, and a test needs {FEWEST_DOCUMENTS}")
    if not np.ptp(time.codes[is_dated]):
        return Significance.untested(len(counts), "the documents all have one date")
    late = lateness(time, sizes)
    halves = np.array([late < 0, late >= 0])
    return score_test_by_author(counts.within(is_dated), sizes * is_dated, late, halves, author)
