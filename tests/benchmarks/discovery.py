"""Measures the two models of discovery on corpora and idioms that they never saw.

python -m tests.benchmarks.discovery DATA WORK [--develop] [--rows N]

DATA has corpora/{enwiki,novels,bundestag}, published/wiktionary-{en,de} and gold/. Workspaces are
built in WORK, and used again if they are there.
--develop stays off the novels and the second half of the Bundestag: tune with that.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from mwe_explorer.engine.build.candidates import distinct
from mwe_explorer.engine.compositionality.learned import learned_scores
from mwe_explorer.engine.compositionality.measures import measures_and_signals
from mwe_explorer.engine.compositionality.metrics import auc
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.statistics import spearman
from tests.training.discovery import (
    FOLDS,
    TEST_CORPORA,
    TRAINING_CORPORA,
    Corpora,
    fit_pruner,
    fit_ranker,
    held_out,
)


def findable(study):
    """The listed idioms that have ten uses or more."""
    found = zip(study.entries, find_all(study.entries, study.corpus), strict=True)
    return {study.skeleton(w.lemma for w in p.words) for p, uses in found if len(uses) >= 10}


def report(study, name, measures, log_odds, rows=0):
    measures = replace(measures, log_odds=log_odds)
    measures = measures.take(distinct(measures, study.corpus))
    skeletons = [study.skeleton(key.split(" ")) for key in measures.keys]
    is_listed = np.array([each in study.listed for each in skeletons])
    ends = [key.split(" ") for key in measures.keys]
    is_phrasal = np.array([len(w) == 2 and w[1] in study.language.adpositions for w in ends])
    wanted = findable(study)
    recall = len(wanted & set(skeletons)) / len(wanted)
    print(f"{name}: {len(measures):,} candidates, {is_listed.mean():.3f} of them listed;", end=" ")
    print(f"recall {recall:.3f} of {len(wanted):,}")
    learned = learned_scores(measures.log_odds, measures.kinds, measures.log_odds, measures.kinds)
    for method, scores in (("composed", measures.composed), ("learned", learned)):
        order = np.argsort(scores, kind="stable")
        order = order[~measures.names[order]]
        tops = order[:500], order[:200], order[~is_phrasal[order]][:200]
        figures = ", ".join(f"{is_listed[top].mean():.3f}" for top in tops)
        print(f"  {method}: top 500, top 200, top 200 without phrasal verbs: {figures}")
    for row in order[:rows]:
        kind, uses = KINDS[measures.kinds[row]], measures.frequencies[row]
        print(f"    {measures.headwords[row]}{' +' * bool(is_listed[row])} [{kind}, {uses}]")


def report_on(study, gold, rankers, min_frequency):
    """Against people's judgements, on the items that have a cosine."""
    items = read_gold(gold).items
    patterns = [parse(item.expression, study.corpus) for item in items]
    found = zip(items, patterns, find_all(patterns, study.corpus), strict=True)
    items, *matches = zip(*(f for f in found if len(f[2]) >= min_frequency), strict=True)
    matches = list(zip(*matches, strict=True))
    measures, signals = measures_and_signals(matches, study.corpus, study.space)
    examples = study.examples(signals, [study.skeleton(key.split()) for key in measures.keys])
    scored = ~np.isnan(measures.composed)
    idiomatic = np.array([item.idiomatic for item in items])[scored]
    ratings = np.array([item.rating for item in items], float)[scored]
    print(f"{gold.name}: n = {scored.sum()}")
    methods = {"composed": measures.composed, "learned": -held_out(rankers, examples)}
    for method, scores in methods.items():
        print(f"  {method}: AUC {auc(scores[scored], idiomatic):.3f}", end="")
        is_graded = not np.isnan(ratings).any()
        print(f", Spearman {spearman(scores[scored], ratings):.3f}" if is_graded else "")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--rows", type=int, default=0)
    options = parser.parse_args()
    corpora = Corpora(options.data, options.work)
    training, tests = TRAINING_CORPORA, TEST_CORPORA
    if options.develop:
        training, tests = ("wiki", "de-a"), ("demo", "wiki", "de-a")
    studies = corpora.for_training(training)
    pruners = [fit_pruner(studies, fold) for fold in range(FOLDS)]
    chosen = [each.candidates(pruners)[1] for each in studies]
    rankers = [fit_ranker(chosen, fold) for fold in range(FOLDS)]
    for name in tests:
        measures, examples = corpora[name].candidates(pruners)
        report(corpora[name], name, measures, held_out(rankers, examples), options.rows)
        chosen.append(examples)
    if not options.develop:
        gold = options.data / "gold"
        report_on(corpora["de-b"], gold / "de-pp-verb.tsv", rankers, 15)
        without_wikipedia = [fit_ranker(chosen[1:], fold) for fold in range(FOLDS)]
        for name in ("graded", "binary"):
            report_on(corpora["en"], gold / f"en-compounds-{name}.tsv", without_wikipedia, 5)


if __name__ == "__main__":
    main()
