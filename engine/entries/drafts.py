"""What the user has written and chosen in each entry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

from mwe_explorer.engine.formats.lexicon import Example, Mark
from mwe_explorer.engine.storage.entries import EntryEdit, EntryLog

OWN_ENTRY = "your entry"
"""The source of a meaning that the user wrote."""


@dataclass(frozen=True)
class Draft:
    """All the edits of one entry, taken together."""

    expression: str
    headword: str = ""
    meaning: str = ""
    note: str = ""
    examples: Mapping[str, Example] = field(default_factory=dict)
    """The picked and the rejected, by their text."""

    def after(self, edit: EntryEdit) -> Self:
        marked = {each.text: each for each in (*self.examples.values(), *edit.examples)}
        return type(self)(
            self.expression,
            self.headword if edit.headword is None else edit.headword,
            self.meaning if edit.meaning is None else edit.meaning,
            self.note if edit.note is None else edit.note,
            {text: each for text, each in marked.items() if each.mark},
        )

    def marked(self, mark: Mark) -> list[Example]:
        return [each for each in self.examples.values() if each.mark == mark]


class Drafts:
    """Edits meet expressions by the same key as labels do, so any spelling finds them."""

    def __init__(self, log: EntryLog, key_of: Callable[[str], str]) -> None:
        self._log, self._key_of = log, key_of
        self._read: tuple[object, dict[str, Draft]] = None, {}

    def by_key(self) -> Mapping[str, Draft]:
        """Read again whenever this or another program has changed them."""
        revision, (read_at, drafts) = self._log.revision(), self._read
        if revision != read_at:
            drafts = {}
            for edit in self._log.all().values():
                key = self._key_of(edit.expression)
                drafts[key] = drafts.get(key, Draft(edit.expression)).after(edit)
            drafts = {key: each for key, each in drafts.items() if each != Draft(each.expression)}
            self._read = revision, drafts
        return drafts

    def of(self, *expressions: str) -> list[Draft]:
        drafts = self.by_key()
        return [drafts.get(self._key_of(each)) or Draft(each) for each in expressions]

    def save(self, edit: EntryEdit) -> None:
        """One that changes nothing leaves nothing to undo."""
        [draft] = self.of(edit.expression)
        if draft.after(edit) != draft:
            self._log.append(edit)

    def undo(self, expression: str | None) -> str | None:
        for row_id, edit in reversed(self._log.all().items()):
            if expression is None or self._key_of(edit.expression) == self._key_of(expression):
                self._log.delete(row_id)
                return edit.expression
        return None
