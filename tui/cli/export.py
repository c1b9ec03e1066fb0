"""The `export` commands."""

from pathlib import Path

import click

from mwe_explorer.engine.workspace.tables import check_target
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, force_option, note, output_options


@click.group()
def export() -> None:
    """Write out a workspace's labels or vectors."""


@export.command()
@options.workspace_option
@click.option("--labeller", metavar="NAME", help="Only this labeller's own labels.")
@options.by_labeller_option
@output_options
def labels(folder: Path | None, labeller: str | None, by_labeller: bool, output: Output) -> None:
    """The expressions' labels, as a gold list."""
    export = options.open_workspace(folder).export
    output.rows(export.labels(labeller=labeller, by_labeller=by_labeller))


@export.command()
@options.workspace_option
@click.option("--output", "path", type=PATH, metavar="FILE", required=True)
@force_option
def vectors(folder: Path | None, path: Path, force: bool) -> None:
    """The words' and candidates' vectors, in word2vec's text format."""
    check_target(path, overwrite=force)
    count = options.open_workspace(folder).export.vectors(path, force)
    note(f"Wrote {count:,} vectors to {path}.")
