"""The labels of single uses. Each is stored with its quoted context, never with a position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import cast

from mwe_explorer.engine.formats.votes import MAJORITY, SETTLED, majority
from mwe_explorer.engine.labels.edit_log import EditLog, Replay
from mwe_explorer.engine.labels.votes import Votes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.edits import DEFAULT_LABELLER, UseEdit
from mwe_explorer.engine.usage.anchors import Anchor
from mwe_explorer.engine.usage.contexts import Quote
from mwe_explorer.engine.usage.labelled_use import Answer, LabelledUse, Origin

_Identity = tuple[str, Anchor, str]
"""A use's expression (by its key), its context and its source."""
_Answers = dict[_Identity, dict[str, LabelledUse]]
"""Each labeller's latest answer on each use, the uses in the order of their last change."""


@dataclass(frozen=True)
class ExportedUse:
    """A row in the form that `read_uses` reads back."""

    id: str
    expression: str
    label: str
    left: str
    match: str
    right: str
    labeller: str


class UseLabels:
    """The labellers' answers, on top of the shipped ones.

    A named labeller sees only their own, and so labels blind. Under the default name everyone's
    count: the majority decides, and a tie counts as skipped.
    """

    def __init__(
        self, log: EditLog, key_of: Callable[[str], str], shipped: Sequence[LabelledUse]
    ) -> None:
        self._log = log
        self._key_of = key_of
        self._shipped_uses = shipped
        self._answers = Replay(log, UseEdit, _Answers(), self._answers_after)
        self._grouped: tuple[_Answers | None, dict[str, list[LabelledUse]]] = (None, {})

    @property
    def by_key(self) -> Mapping[str, list[LabelledUse]]:
        """Each expression's answers as this labeller sees them, oldest first."""
        answers = self._answers.state
        grouped_from, groups = self._grouped
        if answers is not grouped_from:
            groups = self._seen_by(self._log.labeller)
            self._grouped = (answers, groups)
        return groups

    def labelled(self, expression: str | None = None) -> list[LabelledUse]:
        """Return the uses that have a label: of one expression, or of all."""
        if expression is None:
            return [use for uses in self.by_key.values() for use in uses if use.label]
        return [use for use in self.by_key.get(self._key_of(expression), ()) if use.label]

    def sizes(self) -> list[tuple[str, int]]:
        """Return each expression that has labelled uses, with how many."""
        found = [[use for use in uses if use.label] for uses in self.by_key.values()]
        return [(uses[0].expression, len(uses)) for uses in found if uses]

    def save(self, use: LabelledUse) -> None:
        self._log.append(_edit_of(replace(use, labeller=self._log.labeller)))

    def undo(self, expression: str) -> LabelledUse | None:
        """Take back the last answer given through this object on a use of the expression."""
        key = self._key_of(expression)
        undone = self._log.undo(UseEdit, lambda edit: self._key_of(edit.expression) == key)
        return _use_of(undone) if undone else None

    def merge(self, uses: Sequence[LabelledUse], labeller: str | None = None) -> str:
        """Save those that are new for their labeller or say otherwise, and say what was done.

        Uses that name nobody are `labeller`'s.
        """
        self._log.refresh()
        answers = self._answers.state
        sources: dict[tuple[str, Anchor], list[str]] = {}
        for key, anchor, source in [*self._shipped, *answers]:
            sources.setdefault((key, anchor), []).append(source)
        own = [use for use in uses if use.labeller.casefold() not in (MAJORITY, SETTLED)]
        named = {use.labeller.casefold(): use.labeller for use in own}
        names = {name: self._log.labeller_named(named[name]) for name in named if name}
        names |= dict.fromkeys(("", DEFAULT_LABELLER), self._log.labeller_named(labeller))
        news = []
        for given in own:
            # The same passage under another name is still the same use.
            known = sources.get((self._key_of(given.expression), given.anchor), [given.source])
            source = given.source if given.source in known else known[0]
            use = replace(given, source=source, labeller=names[given.labeller.casefold()])
            identity = self._identity(use)
            shipped = None if given.labeller else self._shipped.get(identity)
            before = answers.get(identity, {}).get(use.labeller, shipped)
            if before is None or before.answer != use.answer:
                news.append(use)
        self._log.extend(map(_edit_of, news))
        others = {"Already there": len(own) - len(news), "No one labeller's": len(uses) - len(own)}
        counts = "".join(f" {what}: {count:,}." for what, count in others.items() if count)
        return f"Imported {counted(len(news), 'labelled use')}.{counts}"

    def exported(self, labeller: str | None, *, by_labeller: bool) -> list[ExportedUse]:
        """Return the labels as `labeller` sees them or, `by_labeller`, everyone's own."""
        groups: Iterable[Iterable[LabelledUse]]
        if by_labeller:
            groups = [given.values() for given in self._answers.state.values()]
        else:
            groups = self._seen_by(self._log.labeller_named(labeller)).values()
        return [
            ExportedUse(
                id=use.source,
                expression=use.expression,
                label=use.label,
                left=use.quote.left,
                match=use.quote.match,
                right=use.quote.right,
                labeller=use.labeller,
            )
            for use in chain.from_iterable(groups)
            if use.label
        ]

    def votes(self) -> dict[str, Votes]:
        """Return what has been said of each use, which is named by its words and its source."""
        return {
            repr(identity): Votes(
                f"{next(iter(given.values())).quote.match} ({identity[-1]})",
                {name: use.label == "idiomatic" for name, use in given.items() if use.label},
            )
            for identity, given in self._answers.state.items()
        }

    def _answers_after(self, before: _Answers, edits: Sequence[UseEdit]) -> _Answers:
        answers = dict(before)
        for use in map(_use_of, edits):
            identity = self._identity(use)
            answers[identity] = answers.pop(identity, {}) | {use.labeller: use}
        return answers

    def _seen_by(self, labeller: str) -> dict[str, list[LabelledUse]]:
        decided = {
            identity: use
            for identity, given in self._answers.state.items()
            if (use := _decided(given, labeller)) is not None
        }
        # An identity is slow to work out, and a shipped use needs one only beside an answer.
        shipped = self._shipped_uses
        if decided:
            shipped = [use for identity, use in self._shipped.items() if identity not in decided]
        by_key: dict[str, list[LabelledUse]] = {}
        for use in (*shipped, *decided.values()):
            if use.answer is not None:
                by_key.setdefault(self._key_of(use.expression), []).append(use)
        return by_key

    @cached_property
    def _shipped(self) -> dict[_Identity, LabelledUse]:
        return {self._identity(use): use for use in self._shipped_uses}

    def _identity(self, use: LabelledUse) -> _Identity:
        return self._key_of(use.expression), use.anchor, use.source


def _decided(answers: Mapping[str, LabelledUse], labeller: str) -> LabelledUse | None:
    labelled = [use for use in answers.values() if use.label]
    if labeller != DEFAULT_LABELLER or not labelled:
        return answers.get(labeller)
    if len(labelled) == 1:
        return labelled[0]
    idiomatic = majority([use.label == "idiomatic" for use in labelled])
    answer: Answer = "skipped" if idiomatic is None else "idiomatic" if idiomatic else "literal"
    return replace(labelled[-1], answer=answer, labeller=MAJORITY)


def _use_of(edit: UseEdit) -> LabelledUse:
    quote = Quote(edit.left, edit.match, edit.right)
    answer = cast("Answer | None", edit.label)
    origin = cast("Origin", edit.origin)
    return LabelledUse(edit.expression, quote, edit.source, answer, origin, edit.labeller)


def _edit_of(use: LabelledUse) -> UseEdit:
    return UseEdit(
        expression=use.expression,
        left=use.quote.left,
        match=use.quote.match,
        right=use.quote.right,
        source=use.source,
        label=use.answer,
        origin=use.origin,
        labeller=use.labeller,
    )
