"""Quality and speed of the literal-or-idiomatic classifiers.

`python -m tests.benchmarks.usage DATA WORK`. Two workspaces are built in WORK, and used again if
they are there. tests/training/usage.py measures the pretrained weights on unseen idioms.
"""

import argparse
import random
import statistics
import tempfile
import time
from dataclasses import astuple, fields, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from mwe_explorer.engine import demo
from mwe_explorer.engine.labels.active_learning import ActiveLearner
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.labels.use_labels import UseLabels
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.usage.prediction import cross_validate, evaluate_against, predict
from mwe_explorer.engine.usage.senses import Cosines
from mwe_explorer.engine.usage.sentences import Citation
from mwe_explorer.engine.usage.trainer import idiomatic_among
from mwe_explorer.engine.usage.use_files import read_use_file
from tests.training import usage as training

FILES = {
    "semeval2013": "subtask5b_en_lexsample_{}.txt",
    "konvens2021": "{}.tsv",
}
PAPERS_IDIOM = "in Wasser fallen"
DOZEN, DRAWS = 12, 5
USES_ON_A_PAGE = 30
TIMED_EXPRESSION, TIMED_LABELS = "take place", 200


def line(*cells):
    shown = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def heading(*names):
    print()
    line(*names)
    line(*["---"] * len(names))


def splits(trainer, data, name):
    folder = data / "published" / name
    train, dev, test = (
        read_use_file(folder / FILES[name].format(split), trainer.corpus).uses
        for split in ("train", "dev", "test")
    )
    return train + dev, test


def weights_without(uses, workspace, data):
    """Puts weights that never saw these uses' idioms in place of the shipped ones, which did."""
    trainer, pattern = workspace._contents.judge.trainer, workspace._contents.scorer.pattern
    shipped, starter = trainer.pretrained, training.starter_of(workspace.corpus.language)
    known, _ = training.training_set(data, starter, shipped.vectors, shipped.entries)
    keys = {Citation.of(pattern(use.expression), trainer.corpus.language).key for use in uses}
    others = known[[idiom not in keys for idiom in known.idioms]]
    model = replace(trainer.pretrained, plain=training.fit(others))
    return patch("mwe_explorer.engine.usage.batch.pretrained_model", lambda _: model)


def by_both_presets(measure, *arguments):
    return [measure(*arguments, paper=each, encoder=None) for each in (False, True)]


def quality(name, trainer, known, test):
    ours, paper = by_both_presets(evaluate_against, trainer, test, known)
    rows = {
        "default": ours,
        "paper": paper,
        "majority of the expression": ours.expression_majority,
        "majority": ours.majority,
    }
    for method, found in rows.items():
        interval = "{:.3f} to {:.3f}".format(*found.accuracy_interval)
        line(name, found.n, method, found.accuracy, interval, found.literal_f1)
    taught = {trainer.key(use.expression) for use in known}
    if unseen := [use for use in test if trainer.key(use.expression) not in taught]:
        found = evaluate_against(trainer, unseen, known, paper=False, encoder=None)
        for method, each in {"default": found, "majority": found.majority}.items():
            interval = "{:.3f} to {:.3f}".format(*each.accuracy_interval)
            line(f"{name}, unseen idioms", each.n, method, each.accuracy, interval, each.literal_f1)


def calibration(trainer, known, test):
    rows, _ = predict(trainer, test, known, paper=False, encoder=None)
    chances = [row.confidence if row.label == "idiomatic" else 1 - row.confidence for row in rows]
    return training.figures(idiomatic_among(test), np.array(chances))


def from_a_dozen(name, trainer, known, test):
    """Trained on a random dozen uses of each expression; the mean of several draws."""
    results = []
    for seed in range(DRAWS):
        by_expression = {}
        for use in random.Random(seed).sample(known, len(known)):
            by_expression.setdefault(use.expression, []).append(use)
        few = [use for uses in by_expression.values() for use in uses[:DOZEN]]
        ours, paper = by_both_presets(evaluate_against, trainer, test, few)
        results.append((ours.accuracy, paper.accuracy, ours.expression_majority.accuracy))
    line(name, len(test), *map(statistics.mean, zip(*results, strict=True)))


