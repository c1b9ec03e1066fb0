"""A build from end to end."""

import os
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

from mwe_explorer.engine.build.candidates import build_candidates
from mwe_explorer.engine.build.corpus import build_corpus
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.build.space import build_space
from mwe_explorer.engine.build.stages import StageRunner, open_executor
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.readers import ReadOptions, find_sources
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.space.settings import choose_settings
from mwe_explorer.engine.storage import manifest as storage
from mwe_explorer.engine.storage.stored_arrays import load
from mwe_explorer.engine.workspace.workspace import Workspace

StrPath = str | os.PathLike[str]
UNITS = ("paragraph", "line")


def build(
    paths: StrPath | Iterable[StrPath],
    workspace: StrPath,
    *,
    lang: str = "en",
    preset: str = "default",
    window: int | None = None,
    columns: int | None = None,
    dimensions: int | None = None,
    weighting: str | None = None,
    unit: str = "paragraph",
    stop_words: Iterable[str] | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    input_format: str | None = None,
    name: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] = lambda _: None,
) -> Workspace:
    """Build files and folders into the folder `workspace`, keeping any labels that it holds.

    The options are those of `mwe-explorer build`. With more than one worker, a script needs the
    usual `if __name__ == "__main__":` guard. To cancel, raise from `progress`.
    """
    given = [Path(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    path = Path(workspace)
    language = language_of(lang)
    settings = choose_settings(preset, window, columns, dimensions, weighting)
    if unit not in UNITS:
        raise ExplorerError(f"Unknown unit {unit!r}. Choose {' or '.join(UNITS)}.")
    if not given or workers < 1:
        raise ExplorerError("A build needs at least one file or folder, and one worker.")
    if isinstance(stop_words, str):
        raise ExplorerError("stop_words takes a list of words, not one string or a file's name.")
    stops = None if stop_words is None else frozenset(stop_words)
    options = ReadOptions(encoding, text_column, input_format)
    sources = find_sources(given)
    try:
        with storage.new_build(path) as new, open_executor(workers, scheduler) as executor:
            folder, runner = new.resolve(), StageRunner(executor, progress)
            report = build_corpus(folder, sources, options, language, stops, unit == "line", runner)
            build_space(folder, settings, runner)
            build_candidates(folder, settings, runner)
            manifest = storage.Manifest(
                folder=folder.name,
                name=name or _name(given),
                version=version("mwe-explorer"),
                language=language.code,
                preset=preset,
                settings=settings,
                unit=unit,
                stop_words=None if stops is None else sorted(stops),
                sources=[each.name for each in given],
                fingerprint=report.fingerprint,
                words=runner.words,
                documents=len(load(folder / "corpus", Corpus).document_starts),
                notes=report.notes,
                seconds={stage: round(taken, 3) for stage, taken in runner.seconds.items()},
                checksums=storage.checksums(folder),
            )
            storage.publish(path, manifest)
    except OSError as error:
        raise ExplorerError(
            f"Cannot build {path}: {error.strerror or error}. Check the disk, or choose another "
            "folder; any earlier build and its labels are untouched."
        ) from error
    return Workspace(path)


def _name(paths: list[Path]) -> str:
    first = paths[0].resolve().name
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1:,} more"
