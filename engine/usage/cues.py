"""What the pretrained weights read in a use. None of it depends on the workspace's corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import NOUNS, Tag
from mwe_explorer.engine.models.hashing import hashed_columns, text_hashes
from mwe_explorer.engine.models.wide_and_deep import Inputs
from mwe_explorer.engine.models.word_shape import word_shape
from mwe_explorer.engine.models.word_tables import HashedTable, WordVectors
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage.contexts import COLUMNS, in_columns
from mwe_explorer.engine.usage.entry_priors import EntryPrior
from mwe_explorer.engine.usage.sentences import Citation, UseSentences

HASH_BITS = 18
OWN_CUES = 10
"""So many of the hashed cues, the first, name the idiom. They say nothing of any other."""

# The scales say how freely a cue may be weighted. They and the other constants were chosen by
# cross-validation, with folds grouped by idiom.
_TOPIC = 0.7
_NEIGHBOURS = 0.3
_IDIOM = 0.15
_SIMILARITY = 3.0
_FREQUENCY = 0.4
_TAGS = 0.5
_OBJECT = 0.3
_IF_AMBIGUOUS = 0.6
FUNCTION_WORDS = 120  # So many of the commonest words are taken to be function words.
_NAMED_WORDS = 240  # So many of the commonest words are each a word class of their own.
_FADING = 0.6  # The share of a neighbour's weight that is left one word further away.
_GAP_WORDS = 3
_NEAR_WORDS = 6  # How far back a subject or a governing verb is looked for.
_OBJECT_OPENERS = (*NOUNS, Tag.DET, Tag.PRON, Tag.ADJ, Tag.NUM)
_USES_AT_ONCE = 256

_Cue = tuple[Ints | Mask | int, ...]
"""Up to three values that together name a column, for each use or for all alike."""


@dataclass(frozen=True)
class _Frame:
    """The words that a use is built with. Each is one of the distinct words, or 0 for none."""

    subject: Ints
    verb: Ints
    """It stands before the use: *set* on foot."""
    object: Ints
    """The noun in its gap or, without one, after it."""
    takes_an_object: Mask
    """Whether a noun phrase follows it directly, or stands in its gap."""
    following: Ints
    stops_before: Mask
    stops_after: Mask
    """Whether a comma or a stronger mark stands there."""

    @classmethod
    def of(cls, uses: UseSentences) -> Self:
        syntax = uses.syntax
        before = (uses.first > COLUMNS) & (uses.first - _NEAR_WORDS <= COLUMNS)
        in_gap = syntax.last_of(NOUNS, uses.between)
        stops_after = in_columns(uses.breaks, uses.last) >= Break.CLAUSE
        is_in_gap = syntax.last_of((*NOUNS, Tag.PRON), uses.between)[:, 0] > 0
        opens_a_phrase = np.isin(syntax.tag_at(uses.last + 1), _OBJECT_OPENERS)
        return cls(
            subject=uses.at(syntax.last_of((*NOUNS, Tag.PRON), before)),
            verb=uses.at(syntax.last_of((Tag.VERB,), before)),
            object=uses.at(np.where(in_gap > 0, in_gap, syntax.noun_after(uses.last))),
            takes_an_object=is_in_gap | (opens_a_phrase & ~stops_after),
            following=uses.at(uses.last + 1) * ~stops_after,
            stops_before=in_columns(uses.breaks, uses.first - 1) >= Break.CLAUSE,
            stops_after=stops_after,
        )


def cues_of(uses: UseSentences, vectors: WordVectors, entries: HashedTable) -> Inputs:
    ranks, names, frame = vectors.rows(uses.lower), text_hashes(uses.lower), _Frame.of(uses)
    classes = text_hashes(map(_word_class, uses.spellings, uses.lower, ranks.tolist()))
    found = [
        *_own(uses, frame, names),
        *_idiom(uses.citation),
        *_form(uses, classes),
        *_edges(uses, classes, names),
        *_grammar(uses, frame, names),
    ]
    values = np.zeros((len(uses.words), len(found), 4), np.int64)
    for kind, named in enumerate(found):
        for at, value in enumerate((kind, *named)):
            values[:, kind, at] = value
    prior = EntryPrior.of(uses.citation, entries)
    numbers = [*_meaning(uses, frame, ranks, vectors, prior), *_tags(uses, frame)]
    return Inputs(hashed_columns(values, HASH_BITS), np.hstack(numbers, dtype=np.float32))


def _own(uses: UseSentences, frame: _Frame, names: Ints) -> Iterator[_Cue]:
    """The idiom by itself, and with each thing that stands around it: *look up* before *at*."""
    key, (tag_before, tag_after) = int(uses.citation.names[-1]), _tags_beside(uses, frame)
    yield from [(key,), (key, frame.takes_an_object)]
    yield from ((key, names[word]) for word in (frame.following, frame.object))
    yield (key, names[uses.at(uses.first - 1)])
    yield from ((key, tag) for tag in (tag_before, uses.syntax.tag_at(uses.first), tag_after))
    yield (key, uses.between.sum(axis=1).clip(max=_GAP_WORDS))
    yield (key, names[uses.at(uses.first)], names[uses.at(uses.last)])


def _idiom(citation: Citation) -> Iterator[_Cue]:
    """What an idiom shares with others: its first and last word, and its length."""
    first, last = _ends(citation)
    size = min(len(citation.words) + len(citation.articles), 6)
    yield from [(first,), (last,), (size, citation.opens_with_preposition)]


def _form(uses: UseSentences, classes: Ints) -> Iterator[_Cue]:
    """Idioms keep to the form in which they are cited more than literal uses do."""
    citation, words, places, between = uses.citation, uses.words, uses.places, uses.between
    capitals = np.array([spelling[:1].isupper() for spelling in uses.spellings])
    is_cited = np.array([word in citation.words for word in uses.lower])
    is_article = np.array([word in citation.articles for word in uses.lower])
    start, end = uses.at(uses.first), uses.at(uses.last)
    # How its ends are inflected, and how many of its words are.
    for entries in (start, end):
        yield (text_hashes("" if is_cited[e] else uses.lower[e][-2:] for e in entries.tolist()),)
    yield ((uses.own & ~is_cited[words]).sum(axis=1),)
    # Whether its words are out of order; its capitals; and the strongest punctuation inside it.
    yield (places[start] > 0, (places[end] >= 0) & (places[end] < len(citation.words) - 1))
    yield (capitals[start] + 2 * capitals[end], uses.at(uses.first - 1) > 0)
    inner = (uses.first <= COLUMNS) & (uses.last > COLUMNS)
    yield ((uses.breaks * inner).max(axis=1, initial=0),)
    # Whether an article is missing, and which words are put in.
    has_article = (between | (uses.first - 1 == COLUMNS)) & is_article[words]
    yield (has_article.sum(axis=1) < len(citation.articles),)
    added = between & ~is_article[words]
    yield (added.sum(axis=1).clip(max=4), citation.has_slot)
    for nth in range(1, 1 + _GAP_WORDS):
        word = (words * (added & (added.cumsum(axis=1) == nth))).max(axis=1)
        yield (classes[word], citation.has_slot)


def _edges(uses: UseSentences, classes: Ints, names: Ints) -> Iterator[_Cue]:
    """The two words on either side, or the punctuation that comes first."""
    for step, end in ((-1, uses.first), (+1, uses.last)):
        mark, neighbour = in_columns(uses.breaks, end + min(step, 0)), uses.at(end + step)
        near, far = np.where(mark, mark, classes[neighbour]), classes[uses.at(end + 2 * step)]
        yield from [(near,), (far,), (near, far), (names[neighbour],)]
        yield (near, uses.citation.opens_with_preposition)


def _grammar(uses: UseSentences, frame: _Frame, names: Ints) -> Iterator[_Cue]:
    """Its words' parts of speech, and how its verb or its particle combines with what is near."""
    tag_at, (first, last) = uses.syntax.tag_at, _ends(uses.citation)
    opening, closing = tag_at(uses.first), tag_at(uses.last)
    before, after = _tags_beside(uses, frame)
    following, gap = names[frame.following], uses.between.sum(axis=1).clip(max=_GAP_WORDS)
    yield from [(opening, closing), (before, opening), (closing, after)]
    yield (closing, after, tag_at(uses.last + 2))
    yield from ((first, each) for each in (before, opening, after, following, names[frame.verb]))
    yield from ((last, each) for each in (closing, after, following, names[frame.object], gap))
    yield from [(names[frame.object],), (last, frame.takes_an_object)]
    yield (gap, tag_at(uses.last - 1) * (gap > 0), closing)
    yield (following, names[uses.at(uses.last + 2)])


