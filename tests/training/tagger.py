"""Fits the part-of-speech taggers on the treebanks of Universal Dependencies.

The treebanks are small, so each tagger also gets a lexicon of how 30,000 words behave in a large
untagged corpus. That is how it knows *hath* for a verb, and the old Spanish *á* for a preposition.
"""

import lzma
from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tagger import (
    BUCKET_BITS,
    LANGUAGES,
    REACH,
    STEPS,
    Tagger,
    Windows,
    model_name,
)
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.models.layers import Dense, softmax
from mwe_explorer.engine.models.word_tables import HashedTable
from tests.training.command import command_line, write_model
from tests.training.treebanks import HELD_OUT, Text, treebank_sentences
from tests.training.wide_and_deep import AdamW, dropout, summed_by_bucket

UNTAGGED = {
    "de": ["bundestag/0[12].*"],
    "en": ["novels/[A-H]*", "enwiki/01.*"],
    **{code: [f"novels-{code}/*"] for code in ("es", "fr", "it", "pt")},
}
LEXICON_WORDS = 30_000
NEIGHBOUR_WORDS = 300
HABITS = 30
VECTOR = 32
HIDDEN = 48
EPOCHS = 12
BATCH = 256
RATE = 0.006
BUCKET_RATE = 0.15
DROPOUT = 0.1
FEATURE_DROPOUT = 0.25
LOWER_CASED = 8
"""One sentence in so many is learnt without its capitals too, as some corpora have none."""
_BLOCK = 1_000_000


def lexicon_of(texts, language):
    """For each common word: the main components of the roots of its neighbours' shares (Lebret
    and Collobert 2014), how often it has a capital inside a sentence, and how common it is."""
    rows, pieces = {}, []
    for text in texts:
        tokens = tokenise(text, language.elisions)
        ids = np.array([rows.setdefault(word, len(rows)) for word in tokens.words], np.int32)
        pieces.append((ids, tokens.breaks))
    ids, breaks = map(np.concatenate, zip(*pieces, strict=True))
    words, of_spelling = np.unique(
        [normal_form(word).lower()[:40] for word in rows], return_inverse=True
    )
    has_capital = np.array([word[0].isupper() for word in rows])[ids]
    counts = np.bincount(of_spelling[ids])
    order = np.argsort(-counts, kind="stable")
    words, counts, ranks = words[order].tolist(), counts[order], order.argsort()[of_spelling][ids]

    # A neighbour is a common word, or else its last two letters and its case, or else a break.
    _, endings = np.unique([word[-2:] for word in words], return_inverse=True)
    kinds = np.where(
        ranks < NEIGHBOUR_WORDS, ranks, NEIGHBOUR_WORDS + 2 * endings[ranks] + has_capital
    )
    kinds += len(Break)
    gaps = np.minimum(breaks[:-1], Break.SENTENCE)
    size = min(LEXICON_WORDS, len(words))
    sides = [
        _root_shares(own, np.where(gaps > 0, gaps, beside), size)
        for own, beside in ((ranks[1:], kinds[:-1]), (ranks[:-1], kinds[1:]))
    ]
    left, weights, _ = randomized_svd(sparse.hstack(sides).tocsr(), HABITS, random_state=0)
    components = left * np.sqrt(weights)
    inside = ranks[1:][gaps < Break.CLAUSE]
    capitals = np.bincount(inside, has_capital[1:][gaps < Break.CLAUSE], len(words))
    capitals /= np.bincount(inside, minlength=len(words)) + 1
    columns = [0.4 * components / components.std(), capitals[:size], np.log10(counts[:size]) / 2]
    return HashedTable.of(text_hashes(words[:size]), _in_steps(np.column_stack(columns)))


def _root_shares(words, neighbours, size):
    counts = sparse.csr_array((np.ones(len(words), np.float32), (words, neighbours)))[:size]
    return (sparse.diags_array(1 / counts.sum(axis=1).clip(min=1)) @ counts).sqrt()


def untagged_texts(data, language):
    for pattern in UNTAGGED[language.code]:
        for path in sorted((data / "corpora").glob(pattern)):
            with lzma.open(path, "rt", encoding="utf-8") as file:
                while lines := file.readlines(_BLOCK):
                    yield "".join(lines)


