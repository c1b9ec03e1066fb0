"""Uses of expressions in context, labelled literal or idiomatic or waiting to be."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from mwe_explorer.engine.formats import labels
from mwe_explorer.engine.formats.expression_column import LeftOut, check_length, is_phrase, spaced
from mwe_explorer.engine.formats.rows import TableRow, is_value, mostly
from mwe_explorer.engine.formats.table import EXPRESSION_NAMES, Sheet, read_table
from mwe_explorer.engine.formats.votes import LABELLER_NAMES

UseLabel: TypeAlias = Literal["literal", "idiomatic"]
Spans: TypeAlias = tuple[tuple[int, int], ...]

_TEXT_NAMES = ("text", "sentence", "context", "passage", "example", "use")
_MARK = re.compile(r"<(/?)b>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class MarkedUse:
    id: str
    """The file's own, or else the row's number, counted from 1."""
    expression: str
    label: UseLabel | None
    text: str
    spans: Spans = ()
    """Where the expression's parts stand in `text`; empty if the file does not mark them."""
    line: int = 0
    labeller: str = ""


@dataclass(frozen=True)
class UseList:
    uses: tuple[MarkedUse, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Layout:
    id: int | None
    expression: int | None
    label: int | None
    read_text: Callable[[TableRow], tuple[str, Spans]]


def read_uses(path: Path, *, labelled: bool, encoding: str | None = None) -> UseList:
    """Read uses. Unless `labelled`, no label is looked at and every row is kept."""
    sheet = read_table(
        path,
        names=(*EXPRESSION_NAMES, *_TEXT_NAMES, "match"),
        labels=labels.LABEL_WORDS if labelled else (),
        encoding=encoding,
    )
    layout = _named_layout(sheet) if sheet.header else _positional_layout(sheet)
    if labelled and layout.label is None:
        raise sheet.error("no column 'label'; add one that says literal or idiomatic")
    label_name = sheet.header[layout.label] if sheet.header and layout.label is not None else ""
    true_is_idiomatic = labels.names_idiomatic(label_name) is not False
    named = sheet.column(*LABELLER_NAMES)
    uses, meanings, left_out = [], {}, LeftOut()
    for number, row in enumerate(sheet.rows, 1):
        label: UseLabel | None = None
        if labelled and layout.label is not None:
            read = labels.read_label(sheet, row, layout.label, true_is_idiomatic=true_is_idiomatic)
            if isinstance(read, str):
                left_out[read] += 1
                continue
            meanings[row.cell(layout.label).lower()] = read
            label = "idiomatic" if read else "literal"
        text, spans = layout.read_text(row)
        expression = spaced(row.cell(layout.expression) or " ".join(text[a:b] for a, b in spans))
        if not expression:
            raise sheet.error("no expression; name it, or mark it in the text with <b></b>", row)
        check_length(sheet, row, expression)
        identifier = row.cell(layout.id) or str(number)
        labeller = " ".join(row.cell(named).split())
        uses.append(MarkedUse(identifier, expression, label, text, spans, row.line, labeller))
    if not uses:
        raise sheet.error(f"no usable rows{left_out.summary()}; give at least one use")
    explained = [labels.explain_labels(meanings, "idiomatic", "literal")] if meanings else []
    return UseList(tuple(uses), (*sheet.notes, *explained, *left_out.notes()))


def _named_layout(sheet: Sheet) -> _Layout:
    named = (sheet.column(name) for name in EXPRESSION_NAMES)
    expression = next(
        (c for c in named if c is not None and not mostly(is_value, sheet.rows, c)), None
    )
    label = sheet.column(*labels.LABEL_NAMES, "usage", "sense", "reading")
    if label is None:
        telling = (i for i, n in enumerate(sheet.header) if labels.names_idiomatic(n) is not None)
        label = next((column for column in telling if column != expression), None)
    concordance = sheet.column("match") is not None and sheet.column("left", "right") is not None
    read_text = _concordance(sheet) if concordance else _marked(sheet.require(*_TEXT_NAMES))
    return _Layout(sheet.column("id", "use id"), expression, label, read_text)


def _positional_layout(sheet: Sheet) -> _Layout:
    """Id, expression, label and text, of which the id or the label may be absent."""
    width = max((i + 1 for row in sheet.rows for i, c in enumerate(row.cells) if c), default=0)
    if width == 4:
        return _Layout(0, 1, 2, _marked(3))
    if width == 3 and mostly(is_phrase, sheet.rows, 0):
        return _Layout(None, 0, 1, _marked(2))
    if width == 3:
        return _Layout(0, 1, None, _marked(2))
    if width == 2:
        return _Layout(None, 0, None, _marked(1))
    raise sheet.error("cannot tell the columns apart; head them id, expression, label and text")


def _marked(column: int) -> Callable[[TableRow], tuple[str, Spans]]:
    def read(row: TableRow) -> tuple[str, Spans]:
        first, *rest = _MARK.split(row.cell(column))
        pieces, length, spans = [first], len(first), []
        for closing, piece in zip(rest[::2], rest[1::2], strict=True):
            if piece and not closing:
                spans.append((length, length + len(piece)))
            pieces.append(piece)
            length += len(piece)
        return "".join(pieces), tuple(spans)

    return read


def _concordance(sheet: Sheet) -> Callable[[TableRow], tuple[str, Spans]]:
    columns = [sheet.column(name) for name in ("left", "match", "right")]

    def read(row: TableRow) -> tuple[str, Spans]:
        left, match, right = (
            row.cells[column] if column is not None and column < len(row.cells) else ""
            for column in columns
        )
        # Many tools trim the cells, and with them the spaces on either side of the match.
        if re.search(r"[\w.,;:!?)\]”]\Z", left):
            left += " "
        if re.match(r"[\w(\[“]", right):
            right = " " + right
        return left + match + right, ((len(left), len(left) + len(match)),) if match else ()

    return read
