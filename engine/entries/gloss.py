"""How an expression is cited and what it means: the user's words, or else the defaults."""

from dataclasses import dataclass

from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.entries.drafts import OWN_ENTRY, Draft
from mwe_explorer.engine.expressions.kinds import KINDS, NO_KIND
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry


@dataclass(frozen=True)
class Gloss:
    headword: str
    kind: str | None
    entry: DictionaryEntry | None
    meaning: str | None
    meaning_source: str | None


def gloss_of(
    measures: Measures, row: int, entry: DictionaryEntry | None, draft: Draft | None
) -> Gloss:
    """Put together what the corpus, a dictionary and the user say of one measured expression."""
    headword = draft.headword if draft and draft.headword else measures.headwords[row]
    kind = None if measures.kinds[row] == NO_KIND else KINDS[measures.kinds[row]]
    if draft and draft.meaning:
        return Gloss(headword, kind, entry, draft.meaning, OWN_ENTRY)
    if entry:
        return Gloss(headword, kind, entry, entry.meaning, entry.source)
    return Gloss(headword, kind, None, None, None)
