"""What is known of each word, and what tells whether it joins the next in an expression."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tagger import Tagger, features_of
from mwe_explorer.engine.corpus.tags import Tag, universal
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.frequencies import book_counts
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.models.wide_and_deep import Inputs
from mwe_explorer.engine.models.word_shape import word_shape
from mwe_explorer.engine.models.word_tables import HashedTable
from mwe_explorer.engine.reading.identification.text import IndexedText

ROLES = ("joins the next word", "joins a later word", "is joined from afar", "is in an expression")
VECTOR_SCALE = 4
"""Words' vectors are stored in steps, which compress well: this many to a standard deviation."""
_ENCODED_WORDS = 60
_PAIR_SCALE = 64.0  # The networks were fitted on counts of pairs in a text so many times as large.


@dataclass(frozen=True)
class WordColumns:
    """Facts of a text's words. Each column has a last row, which stands for no word."""

    text: IndexedText
    lexicon: HashedTable
    """For each common word: tenths of its Zipf frequency, and then its vector."""
    tagger: Tagger
    in_context: Floats | None = None
    """An encoder's vectors."""

    @cached_property
    def tags(self) -> Floats:
        """(words, tags): how likely each `Tag` is. All forms of a full verb count as VERB too."""
        text = self.text
        breaks = np.where(text.opens_sentence[1:], Break.SENTENCE.value, text.tokens.breaks)
        features = features_of(text.spellings[1:], text.language)
        tags = self.tagger.probabilities(features, text.spelling_ids[:-1] - 1, breaks)
        tags[:, Tag.VERB] += tags[:, Tag.INFINITIVE : Tag.GERUND + 1].sum(axis=1)
        return np.pad(tags, ((0, 1), (0, 0)))

    @cached_property
    def best_tags(self) -> Ints:
        """Each word's likeliest `Tag`, without the verb's form."""
        return universal(self.tags.argmax(axis=1))

    @cached_property
    def forms(self) -> Ints:
        return self.text.hashed(str.lower)

    @cached_property
    def lemmas(self) -> Ints:
        return text_hashes(self.text.lemmas)

    @cached_property
    def shapes(self) -> Ints:
        return self.text.hashed(word_shape)

    @cached_property
    def marks(self) -> Ints:
        """A hash of the punctuation before each word."""
        return text_hashes(mark[-2:] for mark in self.text.marks)

    @cached_property
    def zipf(self) -> Floats:
        return self._known[:, 0] / 10

    @cached_property
    def vectors(self) -> Floats:
        return self._known[:, 1:] / VECTOR_SCALE

    @cached_property
    def looks(self) -> Floats:
        """Frequency, capitals and punctuation, as numbers."""
        text = self.text
        cases = np.array([(w.isupper(), w[:1].isdigit(), "'" in w) for w in text.spellings])
        marks = np.array([(bool(m), m == "-", "-" in m, m[-1:] in ("#", "@")) for m in text.marks])
        # Capitals say little in a headline, and so does their lack where nothing has any.
        sentence = text.opens_sentence.cumsum() - 1
        capitals = np.bincount(sentence, text.capitalised) / np.bincount(sentence)
        columns = (self.zipf, text.capitalised, text.opens_sentence, capitals[sentence])
        return np.column_stack([*columns, cases[text.spelling_ids], marks]).astype(np.float32)

    def attraction(self, first: Ints, second: Ints) -> Floats:
        """Whether two words are a known pair, how common it is, and its mutual information."""
        uses = book_counts().of_pairs(self._book_rows[first], self._book_rows[second]) * _PAIR_SCALE
        count = np.log10(uses.clip(min=1)).round(1).astype(np.float32)
        information = count - self.zipf[first] - self.zipf[second]
        return np.column_stack([count > 0, np.maximum(count - 6, 0), information * (count > 0)])

    def window(self, steps: range) -> list[Ints]:
        """For each step, the word that stands so many places on from each word."""
        words = np.arange(len(self.text) + 1)
        return [self.text.beside(words, step) for step in steps]

    @cached_property
    def _book_rows(self) -> Ints:
        return book_counts().rows(map(str.lower, self.text.spellings))[self.text.spelling_ids]

    @cached_property
    def _known(self) -> Floats:
        return self.lexicon[self.forms]


def role_inputs(words: WordColumns) -> Inputs:
    window = words.window(range(-2, 4))
    left, here, right, far_right = window[1:-1]
    lemmas, shapes, best = words.lemmas, words.shapes, words.best_tags
    features = [
        *([lemmas[at]] for at in (left, here, right)),
        *([lemmas, lemmas[at]] for at in (left, right, far_right)),
        [words.forms, words.forms[right]],
        [lemmas[left], lemmas, lemmas[right]],
        [lemmas, lemmas[right], lemmas[far_right]],
        [lemmas, best, best[right]],
        [best, lemmas[right], best[right]],
        [best[left], best, best[right], best[far_right]],
        [shapes, shapes[right], np.roll(words.marks, -1)],
    ]
    numbers = [
        *(words.tags[at] for at in window),
        *(words.looks[at] for at in (left, here, right, far_right)),
        *(words.vectors[at] for at in (here, right)),
        *(words.attraction(*pair) for pair in ((left, here), (here, right), (right, far_right))),
    ]
    if (vectors := words.in_context) is not None:
        alike = vectors * vectors[right]  # the words of one expression draw together
        numbers += [vectors, vectors[right], alike[:, :32], 5 * alike.mean(axis=1)]
    return Inputs.of(features, numbers)


def encoded(text: IndexedText, encoder: Encoder) -> Floats:
    """Each word's vector in its sentence, punctuation and all."""
    words, marks = text.tokens.words, text.marks
    pieces = [
        [
            piece
            for at in sentence[start : start + _ENCODED_WORDS]
            for piece in (words[at], marks[at + 1])
        ]
        for sentence in text.sentences()
        for start in range(0, len(sentence), _ENCODED_WORDS)
    ]
    vectors = [each[::2] for each in encoder.vectors(pieces)]
    return np.vstack([*vectors, np.zeros_like(vectors[0][:1])])
