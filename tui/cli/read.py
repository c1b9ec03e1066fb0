"""The `read` command."""

import sys
from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options

_FOR_A_SCREEN = (
    *("start", "match", "expression", "complexity", "score", "label"),
    *("meaning", "meaning_source"),
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@options.workspace_option
@click.option(
    "--expressions",
    type=PATH,
    metavar="FILE",
    help="Look for these too, before any others.",
)
@click.option(
    "--glossary",
    is_flag=True,
    help="One row for each idiom, with its meaning and its sentence.",
)
@options.method_option
@options.encoder_option
@options.encoding_option
@output_options
def read(
    file: Path,
    folder: Path | None,
    expressions: Path | None,
    glossary: bool,
    method: str,
    encoder: str | None,
    encoding: str | None,
    output: Output,
) -> None:
    """List the expressions in a text, with their meanings and how hard each is.

    One row for each use, in the order of the text.
    With - as FILE, the text comes from standard input.
    """
    from mwe_explorer.engine.workspace.inputs import read_expressions

    text = _text(file, encoding)
    listed = read_expressions(expressions, encoding=encoding) if expressions else None
    notes(listed.notes if listed else ())
    workspace = options.open_workspace(folder)
    workspace.use_encoder(encoder)
    found = workspace.read(text, expressions=listed.expressions if listed else (), method=method)
    if found.caution:
        note(found.caution)
    if not found.findings:
        note("No expression was found in this text. Add yours with --expressions.")
    if glossary:
        output.rows(found.glossary())
        return
    table = found.table(workspace.gold.threshold(method).value)
    output.rows(table.only(_FOR_A_SCREEN) if output.format == "table" else table)


def _text(file: Path, encoding: str | None) -> str:
    from mwe_explorer.engine.workspace.inputs import decode_text, load_text

    if file == Path("-"):
        return decode_text(
            iter(lambda: sys.stdin.buffer.read(1 << 20), b""), "standard input", encoding
        )
    return load_text(file, encoding)
