"""The `compare` command."""

from itertools import islice
from pathlib import Path
from typing import Any

import click

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options
from mwe_explorer.tui.cli.where import against_option, described, where_option


@click.command()
@options.workspace_option
@where_option
@against_option
@click.option("--expressions", type=PATH, metavar="FILE", help="Compare these, not the candidates.")
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    metavar="N",
    help="The fewest uses, on both sides together.",
)
@click.option(
    "--names", type=click.Choice(["show", "hide", "only"]), default="show", show_default=True
)
@click.option("--flagged/--unflagged", default=None, help="Only one side of the threshold.")
@click.option("--top", type=click.IntRange(min=0), metavar="N", help="Only the first N rows.")
@options.encoding_option
@output_options
def compare(
    folder: Path | None,
    where: tuple[str, ...],
    against: tuple[str, ...],
    expressions: Path | None,
    top: int | None,
    encoding: str | None,
    output: Output,
    **filters: Any,
) -> None:
    """List the expressions typical of a subcorpus.

    The most typical of --where come first, by log-likelihood, and those of --against last.
    """
    from mwe_explorer.engine.distribution.keyness import KeyExpression
    from mwe_explorer.engine.formats.lists import read_expressions
    from mwe_explorer.engine.ranking.filters import Filter

    if not where and not against:
        raise click.UsageError("Name a side, such as --where party=SPD.")
    listed = read_expressions(expressions, encoding=encoding) if expressions else None
    notes(listed.notes if listed else ())
    workspace = options.open_workspace(folder)
    columns = workspace.columns_of(listed.expressions) if listed else None
    found = workspace.distribution.keyness(where, against, Filter(**filters), columns)
    note(f"Comparing {' against '.join(map(described, found.sides))}.")
    if found.overlap:
        note(
            f"The sides share {counted(found.overlap, 'document')}, which lessens the differences."
        )
    output.rows(Table.of(islice(found, top), KeyExpression))
