"""What several commands take: a workspace, a method, a minimum frequency."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mwe_explorer.engine.workspace.progress import Progress
from mwe_explorer.tui.cli.output import note

if TYPE_CHECKING:
    from mwe_explorer.engine import Workspace

_BAR_WIDTH = 20


class EngineChoice(click.Choice[str]):
    """A choice among names that the engine defines, imported only when they are needed."""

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
    default="composed",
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
encoding_option = click.option(
    "--encoding", metavar="E", help="For files that are not UTF-8, UTF-16 or Windows-1252."
)


def open_workspace(folder: Path | None) -> "Workspace":
    from mwe_explorer.engine import Workspace

    if folder is not None:
        return Workspace(folder)
    from mwe_explorer.engine.workspace.homes import default_workers, demo

    note("No -w given, so this is the demo: the State of the Union addresses.")
    with progress_line() as show:
        return demo(workers=default_workers(), progress=show)


def notes(messages: Iterable[str]) -> None:
    for message in messages:
        note(message)


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None]]:
    """A bar that redraws itself on a terminal; one line for each stage anywhere else."""
    stages: list[str] = []

    def show(progress: Progress) -> None:
        if sys.stderr.isatty():
            bar = ("#" * round(progress.done * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
            click.echo(f"\r[{bar}] {progress}\x1b[K", nl=False, err=True)
        elif progress.stage not in stages:
            note(str(progress))
        stages.append(progress.stage)

    try:
        yield show
    finally:
        if stages and sys.stderr.isatty():
            click.echo("\r\x1b[K", nl=False, err=True)
