"""The commands that count in the corpus: `find`, `collocates`, `fields`, `spread` and `shift`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, overload

import numpy as np

from mwe_explorer.engine.arguments import File, checked
from mwe_explorer.engine.arrays import Mask
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.distribution.subcorpora import FieldSummary, ValueSize
from mwe_explorer.engine.expressions.advice import why_no_uses
from mwe_explorer.engine.expressions.collocates import FEWEST_COLLOCATIONS, SPAN, Collocate, Filler
from mwe_explorer.engine.expressions.concordance import CONTEXT_WORDS
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.notes import note, notes
from mwe_explorer.engine.ranking.detail import suggestions_for
from mwe_explorer.engine.workspace.contents import Contents
from mwe_explorer.engine.workspace.corpus import CorpusView, FoundUse, shifts_in

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.distribution.shift import Shift, Shifted
    from mwe_explorer.engine.distribution.spread import Rate

_SUGGESTIONS = 3
_SUBSTITUTES = 10


class CorpusCommands:
    _contents: Contents

    @property
    def corpus(self) -> CorpusView:
        """The corpus's name, language and size, and what the app's pages are drawn from."""
        return CorpusView(self._contents)

    @checked
    def find(
        self,
        expression: str,
        *,
        where: Where = (),
        sort: str | Iterable[str] = (),
        context: str | None = None,
        without: str | None = None,
        left: int = CONTEXT_WORDS,
        right: int = CONTEXT_WORDS,
        filler: str | None = None,
        slot: str | None = None,
        sample: int | None = None,
        seed: int = 0,
        top: int | None = None,
    ) -> Records[FoundUse]:
        """List every use in its context. They are filtered, then sampled, then sorted."""
        from mwe_explorer.engine.expressions.arrangement import Arrangement

        arrangement = Arrangement(
            sort=(sort,) if isinstance(sort, str) else tuple(sort),
            context=context,
            without=without,
            left=left,
            right=right,
            filler=filler,
            slot=slot,
            sample=sample,
            seed=seed,
        )
        concordance = self.corpus.concordance(expression, where, arrangement)
        self._contents.note_subcorpus(where)
        if not concordance:
            self._note_why_none(expression)
        return self.corpus.lines(expression, concordance, top)

    @overload
    def collocates(
        self,
        expression: str,
        *,
        where: Where = (),
        left: int = SPAN,
        right: int = SPAN,
        min_frequency: int | None = None,
        top: int | None = None,
        slots: Literal[False] = False,
    ) -> Records[Collocate]: ...

    @overload
    def collocates(
        self,
        expression: str,
        *,
        where: Where = (),
        min_frequency: int | None = None,
        top: int | None = None,
        slots: Literal[True],
    ) -> Records[Filler]: ...

    @checked
    def collocates(
        self,
        expression: str,
        *,
        where: Where = (),
        left: int = SPAN,
        right: int = SPAN,
        min_frequency: int | None = None,
        top: int | None = None,
        slots: bool = False,
    ) -> Records[Collocate] | Records[Filler]:
        """List the words around the uses by falling logDice, or with `slots` those in its gaps.

        `min_frequency` is 2 by default, and 1 for the gaps.
        """
        uses = self.corpus.concordance(expression, where)
        self._contents.note_subcorpus(where)
        if not uses:
            note(f"{expression}: no uses.")
        if slots:
            least = min_frequency or 1
            fillers = [each for each in self.corpus.fillers(uses) if each.frequency >= least]
            return Records.of(fillers[:top], Filler)
        least = FEWEST_COLLOCATIONS if min_frequency is None else min_frequency
        return Records.of(self.corpus.collocates(uses, where, left, right, least, top), Collocate)

    def slots(
        self, expression: str, *, where: Where = (), min_frequency: int = 1
    ) -> Records[Filler]:
        """List what fills each of the expression's gaps, the commonest first."""
        return self.collocates(expression, where=where, min_frequency=min_frequency, slots=True)

    @checked
    def fields(
        self, field: str | None = None, *, where: Where = ()
    ) -> Records[FieldSummary] | Records[ValueSize]:
        """List the documents' fields, or the values of one."""
        subcorpora = self._contents.subcorpora
        self._contents.note_subcorpus(where)
        if subcorpora.advice:
            note(subcorpora.advice)
        if field:
            return Records.of(subcorpora.sizes(field, where), ValueSize)
        return Records.of(subcorpora.summary(where), FieldSummary)

    @checked
    def spread(
        self,
        expression: str,
        by: str | None = None,
        *,
        bin: str | None = None,
        where: Where = (),
        figure: File | None = None,
    ) -> "Records[Rate]":
        """Give the uses per million words for each value of a field; by default, over time."""
        from mwe_explorer.engine.distribution.spread import Rate

        found = self.corpus.spread(expression, by, bin, where)
        self._contents.note_subcorpus(where)
        if advice := self._contents.subcorpora.advice:
            note(advice)
        note(f"By {found.by}: {found.summary}.")
        for caution in found.cautions:
            note(caution)
        if figure:
            Plot.spread(found).write(figure)
        return Records.of(found, Rate)

    @overload
    def shift(
        self, expression: str, where: Where = (), against: Where = (), *, top: int | None = None
    ) -> "Shift": ...

    @overload
    def shift(
        self,
        expression: None = None,
        where: Where = (),
        against: Where = (),
        *,
        top: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> "Records[Shifted]": ...

    @checked
    def shift(
        self,
        expression: str | None = None,
        where: Where = (),
        against: Where = (),
        *,
        top: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> "Shift | Records[Shifted]":
        """Compare its meaning in two subcorpora; by default, in its earlier and its later uses.

        Each side gets its `top` substitutes, 10 by default. With no expression, list the `top`
        ones whose meaning changed, the clearest first; `progress` is told the share done.
        """
        from mwe_explorer.engine.distribution.shift import Shifted

        if expression is None:
            listed = self.corpus.shifts(where, against, progress)
            notes([f"{listed.sides}.", listed.summary])
            return Records.of(listed.rows[:top], Shifted)
        contents, concordance = self._contents, self.corpus.concordance(expression)

        def classify(uses: Uses) -> Mask | None:
            verdicts = contents.judge.verdicts(expression, replace(concordance, uses=uses))
            guesses = [each.best_guess == "idiomatic" for each in verdicts or ()]
            return np.array(guesses) if guesses else None

        contents.log.refresh()
        match = contents.scorer.pattern(expression), concordance.uses
        top = _SUBSTITUTES if top is None else top
        found = shifts_in(contents).of(expression, match, where, against, classify, top)
        note(found.verdict)
        return found

    def _note_why_none(self, expression: str) -> None:
        scorer = self._contents.scorer
        if everywhere := len(self.corpus.concordance(expression)):
            note(f"{expression}: none of its {everywhere:,} uses is left.")
        else:
            pattern = scorer.pattern(expression)
            note(f"{expression}: {why_no_uses(pattern, scorer.corpus)}.")
            instead = suggestions_for(pattern, scorer)[:_SUGGESTIONS]
            notes(f"Try {each.expression!r} ({each.frequency:,})." for each in instead)
