"""Dictionaries of expressions, and the index that spares parsing all their entries.

Parsing them takes seconds, so the index goes by how an entry's words start. It narrows the search,
and an expression's key, or the matcher in a text, then decides. So an entry is not found for an
expression that lacks its irregular form: *as it is* does not get the meaning of *as it were*.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from importlib.resources import files
from pathlib import Path

from mwe_explorer.engine.corpus.corpus import Corpus, corpus_of
from mwe_explorer.engine.corpus.languages import Language, language_of
from mwe_explorer.engine.corpus.languages.marks import unaccented
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.datasets.wiktionary import plain_table, wiktionary_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.notation import forms_of, unquoted
from mwe_explorer.engine.expressions.pattern import Pattern, parse
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.expressions.readings import possible_lemmas
from mwe_explorer.engine.expressions.verb_idioms import VerbIdiom, verb_idioms
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, read_dictionary
from mwe_explorer.engine.formats.expression_column import plain_key

STARTER = "starter dictionary (model-written)"

Index = dict[str, dict[str, list[int]]]

_INVARIABLE = ("prepositional phrase", "fixed phrase")
_VERBAL = ("verb idiom", "phrasal verb")
_STEM_LETTERS = 3
_NOT_ALWAYS_THERE = re.compile(r"[(\[].*?[)\]]|\S*(?: ?/ ?\S*)+|\S*['’]\S*")
_IN_BRACKETS, _SPACED_SLASH = re.compile(r"[(\[].*?[)\]]"), re.compile(" ?/ ?")
_ENDING = re.compile(r"(.ing|.ed|ies|e?.)$")
# It spares asking the lemmatiser. Any other word that it shortens still starts as it did.
_JOINED_PRONOUNS = re.compile(r"(?:(?<=\w{3})[áéí]r|(?<=r))(?:[scln][eiao]s?)+$")
_WORD = re.compile(r"[^\W\d_]+")


@cache
def starter_entries(language: str) -> tuple[DictionaryEntry, ...]:
    """The first screen waits for these, so they bypass the reader that checks users' tables."""
    transparent = set(_shipped_lines(f"transparent-{language}.txt"))
    cells = (row.split("\t") for row in _shipped_lines(f"dictionary-{language}.tsv")[1:])
    return tuple(
        DictionaryEntry(cited, kind, meaning, STARTER, cited in transparent)
        for cited, kind, meaning in cells
    )


def _shipped_lines(name: str) -> list[str]:
    path = files("mwe_explorer.sample_data") / name
    return path.read_text("utf-8").splitlines() if path.is_file() else []


def wiktionary_entries(language: str) -> tuple[DictionaryEntry, ...]:
    """Return the list's entries, of which there are none until `data get` has fetched it."""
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
    """Return the starter and the downloads, for a caller that has no corpus."""
    return Dictionaries(all_entries(language), corpus_of(tokenise("a"), language_of(language)))


