"""How an expression is cited and what it means: the user's words, or else the defaults."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.entries.drafts import OWN_ENTRY, Draft, Drafts
from mwe_explorer.engine.entries.shelf import Shelf
from mwe_explorer.engine.expressions.kinds import KINDS, NO_KIND
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry


@dataclass(frozen=True)
class Gloss:
    headword: str
    kind: str | None
    entry: DictionaryEntry | None
    meaning: str | None
    meaning_source: str | None
    is_entered: bool
    """Whether a dictionary has it, or the user has edited its entry."""


def measured_kind(measures: Measures, row: int) -> str | None:
    return None if measures.kinds[row] == NO_KIND else KINDS[measures.kinds[row]]


class Glosses:
    """It puts together what the corpus, the dictionaries and the user say of an expression."""

    def __init__(self, scorer: Scorer, shelf: Shelf, drafts: Drafts) -> None:
        self.shelf = shelf
        self.drafts = drafts
        self._scorer = scorer
        self._headwords: dict[str, tuple[Measures, int]] = {}

    def searched(self, expression: str) -> str:
        """Return what the corpus is searched for to give an entry its uses: the user's headword,
        unless that has none."""
        draft = self.drafts.of(expression)
        return draft.headword if self.is_matched(draft) else self._scorer.whole(expression)

    def corrected(self) -> dict[str, Draft]:
        """Return, by key, the drafts whose uses are those of the user's headword."""
        drafts = self.drafts.by_key
        self.match(drafts.values())
        return {key: draft for key, draft in drafts.items() if self.is_matched(draft)}

    def is_matched(self, draft: Draft) -> bool:
        """Tell whether it has a headword of the user's, of several words, that the corpus has."""
        if not draft.headword:
            return False
        self.match([draft])
        measures, row = self._headwords[draft.headword]
        return bool(measures.frequencies[row] and measures.lengths[row] > 1)

    def match(self, drafts: Iterable[Draft]) -> None:
        """Measure the headwords of several drafts, which is quicker than one at a time."""
        written = {draft.headword for draft in drafts if draft.headword}
        if new := tuple(each for each in sorted(written) if each not in self._headwords):
            measures = self._scorer.measure(new)
            self._headwords |= {each: (measures, row) for row, each in enumerate(new)}

    def of(self, expression: str, measures: Measures, row: int, *, brief: bool = False) -> Gloss:
        """Return the gloss of an expression, which is measured in that `row`. Without uses to
        go by, its headword and kind are a dictionary's.

        A `brief` one is sure to have only those two, which spares most searches of a dictionary.
        """
        edited = self.drafts.by_any_key.get(self._scorer.key(expression, measures.keys[row]))
        draft = edited or Draft(expression)
        is_used = measures.frequencies[row] > 0
        entry = None if brief and is_used else self.shelf.entry(expression, measures, row)
        headword = entry.expression if entry and not is_used else measures.headwords[row]
        if self.is_matched(draft):
            measures, row = self._headwords[draft.headword]
            entry = self.shelf.entry(draft.headword, measures, row) or entry
        headword = draft.headword or headword
        kind = measured_kind(measures, row)
        if entry and entry.kind in KINDS and not measures.frequencies[row]:
            kind = entry.kind
        kind = draft.kind or kind
        if draft.meaning:
            return Gloss(headword, kind, entry, draft.meaning, OWN_ENTRY, is_entered=True)
        if entry:
            return Gloss(headword, kind, entry, entry.meaning, entry.source, is_entered=True)
        return Gloss(headword, kind, None, None, None, is_entered=edited is not None)

    def of_attested(self, expressions: Sequence[str]) -> list[Gloss | None]:
        """Return the gloss of each that the corpus has or that the user has edited."""
        measures = self._scorer.measure(tuple(expressions))
        edited, key = self.drafts.by_any_key, self._scorer.key
        return [
            self.of(each, measures, row)
            if measures.frequencies[row] or key(each) in edited
            else None
            for row, each in enumerate(expressions)
        ]
