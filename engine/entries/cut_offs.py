"""The dictionary entry of which an expression is a cut-off piece: *set foot*, of *set foot in/on*.

The corpus decides. A piece is the entry only if most of its uses are the entry's, so *a stitch*
does not get the meaning of *a stitch in time saves nine*.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.expressions.dictionaries import Dictionaries, words_in
from mwe_explorer.engine.expressions.matching import Uses, find_all
from mwe_explorer.engine.expressions.variants import variants
from mwe_explorer.engine.expressions.whole_forms import forms_in, is_piece
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry

_MOST = 0.5
_WITHOUT_ITS_PREPOSITION = 1 / 3
"""This share does for a piece that has two content words and lacks only the entry's last
preposition, since an idiom often goes without its object: *the story got wind*."""
_A_FAIR_PART = 0.25
"""An entry with fewer of a piece's uses is not counted at all."""
_FEWEST_USES = 2


class Piece(NamedTuple):
    expression: str
    key: str
    frequency: int

    @property
    def fair_part(self) -> float:
        return max(_A_FAIR_PART * self.frequency, _FEWEST_USES)


def rows_by_word(dictionaries: Dictionaries) -> dict[str, list[int]]:
    index = defaultdict(list)
    for row, entry in enumerate(dictionaries):
        for word in words_in(entry.expression.casefold()):
            index[word].append(row)
    return index


class CutOffs:
    def __init__(self, dictionaries: Dictionaries, by_word: Mapping[str, list[int]]) -> None:
        """`by_word` is what `rows_by_word` gives."""
        self._by_word = by_word
        self._dictionaries = dictionaries
        self._corpus = dictionaries.corpus
        self._most_uses = lru_cache(2**16)(self._most_uses_of)
        self._found: dict[Piece, DictionaryEntry | None] = {}

    def entries(self, pieces: Sequence[Piece]) -> list[DictionaryEntry | None]:
        """Return the entry that each is, if any. Many at once are quicker than one at a time."""
        longer = {piece: self._longer(piece) for piece in pieces if piece not in self._found}
        uses = self._uses(entry.expression for each in longer.values() for entry in each)
        for piece, entries in longer.items():
            entries[:] = [each for each in entries if len(uses[each.expression]) >= piece.fair_part]
        uses |= self._uses(piece.expression for piece, entries in longer.items() if entries)
        for piece, entries in longer.items():
            self._found[piece] = self._commonest(piece, entries, uses) if entries else None
        return [self._found[piece] for piece in pieces]

    def _longer(self, piece: Piece) -> list[DictionaryEntry]:
        if piece.frequency < _FEWEST_USES:
            return []
        return [
            entry
            for entry in self._with_words_of(piece.expression)
            if self._most_uses(entry.expression) >= piece.fair_part
            and any(
                is_piece(piece.key, of=key) for key in self._dictionaries.keys(entry.expression)
            )
        ]

    def _uses(self, expressions: Iterable[str]) -> dict[str, Uses]:
        parse = self._dictionaries.pattern
        patterns = {each: pattern for each in expressions if (pattern := parse(each))}
        if not patterns:
            return {}
        return dict(zip(patterns, find_all([*patterns.values()], self._corpus), strict=True))

    def _commonest(
        self, piece: Piece, entries: Sequence[DictionaryEntry], uses: Mapping[str, Uses]
    ) -> DictionaryEntry | None:
        """Return the entry with most of the piece's uses, if together they have enough of them."""
        entries = [each for each in entries if self._has_its_form(each, uses[each.expression])]
        if not entries or piece.expression not in uses:
            return None
        own = uses[piece.expression].positions
        # (entries, uses): whether a use of the piece lies within a use of the entry.
        shared = np.array([np.isin(own, uses[e.expression].positions).all(axis=1) for e in entries])
        best = entries[int(shared.sum(axis=1).argmax())]
        least = _WITHOUT_ITS_PREPOSITION if self._lacks_only_preposition(piece, best) else _MOST
        return best if shared.any(axis=0).sum() > least * len(own) else None

    def _has_its_form(self, entry: DictionaryEntry, uses: Uses) -> bool:
        """Tell whether its uses have its frozen form: *as it is* is no use of *as it were*."""
        return entry in self._dictionaries.within(variants(uses, self._corpus)[0].form)

    def _lacks_only_preposition(self, piece: Piece, entry: DictionaryEntry) -> bool:
        prepositions = self._corpus.language.prepositions
        return any(
            len(form.parts) > 1
            and form.words[-1].lemma in prepositions
            and form.key.rpartition(" ")[0] in forms_in(piece.key)
            for form in self._dictionaries.patterns(entry.expression)
        )

    def _with_words_of(self, expression: str) -> list[DictionaryEntry]:
        """Return, in order, the entries with each of its words that a citation must show."""
        dictionaries, index = self._dictionaries, self._by_word
        words = words_in(expression)
        if "/" in expression and (pattern := dictionaries.pattern(expression)):
            words = [word.written for word in pattern.words]
        found = [
            [index[name] for name in names if name in index]
            for names in map(dictionaries.names, words)
            if names.isdisjoint(dictionaries.variable_words)
        ]
        if not found:
            return []
        rarest, *others = sorted(found, key=lambda sets: sum(map(len, sets)))
        rows = set[int]().union(*rarest)
        for sets in others:
            rows = set[int]().union(*(rows.intersection(each) for each in sets))
        return [dictionaries.entries[row] for row in sorted(rows)]

    def _most_uses_of(self, cited: str) -> int:
        """Return a bound that spares parsing an entry: how often its rarest fixed word is used."""
        vocabulary = self._corpus.vocabulary
        counts = [
            sum(vocabulary.frequencies.item(at) for at in map(vocabulary.find_lemma, names) if at)
            for names in self._dictionaries.needs(cited)
        ]
        return min(counts, default=self._corpus.size)
