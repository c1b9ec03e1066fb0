"""Chooses among the groups of words that are proposed as expressions.

No word ends up in two of them, unless the user lists both.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.reading.identification.model import Judgements
from mwe_explorer.engine.reading.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.reading.identification.text import IndexedText


class _Terms(NamedTuple):
    """On what terms a proposal with some kind of evidence competes."""

    least_probability: float
    head_start: float
    """It is added to the probability, for every two words of the proposal, among its rivals."""


# 0.18 and 0.22 were chosen by cross-validation. The others are lower, since DiMSUM's annotators
# left many idioms unmarked that a learner would want explained.
_TERMS = {
    Evidence.SURE_ENTRY: _Terms(0.0, 2.0),
    Evidence.LIKELY_ENTRY: _Terms(0.02, 0.3),
    Evidence.DOUBTFUL_ENTRY: _Terms(0.18, 0.1),
    Evidence.STRONG_CANDIDATE: _Terms(0.02, 0.05),
    Evidence.CANDIDATE: _Terms(0.15, 0.0),
    Evidence.WEAK_CANDIDATE: _Terms(0.15, 0.0),
    Evidence.NONE: _Terms(0.22, 0.0),
}
_TITLES = frozenset({"mr", "mrs", "ms", "dr"})


def select(
    known: Sequence[Occurrence], judgements: Judgements | None, text: IndexedText
) -> list[Occurrence]:
    """The occurrences that stay, in the order of the text.

    They come from what lists, dictionaries and the corpus have, and from the model's own proposals.
    In a language without a model, all that is `known` stays where it has no rival.
    """
    listed = [each for each in known if each.evidence is Evidence.LISTED]
    refuted = {each.words for each in known if each.evidence is Evidence.AGAINST}
    proposals = [*known, *(_guesses(judgements, text) if judgements else ())]
    rivals = _best_first([each for each in proposals if each.words not in refuted], judgements)
    chosen = list(listed)
    listed_at = {word: each.words for each in listed for word in each.words}
    taken: set[int] = set()
    for each in rivals:
        # A listed "give up" must not hide "give up the ghost".
        is_sure, own = each.evidence is Evidence.SURE_ENTRY, set(each.words)
        met = (listed_at[word] for word in own if word in listed_at)
        if taken.isdisjoint(own) and all(is_sure and _extends(own, words, text) for words in met):
            taken.update(each.words)
            chosen.append(each)
    return sorted(chosen, key=lambda each: (each.words[0], -each.words[-1]))


def _extends(words: set[int], listed: tuple[int, ...], text: IndexedText) -> bool:
    """Tell whether words are a longer expression than a listed one. Where an entry takes in the
    pronouns and articles that move with its verb, those alone do not make it one."""
    language = text.language
    small = (language.stop_words or ()) if language.moving_pronouns else ()
    added = words.difference(listed)
    return words.issuperset(listed) and any(text.lemmas[at] not in small for at in added)


def _best_first(proposals: Sequence[Occurrence], judgements: Judgements | None) -> list[Occurrence]:
    """The proposals that pass the filter, in the order in which they may claim their words."""
    rated = []
    for each in proposals:
        if each.evidence in _TERMS:
            least, head_start = _TERMS[each.evidence]
            probability = judgements.probabilities.get(each.words, 0) if judgements else 1
            if probability >= least:
                rated.append((probability + head_start * len(each.words) / 2, each))
    return [each for _, each in sorted(rated, key=lambda pair: -pair[0])]


def _guesses(judgements: Judgements, text: IndexedText) -> Iterator[Occurrence]:
    for words, probability in judgements.probabilities.items():
        if probability >= _TERMS[Evidence.NONE].least_probability:
            is_name = _is_name(words, judgements.tags, text)
            if is_name and _has_borrowed_capital(words[0], text):
                continue
            cited = _as_written(words, text) if is_name else _cited(words, judgements.tags, text)
            yield Occurrence(words, cited, Evidence.NONE, is_name=is_name)


def _is_name(words: tuple[int, ...], tags: Sequence[Tag], text: IndexedText) -> bool:
    ends = words[0], words[-1]
    return all(text.capitalised[at] for at in ends) and any(tags[at] == Tag.PROPN for at in words)


def _has_borrowed_capital(word: int, text: IndexedText) -> bool:
    """Whether a word has its capital only from opening a sentence, as in *When Maya came*."""
    small = (text.language.stop_words or frozenset()) - text.language.articles - _TITLES
    return bool(text.opens_sentence[word]) and text.lemmas[word] in small


def _as_written(words: tuple[int, ...], text: IndexedText) -> str:
    return " ".join(text.tokens.text[slice(*text.span(words[0], words[-1]))].split())


def _cited(words: tuple[int, ...], tags: Sequence[Tag], text: IndexedText) -> str:
    """The words as a headword: a verb in its base form, a noun in the singular, `*` for a gap."""
    spelt: dict[int, str] = {at: text.spellings[text.spelling_ids[at]] for at in words}
    spelt |= {at: word.lower() for at, word in spelt.items() if tags[at] != Tag.PROPN}
    first, last = words[0], words[-1]
    is_like_going_to = spelt[first].endswith("ing") and tags[last] == Tag.PART
    if tags[first] == Tag.VERB and not is_like_going_to:
        spelt[first] = text.lemmas[first]
    elif (
        tags[last] == Tag.NOUN and tags[first] in (Tag.NOUN, Tag.ADJ) and spelt[last].endswith("s")
    ):
        spelt[last] = text.lemmas[last]
    pieces = [spelt[first]]
    for previous, at in pairwise(words):
        pieces += ["*", spelt[at]] if at - previous > 1 else [spelt[at]]
    return " ".join(pieces)
