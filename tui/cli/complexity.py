"""`complexity predict`, `explain`, `types`, `errors`, `evaluate` and `train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mwe_explorer.engine.formats.saving import check_target
from mwe_explorer.tui.cli.options import encoding_option, open_workspace
from mwe_explorer.tui.cli.output import PATH, Output, figure_options, output_options
from mwe_explorer.tui.cli.predictions import readable_record, readable_table
from mwe_explorer.tui.cli.where import where_option

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.complexity import ComplexityCommands

_TABLES = ("test", "folds", "ablation", "types", "bands", "classifier", "intervals")
_MAIN_CORPUS_COLUMNS = (
    *("type", "n", "idiomatic", "hard", "medium", "easy"),
    *("prediction", "paper_mean", "per_million", "hardest"),
)

_preset = click.option(
    "--preset",
    type=click.Choice(("default", "paper"), case_sensitive=False),
    help="Our model, or that of Kochmar, Gooding and Shardlow (2020).",
)
_model = click.option("--model", type=PATH, metavar="FILE", help="A model that 'train' wrote.")
_readers = click.option(
    "--readers",
    type=click.Choice(("all", "native", "non-native"), case_sensitive=False),
    default="all",
    show_default=True,
    callback=lambda context, parameter, value: value.replace("-", "_"),
    help="Whose judgements.",
)


@click.group()
def complexity() -> None:
    """Predict how hard English expressions are to read.

    A complexity is the share of readers who would mark the expression as hard, from 0 to 1.
    """


@complexity.command()
@click.argument("expressions", metavar="FILE", type=PATH)
@click.option(
    "--train",
    type=PATH,
    multiple=True,
    metavar="PATH",
    help="First train on this labelled file or folder. May be repeated.",
)
@_model
@_preset
@click.option("--predict-types", is_flag=True, help="Ignore the types that FILE gives.")
@encoding_option
@output_options
def predict(output: Output, **flags: Any) -> None:
    """Give each expression of FILE a type and a complexity, in input order.

    FILE is a list, a published benchmark file, or a table with a column 'expression' and, if you
    have them, 'context', 'genre' and 'type'. Each complexity has a 90% interval, except that of
    an idiomatic expression, which the model cannot judge.
    """
    table = _commands().predict(**flags).table()
    if output.is_for_a_page:
        is_own_model = bool(flags["model"] or flags["train"])
        table = readable_table(table, output.digits, scores_idioms=is_own_model)
    output.rows(table)


@complexity.command()
@click.argument("expression")
@click.option("--context", help="The sentence that it stands in.")
@click.option("--genre", help="The shipped model knows News, WikiNews and Wikipedia.")
@click.option("--type", help="Its type, if you know it.")
@_readers
@_model
@_preset
@output_options
def explain(output: Output, **flags: Any) -> None:
    """Show an expression's likely types, and what makes it easy or hard."""
    explanation = _commands().explain(**flags)
    if output.is_for_a_page:
        is_own_model = bool(flags["model"])
        output.record(readable_record(vars(explanation), output.digits, scores_idioms=is_own_model))
    else:
        output.record(explanation)


@complexity.command()
@click.argument("files", nargs=-1, type=PATH, metavar="[LABELLED]...")
@click.option(
    "-w", "--workspace", "folder", type=PATH, metavar="DIR", help="List this corpus's types."
)
@where_option
@click.option("--describe", is_flag=True, help="Show descriptions, examples and advice instead.")
@_readers
@_model
@_preset
@encoding_option
@figure_options
def types(folder: Path | None, output: Output, **flags: Any) -> None:
    """List the types, hardest first.

    With -w or --where, each type has the corpus's expressions and their predictions. Otherwise it
    has readers' scores and the model's error: on your labelled files or, with none, cross-validated
    on MWE-CWI.
    """
    commands = open_workspace(folder).complexity if folder or flags["where"] else _commands()
    table = commands.types(**flags).table()
    if output.is_for_a_page and "hardest" in table.columns:
        table = table.only(_MAIN_CORPUS_COLUMNS)
    output.rows(table)


@complexity.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="LABELLED...")
@click.option("--type", help="Only the rows of this type.")
@click.option("--top", type=click.IntRange(1), help="Only this many rows.")
@_readers
@_model
@_preset
@encoding_option
@output_options
def errors(output: Output, **flags: Any) -> None:
    """List labelled rows beside their predictions, the worst error first."""
    output.rows(_commands().errors(**flags))


@complexity.command()
@click.argument("files", nargs=-1, type=PATH, metavar="[LABELLED]...")
@_preset
@click.option("--table", type=click.Choice(_TABLES), help="Work out and show this table only.")
@click.option(
    "--rows",
    type=PATH,
    metavar="FILE",
    help="Also write each row's features, fold and prediction to this file.",
)
@click.option("--shipped", is_flag=True, help="Show the shipped model's stored figures at once.")
@encoding_option
@output_options
def evaluate(output: Output, **flags: Any) -> None:
    """Train and test on labelled files or folders: test split, folds, ablation and types.

    With none, it uses the files from 'data get mwe-cwi cwi2018'.
    """
    if flags["rows"]:
        check_target(flags["rows"], overwrite=output.force)
    output.result(_commands().evaluate(**flags))


@complexity.command()
@click.argument("files", nargs=-1, type=PATH, metavar="[LABELLED]...")
@click.option("--output", type=PATH, metavar="FILE", required=True, help="Write the model here.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
@_preset
@encoding_option
def train(output: Path, force: bool, **flags: Any) -> None:
    """Train a model on every row of labelled files or folders, for use with --model.

    They are MWE-CWI, CWI 2018 or CompLex files, or tables with the columns 'expression' and
    'complexity' (0 to 1). With none, it uses the files from 'data get mwe-cwi cwi2018'.
    """
    check_target(output, overwrite=force)
    _commands().train(output=output, **flags)


def _commands() -> ComplexityCommands:
    from mwe_explorer.engine.workspace.complexity import ComplexityCommands

    return ComplexityCommands()
