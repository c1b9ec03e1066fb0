from math import log2

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.expressions.collocates import Filler

TEXTS = [
    "Zebras often played a key role in wars",
    "apples Émile plays a Key role at home",
    "play a very major role",
    "So Bob and Eve play a role in war in wars",
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roles")
    rows = [f"{year},{text}\n" for year, text in zip((3, 1, 4, 2), TEXTS, strict=True)]
    (folder / "roles.csv").write_text("volume,text\n" + "".join(rows), encoding="utf-8")
    return engine.build(folder / "roles.csv", folder / "workspace", lang="en")


def found(workspace, **options):
    lines = workspace.find("play a * role", **options)
    return [TEXTS.index(line.left + line.match + line.right) for line in lines]


@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("L1", [2, 1, 3, 0]),
        ("l2", [2, 3, 1, 0]),
        ("R1", [2, 1, 0, 3]),
        (["R1", "R2"], [2, 1, 3, 0]),
        ("R3", [0, 1, 2, 3]),
        ("match", [3, 2, 0, 1]),
        ("volume", [1, 3, 0, 2]),
    ],
)
def test_lines_sort_by_a_word_whatever_its_case_or_accent_or_by_a_field(workspace, sort, order):
    assert found(workspace, sort=sort) == order


def test_a_sample_and_a_shuffle_depend_on_the_seed_alone(workspace):
    samples = [found(workspace, sample=2, seed=seed) for seed in (0, 0, 1, 2, 3)]
    assert samples[0] == samples[1]
    assert len({tuple(each) for each in samples}) > 1
    assert all(len(each) == 2 and each == sorted(each) for each in samples)
    shuffled = found(workspace, sort="random")
    assert shuffled != sorted(shuffled) == found(workspace, sample=9)


def test_a_filter_finds_any_form_of_a_word_in_the_span_and_within_the_context(workspace):
    assert found(workspace, context="War") == [0, 3]
    assert found(workspace, context="war", right=1) == []
    assert found(workspace, without="war") == [1, 2]
    assert found(workspace, context="at home") == [1]
    assert found(workspace, context="key") == [0, 1]
    assert found(workspace, context="role") == []
    assert found(workspace, context="no such word", sort=["L1", "match"]) == []


def test_collocates_are_lemmas_counted_within_the_context(workspace):
    rows = {row.word: row for row in workspace.collocates("play a * role", left=1, min_frequency=1)}
    assert set(rows) == {"often", "Émile", "Eve", "in", "war", "at", "home"}
    assert (rows["war"].frequency, rows["war"].left, rows["war"].right) == (3, 0, 3)
    assert rows["war"].log_dice == pytest.approx(14 + log2(2 * 3 / (4 + 3)))
    [row] = workspace.collocates(
        "play a * role", right=2, left=0, where="volume=2", top=1, min_frequency=1
    )
    assert row.log_dice == pytest.approx(14 + log2(2 * 1 / (1 + 2)))


def test_each_gap_lists_its_fillers_and_each_filler_finds_its_uses(workspace):
    fillers = workspace.slots("play a * role")
    assert fillers == [Filler("play a _ role", "key", 2), Filler("play a _ role", "very major", 1)]
    for each in fillers:
        chosen = Arrangement(filler=each.filler, slot=each.slot)
        assert len(workspace.corpus.concordance("play a * role", (), chosen)) == each.frequency


def test_a_verb_that_moves_leaves_a_gap_on_either_side(built):
    text = "Das spielt heute eine große Rolle. Es hat keine Rolle mehr gespielt."
    assert built(text, lang="de").slots("eine Rolle spielen") == [
        Filler("spielen _ Rolle", "heute eine große", 1),
        Filler("Rolle _ spielen", "mehr", 1),
    ]


def test_an_unknown_sort_lists_the_known_ones(workspace):
    with pytest.raises(engine.ExplorerError, match=r"L1, L2.*volume"):
        workspace.find("play a * role", sort="colour")
