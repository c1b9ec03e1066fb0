"""`data list` and `data get`."""

import click

from mwe_explorer import engine
from mwe_explorer.tui.cli.output import Output, output_options
from mwe_explorer.tui.cli.progress import share_bar


@click.group()
def data() -> None:
    """List or download public data sets.

    They are kept in your user data folder, or in $MWE_EXPLORER_DATA.
    """


@data.command("list")
@output_options
def list_sets(output: Output) -> None:
    """List the data sets, their credits, and which you have."""
    output.rows(engine.list_data())


@data.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.option("--model", metavar="NAME", help="Another encoder's name on Hugging Face.")
@output_options
def get(names: tuple[str, ...], model: str | None, output: Output) -> None:
    """Download data sets, check them, and show where their files are.

    The name "encoder" gets the pretrained model that --encoder uses.
    """
    with share_bar("Downloading") as show:
        found = engine.get_data(*names, model=model, progress=show)
    output.rows(found)