def _ends(citation: Citation) -> list[int]:
    hashes: list[int] = text_hashes([citation.words[0], citation.words[-1]]).tolist()
    return hashes


def _tags_beside(uses: UseSentences, frame: _Frame) -> tuple[Ints, Ints]:
    """Return the tags of the words before and after a use, or 0 beyond punctuation."""
    before, after = uses.syntax.tag_at(uses.first - 1), uses.syntax.tag_at(uses.last + 1)
    return before * ~frame.stops_before, after * ~frame.stops_after


def _tags(uses: UseSentences, frame: _Frame) -> Iterator[Floats]:
    """How likely each tag is at and around a use's ends, and what kind of frame it has."""
    for columns in (uses.first - 1, uses.first, uses.last, uses.last + 1, uses.last + 2):
        yield _TAGS * uses.syntax.chances_at(columns)
    has_gap = uses.between.any(axis=1)
    yield _TAGS * np.column_stack(
        [frame.stops_before, frame.stops_after, has_gap, frame.object > 0]
    )


def _meaning(
    uses: UseSentences, frame: _Frame, ranks: Ints, vectors: WordVectors, prior: EntryPrior
) -> Iterator[Floats]:
    """What the sentence is about, and whether that is nearer to the idiom's words or to its
    meaning. Also how common its words are, since common ones meet by chance."""
    cited = vectors.rows(uses.citation.words)
    content = cited[cited > FUNCTION_WORDS]
    parts = vectors[content if len(content) else cited]
    idiom, entries = unit(parts.sum(axis=0)), vectors[ranks]

    distances = np.maximum(uses.first - COLUMNS, COLUMNS - uses.last).clip(1)
    in_sentence = (uses.words > 0) & ~uses.own
    # The idiom's words in another sentence are likely another use, and say nothing of this one.
    beyond = (uses.words == 0) & (uses.places[uses.wider] < 0)
    topic, left, right, wider = _sums(uses, in_sentence, beyond, distances, ranks, entries)

    def nearest(likeness: Floats, weights: Floats | Mask, count: int) -> Floats:
        """Return the likenesses of the context's `count` likest content words."""
        return np.sort(weights * (likeness * (ranks > FUNCTION_WORDS))[uses.wider])[:, -count:]

    like_a_part, like_the_meaning = (entries @ parts.T).max(axis=1), entries @ prior.meaning
    to_the_words = [topic @ idiom, unit(left + right) @ idiom, nearest(like_a_part, in_sentence, 3)]
    to_the_words.append(nearest(like_a_part, in_sentence * distances**-0.25, 3))
    blocks = [_TOPIC * topic, _NEIGHBOURS * left, _NEIGHBOURS * right]
    context = np.hstack([*blocks, _SIMILARITY * np.column_stack(to_the_words)])
    yield context
    yield _IF_AMBIGUOUS * prior.is_ambiguous * context
    # Other sentences have weights of their own, since they may be about something else.
    yield _NEIGHBOURS * wider
    yield np.column_stack([wider.any(axis=1), wider @ idiom, nearest(like_a_part, beyond, 2)])
    yield _OBJECT * entries[frame.object]
    yield _OBJECT * entries[frame.object] * frame.takes_an_object[:, None]
    framing = np.column_stack([frame.subject, frame.verb, frame.object])
    yield _SIMILARITY / 2 * (entries @ idiom)[framing]
    to_the_meaning = [topic @ prior.meaning, like_the_meaning[frame.object]]
    yield _SIMILARITY * np.column_stack(
        [*to_the_meaning, nearest(like_the_meaning, in_sentence, 1)]
    )
    rarities = _FREQUENCY * _rarities(cited, len(vectors))
    constant = np.r_[_IDIOM * idiom, rarities, _SIMILARITY * idiom @ prior.meaning, prior.numbers()]
    yield np.tile(constant, (len(topic), 1))


