"""Remakes the pretrained usage weights, and measures such weights on idioms that they never saw.

The word vectors come from workspaces of Wikipedia and of the Bundestag, and from the encoder.
The test splits and the demo's labels are left out.
"""

from dataclasses import dataclass, fields, replace
from zlib import crc32

import numpy as np
import wordfreq
from scipy import sparse
from scipy.optimize import minimize
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.expressions.dictionaries import (
    Dictionaries,
    installed_dictionaries,
    starter_entries,
    words_in,
)
from mwe_explorer.engine.models.encoder import open_encoder
from mwe_explorer.engine.models.layers import Dense, Perceptron, sigmoid
from mwe_explorer.engine.models.wide_and_deep import Inputs, WideAndDeep
from mwe_explorer.engine.models.word_tables import HashedTable, WordVectors
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage import cues
from mwe_explorer.engine.usage.contexts import contexts_of_quotes
from mwe_explorer.engine.usage.pretrained import PretrainedModel, encoder_cues, pretrained_model
from mwe_explorer.engine.usage.sentences import Citation, UseSentences, folded
from mwe_explorer.engine.usage.verdicts import SURE
from tests.training import labelled_uses
from tests.training.command import command_line, workspace_of, write_model

CORPORA = {"de": "bundestag", "en": "enwiki"}
FOLDS = 5
# Chosen by the cross-validation below. Twice the dimensions or the words did no better.
WORDS = {"en": 24_000, "de": 60_000}
FUNCTION_WORDS, DIMENSIONS, STEPS_IN_A_UNIT = 300, 64, 16
HASHED_SCALE, OWN_SCALE, FEWEST_USES = 0.22, 0.7, 3


