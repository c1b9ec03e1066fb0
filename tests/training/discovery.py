"""Remakes the two models of discovery: the pruner of candidates, and the ranker `learned`.

They learn which phrases Wiktionary lists, and how people rate the tuning halves of two lists of
compounds. `python -m tests.benchmarks.discovery` measures them. The corpora are in `studies.py`.

Each corpus's candidates are kept in WORK/candidates, so that only the first run is slow. Delete
that folder after a change to the proposals, the signals, the pruner or the dictionaries.
"""

import warnings
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from mwe_explorer.engine.build.candidates import PRUNER
from mwe_explorer.engine.compositionality.learned import COSINE_TERMS, cosine_terms
from mwe_explorer.engine.compositionality.ranker import RANKER, Ranker
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.models.layers import Dense, Perceptron, Scaler
from tests.training.command import command_line, write_model
from tests.training.rated_lists import rated, tuning_half
from tests.training.studies import FOLDS, Examples, Study

BARE_DEMO = "demo, as if its language had no rules"
TRAINING_CORPORA = ("wiki", "de-a", "demo", BARE_DEMO)
TEST_GROUPS = (("novels", "de-b"), ("fr",), ("es",), ("it",), ("pt",))
"""The benchmark leaves out each of these in turn. The shipped models learn from them too."""
CORPORA = (*TRAINING_CORPORA, *(name for group in TEST_GROUPS for name in group))
RATED_IN = "wiki"
"""The corpus in which the rated compounds are measured for learning."""

FARTHEST = 4.0
"""In standard deviations. A corpus unlike those that a model was fitted on must not run away."""
NOMINAL = [KINDS.index("compound"), KINDS.index("noun phrase")]
STARTER_NOUN, STARTER_OTHER = 0.5, 0.2
"""The ranker's targets for what only the starter dictionary has. Wiktionary lacks noun idioms."""
COMMON_RATE, COMMON_UNLISTED = 15e-6, 0.05
"""A true idiom that is so common is in the starter too. Wiktionary's *I do* and *go to* are not
what those words mostly are in a corpus, so they get this target."""
SHORTFALL, EXCESS, *INTERCEPTS = range(len(COSINE_TERMS))
USUAL_SHARE = 0.06
"""Of idioms among candidates."""
GRADED_WEIGHT = 8
"""Of a graded compound against a binary one. They are far fewer, and say more."""


@dataclass(frozen=True)
class NetworkPlan:
    """The mean of some networks' log odds. Each learns from all idioms and a share of the rest."""

    units: int
    networks: int
    kept: float
    epochs: int


PRUNER_PLAN = NetworkPlan(units=24, networks=3, kept=0.1, epochs=6)
RANKER_PLAN = NetworkPlan(units=32, networks=6, kept=0.5, epochs=10)


class Trainer:
    """Fits on corpora by name. `without` leaves out the labels of one fold."""

    def __init__(self, data, work):
        self.published = data / "published"
        self.study = cache(
            lambda name: Study(name.split(",")[0], data, work, has_rules=name != BARE_DEMO)
        )
        self._held_out_pruners = cache(lambda left_out: self._by_fold(self.pruner, left_out))
        self._held_out_networks = cache(lambda left_out: self._by_fold(self.network, left_out))

    def _by_fold(self, fit, left_out):
        """Return a model for each fold, which saw neither its labels nor the corpora left out.

        One model serves all folds if no other corpus has the language of those.
        """
        names = [name for name in CORPORA if name not in left_out]
        languages = {self.study(name).language for name in names}
        if not any(self.study(name).language in languages for name in left_out):
            return [fit(names)] * FOLDS
        return [fit(names, fold) for fold in range(FOLDS)]

    def candidates(self, name):
        return self.study(name).candidates(lambda: self._held_out_pruners(_group_of(name)))

    def pruner(self, names, without=None):
        """It should keep more than Wiktionary lists, so the starter dictionary counts a half."""
        examples = Examples.joined([x for name in names for _, x in self.study(name).proposals])
        targets = np.maximum(examples.is_listed, 0.5 * examples.in_starter)
        return fit_network(examples.table, targets, examples.folds != without, PRUNER_PLAN)

    def network(self, names, without=None):
        """The lists differ in how complete they are, which says nothing of the languages. So
        each corpus's idioms are weighted towards one share, and a score means the same in all."""
        examples = Examples.joined([self.candidates(name).examples for name in names])
        targets = [ranker_targets(self.candidates(name)) for name in names]
        boosts = [np.full(len(each), USUAL_SHARE / each.mean()) for each in targets]
        targets, boosts = np.concatenate(targets), np.concatenate(boosts)
        return fit_network(examples.table, targets, examples.folds != without, RANKER_PLAN, boosts)

    def held_out_rankers(self, left_out):
        """Return a ranker for each fold. Their few weights for the cosine are the same."""
        return [Ranker(network, *self._weights) for network in self._held_out_networks(left_out)]

    def ranker(self):
        return Ranker(self.network(CORPORA), *self._weights)

    @cached_property
    def _weights(self):
        """The cosine is weighed against odds that are held out, as a new corpus's will be.

        Dictionaries teach the shortfall. But they list many set phrases that mean what they say,
        so only ratings can teach the excess. The intercepts then restore the dictionaries' odds.
        """
        networks = self._held_out_networks(TEST_GROUPS[0])
        terms, targets, odds = self._listings(TRAINING_CORPORA, networks)
        weights = np.zeros(len(COSINE_TERMS))
        first = [SHORTFALL, *INTERCEPTS]
        weights[SHORTFALL] = fit_logistic(terms[:, first], targets, offsets=odds)[0]
        weights[EXCESS], of_name = self._from_ratings(networks, weights[SHORTFALL])
        offsets = odds + terms @ weights
        weights[INTERCEPTS] = fit_logistic(terms[:, INTERCEPTS], targets, offsets=offsets)
        return weights, of_name

    def _listings(self, names, networks):
        """Return the cosine's terms, the targets and the held-out odds of all but names."""
        columns = []
        for name in names:
            candidates = self.candidates(name)
            measures = candidates.by(networks)
            terms = cosine_terms(measures, self.study(name).controls)
            own = terms, ranker_targets(candidates), measures.log_odds
            columns.append([column[~measures.names] for column in own])
        return map(np.concatenate, zip(*columns, strict=True))

    def _from_ratings(self, networks, of_shortfall):
        """Return what the cosine's excess and being a name are worth, in the network's log odds."""
        study, tables, targets, weights = self.study(RATED_IN), [], [], []
        for name, weight in (("graded", GRADED_WEIGHT), ("binary", 1)):
            items, measured = study.judged(tuning_half(rated(name, self.published)))
            measures = measured.by(networks)
            terms = cosine_terms(measures, study.controls)
            odds = measures.log_odds + of_shortfall * terms[:, SHORTFALL]
            own_intercept = np.full((len(items), 2), [name == "graded", name == "binary"])
            table = np.column_stack([odds, terms[:, EXCESS], measures.names, own_intercept])
            opacity = [i.idiomatic if i.rating is None else 1 - i.rating / 5 for i in items]
            usable = measures.has_parts & np.isfinite(measures.composed)
            tables.append(table[usable])
            targets.append(np.array(opacity, float)[usable])
            weights.append(np.full(usable.sum(), weight))
        table, target, weight = map(np.concatenate, (tables, targets, weights))
        of_odds, of_excess, of_name, *_ = fit_logistic(table, target, weight)
        return of_excess / of_odds, of_name / of_odds


