"""The forms in which an expression is really written."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.matching import Uses

_JOINTS = {Break.NONE.value: " ", Break.HYPHEN.value: "-", Break.CLAUSE.value: ", "}


@dataclass(frozen=True)
class Variant:
    form: str
    count: int


def variants(uses: Uses, corpus: Corpus) -> list[Variant]:
    """Every form with its count, commonest first. Forms that differ only in case are one."""
    if not len(uses):
        return []
    moved = uses.positions[:, uses.core_width :]
    # All that matters of a moved word's place is its side, and whether it touches the core.
    places = np.clip(moved - uses.first[:, None], -2, 0) + np.clip(moved - uses.last[:, None], 0, 2)
    shapes = np.hstack(
        [_spellings_between(uses.first, uses.last, corpus), corpus.spellings[moved], places]
    )
    _, rows, counts = np.unique(row_hashes(shapes), return_index=True, return_counts=True)
    totals: Counter[str] = Counter()
    shown: dict[str, str] = {}
    for at in np.lexsort((rows, -counts)):
        row = rows[at]
        form = _scattered(int(uses.first[row]), int(uses.last[row]), moved[row].tolist(), corpus)
        totals[shown.setdefault(form.casefold(), form)] += int(counts[at])
    return [Variant(form, count) for form, count in totals.most_common()]


def _spellings_between(first: Ints, last: Ints, corpus: Corpus) -> Ints:
    """Row i: the spellings from `first[i]` to `last[i]`, marked if hyphenated, then zeros."""
    at = first[:, None] + np.arange((last - first).max(initial=0) + 1)
    hyphenated = (corpus.breaks.take(at, mode="clip") == Break.HYPHEN.value) & (at < last[:, None])
    spans: Ints = (2 * corpus.spellings.take(at, mode="clip") + hyphenated) * (at <= last[:, None])
    return spans


def joint_after(position: int, corpus: Corpus) -> str:
    """What is written between a word and the next."""
    level = corpus.breaks.item(position)
    if level == Break.HYPHEN and corpus.breaks.item(position + 1) == Break.NONE:
        is_cut_short = corpus.lemma_classes[corpus.lemmas[position + 1]] & WordClass.CONJUNCTION
        return "- " if is_cut_short else "-"  # "Dreh- und Angelpunkt"
    if level == Break.NONE and corpus.language.elisions:
        word = normal_form(corpus.vocabulary.spelling(corpus.spellings.item(position)))
        return "" if word.endswith("'") else " "
    return _JOINTS.get(level, ". ")


def _written(first: int, last: int, corpus: Corpus) -> str:
    words = map(corpus.vocabulary.spelling, corpus.spellings[first : last + 1].tolist())
    joints = [joint_after(at, corpus) for at in range(first, last)]
    return "".join(normal_form(w) + joint for w, joint in zip(words, [*joints, ""], strict=True))


def _scattered(first: int, last: int, moved: list[int], corpus: Corpus) -> str:
    text, end = "", None
    for start, stop in sorted({(first, last), *((at, at) for at in moved)}):
        if end is not None:
            text += " " if start == end + 1 else " … "
        text, end = text + _written(start, stop, corpus), stop
    return text
