"""Markdown tables, written so that text stays text, and read back unchanged."""

import re
from collections.abc import Iterable, Sequence

from mwe_explorer.engine.formats.rows import TableRow

_MARKUP = re.compile(r"[\\|*`<\[\]~&$]|(?<![^\W_])_|_(?![^\W_])")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f]|\A\s|\s\Z")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});")
_CELL = re.compile(r"((?:\\.|[^\\|])*)\|")
_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(\| *:?-+:? *)*\|?")


def markdown_row(cells: Iterable[str]) -> str:
    escaped = (_MARKUP.sub(r"\\\g<0>", cell) for cell in cells)
    shown = (_INVISIBLE.sub(lambda match: f"&#{ord(match[0])};", cell) for cell in escaped)
    return f"| {' | '.join(shown)} |"


def markdown_rows(lines: Sequence[str]) -> list[TableRow] | None:
    """The header and rows of the first table, or None if no table starts near the top."""
    rule = next((i for i, line in enumerate(lines[:50]) if _RULE.fullmatch(line.strip())), 0)
    if not rule:
        return None
    rows = [TableRow(rule, _cells(lines[rule - 1]))]
    for number, line in enumerate(lines[rule + 1 :], rule + 2):
        if "|" in line:
            rows.append(TableRow(number, _cells(line)))
        elif line.strip():
            break
    return rows


def _cells(line: str) -> tuple[str, ...]:
    line = line.strip().removeprefix("|")
    cells = _CELL.findall(line if line.endswith("|") and not line.endswith("\\|") else line + " |")
    return tuple(
        _ESCAPED.sub(lambda match: match[1] or chr(int(match[2])), cell.strip()) for cell in cells
    )
