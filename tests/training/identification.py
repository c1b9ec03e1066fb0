"""Remakes the model of `read`, without the encoder and with it, and its table of words.

It prints the cross-validated figures, which are the ones to tune by. Each step of the model learns
from what the steps before it say of documents that they never saw.
"""

from functools import partial
from itertools import pairwise

import numpy as np
import wordfreq

from mwe_explorer import engine
from mwe_explorer.engine.corpus.tagger import tagger_of
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.expressions.dictionaries import Dictionaries, starter_entries
from mwe_explorer.engine.models.encoder import open_encoder
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.frequencies import zipf_frequencies
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.models.wide_and_deep import Inputs
from mwe_explorer.engine.models.word_tables import HashedTable
from mwe_explorer.engine.reading.identification.model import (
    ENCODER_MODEL,
    LEXICON,
    PLAIN_MODEL,
    EncoderIdentifier,
    Identifier,
    Judgements,
)
from mwe_explorer.engine.reading.identification.occurrences import entry_occurrences
from mwe_explorer.engine.reading.identification.selection import select
from mwe_explorer.engine.reading.identification.spans import (
    WordGroups,
    all_groups,
    filter_inputs,
    groups_of,
    proposed,
)
from mwe_explorer.engine.reading.identification.words import (
    VECTOR_SCALE,
    WordColumns,
    encoded,
    role_inputs,
)
from tests.training import phrasal_verbs
from tests.training.command import command_line, write_model
from tests.training.marked_text import MarkedText, read_dimsum, read_parseme
from tests.training.tagger import fit_tagger
from tests.training.treebanks import treebank_sentences
from tests.training.wide_and_deep import fit_averaged, fit_wide_and_deep

FOLDS = 5
KNOWN_WORDS = 30_000
WORD_DIMENSIONS = 40
ENCODER_DIMENSIONS = 160
GENRES = {"reviews": "ewtb", "tweets": ("ritter", "lowlands"), "examples": "example"}
"""How the names of each one's sentences begin."""

# Sizes and rates were chosen by cross-validation on the training files.
fit_roles = partial(fit_averaged, networks=2, buckets=2**15, hidden=64, epochs=4, wide_rate=0.05)
fit_encoded_roles = partial(fit_wide_and_deep, buckets=2**15, hidden=128, epochs=6, wide_rate=0.03)
fit_filter = partial(fit_averaged, networks=3, buckets=2**15, hidden=64, epochs=5, wide_rate=0.03)


def fit(marked, words, entries):
    """The `Identifier`, and its `Judgements` of each document when that is held out."""
    documents = marked.of_words(lambda sentence: sentence.name.rpartition(".")[0] or sentence.name)
    folds = np.append(text_hashes(documents) % FOLDS, 0)
    is_complete = marked.of_words(lambda sentence: sentence.is_complete)
    inputs = role_inputs(words)
    fit_network = fit_roles if words.in_context is None else fit_encoded_roles
    role_model, roles = out_of_fold(fit_network, inputs, marked.roles(), is_complete, folds)

    truth = groups_of(words, marked.expressions)
    listed = groups_of(words, entries)
    groups = all_groups(words)
    tally = partial(marked_table, groups.wordings(), groups.among(truth), is_complete[groups.first])
    places, rows = [], []
    for fold in range(FOLDS):
        table = tally(folds[groups.first] != fold)
        own = proposed(words, roles, table, listed)
        own = own[folds[own.first] == fold]
        places.append(own.places)
        rows.append(filter_inputs(own, roles, table, listed))
    judged = WordGroups(words, np.vstack(places))
    is_true = judged.among(truth)
    # PARSEME says nothing of nouns, nor of verbs with a preposition.
    particles = np.isin(words.text.lemmas, list(words.text.language.particles))
    usable = is_complete[judged.first] | (judged.among(listed) & (is_true | particles[judged.last]))
    inputs = Inputs.joined(rows)
    network, said = out_of_fold(fit_filter, inputs, is_true[:, None], usable, folds[judged.first])
    probabilities = dict(zip(judged.tuples(), said[:, 0].tolist(), strict=True))
    model = Identifier(role_model, tally(np.ones(len(groups), bool)), network)
    return model, Judgements(probabilities, list(map(Tag, words.best_tags.tolist())))


def out_of_fold(fit_network, inputs, targets, usable, folds):
    """The network of all usable rows, and for every row the output of one that never saw it."""
    rows = np.flatnonzero(usable)
    said = np.zeros((len(inputs), targets.shape[1]), np.float32)
    for fold in range(FOLDS):
        others = rows[folds[rows] != fold]
        network = fit_network(inputs[others], targets[others])
        said[folds == fold] = network.probabilities(inputs[folds == fold])
    return fit_network(inputs[rows], targets[rows]), said


