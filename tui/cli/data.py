"""`data list` and `data get`."""

import click

from mwe_explorer.tui.cli.output import Output, note, output_options


@click.group()
def data() -> None:
    """List and download the public benchmarks.

    They are kept in your user data folder, or in $MWE_EXPLORER_DATA.
    """


@data.command("list")
@output_options
def list_sets(output: Output) -> None:
    """Show each data set with its credit and licence, and whether you have it."""
    from mwe_explorer.engine.workspace.downloads import data_folder, list_data_sets

    output.rows(list_data_sets())
    note(f"The data folder is {data_folder()}")


@data.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@output_options
def get(names: tuple[str, ...], output: Output) -> None:
    """Download data sets, check them, and show where their files are."""
    from mwe_explorer.engine.workspace.downloads import download

    output.rows(download(names, note))
