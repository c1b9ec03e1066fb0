"""Phrases from MWE-CWI, CWI 2018 and CompLex files, users' tables and bare lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.complexity.mwe_types import find_type, type_named
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase, Split, sentence_key
from mwe_explorer.engine.datasets.layouts import MWE_CWI_READERS, is_cwi, standard_phrases
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import is_missing, name_key
from mwe_explorer.engine.formats.entries import SUMMARY_NAMES
from mwe_explorer.engine.formats.rows import TableRow, is_value, mostly
from mwe_explorer.engine.formats.table import EXPRESSION_NAMES, Sheet, read_table
from mwe_explorer.engine.formats.text import content_suffix
from mwe_explorer.engine.plurals import counted

_HEADER_MARKS = (*EXPRESSION_NAMES, "token")
_EXPRESSION = (*_HEADER_MARKS, "target", "word")
_SCORE = ("complexity", "complex_probabilistic", "score", "difficulty", "rating", "label")
_SPLITS: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "trial", "validation"), "dev"),
    "test": "test",
}
_TABLE_SUFFIXES = (".tsv", ".csv", ".json", ".jsonl", ".xlsx", ".ods")


@dataclass(frozen=True)
class Labels:
    rows: tuple[Labelled, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Layout:
    expression: int
    context: int | None = None
    type: int | None = None
    genre: int | None = None


def read_phrases(path: Path, *, encoding: str | None = None) -> list[Phrase]:
    """One phrase for each row, in order. No score is looked at, so none can leak or be invalid."""
    return _phrases(standard_phrases(read_table(path, names=_HEADER_MARKS, encoding=encoding)))


def read_labelled(paths: Sequence[Path], *, encoding: str | None = None) -> Labels:
    """The scored rows of files, and of the tables directly inside folders."""
    rows: list[Labelled] = []
    shared_task: list[Labelled] = []
    notes: list[str] = []
    for path in dict.fromkeys(_tables(paths)):
        sheet = standard_phrases(read_table(path, names=_HEADER_MARKS, encoding=encoding))
        if _ends_in_summary(sheet):
            notes.append(f"{sheet.name}: left out line {sheet.rows[-1].line}, which sums it up.")
            sheet = replace(sheet, rows=sheet.rows[:-1])
        labelled = _labelled(sheet)
        if not labelled:
            raise sheet.error("no row has a score; give each a complexity from 0 to 1")
        if unscored := len(sheet.rows) - len(labelled):
            notes.append(f"{sheet.name}: left out {counted(unscored, 'row')} with no score.")
        (shared_task if is_cwi(sheet) else rows).extend(labelled)
    # MWE-CWI is the phrases of CWI 2018 with types added, so with both each would count twice.
    typed = {sentence_key(row.phrase) for row in rows if row.phrase.type}
    repeats = any(sentence_key(row.phrase) in typed for row in shared_task)
    rows += [row for row in shared_task if not (repeats and " " in row.phrase.expression)]
    return Labels(tuple(rows), tuple(notes))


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


def _ends_in_summary(sheet: Sheet) -> bool:
    """Whether the last row is a spreadsheet's 'Total' and its numbers, with no other text."""
    cells = sheet.rows[-1].cells if sheet.rows else ()
    texts = [name_key(cell) for cell in cells if cell.strip() and not is_value(cell)]
    return len(texts) == 1 and texts[0] in (*SUMMARY_NAMES, "grandtotal")


def _layout(sheet: Sheet) -> _Layout:
    if sheet.header:
        return _Layout(
            sheet.require(*_EXPRESSION),
            sheet.column("context", "sentence"),
            sheet.column("type", "mwe_type", "annotation"),
            sheet.column("genre", "corpus", "subcorpus"),
        )
    texts = [
        column
        for column in range(sheet.width)
        if mostly(lambda cell: not is_value(cell), sheet.rows, column)
    ] or [0]
    kinds = [c for c in texts[1:] if mostly(lambda cell: bool(find_type(cell)), sheet.rows, c)]
    contexts = [column for column in texts[1:] if column not in kinds]
    return _Layout(texts[0], next(iter(contexts), None), next(iter(kinds), None))


def _phrases(sheet: Sheet) -> list[Phrase]:
    layout = _layout(sheet)
    phrases = []
    for row in sheet.rows:
        if not (expression := row.cell(layout.expression)):
            raise sheet.error("no expression; fill it in or remove the row", row)
        genre = _optional(row, layout.genre)
        kind = _optional(row, layout.type)
        try:
            kind = kind and type_named(kind).name
        except ExplorerError as error:
            raise sheet.error(str(error), row) from None
        phrases.append(Phrase(expression, _optional(row, layout.context), genre, kind))
    return phrases


def _optional(row: TableRow, column: int | None) -> str | None:
    return None if is_missing(cell := row.cell(column)) else cell


def _labelled(sheet: Sheet) -> list[Labelled]:
    phrases = _phrases(sheet)
    after = _layout(sheet).expression + 1
    numeric = (c for c in range(after, sheet.width) if mostly(is_value, sheet.rows, c))
    scores = _shares(sheet, sheet.require(*_SCORE, position=next(numeric, None)))
    native, non_native = _group(sheet, "native"), _group(sheet, "non_native")
    columns = zip(phrases, scores, native, non_native, _splits(sheet), strict=True)
    return [
        Labelled(phrase, score, first, second, split)
        for phrase, score, first, second, split in columns
        if score is not None
    ]


def _group(sheet: Sheet, name: str) -> list[float | None]:
    if (marks := sheet.column(f"{name}_complex")) is not None:
        given = sheet.column(f"{name}_readers")
        readers = [MWE_CWI_READERS] * len(sheet.rows) if given is None else sheet.numbers(given)
        return _shares(sheet, marks, readers)
    column = sheet.column(name)
    return [None] * len(sheet.rows) if column is None else _shares(sheet, column)


def _shares(
    sheet: Sheet, column: int, readers: Sequence[float | None] | None = None
) -> list[float | None]:
    shares: list[float | None] = []
    totals = readers or [1] * len(sheet.rows)
    for row, value, total in zip(sheet.rows, sheet.numbers(column), totals, strict=True):
        if value is not None and total and not 0 <= value <= total:
            raise sheet.error(
                f"score {row.cell(column)} is not between 0 and {total:g}; "
                f"rescale the column so that 0 is easiest and {total:g} hardest",
                row,
            )
        shares.append(value / total if value is not None and total else None)
    return shares


def _splits(sheet: Sheet) -> list[Split | None]:
    """From a column, or else from the last word of a name such as News_Test.tsv."""
    if (column := sheet.column("split", "subset")) is not None:
        return [_SPLITS.get(name_key(row.cell(column))) for row in sheet.rows]
    last_word = re.split(r"[\W_]", sheet.name.lower().partition(".")[0])[-1]
    return [_SPLITS.get(last_word)] * len(sheet.rows)
