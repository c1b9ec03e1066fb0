"""Labelling random candidates with their scores hidden, which gives gold that does not flatter."""

from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.results import Concordance
from mwe_explorer.tui import labelling
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.type_ahead import TooEarly
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import concordance_line
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import plain, rule, spread, with_keys

DEAL_KEY = Key.DEAL.to("deal", "deal", "Label random candidates, with their scores hidden")
_NONE_LEFT = (
    "Nothing is left to deal\nEvery candidate that passes the filter is labelled or skipped."
)


class Dealing(Dialog[None]):
    # Opaque and as large as the screen, so that no score shows through.
    DEFAULT_CSS = """
    Dealing > Vertical { width: 100%; height: 100%; }
    Dealing #question { height: 7; }
    Dealing #last { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *labelling.LABEL_KEYS[:3],
        Key.SKIP.to("skip", "skip", "Skip it"),
        Key.QUIT.to("close", "done", "Stop dealing"),
    ]
    KEYS = "i idiomatic · l literal · n skip · u undo · esc done"

    def __init__(self, session: Session) -> None:
        super().__init__("Random candidates, scores hidden")
        self._session, self._jobs = session, Jobs(self)
        self._expression: str | None = None
        self._passed: set[str] = set()
        self._labelled = 0
        """How many labels were saved."""
        self._said = ""
        self._question = Canvas(self._draw_question, id="question")
        self._uses = LineList()
        self._last = Canvas(lambda width, height: [plain(self._said, "good")], id="last")

    def body(self) -> ComposeResult:
        yield from (self._question, self._uses, self._last)

    def on_mount(self) -> None:
        self._deal()

    def action_label(self, idiomatic: bool) -> None:
        def saved(message: str) -> None:
            self._labelled += 1
            self._say(message)
            self._deal()

        if expression := self._in_view():
            work = partial(
                labelling.label, self._session.workspace, expression, idiomatic, dealt=True
            )
            self._session.edit(work, saved, moves=True)

    def action_skip(self) -> None:
        if expression := self._in_view():
            self._passed.add(expression)
            self._deal()

    def action_undo(self) -> None:
        def undone(expression: str) -> None:
            self._labelled -= 1
            self._deal(expression)

        if self._session.is_moving:
            self.post_message(TooEarly())
        elif self._labelled:
            labelling.undo(self._session, self._say, undone)
        else:
            self._say("There is no label to undo.")

    def _in_view(self) -> str | None:
        if self._session.is_moving or self._jobs.is_busy("deal"):
            self.post_message(TooEarly())
            return None
        return self._expression

    def _say(self, text: str) -> None:
        self._said = text
        self._last.redraw()

    def _deal(self, again: str | None = None) -> None:
        if not self.is_attached:  # closed while a label was being saved
            return
        session, passed = self._session, frozenset(self._passed)
        workspace, method, where = session.workspace, session.method, session.state.where.population

        def work() -> tuple[str, Concordance] | None:
            listing = workspace.listing(method, where)
            scored = listing.head(listing.scored).order
            dealt = again or workspace.gold.deal(scored, passed)
            return (dealt, workspace.concordance(dealt)) if dealt else None

        self._expression = None
        self._jobs.ask("deal", work, self._show)

    def _show(self, dealt: tuple[str, Concordance] | None) -> None:
        if dealt is None:
            self._uses.show(0, lambda index, width: Text(), empty=_NONE_LEFT)
        else:
            self._expression, uses = dealt
            match = cell_len(self._expression)
            self._uses.show(
                len(uses), lambda at, width: concordance_line(uses.line(at), width, match), cursor=0
            )
        self._question.redraw()

    def _draw_question(self, width: int, height: int) -> list[Text]:
        tally = plain(f"{self._labelled:,} labelled", "muted")
        return [
            Text(),
            spread(plain(self._expression or "", "heading"), tally, width),
            Text(),
            with_keys("{i} ● idiomatic: in some use it means more than its words say"),
            with_keys("{l} ○ literal: it is always the sum of its words"),
            Text(),
            rule(width, counted(self._uses.count, "use")),
        ]
