"""Of all the groups of words that are proposed, those that stay. No word is in two of them,
unless the user lists both."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from mwe_explorer.engine.reading.identification.model import Judgements
from mwe_explorer.engine.reading.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.reading.identification.text import IndexedText

# How likely the filter must find a group, and its head start over rivals for every two of its
# words. 0.18 and 0.22 were chosen by cross-validation. The others are lower, since DiMSUM's
# annotators left many idioms unmarked that a learner would want explained.
_TERMS = {
    Evidence.SURE_ENTRY: (0.0, 2.0),
    Evidence.LIKELY_ENTRY: (0.02, 0.3),
    Evidence.DOUBTFUL_ENTRY: (0.18, 0.1),
    Evidence.STRONG_CANDIDATE: (0.02, 0.05),
    Evidence.CANDIDATE: (0.15, 0.0),
    Evidence.NONE: (0.22, 0.0),
}
_TITLES = frozenset({"mr", "mrs", "ms", "dr"})


def select(
    known: Sequence[Occurrence], judgements: Judgements | None, text: IndexedText
) -> list[Occurrence]:
    """From what lists, dictionaries and the corpus have, and from the model's own proposals.
    In a language without a model, all that is known stays where it has no rival."""
    listed = [each for each in known if each.evidence is Evidence.LISTED]
    refuted = {each.words for each in known if each.evidence is Evidence.AGAINST}
    proposals = [*known, *(_guesses(judgements, text) if judgements else ())]
    rivals = _best_first([each for each in proposals if each.words not in refuted], judgements)
    imageless = {each.words for each in rivals if not each.has_image}
    chosen = [replace(each, has_image=each.words not in imageless) for each in listed]
    listed_at, taken = {word: each.words for each in listed for word in each.words}, set[int]()
    for each in rivals:
        # A listed "give up" must not hide "give up the ghost".
        is_sure, own = each.evidence is Evidence.SURE_ENTRY, set(each.words)
        met = (listed_at[word] for word in own if word in listed_at)
        if taken.isdisjoint(own) and all(is_sure and own > set(words) for words in met):
            taken.update(each.words)
            chosen.append(each)
    return sorted(chosen, key=lambda each: (each.words[0], -each.words[-1]))


def _best_first(proposals: Sequence[Occurrence], judgements: Judgements | None) -> list[Occurrence]:
    """Those that pass the filter."""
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
        if probability >= _TERMS[Evidence.NONE][0]:
            is_name = _is_name(words, judgements.tags, text)
            if is_name and _has_borrowed_capital(words[0], text):
                continue
            cited = _as_written(words, text) if is_name else _cited(words, judgements.tags, text)
            yield Occurrence(words, cited, Evidence.NONE, is_name=is_name)


def _is_name(words: tuple[int, ...], tags: Sequence[str], text: IndexedText) -> bool:
    ends = words[0], words[-1]
    return all(text.capitalised[at] for at in ends) and any(tags[at] == "PROPN" for at in words)


def _has_borrowed_capital(word: int, text: IndexedText) -> bool:
    """*When Maya came* opens with no name."""
    small = (text.language.stop_words or frozenset()) - text.language.articles - _TITLES
    return bool(text.opens_sentence[word]) and text.lemmas[word] in small


def _as_written(words: tuple[int, ...], text: IndexedText) -> str:
    return " ".join(text.tokens.text[slice(*text.span(words[0], words[-1]))].split())


def _cited(words: tuple[int, ...], tags: Sequence[str], text: IndexedText) -> str:
    """With its verb in the base form, or its last noun in the singular, and `*` for a gap."""
    spelt: dict[int, str] = {at: text.spellings[text.spelling_ids[at]] for at in words}
    spelt |= {at: word.lower() for at, word in spelt.items() if tags[at] != "PROPN"}
    first, last = words[0], words[-1]
    if tags[first] == "VERB" and (spelt[first][-3:], tags[last]) != ("ing", "PART"):  # "going to"
        spelt[first] = text.lemmas[first]
    elif tags[last] == "NOUN" and tags[first] in ("NOUN", "ADJ") and spelt[last].endswith("s"):
        spelt[last] = text.lemmas[last]
    return spelt[first] + "".join(f"{' *' * (b - a > 1)} {spelt[b]}" for a, b in pairwise(words))