def _sums(
    uses: UseSentences,
    in_sentence: Mask,
    beyond: Mask,
    distances: Ints,
    ranks: Ints,
    entries: Floats,
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return weighted sums of the context's vectors: of the sentence, of the neighbours on either
    side, and of the sentences around."""
    words = uses.wider
    rarity = (ranks / (ranks + FUNCTION_WORDS))[words]
    topical = rarity * distances**-0.5
    fading = in_sentence * rarity**0.3 * _FADING ** (distances - 1)
    sides = [fading * (uses.first > COLUMNS), fading * (uses.last < COLUMNS)]
    weights = np.stack([topical * in_sentence, *sides, topical * beyond], axis=1, dtype=np.float32)
    batches = [slice(at, at + _USES_AT_ONCE) for at in range(0, len(words) + 1, _USES_AT_ONCE)]
    sums = np.concatenate([weights[rows] @ entries[words[rows]] for rows in batches])
    return unit(sums[:, 0]), sums[:, 1], sums[:, 2], unit(sums[:, 3])


def _rarities(ranks: Ints, unlisted: int) -> Floats:
    """How rare an idiom's words are, from their ranks, and how many are content words."""
    logs = np.log(np.where(ranks, ranks, unlisted))
    content_words = (ranks > FUNCTION_WORDS).sum()
    return np.array(
        [logs.max(), logs.min(), logs.mean(), logs.sum() / 5, 3 * np.log1p(content_words)]
    )


def _word_class(spelling: str, folded: str, rank: int) -> str:
    """A stand-in for the part of speech: a common word itself, or else its shape or its ending."""
    if 0 < rank < _NAMED_WORDS:
        return folded
    shape = word_shape(spelling[:1])
    return shape if shape in ("X", "9") else f"-{folded[-2:]}"
