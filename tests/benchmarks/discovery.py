"""Measures the two models of discovery on corpora and labels that they never saw.

python -m tests.benchmarks.discovery DATA WORK [--rows N]

DATA has the corpora of `tests/training/studies.py`, and the lists under published/. The corpora
are indexed in WORK, and used again if they are there.
"""

import argparse
from itertools import compress
from pathlib import Path

import numpy as np

from mwe_explorer.engine.build.candidates import distinct
from mwe_explorer.engine.compositionality.learned import Rivals, learned_scores, margins_of
from mwe_explorer.engine.compositionality.metrics import auc
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.whole_forms import forms_in
from mwe_explorer.engine.statistics import spearman
from tests.training.discovery import RATED_IN, TEST_GROUPS, Trainer, described
from tests.training.rated_lists import held_out_half, rated


def recall(study, found):
    """Return the share of the listed idioms with ten uses or more that are found, and n."""
    matches = zip(study.entries, find_all(study.entries, study.corpus), strict=True)
    wanted = {study.skeleton(w.lemma for w in p.words) for p, uses in matches if len(uses) >= 10}
    return len(wanted & found) / len(wanted), len(wanted)


def recall_of_flagged(study, found, rankers):
    """Return the same for the entries, of either dictionary, that are flagged if typed."""
    measured = study.measured([*study.entries, *study.starter_entries])
    measures = measured.by([each.network for each in rankers])
    is_flagged = margins_of(measures, study.controls, rankers[0]) > 0
    wanted = {study.skeletons(key)[0] for key in compress(measures.keys, is_flagged)}
    # "get wind" is found if "get wind of" is.
    lines = "".join(f" {each} \n" for each in found)
    return np.mean([f" {each} " in lines for each in wanted]), len(wanted)


def report(study, candidates, rankers, rows):
    measures = candidates.by([each.network for each in rankers])
    kept = distinct(measures, study.corpus)
    measures, is_listed = measures.take(kept), candidates.examples.is_listed[kept]
    words = [forms_in(key)[0].split(" ") for key in measures.keys]
    is_phrasal = np.array([len(w) == 2 and w[1] in study.language.adpositions for w in words])
    found = {skeleton for key in measures.keys for skeleton in study.skeletons(key)}
    margins = margins_of(measures, study.controls, rankers[0])
    print(
        f"{study.name}: {len(measures):,} candidates, {is_listed.mean():.3f} of them listed and "
        f"{np.mean(margins > 0):.3f} flagged"
    )
    print("  recall: {:.3f} of {:,}".format(*recall(study, found)))
    print("  of what is flagged: {:.3f} of {:,}".format(*recall_of_flagged(study, found, rankers)))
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
    parser.add_argument("--rows", type=int, default=0)
    options = parser.parse_args()
    trainer = Trainer(options.data, options.work)
    for group in TEST_GROUPS:
        rankers = trainer.held_out_rankers(group)
        for name in group:
            report(trainer.study(name), trainer.candidates(name), rankers, options.rows)
    german = held_out_half(rated("german", trainer.published))
    report_on(trainer.study("de-b"), "german", german, trainer.held_out_rankers(TEST_GROUPS[0]), 15)
    # These networks see no Wikipedia. Two weights come from ratings measured in its first part,
    # so `wiki-b` is text that nothing has seen, and `en` is the corpus of the other methods.
    rankers = trainer.held_out_rankers((RATED_IN,))
    print(described(rankers[0]))
    for corpus in ("wiki-b", "en"):
        for name in ("graded", "binary"):
            items = held_out_half(rated(name, trainer.published))
            report_on(trainer.study(corpus), name, items, rankers)


if __name__ == "__main__":
    main()
