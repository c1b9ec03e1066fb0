"""Marks and letter forms that writers add or leave out without changing the word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

_NEVER_COUNT = re.compile(
    "[\u200c\u200d\u034f\ufe00-\ufe0d"  # joiners, and selectors of a glyph
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"  # Hebrew points
    "\u0640\u064b-\u0652\u0670"  # Arabic's stretching stroke and short vowels
    "\u0300\u0301]"  # stress marks that make no letter with their vowel
)
_STRESS = re.compile("(?<=[aeiouyAEIOUY])[\u0300\u0301\u0304\u030f\u0311]+")
_MOST_ACCENTS = 3


def unmarked(word: str) -> str:
    """`word` without the marks that never make another word."""
    return word if word.isascii() else _NEVER_COUNT.sub("", word)


def unstressed(word: str) -> str:
    """Without the stress and length marks that dictionaries and primers put on Latin vowels."""
    return unicodedata.normalize("NFC", _STRESS.sub("", unicodedata.normalize("NFD", word)))


def unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def reaccented(word: str, accents: str) -> Iterator[list[str]]:
    """The lower-case words whose capitals may have lost their `accents` to give `word`: those
    with one accent, then with two, and so on."""
    choices, letters = _accented_forms(accents), list(word.lower())
    places = [at for at, letter in enumerate(word) if letter in choices]
    for count in range(1, min(len(places), _MOST_ACCENTS) + 1):
        yield [
            "".join(changed.get(at, letter) for at, letter in enumerate(letters))
            for chosen in combinations(places, count)
            for accented in product(*(choices[word[at]] for at in chosen))
            for changed in [dict(zip(chosen, accented, strict=True))]
        ]


def bare_capitals(word: str) -> set[str]:
    """`word` with a capital and in capitals, where these differ from it by an accent."""
    first = word[0].upper()
    spellings = {unaccented(first) + word[1:], unaccented(word.upper())}
    return spellings - {first + word[1:], word.upper()}


@cache
def _accented_forms(accents: str) -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for letter in accents:
        forms.setdefault(unaccented(letter).upper(), []).append(letter)
    return forms