def _group_of(name):
    return next((group for group in TEST_GROUPS if name in group), TEST_GROUPS[0])


def ranker_targets(candidates):
    examples, measures = candidates.examples, candidates.measures
    is_common = measures.frequencies >= COMMON_RATE * measures.corpus_size
    of_wiktionary = np.where(is_common & ~examples.in_starter, COMMON_UNLISTED, 1)
    of_starter = np.where(np.isin(measures.kinds, NOMINAL), STARTER_NOUN, STARTER_OTHER)
    return np.maximum(of_wiktionary * examples.is_listed, of_starter * examples.in_starter)


def fit_network(table, targets, is_usable, plan, boosts=1):
    """Fit to targets from 0 to 1. A row with a target in between is given both labels.
    `boosts` multiplies a row's weight as an idiom."""
    known = np.ma.masked_invalid(table[:: 1 + len(table) // 50_000])
    mean = known.mean(axis=0).filled(0).astype(np.float32)
    spread = known.std(axis=0).filled(1).clip(0.05).astype(np.float32)
    scaler = Scaler(mean, 1 / spread, FARTHEST)
    layers = []
    for seed in range(plan.networks):
        is_drawn = np.random.default_rng(seed).random(len(table)) < plan.kept
        rows = np.flatnonzero(((targets > 0) | is_drawn) & is_usable)
        split = rows[(targets[rows] > 0) & (targets[rows] < 1)]
        labels = np.r_[targets[rows] > 0, np.zeros(len(split), bool)]
        weights = np.r_[
            np.where(targets > 0, targets * boosts, 1)[rows], (1 - targets[split]) * plan.kept
        ]
        network = MLPClassifier(
            (plan.units,),
            alpha=0.05,
            batch_size=256,
            learning_rate_init=0.002,
            max_iter=plan.epochs,
            random_state=seed,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(scaler(table[np.r_[rows, split]]), labels, sample_weight=weights)
        layers.append([*network.coefs_, *network.intercepts_])
    hidden, output, biases, intercepts = zip(*layers, strict=True)
    # Side by side, the networks are one. Its intercept makes up for the rows that were left out.
    inner = Dense(np.hstack(hidden), np.concatenate(biases))
    intercept = np.mean(intercepts, axis=0) + np.log(plan.kept)
    outer = Dense(np.vstack(output) / plan.networks, intercept.astype(np.float32))
    return Perceptron((inner, outer), scaler)


def fit_logistic(table, targets, weights=1, offsets=0):
    """Return the coefficients of a logistic regression. scikit-learn's takes no offsets."""

    def loss_and_gradient(coefficients):
        log_odds = table @ coefficients + offsets
        losses = np.logaddexp(0, log_odds) - targets * log_odds
        return np.sum(weights * losses), table.T @ (weights * (expit(log_odds) - targets))

    return minimize(loss_and_gradient, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x


def described(ranker):
    weights = [*zip(COSINE_TERMS, ranker.cosine_weights, strict=True), ("name", ranker.name_weight)]
    return "Weights: " + ", ".join(f"{term} {weight:.2f}" for term, weight in weights)


def main():
    parser = command_line(__doc__, with_work=True)
    parser.add_argument("--only", choices=["pruner", "ranker"], help="leave the other as it is")
    options = parser.parse_args()
    trainer = Trainer(options.data, options.work)
    if options.only != "ranker":
        write_model(trainer.pruner(CORPORA), PRUNER, options.output)
    if options.only != "pruner":
        ranker = trainer.ranker()
        print(described(ranker))
        write_model(ranker, RANKER, options.output)


if __name__ == "__main__":
    main()