def without_labels(name, trainer, test):
    """The shipped weights, and the guess that other languages get."""
    batch, literal = trainer.batch_of(test), ~idiomatic_among(test)
    nearness, areas = batch.nearness(), []
    for group in batch.targets:
        rows = batch.groups == group
        if 0 < literal[rows].sum() < rows.sum():
            areas.append(roc_auc_score(literal[rows], nearness[rows]))
    area, accuracy = roc_auc_score(~literal, batch.pretrained), (batch.pretrained < 0) == literal
    majority = max(literal.mean(), 1 - literal.mean())
    line(name, len(test), area, accuracy.mean(), majority, statistics.mean(areas))


def papers_idiom(trainer, uses):
    ours, paper = by_both_presets(cross_validate, trainer, uses)
    heading("10-fold accuracy", "n", "default", "paper", "majority")
    line(PAPERS_IDIOM, ours.n, ours.accuracy, paper.accuracy, ours.majority.accuracy)
    heading(*(field.name.replace("_", " with ") for field in fields(Cosines)))
    line(*astuple(paper.cosines))


def speed(workspace):
    """From a label to the new model and figures, the write to disk included."""
    contents, dice, seconds = workspace._contents, random.Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        create_database(Path(folder))
        labels = UseLabels(EditLog(Store(Path(folder)), None), contents.scorer.key, [])
        start = time.perf_counter()
        concordance = workspace.corpus.concordance(TIMED_EXPRESSION)
        learner = ActiveLearner(TIMED_EXPRESSION, concordance, labels, contents.judge.trainer)
        opening = time.perf_counter() - start
        while learner.classified.deal and len(seconds) < TIMED_LABELS:
            start = time.perf_counter()
            learner.answer(None, dice.choice(["literal", "idiomatic"]))
            seconds.append(time.perf_counter() - start)
    heading("expression", "uses", "opening, s", "labels", "median update, ms", "slowest, ms")
    if seconds:
        ends = (round(1000 * pick(seconds)) for pick in (statistics.median, max))
        line(TIMED_EXPRESSION, len(learner.classified.uses), opening, len(seconds), *ends)


def page_speed(judge, uses):
    """Single uses, each in a call of its own, as `read` asks for them."""
    start = time.process_time()
    for use in uses[:: len(uses) // USES_ON_A_PAGE][:USES_ON_A_PAGE]:
        left, match, right = astuple(use.quote)
        judge.classify(use.expression, left + match + right, [[(len(left), len(left + match))]])
    heading("uses", "ms")
    line(USES_ON_A_PAGE, round(1000 * (time.process_time() - start)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "work"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    english, german = (
        training.corpus_workspace(language, given.data, given.work) for language in ("en", "de")
    )
    sets = {}
    for name, workspace in zip(FILES, (english, german), strict=True):
        trainer = workspace._contents.judge.trainer
        sets[name] = (trainer, *splits(trainer, given.data, name))
    heading("test set", "n", "method", "accuracy", "95% interval", "F of literal")
    for name, parts in sets.items():
        quality(name, *parts)
    for name, parts in sets.items():
        print(f"{name}, with labels: {calibration(*parts)}")
    heading("accuracy from a dozen labels each", "n", "default", "paper", "majority")
    trainer, known, english_test = sets["semeval2013"]
    with weights_without(english_test, english, given.data):
        from_a_dozen("semeval2013", trainer, known, english_test)
    heading("without labels", "n", "AUC", "accuracy", "majority", "the guess's AUC in an idiom")
    judge = demo()._contents.judge
    without_labels("the demo's labels", judge.trainer, judge.labels.labelled())
    for name, (trainer, _, test) in sets.items():
        without_labels(name, trainer, test)
    trainer, known, test = sets["konvens2021"]
    uses = [use for use in known + test if use.expression == PAPERS_IDIOM]
    with weights_without(uses, german, given.data):
        papers_idiom(trainer, uses)
    speed(english)
    page_speed(english._contents.judge, english_test)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
