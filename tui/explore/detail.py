"""The selected expression: its score in words, one view of it, and its uses."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Literal

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from mwe_explorer.engine.entries.synonyms import Synonym
from mwe_explorer.engine.expressions.advice import Suggestion
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.detail import Detail
from mwe_explorer.engine.ranking.meaning import Meaning
from mwe_explorer.engine.ranking.neighbourhood import Neighbourhood
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.passage import PassageDialog
from mwe_explorer.tui.explore import evidence, views
from mwe_explorer.tui.explore.detail_queries import (
    FullQuery,
    MapQuery,
    NeighboursQuery,
    QuickDetail,
    QuickDetailQuery,
    SubstitutesQuery,
)
from mwe_explorer.tui.queries import Fetcher, LookAhead
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import concordance_line
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.notice import notice_lines
from mwe_explorer.tui.widgets.table import Column, Rest, TableView
from mwe_explorer.tui.widgets.text import rule

View = Literal["meaning", "why", "map", "variants"]
_HELD_KEY_SECONDS = 0.05
_INTERVAL_SECONDS = 0.15
"""Slow work waits so long, so that it never starts while a key is held."""
_ROOMY_VIEW = 16
_USES_HELP = """
    [b]Uses[/] lists every place where the expression occurs, inflected or not. Enter shows more of
    the passage and names its source. s sorts them, in a window of their own with their collocates.
    Escape goes back to the list.
