"""Remakes the English word vectors that steady the substitutes. It needs the encoder.

python -m tests.training.word_vectors
"""

import numpy as np
import wordfreq
from sklearn.decomposition import PCA

from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.models.encoder import open_encoder
from mwe_explorer.engine.models.word_tables import WordVectors
from mwe_explorer.engine.space.outside_vectors import OUTSIDE_VECTORS, OutsideVectors
from mwe_explorer.engine.space.space import unit
from tests.training.command import command_line, write_model

LEMMAS, DIMENSIONS, STEPS_IN_A_UNIT = 24_000, 256, 22


def common_lemmas():
    """The lemmas of the commonest words, less the names that the lemmatiser does not know."""
    english = language_of("en")
    words = [word for word in wordfreq.top_n_list("en", 100_000) if word.isalpha()]
    lemmas = (english.readings(word)[0] for word in words if word in english.dictionary)
    return list(dict.fromkeys(lemmas))[:LEMMAS]


def fit(lemmas, encoder):
    encoded = unit(np.concatenate(encoder.vectors([[lemma] for lemma in lemmas])))
    analysis = PCA(DIMENSIONS, svd_solver="covariance_eigh").fit(encoded)
    rounded = np.round(STEPS_IN_A_UNIT * unit(analysis.transform(encoded))).astype(np.int8)
    return OutsideVectors(
        lemmas=WordVectors(Strings.of(["", *lemmas]), np.pad(rounded, ((1, 0), (0, 0)))),
        mean=analysis.mean_,
        components=analysis.components_.T.astype(np.float16),
        signature=encoder.signature,
    )


if __name__ == "__main__":
    arguments = command_line(__doc__, with_data=False).parse_args()
    write_model(fit(common_lemmas(), open_encoder()), OUTSIDE_VECTORS, arguments.output)
