"""The forms in which an expression is really written."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern

_SAMPLE = 60
_JOINTS = {Break.NONE.value: " ", Break.HYPHEN.value: "-", Break.CLAUSE.value: ", "}


@dataclass(frozen=True)
class Variant:
    form: str
    count: int


@dataclass(frozen=True, slots=True)
class UsualForm:
    text: str
    length: int
    is_name: bool
    fixedness: float
    """The share of uses whose words after the first are spelt and spaced the commonest way."""


def usual_form(pattern: Pattern, uses: Uses, corpus: Corpus) -> UsualForm:
    """The commonest real spelling. A free verb is cited last and in the infinitive."""
    if not len(uses):
        return UsualForm(
            " ".join(w.written for w in pattern.words), len(pattern.words), False, np.nan
        )
    sample = uses.positions[:: -(-len(uses) // _SAMPLE), : uses.core_width]
    first = sample[:, 0]
    spans = _spans(first, sample[:, -1], corpus).tolist()
    # Neither a capital that opens a sentence nor a form that reads as another word speaks for it.
    faults = (corpus.breaks[first - 1] >= Break.SENTENCE.value) + 2 * (
        corpus.lemmas[sample] != [word.id for word in pattern.core]
    ).any(axis=1)
    telling = (faults == faults.min()).nonzero()[0].tolist()
    forms = [tuple(spans[row]) for row in telling]
    row = telling[forms.index(Counter(forms).most_common(1)[0][0])]
    text = _written(int(first[row]), int(sample[row, -1]), corpus)
    if not pattern.words[0].is_part:
        text = text[0].lower() + text[1:]
    parts = [at for at, word in zip(sample[row], pattern.core, strict=True) if word.is_part]
    is_name = bool(parts) and corpus.vocabulary.capitalised[corpus.spellings[parts]].all()
    if corpus.language.capitalises_nouns:
        is_name = is_name and len(parts) == len(pattern.words) > 1
    if pattern.has_free_verb:
        text += " " + pattern.words[-1].lemma
    commonest = Counter(tuple(span[1:]) for span in spans).most_common(1)[0][1]
    length = int(sample[row, -1] - first[row]) + 1 + pattern.has_free_verb
    return UsualForm(text, length, bool(is_name), commonest / len(spans))


def variants(uses: Uses, corpus: Corpus) -> list[Variant]:
    """Every form with its count, commonest first. Forms that differ only in case are one."""
    if not len(uses):
        return []
    moved = uses.positions[:, uses.core_width :]
    # All that matters of a moved word's place is its side, and whether it touches the core.
    places = np.clip(moved - uses.first[:, None], -2, 0) + np.clip(moved - uses.last[:, None], 0, 2)
    shapes = np.hstack([_spans(uses.first, uses.last, corpus), corpus.spellings[moved], places])
    _, rows, counts = np.unique(row_hashes(shapes), return_index=True, return_counts=True)
    totals: Counter[str] = Counter()
    shown: dict[str, str] = {}
    for at in np.lexsort((rows, -counts)):
        row = rows[at]
        form = _scattered(int(uses.first[row]), int(uses.last[row]), moved[row].tolist(), corpus)
        totals[shown.setdefault(form.casefold(), form)] += int(counts[at])
    return [Variant(form, count) for form, count in totals.most_common()]


def _spans(first: Ints, last: Ints, corpus: Corpus) -> Ints:
    """Row i: the spellings from `first[i]` to `last[i]`, marked if hyphenated, then zeros."""
    at = first[:, None] + np.arange((last - first).max() + 1)
    hyphenated = (corpus.breaks.take(at, mode="clip") == Break.HYPHEN.value) & (at < last[:, None])
    spans: Ints = (2 * corpus.spellings.take(at, mode="clip") + hyphenated) * (at <= last[:, None])
    return spans


def _written(first: int, last: int, corpus: Corpus) -> str:
    words = map(corpus.vocabulary.spelling, corpus.spellings[first : last + 1].tolist())
    joints = [_JOINTS.get(level, ". ") for level in corpus.breaks[first:last].tolist()]
    return "".join(normal_form(w) + joint for w, joint in zip(words, [*joints, ""], strict=True))


def _scattered(first: int, last: int, moved: list[int], corpus: Corpus) -> str:
    text, end = "", None
    for start, stop in sorted({(first, last), *((at, at) for at in moved)}):
        if end is not None:
            text += " " if start == end + 1 else " … "
        text, end = text + _written(start, stop, corpus), stop
    return text
