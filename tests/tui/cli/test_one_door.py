"""A command's flags are the keywords of one public function, whose results are plain values."""

import inspect
import json
import pickle
import re
from pathlib import Path

import click
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.entries.shelf import Shelf
from mwe_explorer.engine.formats.export import plain
from mwe_explorer.engine.workspace.complexity import ComplexityCommands
from mwe_explorer.engine.workspace.exports import ExportCommands
from mwe_explorer.engine.workspace.usage import UsageCommands
from mwe_explorer.tui.cli import main
from tests import toy

GOLD = {text: text in toy.IDIOMS for text in [*toy.IDIOMS, *toy.COMPOUNDS]}
GROUPS = {
    "usage": UsageCommands,
    "complexity": ComplexityCommands,
    "export": ExportCommands,
    "dictionary": Shelf,
}
FUNCTIONS = {
    ("build",): engine.build,
    ("import", "labels"): engine.Workspace.import_labels,
    ("usage", "import"): UsageCommands.import_,
    ("data", "list"): engine.list_data,
    ("data", "get"): engine.get_data,
}
NO_KEYWORDS = {"--workspace", "--format", "--digits", "--output", "--force"}
"""These choose the workspace, or say how and where a result is printed."""


def commands(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        elif name != "explore":
            yield pytest.param((*path, name), command, id=" ".join((*path, name)))


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_every_flag_is_a_typed_keyword_with_the_same_default(path, command):
    function = FUNCTIONS.get(path) or getattr(GROUPS.get(path[0], engine.Workspace), path[-1])
    keywords = dict(inspect.signature(function).parameters)
    keywords.pop("self", None)
    assert all(each.kind != each.VAR_KEYWORD for each in keywords.values())
    assert all(each.annotation != each.empty for each in keywords.values())
    if path == ("agreement",):  # the language of files that come with no workspace
        keywords["lang"] = inspect.signature(engine.agreement_among).parameters["lang"]

    defaults = command.make_context("", [], resilient_parsing=True).params
    for option in command.params:
        flag = max(option.opts, key=len)
        if isinstance(option, click.Option) and flag not in NO_KEYWORDS:
            name = flag.removeprefix("--").replace("-", "_")
            assert name in keywords, flag
            if name != "workers":  # a script cannot start processes unless it is written for that
                assert (defaults[option.name] or None) == (keywords[name].default or None), flag


RESULTS = {
    "rank --top 3 --examples": lambda w: w.rank(top=3, examples=True),
    "rank --top 3 --sort trend --complexity": lambda w: w.rank(
        top=3, sort="trend", complexity=True
    ),
    "show red_tape --map": lambda w: w.show("red_tape", map=True),
    "collocates red_tape --top 3": lambda w: w.collocates("red_tape", top=3),
    "fields party": lambda w: w.fields("party"),
    "spread red_tape --by party": lambda w: w.spread("red_tape", by="party"),
    "compare --where year=..1950 --top 3": lambda w: w.compare("year=..1950", top=3),
    "shift red_tape": lambda w: w.shift("red_tape"),
    "entry red_tape": lambda w: w.entry("red_tape"),
    "entry red_tape --examples": lambda w: w.entry("red_tape", examples=True),
    "usage show red_tape --where year=..1950": lambda w: w.usage.show(
        "red_tape", where="year=..1950"
    ),
    "usage show red_tape --uses": lambda w: w.usage.show("red_tape", uses=True),
    "complexity types --where year=..1950": lambda w: w.complexity.types(where="year=..1950"),
    "dictionary list": lambda w: w.dictionaries.list(),
}


@pytest.mark.parametrize("words", RESULTS)
def test_python_gives_what_the_command_prints(dated_workspace, run, words):
    printed = run(*words.split(), "-w", dated_workspace.path, "--format", "json").stdout
    assert plain(RESULTS[words](dated_workspace)) == json.loads(printed) != []


OTHER_RESULTS = {
    "find": lambda w: w.find("red tape", top=2),
    "evaluate": lambda w: w.evaluate(GOLD),
    "evaluate --compare": lambda w: w.evaluate(GOLD, compare=True),
    "read": lambda w: w.read("They spilled the beans about the red tape."),
    "read --glossary": lambda w: w.read("They spilled the beans.", glossary=True),
    "export entries": lambda w: w.export.entries(["red tape"]),
    "export labels": lambda w: w.export.labels(),
    "usage export": lambda w: w.usage.export(),
    "complexity predict": lambda w: w.complexity.predict(["red tape"], preset="paper"),
    "complexity explain": lambda w: w.complexity.explain("red tape"),
    "complexity evaluate": lambda w: w.complexity.evaluate(shipped=True),
}


@pytest.mark.parametrize("name", [*RESULTS, *OTHER_RESULTS])
def test_a_result_compares_equal_pickles_and_has_a_length(dated_workspace, name):
    ask = (RESULTS | OTHER_RESULTS)[name]
    result = ask(dated_workspace)
    assert result == ask(dated_workspace) == pickle.loads(pickle.dumps(result))
    if hasattr(result, "__iter__"):
        assert len(result) == len(list(result))


def test_a_single_text_is_one_expression_and_a_path_is_a_list(dated_workspace, tmp_path):
    (listed := tmp_path / "list.txt").write_text("red tape\n")
    for given in ("red tape", ["red tape"], listed):
        rows = dated_workspace.compare("year=..1950", expressions=given)
        assert [row.expression for row in rows] == ["red tape"]


def test_reversing_no_file_is_refused_by_the_command_too(toy_workspace, run):
    toy_workspace.gold.load(GOLD)
    result = run("evaluate", "--reverse", "-w", toy_workspace.path)
    assert result.exit_code == 2 and "how a file of labels is read" in result.stderr


def test_the_manual_names_every_public_member_of_a_workspace(toy_workspace):
    manual = (Path(__file__).parents[3] / "docs" / "python.md").read_text("utf-8")
    named = set(re.findall(r"`(\w+)[`(]", manual))
    public = {name for name in [*dir(toy_workspace), *engine.__all__] if not name.startswith("_")}
    assert public - named == set()
