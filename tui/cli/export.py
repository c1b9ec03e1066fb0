"""The `export` commands."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.formats.lexicon_files import ENTRY_FORMATS, ENTRY_SUFFIXES
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, force_option, note, output_options
from mwe_explorer.tui.cli.where import where_option


@click.group()
def export() -> None:
    """Write out a workspace's entries, labels or vectors."""


@export.command()
@options.workspace_option
@click.option("--expressions", type=PATH, metavar="FILE", help="These instead, in their order.")
@where_option
@options.encoding_option
@partial(output_options, formats=ENTRY_FORMATS, suffixes=ENTRY_SUFFIXES)
def entries(folder: Path | None, output: Output, **flags: Any) -> None:
    """Write out the entries that you labelled idiomatic or edited.

    The suffix .xml stands for TEI Lex-0, and .txt for Anki's notes.
    """
    lexicon = options.open_workspace(folder).export.entries(**flags)
    if output.format == "table":
        rows = [
            (e.headword, e.kind, e.frequency, e.meaning, e.examples[0].text if e.examples else None)
            for e in lexicon
        ]
        output.rows(Table(("headword", "kind", "frequency", "meaning", "example"), rows))
    else:
        output.send(lexicon.lines(output.format))


@export.command()
@options.workspace_option
@options.only_labeller_option
@options.by_labeller_option
@output_options
def labels(folder: Path | None, output: Output, **flags: Any) -> None:
    """Write out the expressions' labels."""
    output.rows(options.open_workspace(folder).export.labels(**flags))


@export.command()
@options.workspace_option
@click.option(
    "--output", "path", type=PATH, metavar="FILE", required=True, help="Write them to this file."
)
@force_option
def vectors(folder: Path | None, path: Path, force: bool) -> None:
    """Write out the vectors, in word2vec's text format."""
    count = options.open_workspace(folder).export.vectors(path, force)
    note(f"Wrote {count:,} vectors to {path}.")
