"""The labels of single uses. Each is stored with its quoted context, never with a position."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Literal, cast

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.formats.uses import UseLabel
from mwe_explorer.engine.formats.votes import MAJORITY, SETTLED, majority
from mwe_explorer.engine.labels.votes import Votes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.labels import DEFAULT_LABELLER, UseLabelRow
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.usage.anchors import Anchor
from mwe_explorer.engine.usage.contexts import Quote

Answer = Literal["literal", "idiomatic", "skipped"]
Origin = Literal["user", "imported", "demo"]
_Identity = tuple[str, Anchor, str]
"""A use's expression (by its key), its context and its source."""


@dataclass(frozen=True)
class LabelledUse:
    expression: str
    quote: Quote
    source: str
    answer: Answer | None
    """None withdraws the label."""
    origin: Origin
    labeller: str = ""
    """Empty if a file does not say."""

    @cached_property
    def anchor(self) -> Anchor:
        return Anchor.of(self.quote)

    @property
    def label(self) -> UseLabel | None:
        return None if self.answer == "skipped" else self.answer


class UseLabels:
    """`by_key` holds each expression's answers, oldest first, on top of the shipped ones.

    A named labeller sees only their own, and so labels blind. Under the default name everyone's
    count: the majority decides, and a tie counts as skipped.
    """

    def __init__(
        self,
        store: Store,
        key_of: Callable[[str], str],
        shipped: Sequence[LabelledUse],
        labeller: str,
    ) -> None:
        self._store, self._key_of, self._labeller = store, key_of, labeller
        self._shipped = {self._identity(use): use for use in shipped}
        self._stored: dict[int, LabelledUse] = {}
        self._refreshing = Lock()
        self._take_stock()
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
        receipt = self._store.use_labels.append(_cells(replace(use, labeller=self._labeller)))
        self.refresh()
        return receipt

    def undo(self, receipt: int) -> None:
        self._store.use_labels.delete(receipt)
        self.refresh()

    def merge(self, uses: Sequence[LabelledUse]) -> list[str]:
        """Save those that are new for their labeller or say otherwise, and say what was done."""
        self.refresh()
        sources: dict[tuple[str, Anchor], list[str]] = {}
        for key, anchor, source in [*self._shipped, *self._answers]:
            sources.setdefault((key, anchor), []).append(source)
        own = [use for use in uses if use.labeller.casefold() not in (MAJORITY, SETTLED)]
        named = {use.labeller.casefold(): use.labeller for use in own}
        names = {name: self._store.labeller_named(named[name]) for name in named if name}
        names |= dict.fromkeys(("", DEFAULT_LABELLER), self._labeller)
        news = []
        for given in own:
            # The same passage under another name is still the same use.
            known = sources.get((self._key_of(given.expression), given.anchor), [given.source])
            source = given.source if given.source in known else known[0]
            use = replace(given, source=source, labeller=names[given.labeller.casefold()])
            identity = self._identity(use)
            shipped = None if given.labeller else self._shipped.get(identity)
            before = self._answers.get(identity, {}).get(use.labeller, shipped)
            if before is None or before.answer != use.answer:
                news.append(use)
        self._store.use_labels.extend(map(_cells, news))
        self.refresh()
        others = {"Already there": len(own) - len(news), "No one labeller's": len(uses) - len(own)}
        counts = "".join(f" {what}: {count:,}." for what, count in others.items() if count)
        return [f"Imported {counted(len(news), 'labelled use')}.{counts}"]

    def table(self, *, by_labeller: bool = False) -> Table:
        """In the form that `read_uses` reads back; `by_labeller`, a row for everyone's label."""
        everyones = [use for answers in self._answers.values() for use in answers.values()]
        rows = [
            (
                u.source,
                u.expression,
                u.label,
                u.quote.left,
                u.quote.match,
                u.quote.right,
                u.labeller,
            )
            for u in (everyones if by_labeller else self.labelled())
            if u.label
        ]
        return Table(("id", "expression", "label", "left", "match", "right", "labeller"), rows)

    def votes(self) -> dict[str, Votes]:
        """What the labellers have said of each use, which is named by its words and its source."""
        return {
            repr(identity): Votes(
                f"{next(iter(answers.values())).quote.match} ({identity[-1]})",
                {name: use.label == "idiomatic" for name, use in answers.items() if use.label},
            )
            for identity, answers in self._answers.items()
        }

    def _read_changes(self) -> None:
        known = self._stored
        ids = self._store.use_labels.ids()
        if ids == list(known):
            return
        if new := [row for row in ids if row not in known]:
            rows = self._store.use_labels.since(new[0])
            known = known | {row_id: _use(row) for row_id, row in rows.items()}
        self._stored = {row: known[row] for row in ids if row in known}
        self._take_stock()

    def _take_stock(self) -> None:
        answers: dict[_Identity, dict[str, LabelledUse]] = {}
        for use in self._stored.values():
            identity = self._identity(use)
            answers[identity] = answers.pop(identity, {}) | {use.labeller: use}
        latest = dict(self._shipped)
        for identity, given in answers.items():
            if (decided := self._decided(given)) is not None:
                latest.pop(identity, None)
                latest[identity] = decided
        by_key: dict[str, list[LabelledUse]] = {}
        for (key, _, _), use in latest.items():
            if use.answer is not None:
                by_key.setdefault(key, []).append(use)
        self._answers, self.by_key = answers, by_key

    def _decided(self, answers: dict[str, LabelledUse]) -> LabelledUse | None:
        labelled = [use for use in answers.values() if use.label]
        if self._labeller != DEFAULT_LABELLER or not labelled:
            return answers.get(self._labeller)
        if len(labelled) == 1:
            return labelled[0]
        idiomatic = majority([use.label == "idiomatic" for use in labelled])
        answer: Answer = "skipped" if idiomatic is None else "idiomatic" if idiomatic else "literal"
        return replace(labelled[-1], answer=answer, labeller=MAJORITY)

    def _identity(self, use: LabelledUse) -> _Identity:
        return self._key_of(use.expression), use.anchor, use.source


def _use(row: UseLabelRow) -> LabelledUse:
    quote = Quote(row.left, row.match, row.right)
    answer, origin = cast("Answer | None", row.label), cast("Origin", row.origin)
    return LabelledUse(row.expression, quote, row.source, answer, origin, row.labeller)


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
        use.labeller,
    )