def fit_tagger(sentences, lexicon, language, epochs=EPOCHS):
    """The buckets learn by AdaGrad and the rest by AdamW, on the log loss of each word's tag both
    with its context and without."""
    dice = np.random.default_rng(0)
    lower_cased = [
        replace(each, words=[word.lower() for word in each.words])
        for each in sentences[::LOWER_CASED]
    ]
    text = Text.of([*sentences, *lower_cased], language)
    model = _untrained(lexicon, dice)
    habits, buckets = model.habits_of(text.features), text.features[:, 2:].astype(np.intp)
    # A feature that only one word has would be learnt by heart, and take room.
    is_learnt = np.bincount(buckets[text.spellings].ravel(), minlength=len(model.buckets)) > 2
    layers = (model.habits, model.alone, model.output)
    arrays = [array for layer in layers for array in (layer.weights, layer.biases)]
    adam = AdamW([*arrays, model.window, model.punctuation])
    squares = np.full(len(model.buckets), 0.01, np.float32)

    each_sentence = np.split(
        np.arange(len(text.tags)), np.flatnonzero(text.breaks >= Break.SENTENCE)[:-1] + 1
    )
    shuffled = [
        each_sentence[at] for _ in range(epochs) for at in dice.permutation(len(each_sentence))
    ]
    order = np.concatenate(shuffled)
    batches = np.array_split(order, max(len(order) // BATCH, 1))
    for step, words in enumerate(batches):
        used = buckets[text.spellings[words]]
        kept = dropout(used.shape, FEATURE_DROPOUT, dice) * is_learnt[used]
        seen = habits[text.spellings[words]]
        seen *= dropout((len(words), 2), FEATURE_DROPOUT / 2, dice).repeat(seen.shape[1] // 2, 1)
        sums = model.habits(seen) + (kept[:, None] @ model.buckets[used])[:, 0]
        back, gradients = _gradients(model, sums, text.breaks[words], text.tags[words], dice)
        left = 1 - step / len(batches)
        adam.step([seen.T @ back, back.sum(axis=0), *gradients], RATE * left)
        owners, places = kept.nonzero()
        touched, gradient = summed_by_bucket(used[owners, places, None], back[owners])
        squares[touched] += (gradient**2).mean(axis=1)
        model.buckets[touched] -= BUCKET_RATE * gradient / np.sqrt(squares[touched, None])
    return replace(model, buckets=_in_steps(model.buckets))


def _gradients(model, sums, breaks, tags, dice):
    """The loss's slopes by the words' `sums`, and by the arrays that come after those."""
    size = len(sums)
    vector_slopes = (sums > 0) * dropout(sums.shape, DROPOUT, dice)
    vectors = np.pad(sums * vector_slopes, ((0, 1), (0, 0)))
    places, gaps = map(np.array, Windows(np.arange(size), breaks, size).around(np.arange(size)))
    windows, marks = vectors[places], np.eye(Break.SENTENCE + 1, dtype=np.float32)[gaps]
    hidden_sums = (windows @ model.window).sum(axis=0) + (marks @ model.punctuation).sum(axis=0)
    hidden_slopes = (hidden_sums > 0) * dropout(hidden_sums.shape, DROPOUT, dice)
    hidden = hidden_sums * hidden_slopes
    alone = model.alone(vectors[:-1])
    truth, is_tagged = np.eye(len(Tag), dtype=np.float32)[tags], (tags > 0)[:, None]
    errors = (softmax(alone + model.output(hidden)) - truth) * is_tagged
    alone_errors = errors + (softmax(alone) - truth) * is_tagged / 2

    hidden_back = errors @ model.output.weights.T * hidden_slopes
    back = np.pad(alone_errors @ model.alone.weights.T, ((0, 1), (0, 0)))
    for rows, weights in zip(places, model.window, strict=True):
        back[rows] += hidden_back @ weights.T  # only the row of no word repeats
    return back[:-1] * vector_slopes, [
        vectors[:-1].T @ alone_errors,
        alone_errors.sum(axis=0),
        hidden.T @ errors,
        errors.sum(axis=0),
        windows.transpose(0, 2, 1) @ hidden_back,
        marks.transpose(0, 2, 1) @ hidden_back,
    ]


def _untrained(lexicon, dice):
    def weights(*shape):
        return dice.normal(0, 0.1, shape).astype(np.float32)

    def layer(inputs, outputs):
        return Dense(weights(inputs, outputs), np.zeros(outputs, np.float32))

    return Tagger(
        lexicon=lexicon,
        buckets=np.zeros((2**BUCKET_BITS, VECTOR), np.float32),
        habits=layer(2 * lexicon.rows.shape[1], VECTOR),
        alone=layer(VECTOR, len(Tag)),
        window=weights(2 * REACH + 1, VECTOR, HIDDEN),
        punctuation=weights(2 * REACH, Break.SENTENCE + 1, HIDDEN),
        output=layer(HIDDEN, len(Tag)),
    )


def _in_steps(values):
    return np.round(values * STEPS).clip(-127, 127).astype(np.int8)


def main():
    parser = command_line(__doc__)
    parser.add_argument("--lang", choices=LANGUAGES, nargs="+", default=LANGUAGES)
    arguments = parser.parse_args()
    for language in map(language_of, arguments.lang):
        lexicon = lexicon_of(untagged_texts(arguments.data, language), language)
        sentences = treebank_sentences(arguments.data, language)
        model = fit_tagger([each for each in sentences if each.fold != HELD_OUT], lexicon, language)
        write_model(model, model_name(language.code), arguments.output)


if __name__ == "__main__":
    main()
