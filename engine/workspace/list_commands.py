"""The commands that score expressions and list them: `rank`, `show` and `compare`."""

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from mwe_explorer.engine.arguments import Expressions, File, checked, expressions_of
from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.distribution.subcorpora import described
from mwe_explorer.engine.errors import WrongCallError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.detail import Detail, DetailWithMap, describe, map_of
from mwe_explorer.engine.ranking.filters import Filter, GoldFilter, Showing
from mwe_explorer.engine.ranking.meaning import Meaning
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.ranking.neighbourhood import Neighbourhood, neighbourhood_of
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.engine.workspace.contents import Contents

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.distribution.keyness import KeyExpression


class ListCommands:
    _contents: Contents

    @checked
    def rank(
        self,
        *,
        expressions: Expressions | None = None,
        dictionary: bool = False,
        where: Where = (),
        method: str = DEFAULT_METHOD,
        min_frequency: int | None = None,
        min_documents: int = 1,
        text: str = "",
        word: str = "",
        kind: str | None = None,
        length: int | None = None,
        names: Showing | None = None,
        free_phrases: Showing | None = None,
        known: Showing = "show",
        gold: GoldFilter = "any",
        flagged: bool | None = None,
        type: str | None = None,
        min_complexity: float | None = None,
        threshold: float | None = None,
        sort: str | None = None,
        reverse: bool = False,
        top: int | None = None,
        examples: bool = False,
        complexity: bool = False,
        distribution: bool = False,
        encoding: str | None = None,
    ) -> Records[Row]:
        """List the candidates, lowest score first; or `expressions`, or the `dictionary`'s entries.

        `min_frequency` is 5 by default, and 1 for the entries. `names` and `free_phrases` are shown
        by default, except among candidates that are sorted by trend.
        """
        contents, lists = self._contents, self._contents.lists
        if dictionary and expressions is not None:
            raise WrongCallError("Give dictionary or expressions, not both.")
        if min_frequency is None:
            min_frequency = 1 if dictionary else MIN_USES
        only = Filter(
            subcorpus=conditions(where),
            min_frequency=min_frequency,
            min_documents=min_documents,
            text=text,
            word=word,
            kind=kind,
            length=length,
            names=names or "show",
            free_phrases=free_phrases,
            known=known,
            gold=gold,
            flagged=flagged,
            type=type,
            min_complexity=min_complexity,
        )
        listed: MeasuredList | None
        if expressions is not None:
            listed = lists.of(expressions_of(expressions, encoding))
        else:
            listed = lists.dictionary_entries() if dictionary else None
            sort = sort or "score"
        if sort == "trend" and listed is None:
            only = _for_contrast(only, names)
        ranked = lists.ranked(
            method, only, sort, reverse=reverse, threshold=threshold, listed=listed
        )

        # Whatever is filtered or sorted by is shown.
        complexity = complexity or only.needs_predictions(sort)
        distribution = distribution or sort in ("trend", "dispersion")
        contents.note_subcorpus(where, with_scores=True)
        if (dictionary or known != "show") and not contents.shelf.current:
            note("This workspace has no dictionary. 'mwe-explorer dictionary add FILE' adds one.")
        if complexity:
            from mwe_explorer.engine.complexity.prediction import language_caution

            if caution := language_caution(contents.manifest.language):
                note(caution)
        if contents.is_demo:
            note("The labels that ship with the demo are model-labelled.")
        if listed is None and min_frequency < MIN_USES:
            note(f"Candidates have at least {MIN_USES} uses. Score rarer ones with --expressions.")
        if sort == "trend":
            note(ranked.trend_verdict)
        return lists.records(
            ranked, top=top, examples=examples, complexity=complexity, distribution=distribution
        )

    def score(
        self,
        expressions: Expressions,
        *,
        where: Where = (),
        method: str = DEFAULT_METHOD,
        min_frequency: int | None = None,
        min_documents: int = 1,
        text: str = "",
        word: str = "",
        kind: str | None = None,
        length: int | None = None,
        names: Showing | None = None,
        free_phrases: Showing | None = None,
        known: Showing = "show",
        gold: GoldFilter = "any",
        flagged: bool | None = None,
        type: str | None = None,
        min_complexity: float | None = None,
        threshold: float | None = None,
        sort: str | None = None,
        reverse: bool = False,
        top: int | None = None,
        examples: bool = False,
        complexity: bool = False,
        distribution: bool = False,
        encoding: str | None = None,
    ) -> Records[Row]:
        """Give a row for each expression, candidate or not, in order and spelt as given."""
        return self.rank(
            expressions=expressions,
            where=where,
            method=method,
            min_frequency=min_frequency,
            min_documents=min_documents,
            text=text,
            word=word,
            kind=kind,
            length=length,
            names=names,
            free_phrases=free_phrases,
            known=known,
            gold=gold,
            flagged=flagged,
            type=type,
            min_complexity=min_complexity,
            threshold=threshold,
            sort=sort,
            reverse=reverse,
            top=top,
            examples=examples,
            complexity=complexity,
            distribution=distribution,
            encoding=encoding,
        )

    @checked
    def show(
        self,
        expression: str,
        *,
        where: Where = (),
        method: str = DEFAULT_METHOD,
        min_frequency: int = MIN_USES,
        top: int = 10,
        threshold: float | None = None,
        interval: bool = True,
        substitutes: bool = True,
        neighbours: bool = True,
        encoder: str | None = None,
        map: bool = False,
        figure: File | None = None,
    ) -> Detail:
        """Give one expression's score, its `top` substitutes and its two lists of neighbours.

        The score's `interval`, the `substitutes` and the `neighbours` can be left out to save time.
        """
        contents, scorer = self._contents, self._contents.scorer
        scorer.parse(expression)  # refuses what is no expression, and says why
        only = Filter(min_frequency=min_frequency, subcorpus=conditions(where))
        alone = contents.lists.of([expression])
        [row] = contents.lists.ranked(method, only, threshold=threshold, listed=alone)
        contents.note_subcorpus(where, with_scores=True)
        subcorpus = contents.subcorpora[where]
        meaning = Meaning()
        if substitutes:
            meaning = contents.meanings.of(expression, top, contents.encoder_for(encoder))
        neighbourhood = Neighbourhood()
        if neighbours:
            neighbourhood = neighbourhood_of(expression, top, min_frequency, scorer)
        detail = describe(
            row,
            method,
            min_frequency,
            scorer,
            subcorpus,
            contents.concordancer,
            contents.shelf,
            meaning,
            neighbourhood,
            with_interval=interval,
        )
        points = map_of(expression, scorer) if map or figure else []
        if figure:
            Plot.map(points).write(figure)
        return DetailWithMap(**vars(detail), map=points) if map else detail

    @checked
    def compare(
        self,
        where: Where = (),
        against: Where = (),
        *,
        expressions: Expressions | None = None,
        method: str = DEFAULT_METHOD,
        min_frequency: int = MIN_USES,
        min_documents: int = 1,
        text: str = "",
        word: str = "",
        kind: str | None = None,
        length: int | None = None,
        names: Showing | None = None,
        free_phrases: Showing | None = None,
        known: Showing = "show",
        gold: GoldFilter = "any",
        flagged: bool | None = None,
        type: str | None = None,
        min_complexity: float | None = None,
        top: int | None = None,
        encoding: str | None = None,
    ) -> "Records[KeyExpression]":
        """List the expressions that are most surely typical of `where` first, of `against` last.

        The test takes authors for its units if a field names enough of them, and otherwise
        documents. `names` and `free_phrases` are hidden by default.
        """
        from mwe_explorer.engine.distribution.keyness import KeyExpression

        lists = self._contents.lists
        only = Filter(
            min_frequency=min_frequency,
            min_documents=min_documents,
            text=text,
            word=word,
            kind=kind,
            length=length,
            names=names or "show",
            free_phrases=free_phrases,
            known=known,
            gold=gold,
            flagged=flagged,
            type=type,
            min_complexity=min_complexity,
        )
        listed = None if expressions is None else lists.of(expressions_of(expressions, encoding))
        only = only if listed else _for_contrast(only, names)
        found = lists.keyness(where, against, only, listed, method)
        first, second = found.sides
        note(f"Comparing {described(first)} against {described(second)}.")
        if found.overlap:
            shared = counted(found.overlap, "document")
            note(f"The sides share {shared}, which lessens the differences.")
        note(found.verdict)
        if found.significance.obstacle:
            note("The rows are in the order of log-likelihood, which one document can make high.")
        return Records.of(islice(found, top), KeyExpression)


def _for_contrast(only: Filter, names: Showing | None) -> Filter:
    """Hide the free phrases and the names, where the caller has not said what to do with them."""
    if only.is_a_search:
        return only
    if only.free_phrases is None:
        note("Fragments and free phrases are left out. '--free-phrases show' lists them.")
    if names is None and not only.flagged:
        note("Names are left out. '--names show' lists them.")
    return replace(only.for_contrast(), names=names or "hide")
