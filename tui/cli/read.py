"""The `read` command."""

import sys
from pathlib import Path

import click

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, output_options

_FOR_A_SCREEN = ("start", "end", "match", "expression", "type", "complexity", "score", "label")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@options.workspace_option
@click.option(
    "--expressions",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Look for these too, before any others.",
)
@options.method_option
@options.encoding_option
@output_options
def read(
    file: Path,
    folder: Path | None,
    expressions: Path | None,
    method: str,
    encoding: str | None,
    output: Output,
) -> None:
    """List the expressions in a text, and how hard each is.

    One row for each use of the workspace's candidates and lists, in the order of the text.
    With - as FILE, the text comes from standard input.
    """
    from mwe_explorer.engine.formats.lists import read_expressions
    from mwe_explorer.engine.workspace import reading

    text = _text(file, encoding)
    listed = read_expressions(expressions, encoding=encoding) if expressions else None
    options.notes(listed.notes if listed else ())
    workspace = options.open_workspace(folder)
    found = reading.read(
        text, workspace, expressions=listed.expressions if listed else (), method=method
    )
    options.notes(filter(None, [found.caution]))
    if not found.findings:
        note("None of the workspace's expressions is in this text. Add yours with --expressions.")
    table = found.table(workspace.judgements.threshold(method).value)
    if output.format == "table":
        places = [table.columns.index(name) for name in _FOR_A_SCREEN]
        table = Table(_FOR_A_SCREEN, (tuple(row[at] for at in places) for row in table.rows))
    output.rows(table)


def _text(file: Path, encoding: str | None) -> str:
    from mwe_explorer.engine.formats.text import BLOCK_BYTES
    from mwe_explorer.engine.workspace.reading_input import decode_text, load_text

    if file != Path("-"):
        return load_text(file, encoding)
    blocks = iter(lambda: sys.stdin.buffer.read(BLOCK_BYTES), b"")
    return decode_text(blocks, "standard input", encoding)
