"""The passes that turn shards into a stored corpus. Each can run in a process of its own.

`tokenise_shard` numbers a shard's spellings for itself. Once the vocabularies are merged and it is
tagged, `place_shard` writes it into the corpus's arrays, and `index_lemmas` writes the index.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Ints, Strings, balanced_ranges, paired, run_starts
from mwe_explorer.engine.build.shards import Shard, read_given_tags, read_shard
from mwe_explorer.engine.build.spellings import ShardSpellings, SpellingIds
from mwe_explorer.engine.corpus.corpus import PADDING
from mwe_explorer.engine.corpus.passage import Break, Passage
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.corpus.vocabulary import GIVEN, Vocabulary
from mwe_explorer.engine.corpus.wording import Passages
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage import stored_arrays
from mwe_explorer.engine.storage.stored_text import GIVEN_TAGS

MAX_WORD_LENGTH = 10_000
MAX_WORDS = 2**31 - 1 - 2 * PADDING
_BLOCK_SIZE = 100_000  # characters tokenised at once: few enough to stay in the processor's cache
_TABLE_BITS = 18


@dataclass(frozen=True)
class TokenisedShard:
    """What the merge needs. Positions and bytes count from the start of the shard."""

    shard: Shard
    words: int
    passages: Passages
    context_ends: Ints
    document_ends: Ints


@dataclass(frozen=True)
class ShardWords:
    ids: Ints
    breaks: Ints
    offsets: Ints
    given_tags: Ints | None = None


def tokenise_shard(
    shard: Shard, elisions: frozenset[str], lines_end_contexts: bool, names: dict[int, str]
) -> TokenisedShard:
    files, passages = zip(*read_shard(shard), strict=True)
    text = "".join(passage.text for passage in passages)
    bounds = np.cumsum([0, *(len(passage.text) for passage in passages)])
    starts, lengths, breaks, hashes = _scan(
        text, bounds, _cuts(passages, bounds), elisions, lines_end_contexts
    )
    firsts = starts.searchsorted(bounds.astype(np.int32))  # each passage's first word, then the end
    if (too_long := np.flatnonzero(lengths > MAX_WORD_LENGTH)).size:
        at = int(firsts.searchsorted(too_long[0], "right")) - 1
        line = passages[at].line
        if passages[at].verbatim:
            line += text.count("\n", bounds[at], starts[too_long[0]])
        raise ExplorerError(
            f"{names[files[at]]}, {passages[at].numbering.spelt(line)}: a word is longer than "
            f"{MAX_WORD_LENGTH:,} characters. Remove it, or put spaces between the words."
        )
    stated = np.array([passage.ends for passage in passages], np.uint8)
    if lines_end_contexts:  # A file with a word on each line has sentences in place of lines.
        stated[stated == Break.SENTENCE] = Break.CONTEXT
    np.maximum.at(breaks, firsts[1:][firsts[1:] > 0] - 1, stated[firsts[1:] > 0])

    suffixes, suffix_ids = _given_lemmas(passages, bounds, starts, lengths)
    if len(suffixes) > 1:
        hashes += np.array([zlib.crc32(each.encode()) << 31 for each in suffixes])[suffix_ids]
    ids, examples = _number(hashes)
    found = zip(*(each[examples].tolist() for each in (starts, lengths, suffix_ids)), strict=True)
    spellings = [text[start : start + length] + suffixes[suffix] for start, length, suffix in found]

    word_bytes, passage_bytes = _in_bytes(text, starts, bounds[:-1].astype(np.int32))
    offsets = word_bytes - passage_bytes.repeat(np.diff(firsts))
    given_tags = read_given_tags(shard, starts)
    stored_arrays.save(shard.stem, ShardWords(ids, breaks, offsets, given_tags))
    stored_arrays.save(shard.stem, ShardSpellings(Strings.of(spellings), hashes[examples]))
    return TokenisedShard(
        shard=shard,
        words=len(ids),
        passages=Passages(
            positions=firsts[:-1],
            starts=passage_bytes.astype(np.int64),
            files=np.array(files, np.int32),
            lines=np.array([passage.line for passage in passages], np.int64),
            ends=np.array([passage.ends for passage in passages], np.uint8),
            verbatim=np.array([passage.verbatim for passage in passages]),
            numberings=np.array([passage.numbering for passage in passages], np.uint8),
        ),
        context_ends=np.flatnonzero(breaks >= Break.CONTEXT.value) + 1,
        document_ends=np.flatnonzero(breaks == Break.DOCUMENT.value) + 1,
    )


def _cuts(passages: Sequence[Passage], bounds: Ints) -> Ints:
    """Where the file says that two words meet, though no space parts them: *d'* and *œil*."""
    cuts = [
        offset + after.start
        for passage, offset in zip(passages, bounds.tolist(), strict=False)
        for before, after in pairwise(passage.lemmas)
        if before.end == after.start
    ]
    return np.array(cuts, np.int64)


