"""How far the verdicts of `read` can be believed, on idioms that its weights never saw.

    python -m tests.benchmarks.verdicts DATA

Each labelled use is read in its context, with the weights of the fold that lacks its idiom. The
English ones are read in the demo's workspace, and so are the German ones, as a foreign text.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from mwe_explorer import engine
from mwe_explorer.engine.expressions.dictionaries import words_in
from mwe_explorer.engine.usage.labelled_use import idiomatic_among
from mwe_explorer.engine.usage.pretrained import pretrained_model
from mwe_explorer.engine.usage.sentences import Citation
from tests.training import usage as training
from tests.training.marked_text import MarkedText, read_dimsum

CHARACTERS_A_SIDE = 160
CHARACTERS_A_TEXT = 2_000_000
FEWEST_OF_A_KIND = 100
LABELS = ("idiomatic", "unsure", "literal")


def in_place_of_the_shipped(model, language):
    return patch.dict("mwe_explorer.engine.models.files._loaded", {f"usage-{language}": model})


def rows_for(uses, workspace, language):
    """For each use, the row of `read` with a verdict that holds most of its words, or None."""
    text, spans = "", []
    for use in uses:
        left, match = use.quote.left[-CHARACTERS_A_SIDE:], use.quote.match
        spans.append(range(len(text + left), len(text + left + match)))
        text += f"{left}{match}{use.quote.right[:CHARACTERS_A_SIDE]}\n\n"
    rows = [row for row in workspace.read(text, lang=language) if row.label]
    owners = {start: at for at, row in enumerate(rows) for start, _ in row.parts}
    for use, span in zip(uses, spans, strict=True):
        held = [owners[at] for at in span if at in owners]
        best = max(held, key=held.count, default=None)
        is_held = held.count(best) >= min(2, len(words_in(use.quote.match)))
        yield rows[best] if held and is_held else None


def read_out_of_fold(known, models, workspace, language):
    rows = np.full(len(known.uses), None)
    for fold, model in enumerate(models):
        with in_place_of_the_shipped(model, language):
            own = np.flatnonzero(known.folds == fold)
            for some in np.array_split(own, 1 + len(own) * 400 // CHARACTERS_A_TEXT):
                rows[some] = list(rows_for(known.uses[some], workspace, language))
    return rows


def report(known, rows):
    labels = np.array([row.label if row else "" for row in rows])
    chances = np.array([row.probability if row else np.nan for row in rows], float)
    for source in dict.fromkeys(known.sources):
        own = known.sources == source
        for name, is_so in (("literal", ~known.idiomatic), ("idiomatic", known.idiomatic)):
            given = labels[own & is_so]
            shares = (
                f"{each or 'no verdict'} {np.mean(given == each):.3f}" for each in (*LABELS, "")
            )
            print(f"{source}, {len(given):,} {name} uses: {', '.join(shares)}")
        judged = own & ~np.isnan(chances)
        print(
            f"  those with a verdict: {training.figures(known.idiomatic[judged], chances[judged])}"
        )
    kinds = np.array([str(row.kind) if row else "" for row in rows])
    for kind in sorted(set(kinds) - {""}):
        judged = (kinds == kind) & (known.sources != "written") & ~np.isnan(chances)
        if judged.sum() >= FEWEST_OF_A_KIND:
            print(f"{kind}: {training.figures(known.idiomatic[judged], chances[judged])}")


def demo_uses(workspace, models):
    """The demo's labels, which no weights have seen. The shipped ones saw other uses of some of
    their expressions."""
    trainer = workspace._contents.judge.trainer
    uses = workspace._contents.judge.labels.labelled()
    truth, unseen = idiomatic_among(uses), np.zeros(len(uses))
    patterns = (trainer.target(use.expression).pattern for use in uses)
    folds = np.array(
        [training.fold_of(Citation.of(each, trainer.corpus.language).key) for each in patterns]
    )
    for fold, model in enumerate(models):
        with in_place_of_the_shipped(model, "en"):
            unseen[folds == fold] = trainer.batch_of(uses).pretrained[folds == fold]
    for name, scores in (("shipped", trainer.batch_of(uses).pretrained), ("unseen", unseen)):
        print(f"The demo's uses, {name}: {training.figures(truth, training.sigmoid(scores))}")


def phrasal_verbs(workspace, data):
    """A check against people: is a phrasal verb that `read` finds marked in DiMSUM's test file?"""
    marked = MarkedText.of(list(read_dimsum(data / "published/dimsum/dimsum16.test")))
    starts = marked.text.tokens.starts
    pairs = {(starts[words[0]], starts[other]) for words in marked.expressions for other in words}
    rows = [row for row in workspace.read(marked.text.tokens.text) if row.kind == "phrasal verb"]
    rows = [row for row in rows if row.label]
    is_marked = np.array([(row.start, row.parts[1][0]) in pairs for row in rows])
    area = roc_auc_score(is_marked, [row.probability for row in rows])
    print(f"DiMSUM's phrasal verbs: n {len(rows)}, marked {is_marked.mean():.3f}, AUC {area:.3f}")
    for label in LABELS:
        own = is_marked[[row.label == label for row in rows]]
        print(f"  {label}: {own.sum()} of {len(own)} are marked")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, workspace = parser.parse_args().data, engine.demo()
    phrasal_verbs(workspace, data)
    for language in ("en", "de"):
        shipped, starter = pretrained_model(language), training.starter_of(language)
        known, _ = training.training_set(data, starter, shipped.vectors, shipped.entries)
        models = [replace(shipped, plain=weights) for weights in training.fold_weights(known)]
        if language == "en":
            demo_uses(workspace, models)
        report(known, read_out_of_fold(known, models, workspace, language))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
