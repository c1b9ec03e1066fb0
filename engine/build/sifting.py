"""From chosen runs to the rows of a list. Each row is a whole expression that its own spelling
names, since it is labelled and looked up by that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from mwe_explorer.engine.arrays import Floats, Strings
from mwe_explorer.engine.compositionality.measures import (
    Measures,
    matched_stem_shares,
    measures_and_signals,
)
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.discovery.completion import made_whole
from mwe_explorer.engine.expressions.discovery.run_counts import RunCounts
from mwe_explorer.engine.expressions.discovery.selection import Proposed
from mwe_explorer.engine.expressions.discovery.signals import lemma_rows, without_optional_end
from mwe_explorer.engine.expressions.matching import Match, find_all, without_repeats
from mwe_explorer.engine.expressions.pattern import (
    Pattern,
    as_candidate,
    key_or_none,
    parse,
    pattern_of,
)
from mwe_explorer.engine.models.layers import input_table
from mwe_explorer.engine.space.space import Space


@dataclass(frozen=True)
class Sifted:
    measures: Measures
    """Without their log odds."""
    signals: Floats
    """The table that those are worked out from."""
    by_document: DocumentCounts
    others: list[Pattern]
    """What the other runs turned out to be: *leave behind* for *left behind*, and *get wind of*
    for *get wind*."""


def sift_runs(chosen: Proposed, stem_shares: Floats, corpus: Corpus, space: Space | None) -> Sifted:
    """Measure the runs that are whole expressions as they stand, and hand back the rest."""
    patterns = [pattern_of(run, corpus) for run in chosen.runs()]
    matches = list(zip(patterns, find_all(patterns, corpus), strict=True))
    wholes = made_whole(matches, corpus)
    is_own = chosen.lemmas[:, 0] == [pattern.words[0].id for pattern in patterns]
    is_own[list(wholes)] = False
    others = [wholes.get(row, patterns[row]) for row in np.flatnonzero(~is_own).tolist()]
    sifted = _sifted(list(compress(matches, is_own)), stem_shares[is_own], corpus, space)
    return replace(sifted, others=others + sifted.others)


def sift_patterns(
    patterns: Sequence[Pattern], stem_shares: Floats, corpus: Corpus, space: Space | None
) -> Sifted:
    """Measure what the runs turned out to be. Stems are matched where their shares are NaN."""
    matches = list(zip(patterns, find_all(patterns, corpus), strict=True))
    stem_shares = matched_stem_shares(without_repeats(matches, corpus), corpus, stem_shares)
    return _sifted(matches, stem_shares, corpus, space)


def counted_stem_shares(patterns: Sequence[Pattern], runs: RunCounts, corpus: Corpus) -> Floats:
    """Return the stem shares that these would have had as proposals, or NaN."""
    lemmas = lemma_rows(list(map(without_optional_end, patterns)))
    shares: Floats = runs[lemmas][:, None] / runs.of_stems(lemmas, corpus).clip(1)
    return shares


def not_yet_measured(
    others: Iterable[Pattern], keys: Iterable[str], corpus: Corpus
) -> list[Pattern]:
    """Return those whose uses none of `keys` has, as one with another article would."""
    articles = corpus.language.articles

    def but_for_articles(key: str) -> tuple[str, ...]:
        return tuple("" if lemma in articles else lemma for lemma in key.split(" "))

    wanted: dict[tuple[str, ...], Pattern] = {}
    for pattern in others:
        wanted.setdefault(but_for_articles(pattern.key), pattern)
    for key in keys:
        wanted.pop(but_for_articles(key), None)
    return list(wanted.values())


def _sifted(
    matches: Sequence[Match], stem_shares: Floats, corpus: Corpus, space: Space | None
) -> Sifted:
    measures, signals = measures_and_signals(matches, corpus, space, stem_shares)
    kept, reread = [], []
    for row, (spelling, (pattern, _)) in enumerate(zip(measures.expressions, matches, strict=True)):
        if (key := key_or_none(spelling, corpus)) == pattern.key:
            kept.append(row)
        elif key is not None:
            reread.append(as_candidate(parse(spelling, corpus), corpus))
    rows = np.array(kept, np.intp)
    by_document = DocumentCounts.of([matches[row][1].first for row in kept], corpus)
    measures = _with_true_headwords(measures.take(rows), corpus)
    return Sifted(measures, input_table(signals)[rows], by_document, reread)


def _with_true_headwords(measures: Measures, corpus: Corpus) -> Measures:
    """Put the spelling in place of a headword that names another expression: *found on* reads as a
    form of *find on*, so it cannot stand for *founded on*."""
    rows = zip(measures.headwords, measures.expressions, measures.keys, strict=True)
    headwords = (
        headword if headword == spelling or key_or_none(headword, corpus) == key else spelling
        for headword, spelling, key in rows
    )
    return replace(measures, headwords=Strings.of(headwords))