"""


def _offered(detail: Detail) -> Sequence[Synonym | Suggestion]:
    """List the expressions that are offered in place of the uses that this one lacks."""
    return [*detail.synonyms, *detail.suggestions]


def _offer_columns(detail: Detail, width: int) -> list[Column[Synonym | Suggestion]]:
    def meaning(row: Synonym | Suggestion) -> str:
        return row.meaning if isinstance(row, Synonym) else ""

    room = width // 2 if detail.synonyms else width - 10
    return [
        Column("", min(room, 32), lambda row: row.expression),
        Column("", 10, lambda row: counted(row.frequency, "use"), "right", role="muted"),
        Column("", Rest(), meaning, indent=2),
    ]


class DetailPane(Vertical):
    DEFAULT_CSS = """
    DetailPane { border-left: solid $faint; }
    DetailPane > Canvas { padding: 0 1; }
    DetailPane > #summary { height: 3; }
    DetailPane > #view { height: 3fr; max-height: 23; }
    DetailPane > #uses-title { height: 1; }
    DetailPane > LineList { height: 1fr; padding: 0; }
    DetailPane.map > #view { height: 4fr; max-height: 32; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        workspace = session.workspace
        self.shown: QuickDetail | None = None
        self._view: View = "meaning"
        self._quick_details = LookAhead(
            self, workspace, self._show, self._clear, after=_HELD_KEY_SECONDS, can_go_stale=True
        )
        self._full: LookAhead[Detail] = LookAhead(
            self, workspace, lambda _: self._redraw(), after=_INTERVAL_SECONDS
        )
        self._substitutes: LookAhead[Meaning] = LookAhead(
            self, workspace, lambda _: self._picture.redraw(), after=_HELD_KEY_SECONDS
        )
        self._neighbours: LookAhead[Neighbourhood] = LookAhead(
            self, workspace, lambda _: self._picture.redraw(), after=_HELD_KEY_SECONDS
        )
        self._upcoming: str | None = None
        self._changed_at = 0.0
        self._is_key_held = False
        self._map: Fetcher[list[Point]] = Fetcher(self, workspace, lambda _: self._picture.redraw())
        self._problem = ""
        self.uses = TableView(help=_USES_HELP)
        self.uses.marks_cursor = False
        self._summary = Canvas(self._draw_summary, id="summary")
        self._picture = Canvas(self._draw_view, id="view")
        self._title = Canvas(self._draw_title, id="uses-title")

    def compose(self) -> ComposeResult:
        yield from (self._summary, self._picture, self._title, self.uses)

    def show_state(
        self, state: State, *, upcoming: str | None = None, lingers: bool = True
    ) -> None:
        """If it `lingers`, the last expression stays until the next is ready, to avoid flicker.

        The facts on the `upcoming` one are fetched in the first idle moment.
        """
        self._upcoming = upcoming
        name = state.expression
        query, ahead = (
            QuickDetailQuery(each, state.method, state.edits, state.subcorpus) if each else None
            for each in (name, upcoming)
        )
        is_other = self.shown is None or self.shown.detail.expression != name
        if is_other and query != self._quick_details.query:
            self._is_key_held = monotonic() - self._changed_at < _HELD_KEY_SECONDS
            self._changed_at = monotonic()
            if not (name and lingers):
                self._clear()
        self._quick_details.ask_ahead(query, ahead, at_once=True)
        self._ask_for_extras()
        self._summary.redraw()

    def next_view(self) -> None:
        self._view = self._next_view
        self.set_class(self._view == "map", "map")
        self._ask_for_extras()
        self._picture.redraw()

    @property
    def _next_view(self) -> View:
        offered = self._views
        return following(self._view if self._view in offered else offered[0], offered)

    @property
    def _views(self) -> list[View]:
        """Those that have something to show of the expression on screen."""
        detail = self.shown.detail if self.shown else None
        offered: list[View] = ["meaning"]
        if self._session.method == "learned" and (detail is None or detail.score is not None):
            offered.append("why")
        if detail is None or detail.cosine is not None:
            offered.append("map")
        return [*offered, "variants"]

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        event.stop()
        if self.shown and len(uses := self.shown.concordance):
            PassageDialog(uses, event.index).ask(self.app)
        elif self.shown:
            self._session.select(_offered(self.shown.detail)[event.index].expression)

    def _show(self, shown: QuickDetail) -> None:
        detail = shown.detail
        uses = shown.concordance
        is_new = self.shown is None or self.shown.detail.expression != detail.expression
        self.shown = shown
        self._problem = ""
        match = cell_len(detail.expression)
        cursor = 0 if is_new else None

        def use(index: int, width: int) -> Text:
            return concordance_line(uses.line(index), width, match)

        if len(uses):
            self.uses.show(len(uses), use, cursor=cursor)
        else:
            self.uses.show_rows(
                _offered(detail), partial(_offer_columns, detail), cursor=cursor, has_titles=False
            )
        self._ask_for_extras()
        self._redraw()

    def _clear(self, problem: str = "") -> None:
        self.shown = None
        self._problem = problem
        self.uses.clear()
        self._redraw()

    def _redraw(self) -> None:
        for canvas in (self._summary, self._picture, self._title):
            canvas.redraw()

    def _ask_for_extras(self) -> None:
        """Ask for the slower facts on the expression whose quick detail is on screen."""
        shown = self.shown
        method = self._session.method
        is_used = shown is not None and shown.detail.frequency > 0
        name = shown.detail.expression if shown else ""
        top = 12 if self.size.width > 70 else 6
        encoder = self._session.state.encoder
        upcoming = self._upcoming or name
        at_once = not self._is_key_held
        self._substitutes.ask_ahead(
            SubstitutesQuery(name, encoder) if shown else None,
            SubstitutesQuery(upcoming, encoder),
            at_once=at_once,
        )
        self._neighbours.ask_ahead(
            NeighboursQuery(name) if shown else None, NeighboursQuery(upcoming), at_once=at_once
        )
        self._full.ask_ahead(
            FullQuery(name, method) if is_used else None, FullQuery(upcoming, method)
        )
        self._map.ask(MapQuery(name, top) if shown and self._view == "map" else None)

    def _draw_summary(self, width: int, height: int) -> list[Text]:
        if self.shown is None:
            return []
        full = self._full.answer
        detail = replace(self.shown.detail, interval=full.interval if full else None)
        return views.summary(replace(self.shown, detail=detail), self._session, width)

    def _draw_view(self, width: int, height: int) -> list[Text]:
        if self.shown is None:
            title = "✗ This cannot be scored" if self._problem else ""
            return notice_lines(title, self._problem, "bad", width, height)
        meaning = views.meaning(self.shown.detail, width, height)
        return meaning + self._view_lines(self.shown.detail, width, height - len(meaning))

    def _view_lines(self, detail: Detail, width: int, height: int) -> list[Text]:
        hint = f"{{v}} {self._next_view}"
        if self._view == "variants" and detail.variants:
            return [
                rule(width, "as it is written", hint),
                *views.variants(detail, width, height - 1),
            ]
        view = self._view if self._view in self._views else "meaning"
        if view == "why":
            signals = self._full.answer.signals if self._full.answer else []
            parts = evidence.part_cosines(self._neighbours.answer, width)
            reasons = views.why(signals, width, height - 1 - len(parts))
            return [rule(width, "why it stands here", hint), *reasons, *parts]
        if view == "map":
            lines = views.picture(self._map.answer, width, height - 1)
            return [rule(width, "near means alike", hint), *lines]
        return self._meaning_lines(detail, hint, width, height)

    def _meaning_lines(self, detail: Detail, hint: str, width: int, height: int) -> list[Text]:
        meaning = self._substitutes.answer
        if detail.score is None and not (meaning and (meaning.substitutes or meaning.similar)):
            return [rule(width), *views.why_unscored(detail, width, height - 1)]
        is_roomy = height >= _ROOMY_VIEW
        lines = [
            rule(width, "could stand in its place", hint),
            *evidence.substitutes(meaning, width, 3 if is_roomy else 2),
        ]
        if detail.score is None:
            return [
                *lines,
                rule(width),
                *views.why_unscored(detail, width, height - len(lines) - 1),
            ]
        parts = evidence.part_cosines(self._neighbours.answer, width) if is_roomy else []
        lines.append(rule(width, "words in like company"))
        return [
            *lines,
            *evidence.neighbours(self._neighbours.answer, width, height - len(lines) - len(parts)),
            *parts,
        ]

    def _draw_title(self, width: int, height: int) -> list[Text]:
        if self.shown is None or not self.uses.count:
            is_elsewhere = self.shown and self._session.state.subcorpus
            return [rule(width, "no uses in this subcorpus")] if is_elsewhere else []
        detail = self.shown.detail
        if not detail.frequency:
            title = "alike, in this corpus" if detail.synonyms else "the corpus has these"
            return [rule(width, title, "{tab} {enter} pick")]
        title = f"{counted(detail.frequency, 'use')} in {counted(detail.documents, 'document')}"
        if self.shown.is_corrected:
            title = f"{counted(len(self.shown.concordance), 'use')} of your headword"
        elif looser := self._full.answer and self._full.answer.looser:
            title = (
                f"{counted(detail.frequency, 'use')}; {looser.expression} has {looser.frequency:,}"
            )
        elif (full := self._full.answer) and full.mostly_from and not self._session.state.subcorpus:
            title = f"{full.mostly_from_uses:,} of {full.frequency:,} uses from {full.mostly_from}"
        return [rule(width, title, "{tab} read {C} all")]
