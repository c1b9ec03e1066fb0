"""Finding the uses of a pattern: start at its rarest word and grow outwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.expressions.pattern import Pattern, PatternWord

CLAUSE_REACH = 20
"""How many words a free verb may stand from the rest of its expression."""


@dataclass(frozen=True)
class Uses:
    """Row i holds the positions of the words of use i, in the pattern's order.

    A free verb takes the two columns after the core: itself, and its separated particle (or
    itself again).
    """

    positions: Ints
    core_width: int

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, rows: Ints | Mask | slice) -> Self:
        return type(self)(self.positions[rows], self.core_width)

    @property
    def first(self) -> Ints:
        """The first word of each use's core."""
        return self.positions[:, 0]

    @property
    def last(self) -> Ints:
        return self.positions[:, self.core_width - 1]


Match = tuple[Pattern, Uses]


def spans_of(matches: Sequence[Match]) -> Spans:
    """The cores of the uses, in one group for each match."""
    return Spans.of([uses.first for _, uses in matches], [uses.last for _, uses in matches])


def find_uses(pattern: Pattern, corpus: Corpus) -> Uses:
    """The uses of `pattern`, in corpus order and never overlapping."""
    core = pattern.core
    uses = Uses(_match_core(core, corpus), len(core))
    if pattern.has_free_verb:
        uses = _with_verb(uses, pattern.words[-1], corpus)
    return _without_overlaps(uses)


def _match_core(words: tuple[PatternWord, ...], corpus: Corpus) -> Ints:
    if any(word.id == NOTHING for word in words):
        return np.empty((0, len(words)), np.intp)
    counts = corpus.vocabulary.frequencies
    anchor = min(range(len(words)), key=lambda at: counts[words[at].id])
    columns: list[Ints] = [corpus.possible_positions(words[anchor].id).astype(np.intp)]
    for at in range(anchor + 1, len(words)):
        rows, found = _step(columns[-1], +1, words[at - 1], words[at], corpus)
        columns = [*(column[rows] for column in columns), found]
    for at in range(anchor - 1, -1, -1):
        rows, found = _step(columns[0], -1, words[at], words[at + 1], corpus)
        columns = [found, *(column[rows] for column in columns)]
    return np.array(columns).T


def _step(
    here: Ints, way: int, left: PatternWord, right: PatternWord, corpus: Corpus
) -> tuple[Ints, Ints]:
    """From one of two neighbouring words of a pattern, at `here`, to every place of the other.

    Returns the indexes into `here`, and the places.
    """
    lemma, behind = (right.id, 1) if way > 0 else (left.id, 0)  # a break follows its word
    there = here + way
    hits = corpus.can_be(lemma, there).nonzero()[0]
    hits = hits[corpus.breaks[there[hits] - behind] <= right.allowed]
    modifiers = corpus.language.modifiers_after(left.lemma) if right.is_part else 0
    skips = right.gap or modifiers or bool(corpus.language.optional)
    if not skips:
        return hits, there[hits]
    found_rows, found = [hits], [there[hits]]
    rows = np.arange(len(here))
    for _ in range(skips):
        goes_on = corpus.breaks[there - behind] <= right.allowed
        if not right.gap:
            goes_on &= corpus.can_modify(there) if modifiers else corpus.is_optional(there)
        rows, there = rows[goes_on], there[goes_on] + way
        is_hit = corpus.can_be(lemma, there) & (corpus.breaks[there - behind] <= right.allowed)
        found_rows.append(rows[is_hit])
        found.append(there[is_hit])
    return np.concatenate(found_rows), np.concatenate(found)


def clause_around(uses: Uses, corpus: Corpus) -> tuple[Ints, Mask]:
    """The positions near each use, (n, m), and which of them are the rest of its clause."""
    near = uses.first[:, None] + np.arange(-CLAUSE_REACH, CLAUSE_REACH + 1)
    outside_core = (near < uses.first[:, None]) | (near > uses.last[:, None])
    in_clause = corpus.within(uses.first, CLAUSE_REACH, Break.CLAUSE) & outside_core
    # "und es", "aber wir": a new clause starts, though no comma says so.
    lemmas, language = corpus.lemmas[near], corpus.language
    opens = corpus.among(language.conjunctions)[lemmas] & outside_core
    opens &= corpus.among(language.subjects)[corpus.lemmas[near + 1]]
    for side in (slice(CLAUSE_REACH, None), slice(CLAUSE_REACH, None, -1)):
        in_clause[:, side] &= ~np.logical_or.accumulate(opens[:, side], axis=1)
    return near, in_clause


def clause_ends(near: Ints, in_clause: Mask) -> Ints:
    """The last position of each clause of `clause_around`; 0 for a clause with no other word."""
    ends: Ints = (near * in_clause).max(axis=1, initial=0)
    return ends


def _with_verb(uses: Uses, verb: PatternWord, corpus: Corpus) -> Uses:
    """Keep the uses whose clause holds `verb`, whole or with its particle at the clause's end."""
    vocabulary = corpus.vocabulary
    named = (map(vocabulary.find_lemma, pair) for pair in corpus.language.separations(verb.lemma))
    separations = [(particle, plain) for particle, plain in named if particle and plain]
    # Most uses of the core have no such verb around, and reading their clauses is the costly part.
    stems = [verb.id, *(plain for _, plain in separations)]
    uses = uses[np.any([corpus.may_be_near(stem, uses.first, CLAUSE_REACH) for stem in stems], 0)]
    near, in_clause = clause_around(uses, corpus)
    # A capital inside a clause makes a noun: "Stellen", "Fallen".
    could_be_verb = in_clause & ~(
        vocabulary.capitalised[corpus.spellings[near]] & (corpus.breaks[near - 1] < Break.CLAUSE)
    )
    ends = clause_ends(near, in_clause)
    closing = np.where(ends > uses.last, corpus.lemmas[ends], NOTHING)
    before_end = near < ends[:, None]

    whole = could_be_verb & corpus.can_be(verb.id, near) & (verb.id != NOTHING)
    # "gab den Löffel ab" is no use of "Löffel geben".
    whole &= ~corpus.among(corpus.language.particles)[closing, None]
    separated = np.zeros_like(whole)
    for particle, plain in separations:
        separated |= corpus.can_be(plain, near) & (closing == particle)[:, None] & before_end
    separated &= could_be_verb

    distance = np.maximum(near - uses.last[:, None], uses.first[:, None] - near)
    fits = whole | separated
    rows = np.flatnonzero(fits.any(axis=1))
    nearest = np.where(fits, distance, 3 * CLAUSE_REACH)[rows].argmin(axis=1)
    verbs = near[rows, nearest]
    particles = np.where(separated[rows, nearest], ends[rows], verbs)
    return Uses(np.column_stack([uses.positions[rows], verbs, particles]), uses.core_width)


def _without_overlaps(uses: Uses) -> Uses:
    """Of uses that share a stretch of text, the earliest and then the shortest stays."""
    if (uses.first[1:] > uses.last[:-1]).all():
        return uses
    uses = uses[np.lexsort((uses.last, uses.first))]
    keep = np.ones(len(uses), bool)
    keep[1:] = uses.first[1:] > np.maximum.accumulate(uses.last)[:-1]
    free_from = 0
    for row in np.flatnonzero(~keep).tolist():
        if keep[row - 1]:
            free_from = int(uses.last[row - 1]) + 1
        keep[row] = uses.first[row] >= free_from
    return uses[keep]
