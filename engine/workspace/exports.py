"""A workspace's lists, labels, evaluations and vectors in the shapes that are written out."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from importlib.metadata import version
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.formats.export import Cell, Table, write_word2vec
from mwe_explorer.engine.formats.lexicon import Example
from mwe_explorer.engine.formats.lexicon_files import Lexicon
from mwe_explorer.engine.labels import exchange
from mwe_explorer.engine.ranking.ranked_list import Listing, Row
from mwe_explorer.engine.space.composition import compose
from mwe_explorer.engine.space.space import MIN_WORDS
from mwe_explorer.engine.workspace.arguments import File

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from mwe_explorer.engine.workspace.workspace import Workspace

_VECTORS_AT_ONCE = 256


class Exports:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace

    def expressions(
        self,
        listing: Listing,
        *,
        examples: bool = False,
        complexity: bool = False,
        distribution: bool = False,
    ) -> Table:
        """A list with its labels and threshold; optionally with predictions and examples."""
        names = [field.name for field in fields(Row)]
        columns = [*names, "threshold", *["type", "complexity"] * complexity]
        columns += ["trend", "dispersion"] * distribution
        columns += ["example", "source", "citation"] * examples

        def first_examples() -> Iterable[Example | None]:
            shown = [listing.columns.expressions[at] for at in listing.order.tolist()]
            return self._workspace.entries.first_examples(shown, listing.tally.subcorpus.conditions)

        def cells(index: int, example: Example | None) -> tuple[Cell, ...]:
            row = listing[index]
            values: list[Cell] = [*(getattr(row, name) for name in names), listing.threshold]
            if complexity:
                values += listing.predicted(index)
            if distribution:
                values += listing.trend(index), listing.dispersion(index)
            if examples:
                values += (
                    (example.text, example.source, example.citation) if example else [None] * 3
                )
            return tuple(values)

        chosen = first_examples() if examples else repeat(None)
        return Table(tuple(columns), map(cells, range(len(listing)), chosen))

    def entries(self, expressions: Iterable[str] | None = None, *, where: Where = ()) -> Lexicon:
        """By default, all that the user has labelled idiomatic or edited."""
        workspace, manifest = self._workspace, self._workspace.manifest
        return Lexicon(
            workspace.entries(expressions, where=where), manifest.name, manifest.language
        )

    def uses(self, expression: str, concordance: Concordance, top: int | None = None) -> Table:
        """The lines of a concordance, with a column for each of their documents' fields."""
        own = ("left", "match", "right", "source", "expression", "citation")
        names = [f"fields.{name}" for name in concordance.fields.of(0)]
        lines = map(concordance.line, range(len(concordance))[:top])
        rows = (
            (x.left, x.match, x.right, x.source, expression, x.citation, *x.fields.values())
            for x in lines
        )
        return Table((*own, *names), rows)

    def labels(self, *, labeller: str | None = None, by_labeller: bool = False) -> Table:
        """The gold; or the labels themselves, of one labeller or of all."""
        gold, store = self._workspace.gold, self._workspace.store
        if labeller is not None:
            return exchange.votes_table(gold, store.labeller_named(labeller))
        return exchange.votes_table(gold) if by_labeller else exchange.gold_table(gold)

    def evaluation(self, figures: "DataclassInstance", **choices: Cell) -> dict[str, object]:
        return evaluation_record(figures, self._workspace, **choices)

    def vectors(self, path: File, overwrite: bool = False) -> int:
        """Write the words' and the candidates' vectors in word2vec format, and return how many."""
        workspace = self._workspace
        corpus, space = workspace.stored.corpus, workspace.stored.space
        if space is None:
            raise ExplorerError(f"This corpus has no vectors. Build one of over {MIN_WORDS} words.")
        names = [corpus.vocabulary.lemmas[lemma] for lemma in range(1, len(space.vectors))]
        vectors = list(space.vectors[1:])
        scored = np.flatnonzero(np.isfinite(workspace.stored.candidates.composed))
        for rows in np.array_split(scored, 1 + len(scored) // _VECTORS_AT_ONCE):
            expressions = [workspace.candidates.expressions[row] for row in rows]
            patterns = map(workspace.scorer.pattern, expressions)
            found = {
                e: (p, find_uses(p, corpus)) for e, p in zip(expressions, patterns, strict=True)
            }
            matches = {
                text: match for text, match in found.items() if len(match[1]) and match[0].parts
            }
            names += matches
            vectors += [each.whole for each in compose(list(matches.values()), space)]
        kept = [at for at, vector in enumerate(vectors) if vector.any()]
        write_word2vec(
            [names[at] for at in kept], (vectors[at].tolist() for at in kept), Path(path), overwrite
        )
        return len(kept)


def evaluation_record(
    evaluation: "DataclassInstance", workspace: "Workspace | None", **choices: Cell
) -> dict[str, object]:
    """The figures, with what it takes to get them again."""
    record: dict[str, object] = {
        **asdict(evaluation),
        **choices,
        "version": version("mwe-explorer"),
    }
    if workspace is not None:
        manifest = workspace.manifest
        kept = ("name", "fingerprint", "words", "language", "unit", "preset", "stop_words")
        record["corpus"] = {name: getattr(manifest, name) for name in kept}
        record["settings"] = manifest.settings
    return record