class Dictionaries:
    """The entries of all dictionaries, read with one corpus's lemmas."""

    def __init__(
        self,
        entries: Sequence[DictionaryEntry],
        corpus: Corpus,
        index: Callable[[], Index] | None = None,
    ) -> None:
        """Whoever keeps the `index_of` these entries gives it as `index`."""
        self.entries, self.corpus = entries, corpus
        self._make_index = index or partial(index_of, entries, corpus.language)
        self._patterns: dict[str, Pattern | None] = {}
        self.names = lru_cache(2**17)(self._names_of)
        self.needs = lru_cache(2**16)(self._needs_of)
        self.verb_idioms = lru_cache(2**16)(self._verb_idioms_of)
        self.within = lru_cache(64)(self._within)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[DictionaryEntry]:
        return iter(self.entries)

    def look_up(self, expression: str) -> list[DictionaryEntry]:
        """Return the entries with a form that has the key of `expression`, the best first."""
        found = [
            entry
            for entry in self.within(expression)
            if any(
                cited.key == asked.key
                and self.fits(entry, cited, [word.written for word in asked.words])
                for cited in self.patterns(entry.expression)
                for asked in self.patterns(expression)
            )
        ]
        # "fall out" is not explained by "falling out", if it has an entry of its own.
        spelt = [entry for entry in found if plain_key(entry.expression) == plain_key(expression)]
        return sorted(dict.fromkeys(spelt + found), key=lambda entry: entry.meaning is None)

    def fits(self, entry: DictionaryEntry, form: Pattern, written: Sequence[str]) -> bool:
        """Tell whether words with the lemmas of a form of an entry are that entry.

        Where lemmas hide gender, case and fused articles, a phrase that never inflects must also
        be worded as it is cited: *au fond* is not *à fond*, nor *del nuevo* *de nuevo*.
        """
        language = self.corpus.language
        if entry.kind not in _INVARIABLE or not (language.has_agreement or language.optional):
            return True
        if len(written) != len(form.words):
            return False
        return all(
            is_worded_as(cited, word, language, is_last=cited is form.words[-1])
            for cited, word in zip(form.words, written, strict=True)
        )

    def entry(self, expression: str) -> DictionaryEntry | None:
        return next(iter(self.look_up(expression)), None)

    def possible(self, *sentences: Iterable[str]) -> list[DictionaryEntry]:
        """Return, in order, the entries that might stand in one of the sentences, of which each
        is given as its spellings and lemmas."""
        rows = {
            row
            for starts in map(_starts_of, sentences)
            for start in starts
            for second in self._index.get(start, {}).keys() & starts
            for row in self._index[start][second]
            if not any(map(starts.isdisjoint, self.needs(self.entries[row].expression)))
        }
        return [self.entries[row] for row in sorted(rows)]

    def keys(self, expression: str) -> set[str]:
        """Return the key of each form that its slashes and brackets allow."""
        return {form.key for form in self.patterns(expression)}

    def pattern(self, expression: str) -> Pattern | None:
        """Return the pattern of `expression`, or None if it is no expression."""
        if expression not in self._patterns:
            cited = (
                f'"{expression}"'
                if _hides_pronoun(expression, self.corpus.language)
                else expression
            )
            try:
                self._patterns[expression] = parse(cited, self.corpus)
            except ExplorerError:
                self._patterns[expression] = None
        return self._patterns[expression]

    def patterns(self, expression: str) -> tuple[Pattern, ...]:
        """Return a pattern for each form that its slashes and brackets allow."""
        return pattern.forms if (pattern := self.pattern(expression)) else ()

    @cached_property
    def variable_words(self) -> frozenset[str]:
        """These are the words that a citation and a use need not share."""
        language = self.corpus.language
        slots = language.placeholders | language.infinitive_markers | language.optional
        slots |= language.negatives.union(language.moving_pronouns)
        slots |= language.further_slot_words
        return slots | language.articles | language.possessives | language.reflexives

    def _verb_idioms_of(self, entry: DictionaryEntry) -> tuple[VerbIdiom, ...]:
        """Return each form of a verb idiom taken apart, or none if it is matched as a whole."""
        language, expression = self.corpus.language, entry.expression
        if not language.moving_pronouns or unquoted(expression):
            return ()
        if entry.kind not in _VERBAL:
            forms = () if entry.kind not in (None, "simile") else self.patterns(expression)
            if not any(form.opens_with_verb or form.has_free_verb for form in forms):
                return ()
        try:
            written = forms_of(expression, language)
        except ExplorerError:
            return ()
        return tuple(idiom for form in written for idiom in verb_idioms(form, self.corpus))

    def _within(self, expression: str) -> list[DictionaryEntry]:
        """Return the entries that might stand among its words."""
        if not self.entries:
            return []
        return self.possible(name for word in words_in(expression) for name in self.names(word))

    @cached_property
    def _index(self) -> Index:
        return self._make_index()

    def _names_of(self, word: str) -> frozenset[str]:
        """Return a word's spelling and every lemma that it can have, in either letter case."""
        word = normal_form(word)
        spellings = {word, word.lower()}
        if self.corpus.language.capitalises_nouns:
            spellings.add(word.capitalize())
        lemmas = (lemma for each in spellings for lemma in possible_lemmas(each, self.corpus))
        return frozenset(normal_form(name).casefold() for name in (word, *lemmas))

    def _needs_of(self, expression: str) -> list[frozenset[str]]:
        """Return, for each word that no use of an entry goes without, what can stand for it."""
        language = self.corpus.language
        needs = []
        words = _IN_BRACKETS.sub(" ", _SPACED_SLASH.sub("/", expression)).split()
        for word in words:
            if not word.replace("/", "").isalpha() or _may_be_absent(word, words, language):
                continue
            forms = [form for form in word.split("/") if form]
            if len(words) == 2:
                forms += [other for form in forms for other in language.agreeing_forms(form)]
            names = frozenset[str]().union(*map(self.names, forms))
            if names.isdisjoint(self.variable_words) and not any(map(language.separations, names)):
                needs.append(names)
        return needs


