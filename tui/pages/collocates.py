"""Three lists under a concordance: the words to the left, in the gaps, and to the right."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.expressions.collocates import Collocate, Filler
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import cell, figure, plain, rule, spread

_SPANS = ((5, 0), (0, 5))
_MOST = 200


@dataclass(frozen=True)
class Company:
    left: list[Collocate]
    right: list[Collocate]
    fillers: list[Filler]


@dataclass(frozen=True)
class CollocatesQuery:
    expression: str
    where: Conditions

    def fetch(self, workspace: Workspace) -> Company:
        uses, found = workspace.corpus.concordance(self.expression, self.where), workspace.corpus
        left, right = (found.collocates(uses, self.where, *span, top=_MOST) for span in _SPANS)
        return Company(left, right, found.fillers(uses))


class CollocatePanes(Horizontal):
    """`narrow` gets the filter for the row that is chosen."""

    DEFAULT_CSS = """
    CollocatePanes { height: 35%; max-height: 14; }
    CollocatePanes > LineList { height: 100%; }
    """

    def __init__(
        self, workspace: Workspace, query: CollocatesQuery, narrow: Callable[[Arrangement], None]
    ) -> None:
        super().__init__()
        self._workspace, self._query, self._narrow = workspace, query, narrow
        self._company = Fetcher(self, workspace, self._show, lambda _: None)
        self._left, self._gaps, self._right = self._lists = LineList(), LineList(), LineList()
        for each in self._lists:
            each.marks_cursor = False
        self._gaps.display = False

    def compose(self) -> ComposeResult:
        yield from self._lists

    def on_mount(self) -> None:
        self._company.ask(self._query)

    def exports(self) -> list[Export]:
        name, workspace, where = self._query.expression, self._workspace, self._query.where
        collocates = partial(workspace.collocates, name, where=where)
        slots = partial(workspace.slots, name, where=where)
        exports = [Export.table("Its collocates", f"{name} collocates", collocates)]
        if self._gaps.display:
            exports.append(Export.table("What fills its gaps", f"{name} gaps", slots))
        return exports

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        event.stop()
        if (company := self._company.answer) is None:
            return
        if event.source is self._gaps:
            chosen = company.fillers[event.index]
            self._narrow(Arrangement(filler=chosen.filler, slot=chosen.slot))
        else:
            side = event.source is self._right
            word, (left, right) = (
                (company.left, company.right)[side][event.index].word,
                _SPANS[side],
            )
            self._narrow(Arrangement(context=word, left=left, right=right))

    def _show(self, company: Company) -> None:
        sides = (self._left, "left", company.left), (self._right, "right", company.right)
        for pane, title, words in sides:
            header = partial(rule, title=title, note="uses logDice")
            pane.show(len(words), partial(_collocate, words), header=header, empty="No word recurs")
        fillers = company.fillers
        self._gaps.display = bool(fillers)

        def slot(width: int) -> Text:
            return rule(width, fillers[self._gaps.cursor].slot)

        def filler(index: int, width: int) -> Text:
            each, current = fillers[index], fillers[self._gaps.cursor]
            role = "" if each.slot == current.slot else "faint"
            return spread(plain(each.filler, role), plain(f"{each.frequency:,} ", "muted"), width)

        if fillers:
            self._gaps.show(len(fillers), filler, header=slot)


def _collocate(words: list[Collocate], index: int, width: int) -> Text:
    each = words[index]
    figures = f"{each.frequency:,}{figure(each.log_dice, 1):>8}  "
    return Text.assemble(cell(each.word, width - len(figures)), (figures, "muted"))
