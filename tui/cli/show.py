"""The `show` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, figure_options
from mwe_explorer.tui.cli.where import where_option

_HEADINGS = {"control": "control: the cosines of free phrases with as many uses"}


@click.command()
@options.expression_argument
@options.workspace_option
@where_option
@options.method_option
@options.min_frequency_option
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="Words in each list.",
)
@click.option("--map", is_flag=True, help="Add the points of the two-dimensional map.")
@options.encoder_option
@figure_options
def show(folder: Path | None, output: Output, **flags: Any) -> None:
    """Show an expression's score, substitutes and neighbours."""
    detail = options.open_workspace(folder).show(**flags)
    output.record(_for_a_screen(vars(detail)) if output.format == "table" else detail)


def _for_a_screen(fields: dict[str, object]) -> dict[str, object]:
    """Leave out the fields that are empty, and put the reasons before the other lists."""
    names = dict.fromkeys(["signals", "control", *fields])
    filled = (name for name in names if fields[name] not in (None, [], ()))
    return {_HEADINGS.get(name, name): fields[name] for name in filled}
