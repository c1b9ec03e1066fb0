import random
import re
from collections import Counter

import numpy as np
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.build import documents
from mwe_explorer.engine.corpus.corpus import PADDING
from mwe_explorer.engine.corpus.repeats import SHINGLE
from mwe_explorer.engine.ranking.meaning import REPEATED
from tests import toy

DISCLAIMER = (
    "This is a rush transcript of a storm on the deck, whose red tape may not be in its final "
    "form and may be updated before the captain sails."
)


def built_from(texts, folder):
    (folder / "texts").mkdir()
    for number, text in enumerate(texts):
        (folder / "texts" / f"{number:03}.txt").write_text(text)
    return engine.build(folder / "texts", folder / "workspace", lang="en")


def uses_and_originals(workspace, expression):
    found = workspace.corpus.concordance(expression)
    return len(found.uses), len(found.uses.without_repeats(found.corpus))


@pytest.fixture(scope="module")
def transcripts(tmp_path_factory):
    texts = [f"{text}\n{DISCLAIMER}\n" for text in toy.documents()]
    return built_from([*texts, *[texts[0]] * 10], tmp_path_factory.mktemp("transcripts"))


def test_repeats_are_those_that_comparing_every_run_of_words_finds(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "_WORDS_PER_TASK", 300)
    dice, words = random.Random(0), toy.TOPICS["kitchen"].split()
    source = dice.choices(words, k=150)
    starts = [[dice.randrange(150) for _ in range(6)] for _ in range(12)]
    texts = [[w for at in each for w in source[at : at + dice.randint(5, 30)]] for each in starts]
    seen, expected = set(), []
    for text in texts:
        is_copy = np.zeros(len(text), bool)
        for at in range(len(text) - SHINGLE + 1):
            run = tuple(text[at : at + SHINGLE])
            is_copy[at : at + SHINGLE] |= run in seen
            seen.add(run)
        expected += is_copy.tolist()
    corpus = built_from(map(" ".join, texts), tmp_path)._contents.build.corpus
    assert 0.1 < np.mean(expected) < 0.9
    assert corpus.is_repeat(PADDING + np.arange(corpus.size)).tolist() == expected
    kept = corpus.lemmas[PADDING:-PADDING][~np.array(expected)]
    assert Counter(kept.tolist()) == +Counter(dict(enumerate(corpus.unrepeated_counts)))


def test_the_lines_of_a_form_are_repeats_and_a_proverb_is_not(tmp_path):
    texts = [
        f"{text}\nTelephones - main lines in use: {7 * number},500 ({1990 + number})\n\n"
        f"{text[:20]}, for a bird in the hand is worth two in the bush.\n"
        for number, text in enumerate(toy.documents(6))
    ]
    workspace = built_from(texts, tmp_path)
    assert uses_and_originals(workspace, "main lines in use") == (6, 1)
    assert uses_and_originals(workspace, "bird in the hand") == (6, 6)


def test_the_build_says_how_much_is_repeated_and_counts_have_every_use(transcripts):
    words = 49 * len(DISCLAIMER.split()) + 10 * len(toy.documents(1)[0].split())
    said = re.search(
        r"(\S+) of the text \((\S+) words\) repeats", " ".join(transcripts.corpus.notes)
    )
    found = int(said[2].replace(",", ""))
    assert words <= found < words + 40  # the word before a copy may be the same by chance
    assert said[1] == f"{found / transcripts.corpus.words:.1%}"
    assert len(transcripts.find("rush transcript")) == 50
    assert transcripts.show("rush transcript").frequency == 50
    assert sum(row.frequency for row in transcripts.spread("rush transcript")) == 50


def test_copies_add_nothing_to_a_vector(transcripts, tmp_path):
    texts = toy.documents()
    once = built_from([f"{texts[0]}\n{DISCLAIMER}\n", *texts[1:]], tmp_path)

    def row_of(word, workspace):
        space = workspace._contents.build.space
        lemmas = list(space.corpus.vocabulary.lemmas)
        [counts] = space.word_counts(np.array([lemmas.index(word)]))
        return {lemmas[at]: counts[at] for at in np.flatnonzero(counts)}

    assert row_of("tape", transcripts) == row_of("tape", once)
    cosines = [each.show("red tape", interval=False).cosine for each in (transcripts, once)]
    assert cosines[0] == pytest.approx(cosines[1], abs=0.002)


def test_a_disclaimer_is_no_evidence_for_any_list(transcripts):
    detail = transcripts.show("rush transcript")
    assert (detail.substitutes, detail.neighbours, detail.interval) == ([], [], None)
    assert detail.substitutes_reason == detail.neighbours_reason == REPEATED
