"""The spellings of a corpus, and the lemmas that they are forms of."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, Strings, paired, unpaired
from mwe_explorer.engine.corpus.languages import Language, language_of
from mwe_explorer.engine.corpus.languages.marks import unmarked
from mwe_explorer.engine.corpus.tagger import spelling_features
from mwe_explorer.engine.corpus.tags import Tag, are_verbs
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.verb_forms import SELDOM_A_VERB, likeliest_first, likeliest_readings

NOTHING = 0
"""The id of no spelling and no lemma. It pads the corpus and blanks parts of windows."""
GIVEN = "\t"
"""Joins a spelling to the lemma that its file gave it."""

_DRAWN_STOP_WORDS = 150
_STOP_WORD_SHARE = 0.0008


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
    """How many words have each lemma as their likeliest reading."""
    frequencies: Ints
    """How many have it as any reading."""
    tag_counts: Ints
    """(lemmas, tags): how many of those `counts` have each `Tag`."""
    has_tags: bool
    """Whether most words have one."""
    verbs: Mask
    """The lemmas that are verbs in a fair share of their uses."""
    alphabetical: Ints
    content_end: int
    """Lemmas from this id on are stop words, numbers and single letters."""
    other_spellings: Ints
    """The spellings that have a lemma as a second reading, in the order of those lemmas."""
    other_starts: Ints

    @cached_property
    def has_capitals(self) -> bool:
        """False for a corpus that was lower-cased."""
        return bool(100 * self.spelling_counts[self.capitalised].sum() > self.spelling_counts.sum())

    @cached_property
    def usual_tags(self) -> Ints:
        """Each lemma's commonest tag, with all forms of a full verb counted as VERB."""
        counts = self.tag_counts.copy()
        forms = counts[:, Tag.INFINITIVE : Tag.GERUND + 1]
        counts[:, Tag.VERB] += forms.sum(axis=1)
        forms[:] = 0
        usual: Ints = counts.argmax(axis=1).astype(np.uint8)
        return usual

    def is_content(self, lemma: int) -> bool:
        return NOTHING < lemma < self.content_end

    def spelling(self, spelling: int) -> str:
        return self.spellings[spelling].partition(GIVEN)[0]

    def others(self, lemma: int) -> Ints:
        """The spellings that can be `lemma`, though they are likelier to be something else."""
        return self.other_spellings[self.other_starts[lemma] : self.other_starts[lemma + 1]]

    def find_lemma(self, lemma: str) -> int:
        if (found := self._lemma_ids.get(lemma)) is None:
            order, names = self.alphabetical.item, self.lemmas
            at = order(bisect_left(range(len(names) - 1), lemma, key=lambda n: names[order(n)]))
            self._lemma_ids[lemma] = found = at if names[at] == lemma else NOTHING
        return found

    def find_spelling(self, word: str) -> int:
        """The id of `word` as written; of its commonest entry, if files gave it lemmas."""
        if (found := self._spelling_ids.get(word)) is None:
            size = len(self.spellings)
            start = end = self.spellings.bisect(word)
            while end < size and self.spelling(end) == word:
                end += 1
            found = max(range(start, end), key=self.spelling_counts.item, default=NOTHING)
            self._spelling_ids[word] = found
        return found

    def commonest_spelling(self, words: tuple[str, ...]) -> int:
        """Return the id of whichever of `words` the corpus has most often, or NOTHING."""
        if (found := self._commonest_ids.get(words)) is None:
            found = max(map(self.find_spelling, words), key=self.spelling_counts.item)
            self._commonest_ids[words] = found
        return found

    @cached_property
    def _commonest_ids(self) -> dict[tuple[str, ...], int]:
        return {}

    @cached_property
    def _lemma_ids(self) -> dict[str, int]:
        return {}

    @cached_property
    def _spelling_ids(self) -> dict[str, int]:
        return {}


@dataclass(frozen=True)
class Lemmatised:
    """What a language's rules say of some spellings, one entry for each."""

    likeliest: Strings
    capitalised: Mask
    features: Ints
    """What the tagger knows of them."""
    others: list[tuple[str, str]]
    """Each further reading, after its spelling."""
    respellings: list[tuple[str, str]]
    """Each other way of writing a spelling, after that spelling."""

    @classmethod
    def joined(cls, pieces: Sequence[Self], order: Ints) -> Self:
        """The entries of all pieces, rearranged by their places."""
        return cls(
            Strings.joined([piece.likeliest for piece in pieces]).take(order),
            np.concatenate([piece.capitalised for piece in pieces])[order],
            np.concatenate([piece.features for piece in pieces])[order],
            [pair for piece in pieces for pair in piece.others],
            sorted(pair for piece in pieces for pair in piece.respellings),
        )


def lemmatise(spellings: Strings, language_code: str) -> Lemmatised:
    language = language_of(language_code)
    written = [spelling.partition(GIVEN)[0] for spelling in spellings]
    words = [normal_form(word) or word for word in written]
    by_rule = list(map(language.readings, words))
    features = spelling_features(words, by_rule, language)
    readings = likeliest_first(words, by_rule, features, language)
    likeliest, others, respellings = [], [], []
    for spelling, word, own in zip(spellings, written, readings, strict=True):
        given = spelling[len(word) + len(GIVEN) :]
        lemma, *rest = _with_given(own, given, language) if given else own
        likeliest.append(lemma)
        if rest:
            others += [(spelling, other) for other in set(rest) - {lemma}]
        if not word.isascii() and not given:
            respellings += [(word, other) for other in sorted(language.respellings(word))]
    capitalised = np.array([word[0].isupper() for word in words], bool)
    return Lemmatised(Strings.of(likeliest), capitalised, features, others, respellings)