def index_of(entries: Sequence[DictionaryEntry], language: Language) -> Index:
    """List each row under its two telling starts. One that it lacks is empty."""
    index: Index = defaultdict(dict)
    for row, entry in enumerate(entries):
        first, second, *_ = *_telling_starts(entry.expression, language), "", ""
        index[first].setdefault(second, []).append(row)
    return index


def _hides_pronoun(expression: str, language: Language) -> bool:
    """Tell whether its lemmas lack all that makes it an idiom, so that a corpus can only be
    searched for its spelling: *farcela* would be every use of *fare*."""
    verb, _, rest = expression.partition(" ")
    if not verb.isalpha() or (rest and rest not in language.prepositions):
        return False
    pronouns = language.joined_pronouns(verb)
    return bool(pronouns) and (not rest or pronouns != (language.any_reflexive,))


def is_worded_as(cited: PatternWord, word: str, language: Language, *, is_last: bool) -> bool:
    """Tell whether a word with the lemma of a cited one has its form too. A possessive may be
    anyone's, and a last link may fuse with what follows: *à cause du*, *parce qu'*."""
    if word.lower() == cited.written.lower():
        return True
    if cited.lemma in (language.any_possessive, language.any_reflexive):
        return True
    if is_last and (cited.lemma in language.prepositions or cited.lemma in language.subordinators):
        return True
    one, other = (language.todays_spelling(normal_form(each)) for each in (cited.written, word))
    if len(other) <= 2 and word.islower():  # the accent makes another word: "a mão", "à mão"
        one, other = one.casefold(), other.casefold()
    else:
        one, other = unaccented(one.casefold()), unaccented(other.casefold())
    if not (one.endswith("'") or other.endswith("'") or other in language.elisions):
        return one == other
    shorter, longer = sorted((one.removesuffix("'"), other.removesuffix("'")), key=len)
    return longer.startswith(shorter) and len(longer) <= len(shorter) + 1


def words_in(expression: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", expression))


def _starts_of(words: Iterable[str]) -> set[str]:
    """Return the words and every beginning of them that the index can hold."""
    folded = [normal_form(word).casefold() for word in words]
    return {
        "",
        *folded,
        *(word[:end] for word in folded for end in range(_STEM_LETTERS, len(word))),
    }


@lru_cache(2**16)
def _telling_starts(expression: str, language: Language) -> tuple[str, ...]:
    """Return the starts of two words that every use has: the longest content words if there are
    two, and else prepositions or particles."""
    text = unicodedata.normalize("NFKC", expression).lower()
    is_plain = text.replace(" ", "").isalpha()  # as most are, which spares two searches
    words = text.split() if is_plain else _WORD.findall(_NOT_ALWAYS_THERE.sub(" ", text))
    if words and language.separations(words[-1]):
        words.pop()  # "abgeben" is not to be seen in "gab ... ab"
    if language.moving_pronouns:
        words = _without_what_moves(words, language)
    stop_words, slots = language.stop_words or (), language.placeholders
    content = [w for w in words if len(w) >= _STEM_LETTERS and not (w in stop_words or w in slots)]
    content.sort(key=len, reverse=True)
    if len(content) < 2:
        content += [word for word in words[1:] if word in language.adpositions]
    return tuple(map(_without_ending, content[:2]))


def _without_what_moves(words: list[str], language: Language) -> list[str]:
    """Leave out what a use need not have as it is cited: the finite verb of *es gibt*, the pronoun
    of *darse*, and open slots."""
    first = next(iter(words), "")
    is_reflexive = first in (language.any_reflexive, language.reflexive_citation)
    if first in language.moving_pronouns and not is_reflexive:
        words = words[2:]
    if not language.prepositions.isdisjoint(words):
        words = [word for word in words if not _may_be_absent(word, words, language)]
    if language.further_slots:
        return [word for word in words if word not in language.further_slot_words]
    return [_JOINED_PRONOUNS.sub("", word) for word in words]


def _may_be_absent(word: str, words: list[str], language: Language) -> bool:
    """Tell whether it is a preposition that a pronoun can replace: *darauf*, *en faire partie*."""
    if not language.moving_pronouns or word not in language.prepositions:
        return False
    following = words[words.index(word) + 1 :]
    return word == words[-1] or following[0] in language.placeholders


@lru_cache(2**16)
def _without_ending(word: str) -> str:
    return max(
        normal_form(word).casefold()[:_STEM_LETTERS], _ENDING.sub("", word.casefold()), key=len
    )
