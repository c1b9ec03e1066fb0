"""Dictionaries of expressions, and an index that spares parsing all their entries."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.corpus.corpus import Corpus, corpus_of
from mwe_explorer.engine.corpus.languages import Language, language_of
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.datasets.wiktionary import plain_table, wiktionary_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.pattern import Pattern, PatternWord, parse
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, read_dictionary
from mwe_explorer.engine.formats.expression_column import plain_key

STARTER = "starter dictionary (model-written)"

_STEM_LETTERS = 3
_NOT_ALWAYS_THERE = re.compile(r"[(\[].*?[)\]]|\S*(?: ?/ ?\S*)+|\S*['’]\S*")
_IN_BRACKETS, _SPACED_SLASH = re.compile(r"[(\[].*?[)\]]"), re.compile(" ?/ ?")
_ENDING = re.compile(r"(.ing|.ed|e?.)$")
_WORD = re.compile(r"[^\W\d_]+")


@cache
def starter_entries(language: str) -> tuple[DictionaryEntry, ...]:
    """The first screen waits for them, so they bypass the reader that checks users' tables."""
    path = files("mwe_explorer.sample_data") / f"dictionary-{language}.tsv"
    rows = path.read_text("utf-8").splitlines()[1:] if path.is_file() else []
    cells = (row.split("\t") for row in rows)
    return tuple(DictionaryEntry(cited, kind, meaning, STARTER) for cited, kind, meaning in cells)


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


@cache
def installed_dictionaries(language: str) -> "Dictionaries":
    """The starter and the downloads, for whoever has no corpus."""
    return Dictionaries(all_entries(language), corpus_of(tokenise("a"), language_of(language)))


class _AskedWord(NamedTuple):
    names: frozenset[str]
    """Its spelling and its lemmas."""
    rows: frozenset[int]
    """The entries that have a word with one of their stems."""
    may_vary: bool
    is_content: bool


