"""Remakes sample_data/usage-*.npz, and measures such weights on idioms that they never saw.

`python tests/benchmarks/usage_weights.py DATA ENGLISH GERMAN`, where DATA holds the folders magpie,
semeval2013 and konvens2021, and the other two are workspaces that give the word vectors. It needs
the encoder. The test splits are left out.
"""

import argparse
import lzma
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np
import wordfreq
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from threadpoolctl import threadpool_limits

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.corpus.fields.field import FOLDER
from mwe_explorer.engine.models.encoder import open_encoder
from mwe_explorer.engine.models.solvers import sigmoid
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage.contexts import contexts_of_quotes
from mwe_explorer.engine.usage.cues import HASH_BITS, UseCues, UseSentences, cues_of
from mwe_explorer.engine.usage.pretrained import CueWeights, PretrainedModel, encoder_cues
from mwe_explorer.engine.usage.use_files import read_use_file
from mwe_explorer.engine.usage.word_vectors import WordVectors

FILES = {
    "en": [
        "magpie/uses.tsv.xz",
        "semeval2013/subtask5b_en_lexsample_train.txt",
        "semeval2013/subtask5b_en_lexsample_dev.txt",
    ],
    "de": ["konvens2021/train.tsv", "konvens2021/dev.tsv"],
}
FOLDS = 5
# Chosen by the cross-validation below. Twice the dimensions or the words did no better.
WORDS = {"en": 24_000, "de": 60_000}
FUNCTION_WORDS, DIMENSIONS, STEPS_IN_A_UNIT = 300, 64, 16
HASHED_SCALE, FEWEST_USES, OWN_VARIANCE = 0.27, 3, 1.0


@dataclass(frozen=True)
class TrainingSet:
    cues: UseCues
    idiomatic: np.ndarray
    idioms: np.ndarray
    sources: np.ndarray

    def __getitem__(self, rows):
        cues = UseCues(self.cues.dense[rows], self.cues.hashed[rows])
        return TrainingSet(cues, self.idiomatic[rows], self.idioms[rows], self.sources[rows])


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


def labelled_uses(path, corpus):
    if path.suffix != ".xz":
        return read_use_file(path, corpus).uses
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
        return read_use_file(Path(folder) / path.stem, corpus).uses


def training_set(data, workspace, vectors):
    """The uses as the plain weights read them, and their sentences in that order."""
    corpus, by_expression = workspace._contents.build.corpus, {}
    for name in FILES[workspace.corpus.language]:
        for use in labelled_uses(data / name, corpus):
            by_expression.setdefault((use.expression, Path(name).parent.name), []).append(use)
    sentences, rows = [], []
    for (expression, source), uses in by_expression.items():
        contexts = contexts_of_quotes([use.quote for use in uses], corpus)
        sentences.append(UseSentences.of(contexts, workspace._contents.scorer.pattern(expression)))
        rows += [(use.label == "idiomatic", sentences[-1].citation.key, source) for use in uses]
    cues = [cues_of(each, vectors) for each in sentences]
    joined = UseCues(np.vstack([c.dense for c in cues]), np.vstack([c.hashed for c in cues]))
    return TrainingSet(joined, *map(np.array, zip(*rows, strict=True))), sentences


def with_encoder(known, sentences, encoder):
    encoded = np.vstack([encoder_cues(each, encoder) for each in sentences])
    return replace(known, cues=UseCues(np.hstack([known.cues.dense, encoded]), known.cues.hashed))


def fit(known):
    dense, hashed = known.cues.dense, known.cues.hashed
    columns = np.flatnonzero(np.bincount(hashed.ravel()) >= FEWEST_USES)
    cells = (np.indices(hashed.shape)[0].ravel(), hashed.ravel())
    named = sparse.csr_array((np.full(hashed.size, HASHED_SCALE), cells))[:, columns]
    middle = dense.mean(axis=0)
    matrix = sparse.hstack([dense - middle, named], "csr", np.float32)
    fitted = LogisticRegression(max_iter=300).fit(matrix, known.idiomatic)
    of_dense, of_named = np.split(fitted.coef_[0], [len(middle)])
    weights = np.zeros(1 << HASH_BITS)
    weights[columns] = HASHED_SCALE * of_named
    # What is left of each idiom's own lean. Fitted together with the shared weights, it would take
    # over the work that they must do for other idioms.
    scores, idioms, leans = fitted.decision_function(matrix), hashed[:, 0], np.zeros(len(weights))
    for _ in range(200):
        misses = known.idiomatic - sigmoid(scores + leans[idioms])
        slopes = np.bincount(idioms, misses, len(leans)) - leans / OWN_VARIANCE
        leans += slopes / (np.bincount(idioms, minlength=len(leans)) / 4 + 1 / OWN_VARIANCE)
    intercept = fitted.intercept_[0] - middle @ of_dense
    return CueWeights(np.r_[of_dense, intercept].astype("f4"), (weights + leans).astype("f2"))


def out_of_fold(known):
    """Each use's score from weights that saw no use of its idiom."""
    folds = np.array([crc32(idiom.encode()) % FOLDS for idiom in known.idioms])
    scores = np.zeros(len(folds))
    for fold in range(FOLDS):
        scores[folds == fold] = fit(known[folds != fold]).scores(known[folds == fold].cues)
    return scores


def report(name, known, scores):
    for source in dict.fromkeys(known.sources):
        rows = known.sources == source
        truth, found, idioms = known.idiomatic[rows], scores[rows], known.idioms[rows]
        each = [idioms == idiom for idiom in set(idioms)]
        mixed = [own for own in each if min(truth[own].sum(), (~truth[own]).sum()) > 3]
        figures = {
            "AUC": roc_auc_score(truth, found),
            "within an idiom": np.mean([roc_auc_score(truth[own], found[own]) for own in mixed]),
            "accuracy": np.mean((found >= 0) == truth),
            "majority": max(truth.mean(), 1 - truth.mean()),
            "mean confidence": sigmoid(np.abs(found)).mean(),
            "F of literal": f1_score(~truth, found < 0),
        }
        shown = ", ".join(f"{figure} {value:.3f}" for figure, value in figures.items())
        print(f"{source}, {name}: {len(truth)} uses of {len(each)} idioms; {shown}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "english", "german"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    for path, encoder in ((given.german, None), (given.english, open_encoder())):
        workspace = Workspace(path)
        vectors = word_vectors(workspace, encoder)
        known, sentences = training_set(given.data, workspace, vectors)
        report("plain", known, out_of_fold(known))
        model = PretrainedModel(vectors, fit(known))
        if encoder:
            known = with_encoder(known, sentences, encoder)
            report("with the encoder", known, out_of_fold(known))
            model = replace(model, encoded=fit(known), signature=encoder.signature)
        model.save(FOLDER / f"usage-{workspace.corpus.language}.npz")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
