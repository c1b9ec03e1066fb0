"""The commands that work on human judgements: `evaluate`, `agreement` and `import labels`."""

from collections.abc import Sequence
from importlib.metadata import version
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from mwe_explorer.engine.arguments import File, checked
from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.engine.compositionality.evaluation import Evaluation
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.errors import ExplorerError, WrongCallError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.notes import note, notes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.contents import Contents

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.compositionality.comparison import MethodResult
    from mwe_explorer.engine.labels.agreement import Agreement
    from mwe_explorer.engine.labels.assessment import GivenGold, GoldArgument


class GoldCommands:
    _contents: Contents

    @property
    def gold(self) -> Gold:
        """The labels of expressions, the loaded list, and the thresholds."""
        return self._contents.gold

    @overload
    def evaluate(
        self,
        gold: "GoldArgument" = None,
        *,
        compare: Literal[False] = False,
        where: Where = (),
        method: str = DEFAULT_METHOD,
        threshold: float | None = None,
        min_frequency: int = MIN_USES,
        scores: File | None = None,
        cut: float | None = None,
        reverse: bool = False,
        encoding: str | None = None,
        figure: File | None = None,
    ) -> Evaluation: ...

    @overload
    def evaluate(
        self,
        gold: "GoldArgument" = None,
        *,
        compare: Literal[True],
        where: Where = (),
        min_frequency: int = MIN_USES,
        cut: float | None = None,
        reverse: bool = False,
        encoding: str | None = None,
        figure: File | None = None,
    ) -> "Records[MethodResult]": ...

    @checked
    def evaluate(
        self,
        gold: "GoldArgument" = None,
        *,
        compare: bool = False,
        where: Where = (),
        method: str = DEFAULT_METHOD,
        threshold: float | None = None,
        min_frequency: int = MIN_USES,
        scores: File | None = None,
        cut: float | None = None,
        reverse: bool = False,
        encoding: str | None = None,
        figure: File | None = None,
    ) -> "Evaluation | Records[MethodResult]":
        """Measure a method against a file, a mapping or the workspace's gold; or `compare` all.

        With `where`, only the items that have enough uses in that subcorpus are judged.
        """
        from mwe_explorer.engine.labels.assessment import (
            CorpusFacts,
            GivenGold,
            MethodEvaluation,
            evaluate_scores,
        )

        if scores and (compare or where):
            raise WrongCallError("Another tool's scores take neither compare nor where.")
        if scores:
            return evaluate_scores(
                gold,
                scores,
                threshold=threshold,
                cut=cut,
                reverse=reverse,
                encoding=encoding,
                figure=figure,
            )
        given = GivenGold.read(gold, reverse=reverse, cut=cut, encoding=encoding)
        self._contents.note_subcorpus(where, with_scores=True)
        items = self._used_in(where, self._judgements(given), min_frequency)
        if compare:
            return self._compared(items, method, min_frequency, figure)

        judged = self.gold.judge(items, method, min_frequency)
        found = judged.evaluate(threshold)
        if figure:
            Plot.threshold(judged, found.threshold, method).write(figure)
        if not found.scored:
            note("No labelled item has a score. See why with 'rank --expressions'.")
        if missed := int(judged.idiomatic[judged.names].sum()):
            note(
                f"The labels call {counted(missed, 'name')} idiomatic. A name is never "
                "flagged, so each counts as a miss."
            )
        free_pairs = self._contents.scorer.free_pair_scores(method)
        return MethodEvaluation(
            **vars(found),
            free_pair_median=free_pairs[1] if free_pairs else None,
            method=method,
            min_frequency=min_frequency,
            where=", ".join(conditions(where)) or None,
            gold=given.file_name if given else None,
            cut=given.judgements.cut if given else None,
            reverse=reverse,
            version=version("mwe-explorer"),
            corpus=CorpusFacts.of(self._contents.manifest),
            settings=self._contents.manifest.settings,
        )

    @checked
    def agreement(
        self, *files: File, uses: bool = False, reverse: bool = False, encoding: str | None = None
    ) -> "Agreement":
        """Measure it among the files' labellers, or the workspace's: on expressions, or `uses`."""
        from mwe_explorer.engine.labels import exchange
        from mwe_explorer.engine.labels.agreement import agreement_of

        contents = self._contents
        if files and uses:
            raise WrongCallError(
                "Agreement on uses takes no file. Import each with 'usage import --labeller'."
            )
        if files:
            read = exchange.read_label_files(files, reverse=reverse, encoding=encoding)
            return exchange.agreement_in_files(read, contents.scorer.key)
        contents.log.refresh()
        return agreement_of(contents.judge.labels.votes() if uses else self.gold.votes)

    @checked
    def import_labels(
        self,
        file: File,
        *,
        labeller: str | None = None,
        reverse: bool = False,
        encoding: str | None = None,
    ) -> list[str]:
        """Merge a file's labels by labeller, and say how it went. Unnamed ones are `labeller`'s."""
        from mwe_explorer.engine.labels import exchange
        from mwe_explorer.engine.labels.label_file import read_labels

        log, key_of = self._contents.log, self._contents.scorer.key
        read = read_labels(Path(file), reverse=reverse, encoding=encoding)
        return [*read.notes, *exchange.import_labels(read, labeller, self.gold, log, key_of)]

    def _judgements(self, given: "GivenGold | None") -> Sequence[Judgement]:
        if given:
            resolved = self.gold.resolve(given.judgements, given.file_name or "The list of labels")
            notes(resolved.notes)
            return resolved.items
        self._contents.log.refresh()
        if not self.gold.judgements:
            cause = "only tied labels" if self.gold.by_key.ties else "no labels yet"
            raise ExplorerError(
                f"This workspace has {cause}. Name a file of labels, or label in the app."
            )
        note(f"Labels: {self.gold.summary()}.")
        return self.gold.judgements

    def _used_in(
        self, where: Where, items: Sequence[Judgement], min_frequency: int
    ) -> Sequence[Judgement]:
        if not conditions(where):
            return items
        listed = self._contents.lists.of(item.expression for item in items)
        counts = listed.counts_in(conditions(where))
        kept = list(compress(items, counts.frequencies >= min_frequency))
        if not kept:
            raise ExplorerError(
                f"No labelled item has enough uses in {counts.subcorpus.name}. Widen it."
            )
        note(f"{len(kept):,} of {len(items):,} items have enough uses in the subcorpus.")
        return kept

    def _compared(
        self, items: Sequence[Judgement], in_use: str, min_frequency: int, figure: File | None
    ) -> "Records[MethodResult]":
        from mwe_explorer.engine.compositionality.comparison import MethodResult

        results = self.gold.compare(items, min_frequency)
        if figure:
            Plot.methods(results).write(figure)
        if best := results[0].best:
            note(f"Differences are in {results[0].measure}, from {best}, by a paired bootstrap.")
        note(self.gold.recommendation(results, in_use))
        return Records.of(results, MethodResult)
