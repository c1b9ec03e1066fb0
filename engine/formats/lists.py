"""Users' lists of expressions, stop words and scores.

Each result's `notes` say how the file was read, and which rows were left out and why.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.formats import conllu
from mwe_explorer.engine.formats.cells import parse_number
from mwe_explorer.engine.formats.expression_column import (
    HEADER_NAMES,
    LeftOut,
    expression_columns,
    expression_rows,
    is_too_long,
    other_columns,
    plain_key,
)
from mwe_explorer.engine.formats.labels import LABEL_WORDS
from mwe_explorer.engine.formats.rows import mostly
from mwe_explorer.engine.formats.table import Sheet, read_bytes, read_table
from mwe_explorer.engine.formats.text import (
    BLOCK_BYTES,
    Decoder,
    Unreadable,
    content_suffix,
    split_lines,
    tidied,
)
from mwe_explorer.engine.plurals import counted

_STOP_WORD_NAMES = ("stop word", "stop words", "stop list", "word", "words")
_SCORE_NAMES = ("score", "scores", "similarity", "cosine", "compositionality", "prediction")


@dataclass(frozen=True)
class ExpressionList:
    expressions: tuple[str, ...]
    """Spelt as given and in order, duplicates included."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class StopWords:
    words: frozenset[str]
    """In lower case."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scores:
    by_expression: Mapping[str, float]
    """Keyed by `plain_key`."""
    notes: tuple[str, ...] = ()


def read_expressions(path: Path, *, encoding: str | None = None) -> ExpressionList:
    """The expressions of any table, of a file with one a line, or marked in a .cupt file."""
    data = read_bytes(path)
    start = data[:BLOCK_BYTES].decode("utf-8-sig", "replace")
    if content_suffix(path) == ".cupt" or conllu.looks_like_conllu(start):
        return _read_marked_expressions(data, path, encoding)
    left_out = LeftOut()
    table = read_table(path, names=HEADER_NAMES, labels=LABEL_WORDS, encoding=encoding, data=data)
    sheet, expressions = expression_rows(table, left_out)
    if not expressions:
        raise sheet.error(f"no expressions{left_out.summary()}; list them one a line")
    notes = [*sheet.notes, *left_out.notes()]
    if not sheet.header and any(row.filled > 1 for row in sheet.rows):
        notes.append(f"Read column {expression_columns(sheet)[0] + 1} of {sheet.width}.")
    return ExpressionList(tuple(expressions), tuple(notes))


def read_stop_words(path: Path, *, encoding: str | None = None) -> StopWords:
    """One word a line, a column of a table, or words between commas or spaces."""
    sheet = read_table(path, names=_STOP_WORD_NAMES, encoding=encoding)
    column = sheet.column(*_STOP_WORD_NAMES)
    if column is None and len(sheet.rows) > 1 and sheet.width == 2:
        column = 0  # Beside each word stands its frequency or its word class.
    cells = (
        cell for row in sheet.rows for cell in (row.cells if column is None else [row.cell(column)])
    )
    # Snowball's lists put a comment after a bar.
    listed = " ".join(cell.partition("|")[0] for cell in cells).replace(",", " ").replace(";", " ")
    words = frozenset(filter(None, map(plain_key, listed.split())))
    if not words:
        raise sheet.error("no words; list them one a line")
    return StopWords(words, sheet.notes)


def read_scores(path: Path, *, encoding: str | None = None) -> Scores:
    """A score for each expression, from another tool or from our own export."""
    left_out = LeftOut()
    sheet, expressions = expression_rows(
        read_table(path, names=HEADER_NAMES, encoding=encoding), left_out
    )
    scores: dict[str, float] = {}
    lines: dict[str, int] = {}
    numbers = sheet.numbers(_score_column(sheet))
    for row, expression, score in zip(sheet.rows, expressions, numbers, strict=True):
        key = plain_key(expression)
        if score is None:
            left_out["no score"] += 1
        elif key not in scores:
            scores[key], lines[key] = score, row.line
        elif scores[key] == score:
            left_out["the same as an earlier row"] += 1
        else:
            raise sheet.error(
                f"{expression!r} has another score on line {lines[key]}; keep one of them", row
            )
    if not scores:
        raise sheet.error(f"no usable rows{left_out.summary()}; give each expression a score")
    return Scores(scores, (*sheet.notes, *left_out.notes()))


def _score_column(sheet: Sheet) -> int:
    if (named := sheet.column(*_SCORE_NAMES)) is not None:
        return named
    numeric = [
        column
        for column in other_columns(sheet)
        if mostly(lambda cell: parse_number(cell) is not None, sheet.rows, column)
    ]
    if len(numeric) > 1:
        raise sheet.error("several columns hold numbers; head the one to use 'score'")
    if not numeric:
        raise sheet.error(
            "no column of scores; give each expression a number, after a tab, comma or semicolon"
        )
    return numeric[0]


def _read_marked_expressions(data: bytes, path: Path, encoding: str | None) -> ExpressionList:
    text = tidied(Decoder(path.name, encoding).decode([data]))
    sentences = conllu.sentences(split_lines(text, path.name), path.name)
    marked = [found for sentence in sentences for found in conllu.marked_expressions(sentence)]
    usable = [found for found in marked if " " in found and not is_too_long(found)]
    if not usable:
        raise Unreadable(path.name, "no expressions are marked; give a .cupt file that has marks")
    distinct = tuple(dict.fromkeys(usable))
    notes = [f"Read {counted(len(usable), 'mark')} of {counted(len(distinct), 'expression')}."]
    if unusable := len(marked) - len(usable):
        notes.append(f"Left out {counted(unusable, 'mark')}: a single word, or too long.")
    return ExpressionList(distinct, tuple(notes))
