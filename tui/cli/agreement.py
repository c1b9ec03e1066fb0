"""The `agreement` command."""

from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options


@click.command()
@click.argument("files", metavar="[FILE...]", nargs=-1, type=PATH)
@options.workspace_option
@click.option("--uses", is_flag=True, help="On the workspace's labels of single uses.")
@click.option("--lang", default="en", show_default=True, help="The files' language, with no -w.")
@click.option("--reverse", is_flag=True, help="Read the files' labels the other way.")
@options.encoding_option
@output_options
def agreement(
    files: tuple[Path, ...],
    folder: Path | None,
    uses: bool,
    lang: str,
    reverse: bool,
    encoding: str | None,
    output: Output,
) -> None:
    """Measure how far labellers agree.

    Each FILE is one labeller's, unless it has a column for each judge or a column 'labeller'.
    Without files, the workspace's labellers are compared.
    """
    from mwe_explorer.engine.labels import exchange

    if files and uses:
        raise click.UsageError("--uses takes no FILE. Import each with 'usage import --labeller'.")
    read = [exchange.read_labels(file, reverse=reverse, encoding=encoding) for file in files]
    notes(f"{file.path.name}: {each}" for file in read for each in file.notes)
    if read and folder is None:
        found = exchange.agreement_among(read, exchange.keys_without_corpus(read, lang))
    else:
        found = options.open_workspace(folder).agreement(*read, uses=uses)
    if not found.items:
        note("No item has been labelled by two of them.")
    output.record(found)
