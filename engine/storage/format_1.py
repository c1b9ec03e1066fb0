"""What format 1 stored otherwise, brought into today's shape as it is opened."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, Strings
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.expressions.kinds import NAME, NO_KIND
from mwe_explorer.engine.storage.stored_arrays import load


@dataclass(frozen=True)
class _MeasuresOfFormat1:
    expressions: Strings
    keys: Strings
    reasons: Strings
    lengths: Ints
    names: Mask
    frequencies: Ints
    documents: Ints
    poles: Ints
    pole_counts: Ints
    pole_distances: Ints
    meetings: Floats
    fixedness: Floats
    composed: Floats
    first_part: Floats
    last_part: Floats
    corpus_size: int


def measures_of_format_1(folder: Path) -> Measures:
    """Headwords, kinds and the odds of `learned` take an upgrade."""
    old = vars(load(folder, _MeasuresOfFormat1)).copy()
    return Measures(
        headwords=old["expressions"],
        keys=_rekeyed(old.pop("keys"), load(folder.parent / "corpus", Corpus).language),
        kinds=np.where(old["names"], NAME, NO_KIND).astype(np.int8),
        log_odds=np.full(len(old["names"]), np.nan, np.float32),
        pairs=old.pop("poles"),
        pair_counts=old.pop("pole_counts"),
        pair_distances=old.pop("pole_distances"),
        shared_windows=old.pop("meetings"),
        **old,
    )


def _rekeyed(keys: Strings, language: Language) -> Strings:
    """A possessive inside an expression stands for all, or a label would miss its candidate."""
    if not (owners := "|".join(language.possessives | language.reflexives)):
        return keys
    text = re.sub(
        rf" ({owners})(?=\s)", lambda m: " " + language.cited(m[1], True), "\n".join(keys) + "\n"
    )
    return Strings.of(text.split("\n")[: len(keys)])
