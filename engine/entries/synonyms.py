"""Dictionary entries that are alike, by the words of their meanings (tf-idf cosine)."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry

_SEARCHED = 80
_SHOWN = 6
_STEM_LETTERS = 7
_WORD = re.compile(r"[^\W\d_]+")
_SENSES = re.compile(r"[;/]")
# Chosen by reading the results: below it, two meanings share only a side issue.
_LEAST_LIKENESS = 0.6


@dataclass(frozen=True)
class Synonym:
    expression: str
    frequency: int
    meaning: str
    meaning_source: str


class MeaningIndex:
    def __init__(self, dictionary: Dictionaries) -> None:
        self._dictionary, language = dictionary, dictionary.corpus.language
        self._ignored = language.placeholders | language.articles
        self._senses = [(entry, stems) for entry in dictionary for stems in self._senses_of(entry)]
        self._senses_with: dict[str, list[int]] = defaultdict(list)
        for at, (_, stems) in enumerate(self._senses):
            for stem in stems:
                self._senses_with[stem].append(at)

    def used_synonyms(self, entries: Sequence[DictionaryEntry]) -> list[Synonym]:
        """The likest of those that the corpus has. `entries` are those of one expression."""
        dictionary = self._dictionary
        alike = {
            pattern.key: (entry, pattern)
            for entry in reversed(self._alike(entries)[:_SEARCHED])
            if (pattern := dictionary.pattern(entry.expression))
        }
        best_first = [*reversed(alike.values())]
        found = find_all([pattern for _, pattern in best_first], dictionary.corpus)
        return [
            Synonym(entry.expression, len(uses), entry.meaning or "", entry.source)
            for (entry, _), uses in zip(best_first, found, strict=True)
            if len(uses)
        ][:_SHOWN]

    def _alike(self, entries: Sequence[DictionaryEntry]) -> list[DictionaryEntry]:
        likeness: dict[DictionaryEntry, float] = defaultdict(float)
        for stems in self._senses_of(entries[0]):
            shared: dict[int, float] = defaultdict(float)
            for stem in stems:
                for at in self._senses_with[stem]:
                    shared[at] += self._weight({stem})
            for at, weight in shared.items():
                other, theirs = self._senses[at]
                cosine = weight / math.sqrt(self._weight(stems) * self._weight(theirs))
                # An entry with several senses is mostly used in the others.
                several = len(_SENSES.findall(other.meaning or ""))
                likeness[other] = max(likeness[other], cosine / (1 + several / 4))
        kept = [e for e, value in likeness.items() if value >= _LEAST_LIKENESS and e not in entries]
        return sorted(kept, key=lambda entry: (-round(likeness[entry], 6), entry.expression))

    def _senses_of(self, entry: DictionaryEntry) -> list[set[str]]:
        senses = map(_WORD.findall, _SENSES.split((entry.meaning or "").lower()))
        return [{w[:_STEM_LETTERS] for w in words if w not in self._ignored} for words in senses]

    def _weight(self, stems: set[str]) -> float:
        """The squared length of their vector."""
        count = len(self._senses) + 1
        return sum(math.log(count / len(self._senses_with[stem])) ** 2 for stem in stems)
