"""Labelling blind: random items with no scores or labels, for gold that does not flatter."""

from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.labels.dealing import Pool
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.edits import DEFAULT_LABELLER
from mwe_explorer.tui import labelling
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.type_ahead import TooEarly
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import concordance_line
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import plain, rule, spread, with_keys

DEAL_KEY = Key.DEAL.to("deal", "label some", "Label random candidates, with their scores hidden")
_NONE_LEFT = "Nothing is left to deal\nEverything here is labelled or skipped."
_POOLS: dict[Pool, str] = {
    "candidates": "the candidates that pass the filter",
    "own list": "your list",
    "loaded labels": "the loaded labels",
}


class DealDialog(Dialog[None]):
    # Opaque and as large as the screen, so that no score shows through.
    DEFAULT_CSS = """
    DealDialog > Vertical { width: 100%; height: 100%; }
    DealDialog #question { height: 7; }
    DealDialog #last { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *labelling.LABEL_KEYS[:3],
        Key.SKIP.to("skip", "skip", "Skip it"),
        Key.LIST.to("next_pool", "list", "Deal from another list"),
        Key.QUIT.to("close", "done", "Stop dealing"),
    ]
    KEYS = "i idiomatic · l literal · n skip · u undo · esc done"

    def __init__(self, session: Session, pool: Pool) -> None:
        labeller = session.workspace.labeller
        to_whom = "" if labeller == DEFAULT_LABELLER else f" to {labeller}"
        super().__init__(f"Dealt{to_whom} at random, with labels and scores hidden")
        self._session = session
        self._jobs = Jobs(self)
        self._pool = pool
        self._pools = [pool]
        self._deck: list[str] = []
        """What is left to deal, the one in view first."""
        self._labelled = 0
        """How many labels were saved."""
        self._said = ""
        self._question = Canvas(self._draw_question, id="question")
        self._uses = LineList()
        self._last = Canvas(lambda width, height: [plain(self._said, "good")], id="last")

    def body(self) -> ComposeResult:
        yield from (self._question, self._uses, self._last)

    def on_mount(self) -> None:
        self._shuffle()

    def action_next_pool(self) -> None:
        if len(self._pools) > 1 and not self._session.is_moving:
            self._pool = following(self._pool, self._pools)
            self._shuffle()

    def action_label(self, idiomatic: bool) -> None:
        def saved(message: str) -> None:
            self._labelled += 1
            self._say(message)
            self._deal(self._deck[1:])

        if expression := self._in_view():
            work = partial(
                labelling.label, self._session.workspace, expression, idiomatic, dealt=True
            )
            self._session.edit(work, saved, moves=True)

    def action_skip(self) -> None:
        if expression := self._in_view():
            self._jobs.save(partial(self._session.workspace.gold.skip, expression))
            self._deal(self._deck[1:])

    def action_undo(self) -> None:
        def undone(expression: str) -> None:
            self._labelled -= 1
            self._deal(list(dict.fromkeys([expression, *self._deck])))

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
        return self._deck[0] if self._deck else None

    def _say(self, text: str) -> None:
        self._said = text
        self._last.redraw()

    def _shuffle(self) -> None:
        pools = self._session.workspace.lists.pools
        pool = self._pool
        where = self._session.state.where

        def done(found: tuple[list[Pool], list[str]]) -> None:
            self._pools = list(dict.fromkeys([*found[0], pool]))
            self._deal(found[1])

        self._jobs.ask("deal", lambda: (pools.available(), pools.deal(pool, where)), done)

    def _deal(self, deck: list[str]) -> None:
        if not self.is_attached:  # closed while a label was being saved
            return
        self._deck = deck
        if deck:
            work = partial(self._session.workspace.corpus.concordance, deck[0])
            self._jobs.ask("deal", work, self._show, self._show_no_uses)
        else:
            self._show_no_uses(_NONE_LEFT)

    def _show(self, uses: Concordance) -> None:
        match = cell_len(self._deck[0])
        self._uses.show(
            len(uses),
            lambda at, width: concordance_line(uses.line(at), width, match),
            cursor=0,
            empty="This corpus has none\nLabel it from what you know, or skip it.",
        )
        self._question.redraw()

    def _show_no_uses(self, reason: str) -> None:
        self._uses.clear(reason)
        self._question.redraw()

    def _draw_question(self, width: int, height: int) -> list[Text]:
        tally = plain(f"{self._labelled:,} labelled · {len(self._deck):,} left", "muted")
        others = "; {L} deals from another list" if len(self._pools) > 1 else ""
        return [
            with_keys(f"From {_POOLS[self._pool]}{others}", "muted"),
            spread(plain(self._deck[0] if self._deck else "", "heading"), tally, width),
            Text(),
            with_keys("{i} ● idiomatic: in some use it means more than its words say"),
            with_keys("{l} ○ literal: it is always the sum of its words"),
            Text(),
            rule(width, counted(self._uses.count, "use")),
        ]
