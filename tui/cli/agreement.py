"""The `agreement` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer import engine
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, output_options


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=PATH)
@options.workspace_option
@click.option("--uses", is_flag=True, help="On the workspace's labels of single uses.")
@click.option(
    "--lang",
    default="en",
    metavar="LANG",
    show_default=True,
    help="The files' language, with no -w.",
)
@options.reverse_option
@options.encoding_option
@output_options
def agreement(
    files: tuple[Path, ...],
    folder: Path | None,
    uses: bool,
    lang: str,
    output: Output,
    **flags: Any,
) -> None:
    """Measure how far labellers agree.

    Each FILE is one labeller's, unless it has a column for each judge or a column 'labeller'.
    Without files, the workspace's labellers are compared.
    """
    if files and folder is None and not uses:
        output.record(engine.agreement_among(*files, lang=lang, **flags))
    else:
        output.record(options.open_workspace(folder).agreement(*files, uses=uses, **flags))