class Dictionaries:
    """The entries of all dictionaries, read with one corpus's lemmas."""

    def __init__(self, entries: Sequence[DictionaryEntry], corpus: Corpus) -> None:
        self.entries, self.corpus = entries, corpus
        self._patterns: dict[str, Pattern | None] = {}
        self._word = lru_cache(2**17)(self._asked_word)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[DictionaryEntry]:
        return iter(self.entries)

    def look_up(self, expression: str) -> list[DictionaryEntry]:
        """The entries for `expression`, however it is inflected; the best meaning first."""
        found = [
            entry
            for entry in self._with_words_of(expression)
            for asked in self.patterns(expression)
            if any(self._is_form_of(asked, cited) for cited in self.patterns(entry.expression))
        ]
        # "fall out" is not explained by "falling out", if it has an entry of its own.
        spelt = [entry for entry in found if plain_key(entry.expression) == plain_key(expression)]
        return sorted(dict.fromkeys(spelt + found), key=lambda entry: entry.meaning is None)

    def entry(self, expression: str) -> DictionaryEntry | None:
        return next(iter(self.look_up(expression)), None)

    def possible(self, *sentences: Iterable[str]) -> list[DictionaryEntry]:
        """In order, the entries that might stand in a sentence with these spellings and lemmas."""
        language = self.corpus.language
        rows = {
            row
            for starts in map(_starts_of, sentences)
            for one in starts
            for others, row in self._index.get(one, ())
            if starts.issuperset(others)
            and not any(map(starts.isdisjoint, _needs(self.entries[row].expression, language)))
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
    def _index(self) -> dict[str, list[tuple[tuple[str, ...], int]]]:
        """Each row under one of its telling starts, and with all of them."""
        index, language = defaultdict(list), self.corpus.language
        for row, entry in enumerate(self.entries):
            starts = _telling_starts(entry.expression, language)
            index[starts[0] if starts else ""].append((starts, row))
        return index

    @cached_property
    def _rows_with(self) -> dict[str, set[int]]:
        """Rows by the stem of each of their words."""
        rows = defaultdict(set)
        for row, entry in enumerate(self.entries):
            for word in _WORD.findall(entry.expression):
                rows[stem(word)].add(row)
        return dict(rows)

    def _with_words_of(self, expression: str) -> list[DictionaryEntry]:
        """The few entries that are worth parsing: they have its words, and it has theirs."""
        words = list(map(self._word, _WORD.findall(_NOT_ALWAYS_THERE.sub(" ", expression))))
        fixed = [word for word in words if not word.may_vary]
        content = [word for word in fixed if word.is_content]
        having = [word.rows for word in (content if len(content) > 1 else fixed or words)]
        rows = frozenset.intersection(*having) if having else range(len(self) * ("/" in expression))
        if not rows:
            return []
        language = self.corpus.language
        starts = _starts_of(n for word in _WORD.findall(expression) for n in self._word(word).names)
        entries = (self.entries[row] for row in sorted(rows))
        return [e for e in entries if starts.issuperset(_telling_starts(e.expression, language))]

    def _asked_word(self, word: str) -> _AskedWord:
        language, names = self.corpus.language, _readings(normal_form(word), self.corpus)
        slots = (language.object_starts, language.placeholders, language.infinitive_markers)
        return _AskedWord(
            names,
            frozenset().union(*(self._rows_with.get(stem(name), ()) for name in names)),
            may_vary=not all(map(names.isdisjoint, slots)),
            is_content=names.isdisjoint(language.stop_words or ()),
        )

    def _is_form_of(self, asked: Pattern, cited: Pattern) -> bool:
        """Second readings count: *her* is a form of *one's*, and *fell* of *fall*."""
        ours, theirs = self._without_article(asked), self._without_article(cited)
        return len(ours) == len(theirs) and all(
            mine.lemma == other.lemma or other.lemma in self._word(mine.written).names
            for mine, other in zip(ours, theirs, strict=True)
        )

    def _without_article(self, pattern: Pattern) -> tuple[PatternWord, ...]:
        """*last straw* is *the last straw*, but *at best* is not *at the best*."""
        words = pattern.words
        is_led = len(words) > 2 and words[0].lemma in self.corpus.language.articles
        return words[1:] if is_led and words[1].is_part else words


def _readings(word: str, corpus: Corpus) -> frozenset[str]:
    """Asking the corpus first spares loading the lemmatiser."""
    vocabulary = corpus.vocabulary
    if not (spelling := vocabulary.find_spelling(word)):
        return frozenset((word.lower(), *corpus.language.readings(word)))
    places = np.flatnonzero(vocabulary.other_spellings == spelling)
    others = vocabulary.other_starts.searchsorted(places, "right") - 1
    lemmas = (vocabulary.lemmas[at] for at in (vocabulary.lemma_of[spelling], *others))
    return frozenset((word.lower(), *lemmas))


@lru_cache(2**17)
def stem(word: str) -> str:
    """What a word's forms share often enough, with its lemma's stem for the irregular ones."""
    return normal_form(word).casefold()[:_STEM_LETTERS]


@lru_cache(2**16)
def _needs(expression: str, language: Language) -> list[set[str]]:
    """For each word that no use goes without: what can stand for it."""
    cited = _IN_BRACKETS.sub(" ", _SPACED_SLASH.sub("/", expression)).split()
    variable = [language.placeholders, language.infinitive_markers, language.optional]
    variable += [language.articles, language.possessives, language.reflexives]
    needs = []
    for choices in (word.split("/") for word in cited if word.replace("/", "").isalpha()):
        names = {name for word in choices for name in (word.lower(), *language.readings(word))}
        if all(map(names.isdisjoint, variable)) and not any(map(language.separations, names)):
            needs.append({normal_form(name).casefold() for name in names})
    return needs


def _starts_of(words: Iterable[str]) -> set[str]:
    folded = [normal_form(word).casefold() for word in words]
    return {
        "",
        *folded,
        *(word[:end] for word in folded for end in range(_STEM_LETTERS, len(word))),
    }


@lru_cache(2**16)
def _telling_starts(expression: str, language: Language) -> tuple[str, ...]:
    """How two words start that no use goes without: the longest content words, or small ones."""
    text = unicodedata.normalize("NFKC", expression).lower()
    is_plain = text.replace(" ", "").isalpha()  # as most are, which spares two searches
    words = text.split() if is_plain else _WORD.findall(_NOT_ALWAYS_THERE.sub(" ", text))
    if words and language.separations(words[-1]):
        words.pop()  # "abgeben" is not to be seen in "gab ... ab"
    stop_words, slots = language.stop_words or (), language.placeholders
    content = [w for w in words if len(w) >= _STEM_LETTERS and not (w in stop_words or w in slots)]
    content.sort(key=len, reverse=True)
    if len(content) < 2:
        content += [word for word in words[1:] if word in language.adpositions]
    return tuple(map(_without_ending, content[:2]))


@lru_cache(2**16)
def _without_ending(word: str) -> str:
    return max(stem(word), _ENDING.sub("", word.casefold()), key=len)
