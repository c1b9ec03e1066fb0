import random

from mwe_explorer.engine.build import indexing, shards
from mwe_explorer.engine.build.spellings import SpellingMerger
from mwe_explorer.engine.corpus.passage import Break, Passage


def test_merged_spellings_are_the_distinct_words_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr(indexing, "_TABLE_BITS", 4)  # so that most words lose their slot
    draw = random.Random(0)
    texts = [
        ["".join(draw.choices("aBéж", k=draw.randint(1, 11))) for _ in range(size)]
        for size in (0, 900, 0, 1, 400)
    ]
    merger, arrived = SpellingMerger(), []
    for at, words in enumerate(texts):
        passage = Passage(" ".join(words) + " ", 1, Break.DOCUMENT)
        shard = shards.write_shard(tmp_path / str(at), [(0, passage)])
        indexing.tokenise_shard(shard, frozenset(), False, {0: "a.txt"})
        arrived += merger.add(shard.stem)
    spellings, order, ids = merger.merged()
    assert spellings == sorted({word for words in texts for word in words})
    assert [arrived[at] for at in order] == spellings
    assert {spellings[each - 1] for each in ids.of_shard(tmp_path / "4")} == set(texts[4])
