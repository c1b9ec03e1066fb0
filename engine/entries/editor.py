"""Dictionary entries: what the corpus and the dictionaries offer, under the user's edits."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.corpus.languages.marks import unaccented
from mwe_explorer.engine.entries.drafts import Draft
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.examples import good_examples
from mwe_explorer.engine.expressions.variants import variants
from mwe_explorer.engine.formats.expression_column import is_too_long
from mwe_explorer.engine.formats.lexicon import Entry, Example, Mark
from mwe_explorer.engine.ranking.ranked_list import Row
from mwe_explorer.engine.storage.entries import EntryEdit
from mwe_explorer.engine.workspace.arguments import expressions_of

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace

_EXAMPLES, _VARIANTS = 3, 8
_LIKELY_IDIOM = -2.5
"""In the log odds of the method `learned`."""


class Entries:
    """`entries[expression]` is any expression's entry. Iterating gives the user's own."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._drafts = workspace, workspace.drafts

    def __call__(
        self, expressions: Iterable[str] | None = None, *, where: Where = ()
    ) -> list[Entry]:
        """The entries of `expressions`, in their order; or the user's own, by headword."""
        if expressions is None:
            found = self(self.marked(), where=where)
            return sorted(found, key=lambda entry: unaccented(entry.headword.casefold()))
        given, workspace = expressions_of(expressions), self._workspace
        rows = workspace.listing(sort=None, threshold=0, columns=workspace.columns_of(given))
        uses = workspace.concordances(given, where)
        return list(map(self._entry, rows, self._drafts.of(*given), uses))

    def __getitem__(self, expression: str) -> Entry:
        self._workspace.scorer.parse(expression)  # refuses what is no expression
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
        edited = {key: draft.expression for key, draft in self._drafts.by_key().items()}
        return list((labelled | edited).values())

    def examples(self, expression: str, top: int = 10, where: Where = ()) -> list[Example]:
        """To choose from: the picked, `top` proposals, and then the rejected."""
        [draft] = self._drafts.of(expression)
        proposed = self._proposed(draft, self._workspace.concordance(expression, where), top)
        return [*draft.marked("picked"), *proposed, *draft.marked("rejected")]

    def first_examples(self, expressions: list[str], where: Where = ()) -> Iterator[Example | None]:
        """The first example of each one's entry."""
        found = self._workspace.concordances(expressions, where)
        for draft, uses in zip(self._drafts.of(*expressions), found, strict=True):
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
        self._workspace.scorer.parse(expression)
        self._check_writable()
        if headword and is_too_long(headword):
            raise ExplorerError("This is too long for a headword. Put the rest in the note.")
        marks: dict[Mark | None, Iterable[Example]] = {"picked": pick, "rejected": reject}
        marks[None] = unmark
        examples = tuple(replace(each, mark=mark) for mark in marks for each in marks[mark])
        headword, meaning = (text and " ".join(text.split()) for text in (headword, meaning))
        self._drafts.save(EntryEdit(expression, headword, meaning, note and note.strip(), examples))

    def undo(self, expression: str | None = None) -> str | None:
        """Take back the last edit, or the last of this entry. Returns its expression, if any."""
        self._check_writable()
        return self._drafts.undo(expression)

    def _check_writable(self) -> None:
        if self._workspace.read_only:
            raise ExplorerError("This workspace is read-only. Copy it to edit its entries.")

    def _entry(self, row: Row, draft: Draft, uses: Concordance) -> Entry:
        known = self._workspace.dictionary.entry(row.expression)
        return Entry(
            headword=row.headword,
            kind=row.kind or (known.kind if known else None),
            meaning=row.meaning,
            note=draft.note or None,
            frequency=len(uses),
            variants=tuple(each.form for each in variants(uses.uses, uses.corpus)[:_VARIANTS]),
            examples=tuple(draft.marked("picked") or self._proposed(draft, uses, _EXAMPLES)),
            expression=row.expression,
            meaning_source=row.meaning_source if row.meaning and not draft.meaning else None,
        )

    def _proposed(self, draft: Draft, uses: Concordance, top: int) -> list[Example]:
        def idiomaticity(some: Concordance) -> list[float] | None:
            if not self._may_be_idiom(draft.expression):
                return None
            verdicts = self._workspace.uses.verdicts(draft.expression, some)
            return None if verdicts is None else [each.probability for each in verdicts]

        return list(islice(good_examples(uses, idiomaticity, draft.examples), top))

    def _may_be_idiom(self, expression: str) -> bool:
        """False for most candidates: verdicts on a free phrase are noise, and the dearest step."""
        workspace = self._workspace
        key = workspace.scorer.key(expression)
        row, judged = workspace.scorer.candidate_rows.get(key), workspace.gold.entries.get(key)
        return bool(
            row is None
            or workspace.stored.candidates.log_odds[row] > _LIKELY_IDIOM
            or (judged and judged.judgement.idiomatic)
            or workspace.dictionary.entry(expression)
            or workspace.uses.labelled(expression)
        )
