import io
import json
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli.output import Output, note, output_options

TABLE = Table(("expression", "score"), [("漢字 [/]", -0.12345), ("a\x1b\x9bb", None)])


@click.command()
@output_options
def listing(output):
    note("working")
    output.rows(TABLE)


def test_the_table_is_aligned_by_cells_and_notes_go_to_stderr():
    result = CliRunner().invoke(listing)
    assert result.stdout.splitlines() == [
        "expression   score",
        "漢字 [/]    -0.123",
        "a␛�b             –",
    ]
    assert result.stderr == "working\n"


def test_a_pipe_gets_the_text_unchanged():
    rows = json.loads(CliRunner().invoke(listing, ["--format", "JSON"]).stdout)
    assert [tuple(row.values()) for row in rows] == TABLE.rows


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "md"])
def test_a_terminal_gets_no_control_codes_in_any_format(monkeypatch, format):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    Output(format).rows(TABLE)
    assert "漢字" in terminal.getvalue()
    assert not {"\x1b", "\x9b"} & set(terminal.getvalue())


def test_the_format_follows_the_suffix_unless_it_is_given(tmp_path):
    CliRunner().invoke(listing, ["--output", str(tmp_path / "a.MD")])
    CliRunner().invoke(listing, ["--output", str(tmp_path / "b.md"), "--format", "tsv"])
    assert (tmp_path / "a.MD").read_text("utf-8").startswith("| expression | score |")
    assert (tmp_path / "b.md").read_text("utf-8").startswith("expression\tscore")


def test_the_refusal_to_overwrite_comes_before_the_work(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    refused = CliRunner().invoke(listing, ["--output", str(path)])
    assert isinstance(refused.exception, ExplorerError)
    assert (refused.stderr, path.read_text()) == ("", "old")
    CliRunner().invoke(listing, ["--output", str(path), "--force"])
    assert path.read_text("utf-8-sig").startswith("expression,score")


def test_a_record_shows_its_fields_and_then_its_lists(capsys):
    Output().record({"uses": 3, "near": [{"word": "rule", "similarity": 0.5}], "reason": None})
    assert capsys.readouterr().out.splitlines() == [
        "uses    3",
        "reason  –",
        "",
        "near",
        "  word  similarity",
        "  rule       0.500",
    ]


def test_a_closed_pipe_ends_the_command_quietly_and_nothing_heavy_was_imported():
    script = (
        "import sys; from mwe_explorer.tui.cli.output import Output, Table\n"
        "assert not {'numpy', 'rich'} & set(sys.modules)\n"
        "Output('tsv').rows(Table(('n',), ((n,) for n in range(10**5))))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        assert process.stdout.readline() == b"n\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