def _scan(
    text: str, bounds: Ints, cuts: Ints, elisions: frozenset[str], lines_end_contexts: bool
) -> list[Ints]:
    """Each word's start, length, break and hash, found a few passages at a time."""
    blocks = []
    for block in balanced_ranges(np.diff(bounds), _BLOCK_SIZE):
        start, end = bounds[block.start], bounds[block.stop]
        inside = cuts[cuts.searchsorted(start) : cuts.searchsorted(end)] - start
        tokens = tokenise(
            text[start:end], elisions, lines_end_contexts=lines_end_contexts, cuts=inside
        )
        places = (start + tokens.starts, tokens.ends - tokens.starts)
        blocks.append((*(each.astype(np.int32) for each in places), tokens.breaks, tokens.hashes()))
    return [np.concatenate(column) for column in zip(*blocks, strict=True)]


def _number(hashes: Ints) -> tuple[Ints, Ints]:
    """Each word's place among the distinct hashes in order; and for each, one word that has it.

    Most words are repeats, so a table finds them, and only those that lose their slot are sorted.
    """
    slots = hashes >> (64 - _TABLE_BITS)
    table, is_used = np.zeros(1 << _TABLE_BITS, np.int64), np.zeros(1 << _TABLE_BITS, bool)
    table[slots], is_used[slots] = hashes, True
    lost = np.flatnonzero(table[slots] != hashes)
    distinct = np.sort(np.r_[table[is_used], hashes[lost]])
    distinct = distinct[run_starts(distinct)]
    table[is_used] = distinct.searchsorted(table[is_used])
    ids = table[slots]
    ids[lost] = distinct.searchsorted(hashes[lost])
    examples = np.empty(len(distinct), np.intp)
    examples[ids] = np.arange(len(ids))
    return ids.astype(np.int32), examples


def _given_lemmas(
    passages: Sequence[Passage], bounds: Ints, starts: Ints, lengths: Ints
) -> tuple[list[str], Ints]:
    """What is joined to a spelling whose file gives a lemma for exactly that stretch of text:
    the distinct suffixes, of which the first is empty, and each word's place among them."""
    given = {
        (offset + start, end - start): GIVEN + " ".join(lemma.split())
        for passage, offset in zip(passages, bounds.tolist(), strict=False)
        for start, end, lemma in passage.lemmas
        if lemma
    }
    if not given:
        return [""], np.zeros(len(starts), np.uint8)
    places = {suffix: at for at, suffix in enumerate(dict.fromkeys(["", *given.values()]))}
    spans = zip(starts.tolist(), lengths.tolist(), strict=True)
    return list(places), np.array([places[given.get(span, "")] for span in spans], np.int32)


def _in_bytes(text: str, *offsets: Ints) -> list[Ints]:
    """Ascending offsets in characters as offsets in the UTF-8 form of `text`."""
    if text.isascii():
        return list(offsets)
    # The k-th byte that continues a character belongs to character (its offset - k - 1).
    continuing = np.flatnonzero(np.frombuffer(text.encode(), np.int8) < -0x40)
    owners = (continuing - np.arange(len(continuing)) - 1).astype(np.int32)
    shifts = np.arange(len(owners) + 1, dtype=np.int32)
    return [
        each + shifts.repeat(np.diff(np.r_[0, each.searchsorted(owners, "right"), len(each)]))
        for each in offsets
    ]


