"""The labels of single uses. Each is stored with its quoted context, never with a position."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Literal, cast

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.formats.uses import UseLabel
from mwe_explorer.engine.storage.labels import UseLabelRow
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.usage.anchors import Anchor
from mwe_explorer.engine.usage.contexts import Quote

Answer = Literal["literal", "idiomatic", "skipped"]
Origin = Literal["user", "imported", "demo"]


@dataclass(frozen=True)
class LabelledUse:
    expression: str
    quote: Quote
    source: str
    answer: Answer | None
    """None withdraws the label."""
    origin: Origin

    @cached_property
    def anchor(self) -> Anchor:
        return Anchor.of(self.quote)

    @property
    def label(self) -> UseLabel | None:
        return None if self.answer == "skipped" else self.answer


class UseLabels:
    """`by_key` holds each expression's answers, oldest first. The user's override the shipped."""

    def __init__(
        self, store: Store, key_of: Callable[[str], str], shipped: Sequence[LabelledUse]
    ) -> None:
        self._store, self._key_of, self._shipped = store, key_of, shipped
        self._stored: dict[int, LabelledUse] = {}
        self._refreshing = Lock()
        self.by_key = self._latest(shipped)
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been saved or undone, here or by another app."""
        with self._refreshing:
            self._read_changes()

    def labelled(self) -> list[LabelledUse]:
        return [use for uses in self.by_key.values() for use in uses if use.label]

    def sizes(self) -> list[tuple[str, int]]:
        """Each expression that has labelled uses, with how many."""
        found = [[use for use in uses if use.label] for uses in self.by_key.values()]
        return [(uses[0].expression, len(uses)) for uses in found if uses]

    def save(self, use: LabelledUse) -> int:
        """Returns the receipt for `undo`."""
        receipt = self._store.use_labels.append(_cells(use))
        self.refresh()
        return receipt

    def undo(self, receipt: int) -> None:
        self._store.use_labels.delete(receipt)
        self.refresh()

    def merge(self, uses: Iterable[LabelledUse]) -> int:
        """Save those that are new or say otherwise, and return how many they were."""
        self.refresh()
        news = []
        known: dict[tuple[str, Anchor], dict[str, Answer | None]] = {}
        for key, own in self.by_key.items():
            for use in own:
                known.setdefault((key, use.anchor), {})[use.source] = use.answer
        for use in uses:
            answers = known.get((self._key_of(use.expression), use.anchor), {})
            # The same passage under another name is still the same use.
            source = use.source if use.source in answers else next(iter(answers), use.source)
            if answers.get(source) != use.answer:
                news.append(replace(use, source=source))
        self._store.use_labels.extend(map(_cells, news))
        self.refresh()
        return len(news)

    def table(self) -> Table:
        """In the form that `read_uses` reads back."""
        rows = [
            (u.source, u.expression, u.label, u.quote.left, u.quote.match, u.quote.right)
            for u in self.labelled()
        ]
        return Table(("id", "expression", "label", "left", "match", "right"), rows)

    def _read_changes(self) -> None:
        known = self._stored
        ids = self._store.use_labels.ids()
        if ids == list(known):
            return
        if new := [row for row in ids if row not in known]:
            rows = self._store.use_labels.since(new[0])
            known = known | {row_id: _use(row) for row_id, row in rows.items()}
        self._stored = {row: known[row] for row in ids if row in known}
        self.by_key = self._latest([*self._shipped, *self._stored.values()])

    def _latest(self, uses: Iterable[LabelledUse]) -> dict[str, list[LabelledUse]]:
        latest: dict[tuple[str, Anchor, str], LabelledUse] = {}
        for use in uses:
            identity = (self._key_of(use.expression), use.anchor, use.source)
            latest.pop(identity, None)
            if use.answer is not None:
                latest[identity] = use
        by_key: dict[str, list[LabelledUse]] = {}
        for (key, _, _), use in latest.items():
            by_key.setdefault(key, []).append(use)
        return by_key


def _use(row: UseLabelRow) -> LabelledUse:
    quote = Quote(row.left, row.match, row.right)
    answer, origin = cast("Answer | None", row.label), cast("Origin", row.origin)
    return LabelledUse(row.expression, quote, row.source, answer, origin)


def _cells(use: LabelledUse) -> UseLabelRow:
    quote = use.quote
    return UseLabelRow(
        use.expression,
        quote.left,
        quote.match,
        quote.right,
        use.source,
        use.answer,
        use.origin,
    )
