"""The spellings of a corpus, and the lemmas that they are forms of."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, Strings
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.tokens import normal_form

NOTHING = 0
"""The id of no spelling and no lemma. It pads the corpus and blanks parts of windows."""
GIVEN = "\t"
"""Joins a spelling to the lemma that its file gave it."""

_DRAWN_STOP_WORDS = 150
_STOP_WORD_SHARE = 0.0008
_VERB_FORM_SHARE = 0.1


@dataclass(frozen=True)
class Vocabulary:
    """Spellings are numbered alphabetically. Lemmas are numbered from 1 with the content words
    first, commonest first, so a lemma's id is also its row and column in the space."""

    spellings: Strings
    spelling_counts: Ints
    capitalised: Mask
    lemma_of: Ints
    """Each spelling's likeliest lemma."""
    lemmas: Strings
    counts: Ints
    verbs: Mask
    alphabetical: Ints
    content_end: int
    """Lemmas from this id on are stop words, numbers and single letters."""
    other_spellings: Ints
    """The spellings that have a lemma as a second reading, in the order of those lemmas."""
    other_starts: Ints

    def is_content(self, lemma: int) -> bool:
        return NOTHING < lemma < self.content_end

    def spelling(self, spelling: int) -> str:
        return self.spellings[spelling].partition(GIVEN)[0]

    def others(self, lemma: int) -> Ints:
        """The spellings that can be `lemma`, though they are likelier to be something else."""
        return self.other_spellings[self.other_starts[lemma] : self.other_starts[lemma + 1]]

    def frequency(self, lemma: int) -> int:
        """How many words of the corpus can be `lemma`."""
        return int(self.counts[lemma] + self.spelling_counts[self.others(lemma)].sum())

    def find_lemma(self, lemma: str) -> int:
        order = self.alphabetical
        at = bisect_left(range(len(order) - 1), lemma, key=lambda rank: self.lemmas[order[rank]])
        return int(order[at]) if self.lemmas[order[at]] == lemma else NOTHING

    def find_spelling(self, word: str) -> int:
        """The id of `word` as written; of its commonest entry, if files gave it lemmas."""
        size = len(self.spellings)
        start = end = bisect_left(range(size), word, key=self.spellings.__getitem__)
        while end < size and self.spelling(end) == word:
            end += 1
        return start + int(self.spelling_counts[start:end].argmax()) if end > start else NOTHING


def make_vocabulary(
    spellings: list[str], counts: Ints, language: Language, stop_words: frozenset[str] | None = None
) -> Vocabulary:
    """Lemmatise each of the sorted `spellings` once. `stop_words` replaces the language's list."""
    spellings = ["", *spellings]
    spelling_counts = np.r_[0, counts]
    readings = [("",), *(_readings(spelling, language) for spelling in spellings[1:])]
    lemmas = sorted({lemma for found in readings for lemma in found})
    rank_of = {lemma: rank for rank, lemma in enumerate(lemmas)}
    likeliest = np.array([rank_of[found[0]] for found in readings])
    lemma_counts = np.bincount(likeliest, spelling_counts, len(lemmas)).astype(np.int64)

    if stop_words is not None:
        stop_words = frozenset(language.readings(normal_form(word))[0] for word in stop_words)
    elif (stop_words := language.stop_words) is None:
        stop_words = _commonest(lemmas, lemma_counts)
    content = np.array([_is_wordlike(lemma) and lemma not in stop_words for lemma in lemmas])
    order = np.r_[NOTHING, 1 + np.lexsort((-lemma_counts[1:], ~content[1:]))]
    id_of = np.argsort(order).astype(np.int32)

    others = sorted(
        (id_of[rank_of[lemma]], spelling)
        for spelling, found in enumerate(readings)
        if len(found) > 1
        for lemma in set(found) - {found[0]}
    )
    other_lemmas, other_spellings = np.array(others, np.int32).reshape(-1, 2).T
    shows_verb = [
        language.shows_verb(spelling.partition(GIVEN)[0], found[0])
        for spelling, found in zip(spellings, readings, strict=True)
    ]
    verb_counts = np.bincount(likeliest, spelling_counts * shows_verb, len(lemmas))
    return Vocabulary(
        spellings=Strings.of(spellings),
        spelling_counts=spelling_counts,
        capitalised=np.array([spelling[:1].isupper() for spelling in spellings]),
        lemma_of=id_of[likeliest],
        lemmas=Strings.of(map(lemmas.__getitem__, order.tolist())),
        counts=lemma_counts[order],
        verbs=(verb_counts > _VERB_FORM_SHARE * lemma_counts)[order],
        alphabetical=id_of,
        content_end=1 + int(content.sum()),
        other_spellings=other_spellings.copy(),
        other_starts=other_lemmas.searchsorted(np.arange(len(lemmas) + 1)).astype(np.int32),
    )


def _readings(spelling: str, language: Language) -> tuple[str, ...]:
    if GIVEN not in spelling:
        return language.readings(normal_form(spelling))
    word, _, given = spelling.partition(GIVEN)
    own = language.readings(normal_form(word))
    # Treebanks disagree on the lemmas of function words, and the language's rules name them.
    if own[0] in (language.stop_words or ()):
        return own
    return (normal_form(given).lower(), *own)


def _is_wordlike(lemma: str) -> bool:
    return lemma[:1].isalpha() and (len(lemma) > 1 or not lemma.isascii())


def _commonest(lemmas: list[str], counts: Ints) -> frozenset[str]:
    top = np.argsort(-counts, kind="stable")[:_DRAWN_STOP_WORDS]
    return frozenset(lemmas[rank] for rank in top[counts[top] > _STOP_WORD_SHARE * counts.sum()])
