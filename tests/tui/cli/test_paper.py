import json
from pathlib import Path

import pytest
from lxml import etree
from matplotlib.figure import Figure

from mwe_explorer.engine.figures.spread import draw_spread
from mwe_explorer.engine.formats.export import Table, render_lines
from tests import toy


def texts(path):
    return {each.text for each in etree.parse(path).iter("{*}text")}


@pytest.fixture
def gold(tmp_path):
    rows = (f"{text}\t{text in toy.IDIOMS}\n" for text in [*toy.IDIOMS, *toy.COMPOUNDS])
    (path := tmp_path / "gold.tsv").write_text("".join(["expression\tidiomatic\n", *rows]))
    return path


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["evaluate", "GOLD"], "precision"),
        (["evaluate", "GOLD", "--compare"], "substitution"),
        (["show", "red tape"], "red + tape"),
        (["spread", "red tape", "--by", "year"], "uses per million words"),
    ],
)
def test_a_figures_text_stays_text(dated_workspace, gold, tmp_path, run, words, shown):
    words = [gold if word == "GOLD" else word for word in words]
    assert run(*words, "-w", dated_workspace.path, "--figure", tmp_path / "f.svg").stdout
    assert shown in texts(tmp_path / "f.svg")


def test_dollars_in_a_field_are_no_mathematics(built, tmp_path):
    value = r"$\bad{x$ & <y>"
    workspace = built(json.dumps({"text": "So much red tape.", "who": value}), "c.jsonl", lang="en")
    workspace.spread("red tape", "who", figure=tmp_path / "f.svg")
    assert value in texts(tmp_path / "f.svg")


def test_an_interval_that_runs_off_the_bar_chart_ends_in_an_arrow(built):
    texts = {"much": "So much red tape. " * 50, "little": "No ribbon."}
    records = (json.dumps({"text": text, "who": who}) for who, text in texts.items())
    workspace, figure = built("\n".join(records), "c.jsonl", lang="en"), Figure()
    draw_spread(figure, workspace.corpus.spread("red tape", "who", None, ()))
    [axes] = figure.axes
    [arrows] = axes.lines
    assert arrows.get_xydata().tolist() == [[axes.get_xlim()[1], 1]]


def test_a_figure_has_its_suffixs_format_and_replaces_no_file(tmp_path, run):
    def draw(name):
        return run("complexity", "types", "--figure", tmp_path / name)

    draw("f.pdf")
    assert (tmp_path / "f.pdf").read_bytes().startswith(b"%PDF")
    assert "exists" in draw("f.pdf").stderr
    assert ".svg, .pdf or .png" in draw("f.gif").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("suffix", ["pdf", "svg", "png"])
def test_a_figure_on_a_full_disk_gives_a_message(tmp_path, run, suffix):
    (path := tmp_path / f"f.{suffix}").symlink_to("/dev/full")
    assert "no space left" in run("complexity", "types", "--figure", path).stderr


def test_latex_escapes_text_and_sets_numbers_to_the_right():
    table = Table(("a_b", "n"), [("[sic] 5% & $x^2$ \\\n--", -0.5), ("*", None)])
    assert "".join(render_lines(table, "latex")).splitlines() == [
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"a b & n \\",
        r"\midrule",
        r"{}[sic] 5\% \& \$x\textasciicircum{}2\$ \textbackslash{} -{}- & $-0.500$ \\",
        r"{}* & -- \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


@pytest.mark.parametrize("format", ["table", "csv", "json", "md", "latex"])
def test_digits_round_in_every_format(dated_workspace, run, format):
    score = dated_workspace.rank(top=1)[0].score
    flags = ["--top", 1, "--digits", 1, "--format", format]
    printed = run("rank", "-w", dated_workspace.path, *flags).stdout
    assert f"{score:z.1f}" in printed and f"{score:.6f}"[:-3] not in printed
