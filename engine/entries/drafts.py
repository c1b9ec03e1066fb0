"""What the user has written and chosen in each entry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.formats.lexicon import Example, Mark
from mwe_explorer.engine.labels.edit_log import EditLog, Replay
from mwe_explorer.engine.storage.edits import EntryEdit

OWN_ENTRY = "your entry"
"""The source of a meaning that the user wrote."""


@dataclass(frozen=True)
class Draft:
    """All the edits of one entry, taken together."""

    expression: str
    headword: str = ""
    meaning: str = ""
    note: str = ""
    kind: str = ""
    examples: Mapping[str, Example] = field(default_factory=dict)
    """The picked and the rejected, by their text."""
    picked_earlier: frozenset[str] = frozenset()
    """The texts of those that were picked under another headword, and so may lack this one."""

    def after(self, edit: EntryEdit) -> Self:
        marked = {each.text: each for each in (*self.examples.values(), *edit.examples)}
        picked = frozenset(text for text, each in marked.items() if each.mark == "picked")
        headword = self.headword if edit.headword is None else edit.headword
        earlier = self.picked_earlier - {each.text for each in edit.examples}
        return type(self)(
            self.expression,
            headword,
            self.meaning if edit.meaning is None else edit.meaning,
            self.note if edit.note is None else edit.note,
            self.kind if edit.kind is None else edit.kind,
            {text: each for text, each in marked.items() if each.mark},
            earlier if headword == self.headword else picked,
        )

    def marked(self, mark: Mark) -> list[Example]:
        return [each for each in self.examples.values() if each.mark == mark]


class Drafts:
    """Edits meet expressions by the same key as labels do, so any spelling finds them."""

    def __init__(self, log: EditLog, key_of: Callable[[str], str], fields: Fields) -> None:
        self._key_of = key_of
        self._fields = fields
        self._drafts = Replay(log, EntryEdit, dict[str, Draft](), self._drafts_after)
        self._by_any_key: tuple[Mapping[str, Draft], Mapping[str, Draft]] = {}, {}

    @property
    def by_key(self) -> Mapping[str, Draft]:
        """The entries that differ from their defaults."""
        return self._drafts.state

    @property
    def by_any_key(self) -> Mapping[str, Draft]:
        """The same, and each under its corrected headword too, unless that has its own entry."""
        own, (made_from, by_any_key) = self.by_key, self._by_any_key
        if made_from is not own:
            corrected = {self._key_of(d.headword): d for d in own.values() if d.headword}
            by_any_key = {**corrected, **own}
            self._by_any_key = own, by_any_key
        return by_any_key

    def of(self, expression: str) -> Draft:
        return self.by_any_key.get(self._key_of(expression)) or Draft(expression)

    def owner(self, expression: str) -> str:
        """Return the expression whose headword was corrected to this one, or else this one."""
        own = self.of(expression).expression
        return expression if self._key_of(own) == self._key_of(expression) else own

    def _drafts_after(
        self, before: dict[str, Draft], edits: Sequence[EntryEdit]
    ) -> dict[str, Draft]:
        drafts = dict(before)
        for edit in edits:
            key = self._key_of(edit.expression)
            drafts[key] = drafts.get(key, Draft(edit.expression)).after(self._vetted(edit))
            if drafts[key] == Draft(drafts[key].expression):
                del drafts[key]
        return drafts

    def _vetted(self, edit: EntryEdit) -> EntryEdit:
        """An old edit, with no more in its citations than a new one could have."""
        if edit.is_vetted:
            return edit
        fields = self._fields
        examples = (
            replace(e, citation=fields.vetted(e.citation), source=fields.public_source(e.source))
            for e in edit.examples
        )
        return replace(edit, examples=tuple(examples))
