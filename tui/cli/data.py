"""`data list` and `data get`."""

import click

from mwe_explorer.engine.formats.export import Table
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
    from mwe_explorer.engine.datasets import downloads

    rows = [
        (known.name, not known.missing(), known.contents, known.credit, known.licence)
        for known in downloads.catalogue()
    ]
    output.rows(Table(("name", "downloaded", "contents", "credit", "licence"), rows))
    note(f"The data folder is {downloads.data_folder()}")


@data.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@output_options
def get(names: tuple[str, ...], output: Output) -> None:
    """Download data sets, check them, and show where their files are."""
    from mwe_explorer.engine.datasets import downloads

    rows = []
    for wanted in [downloads.data_set(name) for name in names]:
        note(f"{wanted.name}: labelled by {wanted.credit}. Licence: {wanted.licence}.")
        paths = downloads.fetch(wanted, lambda source: note(f"Downloading {source.url}"))
        rows += [(wanted.name, str(path)) for path in paths]
    output.rows(Table(("name", "path"), rows))