def lay_out(
    folder: Path,
    shards: Sequence[TokenisedShard],
    vocabulary: Vocabulary,
    language_code: str,
    file_names: Sequence[str],
) -> list[tuple[int, int]]:
    """Store what is known of the whole corpus and make room for the rest.

    Returns the first position and the first byte of each shard.
    """
    *positions, end = np.cumsum([PADDING, *(shard.words for shard in shards)]).tolist()
    *starts, size = np.cumsum([0, *(shard.shard.size for shard in shards)]).tolist()

    def joined(pieces: Iterable[Ints], offsets: Sequence[int]) -> Ints:
        shifted = [piece + offset for piece, offset in zip(pieces, offsets, strict=True)]
        return np.concatenate(shifted)

    contexts = np.union1d(joined((s.context_ends for s in shards), positions), [PADDING, end])
    for name, value in {
        "corpus/language_code": language_code,
        "corpus/vocabulary": vocabulary,
        "corpus/index_starts": np.r_[0, np.cumsum(vocabulary.counts)],
        "corpus/context_starts": contexts,
        "wording/file_names": Strings.of(name.replace("\n", " ") for name in file_names),
        "wording/passages": Passages(
            positions=joined((s.passages.positions for s in shards), positions),
            starts=joined((s.passages.starts for s in shards), starts),
            files=np.concatenate([s.passages.files for s in shards]),
            lines=np.concatenate([s.passages.lines for s in shards]),
            ends=np.concatenate([s.passages.ends for s in shards]),
            verbatim=np.concatenate([s.passages.verbatim for s in shards]),
            numberings=np.concatenate([s.passages.numberings for s in shards]),
        ),
    }.items():
        stored_arrays.save(folder / name, value)
    for name, length, dtype in [
        ("corpus/spellings", end + PADDING, "i4"),
        ("corpus/lemmas", end + PADDING, "i4"),
        ("corpus/breaks", end + PADDING, "u1"),
        ("corpus/tags", end + PADDING, "u1"),
        ("corpus/index", end - PADDING, "i4"),
        ("wording/offsets", end + PADDING, "u4"),
        ("wording/text", size, "u1"),
    ]:
        stored_arrays.allocate(folder / name, (length,), dtype)
    if any(each.shard.has_given_tags for each in shards):
        stored_arrays.allocate(folder / GIVEN_TAGS, (end + PADDING,), "u1")
    for start in (0, end):
        stored_arrays.write_at(folder / "corpus/breaks", start, np.full(PADDING, Break.DOCUMENT))
    return list(zip(positions, starts, strict=True))


def given_documents(shards: Sequence[TokenisedShard]) -> Ints:
    """Return the first position of each document that the readers gave, and then the end."""
    *positions, end = np.cumsum([PADDING, *(shard.words for shard in shards)]).tolist()
    ends = [shard.document_ends + at for shard, at in zip(shards, positions, strict=True)]
    return np.unique(np.concatenate([[PADDING, end], *ends]))


def place_shard(folder: Path, shard: Shard, position: int, byte: int) -> None:
    """Write a shard into the corpus, and leave its (lemma, position) pairs sorted beside it."""
    words = stored_arrays.load(shard.stem, ShardWords)
    ids = stored_arrays.load(shard.stem.parent / "spellings", SpellingIds).of_shard(shard.stem)
    spellings, tags = ids.take(words.ids), stored_arrays.load_array(shard.stem / "tags")
    lemmas = stored_arrays.load_array(folder / "corpus/vocabulary/lemma_of")[ids].take(words.ids)
    stored_arrays.write_at(folder / "corpus/spellings", position, spellings)
    stored_arrays.write_at(folder / "corpus/lemmas", position, lemmas)
    stored_arrays.write_at(folder / "corpus/breaks", position, words.breaks)
    stored_arrays.write_at(folder / "corpus/tags", position, tags)
    if words.given_tags is not None:
        stored_arrays.write_at(folder / GIVEN_TAGS, position, words.given_tags)
    stored_arrays.write_at(folder / "wording/offsets", position, words.offsets)
    text = np.fromfile(shard.stem.with_suffix(".txt"), np.uint8)
    stored_arrays.write_at(folder / "wording/text", byte, text)
    pairs = paired(lemmas, np.arange(position, position + len(lemmas)))
    pairs.sort()
    stored_arrays.save(shard.stem / "pairs", pairs)


def index_lemmas(folder: Path, shards: Sequence[Shard], lemmas: range) -> None:
    """Write the part of the index that lists where a range of lemmas stand."""
    pieces = []
    for shard in shards:
        pairs = stored_arrays.load_array(shard.stem / "pairs")
        low, high = pairs.searchsorted(
            paired(np.array([lemmas.start, lemmas.stop]), np.zeros(2, int))
        )
        pieces.append(pairs[low:high].copy())
    merged = np.concatenate(pieces)
    merged.sort()
    start = int(stored_arrays.load_array(folder / "corpus/index_starts")[lemmas.start])
    stored_arrays.write_at(folder / "corpus/index", start, merged.astype(np.int32))
