"""An author's documents as one unit of evidence, since they share that author's habits."""

import numpy as np

from mwe_explorer.engine.arrays import Ints, paired, unpaired
from mwe_explorer.engine.corpus.fields.field import Field


def authors_of(documents: Ints, author: Field) -> Ints:
    """Return a number for each document's author. A document with no author stands alone."""
    names = author.codes[documents].astype(np.int64)
    return np.where(names == author.missing, author.missing + documents, names)


def author_units(authors: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """Return each document's unit, and each unit's group.

    A unit is what one author wrote in one group, such as one side of a comparison. An author in
    two groups counts once in each. That errs towards caution: a habit that shows in both adds to
    the variation of the units, and cancels in the difference of the groups.
    """
    keys, units = np.unique(paired(groups, authors), return_inverse=True)
    return units, unpaired(keys)[0]
