"""How far the labellers agree, and their disagreements to step through and settle."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.formats.labels import NON_COMPOSITIONAL
from mwe_explorer.engine.labels.agreement import Agreement, Disagreement, PairAgreement
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui import labelling
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.type_ahead import TooEarly
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import concordance_line
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.table import Column, Rest, TableView
from mwe_explorer.tui.widgets.text import cell, figure, interval, mark, plain, rule, within

_MOST_PAIRS = 6
_WIDEST = 30
_ALONE = (
    "There is nobody to agree with yet\nA colleague labels here with --labeller NAME, or in a "
    "copy. The palette ({:}) imports their labels."
)


@dataclass(frozen=True)
class AgreementQuery:
    edits: int

    def fetch(self, workspace: Workspace) -> Agreement | None:
        workspace.refresh()
        return workspace.agreement() if len(workspace.gold.labellers) > 1 else None


@dataclass(frozen=True)
class DisputedUsesQuery:
    expression: str

    def fetch(self, workspace: Workspace) -> Concordance:
        return workspace.corpus.concordance(self.expression)


class AgreementView(Vertical):
    HELP = """
        [b]Observed[/] agreement is how often two labels of one item are the same. Some of that is
        chance, which [b]kappa[/] takes out: 0 is no better than chance, 1 is full agreement.
        Cohen's is for one pair, on the items that both labelled. Fleiss' is for all labellers, on
        the items with two labels or more. A range is a 95% interval.

        The closest [b]disagreements[/] come first, each with the majority's label, or ?
        for a tie, which is left out. [b]Settling[/] one decides its label. It changes nobody's own
        label, and so no kappa.
    """
    DEFAULT_CSS = """
    AgreementView #overall { height: 3; padding: 0 1; }
    AgreementView #pairs { max-height: 22%; }
    AgreementView #disputed { height: 3fr; }
    AgreementView #disputed-uses { height: 2fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.IDIOMATIC.to("settle(True)", "idiomatic", "Settle it as idiomatic"),
        Key.LITERAL.to("settle(False)", "literal", "Settle it as literal"),
        Key.SKIP.to("next", "next", "Go to the next one that is not settled"),
        Key.UNLABEL.to("settle(None)", "unsettle", "Leave it to the majority again", show=False),
        Key.UNDO.to("undo", "undo", "Undo the last label", show=False),
    ]

    def __init__(self, session: Session, say: Callable[[str], object]) -> None:
        super().__init__()
        self._session = session
        self._say = say
        self.agreement: Agreement | None = None
        self._overall = Canvas(self._draw_overall, id="overall")
        self._pairs = TableView(id="pairs")
        self._uses = LineList(id="disputed-uses")
        self._pairs.marks_cursor = self._uses.marks_cursor = False
        self.disputed = TableView(id="disputed")
        self._agreements = Fetcher(self, session.workspace, self._show)
        self._concordances = Fetcher(self, session.workspace, self._show_uses, self._show_no_uses)

    def compose(self) -> ComposeResult:
        yield from (self._overall, self._pairs, self.disputed, self._uses)

    def ask(self, edits: int) -> None:
        if self._agreements.ask(AgreementQuery(edits)) and self.agreement is None:
            self._pairs.display = False
            self.disputed.clear("Comparing the labellers…")

    @property
    def selected(self) -> Disagreement | None:
        return self._rows[self.disputed.cursor] if self.disputed.count else None

    @property
    def _rows(self) -> list[Disagreement]:
        return self.agreement.disagreements if self.agreement else []

    def action_settle(self, idiomatic: bool | None) -> None:
        if self._session.is_moving or (self.agreement is None and self._agreements.is_busy):
            self.post_message(TooEarly())
        elif row := self.selected:
            how = (
                "unsettled"
                if idiomatic is None
                else f"settled as {labelling.label_word(idiomatic)}"
            )
            self._session.edit(
                lambda: self._session.workspace.gold.settle(row.expression, idiomatic),
                lambda _: self._say(f"{row.expression}: {how}. u undoes it"),
            )
            if idiomatic is not None:
                self.action_next()

    def action_next(self) -> None:
        rows = self._rows
        at = self.disputed.cursor
        onwards = [*range(at + 1, len(rows)), *range(at)]
        self._select(next((index for index in onwards if not rows[index].settled), at))

    def action_undo(self) -> None:
        labelling.undo(self._session, self._say, self._return_to)

    def on_line_list_highlighted(self, event: LineList.Highlighted) -> None:
        if event.control is self.disputed:
            self._select(self.disputed.cursor)

    def _return_to(self, expression: str) -> None:
        places = (at for at, row in enumerate(self._rows) if row.expression == expression)
        self._select(next(places, self.disputed.cursor))

    def _select(self, index: int) -> None:
        self.disputed.move_to(index)
        row = self.selected
        if self._concordances.ask(DisputedUsesQuery(row.expression) if row else None):
            self._show_no_uses("")

    def _show(self, agreement: Agreement | None) -> None:
        self.agreement = agreement
        pairs = agreement.pairs if agreement else []
        rows = self._rows
        self._pairs.display = bool(pairs)
        self._pairs.styles.height = 1 + min(len(pairs), _MOST_PAIRS)
        self._pairs.show_rows(pairs, _pair_columns())
        if rows:
            settled = sum(row.settled for row in rows)
            tied = sum(not row.label for row in rows)
            title = f"{counted(len(rows), 'disagreement')}: {tied:,} tied, {settled:,} settled"
            header = partial(rule, title=title, note="{i} or {l} settles")
            self.disputed.show_rows(rows, _disputed_columns, header=header)
        else:
            self.disputed.clear("No disagreements" if agreement else _ALONE)
        self._overall.redraw()
        self._select(self.disputed.cursor)

    def _show_uses(self, uses: Concordance) -> None:
        match = cell_len(self.selected.expression) if self.selected else 0
        self._uses.show(
            len(uses),
            lambda at, width: concordance_line(uses.line(at), width, match),
            cursor=0,
            header=lambda width: rule(width, counted(len(uses), "use")),
            empty="This corpus has none",
        )

    def _show_no_uses(self, reason: str) -> None:
        self._uses.clear(reason)

    def _draw_overall(self, width: int, height: int) -> list[Text]:
        if (found := self.agreement) is None:
            return []
        who = plain(f"Agreement of {', '.join(found.labellers)}", "heading")
        items = f"{counted(found.items, 'item')} with two labels or more"
        once = f"; {found.labelled_once:,} with one" if found.labelled_once else ""
        figures = [
            Text.assemble(name, (figure(value), "strong"), _range(ends))
            for name, value, ends in (
                ("observed ", found.observed, found.observed_interval),
                ("Fleiss' kappa ", found.fleiss_kappa, found.fleiss_kappa_interval),
            )
        ]
        return [within(width, who), plain(items + once, "muted"), Text("   ").join(figures)]


