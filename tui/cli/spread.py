"""The `spread` command."""

from pathlib import Path

import click

from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, figure_options, note
from mwe_explorer.tui.cli.where import note_subcorpus, where_option


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@options.workspace_option
@click.option("--by", metavar="FIELD", help="Any field, year or decade.  [default: time]")
@click.option(
    "--bin",
    "period",
    type=click.Choice(("year", "decade"), case_sensitive=False),
    help="Group the field's dates.",
)
@where_option
@figure_options
def spread(
    words: tuple[str, ...],
    folder: Path | None,
    by: str | None,
    period: str | None,
    where: tuple[str, ...],
    output: Output,
) -> None:
    """Count an expression by year, author or any field.

    One row for each value, with its uses per million words and their 95% interval.
    """
    from mwe_explorer.engine.distribution.spread import Rate

    expression, workspace = " ".join(words), options.open_workspace(folder)
    found = workspace.distribution.spread(expression, by, period, where)
    note_subcorpus(workspace, where)
    if advice := workspace.subcorpora.advice:
        note(advice)
    note(f"By {found.by}: {found.summary}.")
    output.draw(lambda: Plot.spread(found))
    output.rows(Table.of(found, Rate))
