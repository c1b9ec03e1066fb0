"""Measures the two models of discovery on corpora and labels that they never saw.

python -m tests.benchmarks.discovery DATA WORK [--develop] [--rows N]

DATA has corpora/{enwiki,novels,bundestag} and the lists under published/. Workspaces and their
candidates are made in WORK, and used again if they are there.
Tune with --develop, which stays off the novels, the Bundestag's second half and held-out ratings.
"""

import argparse
from pathlib import Path

import numpy as np

from mwe_explorer.engine.build.candidates import distinct
from mwe_explorer.engine.compositionality.learned import Rivals, learned_scores, margins_of
from mwe_explorer.engine.compositionality.metrics import auc
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.statistics import spearman
from tests.training.discovery import TEST_CORPORA, TRAINING_CORPORA, Trainer, described
from tests.training.rated_lists import held_out_half, rated, tuning_half


def findable(study):
    """Return the listed idioms that have ten uses or more."""
    found = zip(study.entries, find_all(study.entries, study.corpus), strict=True)
    return {study.skeleton(w.lemma for w in p.words) for p, uses in found if len(uses) >= 10}


def report(study, candidates, rankers, rows=0):
    measures = candidates.by([each.network for each in rankers])
    kept = distinct(measures, study.corpus)
    measures, is_listed = measures.take(kept), candidates.examples.is_listed[kept]
    words = [key.split(" ") for key in measures.keys]
    is_phrasal = np.array([len(w) == 2 and w[1] in study.language.adpositions for w in words])
    wanted = findable(study)
    recall = len(wanted & set(map(study.skeleton, words))) / len(wanted)
    margins = margins_of(measures, study.controls, rankers[0])
    print(
        f"{study.name}: {len(measures):,} candidates, {is_listed.mean():.3f} of them listed and "
        f"{np.mean(margins > 0):.3f} flagged; recall {recall:.3f} of {len(wanted):,}"
    )
    learned = learned_scores(measures, margins, Rivals.among(margins, measures.kinds))
    for method, scores in (("composed", measures.composed), ("learned", learned)):
        order = np.argsort(scores, kind="stable")
        order = order[~measures.names[order]]
        tops = order[:500], order[:200], order[~is_phrasal[order]][:200]
        figures = ", ".join(f"{is_listed[top].mean():.3f}" for top in tops)
        phrasal = np.count_nonzero(measures.kinds[order[:200]] == KINDS.index("phrasal verb"))
        print(f"  {method}: top 500, top 200, top 200 without phrasal verbs: {figures}", end="; ")
        print(f"{phrasal} phrasal verbs in the top 200")
    for row in order[:rows]:
        kind, uses = KINDS[measures.kinds[row]], measures.frequencies[row]
        print(f"    {measures.headwords[row]}{' +' if is_listed[row] else ''} [{kind}, {uses}]")


def report_on(study, title, items, rankers, min_frequency=5):
    """Measure against people's judgements, on the items that have a cosine."""
    items, measured = study.judged(items, min_frequency)
    measures = measured.by([each.network for each in rankers])
    scored = ~np.isnan(measures.composed)
    idiomatic = np.array([item.idiomatic for item in items])[scored]
    ratings = np.array([item.rating for item in items], float)[scored]
    print(f"{title}, in {study.name}: n = {scored.sum()}")
    learned = -margins_of(measures, study.controls, rankers[0])
    for method, scores in (("composed", measures.composed), ("learned", learned)):
        figures = f"AUC {auc(scores[scored], idiomatic):.3f}"
        if not np.isnan(ratings).any():
            figures += f", Spearman {spearman(scores[scored], ratings):.3f}"
        print(f"  {method}: {figures}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--rows", type=int, default=0)
    options = parser.parse_args()
    trainer = Trainer(options.data, options.work)
    training, tests, half = TRAINING_CORPORA, TEST_CORPORA, held_out_half
    if options.develop:
        training, tests, half = ("wiki", "de-a"), ("demo", "wiki", "de-a"), tuning_half
    rankers = trainer.held_out_rankers(training)
    print(described(rankers[0]))
    for name in tests:
        report(trainer.study(name), trainer.candidates(name), rankers, options.rows)
    german = half(rated("german", trainer.published))
    report_on(trainer.study(tests[-1]), "german", german, rankers, 15)
    if not options.develop:
        # These networks see no Wikipedia. Two weights come from ratings measured in its first part,
        # so `wiki-b` is text that nothing has seen, and `en` is the corpus of the other methods.
        rankers = trainer.held_out_rankers([name for name in training + tests if name != "wiki"])
        print(described(rankers[0]))
    for corpus in ("wiki-b", "en"):
        for name in ("graded", "binary"):
            report_on(trainer.study(corpus), name, half(rated(name, trainer.published)), rankers)


if __name__ == "__main__":
    main()
