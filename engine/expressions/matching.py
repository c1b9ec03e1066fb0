"""Finding the uses of patterns, in time that is linear in the hits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import (
    Ints,
    Mask,
    balanced_ranges,
    join,
    row_hashes,
    run_starts,
    sorted_with_order,
)
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.expressions import trie
from mwe_explorer.engine.expressions.clauses import clause_words
from mwe_explorer.engine.expressions.gaps import JOINED, leading_clitics
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.pattern_word import PatternWord

_POSITIONS_AT_ONCE = 100_000
_PATTERNS_AT_ONCE = 2000


@dataclass(frozen=True)
class Uses:
    """Row i holds the positions of the own words of use i. A shorter form repeats its last.

    The core comes first, in the order of the text. A free verb takes the two columns after it:
    itself, and its separated particle (or itself again).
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

    def without_repeats(self, corpus: Corpus) -> Self:
        """Return the uses that count as evidence: those outside the later copies of a passage."""
        return self[~corpus.is_repeat(self.first)]


Match = tuple[Pattern, Uses]


def spans_of(matches: Sequence[Match]) -> Spans:
    """The cores of the uses, in one group for each match."""
    return Spans.of([uses.first for _, uses in matches], [uses.last for _, uses in matches])


def without_repeats(matches: Sequence[Match], corpus: Corpus) -> list[Match]:
    """Return `Uses.without_repeats` for each match. Most have no repeat, and stay as they are."""
    every_use = Spans.of([uses.first for _, uses in matches])
    is_repeat = corpus.is_repeat(every_use.first)
    starts = every_use.groups.searchsorted(np.arange(len(matches) + 1)).tolist()
    evidence = list(matches)
    for row in set(every_use.groups[is_repeat].tolist()):
        pattern, uses = matches[row]
        evidence[row] = pattern, uses[~is_repeat[starts[row] : starts[row + 1]]]
    return evidence


def find_uses(pattern: Pattern, corpus: Corpus) -> Uses:
    """The uses of `pattern`, in corpus order and never overlapping."""
    return _find([pattern], corpus)[0]


def find_all(patterns: Sequence[Pattern], corpus: Corpus) -> list[Uses]:
    """`find_uses` for each pattern, many times faster than one by one."""
    frequency = corpus.vocabulary.frequencies.item
    rarest = [min((frequency(word.id), word.id) for word in each.core) for each in patterns]
    order = sorted(range(len(patterns)), key=rarest.__getitem__)
    counts, words = np.array([rarest[at] for at in order], int).reshape(-1, 2).T
    # Patterns with the same rarest word share its positions, so only the first pays for them.
    is_first = np.diff(words, prepend=-1) != 0
    costs = np.where(is_first, counts, 0) + _POSITIONS_AT_ONCE // _PATTERNS_AT_ONCE
    found: dict[int, Uses] = {}
    for piece in balanced_ranges(costs, _POSITIONS_AT_ONCE):
        chosen = order[piece.start : piece.stop]
        found.update(zip(chosen, _find([patterns[at] for at in chosen], corpus), strict=True))
    return [found[at] for at in range(len(patterns))]


def _find(patterns: Sequence[Pattern], corpus: Corpus) -> list[Uses]:
    orders = [_in_every_order(pattern, corpus) for pattern in patterns]
    forms, sizes = [form for each in orders for form in each], list(map(len, orders))
    widths = [max(len(form.core) for form in pattern.forms) for pattern in patterns]
    width = max(widths)
    hits, positions = _hits(forms, width, corpus)
    owners = np.arange(len(patterns)).repeat(sizes)[hits]
    lengths = np.array([len(form.core) for form in forms])[hits]
    kept = _without_overlaps(owners, positions[:, 0], positions[:, width - 1], lengths)
    positions = positions.take(kept, axis=0)
    bounds = owners.take(kept).searchsorted(np.arange(len(patterns) + 1))
    uses = []
    for pattern, own_width, (start, end) in zip(
        patterns, widths, pairwise(bounds.tolist()), strict=True
    ):
        rows = positions[start:end]
        if pattern.has_free_verb:
            uses.append(Uses(rows[:, [*range(own_width), -2, -1]], own_width))
        else:
            uses.append(Uses(rows[:, :own_width], own_width))
    return uses


def _in_every_order(pattern: Pattern, corpus: Corpus) -> Sequence[Pattern]:
    """Return the pattern's forms, and again those whose reflexive may be joined to the verb."""
    language, forms = corpus.language, list(pattern.forms)
    for form in pattern.forms if language.joins_reflexives else ():
        if leading_clitics([word.lemma for word in form.words], language) == 1:
            reflexive, verb, *rest = form.words
            forms.append(replace(form, words=(verb, reflexive._replace(gap=JOINED), *rest)))
    return forms


