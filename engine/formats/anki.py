"""Anki's notes in plain text: lines of `#key:value`, then a note a row."""

import html
import re
from collections.abc import Sequence
from itertools import takewhile

from mwe_explorer.engine.formats.delimited import Dialect, sniff, split_rows
from mwe_explorer.engine.formats.rows import Expected, TableRow

_SETTING = re.compile(
    r"#\s*(separator|html|columns|if matches|match scope|(?:tags|deck|notetype)(?: column)?"
    r"|guid column)\s*:(.*)",
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SIDES = {"front": "expression", "back": "meaning"}
_LINE_BREAK = re.compile(r"<(?:br|hr|/?div|/?p|/?li)\b[^>]*>", re.IGNORECASE)
_ASIDES = re.compile(r"<(small|blockquote)>.*?</\1>")
_MARKUP = re.compile(r"<[^>]*>|\[sound:[^\]]*\]")


def anki_table(lines: Sequence[str], name: str) -> tuple[tuple[str, ...], list[TableRow]] | None:
    """The header and the notes' own fields, if the text is such a file."""
    # Among the settings may stand comments, and keys that Anki ignores.
    opening = list(takewhile(lambda line: line.startswith("#"), lines))
    found = filter(None, (_SETTING.fullmatch(line.rstrip("\r\n")) for line in opening))
    settings = {setting[1].lower(): setting[2] for setting in found}
    # "# tags: idioms" or "# columns: ..." is likelier a comment on some other table.
    if not any(_SETTING.match(line) and not line[1].isspace() for line in opening):
        return None
    body = ["\n"] * len(opening) + [*lines[len(opening) :]]
    given = settings.get("separator", "")
    separator = _SEPARATORS.get(given.strip().lower(), given)
    if separator not in _SEPARATORS.values():
        separator = sniff(body, Expected(frozenset())).separator
    ankis_own = {value.strip() for key, value in settings.items() if key.endswith(" column")}

    def fields(cells: Sequence[str]) -> list[str]:
        return [cell.strip() for at, cell in enumerate(cells, 1) if str(at) not in ankis_own]

    names = fields(settings["columns"].split(separator)) if "columns" in settings else [*_SIDES]
    plain = _first_line if settings.get("html", "").strip().lower().startswith("true") else str
    notes = split_rows(body, Dialect(separator), name)
    rows = [TableRow(row.line, tuple(map(plain, fields(row.cells)[: len(names)]))) for row in notes]
    return tuple(_SIDES.get(each.lower(), each) for each in names), rows


def _first_line(field: str) -> str:
    """A card's examples and notes stand below its meaning."""
    lines = _LINE_BREAK.split(_ASIDES.sub("", field))
    texts = (html.unescape(_MARKUP.sub("", line)).strip() for line in lines)
    return next(filter(None, texts), "")
