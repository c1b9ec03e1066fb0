import itertools

import pytest
from threadpoolctl import threadpool_limits

from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase

EASY = ("big small good new old long red high young open", "house day road book")
HARD = (
    "arcane fiduciary inchoate laconic obdurate pellucid quotidian recondite sibylline turgid",
    "exegesis hegemony palimpsest synecdoche",
)


@pytest.fixture(scope="module", autouse=True)
def one_core():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def published_rows(shared):
    """These are the rows that the shipped model was trained on."""
    return read_labelled([shared / "data/published" / name for name in ("mwe-cwi", "cwi2018")]).rows


@pytest.fixture(scope="session")
def invented():
    """40 easy and 40 hard phrases with invented scores; non-native readers mark more."""
    rows = []
    for words, score in ((EASY, 0.1), (HARD, 0.5)):
        for index, pair in enumerate(itertools.product(*map(str.split, words))):
            expression = " ".join(pair)
            phrase = Phrase(expression, f"{expression} was all that they saw.", "Tales")
            split = "test" if index % 5 == 0 else "train"
            rows.append(Labelled(phrase, score, score - 0.1, score + 0.1, split))
    return rows
