"""Everything that the scoring methods need to know of some expressions, as columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, Strings
from mwe_explorer.engine.compositionality.ranker import set_phrase_odds
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions import association
from mwe_explorer.engine.expressions.description import describe
from mwe_explorer.engine.expressions.discovery.proposals import FIRST
from mwe_explorer.engine.expressions.discovery.signals import (
    Phrases,
    Signals,
    capitals,
    signals_of,
    without_optional_end,
)
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import (
    Match,
    Uses,
    find_all,
    spans_of,
    without_repeats,
)
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.composition import Composition, compose
from mwe_explorer.engine.space.space import Space, obstacle_to_vectors

_MEASURED_AT_ONCE = 2000
_COMPOSED_AT_ONCE = 256


@dataclass(frozen=True)
class Measures:
    """One entry in each column for each expression. NaN stands for what could not be measured."""

    expressions: Strings
    """In their commonest spelling."""
    headwords: Strings
    keys: Strings
    reasons: Strings
    """Why there are no cosines, if there are none."""
    lengths: Ints
    names: Mask
    kinds: Ints
    """Places in `KINDS`."""
    frequencies: Ints
    unrepeated: Ints
    """The uses that count as evidence: those that are no copies of an earlier passage."""
    documents: Ints
    pairs: Ints
    """(n, 2): the two lemmas whose association is measured, the first and the last part."""
    pair_counts: Ints
    pair_distances: Ints
    shared_windows: Floats
    """How often the parts stand in one window, in the expression or not."""
    fixedness: Floats
    composed: Floats
    first_part: Floats
    last_part: Floats
    log_odds: Floats
    """Of being a set phrase that a dictionary lists, by its form alone and with no cosine."""
    corpus_size: int

    def __len__(self) -> int:
        return len(self.frequencies)

    @property
    def has_parts(self) -> Mask:
        """Which have two or more parts that were composed."""
        return ~np.isnan(self.shared_windows)

    @property
    def npmi(self) -> Floats:
        return association.npmi(*self._table)

    @property
    def log_dice(self) -> Floats:
        return association.log_dice(*self._table)

    @property
    def log_likelihood(self) -> Floats:
        return association.log_likelihood(*self._table)

    @property
    def _table(self) -> tuple[Ints, Ints, Ints, int]:
        first, last = self.pair_counts.T
        return np.minimum(self.unrepeated, np.minimum(first, last)), first, last, self.corpus_size

    def take(self, rows: Ints) -> Self:
        def pick(column: Any) -> Any:
            if isinstance(column, Strings):
                return column.take(rows)
            return column[rows] if isinstance(column, np.ndarray) else column

        return type(self)(*(pick(getattr(self, field.name)) for field in fields(self)))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        def join(columns: list[Any]) -> Any:
            if isinstance(columns[0], Strings):
                return Strings.joined(columns)
            return np.concatenate(columns) if isinstance(columns[0], np.ndarray) else columns[0]

        return cls(*(join([getattr(piece, f.name) for piece in pieces]) for f in fields(cls)))


class _Cosines(NamedTuple):
    reason: str
    shared_windows: float = np.nan
    composed: float = np.nan
    first_part: float = np.nan
    last_part: float = np.nan


def measure(patterns: Sequence[Pattern], corpus: Corpus, space: Space | None) -> Measures:
    """Measure any expressions: a list, or one that was typed."""
    pieces = []
    for start in range(0, max(len(patterns), 1), _MEASURED_AT_ONCE):
        piece = patterns[start : start + _MEASURED_AT_ONCE]
        pieces.append(
            measure_uses(list(zip(piece, find_all(piece, corpus), strict=True)), corpus, space)
        )
    return Measures.joined(pieces)


def measure_uses(
    matches: Sequence[Match], corpus: Corpus, space: Space | None, stem_shares: Floats | None = None
) -> Measures:
    """A build has counted the `stem_shares` of its candidates already."""
    measures, signals = measures_and_signals(matches, corpus, space, stem_shares)
    log_odds = set_phrase_odds(signals)
    is_phrase = (measures.unrepeated > 0) & (measures.lengths > 1)
    return replace(measures, log_odds=np.where(is_phrase, log_odds, np.nan).astype(np.float32))


def measures_and_signals(
    matches: Sequence[Match], corpus: Corpus, space: Space | None, stem_shares: Floats | None = None
) -> tuple[Measures, Signals]:
    """Return all but the log odds, and the signals that those are worked out from."""
    patterns, every_use = [pattern for pattern, _ in matches], spans_of(matches)
    evidence = without_repeats(matches, corpus)
    phrases = Phrases.of(evidence, corpus)
    cosines = _cosines_of(matches, corpus, space)
    numbers = np.array([each[1:] for each in cosines], np.float32).reshape(-1, 4)
    shared_windows, composed, first_part, last_part = numbers.T
    described = describe(evidence, corpus)
    places = [_pair(pattern, corpus) for pattern in patterns]
    pair_ids = [[p.words[at].id for at in pair] for p, pair in zip(patterns, places, strict=True)]
    pairs = np.array(pair_ids, np.int32).reshape(-1, 2)
    measures = Measures(
        expressions=Strings.of(described.spellings),
        headwords=Strings.of(described.headwords),
        keys=Strings.of(pattern.key for pattern in patterns),
        reasons=Strings.of(each.reason for each in cosines),
        lengths=described.lengths,
        names=described.is_name,
        kinds=described.kinds,
        frequencies=np.bincount(every_use.groups, minlength=len(matches)),
        unrepeated=phrases.counts,
        documents=np.bincount(every_use.by_document(corpus)[0], minlength=len(matches)),
        pairs=pairs,
        pair_counts=corpus.vocabulary.frequencies[pairs],
        pair_distances=np.array([last - first for first, last in places], np.int16),
        shared_windows=shared_windows,
        fixedness=described.fixedness.astype(np.float32),
        composed=composed,
        first_part=first_part,
        last_part=last_part,
        log_odds=np.full(len(matches), np.nan, np.float32),
        corpus_size=corpus.size,
    )
    if stem_shares is None:
        stem_shares = matched_stem_shares(evidence, corpus)
    signals = signals_of(phrases, list(stem_shares.T))
    signals["shape"] += [described.kinds == kind for kind in range(len(KINDS))]
    uses = np.maximum(phrases.counts, 1)
    signals["attraction"] += [measures.npmi, np.log(uses / np.maximum(shared_windows, uses))]
    signals["capitals"] = [*capitals(phrases)]
    return measures, signals


def matched_stem_shares(
    evidence: Sequence[Match], corpus: Corpus, known: Floats | None = None
) -> Floats:
    """Return (n, 2): of the uses of each pattern without its first word, and without its last, the
    share that have that word. Those that are `known`, and so not NaN, are kept."""
    shares = np.full((len(evidence), 2), np.nan) if known is None else known.copy()
    rows, edges = (each.tolist() for each in np.isnan(shares).nonzero())
    stems = [_stem(evidence[row][0], edge) for row, edge in zip(rows, edges, strict=True)]
    longer = list(dict.fromkeys(stem for stem in stems if len(stem.words) > 1))
    counts = dict(zip(longer, map(len, find_all(longer, corpus)), strict=True))
    frequency = corpus.vocabulary.frequencies.item
    of_stems = [counts[stem] if stem in counts else frequency(stem.words[0].id) for stem in stems]
    shares[rows, edges] = [len(evidence[row][1]) for row in rows] / np.maximum(of_stems, 1)
    return shares


def _stem(pattern: Pattern, edge: int) -> Pattern:
    """Return the pattern without its word at the `FIRST` or the last edge."""
    pattern = without_optional_end(pattern)
    if edge == FIRST:
        words = pattern.words[1:]
        return Pattern(words or pattern.words, pattern.has_free_verb and len(words) > 1)
    return Pattern(pattern.words[:-1] or pattern.words)


def _cosines_of(matches: Sequence[Match], corpus: Corpus, space: Space | None) -> list[_Cosines]:
    to_vectors = "" if space else obstacle_to_vectors(corpus)
    cosines = [_Cosines(_obstacle(*match, to_vectors)) for match in matches]
    ready = [at for at, each in enumerate(cosines) if not each.reason]
    if space is None:
        return cosines
    for start in range(0, len(ready), _COMPOSED_AT_ONCE):
        piece = ready[start : start + _COMPOSED_AT_ONCE]
        for at, vectors in zip(piece, compose([matches[at] for at in piece], space), strict=True):
            cosines[at] = _cosines(matches[at][0], vectors)
    return cosines


def _pair(pattern: Pattern, corpus: Corpus) -> tuple[int, int]:
    """The places of the first and last part, or of a lone part and the rarest other word."""
    words = pattern.words
    parts = [at for at, word in enumerate(words) if word.is_part] or [0]
    others = [at for at in range(len(words)) if at not in parts]
    if len(parts) > 1 or not others:
        return parts[0], parts[-1]
    return parts[0], min(others, key=lambda at: corpus.vocabulary.counts[words[at].id])


def _obstacle(pattern: Pattern, uses: Uses, to_vectors: str) -> str:
    if not len(uses):
        return "no uses"
    if len(pattern.words) < 2:
        return "a single word; give two or more"
    if not pattern.parts:
        return "only stop words, so no parts to compose"
    return to_vectors


def _cosines(pattern: Pattern, vectors: Composition) -> _Cosines:
    parts = pattern.parts
    shared = min(vectors.together) if len(parts) > 1 else np.nan
    to_parts = vectors.part_similarities
    for part, similarity in zip(parts, to_parts, strict=True):
        if math.isnan(similarity):
            others = " or ".join(repr(other.written) for other in parts if other is not part)
            apart = f"apart from {others}" if others else "outside the expression"
            if vectors.whole.any():
                return _Cosines(f"{part.written!r} never occurs {apart}", shared)
            return _Cosines("its uses have no frequent content words around them", shared)
    return _Cosines("", shared, vectors.similarity, to_parts[0], to_parts[-1])
