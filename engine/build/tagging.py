"""The pass that tags each shard, once the spellings of all have been lemmatised."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.build.indexing import ShardWords
from mwe_explorer.engine.build.spellings import SpellingIds
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tagger import REACH, tag_text
from mwe_explorer.engine.corpus.tags import Tag, count_tags
from mwe_explorer.engine.storage import stored_arrays


def tag_shards(
    stems: Sequence[Path], ids: SpellingIds, features: Ints, language_code: str, runner: StageRunner
) -> Ints:
    """Leave each shard's tags beside it, and return how often each spelling has each tag.

    Row i of `features` and of the result is spelling i + 1.
    """
    stored_arrays.save(stems[0].parent / "spellings", ids)
    stored_arrays.save(stems[0].parent / "features", features)
    tasks = [
        runner.start(_tag_shard, stems[:at][-1:], stem, stems[at + 1 : at + 2], language_code)
        for at, stem in enumerate(stems)
    ]
    tag_counts = np.zeros((len(features), len(Tag)), np.int32)
    for stem, _ in zip(stems, runner.results("tagging", tasks), strict=True):
        tag_counts[ids.of_shard(stem) - 1] += np.load(stem / "tag_counts.npy")
    return tag_counts


def _tag_shard(before: Sequence[Path], stem: Path, after: Sequence[Path], code: str) -> None:
    """The words at its edges see those of the shards `before` and `after` it, so that it does not
    matter where a text was cut."""
    ids = stored_arrays.load(stem.parent / "spellings", SpellingIds)
    words, own = stored_arrays.load(stem, ShardWords), ids.of_shard(stem)
    left, left_breaks = _edge(before, slice(-REACH, None), ids)
    right, right_breaks = _edge(after, slice(REACH), ids)
    left_rows, right_rows = np.split(len(own) + np.arange(len(left) + len(right)), [len(left)])
    features = stored_arrays.load_array(stem.parent / "features")[np.r_[own, left, right] - 1]
    spellings = np.concatenate([left_rows, words.ids, right_rows], dtype=np.int32)
    breaks = np.r_[left_breaks, words.breaks, right_breaks]
    tags = tag_text(features, spellings, breaks, language_of(code))[len(left) :][: len(words.ids)]
    if words.given_tags is not None:
        tags = np.where(words.given_tags, words.given_tags, tags)
    stored_arrays.save(stem / "tags", tags)
    stored_arrays.save(stem / "tag_counts", count_tags(words.ids, tags, len(own)))


def _edge(stems: Sequence[Path], words: slice, ids: SpellingIds) -> tuple[Ints, Ints]:
    """The spellings and the breaks of some words of a shard, if there is one."""
    if not stems:
        return np.zeros(0, np.int32), np.zeros(0, np.uint8)
    shard = stored_arrays.load(stems[0], ShardWords)
    return ids.of_shard(stems[0], shard.ids[words]), shard.breaks[words]
