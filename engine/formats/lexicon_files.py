"""Entries as a table, as JSON, as a page of Markdown, in TEI Lex-0 and as Anki's notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from html import escape
from pathlib import Path

from mwe_explorer.engine.formats.export import FORMATS, Table, format_for, render_lines, save_lines
from mwe_explorer.engine.formats.lexicon import Entry
from mwe_explorer.engine.formats.markdown import markdown_text
from mwe_explorer.engine.formats.tei_lex import tei_lines

ENTRY_FORMATS = (*FORMATS, "tei", "anki")
ENTRY_SUFFIXES = {".xml": "tei", ".tei": "tei", ".txt": "anki", ".anki": "anki"}

_ANKI_SETTINGS = (
    "#separator:tab\n#html:true\n#columns:Front\tBack\tTags\n#tags column:3\n"
    # Or else Anki overwrites any note of the user's, in any deck, that has the same front.
    "#if matches:keep current\n"
)


@dataclass(frozen=True)
class Lexicon:
    entries: Sequence[Entry]
    corpus: str
    language: str

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def lines(self, format: str) -> Iterator[str]:
        match format:
            case "json":
                return render_lines(Table.of(self.entries, Entry), format)
            case "md":
                return _markdown(self.entries, self.corpus)
            case "tei":
                return tei_lines(self.entries, self.corpus, self.language)
            case "anki":
                return _anki(self.entries)
        return render_lines(self.table(), format)

    def write(self, path: str | Path, overwrite: bool = False, format: str | None = None) -> None:
        format = format_for(Path(path), format, ENTRY_SUFFIXES)
        save_lines(self.lines(format), Path(path), format, overwrite)

    def table(self) -> Table:
        """For a spreadsheet: the examples share a cell, a line each, and so do their sources."""
        names = [field.name for field in fields(Entry)]
        rows = [
            vars(entry)
            | {
                "variants": "; ".join(entry.variants),
                "examples": "\n".join(each.text for each in entry.examples),
                "sources": "\n".join(each.cited for each in entry.examples),
            }
            for entry in self.entries
        ]
        names.insert(names.index("examples") + 1, "sources")
        return Table(tuple(names), [tuple(row[name] for name in names) for row in rows])


def _markdown(entries: Iterable[Entry], corpus: str) -> Iterator[str]:
    yield f"# Multiword expressions in {markdown_text(corpus)}\n"
    for entry in entries:
        yield f"\n## {markdown_text(entry.headword)}\n\n"
        facts = {
            "Kind": entry.kind,
            "Meaning": entry.meaning,
            "Meaning from": entry.meaning_source,
            "Note": entry.note,
            "Frequency": str(entry.frequency),
            "Variants": "; ".join(entry.variants),
        }
        yield from (f"- **{name}:** {markdown_text(t)}\n" for name, t in facts.items() if t)
        for example in entry.examples:
            text = example.marked_up(lambda piece: markdown_text(f".{piece}.")[1:-1], "**{}**")
            yield f"\n> {text} ({markdown_text(example.cited)})\n"


def _anki(entries: Iterable[Entry]) -> Iterator[str]:
    """The headword on the front; its meaning, note and examples on the back."""
    yield _ANKI_SETTINGS
    for entry in entries:
        examples = (each.marked_up(_html, "<b>{}</b>") for each in entry.examples)
        back = _html(entry.meaning or "")
        back += "".join(
            f"<br><small>{_html(text)}</small>"
            for text in (entry.meaning_source, entry.note)
            if text
        )
        back += "".join(f"<blockquote>{text}</blockquote>" for text in examples)
        front, tag = _html(entry.headword), (entry.kind or "").replace(" ", "_")
        quoted = f'"{front}"' if front.startswith("#") else front  # or it would be a comment
        yield f"{quoted}\t{back}\t{tag}\n"


def _html(text: str) -> str:
    """With no tab, line break or quotation mark left, a field needs no quoting."""
    escaped = escape(text, quote=False).replace('"', "&quot;").replace("\n", "<br>")
    return re.sub(r"[\x00-\x1f]", " ", escaped)
