"""`complexity predict`, `explain`, `types`, `errors`, `evaluate` and `train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Table, format_for, write_table
from mwe_explorer.engine.formats.saving import check_target
from mwe_explorer.tui.cli.options import encoding_option
from mwe_explorer.tui.cli.output import PATH, Output, figure_options, note, output_options

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.model.model import Model
    from mwe_explorer.engine.complexity.phrases import Preset, Readers
    from mwe_explorer.engine.workspace.complexity.models import ComplexityFiles

_TABLES = ("test", "folds", "ablation", "types", "bands", "classifier")

_preset = click.option(
    "--preset",
    type=click.Choice(("default", "paper"), case_sensitive=False),
    help="Our model, or that of Kochmar, Gooding and Shardlow (2020).",
)
_model = click.option(
    "--model", "model_path", type=PATH, metavar="FILE", help="A model that 'train' wrote."
)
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
@click.argument("file", type=PATH)
@click.option(
    "--train",
    "training",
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
def predict(
    file: Path,
    training: tuple[Path, ...],
    model_path: Path | None,
    preset: Preset | None,
    predict_types: bool,
    encoding: str | None,
    output: Output,
) -> None:
    """Give each expression of FILE a type and a complexity, in input order.

    FILE is a list, a published benchmark file, or a table with a column 'expression' and, if you
    have them, 'context', 'genre' and 'type'.
    """
    from mwe_explorer.engine.workspace import complexity as engine

    if training and model_path:
        raise click.UsageError("give --train or --model, not both")
    files = _files(encoding)

    def model() -> Model:
        return files.train(training, preset) if training else _chosen(model_path, preset)

    output.rows(Table.of(files.predict(file, model, retype=predict_types), engine.Prediction))


@complexity.command()
@click.argument("expression")
@click.option("--context", help="The sentence that it stands in.")
@click.option("--genre", help="The shipped model knows News, WikiNews and Wikipedia.")
@click.option("--type", "kind", help="Its type, if you know it.")
@_readers
@_model
@_preset
@output_options
def explain(
    expression: str,
    context: str | None,
    genre: str | None,
    kind: str | None,
    readers: Readers,
    model_path: Path | None,
    preset: Preset | None,
    output: Output,
) -> None:
    """Show an expression's likely types, and what makes it easy or hard."""
    from mwe_explorer.engine.workspace import complexity as engine

    phrase, model = engine.Phrase(expression, context, genre, kind), _chosen(model_path, preset)
    output.record(engine.explain(phrase, model, readers))


@complexity.command()
@click.argument("paths", nargs=-1, type=PATH, metavar="[LABELLED]...")
@click.option("--describe", is_flag=True, help="Show descriptions, examples and advice instead.")
@_readers
@_model
@_preset
@encoding_option
@figure_options
def types(
    paths: tuple[Path, ...],
    describe: bool,
    readers: Readers,
    model_path: Path | None,
    preset: Preset | None,
    encoding: str | None,
    output: Output,
) -> None:
    """List the types, hardest first, with readers' scores and the model's error.

    The figures are for your labelled files or, with none, cross-validated on MWE-CWI.
    """
    from mwe_explorer.engine.workspace import complexity as engine

    if describe and output.figure:
        raise click.UsageError("--describe has no figure; leave one of them out")
    if describe:
        output.rows(Table.of(engine.TYPES, engine.MweType))
        return
    if paths:
        figures = _files(encoding).errors(paths, _chosen(model_path, preset)).types
    elif model_path or preset == "paper":
        raise click.UsageError("--model and --preset need a labelled file to be measured on")
    else:
        figures = engine.shipped_figures().types
    rows = [row for row in figures if row.readers == readers]
    output.draw(lambda: Plot.types(rows))
    output.rows(Table.of(rows, engine.TypeFigures))
    if few := [row.type for row in rows if row.few]:
        note(f"Too few phrases to rely on: {', '.join(few)}.")


