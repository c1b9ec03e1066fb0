"""The corpora that discovery is fitted and measured on, with what dictionaries and people say.

To add a corpus, give it a line in `SOURCES`.
"""

import csv
import shutil
import zlib
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from mwe_explorer.engine.build.candidates import batches, word_ranges
from mwe_explorer.engine.build.corpus import build_corpus
from mwe_explorer.engine.build.sifting import (
    counted_stem_shares,
    not_yet_measured,
    sift_patterns,
    sift_runs,
)
from mwe_explorer.engine.build.space import space_built
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.build.unpacking import unpack_files
from mwe_explorer.engine.build.workers import open_local_workers
from mwe_explorer.engine.compositionality.control import ControlCurve
from mwe_explorer.engine.compositionality.measures import Measures, measures_and_signals
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.readers import ReadOptions, find_sources
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.datasets.demo import demo_files
from mwe_explorer.engine.datasets.wiktionary import english_senses
from mwe_explorer.engine.expressions.dictionaries import starter_entries
from mwe_explorer.engine.expressions.discovery import selection
from mwe_explorer.engine.expressions.discovery.free_pairs import free_pairs_among, sample_by_uses
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES, propose
from mwe_explorer.engine.expressions.discovery.run_counts import RunCounts
from mwe_explorer.engine.expressions.discovery.selection import Proposed
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse, pattern_of
from mwe_explorer.engine.expressions.whole_forms import forms_in
from mwe_explorer.engine.models.layers import input_table
from mwe_explorer.engine.storage import parts, stored_arrays
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.stored_build import open_space

FOLDS = 3
_NO_RULES = "nl"
_OPTIONS = BuildOptions()


@dataclass(frozen=True)
class Source:
    language: str
    folder: str | None
    """Under DATA/corpora. None is the demo."""
    files: tuple[int | None, int | None] = (None, None)
    """The start and the end of its share of the folder's files."""


SOURCES = {
    "demo": Source("en", None),
    "novels": Source("en", "novels"),
    "en": Source("en", "enwiki"),
    "wiki": Source("en", "enwiki", (None, 4)),
    "wiki-b": Source("en", "enwiki", (4, None)),
    "de-a": Source("de", "bundestag", (None, 2)),
    "de-b": Source("de", "bundestag", (2, None)),
    **{code: Source(code, f"novels-{code}") for code in ("fr", "es", "it", "pt")},
}


def wiktionary_of(language, published):
    """Return the entries of a language's list."""
    [path] = (published / f"wiktionary-{language}").iterdir()
    if path.suffix == ".yml":
        return list(english_senses(path))
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row.get("headword") or row["expression"] for row in rows]


@dataclass(frozen=True)
class Examples:
    """Some phrases' signals, and which dictionaries have them."""

    table: np.ndarray
    is_listed: np.ndarray
    """In Wiktionary."""
    in_starter: np.ndarray
    folds: np.ndarray
    """An expression is in the same fold in every corpus."""

    @classmethod
    def joined(cls, pieces):
        return cls(*(np.concatenate([getattr(p, f.name) for p in pieces]) for f in fields(cls)))

    def held_out(self, models):
        """Return each row's log odds by the one of `models` that left its fold out."""
        log_odds = np.zeros(len(self.table), np.float32)
        for fold, model in enumerate(models):
            rows = self.folds == fold
            log_odds[rows] = model(self.table[rows])[:, 0]
        return log_odds


@dataclass(frozen=True)
class Measured:
    """Phrases as the ranker meets them, but that their `log_odds` are yet to be given."""

    measures: Measures
    examples: Examples

    def by(self, networks):
        """Return the measures, with the odds of the networks that did not see their labels."""
        return replace(self.measures, log_odds=self.examples.held_out(networks))


