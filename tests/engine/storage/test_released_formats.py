"""Every released format is migrated, whole. A fixture is never remade: it would prove nothing."""

import json
import shutil
from pathlib import Path

import pytest

from mwe_explorer.engine import Workspace

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def format_1(tmp_path):
    shutil.unpack_archive(FIXTURES / "format-1.zip", tmp_path)
    return Workspace(tmp_path)


def test_format_1_keeps_its_corpus(format_1):
    detail = format_1.show("red tape")
    assert (detail.frequency, format_1.corpus.words) == (16, 3031)
    assert len(format_1.find("red tape")) == 16
    assert format_1.score(["kick * bucket"], method="composed")[0].score is not None


def test_format_1_keeps_the_users_work(format_1, run):
    gold = format_1.gold
    assert [(item.expression, item.idiomatic, item.rating) for item in gold.judgements] == [
        ("hot potato", True, 1.0),
        ("soup bowl", False, 4.5),
        ("Red Tapes", True, None),
        ("apple pie", False, None),
    ]
    assert (gold.list_name, gold.count("dealt")) == ("ratings.csv", 1)
    assert gold.threshold("composed").value == 0.25
    assert format_1._contents.store.listed() == ["cargo ship"]
    shown = run("usage", "show", "red tape", "-w", format_1.path, "--format", "json")
    uses = json.loads(shown.stdout)
    assert (uses["idiomatic"], uses["not_in_corpus"]) == (6, 0)


def test_format_1_counts_by_its_files_and_says_how_to_add_fields(format_1, run):
    row = format_1.rank(top=1)[0]
    rates = format_1.spread(row.expression, "file")
    assert sum(rate.words for rate in rates) == format_1.corpus.words
    assert sum(rate.frequency for rate in rates) == len(format_1.find(row.expression))
    assert "--metadata" in run("fields", "-w", format_1.path).stderr


@pytest.fixture
def format_2(tmp_path):
    shutil.unpack_archive(FIXTURES / "format-2.zip", tmp_path)
    return Workspace(tmp_path)


def test_format_2_keeps_its_corpus_options_and_fields(format_2):
    detail = format_2.show("red tape")
    assert (detail.frequency, format_2.corpus.words) == (12, 4965)
    assert format_2._contents.manifest.options.chosen() == {"window": 10, "dimensions": 20}
    rates = {rate.value: rate.frequency for rate in format_2.spread("red tape", "party")}
    assert rates == {"Blue": 3, "Red": 4, None: 5}


def test_format_2_keeps_the_users_work(format_2):
    gold = format_2.gold
    assert [(item.expression, item.idiomatic, item.rating) for item in gold.judgements] == [
        ("hot potato", True, 1.0),
        ("soup bowl", False, 4.5),
        ("red tape", True, None),
        ("apple pie", False, None),  # the two labellers differ, and it was settled
    ]
    assert (gold.labellers, gold.threshold("learned").basis) == (["default", "second"], "set")
    assert (format_2._contents.store.listed(), format_2.preferences.get("method")) == (
        ["cargo ship"],
        "combined",
    )
    entry = format_2.entries["red tape"]
    assert (entry.meaning, entry.note) == ("needless rules", "mostly of offices")
    assert [(each.source, each.mark) for each in entry.examples] == [("toy.jsonl:2", "picked")]
    assert format_2.show("cargo ship").meaning == "a freighter"
    assert format_2.usage.show("red tape").idiomatic == 3


@pytest.fixture
def format_3(tmp_path):
    shutil.unpack_archive(FIXTURES / "format-3.zip", tmp_path)
    return Workspace(tmp_path)


def test_format_3_keeps_its_corpus_options_and_fields(format_3):
    uses = format_3.find("red tape")
    assert (len(uses), format_3.corpus.words) == (20, 3786)
    assert (uses[0].source, uses[0].fields) == ("stdin:2", {"year": 1991, "party": "Blue"})
    chosen = format_3._contents.manifest.options.chosen()
    assert (chosen["window"], chosen["dimensions"], chosen["lang"]) == (10, 20, "en")


def test_format_3_keeps_the_users_work(format_3):
    gold = format_3.gold
    assert [(item.expression, item.idiomatic, item.rating) for item in gold.judgements] == [
        ("hot potato", True, 1.0),
        ("soup bowl", False, 4.5),
        ("red tape", True, None),
        ("apple pie", False, None),  # settled; a label of "cargo ship" was undone
    ]
    assert gold.labellers == ["default", "second"]
    assert [gold.threshold(method).value for method in ("learned", "composed")] == [0.4, 0.25]
    assert format_3._contents.store.listed() == ["cargo ship"]
    assert format_3.preferences.get("method") == "combined"
    entry = format_3.entries["red tape"]
    assert (entry.meaning, entry.note) == ("needless rules", "mostly of offices")
    assert [each.mark for each in entry.examples] == ["picked"]
    assert format_3.show("cargo ship").meaning == "a freighter"
    uses = format_3.usage.show("red tape")
    assert (uses.idiomatic, uses.literal) == (3, 1)
