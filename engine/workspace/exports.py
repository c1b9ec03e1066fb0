"""The `export` commands."""

from pathlib import Path

import numpy as np

from mwe_explorer.engine.arguments import Expressions, File, checked, expressions_of
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.formats.export import Records, write_word2vec
from mwe_explorer.engine.formats.lexicon_files import Lexicon
from mwe_explorer.engine.formats.saving import check_target
from mwe_explorer.engine.labels import exchange
from mwe_explorer.engine.labels.exchange import ExportedLabel
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.space.composition import compose
from mwe_explorer.engine.space.space import MIN_WORDS
from mwe_explorer.engine.workspace.contents import Contents

_VECTORS_AT_ONCE = 256


class ExportCommands:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    @checked
    def entries(
        self,
        expressions: Expressions | None = None,
        *,
        where: Where = (),
        encoding: str | None = None,
    ) -> Lexicon:
        """Make entries; by default, of all that the user has labelled idiomatic or edited."""
        contents = self._contents
        given = None if expressions is None else expressions_of(expressions, encoding)
        contents.note_subcorpus(where)
        entries = contents.entries(given, where=where)
        if not entries:
            note("No entries yet. Press i or E on an expression in the app, or give --expressions.")
        for draft in contents.drafts.by_key.values():
            is_exported = any(entry.headword == draft.headword for entry in entries)
            if is_exported and (remark := contents.entries.remark(draft.expression)):
                note(remark)
        if lacking := [entry.headword for entry in entries if not entry.examples]:
            note(f"No example was found for {len(lacking):,} of them, such as {lacking[0]!r}.")
        name = contents.subcorpora.fields.public_name(contents.manifest.name)
        return Lexicon(entries, name, contents.manifest.language)

    @checked
    def labels(
        self, *, labeller: str | None = None, by_labeller: bool = False
    ) -> Records[ExportedLabel]:
        """Give the gold; or the labels themselves, of one labeller or of all."""
        gold, log = self._contents.gold, self._contents.log
        log.refresh()
        if labeller is not None:
            rows = exchange.exported_votes(gold, log.labeller_named(labeller))
        else:
            rows = exchange.exported_votes(gold) if by_labeller else exchange.exported_gold(gold)
        return Records.of(rows, ExportedLabel)

    def vectors(self, path: File, overwrite: bool = False) -> int:
        """Write the words' and the candidates' vectors in word2vec format, and return how many."""
        check_target(Path(path), overwrite=overwrite)
        scorer = self._contents.scorer
        corpus, space = scorer.corpus, scorer.space
        if space is None:
            raise ExplorerError(f"This corpus has no vectors. Build one of over {MIN_WORDS} words.")
        names = [corpus.vocabulary.lemmas[lemma] for lemma in range(1, len(space.vectors))]
        vectors = list(space.vectors[1:])
        scored = np.flatnonzero(np.isfinite(scorer.candidates.composed))
        for rows in np.array_split(scored, 1 + len(scored) // _VECTORS_AT_ONCE):
            expressions = [scorer.candidates.expressions[row] for row in rows]
            patterns = map(scorer.pattern, expressions)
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