class Study:
    """One corpus. It is indexed in `work` when it is first needed."""

    def __init__(self, name, data, work, *, has_rules=True):
        """Without `has_rules`, the corpus is seen as in a language that has no word lists."""
        self.name = name
        self._data = data
        self._work = work
        self._has_rules = has_rules

    @cached_property
    def _folder(self):
        """Only the corpus and its space are built, since the later stages need the models."""
        folder, source = self._work / self.name, SOURCES[self.name]
        if folder.exists():
            return folder
        files = [demo_files() / "speeches"]
        if source.folder:
            files = sorted((self._data / "corpora" / source.folder).iterdir())[slice(*source.files)]
        draft = folder.with_name(f"{self.name}-draft")
        shutil.rmtree(draft, ignore_errors=True)
        (scratch := draft / "shards").mkdir(parents=True)
        with open_local_workers(1) as workers:
            runner = StageRunner(workers, None)
            text = unpack_files(find_sources(files), ReadOptions(), scratch, runner)
            build_corpus(draft, text, _OPTIONS, language_of(source.language), runner)
            with space_built(draft, _OPTIONS.settings, runner):
                shutil.rmtree(scratch)
        return draft.rename(folder)

    @cached_property
    def _as_built(self):
        return parts.CORPUS.load(self._folder)

    @cached_property
    def corpus(self):
        corpus = self._as_built
        if self._has_rules:
            return corpus
        vocabulary = corpus.vocabulary
        tag_counts = np.zeros_like(vocabulary.tag_counts)
        tag_counts[:, Tag.NONE] = vocabulary.counts
        verbs = np.zeros_like(vocabulary.verbs)
        untagged = replace(vocabulary, tag_counts=tag_counts, has_tags=False, verbs=verbs)
        tags = np.zeros_like(corpus.tags)
        return replace(corpus, language_code=_NO_RULES, vocabulary=untagged, tags=tags)

    @cached_property
    def space(self):
        return open_space(self._folder, self.corpus, _OPTIONS.settings)

    @property
    def language(self):
        return language_of(SOURCES[self.name].language)

    @cached_property
    def controls(self):
        return ControlCurve.of(self._kept("free-pairs", Measures, self._free_pairs))

    @cached_property
    def entries(self):
        """Wiktionary's idioms, as patterns."""
        return self._patterns(wiktionary_of(self.language.code, self._data / "published"))

    @cached_property
    def starter_entries(self):
        return self._patterns(entry.expression for entry in starter_entries(self.language.code))

    def skeleton(self, lemmas):
        """Two expressions are the same if these are."""
        return " ".join(lemma for lemma in lemmas if lemma not in self._left_out)

    def skeletons(self, key):
        return [self.skeleton(form.split(" ")) for form in forms_in(key)]

    @cached_property
    def proposals(self):
        """Each range of words' proposals, with their examples."""
        names, found = list(self.corpus.vocabulary.lemmas), []
        for words in word_ranges(self.corpus):
            each = propose(words, self.corpus)
            runs = ([names[at] for at in run if at] for run in each.phrases.lemmas.tolist())
            skeletons = [[self.skeleton(run)] for run in runs]
            found.append((each, self._examples(np.vstack(list(each.signal_tables())), skeletons)))
        return found

    def candidates(self, pruners):
        """Return what a build would measure, had no pruner seen the label of what it judges.

        That is slow, so they are kept in `work`. `pruners` is called only if they are missing.
        """
        return self._kept("candidates", Measured, lambda: self._candidates(pruners()))

    def judged(self, items, min_frequency=MIN_USES):
        """Return those of some judgements that have enough uses, and their `Measured`."""
        patterns = [parse(item.expression, self.corpus) for item in items]
        found = find_all(patterns, self.corpus)
        rows = [row for row, uses in enumerate(found) if len(uses) >= min_frequency]
        matches = [(patterns[row], found[row]) for row in rows]
        measures, signals = measures_and_signals(matches, self.corpus, self.space)
        return [items[row] for row in rows], self._measured(measures, input_table(signals))

    def measured(self, patterns):
        """Return the `Measured` of those that have enough uses."""
        matches = zip(patterns, find_all(patterns, self.corpus), strict=True)
        matches = [match for match in matches if len(match[1]) >= MIN_USES]
        measures, signals = measures_and_signals(matches, self.corpus, self.space)
        return self._measured(measures, input_table(signals))

    def _kept(self, what, kind, make):
        folder = self._work / what / (self.name if self._has_rules else f"{self.name}-bare")
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft = folder.with_name(f"{folder.name}-draft")
            stored_arrays.save(draft, make())
            draft.rename(folder)
        return stored_arrays.load(folder, kind)

    def _free_pairs(self):
        corpus = self.corpus
        proposals = (propose(words, corpus) for words in word_ranges(corpus))
        pairs = [free_pairs_among(each.every_run, each.every_count, corpus) for each in proposals]
        runs = sample_by_uses(np.vstack(pairs), corpus)[:, 1:].tolist()
        patterns = [pattern_of(run, corpus) for run in runs]
        matches = list(zip(patterns, find_all(patterns, corpus), strict=True))
        return measures_and_signals(matches, corpus, self.space)[0]

    def _candidates(self, pruners):
        corpus, space = self.corpus, self.space
        proposed = Proposed.joined([Proposed.of(p, x.held_out(pruners)) for p, x in self.proposals])
        chosen = proposed.take(selection.chosen_among(proposed, corpus))
        counted = [RunCounts.of(each.every_run, each.every_count) for each, _ in self.proposals]
        runs = RunCounts.joined(counted)
        shares = selection.with_stem_shares(chosen, runs, corpus)
        pieces = [
            sift_runs(chosen.take(rows), shares[rows], corpus, space)
            for rows in batches(chosen, corpus)
        ]
        others = (pattern for piece in pieces for pattern in piece.others)
        missing = not_yet_measured(others, (key for p in pieces for key in p.measures.keys), corpus)
        shares = counted_stem_shares(missing, runs, corpus)
        pieces.append(sift_patterns(missing, shares, corpus, space))
        measures = Measures.joined([piece.measures for piece in pieces])
        return self._measured(measures, np.vstack([piece.signals for piece in pieces]))

    def _measured(self, measures, table):
        return Measured(measures, self._examples(table, list(map(self.skeletons, measures.keys))))

    def _examples(self, table, skeletons):
        """`skeletons` holds those of each row's forms."""
        # A listed form's fold counts, or another corpus would teach its label.
        named = [
            min(forms, key=lambda form: (form not in self.listed, form)) for forms in skeletons
        ]
        return Examples(
            table,
            np.array([each in self.listed for each in named], bool),
            np.array([not self._in_starter.isdisjoint(forms) for forms in skeletons], bool),
            np.array([zlib.crc32(each.encode()) % FOLDS for each in named], int),
        )

    @cached_property
    def listed(self):
        return {self.skeleton(word.lemma for word in each.words) for each in self.entries}

    @cached_property
    def _in_starter(self):
        return {self.skeleton(word.lemma for word in each.words) for each in self.starter_entries}

    @cached_property
    def _left_out(self):
        rules = self.language
        slots = {rules.any_possessive, rules.any_reflexive}
        return rules.articles | rules.possessives | rules.reflexives | slots

    def _patterns(self, expressions):
        corpus = self._as_built
        usable = [each for each in expressions if " " in each and len(each.split()) < 11]
        forms = [form for each in usable for form in parse(each, corpus).forms]
        return [p for p in forms if " " in self.skeleton(word.lemma for word in p.words)]
