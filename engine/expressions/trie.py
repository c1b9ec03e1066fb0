"""Matching many word sequences at once. Each grows outwards from its rarest word, and those that
start alike share the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, join, ranges, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.pattern import PatternWord

_ANY_DETERMINER = 2**31 - 1  # in place of a lemma's id
_ANCHORS_AT_ONCE = 2**15  # few enough to stay in the processor's cache


class _Move(NamedTuple):
    """From a node to the places where its next word may stand."""

    node: int
    way: int
    classes: int
    width: int
    allowed: int


@dataclass
class _Level:
    """The trie's nodes of one depth, each a move and the lemma that must be found there."""

    moves: dict[_Move, int] = field(default_factory=dict)
    nodes: dict[int, int] = field(default_factory=dict)
    ending: list[tuple[int, int]] = field(default_factory=list)
    """The nodes at which sequences end, each with its sequence."""

    @cached_property
    def columns(self) -> Ints:
        """The fields of the finished level's moves."""
        return np.array(list(self.moves), np.intp).reshape(-1, 5).T.copy()

    @cached_property
    def keys(self) -> Ints:
        return np.array(list(self.nodes), np.int64)

    def moves_from(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Every move from every node: the node's index, and the move."""
        order = self.columns[0].argsort(kind="stable")
        starts = self.columns[0, order].searchsorted(np.arange(nodes.max(initial=0) + 2))
        rows, places = ranges(starts.take(nodes), starts[1:].take(nodes))
        return rows, order.take(places)


@dataclass(frozen=True)
class _Paths:
    """Row i has reached `nodes[i]` from the word at `anchors[i]`, through `positions[i]`."""

    nodes: Ints
    anchors: Ints
    positions: Ints
    """(paths, depth), in the order of the text."""


def match(
    sequences: Sequence[Sequence[PatternWord]], corpus: Corpus
) -> Iterator[tuple[Ints, Ints]]:
    """In pieces of one length: which sequence each hit is of, and its words' positions."""
    roots, *levels = _trie(sequences, corpus)
    found = [corpus.possible_positions(lemma) for lemma in roots.nodes]
    nodes = np.arange(len(found)).repeat([len(each) for each in found])
    anchors = np.concatenate([nodes[:0], *found])
    for start in range(0, len(anchors), _ANCHORS_AT_ONCE):
        piece = slice(start, start + _ANCHORS_AT_ONCE)
        paths = _Paths(nodes[piece], anchors[piece], anchors[piece, None])
        for level in (roots, *levels):
            if level is not roots:
                paths = _grown(paths, level, corpus)
            if not len(paths.nodes):
                break
            if level.ending:
                ends, owners = np.array(level.ending).T
                rows, which = join(paths.nodes, ends)
                yield owners[which], paths.positions.take(rows, axis=0)


def _trie(sequences: Sequence[Sequence[PatternWord]], corpus: Corpus) -> list[_Level]:
    levels = [_Level() for _ in range(max(map(len, sequences), default=1))]
    frequency = corpus.vocabulary.frequencies.item
    for number, words in enumerate(sequences):
        ids = [_ANY_DETERMINER if word.is_any_determiner else word.id for word in words]
        if not all(ids):
            continue
        counts = [corpus.size if each == _ANY_DETERMINER else frequency(each) for each in ids]
        anchor = counts.index(min(counts))
        node = levels[0].nodes.setdefault(ids[anchor], len(levels[0].nodes))
        outwards = [*range(anchor + 1, len(ids)), *range(anchor - 1, -1, -1)]
        for level, at in zip(levels[1:], outwards, strict=False):
            way, later = (+1, words[at]) if at > anchor else (-1, words[at + 1])
            move = _Move(node, way, later.gap.classes, later.gap.width, later.allowed)
            key = level.moves.setdefault(move, len(level.moves)) << 32 | ids[at]
            node = level.nodes.setdefault(key, len(level.nodes))
        levels[len(ids) - 1].ending.append((node, number))
    return levels


def _grown(paths: _Paths, level: _Level, corpus: Corpus) -> _Paths:
    """The paths that are one word longer."""
    _, ways, classes, widths, allowed = level.columns
    takes_any = np.zeros(len(ways), np.int32)
    takes_any[level.keys[level.keys & _ANY_DETERMINER == _ANY_DETERMINER] >> 32] = (
        WordClass.DETERMINER
    )
    rows, moves = level.moves_from(paths.nodes)
    edges = np.where(ways > 0, paths.positions.shape[1] - 1, 0)
    there = paths.positions.take(rows * paths.positions.shape[1] + edges.take(moves))

    def is_open(chosen: Ints) -> Mask:
        move = moves.take(chosen)
        before = there.take(chosen) - (ways > 0).take(move)  # a break follows its word
        is_allowed: Mask = corpus.breaks.take(before) <= allowed.take(move)
        return is_allowed

    found = []
    for skipped in range(widths.max(initial=0) + 1):
        there += ways.take(moves)
        word_classes = corpus.classes_at(there)
        places, lemmas = corpus.readings_at(there)
        determiners = (word_classes & takes_any.take(moves) > 0).nonzero()[0]
        keys = [moves.take(places) << 32 | lemmas, moves[determiners] << 32 | _ANY_DETERMINER]
        hits, nodes = join(np.concatenate(keys), level.keys)
        hits = np.concatenate([places, determiners]).take(hits)
        found.append(np.array([nodes, rows[hits], there[hits]]).compress(is_open(hits), axis=1))
        go_on = (word_classes & (classes * (widths > skipped)).take(moves) > 0).nonzero()[0]
        go_on = go_on[is_open(go_on)]
        rows, moves, there = rows.take(go_on), moves.take(go_on), there.take(go_on)
        if not len(rows):
            break
    nodes, rows, there = np.hstack(found)
    positions = np.sort(np.column_stack([paths.positions.take(rows, axis=0), there]), axis=1)
    grown = _Paths(nodes, paths.anchors[rows], positions)
    return _distinct(grown) if len(found) > 1 and positions.shape[1] > 2 else grown


def _distinct(paths: _Paths) -> _Paths:
    """One path for each way of ending, or their number would multiply with every gap."""
    before, after = paths.anchors - paths.positions[:, 0], paths.positions[:, -1] - paths.anchors
    if (before + after < 2 * paths.positions.shape[1]).all():
        return paths
    keys = ((paths.nodes << 31 | paths.anchors) << 7 | before) << 7 | after
    order = keys.argsort(kind="stable")
    kept = order[run_starts(keys[order])]
    return _Paths(paths.nodes[kept], paths.anchors[kept], paths.positions[kept])
