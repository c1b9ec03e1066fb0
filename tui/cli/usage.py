"""The `usage` commands."""

from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option

_train_option = click.option(
    "--train",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Refine with these labelled uses, not the workspace's. May be repeated.",
)
_reverse_option = click.option(
    "--reverse", is_flag=True, help="Read the files' labels the other way round."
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
    """Tell literal uses from idiomatic ones.

    A file of uses has the columns id, expression, label and text, with the expression's words
    marked as <b>so</b>, or is a concordance from `find`.
    """


@usage.command()
@click.argument("file", type=PATH)
@_train_option
@_preset_option
@options.encoder_option
@options.workspace_option
@_reverse_option
@options.encoding_option
@output_options
def predict(
    file: Path,
    train: tuple[Path, ...],
    preset: str,
    encoder: str | None,
    folder: Path | None,
    reverse: bool,
    encoding: str | None,
    output: Output,
) -> None:
    """Label every use in FILE. Its own labels are never read.

    English and German need no training uses.
    """
    workspace = options.open_workspace(folder)
    workspace.use_encoder(encoder)
    files = workspace.uses.files(note, reverse=reverse, encoding=encoding)
    output.rows(files.predict(file, train, paper=preset == "paper"))


@usage.command()
@click.argument("files", metavar="[FILE]...", type=PATH, nargs=-1)
@_train_option
@click.option("--expression", help="Leave out the uses of all other expressions.")
@_preset_option
@options.encoder_option
@options.workspace_option
@_reverse_option
@options.encoding_option
@output_options
def evaluate(
    files: tuple[Path, ...],
    train: tuple[Path, ...],
    expression: str | None,
    preset: str,
    encoder: str | None,
    folder: Path | None,
    reverse: bool,
    encoding: str | None,
    output: Output,
) -> None:
    """Measure the classifier beside the majority baselines.

    With both FILE and --train, FILE is the test set. Otherwise the uses given, or else the
    workspace's labels, are cross-validated in 10 folds.
    """
    workspace = options.open_workspace(folder)
    workspace.use_encoder(encoder)
    given = workspace.uses.files(note, reverse=reverse, encoding=encoding)
    evaluation = given.evaluate(files, train, expression, paper=preset == "paper")
    names = [", ".join(path.name for path in paths) or None for paths in (files, train)]
    choices = {"preset": preset, "files": names[0], "train": names[1], "encoder": encoder}
    output.record(workspace.export.evaluation(evaluation, **choices))


@usage.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@click.option("--uses", is_flag=True, help="List its uses instead, the most literal first.")
@options.workspace_option
@where_option
@output_options
def show(
    words: tuple[str, ...], uses: bool, folder: Path | None, where: tuple[str, ...], output: Output
) -> None:
    """What the Usage tab says of one expression."""
    workspace = options.open_workspace(folder)
    note_subcorpus(workspace, where)
    classified = workspace.uses.learner(" ".join(words), where).classified
    if classified.report.basis == "guess":
        note("Until both kinds of use are labelled, the order of the uses is a guess.")
    if len(classified.uses) < classified.report.uses:
        note(f"Sorted a random {len(classified.uses):,} of the {classified.report.uses:,} uses.")
    if uses:
        output.rows(classified.table())
    else:
        output.record(classified.report)


@usage.command()
@options.workspace_option
@click.option("--labeller", metavar="NAME", help="Only this labeller's own labels.")
@options.by_labeller_option
@output_options
def export(folder: Path | None, labeller: str | None, by_labeller: bool, output: Output) -> None:
    """Write out the workspace's labelled uses."""
    output.rows(options.open_workspace(folder, labeller).uses.labels.table(by_labeller=by_labeller))


@usage.command("import")
@click.argument("file", type=PATH)
@options.workspace_option
@options.labeller_option
@_reverse_option
@options.encoding_option
def import_(
    file: Path, folder: Path | None, labeller: str | None, reverse: bool, encoding: str | None
) -> None:
    """Add the labelled uses in FILE to the workspace's, by labeller."""
    opened = options.open_workspace(folder, labeller).uses
    notes(opened.import_labels(file, reverse=reverse, encoding=encoding))
