"""Dictionaries of expressions, and an index that spares parsing all their entries."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.datasets.wiktionary import plain_table, wiktionary_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.pattern import Pattern, parse
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, read_dictionary
from mwe_explorer.engine.formats.entries import plain_key

STARTER = "starter dictionary (model-written)"

_STEM_LETTERS = 3
_NOT_ALWAYS_THERE = re.compile(r"[(\[].*?[)\]]|\S*(?: ?/ ?\S*)+|\S*['’]\S*")
_WORD = re.compile(r"[^\W\d_]+")


def starter_entries(language: str) -> tuple[DictionaryEntry, ...]:
    path = Path(str(files("mwe_explorer.sample_data"))) / f"dictionary-{language}.tsv"
    return _entries(path, STARTER) if path.exists() else ()


def wiktionary_entries(language: str) -> tuple[DictionaryEntry, ...]:
    """None until `data get` has fetched the list."""
    wiktionary = wiktionary_of(language)
    if wiktionary is None or wiktionary.missing():
        return ()
    return _entries(plain_table(wiktionary), f"Wiktionary ({wiktionary.licence})")


@lru_cache(8)
def _entries(path: Path, source: str) -> tuple[DictionaryEntry, ...]:
    return read_dictionary(path, source=source, encoding="utf-8").entries


def all_entries(language: str, own: Iterable[DictionaryEntry] = ()) -> list[DictionaryEntry]:
    """Every dictionary's entries, in the order in which their meanings are preferred."""
    return [*own, *starter_entries(language), *wiktionary_entries(language)]


class Dictionaries:
    """The entries of all dictionaries, read with one corpus's lemmas."""

    def __init__(self, entries: Sequence[DictionaryEntry], corpus: Corpus) -> None:
        self.entries, self.corpus = entries, corpus
        self._patterns: dict[str, Pattern | None] = {}

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[DictionaryEntry]:
        return iter(self.entries)

    def look_up(self, expression: str) -> list[DictionaryEntry]:
        """The entries for `expression`, however it is inflected; the best meaning first."""
        found = [
            entry
            for asked in self.patterns(expression)
            for entry in self.possible(self._spellings_and_lemmas(asked))
            if any(self._is_form_of(asked, cited) for cited in self.patterns(entry.expression))
        ]
        # "fall out" is not explained by "falling out", if it has an entry of its own.
        spelt = [entry for entry in found if plain_key(entry.expression) == plain_key(expression)]
        return sorted(dict.fromkeys(spelt + found), key=lambda entry: entry.meaning is None)

    def entry(self, expression: str) -> DictionaryEntry | None:
        return next(iter(self.look_up(expression)), None)

    def possible(self, *sentences: Iterable[str]) -> list[DictionaryEntry]:
        """In order, the entries that might stand in a sentence with these spellings and lemmas."""
        rows = {
            row
            for stems in ({"", *map(stem, words)} for words in sentences)
            for one in stems
            for other, row in self._index.get(one, ())
            if other in stems
        }
        return [self.entries[row] for row in sorted(rows)]

    def pattern(self, expression: str) -> Pattern | None:
        """None for what is no expression."""
        if expression not in self._patterns:
            try:
                self._patterns[expression] = parse(expression, self.corpus)
            except ExplorerError:
                self._patterns[expression] = None
        return self._patterns[expression]

    def patterns(self, expression: str) -> tuple[Pattern, ...]:
        """One for each form that its slashes and brackets allow."""
        return pattern.forms if (pattern := self.pattern(expression)) else ()

    @cached_property
    def _index(self) -> dict[str, list[tuple[str, int]]]:
        """Rows by the stems of two words that every use of the entry has."""
        index, language = defaultdict(list), self.corpus.language
        for row, entry in enumerate(self.entries):
            one, other, *_ = *map(stem, _telling_words(entry.expression, language)), "", ""
            index[one].append((other, row))
        return index

    def _spellings_and_lemmas(self, pattern: Pattern) -> list[str]:
        return [name for word in pattern.words for name in (word.written, word.lemma)]

    def _is_form_of(self, asked: Pattern, cited: Pattern) -> bool:
        """Second readings count: *her* is a form of *one's*, and *fell* of *fall*."""
        vocabulary = self.corpus.vocabulary
        return len(asked.words) == len(cited.words) and all(
            mine.lemma == theirs.lemma
            or vocabulary.find_spelling(mine.written.lower()) in vocabulary.others(theirs.id)
            for mine, theirs in zip(asked.words, cited.words, strict=True)
        )


def stem(word: str) -> str:
    """What a word's forms share often enough, with its lemma's stem for the irregular ones."""
    return normal_form(word).casefold()[:_STEM_LETTERS]


def _telling_words(expression: str, language: Language) -> list[str]:
    """The words that no use goes without: the longest content words first, then small ones."""
    words = _WORD.findall(_NOT_ALWAYS_THERE.sub(" ", normal_form(expression).lower()))
    if words and language.separations(words[-1]):
        words.pop()  # "abgeben" is not to be seen in "gab ... ab"
    stop_words = language.stop_words or ()
    content = [w for w in words if len(w) >= _STEM_LETTERS and w not in stop_words]
    content = [w for w in content if w not in language.placeholders]
    small = [w for w in words[1:] if w in language.particles or w in language.prepositions]
    return [*sorted(content, key=len, reverse=True), *small]
