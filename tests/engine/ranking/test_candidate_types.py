import numpy as np
import pytest

from mwe_explorer.engine.errors import WrongCallError


def test_idioms_sort_and_filter_as_harder_than_anything_else(toy_workspace):
    rows = toy_workspace.rank(sort="complexity")
    idioms = [row.expression for row in rows if row.idiomatic]
    assert {"red tape", "hot potato"} <= set(idioms)
    assert [row.expression for row in rows[: len(idioms)]] == idioms
    assert toy_workspace.rank(sort="complexity", reverse=True)[-1].idiomatic
    assert {row.expression for row in toy_workspace.rank(min_complexity=1)} == set(idioms)


def test_a_label_overrules_the_dictionary_everywhere(toy_workspace):
    toy_workspace.gold.load({"red tape": False, "soup bowl": True})
    listed = {row.expression: row for row in toy_workspace.rank(complexity=True)}
    for expression, is_idiomatic in (("red tape", False), ("soup bowl", True)):
        for row in (
            listed[expression],
            *toy_workspace.score([expression], complexity=True),
            *toy_workspace.complexity.predict([expression]),
            toy_workspace.complexity.explain(expression),
        ):
            assert (row.idiomatic, row.complexity_high is None) == (is_idiomatic, is_idiomatic)


def test_an_entry_that_is_edited_into_a_phrasal_verb_gets_its_number(toy_workspace):
    toy_workspace.entry("red tape", kind="phrasal verb")
    assert not toy_workspace.rank(text="red tape", complexity=True)[0].idiomatic


@pytest.mark.parametrize("where", [(), "year=1950.."])
def test_the_figures_by_type_can_be_worked_out_from_the_list(demo_workspace, where):
    rule = {"min_documents": 3, "names": "hide", "free_phrases": "hide"}
    chosen = {row.expression for row in demo_workspace.rank(**rule)}
    used = demo_workspace.rank(where=where, min_frequency=1, complexity=True)
    listed = [row for row in used if row.expression in chosen]
    types = demo_workspace.complexity.types(where=where)
    assert sum(row.n for row in types) == len(listed) > 500
    for figures in types:
        rows = [row for row in listed if row.type == figures.type]
        scores = {row.expression: row.complexity for row in rows if not row.idiomatic}
        assert figures.idiomatic == len(rows) - len(scores)
        assert figures.hard == sum(score >= 0.15 for score in scores.values())
        assert figures.easy == sum(score < 0.075 for score in scores.values())
        assert figures.uses == sum(row.frequency for row in rows)
        if scores:
            assert figures.prediction == pytest.approx(np.mean([*scores.values()]), abs=1e-6)
            assert scores[figures.hardest[0]] == max(scores.values())
    assert [row.few for row in types] == sorted(row.few for row in types)
    means = [row.prediction for row in types if not row.few]
    assert means == sorted(means, reverse=True)


def test_a_subcorpus_does_not_go_with_the_descriptions(dated_workspace):
    with pytest.raises(WrongCallError, match="subcorpus"):
        dated_workspace.complexity.types(where="year=1950..", describe=True)


def test_another_language_has_no_types_and_no_idioms_by_its_labels(built, run):
    workspace = built("Der Plan fiel ins Wasser. " * 6, lang="de")
    workspace.gold.load({"ins Wasser fallen": True})
    [row] = workspace.score(["ins Wasser fallen"], complexity=True)
    assert (row.type, row.complexity, row.idiomatic) == (None, None, None)
    result = run("complexity", "types", "-w", workspace.path, "--format", "json")
    assert (result.exit_code, result.stdout.strip()) == (0, "[]")
    assert "English only" in result.stderr