def _hits(forms: Sequence[Pattern], width: int, corpus: Corpus) -> tuple[Ints, Ints]:
    """Return the form of each hit, and its positions: `width` of the core, two of a free verb."""
    numbers: dict[tuple[PatternWord, ...], int] = {}
    core_of = np.array([numbers.setdefault(form.core, len(numbers)) for form in forms])
    sequences = list(numbers)
    found = list(trie.match(sequences, corpus))
    cores = np.concatenate([core_of[:0], *(each for each, _ in found)])
    padded = (rows.take(np.arange(width + 2), axis=1, mode="clip") for _, rows in found)
    positions = np.concatenate([np.empty((0, width + 2), np.intp), *padded])
    if not (is_right := _is_spelt_right(sequences, cores, positions, corpus)).all():
        cores, positions = cores[is_right], positions.compress(is_right, axis=0)

    is_free = np.array([form.has_free_verb for form in forms])
    rows, hits = join(cores, np.where(is_free, -1, core_of))
    if not is_free.any():
        return hits, positions.take(rows, axis=0)
    verbal, with_verbs = _with_verbs(forms, core_of, cores, positions, corpus)
    return np.r_[hits, verbal], np.vstack([positions.take(rows, axis=0), with_verbs])


def _is_spelt_right(
    sequences: Sequence[Sequence[PatternWord]], cores: Ints, positions: Ints, corpus: Corpus
) -> Mask:
    is_right, spelling = np.ones(len(cores), bool), corpus.vocabulary.spelling
    for number, words in enumerate(sequences):
        for column, word in enumerate(words):
            if word.has_capital is not None:
                rows = cores == number
                spelt = corpus.spellings[positions[rows, column]]
                is_right[rows] &= corpus.vocabulary.capitalised[spelt] == word.has_capital
            if word.is_exact:
                rows = cores == number
                spelt = corpus.spellings[positions[rows, column]]
                same = [
                    each
                    for each in np.unique(spelt).tolist()
                    if normal_form(spelling(each)).lower() == word.written.lower()
                ]
                is_right[rows] &= np.isin(spelt, same)
    return is_right


def _with_verbs(
    forms: Sequence[Pattern], core_of: Ints, cores: Ints, positions: Ints, corpus: Corpus
) -> tuple[Ints, Ints]:
    """The hits whose clause holds their verb, whole or with its particle at the clause's end."""
    wanted = [
        (number, core_of[number], particle, verb)
        for number, form in enumerate(forms)
        if form.has_free_verb
        for particle, verb in _verb_forms(form.words[-1], corpus)
    ]
    table = np.array(wanted, np.int64).reshape(-1, 4)
    waiting = np.flatnonzero(np.isin(cores, table[:, 1]))
    cores, first, last = cores[waiting], positions[waiting, 0], positions[waiting, -1]
    words = clause_words(first, last, corpus, corpus.can_spell(table[:, 3]))
    places, lemmas = corpus.readings_at(words.positions)
    # "gab den Löffel ab" is no use of "Löffel geben".
    seen = [cores[words.phrases[places]], corpus.lemmas.take(words.particles[places]), lemmas]
    hits, which = join(row_hashes(np.column_stack(seen)), row_hashes(table[:, 1:]))
    hits, numbers = places[hits], table[which, 0]
    rows, verbs, particles = words.phrases[hits], words.positions[hits], words.particles[hits]
    distances = np.maximum(verbs - last[rows], first[rows] - verbs)
    keys = numbers * len(cores) + rows
    order = _in_order(keys, distances, verbs)
    nearest = order[run_starts(keys[order])]
    found = positions.take(waiting[rows[nearest]], axis=0)
    found[:, -2] = verbs[nearest]
    found[:, -1] = np.where(particles > 0, particles, verbs)[nearest]
    return numbers[nearest], found


def _verb_forms(verb: PatternWord, corpus: Corpus) -> list[tuple[int, int]]:
    """Each particle and stem that the verb can appear as. Whole, its particle is NOTHING."""
    find = corpus.vocabulary.find_lemma
    splits = [(find(one), find(other)) for one, other in corpus.language.separations(verb.lemma)]
    whole = [(NOTHING, verb.id)] if verb.id else []
    return whole + [split for split in splits if all(split)]


def _without_overlaps(owners: Ints, first: Ints, last: Ints, lengths: Ints) -> Ints:
    """The rows to keep, in order. Of one pattern's uses that share a stretch of text, the earliest
    stays, then the one with the most words of its own, and then the shortest."""
    apart = owners * (last.max(initial=0) + 1)  # so that each pattern has a text of its own
    first, last = first + apart, last + apart
    order = _in_order(first, -lengths, last)
    first, last = first[order], last[order]
    keep = np.ones(len(order), bool)
    keep[1:] = first[1:] > np.maximum.accumulate(last)[:-1]
    free_from = 0
    for row in np.flatnonzero(~keep).tolist():
        if keep[row - 1]:
            free_from = last.item(row - 1) + 1
        keep[row] = first.item(row) >= free_from
    return order[keep]


def _in_order(keys: Ints, *tie_breakers: Ints) -> Ints:
    """Return the order by keys that seldom tie, and then by each of the `tie_breakers`."""
    keys, order = sorted_with_order(keys)
    is_tied = np.zeros(len(keys), bool)
    is_tied[1:] = keys[1:] == keys[:-1]
    is_tied[:-1] |= is_tied[1:]
    tied = order[is_tied]
    columns = [column[tied] for column in reversed(tie_breakers)]
    order[is_tied] = tied[np.lexsort((*columns, keys[is_tied]))]
    return order
