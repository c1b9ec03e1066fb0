"""What a word's spelling shows, for a model that may never have met the word."""

from itertools import groupby


def word_shape(word: str) -> str:
    """Each run of capitals as X, of other letters as x, and of digits as 9: *iPhone4* is xXx9."""
    return "".join(kind for kind, _ in groupby(word, _kind))


def _kind(character: str) -> str:
    if character.isupper():
        return "X"
    if character.isalpha():
        return "x"
    return "9" if character.isdigit() else character
