"""Markdown tables, written so that text stays text, and read back unchanged."""

import re
from collections.abc import Iterable, Sequence

from mwe_explorer.engine.formats.rows import TableRow

_MARKUP = re.compile(r"[\\|*`<\[\]~&$]|(?<![^\W_])_|_(?![^\W_])")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f]|\A\s|\s\Z")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});")
_CELL = re.compile(r"((?:\\.|[^\\|])*)\|")
_FACT = re.compile(r"- \*\*([\w ]+):\*\* (.*)")
_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(\| *:?-+:? *)*\|?")


def markdown_text(text: str) -> str:
    return _INVISIBLE.sub(lambda match: f"&#{ord(match[0])};", _MARKUP.sub(r"\\\g<0>", text))


def markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(markdown_text, cells))} |"


def markdown_entries(lines: Sequence[str]) -> tuple[tuple[str, ...], list[TableRow]] | None:
    """The header and rows of a page of entries: `## headword`, then lines of `- **Name:** text`."""
    entries: list[tuple[int, dict[str, str]]] = []
    for number, line in enumerate(lines, 1):
        if line.startswith("## "):
            entries.append((number, {"expression": _unescaped(line[3:])}))
        elif entries and (fact := _FACT.match(line)):
            entries[-1][1][fact[1].lower()] = _unescaped(fact[2])
    if not any(facts.keys() & {"meaning", "frequency"} for _, facts in entries):
        return None
    header = ("expression", "kind", "meaning")
    return header, [TableRow(at, tuple(facts.get(n, "") for n in header)) for at, facts in entries]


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
    return tuple(map(_unescaped, cells))


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: match[1] or chr(int(match[2])), text.strip())
