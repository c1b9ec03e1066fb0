"""What several commands take: a workspace, a method, a minimum frequency."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.tui.cli.output import note
from mwe_explorer.tui.cli.progress import progress_line

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace


class EngineChoice(click.Choice[str]):
    """A choice among names in a module of the engine, imported only when needed."""

    def __init__(self, location: str) -> None:
        self._location = location
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from pkgutil import resolve_name

        return tuple(resolve_name(f"mwe_explorer.engine.{self._location}"))


def finite(context: click.Context, parameter: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("give a number, such as 0.2")
    return value


def _encoder_source(
    context: click.Context, parameter: click.Parameter, value: str | None
) -> str | None:
    if value != "default":
        return value
    from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER

    return DEFAULT_ENCODER


expression_argument = click.argument(
    "expression", nargs=-1, required=True, callback=lambda _, __, words: " ".join(words)
)
workspace_option = click.option(
    "-w",
    "--workspace",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The workspace.  [default: the demo]",
)
method_option = click.option(
    "--method",
    type=EngineChoice("compositionality.methods:METHODS"),
    default=DEFAULT_METHOD,
    show_default=True,
    help="How expressions are scored.",
)
min_frequency_option = click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    metavar="N",
    help="The fewest uses that earn a score.",
)
top_option = click.option(
    "--top", type=click.IntRange(min=0), metavar="N", help="Only the first N rows."
)
reverse_option = click.option(
    "--reverse", is_flag=True, help="Read a file's labels or ratings the other way round."
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Local processes.  [default: one a core, 8 at most]",
)
replace_option = click.option(
    "--replace", is_flag=True, help="Discard a text even if the workspace holds its only copy."
)
labeller_option = click.option(
    "--labeller",
    metavar="NAME",
    help="Whose labels these are.  [default: a labeller named 'default']",
)
only_labeller_option = click.option(
    "--labeller", metavar="NAME", help="Only this labeller's own labels."
)
by_labeller_option = click.option(
    "--by-labeller", is_flag=True, help="A row for each labeller's own label."
)
encoder_option = click.option(
    "--encoder",
    is_flag=False,
    flag_value="default",
    callback=_encoder_source,
    metavar="[NAME|DIR]",
    help="Use a pretrained encoder too; see `data get encoder`. Put it after the arguments.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The files' encoding.  [default: told from each]"
)


def span_options(words: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add `--left` and `--right`, which say how many words on each side count as near."""
    left, right = (
        click.option(
            name,
            type=click.IntRange(0, 50),
            default=words,
            show_default=True,
            metavar="N",
            help=f"The N words {side} it count as near.",
        )
        for name, side in (("--left", "before"), ("--right", "after"))
    )
    return lambda command: left(right(command))


def open_workspace(folder: Path | None) -> "Workspace":
    from mwe_explorer.engine.workspace.data_folder import default_workers, demo
    from mwe_explorer.engine.workspace.workspace import Workspace

    if folder is not None:
        with progress_line() as show:
            return Workspace(folder, progress=show, workers=default_workers())
    note("No -w given, so this is the demo: the State of the Union addresses.")
    with progress_line() as show:
        return demo(workers=default_workers(), progress=show)
