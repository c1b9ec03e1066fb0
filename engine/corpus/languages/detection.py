"""Which language a text is in, by the byte n-grams of langid.py (Lui and Baldwin 2012)."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from mwe_explorer.engine.corpus.languages.codes import (
    name_of,
    share_lemmas,
    standard_code,
    table_of,
)
from mwe_explorer.engine.corpus.languages.identifier import open_identifier

DEFAULT = "en"

_FEWEST_BYTES = 100  # for a corpus: about two sentences
_STRETCH_CHARACTERS = 200
_SURE = 0.7
_FEWEST_VOTES = 0.1  # as a share of the stretches
_MOST, _PLAINLY = 0.5, 0.8  # as shares of the votes
_NO_LANGUAGE = "zxx"
_HARD_TO_TELL_APART = (("bs", "hr", "sr"), ("id", "ms"), ("nn", "no"))
_UNSPACED = re.compile(
    "[\u3041-\u30ff\u3400-\u9fff]{6,}"  # Chinese and Japanese
    "|[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]{20,}"  # Thai, Lao, Burmese and Khmer
)
_UNSPACED_SHARE = 0.3


@dataclass(frozen=True)
class Detected:
    code: str
    share: float
    """How much of the text is in it, leaving out what could not be told."""


@dataclass(frozen=True)
class ChosenLanguage:
    code: str
    notes: list[str]


def choose_language(sample: str, given: str | None) -> ChosenLanguage:
    """Take the `given` language or else the sample's, with what its user should know of it."""
    is_long_enough = len(sample.encode(errors="replace")) >= _FEWEST_BYTES
    detected = detect_language(sample) if is_long_enough else None
    found = detected.code if detected else None
    code, notes = given or found or DEFAULT, []
    if given is None and found:
        notes.append(f"The text is in {name_of(code)}. If it is not, give --lang.")
    elif given is None:
        notes.append(
            "The text is too short or too mixed to tell its language, so it is taken for English. "
            "If it is not, give --lang."
        )
    elif detected and detected.share >= _PLAINLY and _is_other(detected.code, given):
        notes.append(
            f"Warning: the text looks like {name_of(detected.code)}, but is read as "
            f"{name_of(given)}, so lemmas and counts may be wrong. To change that, build again "
            f"with --lang {detected.code}."
        )
    if code != DEFAULT and not table_of(code):
        notes.append(
            f"There is no lemmatiser for {name_of(code)}, so words count by the lemmas that the "
            "files give, or else by their spellings."
        )
    if sum(map(len, _UNSPACED.findall(sample))) > _UNSPACED_SHARE * len(sample):
        notes.append(
            "Warning: the text has no spaces between its words, so whole clauses count as words. "
            "Split it with a word segmenter, such as jieba, MeCab or PyThaiNLP, and build from "
            "that text or from CoNLL-U."
        )
    return ChosenLanguage(code, notes)


def detect_language(text: str) -> Detected | None:
    """Tell the language of most of `text`, which may be one sentence, or None if it cannot be told.

    Each stretch of a few lines votes if the identifier is sure of it, so that names, tables and
    quotations do not decide.
    """
    stretches, identifier = _stretches(text), open_identifier()
    votes = Counter(filter(None, (_language_if_sure(each, identifier) for each in stretches)))
    if votes.total() <= _FEWEST_VOTES * len(stretches):
        return None
    [(code, count)] = votes.most_common(1)
    share = count / votes.total()
    return Detected(code, share) if share > _MOST else None


def _stretches(text: str) -> list[str]:
    text = " ".join(text.split())
    count = max(1, round(len(text) / _STRETCH_CHARACTERS))
    bounds = [len(text) * at // count for at in range(count + 1)]
    return [text[start:end] for start, end in pairwise(bounds)]


def _language_if_sure(stretch: str, identifier: Any) -> str | None:
    ranked = identifier.rank(stretch)
    code, confidence = ranked[0]
    for group in _HARD_TO_TELL_APART:
        if code in group:
            confidence = sum(chance for other, chance in ranked if other in group)
    return standard_code(code) if confidence >= _SURE and code != _NO_LANGUAGE else None


def _is_other(found: str, given: str) -> bool:
    """The identifier must take a language that it does not know for some relative."""
    if share_lemmas(found, given):
        return False
    return any(share_lemmas(given, known) for known in open_identifier().labels)
