"""Matching many word sequences at once. Each grows outwards from its rarest word, and those that
start alike share the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Ints, Lookup, Mask, paired, row_hashes, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.gaps import JOINED
from mwe_explorer.engine.expressions.pattern_word import PatternWord

_ANY_DETERMINER = 2**31 - 1  # in place of a lemma's id
_ANCHORS_AT_ONCE = 2**15
_DETERMINER, _ENCLITIC = WordClass.DETERMINER.value, WordClass.ENCLITIC.value


class _Branch(NamedTuple):
    """A branch leads from a node, over a gap and its breaks, to a lemma."""

    parent: int
    lemma: int
    classes: int
    width: int
    allowed: int


class _Side:
    """A level's branches to one side, as columns. A path walks once for all those of its node."""

    def __init__(self, way: int, branches: dict[_Branch, int], parents: int) -> None:
        self.way = way
        self.nodes = np.array(list(branches.values()))
        owners, lemmas, self.classes, self.widths, self.allowed = np.array(list(branches)).T
        self.lookup = Lookup(paired(owners, lemmas))
        self.needs_hyphen = (self.classes == JOINED.classes) & (self.widths == JOINED.width)
        self.is_parent = np.bincount(owners, minlength=parents) > 0
        self.determiners = np.zeros(parents, np.int32)
        self.determiners[owners[lemmas == _ANY_DETERMINER]] = _DETERMINER
        self.passes = np.zeros((self.widths.max() + 1, parents), np.int32)
        """For each place of a gap, the word classes that any branch of a node lets through."""
        for place, classes in enumerate(self.passes):
            np.bitwise_or.at(classes, owners, self.classes * (self.widths > place))


@dataclass
class _Level:
    """The trie's nodes of one depth."""

    size: int = 0
    branches: dict[int, dict[_Branch, int]] = field(default_factory=dict)
    """For each way, +1 and -1, the node that each branch leads to."""
    ending: list[tuple[int, int]] = field(default_factory=list)
    """The nodes at which sequences end, each with its sequence."""

    def node(self, way: int, branch: _Branch) -> int:
        node = self.branches.setdefault(way, {}).setdefault(branch, self.size)
        if node == self.size:
            self.size += 1
        return node

    @cached_property
    def ends(self) -> tuple[Lookup, Ints]:
        nodes, sequences = np.array(self.ending).T
        return Lookup(nodes), sequences


@dataclass(frozen=True)
class _Paths:
    """Path i has reached `nodes[i]` from the word at `anchors[i]`, through `positions[:, i]`."""

    nodes: Ints
    anchors: Ints
    positions: Ints
    """(depth, paths), in the order of the text."""

    def edge(self, way: int) -> Ints:
        """Return the position of each path's last word if `way` is +1, and else of its first."""
        positions: Ints = self.positions[-1 if way > 0 else 0]
        return positions


def match(
    sequences: Sequence[Sequence[PatternWord]], corpus: Corpus
) -> Iterator[tuple[Ints, Ints]]:
    """In pieces of one length: which sequence each hit is of, and its words' positions."""
    levels = _trie(sequences, corpus)
    sides = [
        [_Side(way, branches, above.size) for way, branches in level.branches.items()]
        for above, level in pairwise(levels)
    ]
    found = [corpus.possible_positions(root.lemma) for root in levels[0].branches.get(0, ())]
    nodes = np.arange(len(found)).repeat([len(each) for each in found])
    anchors = np.concatenate([nodes[:0], *found])
    for start in range(0, len(anchors), _ANCHORS_AT_ONCE):
        piece = slice(start, start + _ANCHORS_AT_ONCE)
        paths = _Paths(nodes[piece], anchors[piece], anchors[None, piece])
        for depth, level in enumerate(levels):
            if depth:
                paths = _grown(paths, sides[depth - 1], corpus)
            if not len(paths.nodes):
                break
            if level.ending:
                ends, owners = level.ends
                rows, which = ends.pairs(paths.nodes)
                yield owners.take(which), paths.positions.take(rows, axis=1).T


def _trie(sequences: Sequence[Sequence[PatternWord]], corpus: Corpus) -> list[_Level]:
    levels = [_Level()]
    frequency = corpus.vocabulary.frequencies.item
    for number, words in enumerate(sequences):
        ids = [_ANY_DETERMINER if word.is_any_determiner else word.id for word in words]
        if not all(ids):
            continue
        levels += [_Level() for _ in range(len(ids) - len(levels))]
        counts = [corpus.size if each == _ANY_DETERMINER else frequency(each) for each in ids]
        anchor = counts.index(min(counts))
        node = levels[0].node(0, _Branch(0, ids[anchor], 0, 0, 0))
        outwards = [*range(anchor + 1, len(ids)), *range(anchor - 1, -1, -1)]
        for level, at in zip(levels[1:], outwards, strict=False):
            way, later = (+1, words[at]) if at > anchor else (-1, words[at + 1])
            classes, width = later.gap
            node = level.node(way, _Branch(node, ids[at], classes, width, later.allowed))
        levels[len(ids) - 1].ending.append((node, number))
    return levels


