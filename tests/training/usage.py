"""Remakes the pretrained usage weights, and measures such weights on idioms that they never saw.

The word vectors come from workspaces of Wikipedia and of the Bundestag, and from the encoder.
The test splits are left out.
"""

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

from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.models.encoder import open_encoder
from mwe_explorer.engine.models.layers import Dense, Perceptron, sigmoid
from mwe_explorer.engine.models.wide_and_deep import Inputs, WideAndDeep
from mwe_explorer.engine.models.word_tables import WordVectors
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage.contexts import contexts_of_quotes
from mwe_explorer.engine.usage.cues import HASH_BITS, UseSentences, cues_of
from mwe_explorer.engine.usage.pretrained import PretrainedModel, encoder_cues
from mwe_explorer.engine.usage.use_files import read_use_file
from tests.training.command import command_line, workspace_of, write_model

CORPORA = {"de": "bundestag", "en": "enwiki"}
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
    cues: Inputs
    idiomatic: np.ndarray
    idioms: np.ndarray
    sources: np.ndarray

    def __getitem__(self, rows):
        return TrainingSet(
            self.cues[rows], self.idiomatic[rows], self.idioms[rows], self.sources[rows]
        )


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
        for use in labelled_uses(data / "published" / name, corpus):
            by_expression.setdefault((use.expression, Path(name).parent.name), []).append(use)
    sentences, rows = [], []
    for (expression, source), uses in by_expression.items():
        contexts = contexts_of_quotes([use.quote for use in uses], corpus)
        sentences.append(UseSentences.of(contexts, workspace._contents.scorer.pattern(expression)))
        rows += [(use.label == "idiomatic", sentences[-1].citation.key, source) for use in uses]
    cues = Inputs.joined([cues_of(each, vectors) for each in sentences])
    return TrainingSet(cues, *map(np.array, zip(*rows, strict=True))), sentences


def with_encoder(known, sentences, encoder):
    encoded = np.vstack([encoder_cues(each, encoder) for each in sentences])
    return replace(known, cues=known.cues.with_numbers(encoded))


def fit(known):
    dense, hashed = known.cues.numbers, known.cues.hashes
    columns = np.flatnonzero(np.bincount(hashed.ravel()) >= FEWEST_USES)
    cells = (np.indices(hashed.shape)[0].ravel(), hashed.ravel())
    named = sparse.csr_array((np.full(hashed.size, HASHED_SCALE), cells))[:, columns]
    middle = dense.mean(axis=0)
    matrix = sparse.hstack([dense - middle, named], "csr", np.float32)
    fitted = LogisticRegression(max_iter=300).fit(matrix, known.idiomatic)
    of_dense, of_named = np.split(fitted.coef_[0], [len(middle)])
    weights = np.zeros(1 << HASH_BITS)
    weights[columns] = HASHED_SCALE * of_named
    weights += own_leans(hashed[:, 0], fitted.decision_function(matrix), known.idiomatic)
    intercept = fitted.intercept_ - middle @ of_dense
    linear = Dense(of_dense[:, None].astype(np.float32), intercept.astype(np.float32))
    return WideAndDeep(weights[:, None].astype(np.float16), Perceptron((linear,)))


def own_leans(idioms, scores, idiomatic):
    """For each idiom's bucket, what the shared weights leave of its lean to either class.

    Fitted together with those, it would take over the work that they must do for other idioms.
    """
    leans = np.zeros(1 << HASH_BITS)
    curvature = np.bincount(idioms, minlength=len(leans)) / 4 + 1 / OWN_VARIANCE
    for _ in range(200):
        misses = idiomatic - sigmoid(scores + leans[idioms])
        leans += (np.bincount(idioms, misses, len(leans)) - leans / OWN_VARIANCE) / curvature
    return leans


def out_of_fold(known):
    """Each use's score from weights that saw no use of its idiom."""
    folds = np.array([crc32(idiom.encode()) % FOLDS for idiom in known.idioms])
    scores = np.zeros(len(folds))
    for fold in range(FOLDS):
        weights = fit(known[folds != fold])
        scores[folds == fold] = weights.log_odds(known.cues[folds == fold])[:, 0]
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
    options = command_line(__doc__, with_work=True).parse_args()
    for language, encoder in {"de": None, "en": open_encoder()}.items():
        workspace = corpus_workspace(language, options.data, options.work)
        vectors = word_vectors(workspace, encoder)
        known, sentences = training_set(options.data, workspace, vectors)
        report("plain", known, out_of_fold(known))
        model = PretrainedModel(vectors, fit(known))
        if encoder:
            known = with_encoder(known, sentences, encoder)
            report("with the encoder", known, out_of_fold(known))
            model = replace(model, encoded=fit(known), signature=encoder.signature)
        write_model(model, f"usage-{language}", options.output)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
