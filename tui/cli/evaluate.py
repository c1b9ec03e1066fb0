"""The `evaluate` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer import engine
from mwe_explorer.engine.formats.export import Records, Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, figure_options
from mwe_explorer.tui.cli.where import where_option


@click.command()
@click.argument("gold", metavar="[FILE]", type=PATH, required=False)
@options.workspace_option
@where_option
@options.method_option
@click.option(
    "--threshold",
    type=float,
    callback=options.finite,
    metavar="X",
    help="Flag scores strictly below this.  [default: the best F]",
)
@options.min_frequency_option
@click.option("--scores", type=PATH, metavar="FILE", help="Evaluate another tool's scores.")
@click.option("--compare", is_flag=True, help="A table of all methods, on the same items.")
@click.option(
    "--cut", type=float, metavar="X", help="Where ratings divide.  [default: the scale's middle]"
)
@options.reverse_option
@options.encoding_option
@figure_options
def evaluate(
    folder: Path | None, method: str, min_frequency: int, output: Output, **flags: Any
) -> None:
    """Measure how well the scores agree with labels.

    FILE is a file of labels or of graded ratings. Without it, the workspace's labels are used.
    """
    compare, where = flags.pop("compare"), flags.pop("where")
    if flags["scores"] and not (compare or where):
        output.record(engine.evaluate_scores(**flags))
        return
    found = options.open_workspace(folder).evaluate(
        compare=compare, where=where, method=method, min_frequency=min_frequency, **flags
    )
    if not isinstance(found, Records):
        output.record(found)
    elif output.is_for_a_page:
        output.rows(_for_a_page(found))
    else:
        output.rows(found)


def _for_a_page(results: Records[Any]) -> Table:
    """A page has no room for columns that are empty, or that a note has given."""
    filled = [
        name
        for name in results.columns
        if name not in ("measure", "best") and any(getattr(r, name) is not None for r in results)
    ]
    return results.table().only(filled)
