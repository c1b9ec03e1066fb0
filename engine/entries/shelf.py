"""A workspace's dictionaries: which it has, and what they say of its corpus."""

import os
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Mask, Strings
from mwe_explorer.engine.compositionality.measures import Measures, measure_uses
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.datasets.downloads import fetch
from mwe_explorer.engine.datasets.wiktionary import wiktionary_of
from mwe_explorer.engine.entries.cut_offs import CutOffs, Piece, rows_by_word
from mwe_explorer.engine.entries.synonyms import MeaningIndex, Synonym
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.dictionaries import (
    Dictionaries,
    Index,
    all_entries,
    index_of,
    starter_entries,
    wiktionary_entries,
)
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.matching import Match, find_all
from mwe_explorer.engine.expressions.whole_forms import is_piece
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, is_opaque, read_dictionary
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.cache import Cache
from mwe_explorer.engine.storage.store import Store


@dataclass(frozen=True)
class DictionarySummary:
    name: str
    entries: int
    """0 for a list that has yet to be downloaded."""
    credit: str
    licence: str | None = None
    is_own: bool = False


@dataclass(frozen=True)
class InDictionaries:
    """Which of some expressions a dictionary has, and which of those it has as opaque."""

    known: Mask
    opaque: Mask


@dataclass(frozen=True)
class _OccurringEntries:
    cited: Strings
    measures: Measures


