"""Writing a file so that it is either whole or as it was."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mwe_explorer.engine.errors import ExplorerError


def check_target(path: Path, *, overwrite: bool = False) -> None:
    """Refuse a path that cannot or must not be written. Call it before slow work."""
    if path.suffix.lower() in (".gz", ".bz2", ".xz"):
        raise ExplorerError(f"{path.name}: files are written uncompressed; leave out {path.suffix}")
    try:
        if path.is_dir():
            raise ExplorerError(f"{path} is a folder; name a file")
        if path.is_file() and not overwrite:
            raise ExplorerError(f"{path} exists; choose another name, or replace it with --force")
        if not path.parent.is_dir():
            raise ExplorerError(f"there is no folder {path.parent}; make it, or choose another")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise ExplorerError(f"cannot write {path}: permission denied; choose another place")
    except OSError as error:
        raise _cannot_write(path, error) from None


def save_text(
    pieces: Iterable[str], path: Path, *, overwrite: bool = False, encoding: str = "utf-8"
) -> None:
    with (
        saving(path, overwrite=overwrite) as draft,
        # A file name that is not valid Unicode can reach us as the source of a use.
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        file.writelines(pieces)


@contextmanager
def saving(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A draft to write to, which becomes `path` if the block ends without an error."""
    check_target(path, overwrite=overwrite)
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            yield path
            return
        target = path.resolve()
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            yield draft
            check_target(path, overwrite=overwrite)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> ExplorerError:
    cause = (error.strerror or str(error)).lower()
    return ExplorerError(f"cannot write {path}: {cause}; choose another place")
