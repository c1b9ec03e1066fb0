"""Fits the two models of discovery, and measures them on corpora and idioms that they never saw.

python tests/benchmarks/discovery.py DATA WORK [--ship] [--develop] [--rows N]

DATA has corpora/{enwiki,novels,bundestag}, published/wiktionary-{en,de} and gold/. Workspaces are
built in WORK, and used again if they are there.
--ship then fits on everything, into sample_data.
--develop stays off the novels and the second half of the Bundestag: tune with that.
"""

import argparse
import csv
import warnings
import zlib
from copy import copy
from dataclasses import asdict, dataclass, fields, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from mwe_explorer import engine
from mwe_explorer.engine.arrays import row_hashes
from mwe_explorer.engine.build.candidates import batches, distinct, word_ranges
from mwe_explorer.engine.compositionality.learned import learned_scores
from mwe_explorer.engine.compositionality.measures import Measures, measures_and_signals
from mwe_explorer.engine.compositionality.metrics import auc
from mwe_explorer.engine.datasets.demo import demo_files
from mwe_explorer.engine.expressions.dictionaries import starter_entries
from mwe_explorer.engine.expressions.discovery import selection
from mwe_explorer.engine.expressions.discovery.proposals import propose
from mwe_explorer.engine.expressions.discovery.selection import Proposed
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse, pattern_of
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.perceptron import Perceptron
from mwe_explorer.engine.statistics import spearman

CORPORA = ("enwiki", "novels", "bundestag")
FOLDS = 3
SAMPLE_DATA = Path(__file__).parents[2] / "sample_data"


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
        table = np.array([column for group in signals.values() for column in group], np.float32).T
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

    @cached_property
    def findable(self):
        """The entries with ten uses or more."""
        found = zip(self.entries, find_all(self.entries, self.corpus), strict=True)
        return {self.skeleton(w.lemma for w in p.words) for p, uses in found if len(uses) >= 10}

    def report(self, name, measures, log_odds, rows=0):
        measures = replace(measures, log_odds=log_odds)
        measures = measures.take(distinct(measures, self.corpus))
        skeletons = [self.skeleton(key.split(" ")) for key in measures.keys]
        is_listed = np.array([each in self.listed for each in skeletons])
        ends = [key.split(" ") for key in measures.keys]
        is_phrasal = np.array([len(w) == 2 and w[1] in self.language.adpositions for w in ends])
        recall = len(self.findable & set(skeletons)) / len(self.findable)
        print(
            f"{name}: {len(measures):,} candidates, {is_listed.mean():.3f} of them listed;", end=" "
        )
        print(f"recall {recall:.3f} of {len(self.findable):,}")
        learned = learned_scores(
            measures.log_odds, measures.kinds, measures.log_odds, measures.kinds
        )
        for method, scores in (("composed", measures.composed), ("learned", learned)):
            order = np.argsort(scores, kind="stable")
            order = order[~measures.names[order]]
            tops = order[:500], order[:200], order[~is_phrasal[order]][:200]
            figures = ", ".join(f"{is_listed[top].mean():.3f}" for top in tops)
            print(f"  {method}: top 500, top 200, top 200 without phrasal verbs: {figures}")
        for row in order[:rows]:
            kind, uses = KINDS[measures.kinds[row]], measures.frequencies[row]
            print(f"    {measures.headwords[row]}{' +' * bool(is_listed[row])} [{kind}, {uses}]")

    def report_on(self, gold, rankers, min_frequency):
        """Against people's judgements, on the items that have a cosine."""
        items = read_gold(gold).items
        patterns = [parse(item.expression, self.corpus) for item in items]
        found = zip(items, patterns, find_all(patterns, self.corpus), strict=True)
        items, *matches = zip(*(f for f in found if len(f[2]) >= min_frequency), strict=True)
        matches = list(zip(*matches, strict=True))
        measures, signals = measures_and_signals(matches, self.corpus, self.space)
        examples = self.examples(signals, [self.skeleton(key.split()) for key in measures.keys])
        scored = ~np.isnan(measures.composed)
        idiomatic = np.array([item.idiomatic for item in items])[scored]
        ratings = np.array([item.rating for item in items], float)[scored]
        print(f"{gold.name}: n = {scored.sum()}")
        methods = {"composed": measures.composed, "learned": -held_out(rankers, examples)}
        for method, scores in methods.items():
            print(f"  {method}: AUC {auc(scores[scored], idiomatic):.3f}", end="")
            is_graded = not np.isnan(ratings).any()
            print(f", Spearman {spearman(scores[scored], ratings):.3f}" if is_graded else "")


