"""The Read tab: a text, and its expressions with their meanings, the hardest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from mwe_explorer.engine.complexity.phrases import READERS
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.reading.findings import SELECTIONS, Finding, Reading, Use
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.read.editor import LONGEST_TO_EDIT, Editor
from mwe_explorer.tui.read.encoder import encoder_command
from mwe_explorer.tui.read.findings import card, columns, summary
from mwe_explorer.tui.read.help import HELP, SAMPLE
from mwe_explorer.tui.read.page import Blocks, Page
from mwe_explorer.tui.read.text_view import TextView
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.tab import Tab
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.table import TableView
from mwe_explorer.tui.widgets.text import rule

_WIDE = 116
_PASTED = "Your text"
_NONE_FOUND = "No known expression\nLoad a list of your own in Explore, or press {p} to go on."


@dataclass(eq=False)
class _Source:
    name: str
    content: str | Path
    """A file gives way to its text once it is read, so that it is opened only once."""


@dataclass(frozen=True)
class _Document:
    source: _Source
    reading: Reading
    blocks: Blocks


@dataclass(frozen=True)
class ReadingQuery:
    source: _Source
    method: str
    edits: int
    encoder: str | None

    def fetch(self, workspace: Workspace) -> _Document:
        source = self.source
        reading = workspace.read(source.content, method=self.method, encoder=self.encoder)
        if not reading.text.strip():
            raise ExplorerError(f"{source.name} is empty.")
        source.content = reading.text
        return _Document(source, reading, Blocks.of(reading.text))


class ReadTab(Tab):
    HELP = HELP
    DEFAULT_CSS = Path(__file__).with_name("tab.tcss").read_text(encoding="utf-8")
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.PASTE.to("edit", "paste", "Paste, type or reword a text"),
        Key.OPEN.to("open", "open", "Open a text file"),
        Binding("enter", "sample", "sample", tooltip="Read a sample text"),
        Key.SKIP.to("next_use", "next use", "Go to the expression's next use", show=False),
        Key.FILTER.to(
            "filter", "filter", "Show idioms, your lists' expressions, or all that were found"
        ),
        Key.READERS.to(
            "next_readers", "readers", "Switch between all, native and non-native readers"
        ),
        Key.BACK.to("unfilter", "usual list", "Go back to the known or hard expressions"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._source: _Source | None = None
        self._document: _Document | None = None
        self._documents = Fetcher(self, self.workspace, self._show_document, self._keep_document)
        self._page: Page | None = None
        self._chosen: tuple[Finding, Use] | None = None
        self._readers = READERS[0]
        self._only = SELECTIONS[0]
        self._rows: Sequence[Finding] = ()
        self._text = TextView()
        self._list = TableView()
        self._summary = Canvas(self._draw_summary, id="summary")
        self._card = Canvas(self._draw_card, id="card")
        self._panes = Container(id="panes")

    def compose(self) -> ComposeResult:
        yield self._summary
        with self._panes:
            yield self._text
            yield Canvas(lambda width, height: [rule(width)], id="rule")
            yield Vertical(self._list, self._card, id="findings")

    def take_focus(self) -> None:
        self.can_focus = self._document is None
        self.screen.set_focus(self if self._document is None else self._list)

    def on_mount(self) -> None:
        self._show_welcome()

    def show_state(self, state: State) -> None:
        source = self._source
        query = ReadingQuery(source, state.method, state.edits, state.encoder) if source else None
        self._documents.ask(query)

    def commands(self) -> Iterable[SystemCommand]:
        yield encoder_command(self)

    def on_resize(self, event: events.Resize) -> None:
        self._panes.set_class(event.size.width >= _WIDE, "-wide")

    def _show_welcome(self, problem: str = "") -> None:
        self._panes.display = False
        ways = "Paste it now, or press {p} to type it or {o} to open a file."
        if problem:
            self.show_error(f"{problem}\n{ways}")
        else:
            what = "Its idioms are highlighted and explained, in any of six languages."
            self.show_empty("Read a text", f"{what}\n{ways}\n{{enter}} tries a sample.")

    def _read_new(self, name: str, content: str | Path) -> None:
        self.show_loading(f"Reading {name.replace(_PASTED, _PASTED.lower())}")
        self._source = _Source(name, content)
        self.show_state(self.session.state)

    def _show_document(self, document: _Document) -> None:
        is_new = self._document is None or self._document.source != document.source
        self._document = document
        self._panes.display = True
        if is_new:
            self._chosen = None
            self.show_content()
            if (note := document.reading.note) and document.reading.language.is_told:
                self.tell("Another language", [note])
        self._arrange()
        if is_new and self.display:
            self.take_focus()
        self.refresh_bindings()

    def _keep_document(self, problem: str) -> None:
        self._source = self._document.source if self._document else None
        if self._document is None:
            self._show_welcome(problem)
        else:
            self.show_content()
            self.jobs.report(problem)

    def _arrange(self) -> None:
        """Filter and order the findings, and keep the chosen use if it is still among them."""
        if self._document is None:
            return
        readers = self._readers
        shown = self._document.reading.only(self._only, readers)
        self._rows = rows = shown.hardest_first(readers)
        self._page = Page(shown, self._document.blocks, readers)
        name = self._chosen[0].expression if self._chosen else ""
        start = self._chosen[1].start if self._chosen else None
        at = next((at for at, finding in enumerate(rows) if finding.expression == name), 0)
        self._chosen = None
        if rows:
            kept = (use for use in rows[at].uses if use.start == start)
            self._chosen = rows[at], next(kept, rows[at].clearest_use)
        self._text.show(self._page, self._chosen and self._chosen[1])
        self._list.show_rows(rows, columns(readers), cursor=at, empty=self._why_none())
        self._card.redraw()
        self._summary.redraw()

    def _why_none(self) -> str:
        if self._document and self._document.reading.findings:
            return f"Nothing under “{self._only}”\n{{f}} shows what else was found."
        return _NONE_FOUND

    @property
    def _is_in_corpus_language(self) -> bool:
        return self._document is not None and self._document.reading.language.is_the_corpus

    def _choose(self, finding: Finding, use: Use) -> None:
        self._chosen = finding, use
        self._text.show(self._page, use)
        self._card.redraw()
        if self._is_in_corpus_language:
            self.session.select(finding.expression)

    def _draw_summary(self, width: int, height: int) -> list[Text]:
        if self._document is None or self._page is None:
            return []
        name = self._document.source.name
        return [summary(name, self._page.reading, self._only, self._readers, width)]

    def _draw_card(self, width: int, height: int) -> list[Text]:
        return card(*self._chosen, self._readers, width, height) if self._chosen else []

    def on_line_list_highlighted(self, event: LineList.Highlighted) -> None:
        if event.index < len(rows := self._rows):
            self._choose(rows[event.index], rows[event.index].clearest_use)

    def on_line_list_chosen(self) -> None:
        if not self._is_in_corpus_language:
            self.say("The corpus is in another language, so it has no uses of this.")
        elif self._chosen:
            self.go_to("explore", self._chosen[0].expression)

    def on_text_view_clicked(self, event: TextView.Clicked) -> None:
        if event.finding in self._rows:
            self._list.move_to(self._rows.index(event.finding))
            self._choose(event.finding, event.use)

    def on_paste(self, event: events.Paste) -> None:
        self._read_new(_PASTED, event.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "sample":
            return self._document is None
        if action == "next_readers":
            return self._document is not None and self._document.reading.is_rated
        if action == "unfilter":
            return self._only != SELECTIONS[0]
        return action in ("edit", "open") or self._document is not None

    def action_edit(self) -> None:
        text = self._document.reading.text if self._document else ""
        editor = Editor(text if len(text) <= LONGEST_TO_EDIT else "")
        editor.ask(self.app, partial(self._read_new, _PASTED))

    def action_open(self) -> None:
        def load(path: Path) -> None:
            self._read_new(path.name, path)

        self.ask_for_file("Open a text", "Text, PDF, DOCX, HTML or subtitles.", load)

    def action_sample(self) -> None:
        self._read_new("A sample", SAMPLE)

    def action_next_use(self) -> None:
        if self._chosen:
            finding, use = self._chosen
            self._choose(finding, following(use, finding.uses))

    def action_filter(self) -> None:
        self._filter(following(self._only, SELECTIONS))

    def action_unfilter(self) -> None:
        self._filter(SELECTIONS[0])

    def _filter(self, only: str) -> None:
        self._only = only
        self._arrange()
        self.refresh_bindings()

    def action_next_readers(self) -> None:
        self._readers = following(self._readers, READERS)
        self._arrange()

    def exports(self) -> list[Export]:
        if self._page is None:
            return []
        reading = self._page.reading
        return [
            Export.table("A glossary: the idioms, with meanings", "glossary", reading.glossary),
            Export.table(
                "The uses that are highlighted", "expressions in the text", reading.records
            ),
        ]

    def copy_text(self) -> str | None:
        if self._chosen is None:
            return None
        finding = self._chosen[0]
        cells = [finding.headword, finding.level(self._readers), finding.meaning]
        cells += [finding.meaning_source]
        return "\t".join("" if value is None else str(value) for value in cells)
