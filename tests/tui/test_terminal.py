"""The program itself, on a pseudo-terminal."""

import pytest

from mwe_explorer.engine import Workspace
from tests.tui.terminal import LEFT, RIGHT, Terminal


def test_an_idle_app_writes_nothing_and_a_threshold_key_under_8_kb(demo_copy):
    with Terminal("-w", demo_copy.path) as terminal:
        terminal.until("as a whole")
        for keys, sign in (("", ""), ("2", "AUC")):
            terminal.send(keys)
            terminal.until(sign)
            terminal.until_quiet(0.5)
            for key in [RIGHT] * 4 + [LEFT] * 4:
                terminal.send(key)
                assert len(terminal.until("\x1b") + terminal.until_quiet(0.1)) < 8000
        terminal.send("1/")  # a field with the focus, whose cursor must not blink
        terminal.until("score it")
        terminal.until_quiet(0.5)
        assert terminal.until_quiet(1.5) == b""
        terminal.send("\x03")
        terminal.until_quiet(0.5)
        assert terminal.process.wait(30) == 0


def test_a_dropped_connection_loses_neither_a_label_nor_the_threshold(toy_workspace):
    with Terminal("explore", toy_workspace.path) as terminal:
        terminal.until("score▲")
        terminal.send("ijlt0.44\r")
        terminal.until("your own")
        terminal.hang_up()
        terminal.process.wait(30)
    gold = Workspace(toy_workspace.path).gold
    assert [item.idiomatic for item in gold.judgements] == [True, False]
    assert gold.threshold("learned").value == 0.44


def test_files_are_built_into_the_named_folder_and_drawn_in_ascii(toy_corpus, tmp_path):
    with Terminal("explore", toy_corpus, "-w", tmp_path / "w", "--ascii") as terminal:
        output = terminal.until("score^")
    assert b"Building toy" in output
    assert output.isascii()
    assert len(Workspace(tmp_path / "w").rank()) > 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["explore", "no-such.txt"], "no-such.txt"), (["-w", "no-such"], "is not a workspace")],
)
def test_a_slip_in_the_call_gets_one_line_and_no_screen(arguments, cause):
    with Terminal(*arguments) as terminal:
        output = terminal.until(cause) + terminal.until_quiet(0.3)
        assert terminal.process.wait(30) == 1
    assert output.count(b"\n") == 1
    assert b"\x1b" not in output


def test_rank_gives_a_terminal_its_first_rows_and_says_how_to_get_more(toy_workspace):
    with Terminal("rank", "-w", toy_workspace.path) as terminal:
        lines = terminal.until("or a pipe gives more.").decode().splitlines()
    assert len(lines) == 1 + 20 + 1 < len(toy_workspace.rank())
    assert "reason" not in lines[0]


def test_rank_drops_columns_rather_than_wrap_in_a_narrow_terminal(toy_workspace):
    with Terminal("rank", "-w", toy_workspace.path, size=(64, 24)) as terminal:
        *table, _ = terminal.until("or a pipe gives more.").decode().splitlines()
    assert len(table) == 1 + 20 and max(map(len, table)) <= 64
    assert "kind" in table[0] and "documents" not in table[0]


@pytest.mark.parametrize("arguments", [[], ["explore"]])
def test_with_no_terminal_it_exits_at_once_and_points_to_the_commands(run, arguments):
    result = run(*arguments)
    assert result.exit_code == 1
    assert "mwe-explorer --help" in result.stderr