def marked_table(wordings, is_marked, is_complete, chosen):
    """`Identifier.marked`, counted over the `chosen` groups."""
    distinct, which = np.unique(wordings, return_inverse=True)
    kinds = [is_marked & is_complete, is_complete, is_marked & ~is_complete, ~is_complete]
    counts = np.column_stack([np.bincount(which, kind & chosen) for kind in kinds])
    ever_marked = counts[:, ::2].any(axis=1)
    return HashedTable.of(distinct[ever_marked], counts[ever_marked].astype(np.uint16))


def tagger_without(marked, data):
    """A tagger that never saw the marked sentences. The shipped one has learnt many of them from
    its treebank, and would make its tags seem surer than they are on a new text."""

    def letters(words):
        return "".join(filter(str.isalnum, "".join(words))).lower()

    language, seen = marked.text.language, {letters(each.words) for each in marked.sentences}
    others = [s for s in treebank_sentences(data, language) if letters(s.words) not in seen]
    return fit_tagger(others, tagger_of(language).lexicon, language)


def make_lexicon(encoder):
    """The commonest words, each with its frequency and the gist of the encoder's vector."""
    common = wordfreq.top_n_list("en", 2 * KNOWN_WORDS)
    known = [word for word in common if word[0].isalpha()][:KNOWN_WORDS]
    vectors = np.vstack(encoder.vectors([[word] for word in known]))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    centre, axes = principal_axes(vectors, WORD_DIMENSIONS)
    tenths = [10 * round(zipf_frequencies("en")[word], 2) for word in known]
    rows = np.column_stack([tenths, (vectors - centre) @ axes * VECTOR_SCALE])
    return HashedTable.of(text_hashes(known), rows.round().astype(np.int8))


def principal_axes(vectors, count):
    """The centre, and the first axes, scaled so that each component has unit variance."""
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    largest_first = np.fliplr(axes / np.sqrt(np.abs(variances)))
    return vectors.mean(axis=0), largest_first[:, :count].astype(np.float16)


def figures(found, marked):
    """F of exact first and last words, and DiMSUM's link-based F, for two lists of word tuples."""

    def linked(these, those):
        owner = {word: at for at, words in enumerate(those) for word in words}
        links = [link for words in these for link in pairwise(words)]
        return np.mean([owner.get(a, -1) == owner.get(b, -2) for a, b in links])

    spans = [{(words[0], words[-1]) for words in each} for each in (found, marked)]
    hits, link = len(spans[0] & spans[1]), (linked(found, marked), linked(marked, found))
    return (
        f"n {len(marked):,}, precision {hits / len(spans[0]):.3f}, "
        f"recall {hits / len(spans[1]):.3f}, exact F {2 * hits / sum(map(len, spans)):.3f}, "
        f"link-based F {2 * link[0] * link[1] / sum(link):.3f}"
    )


def is_phrasal(occurrence):
    return occurrence.entry is not None and occurrence.entry.kind == "phrasal verb"


def fit_and_report(title, marked, words, entries):
    identifier, held_out = fit(marked, words, [entry.words for entry in entries])
    chosen = select(entries, held_out, marked.text)
    names = marked.of_words(lambda sentence: sentence.name)
    for genre, prefix in GENRES.items():
        # The examples mark nothing but phrasal verbs.
        found = [each.words for each in chosen if genre != "examples" or is_phrasal(each)]
        own = [
            [places for places in each if names[places[0]].startswith(prefix)]
            for each in (found, marked.expressions)
        ]
        print(f"{title}, {genre}, held out: {figures(*own)}", flush=True)
    return identifier


def main():
    parser = command_line(__doc__)
    parser.add_argument(
        "--plain-only",
        action="store_true",
        help="remake only the model without the encoder, on the shipped table of words",
    )
    options = parser.parse_args()
    published = options.data / "published"
    [parseme] = (published / "parseme-en").glob("*.cupt")
    marked = MarkedText.of(
        [
            *read_dimsum(published / "dimsum/dimsum16.train"),
            *read_parseme(parseme),
            *phrasal_verbs.examples(),
        ]
    )
    starter = Dictionaries(starter_entries("en"), engine.demo()._contents.build.corpus)
    entries = entry_occurrences(starter, marked.text)
    encoder = None if options.plain_only else open_encoder()
    lexicon = make_lexicon(encoder) if encoder else shipped(LEXICON, HashedTable)
    tagger = tagger_without(marked, options.data)
    words = WordColumns(marked.text, lexicon, tagger)
    plain = fit_and_report("without the encoder", marked, words, entries)
    if encoder:
        vectors = encoded(marked.text, encoder)
        centre, axes = principal_axes(vectors, ENCODER_DIMENSIONS)
        words = WordColumns(marked.text, lexicon, tagger, (vectors - centre) @ axes)
        identifier = fit_and_report("with the encoder", marked, words, entries)
        model = EncoderIdentifier(identifier, encoder.signature, centre, axes)
        write_model(model, ENCODER_MODEL, options.output)
        write_model(lexicon, LEXICON, options.output)
    write_model(plain, PLAIN_MODEL, options.output)


if __name__ == "__main__":
    main()
