"""Remakes the two models of discovery: the pruner of candidates, and the ranker `learned`.

They learn which phrases Wiktionary lists. `python -m tests.benchmarks.discovery` measures them.
"""

import csv
import warnings
import zlib
from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from mwe_explorer.engine.arrays import row_hashes
from mwe_explorer.engine.build.candidates import PRUNER, batches, word_ranges
from mwe_explorer.engine.compositionality.learned import RANKER
from mwe_explorer.engine.compositionality.measures import Measures, measures_and_signals
from mwe_explorer.engine.datasets.demo import demo_files
from mwe_explorer.engine.expressions.dictionaries import starter_entries
from mwe_explorer.engine.expressions.discovery import selection
from mwe_explorer.engine.expressions.discovery.proposals import propose
from mwe_explorer.engine.expressions.discovery.selection import Proposed
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse, pattern_of
from mwe_explorer.engine.models.layers import Dense, Perceptron, Scaler, input_table
from tests.training.command import command_line, workspace_of, write_model

FOLDS = 3
FARTHEST = 4.0
"""In standard deviations. A corpus unlike those that a model was fitted on must not run away."""
TRAINING_CORPORA = ("wiki", "de-a", "demo")
TEST_CORPORA = ("novels", "de-b")
"""The benchmark measures on these. The shipped models learn from them too."""


def wiktionary(published, language):
    if language == "en":
        lines = (published / "wiktionary-en/idioms.yml").read_text("utf-8").splitlines()
        return [line[9:].strip("'\"") for line in lines if line.startswith("  lemma: ")]
    with (published / "wiktionary-de/redewendungen_final.txt").open(encoding="utf-8") as file:
        return [row["headword"] for row in csv.DictReader(file, delimiter="\t", quoting=3)]


@dataclass
class Examples:
    table: np.ndarray
    targets: np.ndarray
    """1 for Wiktionary's idioms, a half for those that only the starter dictionary has."""
    folds: np.ndarray

    @classmethod
    def joined(cls, pieces):
        return cls(*(np.concatenate([getattr(p, f.name) for p in pieces]) for f in fields(cls)))


class Study:
    """One corpus, with every proposal's signals and what the dictionaries say of it."""

    def __init__(self, workspace, published):
        self.corpus, self.space = workspace._contents.build.corpus, workspace._contents.build.space
        self.language = self.corpus.language
        self.entries = self._patterns(wiktionary(published, self.language.code))
        self.listed = {self.skeleton(w.lemma for w in p.words) for p in self.entries}
        starter = self._patterns(entry.expression for entry in starter_entries(self.language.code))
        self.in_starter = {self.skeleton(w.lemma for w in p.words) for p in starter}

    def without_rules(self):
        """The same corpus as a language with no word lists would see it."""
        twin = copy(self)
        twin.corpus = replace(self.corpus, language_code="nl")
        vars(twin).pop("proposals", None)
        return twin

    def _patterns(self, expressions):
        usable = [each for each in expressions if " " in each and len(each.split()) < 11]
        forms = [form for each in usable for form in parse(each, self.corpus).forms]
        return [p for p in forms if " " in self.skeleton(word.lemma for word in p.words)]

    def skeleton(self, lemmas):
        """Two expressions are the same if these are."""
        return " ".join(lemma for lemma in lemmas if lemma not in self._left_out)

    @cached_property
    def _left_out(self):
        rules = self.language
        slots = {rules.any_possessive, rules.any_reflexive}
        return rules.articles | rules.possessives | rules.reflexives | slots

    def examples(self, signals, skeletons):
        table = input_table(signals)
        targets = [1 if s in self.listed else 0.5 * (s in self.in_starter) for s in skeletons]
        folds = [zlib.crc32(each.encode()) % FOLDS for each in skeletons]
        return Examples(table, np.array(targets, float), np.array(folds, int))

    @cached_property
    def proposals(self):
        """Each range of words' proposals, with their examples."""
        names, found = list(self.corpus.vocabulary.lemmas), []
        for words in word_ranges(self.corpus):
            each = propose(words, self.corpus)
            runs = (
                map(names.__getitem__, filter(None, run)) for run in each.phrases.lemmas.tolist()
            )
            found.append((each, self.examples(each.signals(), list(map(self.skeleton, runs)))))
        return found

    def candidates(self, pruners):
        """What a build would measure, if each proposal met the pruner that never saw its label."""
        proposed = Proposed.joined(
            [Proposed.of(p, held_out(pruners, x)) for p, x in self.proposals]
        )
        chosen = proposed.take(selection.chosen_among(proposed, self.corpus))
        hashes = np.concatenate([row_hashes(each.every_run) for each, _ in self.proposals])
        counts = np.concatenate([each.every_count for each, _ in self.proposals])
        shares = selection.with_stem_shares(chosen, hashes, counts, self.corpus)
        pieces, examples = [], []
        for rows in batches(chosen, self.corpus):
            patterns = [pattern_of(run, self.corpus) for run in chosen.take(rows).runs()]
            matches = list(zip(patterns, find_all(patterns, self.corpus), strict=True))
            measures, signals = measures_and_signals(matches, self.corpus, self.space, shares[rows])
            pieces.append(measures)
            examples.append(
                self.examples(signals, [self.skeleton(k.split()) for k in measures.keys])
            )
        return Measures.joined(pieces), Examples.joined(examples)


