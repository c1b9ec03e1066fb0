"""The corpora that discovery is fitted and measured on, with what dictionaries and people say.

To add a corpus, give it a line in `SOURCES`. A new language also needs its line in `WIKTIONARIES`.
"""

import csv
import zlib
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import row_hashes
from mwe_explorer.engine.build.candidates import batches, word_ranges
from mwe_explorer.engine.compositionality.measures import Measures, measures_and_signals
from mwe_explorer.engine.datasets.demo import demo_files
from mwe_explorer.engine.expressions.dictionaries import starter_entries
from mwe_explorer.engine.expressions.discovery import selection
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES, propose
from mwe_explorer.engine.expressions.discovery.selection import Proposed
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse, pattern_of
from mwe_explorer.engine.models.layers import input_table
from mwe_explorer.engine.storage import stored_arrays
from tests.training.command import workspace_of

FOLDS = 3
_NO_RULES = "nl"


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
}


def _english_idioms(published):
    lines = (published / "wiktionary-en/idioms.yml").read_text("utf-8").splitlines()
    prefix = "  lemma: "
    return [line.removeprefix(prefix).strip("'\"") for line in lines if line.startswith(prefix)]


def _german_idioms(published):
    with (published / "wiktionary-de/redewendungen_final.txt").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row["headword"] for row in rows]


WIKTIONARIES = {"en": _english_idioms, "de": _german_idioms}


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
    """One corpus. Its workspace is built in `work` when it is first needed."""

    def __init__(self, name, data, work, *, has_rules=True):
        """Without `has_rules`, the corpus is seen as in a language that has no word lists."""
        self.name = name
        self._data = data
        self._work = work
        self._has_rules = has_rules

    @cached_property
    def _contents(self):
        source = SOURCES[self.name]
        files = [demo_files() / "speeches"]
        if source.folder:
            files = sorted((self._data / "corpora" / source.folder).iterdir())[slice(*source.files)]
        return workspace_of(files, source.language, self._work / self.name)._contents

    @cached_property
    def corpus(self):
        corpus = self._contents.build.corpus
        return corpus if self._has_rules else replace(corpus, language_code=_NO_RULES)

    @property
    def language(self):
        return self._contents.build.corpus.language

    @property
    def controls(self):
        return self._contents.scorer.setting.controls

    @cached_property
    def entries(self):
        """Wiktionary's idioms, as patterns."""
        return self._patterns(WIKTIONARIES[self.language.code](self._data / "published"))

    def skeleton(self, lemmas):
        """Two expressions are the same if these are."""
        return " ".join(lemma for lemma in lemmas if lemma not in self._left_out)

    @cached_property
    def proposals(self):
        """Each range of words' proposals, with their examples."""
        names, found = list(self.corpus.vocabulary.lemmas), []
        for words in word_ranges(self.corpus):
            each = propose(words, self.corpus)
            runs = ([names[at] for at in run if at] for run in each.phrases.lemmas.tolist())
            found.append((each, self._examples(each.signals(), runs)))
        return found

    def candidates(self, pruners):
        """Return what a build would measure, had no pruner seen the label of what it judges.

        That is slow, so they are kept in `work`. `pruners` is called only if they are missing.
        """
        folder = self._work / "candidates" / (self.name if self._has_rules else f"{self.name}-bare")
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft = folder.with_name(f"{folder.name}-draft")
            stored_arrays.save(draft, self._candidates(pruners()))
            draft.rename(folder)
        return stored_arrays.load(folder, Measured)

    def judged(self, items, min_frequency=MIN_USES):
        """Return those of some judgements that have enough uses, and their `Measured`."""
        patterns = [parse(item.expression, self.corpus) for item in items]
        found = find_all(patterns, self.corpus)
        rows = [row for row, uses in enumerate(found) if len(uses) >= min_frequency]
        return [items[row] for row in rows], self._measured([(patterns[r], found[r]) for r in rows])

    def _candidates(self, pruners):
        corpus = self.corpus
        proposed = Proposed.joined([Proposed.of(p, x.held_out(pruners)) for p, x in self.proposals])
        chosen = proposed.take(selection.chosen_among(proposed, corpus))
        hashes = np.concatenate([row_hashes(each.every_run) for each, _ in self.proposals])
        counts = np.concatenate([each.every_count for each, _ in self.proposals])
        shares = selection.with_stem_shares(chosen, hashes, counts, corpus)
        pieces = []
        for rows in batches(chosen, corpus):
            patterns = [pattern_of(run, corpus) for run in chosen.take(rows).runs()]
            matches = list(zip(patterns, find_all(patterns, corpus), strict=True))
            pieces.append(self._measured(matches, shares[rows]))
        return Measured(
            Measures.joined([piece.measures for piece in pieces]),
            Examples.joined([piece.examples for piece in pieces]),
        )

    def _measured(self, matches, stem_shares=None):
        space = self._contents.build.space
        measures, signals = measures_and_signals(matches, self.corpus, space, stem_shares)
        return Measured(measures, self._examples(signals, (key.split() for key in measures.keys)))

    def _examples(self, signals, lemmas):
        skeletons = [self.skeleton(each) for each in lemmas]
        return Examples(
            input_table(signals),
            np.array([each in self._listed for each in skeletons], bool),
            np.array([each in self._in_starter for each in skeletons], bool),
            np.array([zlib.crc32(each.encode()) % FOLDS for each in skeletons], int),
        )

    @cached_property
    def _listed(self):
        return {self.skeleton(word.lemma for word in each.words) for each in self.entries}

    @cached_property
    def _in_starter(self):
        patterns = self._patterns(entry.expression for entry in starter_entries(self.language.code))
        return {self.skeleton(word.lemma for word in each.words) for each in patterns}

    @cached_property
    def _left_out(self):
        rules = self.language
        slots = {rules.any_possessive, rules.any_reflexive}
        return rules.articles | rules.possessives | rules.reflexives | slots

    def _patterns(self, expressions):
        corpus = self._contents.build.corpus
        usable = [each for each in expressions if " " in each and len(each.split()) < 11]
        forms = [form for each in usable for form in parse(each, corpus).forms]
        return [p for p in forms if " " in self.skeleton(word.lemma for word in p.words)]
