"""Workspaces that the user did not name: the demo, and those of files given to the app."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from platformdirs import user_data_path

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.datasets.demo import DEMO_NAME, demo_files
from mwe_explorer.engine.storage.manifest import MANIFEST, NotBuiltError
from mwe_explorer.engine.workspace.workspace import Workspace

_MOST_WORKERS = 8


def home() -> Path:
    return user_data_path("mwe-explorer", appauthor=False) / "workspaces"


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def known_workspaces() -> list[Path]:
    return sorted(manifest.parent for manifest in home().glob(f"*/{MANIFEST}"))


def demo(*, workers: int = 1, progress: Callable[[Progress], None] | None = None) -> Workspace:
    """The State of the Union addresses, built into the user's data folder on first use."""
    path = home() / "demo"
    try:
        return Workspace(path, progress=progress, workers=workers)
    except NotBuiltError:
        pass
    from filelock import FileLock

    from mwe_explorer.engine.workspace.create import build

    speeches = demo_files() / "speeches"
    with FileLock(home() / "demo.lock"):  # two first uses at once: the second waits for the first
        try:
            return Workspace(path)
        except NotBuiltError:
            return build(
                speeches,
                path,
                name=DEMO_NAME,
                lang="en",
                replace=True,
                workers=workers,
                progress=progress,
            )


def workspace_of(
    paths: Sequence[Path],
    *,
    lang: str | None = None,
    replace: bool = False,
    workers: int = 1,
    progress: Callable[[Progress], None] | None = None,
) -> Workspace:
    """Open these files' own workspace, which is built again, with its labels, if they changed."""
    from mwe_explorer.engine.corpus.readers import find_sources
    from mwe_explorer.engine.workspace.create import build

    files = {
        file.member.archive if file.member else file.path for file in find_sources(paths).files
    }
    path = own_folder(paths)
    stamps = sorted((str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files)
    try:
        workspace = Workspace(path, progress=progress, workers=workers)
        language = workspace.corpus.language if lang is None else language_of(lang).code
        if workspace.preferences.get("built from") == _digest([language, *stamps]):
            return workspace
    except NotBuiltError:
        pass
    workspace = build(paths, path, lang=lang, replace=replace, workers=workers, progress=progress)
    workspace.preferences.set("built from", _digest([workspace.corpus.language, *stamps]))
    return workspace


def own_folder(paths: Sequence[Path]) -> Path:
    """Where `workspace_of` keeps these files' workspace."""
    places = sorted({path.resolve() for path in paths})
    name = re.sub(r"\W", "_", places[0].name)[:40]
    return home() / f"{name}-{_digest(places)}"


def _digest(values: Sequence[object]) -> str:
    return hashlib.sha256(ascii(list(map(str, values))).encode()).hexdigest()[:10]
