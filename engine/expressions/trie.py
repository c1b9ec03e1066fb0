"""Matching many word sequences at once. Each grows outwards from its rarest word, and those that
start alike share the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Ints, join, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.pattern import PatternWord

_ANY_DETERMINER = 2**31 - 1  # in place of a lemma's id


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
    """For each length of sequence: which sequence each hit is of, and its words' positions."""
    roots, *levels = _trie(sequences, corpus)
    found = [corpus.possible_positions(lemma) for lemma in roots.nodes]
    nodes = np.arange(len(found)).repeat([len(each) for each in found])
    anchors = np.concatenate([nodes[:0], *found], dtype=np.int32)
    paths = _Paths(nodes, anchors, anchors[:, None])
    for level in (roots, *levels):
        if level is not roots:
            paths = _grown(paths, level, corpus)
        if level.ending:
            ends, owners = np.array(level.ending).T
            rows, which = join(paths.nodes, ends)
            yield owners[which], paths.positions[rows]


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
    parents, ways, classes, widths, allowed = np.array(list(level.moves), np.int32).reshape(-1, 5).T
    keys = np.array(list(level.nodes), np.int64)
    rows, moves = join(paths.nodes, parents)
    way = ways.take(moves)
    ends = paths.positions[:, -1].take(rows), paths.positions[:, 0].take(rows)
    there = np.where(way > 0, *ends).astype(np.int32)
    found = []
    for skipped in range(widths.max(initial=0) + 1):
        there += way
        # A break follows its word.
        is_open = corpus.breaks.take(there - (way > 0)) <= allowed.take(moves)
        word_classes = corpus.classes_at(there)
        places, lemmas = corpus.readings_at(there)
        if (keys & _ANY_DETERMINER == _ANY_DETERMINER).any():
            determiners = np.flatnonzero(word_classes & WordClass.DETERMINER.value)
            places = np.r_[places, determiners]
            lemmas = np.r_[lemmas, np.full(len(determiners), _ANY_DETERMINER)]
        hits, nodes = join(moves.take(places).astype(np.int64) << 32 | lemmas, keys)
        hits = places.take(hits)
        found.append(np.array([nodes, rows[hits], there[hits]])[:, is_open[hits]])
        goes_on = (
            is_open & (word_classes & classes.take(moves) > 0) & (widths.take(moves) > skipped)
        )
        rows, moves, way, there = (each[goes_on] for each in (rows, moves, way, there))
    nodes, rows, there = np.hstack(found)
    positions = np.sort(np.column_stack([paths.positions[rows], there.astype(np.int32)]), axis=1)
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
