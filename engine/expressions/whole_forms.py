"""The whole expression that a form of it, or a cut-off piece of it, stands for.

*Set foot in* is one form of *set foot in/on*. *Get wind* is a cut-off piece of *get wind of* if the
corpus mostly goes on with *of*. *A stitch* is no such piece of *a stitch in time*, since few of its
uses are the proverb's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.expressions.pattern import Pattern

SAME_USES = 0.6
"""A row stands for a piece if it has this share of the piece's uses. Discovery asks for more, but
of each word that it adds."""


def forms_in(key: str) -> list[str]:
    """Return the key of each of its alternatives."""
    return key.split(" | ")


def pieces_of(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Yield every shorter run of two or more of the words."""
    for length in range(2, len(words)):
        for start in range(len(words) - length + 1):
            yield words[start : start + length]


def is_piece(key: str, of: str) -> bool:
    """Tell whether one expression's words are a shorter run of another's, in some form of each."""
    return any(
        piece != whole and f" {piece} " in f" {whole} "
        for piece in forms_in(key)
        for whole in forms_in(of)
    )


def is_spelt_within(piece: Pattern, whole: str) -> bool:
    """Tell whether a text has a piece's content words as they are written, but for its verb.
    *After hours* is no piece of *hour after hour*."""
    verb = piece.words[-1 if piece.has_free_verb else 0]
    inflects = piece.has_free_verb or piece.opens_with_verb
    words = (word for word in piece.parts if not (inflects and word.lemma == verb.lemma))
    return all(word.written.casefold() in whole.casefold() for word in words)


class WholeForms:
    """The rows of a list, by their keys and by whatever else stands for them."""

    def __init__(self, keys: Iterable[str], frequencies: Ints) -> None:
        self._keys = list(keys)
        self._frequencies = frequencies
        self.rows = {key: row for row, key in enumerate(self._keys)}

    def row_with_form(self, key: str) -> int | None:
        """Return the row that has this key, or has each of its forms among its alternatives."""
        if key in self.rows:
            return self.rows[key]
        return self._commonest(_in_all(self._by_form, forms_in(key)))

    def row_with_piece(self, key: str) -> int | None:
        """Return the commonest row that has its words as a shorter run."""
        return self._commonest(_in_all(self._by_piece, forms_in(key)))

    def _commonest(self, rows: Iterable[int]) -> int | None:
        ranks = [(-self._frequencies[row], len(self._keys[row]), row) for row in rows]
        return min(ranks)[-1] if ranks else None

    @cached_property
    def _by_form(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for row, key in enumerate(self._keys):
            for form in forms_in(key) if "|" in key else ():
                index[form].append(row)
        return index

    @cached_property
    def _by_piece(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for row, key in enumerate(self._keys):
            for piece in _pieces(key) if key.count(" ") > 1 else ():
                index[piece].append(row)
        return index


def _in_all(index: dict[str, list[int]], keys: Iterable[str]) -> set[int]:
    return set.intersection(*(set(index.get(key, ())) for key in keys))


def _pieces(key: str) -> Iterator[str]:
    for form in forms_in(key):
        yield from map(" ".join, pieces_of(tuple(form.split(" "))))
