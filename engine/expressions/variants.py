"""The forms in which an expression is really written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.matching import Match, Uses, spans_of
from mwe_explorer.engine.expressions.pattern import Pattern

_SAMPLE = 100
_JOINTS = {Break.NONE.value: " ", Break.HYPHEN.value: "-", Break.CLAUSE.value: ", "}


@dataclass(frozen=True)
class Variant:
    form: str
    count: int


@dataclass(frozen=True, slots=True)
class UsualForm:
    text: str
    length: int
    is_name: bool = False
    fixedness: float = np.nan
    """The share of uses whose words after the first are spelt and spaced the commonest way."""


def usual_forms(matches: Sequence[Match], corpus: Corpus) -> list[UsualForm]:
    """Each one's commonest real spelling, judged by a sample of its uses."""
    samples = [(pattern, uses[:: 1 + len(uses) // _SAMPLE]) for pattern, uses in matches]
    uses = spans_of(samples)
    spelt = _spellings(uses.first, uses.last, corpus)
    faults = _faults(samples, uses, corpus)
    sizes = np.bincount(uses.groups, minlength=uses.size)
    starts = np.cumsum(sizes) - sizes
    votes = _alike(np.column_stack([uses.groups, faults, spelt]))
    best = np.lexsort((-votes, faults, uses.groups))
    commonest = np.zeros(uses.size, int)
    np.maximum.at(commonest, uses.groups, _alike(np.column_stack([uses.groups, spelt[:, 1:]])))
    return [
        _cited(pattern, sample.positions[best[start] - start].tolist(), same / len(sample), corpus)
        if len(sample)
        else UsualForm(" ".join(word.written for word in pattern.words), len(pattern.words))
        for (pattern, sample), start, same in zip(samples, starts, commonest.tolist(), strict=True)
    ]


def _faults(samples: Sequence[Match], uses: Spans, corpus: Corpus) -> Ints:
    """How poorly each use would serve as the citation, which must read back as its pattern.

    Worst is a word that reads as another, or one that is not the pattern's; then a capital that
    only opens a sentence.
    """
    whole = [(pattern, each, len(pattern.core)) for pattern, each in samples]
    cores = [each.positions[:, :width].ravel() for _, each, width in whole]
    meant = [word.id for pattern, each in samples for word in pattern.core * len(each)]
    widths = np.array([width for _, _, width in whole], int)[uses.groups]
    is_misread = corpus.lemmas[np.concatenate([widths[:0], *cores])] != meant
    misread = np.bincount(np.arange(len(widths)).repeat(widths), is_misread, len(widths))
    span = uses.first[:, None] + np.arange((uses.last - uses.first).max(initial=0) + 1)
    classes = corpus.classes_at(np.minimum(span, uses.last[:, None]))
    is_needed = (span <= uses.last[:, None]) & (classes & WordClass.OPTIONAL.value == 0)
    opens_sentence = corpus.breaks[uses.first - 1] >= Break.SENTENCE.value
    faults: Ints = 2 * (misread.astype(int) + (is_needed.sum(axis=1) > widths)) + opens_sentence
    return faults


def _alike(rows: Ints) -> Ints:
    """For each row, how many rows equal it."""
    _, places, counts = np.unique(row_hashes(rows), return_inverse=True, return_counts=True)
    return counts[places]


def _cited(pattern: Pattern, positions: list[int], fixedness: float, corpus: Corpus) -> UsualForm:
    """One use as a dictionary would cite it: a free verb comes last, in the infinitive."""
    core = pattern.core
    first, last = positions[0], positions[len(core) - 1]
    text = _written(first, last, corpus)
    if not core[0].is_part:
        text = text[0].lower() + text[1:]
    if pattern.has_free_verb:
        return UsualForm(f"{text} {pattern.words[-1].lemma}", last - first + 2, False, fixedness)
    parts = [at for at, word in zip(positions, core, strict=True) if word.is_part]
    is_name = bool(parts) and all(
        corpus.vocabulary.capitalised[corpus.spellings[at]] for at in parts
    )
    if corpus.language.capitalises_nouns:
        is_name = is_name and len(parts) == last - first + 1 > 1
    return UsualForm(text, last - first + 1, is_name, fixedness)


def variants(uses: Uses, corpus: Corpus) -> list[Variant]:
    """Every form with its count, commonest first. Forms that differ only in case are one."""
    if not len(uses):
        return []
    moved = uses.positions[:, uses.core_width :]
    # All that matters of a moved word's place is its side, and whether it touches the core.
    places = np.clip(moved - uses.first[:, None], -2, 0) + np.clip(moved - uses.last[:, None], 0, 2)
    shapes = np.hstack([_spellings(uses.first, uses.last, corpus), corpus.spellings[moved], places])
    _, rows, counts = np.unique(row_hashes(shapes), return_index=True, return_counts=True)
    totals: Counter[str] = Counter()
    shown: dict[str, str] = {}
    for at in np.lexsort((rows, -counts)):
        row = rows[at]
        form = _scattered(int(uses.first[row]), int(uses.last[row]), moved[row].tolist(), corpus)
        totals[shown.setdefault(form.casefold(), form)] += int(counts[at])
    return [Variant(form, count) for form, count in totals.most_common()]


def _spellings(first: Ints, last: Ints, corpus: Corpus) -> Ints:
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