def fit(sets, units, networks, kept, epochs, without=None):
    """The mean of some networks' log odds. Each learns from all idioms and a share of the rest."""
    table, targets, folds = vars(Examples.joined(sets)).values()
    known = np.ma.masked_invalid(table[:: 1 + len(table) // 50_000])
    mean, spread = known.mean(axis=0).filled(0), known.std(axis=0).filled(1).clip(0.05)
    layers = []
    for seed in range(networks):
        dice = np.random.default_rng(seed)
        rows = np.flatnonzero(
            ((targets > 0) | (dice.random(len(table)) < kept)) & (folds != without)
        )
        inputs = np.nan_to_num((table[rows] - mean) / spread).clip(-4, 4).astype(np.float32)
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
    arrays = (
        mean,
        spread,
        np.hstack(hidden),
        np.concatenate(biases),
        np.concatenate(output)[:, 0] / networks,
        np.mean(intercepts) + np.log(kept),
    )
    return Perceptron(*(np.asarray(each, np.float32) for each in arrays))


def fit_pruner(studies, without=None):
    sets = [examples for study in studies for _, examples in study.proposals]
    return fit(sets, units=20, networks=2, kept=0.05, epochs=15, without=without)


def fit_ranker(sets, without=None):
    """On Wiktionary alone. The pruner should keep more than that lists."""
    sets = [replace(each, targets=np.floor(each.targets)) for each in sets]
    return fit(sets, units=32, networks=6, kept=0.3, epochs=20, without=without)


def held_out(models, examples):
    log_odds = np.zeros(len(examples.table), np.float32)
    for fold, model in enumerate(models):
        rows = examples.folds == fold
        log_odds[rows] = model.log_odds(model.standardised({"": examples.table[rows].T}))
    return log_odds


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--ship", action="store_true")
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--rows", type=int, default=0)
    options = parser.parse_args()
    files = {name: sorted((options.data / "corpora" / name).iterdir()) for name in CORPORA}
    sources = {
        "wiki": (files["enwiki"][:4], "en"),
        "demo": ([demo_files() / "speeches"], "en"),
        "de-a": (files["bundestag"][:2], "de"),
        "novels": (files["novels"], "en"),
        "de-b": (files["bundestag"][2:], "de"),
        "en": (files["enwiki"], "en"),
    }

    @cache
    def study(name):
        (paths, language), folder = sources[name], options.work / name
        if not folder.exists():
            engine.build(paths, folder, lang=language, workers=2)
        return Study(engine.Workspace(folder), options.data / "published")

    training, tests = ["wiki", "de-a", "demo"], ["novels", "de-b"]
    if options.develop:
        training, tests = ["wiki", "de-a"], ["demo", "wiki", "de-a"]
    studies = [*map(study, training), study(training[-1]).without_rules()]
    pruners = [fit_pruner(studies, fold) for fold in range(FOLDS)]
    chosen = [each.candidates(pruners)[1] for each in studies]
    rankers = [fit_ranker(chosen, fold) for fold in range(FOLDS)]
    for name in tests:
        measures, examples = study(name).candidates(pruners)
        study(name).report(name, measures, held_out(rankers, examples), options.rows)
        studies.append(study(name))
        chosen.append(examples)
    if not options.develop:
        gold = options.data / "gold"
        study("de-b").report_on(gold / "de-pp-verb.tsv", rankers, 15)
        without_wikipedia = [fit_ranker(chosen[1:], fold) for fold in range(FOLDS)]
        for name in ("graded", "binary"):
            study("en").report_on(gold / f"en-compounds-{name}.tsv", without_wikipedia, 5)
    if options.ship:
        for name, model in (("pruner", fit_pruner(studies)), ("ranker", fit_ranker(chosen))):
            np.savez_compressed(SAMPLE_DATA / f"discovery-{name}.npz", **asdict(model))


if __name__ == "__main__":
    main()
