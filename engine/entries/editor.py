"""Dictionary entries: what the corpus and the dictionaries offer, under the user's edits."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from mwe_explorer.engine.arguments import Expressions, checked, expressions_of
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.corpus.languages.marks import unaccented
from mwe_explorer.engine.distribution.concordancer import Concordancer
from mwe_explorer.engine.entries.drafts import Draft, Drafts
from mwe_explorer.engine.entries.gloss import Glosses
from mwe_explorer.engine.errors import ExplorerError, WrongCallError
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.kinds import KINDS, kind_named
from mwe_explorer.engine.expressions.variants import variants
from mwe_explorer.engine.expressions.whole_forms import is_piece
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.formats.expression_column import is_too_long
from mwe_explorer.engine.formats.lexicon import Entry, Example, Mark
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.edits import EntryEdit

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.labels.use_judge import UseJudge

PROPOSALS = 10
"""How many examples are offered to choose from."""
_EXAMPLES = 3
_VARIANTS = 8
_LIKELY_IDIOM = -2.5
"""In the log odds of being a set phrase, which `Measures` has."""

Examples = Iterable[Example | int]
"""Examples as `Entries.examples` gives them, or their numbers there, counted from 1."""


@dataclass(frozen=True)
class NumberedExample:
    number: int
    mark: Mark | None
    text: str
    source: str
    citation: str


@dataclass(frozen=True, eq=False)
class Entries:
    """`entries[expression]` is any expression's entry. Iterating gives the user's own."""

    _scorer: Scorer
    _concordancer: Concordancer
    _log: EditLog
    _drafts: Drafts
    _glosses: Glosses
    _gold: Gold
    _judge: "Callable[[], UseJudge]"

    def __call__(
        self, expressions: Expressions | None = None, *, where: Where = ()
    ) -> Records[Entry]:
        """Return the entries of `expressions`, in their order; or the user's own, by headword."""
        if expressions is None:
            own = self(self.marked(), where=where)
            own.sort(key=lambda entry: unaccented(entry.headword.casefold()))
            return own
        self._log.refresh()
        given = tuple(map(self._scorer.whole, expressions_of(expressions)))
        measures = self._scorer.measure(given)
        found = enumerate(zip(given, self._concordances(given, where), strict=True))
        entries = (self._entry(name, measures, row, uses) for row, (name, uses) in found)
        return Records.of(entries, Entry)

    def __getitem__(self, expression: str) -> Entry:
        self._scorer.parse(expression)  # refuses what is no expression
        return self([expression])[0]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self())

    def __len__(self) -> int:
        return len(self.marked())

    def marked(self) -> list[str]:
        """Return all that is edited, or labelled idiomatic, be it rare, no candidate or a tie."""
        self._log.refresh()
        labelled = [
            self._cited(key, votes.expression)
            for key, votes in self._gold.votes.items()
            if votes.label or (votes.is_tied and votes.label_by(self._log.labeller))
            if key not in self._drafts.by_any_key
        ]
        edited = [self._cited(key, d.expression) for key, d in self._drafts.by_key.items()]
        return [*labelled, *edited]

    def _cited(self, key: str, expression: str) -> str:
        """Put the headword in place of a spelling that comes from the gold list."""
        loaded = self._gold.by_key.loaded
        if (row := loaded.row_of(key)) is None or loaded.expressions[row] != expression:
            return expression
        headword = self._scorer.measure((expression,)).headwords[0]
        return headword if self._scorer.key(headword) == key else expression

    def owner(self, expression: str) -> str:
        """Return a name that finds its entry whatever becomes of the headword."""
        self._scorer.parse(expression)  # refuses what is no expression
        self._log.refresh()
        return self._drafts.owner(expression)

    def corrected(self, expression: str) -> str:
        """Return its headword if the user wrote one that the corpus has, and else itself."""
        draft = self._drafts.of(expression)
        return draft.headword if self._glosses.is_matched(draft) else expression

    def remark(self, expression: str) -> str | None:
        """Say what is amiss between an entry's headword and its uses, if anything is."""
        draft, searched = self._drafts.of(expression), self._glosses.searched(expression)
        if draft.headword and searched != draft.headword:
            cause = f"The corpus has no use of {draft.headword!r}"
            if len(self._scorer.pattern(draft.headword).words) == 1:
                cause = f"{draft.headword!r} is a single word"
            return f"{cause}, so the entry keeps the uses and examples of {searched!r}."
        if (other := self._drafts.of(searched)).expression != draft.expression and draft.headword:
            return f"You also have an entry under {other.expression!r}, with the same uses."
        if lacking := len(draft.marked("picked")) - len(self._picked(draft)):
            return (
                f"Set aside {counted(lacking, 'picked example')} without {searched!r}, "
                "until the headword changes back."
            )
        entry = self._glosses.of(searched, self._scorer.measure((searched,)), 0).entry
        own_key = self._scorer.own_key
        if entry and not draft.headword:
            is_whole = entry in self._glosses.shelf.current.look_up(searched)
            if not is_whole and is_piece(own_key(searched), of=own_key(entry.expression)):
                return f"Most of its uses are those of the dictionary's {entry.expression!r}."
        return None

    def examples(self, expression: str, top: int = PROPOSALS, where: Where = ()) -> list[Example]:
        """Return those to choose from: the picked, `top` proposals, and then the rejected."""
        self._log.refresh()
        draft = self._drafts.of(expression)
        uses = self._concordancer.find(
            self._scorer.parse(self._glosses.searched(expression)), where
        )
        return [*self._picked(draft), *self._proposed(draft, uses, top), *draft.marked("rejected")]

    def numbered_examples(self, expression: str) -> Records[NumberedExample]:
        numbered = (
            NumberedExample(number, each.mark, each.text, each.source, each.citation)
            for number, each in enumerate(self.examples(expression), 1)
        )
        return Records.of(numbered, NumberedExample)

    def first_examples(
        self, expressions: Sequence[str], where: Where = ()
    ) -> Iterator[Example | None]:
        """Give the first example of each one's entry."""
        drafts = map(self._drafts.of, expressions)
        for draft, uses in zip(drafts, self._concordances(expressions, where), strict=True):
            yield next(iter(self._picked(draft) or self._proposed(draft, uses, 1)), None)

    @checked
    def edit(
        self,
        expression: str,
        *,
        headword: str | None = None,
        meaning: str | None = None,
        note: str | None = None,
        kind: str | None = None,
        pick: Examples = (),
        reject: Examples = (),
        unmark: Examples = (),
        labeller: str | None = None,
    ) -> None:
        """Save these as one step. An empty text restores the default.

        `pick`, `reject` and `unmark` take those of the `examples`, or their numbers. An example
        keeps the citation with which it was picked.
        """
        self._scorer.parse(expression)
        self._log.refresh()
        if headword and is_too_long(headword):
            raise ExplorerError("This is too long for a headword. Put the rest in the note.")
        draft = self._drafts.of(expression)
        edit = EntryEdit(
            self.owner(expression),
            self._log.labeller_named(labeller),
            headword=headword and " ".join(headword.split()),
            meaning=meaning and " ".join(meaning.split()),
            note=note and note.strip(),
            kind=kind and kind.strip() and KINDS[kind_named(kind)],
            examples=self._with_marks(
                expression, {"picked": pick, "rejected": reject, None: unmark}
            ),
        )
        if draft.after(edit) != draft:  # one that changes nothing leaves nothing to undo
            self._log.append(edit)

    def undo(self, expression: str | None = None, *, labeller: str | None = None) -> str | None:
        """Take back the labeller's last edit, of this entry or of any. Return its expression."""
        self._log.refresh()
        key = self._scorer.key
        wanted = None if expression is None else key(self.owner(expression))

        def is_wanted(edit: EntryEdit) -> bool:
            return wanted is None or key(edit.expression) == wanted

        undone = self._log.undo(EntryEdit, is_wanted, earlier_by=self._log.labeller_named(labeller))
        return undone.expression if undone else None

    def _with_marks(
        self, expression: str, chosen: Mapping[Mark | None, Examples]
    ) -> tuple[Example, ...]:
        pairs = [(each, mark) for mark, examples in chosen.items() for each in examples]
        has_numbers = not all(isinstance(each, Example) for each, _ in pairs)
        offered = self.examples(expression) if has_numbers else []
        marked: dict[str, Example] = {}
        for each, mark in pairs:
            example = each if isinstance(each, Example) else _numbered(offered, each)
            if marked.setdefault(example.text, replace(example, mark=mark)).mark != mark:
                raise WrongCallError("Give each example to only one of pick, reject and unmark.")
        return tuple(marked.values())

    def _concordances(self, expressions: Sequence[str], where: Where) -> Iterator[Concordance]:
        self._glosses.match(map(self._drafts.of, expressions))
        patterns = [self._scorer.pattern(self._glosses.searched(each)) for each in expressions]
        return self._concordancer.find_all(patterns, where)

    def _entry(self, expression: str, measures: Measures, row: int, uses: Concordance) -> Entry:
        draft = self._drafts.of(expression)
        gloss = self._glosses.of(expression, measures, row)
        return Entry(
            headword=gloss.headword,
            kind=gloss.kind or (gloss.entry.kind if gloss.entry else None),
            meaning=gloss.meaning,
            note=draft.note or None,
            frequency=len(uses),
            variants=tuple(each.form for each in variants(uses.uses, uses.corpus)[:_VARIANTS]),
            examples=tuple(self._picked(draft) or self._proposed(draft, uses, _EXAMPLES)),
            expression=self._glosses.searched(expression),
            meaning_source=gloss.meaning_source if gloss.meaning and not draft.meaning else None,
        )

    def _picked(self, draft: Draft) -> list[Example]:
        """Return the picked examples, less those that a later headword is not found in."""
        from mwe_explorer.engine.entries.examples import matched_anew

        picked = draft.marked("picked")
        if not draft.picked_earlier:
            return picked
        searched, language = self._glosses.searched(draft.expression), self._scorer.corpus.language
        if draft.headword and searched != draft.headword:
            return picked
        pattern = self._scorer.pattern(searched)
        kept = (
            matched_anew(each, pattern, language) if each.text in draft.picked_earlier else each
            for each in picked
        )
        return [each for each in kept if each]

    def _proposed(self, draft: Draft, uses: Concordance, top: int) -> list[Example]:
        from mwe_explorer.engine.entries.examples import good_examples

        idiomaticity = partial(self._idiomaticity, self._glosses.searched(draft.expression))
        return list(islice(good_examples(uses, idiomaticity, draft.examples), top))

    def _idiomaticity(self, expression: str, uses: Concordance) -> list[float] | None:
        if not self._may_be_idiom(expression):
            return None
        verdicts = self._judge().verdicts(expression, uses)
        return None if verdicts is None else [each.probability for each in verdicts]

    def _may_be_idiom(self, expression: str) -> bool:
        """Most candidates are free phrases, on which verdicts are noise, and slow."""
        row = self._scorer.candidate_rows.get(self._scorer.key(expression))
        item = self._gold.item(expression)
        return bool(
            row is None
            or self._scorer.candidates.log_odds[row] > _LIKELY_IDIOM
            or (item and item.judgement.idiomatic)
            or self._glosses.shelf.current.entry(expression)
            or self._judge().labels.labelled(expression)
        )


def _numbered(offered: Sequence[Example], number: int) -> Example:
    if not 1 <= number <= len(offered):
        remedy = "See them with --examples." if offered else "The corpus has no use of it."
        raise ExplorerError(f"There is no example {number}. {remedy}")
    return offered[number - 1]