def make_vocabulary(
    spellings: list[str],
    tag_counts: Ints,
    lemmatised: Lemmatised,
    language: Language,
    stop_words: frozenset[str] | None = None,
) -> Vocabulary:
    """Number the sorted `spellings` and their lemmas. `stop_words` replaces the language's list."""
    spellings, spelling_counts = ["", *spellings], np.r_[0, tag_counts.sum(axis=1)]
    readings = ["", *lemmatised.likeliest]
    others = _unite_respellings(lemmatised.respellings, spellings, spelling_counts, readings)
    others += lemmatised.others
    if language.prefers_base_forms:
        others += _restore_base_forms(spellings, readings)
    # Kept in the spellings' order, the lemmas are nearly sorted already.
    lemmas = sorted(dict.fromkeys([*readings, *(lemma for _, lemma in others)]))
    rank_of = dict(zip(lemmas, count()))
    likeliest = np.fromiter(map(rank_of.__getitem__, readings), np.int32)
    lemma_counts = np.bincount(likeliest, spelling_counts, len(lemmas)).astype(np.int64)

    if stop_words is not None:
        stop_words = frozenset(
            likeliest_readings(normal_form(word), language)[0] for word in stop_words
        )
    elif (stop_words := language.stop_words) is None:
        stop_words = _commonest(lemmas, lemma_counts)
    content = np.fromiter(map(_is_wordlike, lemmas), bool)
    content[[rank_of[word] for word in stop_words if word in rank_of]] = False
    order = np.r_[NOTHING, 1 + np.lexsort((-lemma_counts[1:], ~content[1:]))]
    id_of = np.argsort(order).astype(np.int32)

    other_lemmas = id_of[[rank_of[lemma] for _, lemma in others]]
    other_spellings = np.array([bisect_left(spellings, each) for each, _ in others], np.int32)
    pairs = paired(other_lemmas, other_spellings)
    pairs = np.unique(pairs[other_lemmas != id_of[likeliest[other_spellings]]])
    other_lemmas, other_spellings = (half.astype(np.int32) for half in unpaired(pairs))
    as_other = np.bincount(other_lemmas, spelling_counts[other_spellings], len(lemmas))
    rows, tags = tag_counts.nonzero()
    lemma_tags = np.zeros((len(lemmas), len(Tag)), np.int32)
    np.add.at(lemma_tags, (id_of[likeliest[1 + rows]], tags), tag_counts[rows, tags])
    verb_counts = lemma_tags[:, are_verbs(np.arange(len(Tag)))].sum(axis=1)
    return Vocabulary(
        spellings=Strings.of(spellings),
        spelling_counts=spelling_counts,
        capitalised=np.r_[False, lemmatised.capitalised],
        lemma_of=id_of[likeliest],
        lemmas=Strings.of(map(lemmas.__getitem__, order.tolist())),
        counts=lemma_counts[order],
        frequencies=lemma_counts[order] + as_other.astype(np.int64),
        tag_counts=lemma_tags,
        has_tags=bool(2 * tag_counts[:, Tag.NONE].sum() < spelling_counts.sum()),
        verbs=verb_counts > SELDOM_A_VERB * lemma_counts[order],
        alphabetical=id_of,
        content_end=1 + int(content.sum()),
        other_spellings=other_spellings,
        other_starts=other_lemmas.searchsorted(np.arange(len(lemmas) + 1)),
    )


def _unite_respellings(
    respellings: list[tuple[str, str]], spellings: list[str], counts: Ints, readings: list[str]
) -> list[tuple[str, str]]:
    """Give one lemma to two spellings of a word; return the readings that gave way.

    Of *Spaß* and *Spass* the commoner leads. Capitals without accents follow the accented word,
    unless they are a word of the corpus as they stand.
    """

    def place(word: str) -> int:
        at = bisect_left(spellings, word)
        return at if spellings[at : at + 1] == [word] else NOTHING

    displaced = []
    for word, other in respellings:
        if not (follower := place(other)):
            continue
        leader = place(word)
        if word.casefold() == other.casefold():
            follower, leader = sorted((follower, leader), key=counts.item)
        elif place(other.lower()):
            continue
        displaced.append((spellings[follower], readings[follower]))
        readings[follower] = readings[leader]
    return displaced


def _restore_base_forms(spellings: list[str], readings: list[str]) -> list[tuple[str, str]]:
    """Read as itself a word that is the lemma of others; return the readings that gave way.

    The lemmatiser takes Russian дороге to дорога, but дорога itself to the adjective дорогой.
    """
    lemmas, displaced = set(readings), []
    for at, spelling in enumerate(spellings):
        if (word := unmarked(spelling.lower())) in lemmas and word != readings[at]:
            displaced.append((spelling, readings[at]))
            readings[at] = word
    return displaced


def _with_given(own: tuple[str, ...], given: str, language: Language) -> tuple[str, ...]:
    lemma, stop_words = language.usual(normal_form(given).lower()), language.stop_words or ()
    # Treebanks disagree on the lemmas of function words, so there the language's rules lead.
    if own[0] in stop_words and (lemma in stop_words or lemma not in own):
        return (*own, lemma)
    return (lemma, *own)


def _is_wordlike(lemma: str) -> bool:
    return lemma[:1].isalpha() and (len(lemma) > 1 or not lemma.isascii())


def _commonest(lemmas: list[str], counts: Ints) -> frozenset[str]:
    top = np.argsort(-counts, kind="stable")[:_DRAWN_STOP_WORDS]
    return frozenset(lemmas[rank] for rank in top[counts[top] > _STOP_WORD_SHARE * counts.sum()])
