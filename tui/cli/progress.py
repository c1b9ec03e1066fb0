"""The progress of a build, a download or a search, on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from mwe_explorer.tui.cli.output import note

if TYPE_CHECKING:
    from mwe_explorer.engine.build.progress import Progress

_BAR_WIDTH = 20
_WIPE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[["Progress"], None]]:
    """A bar that redraws itself on a terminal; one line for each stage anywhere else."""
    stages: list[str] = []

    def show(progress: "Progress") -> None:
        if sys.stderr.isatty() and progress.done == 1:
            click.echo(_WIPE, nl=False, err=True)  # the build's notes come next
        elif sys.stderr.isatty():
            bar = ("#" * round(progress.done * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
            click.echo(f"\r[{bar}] {progress}\x1b[K", nl=False, err=True)
        elif progress.stage not in stages:
            note(str(progress))
        stages.append(progress.stage)

    try:
        yield show
    finally:
        if stages and sys.stderr.isatty():
            click.echo(_WIPE, nl=False, err=True)


@contextmanager
def share_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar that appears once it is told a share done, and ends its line when all is."""
    bar = click.progressbar(length=100, label=label, file=sys.stderr)
    with ExitStack() as stack:

        def show(done: float) -> None:
            if not bar.entered:
                stack.enter_context(bar)
            bar.update(round(100 * done) - bar.pos)
            if done == 1:
                stack.close()

        yield show
