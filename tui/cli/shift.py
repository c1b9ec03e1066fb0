"""The `shift` command."""

from dataclasses import asdict
from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, output_options
from mwe_explorer.tui.cli.where import against_option, where_option


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@options.workspace_option
@where_option
@against_option
@click.option(
    "--top", type=click.IntRange(min=1), default=10, show_default=True, help="Neighbours to show."
)
@output_options
def shift(
    words: tuple[str, ...],
    folder: Path | None,
    where: tuple[str, ...],
    against: tuple[str, ...],
    top: int,
    output: Output,
) -> None:
    """Compare an expression's meaning over time, or in two groups.

    Each side gets its cosine with the composed vector, its share of idiomatic uses and its
    neighbours, from equal numbers of uses. With no side named, they are the earlier and the later
    half of the uses.
    """
    workspace = options.open_workspace(folder)
    found = workspace.shift(" ".join(words), where=where, against=against, top=top)
    note(found.verdict)
    output.record(asdict(found))
