"""A build from end to end: the stages in order, and the manifest that publishes their result."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

from mwe_explorer.engine.build.candidates import find_candidates, score_candidates
from mwe_explorer.engine.build.corpus import UnpackedText, build_corpus, unpack_files
from mwe_explorer.engine.build.fields import FileFields, build_fields, demo_metadata, metadata_of
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.build.shards import sample_of
from mwe_explorer.engine.build.space import space_built
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.build.stored_text import unpack_stored
from mwe_explorer.engine.build.workers import open_workers
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.languages.detection import choose_language
from mwe_explorer.engine.corpus.readers import ReadOptions, find_sources
from mwe_explorer.engine.datasets.demo import is_demo
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.space.space import obstacle_to_vectors
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.builds import new_build, publish
from mwe_explorer.engine.storage.manifest import Manifest
from mwe_explorer.engine.storage.stored_build import StoredBuild, open_corpus

_STREAM = "stdin"


@dataclass(frozen=True)
class Execution:
    """Where a build runs and who hears of it. None of this can change a result."""

    workers: int
    scheduler: str | None
    progress: Callable[[Progress], None]


def build_from_files(
    files: Sequence[Path | BinaryIO], workspace: Path, options: BuildOptions, execution: Execution
) -> None:
    reading = ReadOptions(
        options.encoding,
        options.text_column,
        options.input_format,
        options.vertical_columns,
        options.lang,
    )
    paths = [file for file in files if isinstance(file, Path)]
    sources = find_sources(paths) if len(paths) == len(files) else None

    def unpack(scratch: Path, runner: StageRunner) -> UnpackedText:
        found = sources or find_sources([_on_disk(file, scratch) for file in files])
        return unpack_files(found, reading, scratch, runner)

    named = [file if isinstance(file, Path) else Path(_STREAM) for file in files]
    name = options.name or _name(named)
    _run(unpack, workspace, name, [file.name for file in named], options, execution)


def _on_disk(file: Path | BinaryIO, scratch: Path) -> Path:
    """A stream is copied into the build's folder, which every worker can read."""
    if isinstance(file, Path):
        return file
    with (scratch / _STREAM).open("ab") as copy:
        shutil.copyfileobj(file, copy)
    return scratch / _STREAM


def build_from_stored(
    stored: StoredBuild, workspace: Path, options: BuildOptions, execution: Execution
) -> None:
    unpack, manifest = partial(unpack_stored, workspace, stored), stored.manifest
    _run(unpack, workspace, options.name or manifest.name, manifest.sources, options, execution)


def _run(
    unpack: Callable[[Path, StageRunner], UnpackedText],
    workspace: Path,
    name: str,
    sources: list[str],
    options: BuildOptions,
    execution: Execution,
) -> None:
    if execution.workers < 1:
        raise ExplorerError("A build needs at least one worker.")
    settings, metadata = options.settings, metadata_of(options, workspace)
    if metadata is None and is_demo(name, sources):
        metadata = demo_metadata()
    try:
        with (
            new_build(workspace) as new,
            open_workers(
                execution.workers, execution.scheduler, scratch := new.resolve() / "shards"
            ) as workers,
        ):
            folder, runner = scratch.parent, StageRunner(workers, execution.progress)
            scratch.mkdir()
            text = unpack(scratch, runner)
            file_fields = FileFields.of(text.file_names, options.name_pattern, metadata)
            language = choose_language(sample_of(text.shards), options.lang)
            options = replace(options, lang=language.code)
            notes = build_corpus(folder, text, options, language_of(language.code), runner)
            # An upgrade starts from the earlier notes, whose advice may have been taken.
            notes = [note for note in notes if "--lang" not in note] + language.notes
            shutil.rmtree(scratch, ignore_errors=True)
            with runner.stage("keeping fields"):
                notes += build_fields(folder, text.fields, file_fields)
            corpus = open_corpus(folder)
            if obstacle := obstacle_to_vectors(corpus):
                notes.append(f"Counts and uses work, but there are no scores: {obstacle}.")
            with space_built(folder, settings, runner):
                chosen = find_candidates(folder, runner)
            score_candidates(folder, chosen, settings, runner)
            manifest = Manifest(
                folder=folder.name,
                options=options,
                settings=settings,
                name=name,
                version=version("mwe-explorer"),
                sources=sources,
                fingerprint=text.fingerprint,
                words=runner.words,
                documents=len(corpus.document_starts),
                notes=list(dict.fromkeys(notes)),
                seconds={stage: round(taken, 3) for stage, taken in runner.seconds.items()},
            )
            publish(workspace, manifest)
    except OSError as error:
        raise ExplorerError(
            f"Cannot build {workspace}: {error.strerror or error}. Check the disk, or choose "
            "another folder; any earlier build and its labels are untouched."
        ) from error
    finally:
        open_corpus.cache_clear()


def _name(files: Sequence[Path]) -> str:
    first = files[0].resolve().name
    return first if len(files) == 1 else f"{first} and {len(files) - 1:,} more"
