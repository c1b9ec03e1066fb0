"""The `read` command."""

import sys
from pathlib import Path
from typing import Any

import click

from mwe_explorer.engine.formats.export import Records
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, output_options

_FOR_A_SCREEN = (
    *("start", "match", "expression", "label", "confidence", "complexity"),
    *("meaning", "meaning_source"),
)


@click.command()
@click.argument(
    "text", metavar="FILE", type=click.Path(path_type=Path, allow_dash=True, readable=False)
)
@options.workspace_option
@click.option(
    "--expressions",
    type=PATH,
    metavar="FILE",
    help="Look for these too, before any others.",
)
@click.option("--lang", help="The text's language: es, spa or Spanish.  [default: detected]")
@click.option(
    "--glossary",
    is_flag=True,
    help="One row for each idiom, with its meaning and its sentence.",
)
@options.method_option
@options.encoder_option
@options.encoding_option
@output_options
def read(text: Path, folder: Path | None, output: Output, **flags: Any) -> None:
    """List a text's expressions, their meanings and complexity.

    One row for each use, in the order of the text.
    With - as FILE, the text comes from standard input.
    """
    source = sys.stdin.buffer if text == Path("-") else text
    found = options.open_workspace(folder).read(source, **flags)
    if isinstance(found, Records):
        output.rows(found)
    else:
        table = found.records().table()
        output.rows(table.only(_FOR_A_SCREEN) if output.is_for_a_page else table)
