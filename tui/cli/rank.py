"""The `rank` command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.filters import filter_options
from mwe_explorer.tui.cli.output import PATH, Output, note, output_options
from mwe_explorer.tui.cli.predictions import readable_table
from mwe_explorer.tui.cli.where import where_option

_ROWS_AT_A_GLANCE = 20
_NAME_COLUMNS = ("expression", "headword")
_WIDE_COLUMNS = (
    *("npmi", "length", "name", "log_likelihood", "log_dice"),
    *("threshold", "trend_p_value"),
)
_MEANING_COLUMNS = ("meaning", "meaning_source")
_CROWDED_OUT = ("flagged", "label", "documents", "kind")


@click.command()
@options.workspace_option
@click.option(
    "--expressions",
    type=PATH,
    metavar="FILE",
    help="Score these instead, one row each, in their order.",
)
@click.option(
    "--dictionary",
    is_flag=True,
    help="List the dictionaries' entries that occur instead, from a single use up.",
)
@where_option
@options.method_option
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    metavar="N",
    help="The fewest uses that earn a score.  [default: 5; with --dictionary, 1]",
)
@filter_options("show; by trend, hide")
@click.option(
    "--threshold",
    type=float,
    callback=options.finite,
    metavar="X",
    help="Flag scores strictly below this.  [default: the workspace's]",
)
@click.option("--sort", type=options.EngineChoice("ranking.filters:SORTS"), help="[default: score]")
@click.option("--reverse", is_flag=True, help="Sort the other way.")
@options.top_option
@click.option("--examples", is_flag=True, help="Add a good example of each, with its source.")
@click.option("--complexity", is_flag=True, help="Add the predicted type and complexity.")
@click.option("--distribution", is_flag=True, help="Add the trend over time and the dispersion.")
@options.encoding_option
@output_options
def rank(folder: Path | None, output: Output, **flags: Any) -> None:
    """List a corpus's expressions, the likeliest idioms first.

    A terminal gets the first 20 candidates, unless --top is given. A file or a pipe gets all.
    """
    is_spelt_as_given = flags["expressions"] or flags["dictionary"]
    is_a_glance = output.is_for_a_terminal and flags["top"] is None and not is_spelt_as_given
    if is_a_glance:
        flags["top"] = _ROWS_AT_A_GLANCE
    rows = options.open_workspace(folder).rank(**flags)
    table = rows.table()
    if output.is_for_a_page:
        table = _for_a_screen(
            table,
            "expression" if is_spelt_as_given else "headword",
            meanings=flags["dictionary"] or flags["known"] == "only",
            reasons=any(row.reason for row in rows),
        )
        if "complexity" in table.columns:
            table = readable_table(table, output.digits)
    output.rows(table, spare=("documents", "label", "flagged"))
    if is_a_glance and len(rows) == _ROWS_AT_A_GLANCE:
        note(f"These are the first {len(rows)}. --top N, --output FILE or a pipe gives more.")


def _for_a_screen(table: Table, first: str, *, meanings: bool, reasons: bool) -> Table:
    """Leave out the columns that few people read, and put the long ones last."""
    hidden = [*_NAME_COLUMNS, *_WIDE_COLUMNS, *_MEANING_COLUMNS, "reason", "known"]
    last: tuple[str, ...] = ("reason",) if reasons else ()
    if meanings:
        hidden += _CROWDED_OUT
        last = _MEANING_COLUMNS
    others = (*(name for name in table.columns if name not in hidden), *last)
    return replace(table.only([first, *others]), columns=("expression", *others))
