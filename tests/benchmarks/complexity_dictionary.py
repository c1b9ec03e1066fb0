"""What the starter dictionary adds to the complexity model, in grouped folds of train and dev rows:
`python tests/benchmarks/complexity_dictionary.py [DATA]`."""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score

from mwe_explorer.engine.complexity import prediction
from mwe_explorer.engine.complexity.features.blocks import FeatureBlock
from mwe_explorer.engine.complexity.features.phrase_features import form_features
from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.engine.complexity.levels import levels_of
from mwe_explorer.engine.complexity.phrases import Phrase, expression_key
from mwe_explorer.engine.complexity.prediction import predict
from mwe_explorer.engine.complexity.training import fitting
from mwe_explorer.engine.complexity.training.cross_validation import fit_fold, fold_masks
from mwe_explorer.engine.complexity.training.experiments import gain_interval
from mwe_explorer.engine.complexity.training.pipeline import TrainingSet, is_modelled
from mwe_explorer.engine.expressions.dictionaries import (
    Dictionaries,
    installed_dictionaries,
    starter_entries,
)

CORPUS = installed_dictionaries("en").corpus
STARTER, NOTHING = Dictionaries(starter_entries("en"), CORPUS), Dictionaries((), CORPUS)
KINDS = sorted({entry.kind for entry in STARTER})


@cache
def flags(expression):
    entry = STARTER.entry(expression)
    return [bool(entry), *(bool(entry) and entry.kind == kind for kind in KINDS)]


def with_dictionary(tokens):
    """Both the classifier and the regressor are built on the form's features."""
    form = form_features(tokens)
    values = np.array([flags(phrase.expression) for phrase in tokens.phrases], float)
    block = FeatureBlock("dictionary", ("listed", *KINDS), values)
    return replace(form, blocks=(*form.blocks, block))


def held_out(data, *dictionaries):
    """From the expression alone: the scores, and the types under each dictionary."""
    scores, types = np.zeros(len(data.phrases)), np.zeros((len(dictionaries), len(data.phrases)))
    for mask in fold_masks(data.phrases, grouped=True):
        fold = fit_fold(data, mask, "default")
        phrases = [Phrase(data.phrases[at].phrase.expression) for at in fold.held_out]
        scores[mask] = fold.predicted("expression only")[:, 0]
        types[:, mask] = [predict(phrases, fold.model, each).types for each in dictionaries]
    return scores, types


def print_missed_by_kind(phrases, truth, scores, scored):
    """Of the rows that are predicted easy, how many did readers find medium or hard?"""
    entries = [STARTER.entry(phrase.expression) for phrase in phrases]
    kinds = np.array([entry.kind if entry else "" for entry in entries])
    kinds[[bool(entry and entry.is_transparent) for entry in entries]] = "transparent"
    groups = {
        "in no dictionary": (kinds == "") & scored,
        "phrasal verbs": kinds == "phrasal verb",
        "transparent entries": kinds == "transparent",
        "other compounds": kinds == "compound",
        "other entries": ~np.isin(kinds, ["", "phrasal verb", "transparent", "compound"]),
    }
    for name, rows in groups.items():
        easy = rows & (levels_of(scores) == 0)
        missed = (levels_of(truth[easy]) > 0).mean()
        print(
            f"{name}: {easy.sum():,} of {rows.sum():,} predicted easy, {missed:.0%} of them wrongly"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    published = parser.parse_args().data / "published"
    rows = read_labelled([published / "mwe-cwi", published / "cwi2018"]).rows
    data = TrainingSet.of([row for row in rows if row.split != "test"])
    plain, (unaided, ruled) = held_out(data, NOTHING, STARTER)
    with (
        patch.object(fitting, "form_features", with_dictionary),
        patch.object(prediction, "form_features", with_dictionary),
    ):
        featured, (learnt,) = held_out(data, NOTHING)

    phrases, scored = [row.phrase for row in data.phrases], is_modelled(data.phrases)
    truth, types = np.array([r.complexity for r in data.phrases]), prediction.type_places(phrases)
    keys = np.array([expression_key(phrase) for phrase in phrases])
    listed = sum(flags(phrase.expression)[0] for phrase in phrases)
    print(f"{len(phrases):,} rows, {listed} of them entries; MAE on {scored.sum():,}")
    print_missed_by_kind(phrases, truth, plain, scored)
    for name, scores, guess in (
        ("no dictionary", plain, unaided),
        ("as features", featured, learnt),
        ("as a rule on types", plain, ruled),
    ):
        errors, hits = abs(truth - scores)[scored], (guess == types) * 1.0
        gain = gain_interval(abs(truth - plain)[scored] - errors, keys[scored])
        more = gain_interval(hits - (unaided == types), keys)
        print(
            f"{name}: MAE {errors.mean():.4f} (gain {gain[0]:.4f} to {gain[1]:.4f}),",
            f"type accuracy {hits.mean():.3f} (gain {more[0]:.3f} to {more[1]:.3f}),",
            f"macro-F {f1_score(types, guess, average='macro'):.3f}",
        )


if __name__ == "__main__":
    main()
