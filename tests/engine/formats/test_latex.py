import json
import random
import re
import shutil
import subprocess

import pytest

from mwe_explorer.engine.formats.export import Table, render_lines, render_record

WORDS = ("the", "WHOM", "Wirtschaftsministerium", "щука", "Шолом-Алейхем", "50%", "[sic]", "a_b")
ODD = ("cafe\u0301", "https://example.org/a/long/path_name.html", "m" * 60, "“so”", "–", "$x^2$")
P_VALUES = Table(("method", "p_value"), [("a", 3.21e-7), ("b", 0.005), ("c", 0.25)])


def latex(table, digits=None):
    return "".join(render_lines(table, "latex", digits))


def any_table(seed):
    draw = random.Random(seed)
    makers = [
        lambda: draw.randrange(10 ** draw.randrange(1, 9)),
        lambda: draw.gauss(0, 100),
        lambda: (draw.gauss(0, 1), draw.gauss(0, 1)),
        lambda: draw.choice([None, True, False]),
        lambda: " ".join(draw.choices(WORDS, k=2)),
        lambda: " ".join(draw.choices(WORDS + ODD, k=draw.randrange(12))),
    ]
    columns = draw.choices(makers, k=draw.randrange(1, 14))
    names = tuple("_".join(draw.choices(WORDS, k=draw.randrange(1, 4))) for _ in columns)
    return Table(names, [tuple(c() for c in columns) for _ in range(draw.choice([0, 3, 45]))])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs and T2A")
@pytest.mark.parametrize("points", [10, 12])
def test_any_table_compiles_and_stays_within_an_articles_page(tmp_path, points):
    tables = "\n".join(latex(any_table(seed)) for seed in range(25))
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[{points}pt]{{article}}\usepackage{{booktabs}}"
        rf"\usepackage[T2A,T1]{{fontenc}}\begin{{document}}{tables}\end{{document}}",
        encoding="utf-8",
    )
    done = subprocess.run(
        ["pdflatex", "-interaction=batchmode", "paper.tex"], cwd=tmp_path, capture_output=True
    )
    log = (tmp_path / "paper.log").read_text(errors="replace")
    assert re.findall(r"^(?:!|Overfull|Missing character).*", log, re.MULTILINE) == []
    assert done.returncode == 0


def test_a_wide_table_goes_into_panels_that_name_their_rows_and_lose_no_figure():
    names = ("method", *(f"measure{n}{end}" for n in range(4) for end in ("", "_interval")))
    figures = [each for n in range(4) for each in (n + 0.5, (n + 0.25, n + 0.75))]
    panels = latex(Table(names, [("learned", *figures)]), 2).split(r"\begin{tabular}")[1:]
    assert len(panels) == 2 and all("learned &" in panel for panel in panels)
    for n in range(4):
        assert f"{n}.50 & [{n}.25, {n}.75]" in panels[n // 2]


def test_a_concordance_line_stays_in_one_panel():
    line = ("some words " * 5, "take for granted", "more words " * 5, "1824-Monroe.txt:9", "1824")
    table = Table(("left", "match", "right", "source", "citation"), [line])
    assert re.search(r"left & match & .*right", latex(table))


@pytest.mark.parametrize(
    ("text", "needed"), [("бить баклуши", "[T2A,T1]"), ("хлѣбъ", "LuaLaTeX"), ("ſo", "LuaLaTeX")]
)
def test_the_first_line_says_what_other_letters_need(text, needed):
    first = latex(Table(("expression",), [(text,)])).splitlines()[0]
    assert first.startswith("%") and needed in first


@pytest.mark.parametrize(
    ("format", "cells"),
    [
        ("latex", ["${<}0.01$", "${<}0.01$", "0.25"]),
        ("md", ["<0.01", "<0.01", "0.25"]),
        ("csv", ["3.2e-07", "0.005", "0.25"]),
    ],
)
@pytest.mark.parametrize("digits", [0, 2])
def test_a_small_p_value_is_never_rounded_to_zero(format, cells, digits):
    text = "".join(render_lines(P_VALUES, format, digits)).replace(r"\<", "<")
    assert re.findall(r"^\W*[abc] ?[&|,] ?(\S+)", text, re.MULTILINE) == cells


def test_a_records_p_values_are_not_rounded_to_zero_either():
    record = {"score": 3.21e-7, "tests": [{"q_value": 3.21e-7}]}
    rounded = {"score": 0, "tests": [{"q_value": 3.2e-7}]}
    assert json.loads(render_record(record, "json", 2)) == rounded
    assert "${<}0.001$" in render_record(record, "latex")