@dataclass(frozen=True)
class TrainingSet:
    cues: Inputs
    idiomatic: np.ndarray
    idioms: np.ndarray
    sources: np.ndarray
    kinds: np.ndarray
    uses: np.ndarray

    def __getitem__(self, rows):
        return TrainingSet(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def folds(self):
        """All uses of an idiom are in one fold, whatever their source."""
        return np.array([fold_of(idiom) for idiom in self.idioms])


def fold_of(idiom):
    return crc32(idiom.encode()) % FOLDS


def corpus_workspace(language, data, work):
    files = sorted((data / "corpora" / CORPORA[language]).iterdir())
    return workspace_of(files, language, work / language)


def word_vectors(workspace, encoder):
    """The workspace's, joined with the encoder's if there is one, for the commonest spellings."""
    language, space = workspace.corpus.language, workspace._contents.build.space
    words = wordfreq.top_n_list(language, WORDS[language])
    vocabulary, find = space.corpus.vocabulary, space.corpus.vocabulary.find_spelling
    lemmas = vocabulary.lemma_of[[find(word) or find(word.capitalize()) for word in words]]
    vectors = space.vectors[np.where(lemmas < len(space.vectors), lemmas, 0)]
    if encoder:
        encoded = unit(np.concatenate(encoder.vectors([[word] for word in words])))
        vectors = np.hstack([vectors, unit(encoded - encoded.mean(axis=0))])
    known = vectors.any(axis=1)
    reduced = unit(PCA(DIMENSIONS, svd_solver="full").fit(vectors[known]).transform(vectors))
    kept = known | (np.arange(len(words)) < FUNCTION_WORDS)
    rounded = np.round(STEPS_IN_A_UNIT * reduced * known[:, None])[kept].astype(np.int8)
    return WordVectors(Strings.of(["", *np.array(words)[kept]]), np.pad(rounded, ((1, 0), (0, 0))))


def entry_table(starter, vectors):
    """A row of `EntryPrior` under each name of each form of each entry."""
    language = starter.corpus.language
    ratings, names, rows = labelled_uses.ratings(language.code), [], []
    for entry in starter:
        ranks = vectors.rows(map(folded, words_in(entry.meaning)))
        meaning = unit(vectors[ranks[ranks > cues.FUNCTION_WORDS]].sum(axis=0))
        row = np.r_[ratings.get(entry.expression, -1) + 1, np.round(STEPS_IN_A_UNIT * meaning)]
        for form in starter.patterns(entry.expression):
            names.append(Citation.of(form, language).names)
            rows.append([row, row])
    return HashedTable.of(np.concatenate(names), np.concatenate(rows).astype(np.int8))


def starter_of(language):
    """The starter alone, read with no corpus, so that the weights suit any."""
    return Dictionaries(starter_entries(language), installed_dictionaries(language).corpus)


def training_set(data, starter, vectors, entries):
    """The uses as the plain weights read them, and their sentences in that order."""
    groups = {}
    for source, uses in labelled_uses.uses_by_source(data, starter.corpus).items():
        for use in uses:
            groups.setdefault((use.expression, source), []).append(use)
    sentences, rows = [], []
    for (expression, source), uses in groups.items():
        contexts = contexts_of_quotes([use.quote for use in uses], starter.corpus)
        sentences.append(UseSentences.of(contexts, starter.pattern(expression)))
        entry, key = starter.entry(expression), sentences[-1].citation.key
        kind = entry.kind if entry else "no entry"
        rows += [(use.label == "idiomatic", key, source, kind, use) for use in uses]
    inputs = Inputs.joined([cues.cues_of(each, vectors, entries) for each in sentences])
    return TrainingSet(inputs, *map(np.array, zip(*rows, strict=True))), sentences


def with_encoder(known, sentences, encoder):
    encoded = np.vstack([encoder_cues(each, encoder) for each in sentences])
    return replace(known, cues=known.cues.with_numbers(encoded))


def fit(known):
    """First the weights that all idioms share, and then each idiom's own, on what those leave.

    Fitted together, an idiom's own would take over the work that must serve unseen idioms too.
    """
    own, shared = np.hsplit(known.cues.hashes, [cues.OWN_CUES])
    middle = known.cues.numbers.mean(axis=0)
    # A large constant leaves the intercept all but free.
    dense = np.c_[known.cues.numbers - middle, np.full(len(own), 10, np.float32)]
    is_common = np.bincount(shared.ravel())[shared] >= FEWEST_USES
    of_dense, weights, scores = regression(dense, shared, HASHED_SCALE * is_common, known.idiomatic)
    weights += regression(dense[:, :0], own, OWN_SCALE, known.idiomatic, offset=scores)[1]
    intercept = 10 * of_dense[-1:] - middle @ of_dense[:-1]
    linear = Dense(of_dense[:-1, None].astype(np.float32), intercept.astype(np.float32))
    return WideAndDeep(weights[:, None].astype(np.float16), Perceptron((linear,)))


def regression(dense, buckets, scales, idiomatic, offset=0):
    """Logistic regression with a unit prior on each weight, or one of `scales` for a bucket's.

    It returns the dense weights, those of all buckets, and the log odds. scikit-learn's takes no
    offset.
    """
    spreads = np.zeros(1 << cues.HASH_BITS, np.float32)
    spreads[buckets] = scales
    used, width = np.flatnonzero(spreads), dense.shape[1]
    cells = (np.indices(buckets.shape)[0].ravel(), buckets.ravel())
    named = sparse.csr_array((spreads[buckets].ravel(), cells), (len(dense), len(spreads)))[:, used]

    def log_odds(weights):
        weights = weights.astype(np.float32)
        return offset + dense @ weights[:width] + named @ weights[width:]

    def loss(weights):
        scores = log_odds(weights)
        misses = (sigmoid(scores) - idiomatic).astype(np.float32)
        total = (np.logaddexp(0, scores) - idiomatic * scores).sum(dtype=float)
        return total + weights @ weights / 2, np.r_[misses @ dense, misses @ named] + weights

    start = np.zeros(width + len(used))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    spreads[used] *= found[width:]
    return found[:width], spreads, log_odds(found)


def fold_weights(known):
    """For each fold, the weights that saw no use of its idioms."""
    return [fit(known[known.folds != fold]) for fold in range(FOLDS)]


def out_of_fold(known):
    scores, folds = np.zeros(len(known.idioms)), known.folds
    for fold, weights in enumerate(fold_weights(known)):
        scores[folds == fold] = weights.log_odds(known.cues[folds == fold])[:, 0]
    return sigmoid(scores)


def figures(truth, chances):
    """How good the probabilities that uses are idiomatic are, and the verdicts made of them."""
    is_right, confidence = (chances >= 0.5) == truth, np.maximum(chances, 1 - chances)
    is_sure, tenths = confidence >= SURE, (10 * chances).astype(int)
    found = {
        "AUC": roc_auc_score(truth, chances) if 0 < truth.mean() < 1 else np.nan,
        "accuracy": is_right.mean(),
        "majority": max(truth.mean(), 1 - truth.mean()),
        "unsure": 1 - is_sure.mean(),
        "sure and right": is_right[is_sure].mean(),
        "their confidence": confidence[is_sure].mean(),
        "calibration error": np.abs(np.bincount(tenths, chances - truth)).sum() / len(truth),
    }
    return f"n {len(truth):,}, " + ", ".join(f"{name} {value:.3f}" for name, value in found.items())


def report(name, known):
    chances = out_of_fold(known)
    for source in dict.fromkeys(known.sources):
        rows = known.sources == source
        shown = figures(known.idiomatic[rows], chances[rows])
        print(f"{source}, {name}: {len(set(known.idioms[rows]))} idioms, {shown}", flush=True)


def main():
    parser = command_line(__doc__, with_work=True)
    parser.add_argument("--keep-vectors", action="store_true", help="and build no workspace")
    options = parser.parse_args()
    for language, encoder in {"de": None, "en": open_encoder()}.items():
        if options.keep_vectors:
            vectors = pretrained_model(language).vectors
        else:
            vectors = word_vectors(corpus_workspace(language, options.data, options.work), encoder)
        starter = starter_of(language)
        entries = entry_table(starter, vectors)
        known, sentences = training_set(options.data, starter, vectors, entries)
        report("plain", known)
        model = PretrainedModel(vectors, entries, fit(known))
        if encoder:
            known = with_encoder(known, sentences, encoder)
            report("with the encoder", known)
            model = replace(model, encoded=fit(known), signature=encoder.signature)
        write_model(model, f"usage-{language}", options.output)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
