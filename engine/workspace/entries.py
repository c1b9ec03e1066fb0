"""Dictionary entries: what the corpus and the dictionaries offer, under the user's edits."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Self

from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.examples import good_examples
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.expressions.variants import variants
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.formats.entries import is_too_long
from mwe_explorer.engine.formats.lexicon import Entry, Example, Mark
from mwe_explorer.engine.storage.entries import EntryEdit

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace

OWN_ENTRIES = "your entries"
_EXAMPLES, _VARIANTS = 3, 8


@dataclass(frozen=True)
class _Draft:
    """All the edits of one entry, taken together."""

    expression: str
    headword: str = ""
    meaning: str = ""
    note: str = ""
    examples: Mapping[str, Example] = field(default_factory=dict)
    """The picked and the rejected, by their text."""

    def after(self, edit: EntryEdit) -> Self:
        marked = {**self.examples, **{each.text: each for each in edit.examples}}
        return type(self)(
            self.expression,
            self.headword if edit.headword is None else edit.headword,
            self.meaning if edit.meaning is None else edit.meaning,
            self.note if edit.note is None else edit.note,
            {text: each for text, each in marked.items() if each.mark},
        )

    def marked(self, mark: Mark) -> list[Example]:
        return [each for each in self.examples.values() if each.mark == mark]


class Entries:
    """`entries[expression]` is any expression's entry. Iterating gives those that the user has
    labelled idiomatic or edited. Edits meet expressions by the same key as labels do."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._log = workspace, workspace.store.entry_edits
        self._key = workspace.scorer.key
        self._read: tuple[object, dict[str, _Draft]] = None, {}

    def __call__(self, expressions: Iterable[str] | None = None, where: Where = ()) -> list[Entry]:
        """The entries of `expressions`, in their order; or the user's, by headword."""
        if expressions is None:
            return sorted(self(self.marked(), where), key=lambda entry: entry.headword.casefold())
        given = [expressions] if isinstance(expressions, str) else list(expressions)
        workspace, drafts, entries = self._workspace, self._drafts(), []
        rows = workspace.listing(sort=None, threshold=0, columns=workspace.columns_of(given))
        for row, uses in zip(rows, workspace.concordances(given, where), strict=True):
            draft = drafts.get(self._key(row.expression)) or _Draft(row.expression)
            known = workspace.dictionary.entry(row.expression)
            meaning = draft.meaning or (known.meaning if known else None)
            entry = Entry(
                headword=row.headword,
                kind=row.kind or (known.kind if known else None),
                meaning=meaning,
                note=draft.note or None,
                frequency=len(uses),
                variants=tuple(each.form for each in variants(uses.uses, uses.corpus)[:_VARIANTS]),
                examples=tuple(draft.marked("picked") or self._proposed(draft, uses, _EXAMPLES)),
                expression=row.expression,
                meaning_source=known.source if known and meaning and not draft.meaning else None,
            )
            entries.append(entry)
        return entries

    def __getitem__(self, expression: str) -> Entry:
        parse(expression, self._workspace.stored.corpus)  # refuses what is no expression
        return self([expression])[0]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self())

    def __len__(self) -> int:
        return len(self.marked())

    def marked(self) -> list[str]:
        """All that is edited, or labelled idiomatic, be it rare, no candidate or a tie."""
        gold = self._workspace.gold
        gold.refresh()
        labelled = {
            key: votes.expression
            for key, votes in gold.votes.items()
            if votes.label or (votes.is_tied and votes.label_by(gold.labeller))
        }
        return [*(labelled | {k: draft.expression for k, draft in self._drafts().items()}).values()]

    def examples(self, expression: str, top: int = 10, where: Where = ()) -> list[Example]:
        """To choose from: the picked, `top` proposals, and then the rejected."""
        draft = self._draft(expression)
        proposed = self._proposed(draft, self._workspace.concordance(expression, where), top)
        return [*draft.marked("picked"), *proposed, *draft.marked("rejected")]

    def first_examples(self, expressions: list[str], where: Where = ()) -> Iterator[Example | None]:
        """The first example of each one's entry."""
        drafts, found = self._drafts(), self._workspace.concordances(expressions, where)
        for expression, uses in zip(expressions, found, strict=True):
            draft = drafts.get(self._key(expression)) or _Draft(expression)
            yield next(iter(draft.marked("picked") or self._proposed(draft, uses, 1)), None)

    def edit(
        self,
        expression: str,
        *,
        headword: str | None = None,
        meaning: str | None = None,
        note: str | None = None,
        pick: Iterable[Example] = (),
        reject: Iterable[Example] = (),
        unmark: Iterable[Example] = (),
    ) -> None:
        """Save these as one step. An empty text restores the default."""
        parse(expression, self._workspace.stored.corpus)
        if self._workspace.read_only:
            raise ExplorerError("This workspace is read-only. Copy it to edit its entries.")
        if headword and is_too_long(headword):
            raise ExplorerError("This is too long for a headword. Put the rest in the note.")
        marks: dict[Mark | None, Iterable[Example]] = {"picked": pick, "rejected": reject}
        marks[None] = unmark
        examples = tuple(replace(each, mark=mark) for mark in marks for each in marks[mark])
        headword, meaning = (text and " ".join(text.split()) for text in (headword, meaning))
        edit = EntryEdit(expression, headword, meaning, note and note.strip(), examples)
        if (draft := self._draft(expression)).after(edit) != draft:
            self._log.append(edit)

    def undo(self, expression: str | None = None) -> str | None:
        """Take back the last edit, or the last of this entry. Returns its expression, if any."""
        for row_id, edit in reversed(self._log.all().items()):
            if expression is None or self._key(edit.expression) == self._key(expression):
                self._log.delete(row_id)
                return edit.expression
        return None

    def headwords(self) -> dict[str, str]:
        """Those that the user wrote, by key."""
        return {key: draft.headword for key, draft in self._drafts().items() if draft.headword}

    def meanings(self) -> tuple[DictionaryEntry, ...]:
        """Those that the user wrote, as a dictionary."""
        written = [draft for draft in self._drafts().values() if draft.meaning]
        return tuple(DictionaryEntry(d.expression, None, d.meaning, OWN_ENTRIES) for d in written)

    def _draft(self, expression: str) -> _Draft:
        return self._drafts().get(self._key(expression)) or _Draft(expression)

    def _drafts(self) -> dict[str, _Draft]:
        """By key. Read again whenever this or another program has changed them."""
        revision, (read_at, drafts) = self._log.revision(), self._read
        if revision != read_at:
            drafts = {}
            for edit in self._log.all().values():
                key = self._key(edit.expression)
                drafts[key] = drafts.get(key, _Draft(edit.expression)).after(edit)
            drafts = {key: d for key, d in drafts.items() if d != _Draft(d.expression)}
            self._read = revision, drafts
        return drafts

    def _proposed(self, draft: _Draft, uses: Concordance, top: int) -> list[Example]:
        def idiomaticity(some: Concordance) -> list[float] | None:
            verdicts = self._workspace.uses.verdicts(draft.expression, some)
            return None if verdicts is None else [each.probability for each in verdicts]

        return list(islice(good_examples(uses, idiomaticity, draft.examples), top))
