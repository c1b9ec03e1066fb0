"""The fitted model: a tagger in two steps, the expressions that it has seen, and the filter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.named_arrays import named_arrays, record_of
from mwe_explorer.engine.reading.identification.network import Network
from mwe_explorer.engine.reading.identification.occurrences import Occurrence
from mwe_explorer.engine.reading.identification.spans import filter_inputs, groups_of, proposed
from mwe_explorer.engine.reading.identification.tables import HashedTable
from mwe_explorer.engine.reading.identification.text import MODEL_LANGUAGE, IndexedText
from mwe_explorer.engine.reading.identification.words import (
    TAGS,
    WordColumns,
    WordTables,
    best_tags,
    encoded,
    role_inputs,
    tagger_inputs,
)

_FOLDER = Path(str(files("mwe_explorer.sample_data")))
WORDS_FILE = _FOLDER / "identification-words.npz"
MODEL_FILE = _FOLDER / "identification.npz"
ENCODER_MODEL_FILE = _FOLDER / "identification-encoder.npz"

_Record = TypeVar("_Record")


@dataclass(frozen=True)
class Identifier:
    tagger: Network
    roles: Network
    marked: HashedTable
    """For each wording: how often it was marked and seen, in DiMSUM and then in PARSEME."""
    filter: Network


@dataclass(frozen=True)
class EncoderIdentifier:
    identifier: Identifier
    signature: Floats
    centre: Floats
    axes: Floats
    """Take the encoder's vectors, less their centre, to their principal components."""


@dataclass(frozen=True)
class Judgements:
    probabilities: Mapping[tuple[int, ...], float]
    """For groups of words: that they are an expression, and the whole of it."""
    tags: Sequence[str]


def judge(
    text: IndexedText,
    entries: Sequence[Occurrence],
    candidates: Sequence[Occurrence],
    encoder: Encoder | None,
) -> Judgements | None:
    """Of these and of the model's own proposals. None in a language that it does not know."""
    if text.language.code != MODEL_LANGUAGE:
        return None
    if encoder:
        fitted = load(ENCODER_MODEL_FILE, EncoderIdentifier)
        encoder.check(fitted.signature)
        model, in_context = (
            fitted.identifier,
            (encoded(text, encoder) - fitted.centre) @ fitted.axes,
        )
    else:
        model, in_context = load(MODEL_FILE, Identifier), None
    words = WordColumns(text, load(WORDS_FILE, WordTables), in_context)
    tags = model.tagger(tagger_inputs(words))
    roles = model.roles(role_inputs(words, tags))
    listed = groups_of(words, [each.words for each in entries])
    known = groups_of(words, [each.words for each in (*entries, *candidates)])
    groups = proposed(words, roles, model.marked, known)
    said = model.filter(filter_inputs(groups, tags, roles, model.marked, listed))[:, 0]
    probabilities = dict(zip(groups.tuples(), said.tolist(), strict=True))
    return Judgements(probabilities, [TAGS[tag] for tag in best_tags(tags)[:-1].tolist()])


def save(path: Path, record: object) -> None:
    np.savez_compressed(path, allow_pickle=False, **named_arrays(record, separator="/"))


@cache
def load(path: Path, kind: type[_Record]) -> _Record:
    with np.load(path) as arrays:
        return record_of(arrays, kind, separator="/")
