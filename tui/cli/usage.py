"""The `usage` commands."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, notes, output_options
from mwe_explorer.tui.cli.where import where_option

_train_option = click.option(
    "--train",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Refine with these labelled uses, not the workspace's. May be repeated.",
)
_preset_option = click.option(
    "--preset",
    type=click.Choice(("default", "paper"), case_sensitive=False),
    default="default",
    show_default=True,
    help="The classifier: logistic regression, or the paper's nearer vector.",
)


@click.group()
def usage() -> None:
    """Tell an expression's literal uses from its idiomatic ones.

    A file of uses has the columns id, expression, label and text, with the expression's words
    marked as <b>so</b>, or is a concordance from `find`.
    """


@usage.command()
@click.argument("file", type=PATH)
@_train_option
@_preset_option
@options.encoder_option
@options.workspace_option
@options.reverse_option
@options.encoding_option
@output_options
def predict(folder: Path | None, output: Output, **flags: Any) -> None:
    """Predict a label for every use in FILE. Its own labels are never read.

    English and German need no training uses.
    """
    output.rows(options.open_workspace(folder).usage.predict(**flags))


@usage.command()
@click.argument("files", metavar="[FILE]...", type=PATH, nargs=-1)
@_train_option
@click.option("--expression", help="Leave out the uses of all other expressions.")
@_preset_option
@options.encoder_option
@options.workspace_option
@options.reverse_option
@options.encoding_option
@output_options
def evaluate(folder: Path | None, output: Output, **flags: Any) -> None:
    """Measure the classifier beside the majority baselines.

    With both FILE and --train, FILE is the test set. Otherwise the uses given, or else the
    workspace's labels, are cross-validated in 10 folds.
    """
    output.record(options.open_workspace(folder).usage.evaluate(**flags))


@usage.command()
@options.expression_argument
@click.option("--uses", is_flag=True, help="List its uses instead, the most literal first.")
@options.workspace_option
@where_option
@output_options
def show(folder: Path | None, output: Output, **flags: Any) -> None:
    """Show how an expression's uses divide."""
    output.result(options.open_workspace(folder).usage.show(**flags))


@usage.command()
@options.workspace_option
@options.only_labeller_option
@options.by_labeller_option
@output_options
def export(folder: Path | None, output: Output, **flags: Any) -> None:
    """Write out the workspace's labelled uses."""
    output.rows(options.open_workspace(folder).usage.export(**flags))


@usage.command("import")
@click.argument("file", type=PATH)
@options.workspace_option
@options.labeller_option
@options.reverse_option
@options.encoding_option
def import_(folder: Path | None, **flags: Any) -> None:
    """Add the labelled uses in FILE to the workspace's, by labeller."""
    notes(options.open_workspace(folder).usage.import_(**flags))