@complexity.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="LABELLED...")
@click.option("--type", "kind", help="Only the rows of this type.")
@click.option("--top", type=click.IntRange(1), help="Only this many rows.")
@_readers
@_model
@_preset
@encoding_option
@output_options
def errors(
    paths: tuple[Path, ...],
    kind: str | None,
    top: int | None,
    readers: Readers,
    model_path: Path | None,
    preset: Preset | None,
    encoding: str | None,
    output: Output,
) -> None:
    """List labelled rows beside their predictions, the worst error first."""
    from mwe_explorer.engine.workspace import complexity as engine

    name = engine.type_named(kind).name if kind else None
    errors = _files(encoding).errors(paths, _chosen(model_path, preset))
    output.rows(Table.of(errors.worst(readers, name)[:top], engine.Residual))


@complexity.command()
@click.argument("paths", nargs=-1, type=PATH, metavar="[LABELLED]...")
@_preset
@click.option("--table", type=click.Choice(_TABLES), help="Work out and show this table only.")
@click.option(
    "--rows",
    "rows_path",
    type=PATH,
    metavar="FILE",
    help="Also write each row's features, fold and prediction to this file.",
)
@click.option("--shipped", is_flag=True, help="Show the shipped model's stored figures at once.")
@encoding_option
@output_options
def evaluate(
    paths: tuple[Path, ...],
    preset: Preset | None,
    table: str | None,
    rows_path: Path | None,
    shipped: bool,
    encoding: str | None,
    output: Output,
) -> None:
    """Train and test on labelled files or folders: test split, folds, ablation and types.

    With none, it uses the files from 'data get mwe-cwi cwi2018'.
    """
    from mwe_explorer.engine.complexity.result_tables import row_kind, shipped_figures

    if shipped:
        if paths or rows_path or preset == "paper":
            raise click.UsageError("--shipped takes no files, --rows or --preset")
        results: object = shipped_figures()
    else:
        if rows_path:
            format_for(rows_path)
            check_target(rows_path, overwrite=output.force)
        results = evaluation = _files(encoding).evaluate(paths, preset)
        if rows_path:
            write_table(evaluation.row_table(), rows_path, overwrite=output.force)
    if not table:
        output.record({name: getattr(results, name) for name in _TABLES})
        return
    if not (rows := getattr(results, table)):
        note(f"This data has too few {'test rows' if table == 'test' else 'types'} for that table.")
    output.rows(Table.of(rows, row_kind(table)))


@complexity.command()
@click.argument("paths", nargs=-1, type=PATH, metavar="[LABELLED]...")
@click.option("--output", "model_path", type=PATH, metavar="FILE", help="Write the model here.")
@click.option(
    "--bundle",
    type=PATH,
    metavar="DIR",
    help="Instead, remake in this folder the models and figures that the program ships.",
)
@click.option("--force", is_flag=True, help="Replace files that exist.")
@_preset
@encoding_option
def train(
    paths: tuple[Path, ...],
    model_path: Path | None,
    bundle: Path | None,
    force: bool,
    preset: Preset | None,
    encoding: str | None,
) -> None:
    """Train a model on every row of labelled files or folders, for use with --model.

    They are MWE-CWI, CWI 2018 or CompLex files, or tables with the columns 'expression' and
    'complexity' (0 to 1). With none, it uses the files from 'data get mwe-cwi cwi2018'.
    """
    if model_path and not bundle:
        _files(encoding).write_model(paths, preset, model_path, overwrite=force)
    elif bundle and not (model_path or preset):
        _files(encoding).write_bundle(paths, bundle, overwrite=force)
    else:
        raise click.UsageError("give --output FILE, or else --bundle DIR without --preset")
    note(f"Wrote {model_path or bundle}")


def _files(encoding: str | None) -> ComplexityFiles:
    from mwe_explorer.engine.workspace.complexity.models import ComplexityFiles

    return ComplexityFiles(encoding, note)


def _chosen(path: Path | None, preset: Preset | None) -> Model:
    from mwe_explorer.engine.workspace.complexity.models import load_model

    model = load_model(path, preset)
    if preset and preset != model.preset:
        raise click.UsageError(f"{path} was trained with the {model.preset} preset; drop --preset")
    return model