def _grown(paths: _Paths, sides: Sequence[_Side], corpus: Corpus) -> _Paths:
    """The paths that are one word longer."""
    pieces = []
    for side in sides:
        rows, branches, there = np.hstack(list(_steps(paths, side, corpus)))
        nodes, anchors = side.nodes.take(branches), paths.anchors.take(rows)
        behind = paths.edge(-side.way).take(rows)
        kept = _distinct(nodes, anchors, (behind, there), len(paths.positions) + 1)
        earlier = paths.positions.take(rows[kept], axis=1)
        in_order = [earlier, there[kept]] if side.way > 0 else [there[kept], earlier]
        pieces.append(np.vstack([nodes[kept], anchors[kept], *in_order]))
    table = np.hstack(pieces)
    return _Paths(table[0], table[1], table[2:])


def _steps(paths: _Paths, side: _Side, corpus: Corpus) -> Iterator[Ints]:
    """For each width of gap, three rows: a path, a branch that it can take, and where that ends."""
    rows = side.is_parent.take(paths.nodes).nonzero()[0]
    nodes, there = paths.nodes.take(rows), paths.edge(side.way).take(rows)
    for skipped, passes in enumerate(side.passes):
        there += side.way
        spellings = corpus.spellings.take(there).astype(np.intp)
        classes = corpus.spelling_classes.take(spellings)
        hits, branches = _branches_taken(nodes, spellings, classes, side, corpus)
        steps = np.array([rows.take(hits), branches, there.take(hits)])
        yield steps.take(_over_own_gaps(branches, steps[2], skipped, side, corpus), axis=1)
        go_on = (classes & passes.take(nodes) > 0).nonzero()[0]
        if not len(go_on):
            return
        rows, nodes, there = rows.take(go_on), nodes.take(go_on), there.take(go_on)


def _branches_taken(
    nodes: Ints, spellings: Ints, classes: Ints, side: _Side, corpus: Corpus
) -> tuple[Ints, Ints]:
    """Each word that a branch of its node leads to, in any reading, and that branch."""
    hits, branches = side.lookup.pairs(paired(nodes, corpus.vocabulary.lemma_of.take(spellings)))
    unsure, others = corpus.other_readings(spellings)
    determiners = (classes & side.determiners.take(nodes) > 0).nonzero()[0]
    places = np.concatenate([unsure, determiners])
    lemmas = np.concatenate([others, np.full(len(determiners), _ANY_DETERMINER)])
    more, their_branches = side.lookup.pairs(paired(nodes.take(places), lemmas))
    return np.concatenate([hits, places.take(more)]), np.concatenate([branches, their_branches])


def _over_own_gaps(branches: Ints, there: Ints, skipped: int, side: _Side, corpus: Corpus) -> Ints:
    """Those steps whose own branch allows the words and the breaks that they passed."""
    allowed, after = side.allowed.take(branches), int(side.way > 0)  # a break follows its word
    is_open: Mask = corpus.breaks.take(there - after) <= allowed
    if not skipped and side.needs_hyphen.any():
        is_open &= ~side.needs_hyphen.take(branches) | _is_joined(there + 1 - after, corpus)
    if skipped:
        is_open &= side.widths.take(branches) >= skipped
        classes = side.classes.take(branches)
        for _ in range(skipped):
            there = there - side.way
            fitting = corpus.classes_at(there) & classes
            is_open &= np.where(fitting == _ENCLITIC, _is_joined(there, corpus), fitting > 0)
            is_open &= corpus.breaks.take(there - after) <= allowed
    return is_open.nonzero()[0]


def _is_joined(positions: Ints, corpus: Corpus) -> Mask:
    """Tell whether a hyphen joins each word to the one before it."""
    is_joined: Mask = corpus.breaks.take(positions - 1) == Break.HYPHEN.value
    return is_joined


def _distinct(nodes: Ints, anchors: Ints, ends: tuple[Ints, Ints], depth: int) -> Ints | slice:
    """Return one path for each way of ending, or their number would multiply with every gap."""
    one, other = abs(ends[0] - anchors), abs(ends[1] - anchors)
    if depth <= 2 or (one + other < 2 * depth).all():
        return slice(None)
    keys = row_hashes(np.column_stack([nodes, anchors, one, other]))
    order = keys.argsort(kind="stable")
    return order.take(run_starts(keys.take(order)))