def labellers_exports(workspace: Workspace) -> list[Export]:
    if len(workspace.gold.labellers) < 2:
        return []
    everyones = partial(workspace.export.labels, by_labeller=True)
    return [
        Export.table("Each labeller's labels", "labels-by-labeller", everyones),
        Export.record("The labellers' agreement", "agreement", workspace.agreement),
    ]


def _range(ends: tuple[float, float] | None) -> Text:
    return plain(f" ({interval(ends)})" if ends else "", "muted")


def _pair_columns() -> list[Column[PairAgreement]]:
    def kappa(pair: PairAgreement) -> Text:
        value = cell(figure(pair.cohen_kappa), 6, "strong", "right")
        return value + _range(pair.cohen_kappa_interval)

    return [
        Column("pair", Rest(most=_WIDEST), lambda pair: f"{pair.first} · {pair.second}"),
        Column("n", 7, lambda pair: f"{pair.items:,}", "right", role="muted"),
        Column("observed", 10, lambda pair: figure(pair.observed), "right"),
        Column("  Cohen's kappa", 24, kappa),
    ]


def _disputed_columns(width: int) -> list[Column[Disagreement]]:
    def gold(row: Disagreement) -> Text:
        return mark(row.label == NON_COMPOSITIONAL) if row.label else plain("?", "warning")

    def votes(row: Disagreement) -> Text:
        idiomatic = mark(True) + plain(f" {', '.join(row.idiomatic)}", "muted")
        literal = mark(False) + plain(f" {', '.join(row.literal)}", "muted")
        return Text.assemble(idiomatic, "  ", literal)

    return [
        Column("", 2, gold),
        Column("", min(_WIDEST, width // 3), lambda row: row.expression),
        Column("", 9, lambda row: "settled" if row.settled else "", "centre", role="good"),
        Column("", Rest(), votes),
    ]
