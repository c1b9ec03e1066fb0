import json
from dataclasses import asdict

import pandas
import pytest

from mwe_explorer.engine import ExplorerError
from mwe_explorer.engine.compositionality import scorer as scoring
from tests import toy

GOLD = {text: text in toy.IDIOMS for text in [*toy.IDIOMS, *toy.COMPOUNDS]}


def test_rank_gives_what_the_command_gives(toy_workspace, run):
    flags = ["--names", "hide", "--sort", "frequency", "--top", 3, "--examples", "--format", "json"]
    printed = json.loads(run("rank", "-w", toy_workspace.path, *flags).stdout)
    rows = toy_workspace.rank(names="hide", sort="frequency", top=3, examples=True)
    assert [asdict(row) for row in rows] == printed and len(rows) == 3


@pytest.mark.parametrize(
    ("column", "result"),
    [
        ("score", lambda w: w.rank(top=2)),
        ("match", lambda w: w.find("red tape")),
        ("per_million", lambda w: w.spread("red tape", "party")),
        ("p_value", lambda w: w.evaluate(GOLD, compare=True)),
        ("meaning", lambda w: w.read("They spilled the beans about the red tape.")),
        ("headword", lambda w: w.entries(["red tape"])),
        ("confidence", lambda w: w.usage.show("red tape", uses=True)),
        ("complexity", lambda w: w.complexity.predict(["red tape"])),
    ],
)
def test_results_go_into_a_data_frame_as_they_are(dated_workspace, column, result):
    assert pandas.DataFrame(result(dated_workspace))[column].notna().any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.rank(names="never"), "'show', 'hide', 'only'"),
        (lambda w: w.rank(top=-1), "top is -1"),
        (lambda w: w.rank(min_frequency="5"), "whole number"),
        (lambda w: w.score([None]), "not an expression"),
        (lambda w: w.evaluate(reverse=True), "how a file of labels is read"),
        (lambda w: w.evaluate(GOLD, threshold=float("nan")), "Give a number"),
        (lambda w: w.usage.evaluate(preset="best"), "'default', 'paper'"),
    ],
)
def test_a_wrong_value_is_named(dated_workspace, call, message):
    with pytest.raises(ExplorerError, match=message):
        call(dated_workspace)


def test_an_expression_is_parsed_once_and_a_refusal_is_never_forgotten(toy_workspace, monkeypatch):
    parsed, parse = [], scoring.parse
    monkeypatch.setattr(scoring, "parse", lambda text, c: parsed.append(text) or parse(text, c))
    assert toy_workspace.score(["* *"])[0].frequency == 0
    entries = toy_workspace.entries
    for call in (toy_workspace.find, toy_workspace.show, entries.__getitem__, entries.edit):
        call("Red Tapes")
        with pytest.raises(ExplorerError):
            call("* *")
    assert parsed.count("Red Tapes") == 1
