"""Phrases from a table or a bare list, with or without readers' scores."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.complexity.mwe_types import find_type, type_named
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase, Split, sentence_key
from mwe_explorer.engine.datasets.layouts import is_cwi, standard_phrases
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import is_missing, name_key
from mwe_explorer.engine.formats.expression_column import (
    HEADER_NAMES,
    LeftOut,
    expression_columns,
    expression_rows,
    other_columns,
)
from mwe_explorer.engine.formats.rows import is_value, mostly
from mwe_explorer.engine.formats.table import Sheet, read_table
from mwe_explorer.engine.formats.text import content_suffix
from mwe_explorer.engine.plurals import counted

_SCORE = ("complexity", "score", "difficulty", "rating", "label")
_SPLITS: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "trial", "validation"), "dev"),
    "test": "test",
}
_TABLE_SUFFIXES = (".tsv", ".csv", ".json", ".jsonl", ".xlsx", ".ods")


@dataclass(frozen=True)
class LabelledRows:
    rows: tuple[Labelled, ...]
    notes: tuple[str, ...] = ()


def read_phrases(
    path: Path, *, encoding: str | None = None, note: Callable[[str], None] = lambda text: None
) -> list[Phrase]:
    """One phrase for each row, in order. No score is looked at, so none can leak or be invalid."""
    return _read(path, encoding, note)[1]


def read_labelled(paths: Sequence[Path], *, encoding: str | None = None) -> LabelledRows:
    """The scored rows of files, and of the tables directly inside folders."""
    rows: list[Labelled] = []
    shared_task: list[Labelled] = []
    notes: list[str] = []
    for path in dict.fromkeys(_tables(paths)):
        sheet, phrases = _read(path, encoding, notes.append)
        labelled = _labelled(sheet, phrases)
        if not labelled:
            raise sheet.error("no row has a score; give each a complexity from 0 to 1")
        if unscored := len(sheet.rows) - len(labelled):
            notes.append(f"{sheet.name}: left out {counted(unscored, 'row')} with no score.")
        (shared_task if is_cwi(sheet) else rows).extend(labelled)
    # MWE-CWI is the phrases of CWI 2018 with types added, so with both each would count twice.
    typed = {sentence_key(row.phrase) for row in rows if row.phrase.type}
    repeats = any(sentence_key(row.phrase) in typed for row in shared_task)
    rows += [row for row in shared_task if not (repeats and " " in row.phrase.expression)]
    return LabelledRows(tuple(rows), tuple(notes))


def _tables(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif inside := sorted(
            p for p in path.glob("[!.]*") if content_suffix(p) in _TABLE_SUFFIXES
        ):
            yield from inside
        else:
            raise ExplorerError(f"{path} holds no table; name the files, or the folder they are in")


def _read(
    path: Path, encoding: str | None, note: Callable[[str], None]
) -> tuple[Sheet, list[Phrase]]:
    sheet = standard_phrases(read_table(path, names=HEADER_NAMES, encoding=encoding))
    columns, left_out = expression_columns(sheet), LeftOut()
    # To leave such a row out would put predictions beside the wrong rows of the user's table.
    if blank := next((row for row in sheet.rows if not any(map(row.cell, columns))), None):
        raise sheet.error("no expression; fill it in or remove the row", blank)
    sheet, expressions = expression_rows(sheet, left_out)
    for text in left_out.notes():
        note(f"{sheet.name}: {text}")
    texts = [at for at in other_columns(sheet) if not mostly(is_value, sheet.rows, at)]
    types = [at for at in texts if mostly(lambda cell: bool(find_type(cell)), sheet.rows, at)]
    optional = (
        sheet.column("context", "sentence", position=min({*texts} - {*types}, default=None)),
        sheet.column("genre"),
        sheet.column("type", "mwe_type", position=min(types, default=None)),
    )
    if columns[0] in optional:
        raise sheet.error("no column 'expression'; add a header that names it")
    phrases = []
    for row, expression in zip(sheet.rows, expressions, strict=True):
        context, genre, kind = (None if is_missing(c) else c for c in map(row.cell, optional))
        try:
            phrases.append(Phrase(expression, context, genre, kind and type_named(kind).name))
        except ExplorerError as error:
            raise sheet.error(str(error), row) from None
    return sheet, phrases


def _labelled(sheet: Sheet, phrases: list[Phrase]) -> list[Labelled]:
    numeric = (at for at in other_columns(sheet) if mostly(is_value, sheet.rows, at))
    scores = _shares(sheet, sheet.require(*_SCORE, position=next(numeric, None)))
    groups = (_shares(sheet, sheet.column(name)) for name in ("native", "non_native"))
    return [
        Labelled(phrase, score, *rest)
        for phrase, score, *rest in zip(phrases, scores, *groups, _splits(sheet), strict=True)
        if score is not None
    ]


def _shares(sheet: Sheet, column: int | None) -> Sequence[float | None]:
    shares = [None] * len(sheet.rows) if column is None else sheet.numbers(column)
    for row, share in zip(sheet.rows, shares, strict=True):
        if share is not None and not 0 <= share <= 1:
            remedy = "rescale the column so that 0 is easiest and 1 hardest"
            raise sheet.error(f"score {row.cell(column)} is not between 0 and 1; {remedy}", row)
    return shares


def _splits(sheet: Sheet) -> list[Split | None]:
    """From a column, or else from the last word of a name such as News_Test.tsv."""
    if (column := sheet.column("split")) is not None:
        return [_SPLITS.get(name_key(row.cell(column))) for row in sheet.rows]
    last_word = re.split(r"[\W_]", sheet.name.lower().partition(".")[0])[-1]
    return [_SPLITS.get(last_word)] * len(sheet.rows)
