"""English word vectors from outside the corpus, which steady what a small corpus says."""

from dataclasses import dataclass

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.word_tables import WordVectors
from mwe_explorer.engine.space.space import unit

OUTSIDE_VECTORS = "word-vectors-en"


@dataclass(frozen=True)
class OutsideVectors:
    """The encoder's vectors of common lemmas, cut to their principal components."""

    lemmas: WordVectors
    mean: Floats
    components: Floats
    """(the encoder's dimensions, the lemmas')."""
    signature: Floats
    """That of the encoder."""

    def encoded(self, phrase: str, encoder: Encoder) -> Floats:
        """Return the encoder's vector of a phrase, in the space of the lemmas."""
        encoder.check(self.signature)
        [[vector]] = encoder.vectors([[phrase]])
        return unit((unit(vector) - self.mean) @ self.components)


def outside_vectors(language_code: str) -> OutsideVectors | None:
    return shipped(OUTSIDE_VECTORS, OutsideVectors) if language_code == "en" else None
