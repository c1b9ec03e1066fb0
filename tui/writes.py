"""Every write that the app begins is finished before the program ends, or reported."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

# One writer keeps changes in the order of their key presses. Imports and exports have another,
# so that a label never waits behind a long file.
_WORKSPACE = ThreadPoolExecutor(1, "writer")
_FILES = ThreadPoolExecutor(1, "files")
_unreported: dict[Future[Any], Path | None] = {}


def begin(work: Callable[[], T], file: Path | None = None) -> Future[T]:
    """Queue a write. `file` is the one that it imports or exports."""
    outcome = (_FILES if file else _WORKSPACE).submit(work)
    _unreported[outcome] = file
    return outcome


def reported(outcome: Future[Any]) -> None:
    """Forget a write whose outcome the screen has shown, so that `finish` does not repeat it."""
    _unreported.pop(outcome, None)


def finish(note: Callable[[str], None]) -> list[BaseException]:
    """Wait for the writes that outlasted the screen, and return the errors of those that failed."""
    errors = []
    for outcome, file in list(_unreported.items()):
        if file and not outcome.done():
            note(f"Finishing {file}…")
        if error := outcome.exception():
            errors.append(error)
        elif file:
            note(f"Finished {file}")
        reported(outcome)
    return errors
