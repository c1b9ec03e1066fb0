"""Fitting the model. Each step learns from what the steps before it say of unseen sentences."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.datasets import symspell
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.reading.identification.marked import MarkedText
from mwe_explorer.engine.reading.identification.model import Identifier, Judgements
from mwe_explorer.engine.reading.identification.network import Inputs, Network, fit_network
from mwe_explorer.engine.reading.identification.spans import (
    WordGroups,
    all_groups,
    filter_inputs,
    groups_of,
    proposed,
)
from mwe_explorer.engine.reading.identification.tables import HashedTable, sequence_hashes
from mwe_explorer.engine.reading.identification.words import (
    TAGS,
    VECTOR_SCALE,
    WordColumns,
    WordTables,
    best_tags,
    role_inputs,
    tagger_inputs,
)

FOLDS = 5
_KNOWN_WORDS, _WORD_DIMENSIONS = 30_000, 40

# Sizes and rates were chosen by cross-validation on the training files.
_fit_tagger = partial(fit_network, buckets=2**15, hidden=64, epochs=4, vote_rate=0.1)
_fit_roles = partial(fit_network, buckets=2**15, hidden=64, epochs=4, vote_rate=0.05)
_fit_encoded_roles = partial(fit_network, buckets=2**15, hidden=128, epochs=6, vote_rate=0.03)
_fit_filter = partial(fit_network, buckets=2**15, hidden=64, epochs=5, vote_rate=0.03)


def fit(
    marked: MarkedText, words: WordColumns, entries: Sequence[tuple[int, ...]]
) -> tuple[Identifier, Judgements]:
    """The model, and what it says of each document when that is held out."""
    documents = marked.of_words(lambda sentence: sentence.name.rpartition(".")[0] or sentence.name)
    folds = np.append(text_hashes(documents) % FOLDS, 0)
    is_complete = marked.of_words(lambda sentence: sentence.is_complete)
    has_tags = marked.of_words(lambda sentence: any(sentence.tags))
    tagger, tags = _out_of_fold(_fit_tagger, tagger_inputs(words), marked.tags(), has_tags, folds)
    inputs = role_inputs(words, tags)
    fit_roles = _fit_roles if words.in_context is None else _fit_encoded_roles
    role_model, roles = _out_of_fold(fit_roles, inputs, marked.roles(), is_complete, folds)

    truth, listed, groups = (
        groups_of(words, marked.expressions),
        groups_of(words, entries),
        all_groups(words),
    )
    tally = partial(
        _marked_table, groups.wordings(), groups.among(truth), is_complete[groups.first]
    )
    places, rows = [], []
    for fold in range(FOLDS):
        table = tally(folds[groups.first] != fold)
        own = proposed(words, roles, table, listed)
        own = own[folds[own.first] == fold]
        places.append(own.places)
        rows.append(filter_inputs(own, tags, roles, table, listed))
    judged = WordGroups(words, np.vstack(places))
    inputs = Inputs(np.vstack([r.hashes for r in rows]), np.vstack([r.numbers for r in rows]))
    is_true = judged.among(truth)
    # PARSEME says nothing of nouns, nor of verbs with a preposition.
    particles = np.isin(words.text.lemmas, list(words.text.language.particles))
    usable = is_complete[judged.first] | (judged.among(listed) & (is_true | particles[judged.last]))
    network, said = _out_of_fold(_fit_filter, inputs, is_true[:, None], usable, folds[judged.first])
    probabilities = dict(zip(judged.tuples(), said[:, 0].tolist(), strict=True))
    model = Identifier(tagger, role_model, tally(np.ones(len(groups), bool)), network)
    return model, Judgements(probabilities, [TAGS[tag] for tag in best_tags(tags)[:-1]])


def word_tables(encoder: Encoder) -> WordTables:
    """wordfreq's commonest words with the gist of the encoder's vectors, and SymSpell's pairs."""
    import wordfreq

    common = wordfreq.top_n_list("en", 2 * _KNOWN_WORDS)
    known = [word for word in common if word[0].isalpha()][:_KNOWN_WORDS]
    vectors = np.vstack(encoder.vectors([[word] for word in known]))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    centre, axes = principal_axes(vectors, _WORD_DIMENSIONS)
    zipf = [10 * wordfreq.zipf_frequency(word, "en") for word in known]
    rows = np.column_stack([zipf, (vectors - centre) @ axes * VECTOR_SCALE])
    words = HashedTable.of(text_hashes(known), rows.round().astype(np.int8))
    return WordTables(words, pair_table())


def pair_table() -> HashedTable:
    """SymSpell's pairs, each with its count in decibels."""
    counts = symspell.pair_counts()
    pairs = sequence_hashes(text_hashes(" ".join(counts).split()).reshape(-1, 2))
    decibels = 10 * np.log10(np.array([*counts.values()], float))[:, None]
    return HashedTable.of(pairs, decibels.round().astype(np.int8))


def principal_axes(vectors: Floats, count: int) -> tuple[Floats, Floats]:
    """The centre, and the first axes, scaled so that each component has unit variance."""
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    scaled = (axes / np.sqrt(np.abs(variances)))[:, : -count - 1 : -1]
    return vectors.mean(axis=0), scaled.astype(np.float16)


def _out_of_fold(
    fit: Callable[[Inputs, Mask], Network], inputs: Inputs, targets: Mask, usable: Mask, folds: Ints
) -> tuple[Network, Floats]:
    """The network of all usable rows, and for every row the output of one that never saw it."""
    rows, said = np.flatnonzero(usable), np.zeros((len(inputs), targets.shape[1]), np.float32)
    for fold in range(FOLDS):
        others = rows[folds[rows] != fold]
        said[folds == fold] = fit(inputs[others], targets[others])(inputs[folds == fold])
    return fit(inputs[rows], targets[rows]), said


def _marked_table(wordings: Ints, is_marked: Mask, is_complete: Mask, chosen: Mask) -> HashedTable:
    distinct, which = np.unique(wordings, return_inverse=True)
    kinds = [is_marked & is_complete, is_complete, is_marked & ~is_complete, ~is_complete]
    counts = np.column_stack([np.bincount(which, kind & chosen) for kind in kinds])
    kept = counts[:, ::2].any(axis=1)
    return HashedTable.of(distinct[kept], counts[kept].astype(np.uint16))
