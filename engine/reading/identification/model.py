"""The fitted model: which words join, the expressions that it has seen, and the filter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.tagger import tagger_of
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.wide_and_deep import WideAndDeep
from mwe_explorer.engine.models.word_tables import HashedTable
from mwe_explorer.engine.reading.identification.occurrences import Occurrence
from mwe_explorer.engine.reading.identification.spans import filter_inputs, groups_of, proposed
from mwe_explorer.engine.reading.identification.text import MODEL_LANGUAGE, IndexedText
from mwe_explorer.engine.reading.identification.words import WordColumns, encoded, role_inputs

LEXICON = "identification-words"
PLAIN_MODEL = "identification"
ENCODER_MODEL = "identification-encoder"


@dataclass(frozen=True)
class Identifier:
    roles: WideAndDeep
    marked: HashedTable
    """For each wording: how often it was marked and seen, in DiMSUM and then in PARSEME."""
    filter: WideAndDeep


@dataclass(frozen=True)
class EncoderIdentifier:
    identifier: Identifier
    signature: Floats
    centre: Floats
    axes: Floats
    """These take the encoder's vectors, less their centre, to their principal components."""


@dataclass(frozen=True)
class Judgements:
    probabilities: Mapping[tuple[int, ...], float]
    """For each group of words, the probability that it is a whole expression."""
    tags: Sequence[Tag]


def judge(
    text: IndexedText,
    entries: Sequence[Occurrence],
    candidates: Sequence[Occurrence],
    encoder: Encoder | None,
) -> Judgements | None:
    """What the model says of the entries, the candidates and the groups that it proposes itself.

    That is None in a language that it does not know.
    """
    if text.language.code != MODEL_LANGUAGE or not (tagger := tagger_of(text.language)):
        return None
    if encoder:
        fitted = shipped(ENCODER_MODEL, EncoderIdentifier)
        encoder.check(fitted.signature)
        model = fitted.identifier
        in_context = (encoded(text, encoder) - fitted.centre) @ fitted.axes
    else:
        model = shipped(PLAIN_MODEL, Identifier)
        in_context = None
    words = WordColumns(text, shipped(LEXICON, HashedTable), tagger, in_context)
    roles = model.roles.probabilities(role_inputs(words))
    listed = groups_of(words, [each.words for each in entries])
    known = groups_of(words, [each.words for each in (*entries, *candidates)])
    groups = proposed(words, roles, model.marked, known)
    inputs = filter_inputs(groups, roles, model.marked, listed)
    said = model.filter.probabilities(inputs)[:, 0]
    probabilities = dict(zip(groups.tuples(), said.tolist(), strict=True))
    return Judgements(probabilities, list(map(Tag, words.best_tags.tolist())))