class Corpora:
    """The corpora by name. Each is built in `work` when it is first asked for."""

    def __init__(self, data, work):
        self._data = data
        self._work = work
        self._studies = {}

    def __getitem__(self, name):
        if name not in self._studies:
            workspace = workspace_of(*self._sources()[name], self._work / name)
            self._studies[name] = Study(workspace, self._data / "published")
        return self._studies[name]

    def for_training(self, names):
        """The last is given a second time, as a language with no word lists would see it."""
        return [*(self[name] for name in names), self[names[-1]].without_rules()]

    def _sources(self):
        enwiki, novels, bundestag = (
            sorted((self._data / "corpora" / name).iterdir())
            for name in ("enwiki", "novels", "bundestag")
        )
        return {
            "wiki": (enwiki[:4], "en"),
            "demo": ([demo_files() / "speeches"], "en"),
            "de-a": (bundestag[:2], "de"),
            "novels": (novels, "en"),
            "de-b": (bundestag[2:], "de"),
            "en": (enwiki, "en"),
        }


def fit(sets, units, networks, kept, epochs, without=None):
    """The mean of some networks' log odds. Each learns from all idioms and a share of the rest."""
    examples = Examples.joined(sets)
    table, targets, folds = examples.table, examples.targets, examples.folds
    known = np.ma.masked_invalid(table[:: 1 + len(table) // 50_000])
    mean = known.mean(axis=0).filled(0).astype(np.float32)
    spread = known.std(axis=0).filled(1).clip(0.05).astype(np.float32)
    scaler = Scaler(mean, 1 / spread, FARTHEST)
    layers = []
    for seed in range(networks):
        dice = np.random.default_rng(seed)
        rows = np.flatnonzero(
            ((targets > 0) | (dice.random(len(table)) < kept)) & (folds != without)
        )
        inputs = scaler(table[rows])
        # What only the starter dictionary lists is given both labels.
        half = np.flatnonzero(targets[rows] == 0.5)
        labels = np.r_[targets[rows] > 0, np.zeros(len(half), bool)]
        weights = np.r_[np.where(targets[rows] == 0.5, 0.5, 1), np.full(len(half), 0.5 * kept)]
        network = MLPClassifier(
            (units,),
            alpha=0.05,
            batch_size=256,
            learning_rate_init=0.002,
            max_iter=epochs,
            random_state=seed,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(np.r_[inputs, inputs[half]], labels, sample_weight=weights)
        layers.append([*network.coefs_, *network.intercepts_])
    hidden, output, biases, intercepts = zip(*layers, strict=True)
    # Side by side, the networks are one. Its intercept makes up for the rows that were left out.
    inner = Dense(np.hstack(hidden), np.concatenate(biases))
    intercept = np.mean(intercepts, axis=0) + np.log(kept)
    outer = Dense(np.vstack(output) / networks, intercept.astype(np.float32))
    return Perceptron((inner, outer), scaler)


def fit_pruner(studies, without=None):
    sets = [examples for study in studies for _, examples in study.proposals]
    return fit(sets, units=20, networks=2, kept=0.05, epochs=15, without=without)


def fit_ranker(sets, without=None):
    """On Wiktionary alone. The pruner should keep more than that lists."""
    sets = [replace(each, targets=np.floor(each.targets)) for each in sets]
    return fit(sets, units=32, networks=6, kept=0.3, epochs=20, without=without)


def held_out(models, examples):
    """Each example's log odds, from the model of the fold that left it out."""
    log_odds = np.zeros(len(examples.table), np.float32)
    for fold, model in enumerate(models):
        rows = examples.folds == fold
        log_odds[rows] = model(examples.table[rows])[:, 0]
    return log_odds


def main():
    options = command_line(__doc__, with_work=True).parse_args()
    corpora = Corpora(options.data, options.work)
    training = corpora.for_training(TRAINING_CORPORA)
    pruners = [fit_pruner(training, fold) for fold in range(FOLDS)]
    studies = [*training, *(corpora[name] for name in TEST_CORPORA)]
    candidates = [study.candidates(pruners)[1] for study in studies]
    write_model(fit_pruner(studies), PRUNER, options.output)
    write_model(fit_ranker(candidates), RANKER, options.output)


if __name__ == "__main__":
    main()
