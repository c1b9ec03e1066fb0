"""The name on disk of each field that a build stores. These names are the format, and never change.

A field may be renamed freely in the code, so long as its entry here keeps the stored name.
"""

from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Field, Fields
from mwe_explorer.engine.corpus.fields.metadata import Metadata
from mwe_explorer.engine.corpus.vocabulary import Vocabulary
from mwe_explorer.engine.corpus.wording import Passages, Wording
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.space.space import Space


def _names(unchanged: str, **renamed: str) -> dict[str, str]:
    """Fields stored under their own names, and then the others as `field="stored name"`."""
    return {name: name for name in unchanged.split()} | renamed


STORED_NAMES: dict[type, dict[str, str]] = {
    Strings: _names("data starts"),
    Vocabulary: _names(
        "spellings spelling_counts capitalised lemma_of lemmas counts frequencies verbs "
        "alphabetical content_end other_spellings other_starts"
    ),
    Corpus: _names(
        "language_code vocabulary spellings lemmas breaks index index_starts context_starts "
        "document_starts"
    ),
    Passages: _names("positions starts files lines verbatim numberings"),
    Wording: _names("text offsets passages file_names"),
    Fields: _names("kept"),
    Field: _names("name kind values numbers codes"),
    Metadata: _names("name header rows"),
    DocumentCounts: _names("starts documents counts"),
    Space: _names("counts basis", rounded_vectors="vectors"),
    Measures: _names(
        "expressions keys reasons lengths names frequencies documents fixedness composed "
        "first_part last_part corpus_size headwords kinds log_odds pairs pair_counts "
        "pair_distances shared_windows"
    ),
}
