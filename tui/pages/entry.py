"""One expression's entry: its texts above, and the examples to choose from below."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.formats.lexicon import Entry, Example
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.entry_exports import entries_export
from mwe_explorer.tui.pages.page import FullPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import cell, fit, plain, rule, wrapped

_PROPOSALS = 20
_LABEL_WIDTH = 11
_SIGNS = {"picked": ("✓ ", "good"), "rejected": ("✗ ", "bad"), None: ("  ", "")}


@dataclass(frozen=True)
class _Found:
    expression: str
    """It finds the entry whatever becomes of the headword."""
    entry: Entry
    examples: list[Example]
    remark: str | None


@dataclass(frozen=True)
class _EntryQuery:
    expression: str
    edits: int

    def fetch(self, workspace: Workspace) -> _Found:
        entries = workspace.entries
        owner = entries.owner(self.expression)
        examples = entries.examples(owner, _PROPOSALS)
        return _Found(owner, entries[owner], examples, entries.remark(owner))


class EntryPage(FullPage[None]):
    HELP = """
        The [b]headword[/], the [b]kind[/] and the [b]meaning[/] start as the corpus and the
        dictionaries give them. An empty text brings those back. A corrected headword is searched
        for anew, and its uses become the entry's. Each edit is saved at once, and can be undone on
        any day.

        The [b]examples[/] are whole sentences of moderate length and common words, which stand
        alone, use the expression idiomatically and differ from each other; the best come first.
        The entry holds those that you [b]pick[/] or, until you do, the three best (•) that you
        have not [b]rejected[/].
    """
    DEFAULT_CSS = """
    EntryPage #texts { height: 8; }
    EntryPage #sentence { height: 6; }
    """
    KEYS = "h K m n edit · space pick · x reject · u undo · e export · ? help · esc"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "edit('headword')", tooltip="Edit the headword"),
        Binding("K", "choose_kind", tooltip="Choose the kind"),
        Binding("m", "edit('meaning')", tooltip="Write the meaning"),
        Binding("n", "edit('note')", tooltip="Write a note"),
        Binding("space", "mark('picked')", tooltip="Pick this example, or take that back"),
        Key.UNLABEL.to("mark('rejected')", "reject", "Reject this example, or take that back"),
        Key.UNDO.to("undo", "undo", "Undo your last edit of this entry"),
        Binding(Key.ENTRY.value, "close"),
    ]

    def __init__(self, session: Session, expression: str) -> None:
        super().__init__("Dictionary entry", session.workspace)
        self._session = session
        self._expression = expression
        self._fetcher = Fetcher(self, self.workspace, self._show, self._show_problem)
        self._entry: Entry | None = None
        self._remark: str | None = None
        self._examples: list[Example] = []
        self._writes = 0
        self._list = LineList()
        self._texts = Canvas(self._draw_texts, id="texts")
        self._sentence = Canvas(self._draw_sentence, id="sentence")

    def body(self) -> ComposeResult:
        yield from (self._texts, self._list, self._sentence)

    def on_mount(self) -> None:
        self._show_examples("Looking for examples…")
        self._fetch()

    def exports(self) -> list[Export]:
        alone = entries_export(self.workspace, "This entry alone", lambda: [self._expression])
        return [entries_export(self.workspace), alone]

    def on_line_list_highlighted(self) -> None:
        self._sentence.redraw()

    def on_line_list_chosen(self) -> None:
        self.action_mark("picked")

    def action_edit(self, field: str) -> None:
        """A default is offered to be changed, and stays a default if it is not."""
        before = getattr(self._entry, field, None) or ""

        def save(text: str) -> None:
            change: dict[str, Any] = {field: text}
            if text != before:
                self._write(partial(self.workspace.entries.edit, self._expression, **change))

        hint = "Leave it empty for " + ("no note." if field == "note" else "the default.")
        prompt = Prompt(field.capitalize(), hint, str, before)
        prompt.field.select_on_focus = False  # a correction mostly adds a word, and replaces none
        prompt.ask(self.app, save)

    def action_choose_kind(self) -> None:
        def save(kind: str) -> None:
            self._write(partial(self.workspace.entries.edit, self._expression, kind=kind))

        default = Option("", "the default", "as the corpus and the dictionaries give it")
        options = [*(Option(kind, kind) for kind in KINDS), default]
        Choice("Kind", options, self._entry.kind if self._entry else None).ask(self.app, save)

    def action_mark(self, mark: str) -> None:
        """The mark shows before it is saved, so that the next key acts on what the user sees."""
        if not self._examples:
            return
        at = self._list.cursor
        example = self._examples[at]
        if example.mark == mark:
            keyword = "unmark"
            self._examples[at] = replace(example, mark=None)
        elif mark == "picked":
            keyword = "pick"
            self._examples[at] = replace(example, mark="picked")
        else:
            keyword = "reject"
            self._examples[at] = replace(example, mark="rejected")
        change: dict[str, Any] = {keyword: [example]}
        self._write(partial(self.workspace.entries.edit, self._expression, **change))
        self._list.move_to(at if keyword == "unmark" else at + 1)
        self._show_examples()

    def action_undo(self) -> None:
        def done(undone: object) -> None:
            self.say("Undone." if undone else "This entry has no edit of yours to undo.")

        self._write(partial(self.workspace.entries.undo, self._expression), done)

    def _write(
        self, work: Callable[[], object], then: Callable[[object], object] = lambda _: None
    ) -> None:
        def finished(report: Callable[[Any], object], outcome: object) -> None:
            self._writes -= 1
            if self.is_attached:
                self._fetcher.ask(None)  # a refused mark must be taken off the screen too
                self._fetch()
            report(outcome)

        self._writes += 1
        self._session.edit(work, partial(finished, then), partial(finished, self.say))

    def _fetch(self) -> None:
        self._fetcher.ask(_EntryQuery(self._expression, self._session.state.edits))

    def _show(self, found: _Found) -> None:
        """While the headword stays no row moves: marks change in place, and new rows come last."""
        if self._writes:
            return
        if self._entry and self._entry.expression != found.entry.expression:
            self._examples = []
            self._list.move_to(0)
        self._expression, self._entry, self._remark = found.expression, found.entry, found.remark
        fresh = {each.text: each for each in found.examples}
        kept = [fresh.pop(each.text, replace(each, mark=None)) for each in self._examples]
        self._examples = [*kept, *fresh.values()]
        self._show_examples("The corpus has no use of it.")
        self._texts.redraw()

    def _show_problem(self, problem: str) -> None:
        self._show_examples(f"This has no entry\n{problem}")

    def _show_examples(self, empty: str = "") -> None:
        picked = sum(each.mark == "picked" for each in self._examples)
        note = f"{picked} picked" if picked else "• in the entry until you pick"
        header = partial(rule, title="examples", note=note)
        self._list.show(len(self._examples), self._draw_row, header=header, empty=empty)
        self._sentence.redraw()

    def _draw_row(self, index: int, width: int) -> Text:
        example = self._examples[index]
        is_proposed = self._entry and example in self._entry.examples and not example.mark
        sign = ("• ", "muted") if is_proposed else _SIGNS[example.mark]
        return Text.assemble(sign, _sentence(example))

    def _draw_sentence(self, width: int, height: int) -> list[Text]:
        if not self._examples:
            return []
        example = self._examples[self._list.cursor]
        lines = wrapped(_sentence(example), width)[: height - 2]
        return [rule(width), *lines, cell(example.cited, width, "muted", "right")]

    def _draw_texts(self, width: int, height: int) -> list[Text]:
        if (entry := self._entry) is None:
            return []
        uses = counted(entry.frequency, "use")
        source = f"  {entry.meaning_source}" if entry.meaning_source else ""
        rows = (
            ("headword", plain(entry.headword, "heading") + plain(f"  {uses}", "muted"), 1),
            ("", plain(self._remark or "", "accent"), 2 if self._remark else 0),
            ("Kind", plain(entry.kind or "–"), 1),
            ("meaning", plain(entry.meaning or "–") + plain(source, "muted"), 2),
            ("note", plain(entry.note or "–"), 2),
        )
        lines = []
        for name, text, most in rows:
            label = Text.assemble(
                (name[:1] or " ", "key"), cell(name[1:], _LABEL_WIDTH - 1, "muted")
            )
            for y, line in enumerate(wrapped(text, width - _LABEL_WIDTH)[:most]):
                lines.append(Text.assemble(" " * _LABEL_WIDTH if y else label, line))
        forms = plain(f"{'variants':{_LABEL_WIDTH}}{'; '.join(entry.variants)}", "muted")
        return [*lines, fit(forms, width)][:height]


def _sentence(example: Example) -> Text:
    def role(is_expression: bool) -> str:
        if example.mark == "rejected":
            return "faint"
        return "heading" if is_expression else ""

    return Text.assemble(*(plain(piece, role(own)) for piece, own in example.pieces()))
