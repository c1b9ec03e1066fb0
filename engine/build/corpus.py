"""The stages that turn an unpacked text into a stored, indexed corpus."""

from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import balanced_ranges
from mwe_explorer.engine.build import indexing
from mwe_explorer.engine.build.documents import build_documents
from mwe_explorer.engine.build.spellings import SpellingMerger
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.build.tagging import tag_shards
from mwe_explorer.engine.build.unpacking import UnpackedText
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.vocabulary import Lemmatised, Vocabulary, lemmatise, make_vocabulary
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.build_options import BuildOptions

_BYTES_PER_WORD = 6
_POSITIONS_PER_SORT = 1_500_000
_SPELLINGS_PER_TASK = 10_000


def build_corpus(
    folder: Path, text: UnpackedText, options: BuildOptions, language: Language, runner: StageRunner
) -> list[str]:
    """Index the text into `folder`, and return the notes on it."""
    every_shard, notes = text.shards, list(text.notes)
    tokenised, vocabulary = _words_of(text, options, language, runner)
    with runner.stage("indexing"):
        places = indexing.lay_out(folder, tokenised, vocabulary, language.code, text.file_names)
    if language.capitalises_nouns and not vocabulary.has_capitals:
        notes.append("The text has no capitals, so nouns may be taken for verbs that look alike.")
    placed = zip(every_shard, places, strict=True)
    runner.map("indexing", indexing.place_shard, [(folder, shard, *at) for shard, at in placed])
    ranges = balanced_ranges(vocabulary.counts, _POSITIONS_PER_SORT)
    runner.map(
        "sorting the index", indexing.index_lemmas, [(folder, every_shard, each) for each in ranges]
    )
    scratch = every_shard[0].stem.parent
    notes += build_documents(folder, scratch, indexing.given_documents(tokenised), runner)
    return list(dict.fromkeys(notes))


def _words_of(
    text: UnpackedText, options: BuildOptions, language: Language, runner: StageRunner
) -> tuple[list[indexing.TokenisedShard], Vocabulary]:
    """Tokenise, lemmatise and tag. The large tables of the spellings are let go at its end."""
    stop_words = None if options.stop_words is None else frozenset(options.stop_words)
    runner.words = sum(shard.size for shard in text.shards) // _BYTES_PER_WORD
    rules, names = (language.elisions, options.unit == "line"), text.file_names
    tokenising = [
        runner.start(indexing.tokenise_shard, s, *rules, {at: names[at] for at in s.files})
        for s in text.shards
    ]
    merger, tokenised, lemmatising = SpellingMerger(), [], []
    for each in runner.results("tokenising", tokenising):
        tokenised.append(each)
        new = merger.add(each.shard.stem)
        for rows in balanced_ranges(np.ones(len(new)), _SPELLINGS_PER_TASK):
            lemmatising.append(runner.start(lemmatise, new.take(np.array(rows)), language.code))
    runner.words = sum(shard.words for shard in tokenised)
    if not runner.words:
        raise ExplorerError(" ".join(["No words were found.", *text.notes, "Give files of text."]))
    if runner.words > indexing.MAX_WORDS:
        raise ExplorerError(f"A corpus may have {indexing.MAX_WORDS:,} words at most. Split it.")

    with runner.stage("lemmatising"):
        spellings, order, ids = merger.merged()
    lemmatised = Lemmatised.joined(list(runner.results("lemmatising", lemmatising)), order)
    del merger, lemmatising  # they hold a second copy of all that
    stems = [shard.stem for shard in text.shards]
    tag_counts = tag_shards(stems, ids, lemmatised.features, language.code, runner)
    with runner.stage("indexing"):
        return tokenised, make_vocabulary(spellings, tag_counts, lemmatised, language, stop_words)