class Shelf:
    """The dictionaries that a workspace has: the user's tables, the starter and any download."""

    def __init__(self, store: Store, cache: Cache, scorer: Scorer) -> None:
        self._store = store
        self._cache = cache
        self._scorer = scorer
        self._language = scorer.corpus.language_code
        self.revision = 0
        """It rises whenever a dictionary is added or removed."""

    @cached_property
    def current(self) -> Dictionaries:
        entries = all_entries(self._language, self._store.dictionaries.entries())
        corpus = self._scorer.corpus

        def index() -> Index:
            make = partial(index_of, entries, corpus.language)
            return self._cache.plain("dictionary index", self._stamp(entries), make)

        return Dictionaries(entries, corpus, index)

    def list(self) -> Records[DictionarySummary]:
        """In the order in which their meanings are preferred."""
        own = Counter(entry.source for entry in self._store.dictionaries.entries())
        found = [DictionarySummary(*each, "your table", is_own=True) for each in own.items()]
        if starter := starter_entries(self._language):
            found.append(DictionarySummary("starter", len(starter), "model-written"))
        if public := wiktionary_of(self._language):
            size = len(wiktionary_entries(self._language))
            found.append(DictionarySummary(public.name, size, public.credit, public.licence))
            if not size:
                note(f"'mwe-explorer data get {public.name}' downloads it.")
        return Records.of(found, DictionarySummary)

    def add(
        self,
        file: str | os.PathLike[str],
        *,
        name: str | None = None,
        encoding: str | None = None,
        expression_column: str | int | None = None,
        meaning_column: str | int | None = None,
    ) -> Sequence[str]:
        """Keep a table in the workspace, in place of any with its name, and say how it went."""
        name = " ".join((name or "").split())
        if not name and Path(file).is_fifo():  # every pipe is called 63, and would replace the last
            raise ExplorerError("A dictionary from a pipe has no name. Give it one with --name.")
        name = name or Path(file).name
        table = read_dictionary(
            Path(file),
            source=name,
            encoding=encoding,
            language=self._language,
            expression_column=expression_column,
            meaning_column=meaning_column,
        )
        done = "Replaced" if name in self._own_names() else "Added"
        self._store.dictionaries.replace(name, table.entries)
        self._renew()
        return [*table.notes, f"{done} {name}, with {counted(len(table.entries), 'expression')}."]

    def remove(self, name: str) -> None:
        if name not in (names := self._own_names()):
            yours = f"Yours are {', '.join(names)}" if names else "You have added none"
            raise ExplorerError(f"{name!r} is not one of your dictionaries. {yours}.")
        self._store.dictionaries.replace(name)
        self._renew()

    def download(self) -> None:
        """Fetch Wiktionary's list for this language. It then serves every workspace."""
        if (public := wiktionary_of(self._language)) is None:
            raise ExplorerError(
                f"There is no list for '{self._language}'. Add a table of your own."
            )
        fetch(public)
        self._renew()

    def entries(
        self, expressions: Sequence[str], measures: Measures, rows: Iterable[int]
    ) -> Sequence[DictionaryEntry | None]:
        """Return the entry that each is, given its row of `measures`: its own, or else one that
        is a cut-off piece of it, or one of which it is a cut-off piece."""
        pieces = [
            Piece(expression, measures.keys[row], int(measures.frequencies[row]))
            for expression, row in zip(expressions, rows, strict=True)
        ]
        found = {piece: self._entry_within(piece) for piece in pieces}
        rest = [piece for piece, entry in found.items() if entry is None]
        if rest:
            found.update(zip(rest, map(_naming_itself, self._cut_offs.entries(rest)), strict=True))
        return [found[piece] for piece in pieces]

    def entry(self, expression: str, measures: Measures, row: int) -> DictionaryEntry | None:
        return self.entries([expression], measures, [row])[0]

    def _entry_within(self, whole: Piece) -> DictionaryEntry | None:
        if entry := self.current.entry(whole.expression):
            return entry
        within = self.current.within(whole.expression) if whole.key.count(" ") > 1 else []
        return next((each for each in within if self._is_cut_off(each, whole.key)), None)

    def _is_cut_off(self, entry: DictionaryEntry, key: str) -> bool:
        pattern = self.current.pattern(entry.expression)
        if pattern is None or not is_piece(pattern.key, of=key):
            return False
        return self._scorer.key(entry.expression, pattern.key) == key

    def in_dictionaries(
        self, expressions: Sequence[str], measures: Measures, *, are_candidates: bool
    ) -> InDictionaries:
        def look_up() -> InDictionaries:
            entries = self.entries(expressions, measures, range(len(measures)))
            known = np.array([entry is not None for entry in entries], bool)
            return InDictionaries(known, np.array([is_opaque(entry) for entry in entries], bool))

        if not are_candidates:
            return look_up()
        transparent = (entry for entry in self.current if entry.is_transparent)
        stamp = f"{self._stamp(self.current)} {self._stamp(transparent)}"
        return self._cache.record("in dictionaries", stamp, InDictionaries, look_up)

    def occurring(self) -> tuple[tuple[str, ...], Measures]:
        """The entries that the corpus has, as they are cited, the commonest first."""
        dictionary, stamp = self.current, self._stamp(self.current)
        kept = self._cache.record(
            "dictionary entries", stamp, _OccurringEntries, lambda: self._search(dictionary)
        )
        return tuple(kept.cited), kept.measures

    def synonyms(self, expression: str) -> Sequence[Synonym]:
        """Entries that mean much the same as this one, and that the corpus has."""
        entries = self.current.look_up(expression)
        return self._meanings.used_synonyms(entries) if entries else []

    @cached_property
    def _cut_offs(self) -> CutOffs:
        dictionary = self.current
        make = partial(rows_by_word, dictionary)
        by_word = self._cache.plain("dictionary words", self._stamp(dictionary), make)
        return CutOffs(dictionary, by_word)

    @cached_property
    def _meanings(self) -> MeaningIndex:
        return MeaningIndex(self.current)

    def _search(self, dictionary: Dictionaries) -> _OccurringEntries:
        patterns, seen = {}, set[str]()
        for entry in dictionary:
            keys = {form.key for form in dictionary.patterns(entry.expression)}
            if not keys <= seen and (pattern := dictionary.pattern(entry.expression)):
                patterns[entry.expression] = pattern
                seen |= keys
        found = find_all([*patterns.values()], dictionary.corpus)
        matches = zip(patterns, zip(patterns.values(), found, strict=True), strict=True)
        return self._measured({cited: match for cited, match in matches if len(match[1])})

    def _measured(self, used: dict[str, Match]) -> _OccurringEntries:
        """Candidates were measured by the build. Rare entries get no score, so they go without
        the two slow parts: vectors, and the counts of their shorter forms."""
        scorer = self._scorer
        built = {cited: m for cited, m in used.items() if m[0].key in scorer.candidate_rows}
        rest = {cited: match for cited, match in used.items() if cited not in built}
        common = {cited: match for cited, match in rest.items() if len(match[1]) >= MIN_USES}
        rare = {cited: match for cited, match in rest.items() if cited not in common}
        pieces = (
            scorer.measure(tuple(built)),
            measure_uses([*common.values()], scorer.corpus, scorer.space),
            measure_uses([*rare.values()], scorer.corpus, None, np.ones((len(rare), 2))),
        )
        names, measures = [*built, *common, *rare], Measures.joined(pieces)
        order = np.argsort(-measures.frequencies, kind="stable")
        return _OccurringEntries(Strings.of(names[at] for at in order), measures.take(order))

    def _stamp(self, dictionary: Iterable[DictionaryEntry]) -> str:
        checksum = zlib.crc32("\n".join(entry.expression for entry in dictionary).encode())
        return str(checksum)

    def _own_names(self) -> Sequence[str]:
        return [*dict.fromkeys(entry.source for entry in self._store.dictionaries.entries())]

    def _renew(self) -> None:
        for name in ("current", "_cut_offs", "_meanings"):
            vars(self).pop(name, None)
        self.revision += 1


def _naming_itself(entry: DictionaryEntry | None) -> DictionaryEntry | None:
    """Beside a cut-off piece, a meaning says whose it is: *take care* has another of its own."""
    if entry is None or not entry.meaning:
        return entry
    return replace(entry, meaning=f"({entry.expression}) {entry.meaning}")
