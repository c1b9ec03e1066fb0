"""A user's file of uses, read into quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.formats.uses import MarkedUse, read_uses
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.usage.labelled_use import LabelledUse
from mwe_explorer.engine.usage.quoting import quote_of, whole_text


@dataclass(frozen=True)
class UseFile:
    uses: list[LabelledUse]
    notes: list[str]


def read_use_file(
    path: Path,
    corpus: Corpus,
    *,
    labelled: bool = True,
    reverse: bool = False,
    encoding: str | None = None,
) -> UseFile:
    """Unless `labelled`, the labels stay unread. A use's source is the file's id for it."""
    listed = read_uses(path, labelled=labelled, encoding=encoding)
    rows, notes = listed.uses, list(listed.notes)
    if labelled and reverse:
        rows = tuple(
            replace(row, label="literal" if row.label == "idiomatic" else "idiomatic")
            for row in rows
        )
        notes.append("Then reversed the labels, as asked.")
    quotes = [quote_of(row, corpus) for row in rows]
    if unfound := [row for row, quote in zip(rows, quotes, strict=True) if quote is None]:
        notes.append(
            f"The expression was not found in {counted(len(unfound), 'text')} (first on line "
            f"{unfound[0].line}), so the whole text stands in. Mark its words with <b></b>."
        )
    if clashes := list(_clashes(rows)):
        notes.append(
            f"{counted(len(clashes), 'use')} repeated with another label, first on lines "
            f"{clashes[0][0]} and {clashes[0][1]}. Delete the rows that are wrong."
        )
    uses = [
        LabelledUse(
            row.expression, quote or whole_text(row), row.id, row.label, "imported", row.labeller
        )
        for row, quote in zip(rows, quotes, strict=True)
    ]
    return UseFile(uses, notes)


def _clashes(rows: Sequence[MarkedUse]) -> Iterator[tuple[int, int]]:
    firsts: dict[object, MarkedUse] = {}
    for row in rows:
        first = firsts.setdefault((row.expression.lower(), row.text, row.spans, row.labeller), row)
        if first.label != row.label:
            yield first.line, row.line
