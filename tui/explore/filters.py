"""The dialog that sets the list's filter, and the filter in a few words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.formats.labels import COMPOSITIONAL, NON_COMPOSITIONAL, SHOWN_AS
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.widgets.table import Column, Rest, TableView
from mwe_explorer.tui.widgets.text import cell, plain

_COUNTS = (5, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 5000)
_ANY = Filter()


@dataclass(frozen=True)
class _Condition:
    field: str
    title: str
    values: Callable[[], Sequence[Any]]
    """The first lets everything through."""
    words: Callable[[Any], str]
    unset: str = "any"


def _types() -> list[str | None]:
    from mwe_explorer.engine.complexity.mwe_types import TYPES

    return [None, *(each.short_name for each in TYPES)]


_CONDITIONS = (
    _Condition("min_frequency", "Uses", lambda: _COUNTS, "{}+ uses".format),
    _Condition("min_documents", "Documents", lambda: (1, 2, 3, *_COUNTS), "{}+ docs".format),
    _Condition("kind", "Kind", lambda: (None, *KINDS[1:]), str),
    _Condition("length", "Length", lambda: (None, *range(2, 9)), "{} words".format),
    _Condition(
        "names",
        "Names",
        lambda: ("show", "hide", "only"),
        lambda value: "no names" if value == "hide" else "only names",
    ),
    _Condition(
        "known",
        "Dictionaries",
        lambda: ("show", "hide", "only"),
        lambda value: "in no dictionary" if value == "hide" else "in a dictionary",
    ),
    _Condition(
        "gold",
        "Label",
        lambda: ("any", "labelled", "unlabelled", NON_COMPOSITIONAL, COMPOSITIONAL),
        lambda value: SHOWN_AS.get(value, str(value)),
    ),
    _Condition(
        "flagged",
        "Threshold",
        lambda: (None, True, False),
        lambda value: "flagged" if value else "not flagged",
    ),
    _Condition("type", "Complexity type", _types, str),
    _Condition(
        "min_complexity",
        "Complexity (English)",
        lambda: (None, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5),
        "complexity {:g}+".format,
    ),
    _Condition(
        "free_phrases",
        "Free phrases",
        lambda: (None, "show", "hide", "only"),
        lambda value: {"show": "with", "hide": "no", "only": "only"}[value] + " free phrases",
        unset="shown, except in comparisons",
    ),
)


def filter_words(where: Filter) -> list[str]:
    """Name the conditions that keep anything out, the least expected first."""
    return [words for each in reversed(_CONDITIONS) if (words := _words(each, where))]


def _words(condition: _Condition, where: Filter) -> str:
    value = getattr(where, condition.field)
    return "" if value == getattr(_ANY, condition.field) else condition.words(value)


class Filters(Dialog[None]):
    """Each change is applied at once. It stands aside, so that the list can be seen to follow."""

    DEFAULT_CSS = """
    Filters { align: right middle; background: transparent; }
    Filters > Vertical { width: 52; }
    Filters LineList { height: 11; margin: 1 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
        Binding(Key.UNLABEL.value, "clear"),
        Binding(f"enter,{Key.FILTER}", "close", priority=True),
    ]
    KEYS = "↑↓ ←→ change · x clear all · enter done"

    def __init__(
        self, where: Filter, apply: Callable[[Filter], None], widest: Filter = _ANY
    ) -> None:
        super().__init__("Filter")
        self._where = where
        self._apply = apply
        self._widest = widest
        self._list = TableView()

    def body(self) -> ComposeResult:
        columns: list[Column[_Condition]] = [
            Column("", Rest(), lambda condition: condition.title),
            Column("", 24, self._setting),
        ]
        self._list.show_rows(_CONDITIONS, columns, has_titles=False)
        yield self._list

    def on_line_list_chosen(self) -> None:
        self.action_step(1)

    def action_step(self, by: int) -> None:
        condition = _CONDITIONS[self._list.cursor]
        values = [*dict.fromkeys((getattr(self._widest, condition.field), *condition.values()))]
        value = following(getattr(self._where, condition.field), values, by)
        self._change(replace(self._where, **{condition.field: value}))

    def action_clear(self) -> None:
        self._change(self._widest)

    def _change(self, where: Filter) -> None:
        self._where = where
        self._list.redraw()
        self._apply(where)

    def _setting(self, condition: _Condition) -> Text:
        words = _words(condition, self._where)
        value = cell(words or condition.unset, 20, "heading" if words else "muted", "centre")
        return Text.assemble(plain("◀ ", "faint"), value, plain(" ▶", "faint"))
