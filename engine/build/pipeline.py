"""A build from end to end: the stages in order, and the manifest that publishes their result."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

from mwe_explorer.engine.build.candidates import find_candidates, score_candidates
from mwe_explorer.engine.build.corpus import build_corpus
from mwe_explorer.engine.build.fields import FileFields, build_fields, demo_metadata, metadata_of
from mwe_explorer.engine.build.only_copy import refuse_to_drop_an_only_copy
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.build.shards import sample_of
from mwe_explorer.engine.build.space import space_built
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.build.unpacking import UnpackedText, unpack_files, unpack_stored
from mwe_explorer.engine.build.workers import Workers, open_local_workers
from mwe_explorer.engine.corpus.fields.metadata import Metadata
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.languages.detection import choose_language
from mwe_explorer.engine.corpus.readers import ReadOptions, find_sources
from mwe_explorer.engine.datasets.demo import is_demo
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.space import obstacle_to_vectors
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.builds import locked, new_build, publish, verify
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.earlier_formats import keep_format_2_scores
from mwe_explorer.engine.storage.manifest import (
    FORMAT,
    LABELS,
    Manifest,
    manifest_if_built,
    read_manifest,
)
from mwe_explorer.engine.storage.stored_arrays import save
from mwe_explorer.engine.storage.stored_build import open_corpus
from mwe_explorer.engine.storage.stored_text import ORIGINS, given_options, stored_table

_STREAM = "stdin"


@dataclass(frozen=True)
class Execution:
    """Where a build runs and who hears of it. None of this can change a result."""

    workers: int
    scheduler: str | None
    progress: Callable[[Progress], None] | None

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise ExplorerError("A build needs at least one worker.")


@dataclass(frozen=True)
class _Plan:
    """What is settled about a build before its text is read."""

    name: str
    sources: list[str]
    options: BuildOptions
    language: str | None
    """None tells it from the text."""
    table: Metadata | None


def build_from_files(
    files: Sequence[Path | BinaryIO],
    workspace: Path,
    options: BuildOptions,
    execution: Execution,
    *,
    may_drop_text: bool,
) -> None:
    reading = ReadOptions(
        options.encoding,
        options.text_column,
        options.input_format,
        options.vertical_columns,
        options.lang,
    )
    paths = [file for file in files if isinstance(file, Path)]
    sources = find_sources(paths) if len(paths) == len(files) else None  # a slip makes no folder
    named = [file if isinstance(file, Path) else Path(_STREAM) for file in files]
    name, table = options.name or _name(named), metadata_of(options, workspace)
    plan = _Plan(name, [file.name for file in named], options, options.lang, table)
    with (
        _explaining_disk_errors(workspace),
        locked(workspace),
        _started(workspace, execution) as (scratch, runner),
    ):
        sources = sources or find_sources([_on_disk(file, scratch) for file in files])
        text = unpack_files(sources, reading, scratch, runner)
        if text.shards and not may_drop_text:  # with no text, the next stage says so
            refuse_to_drop_an_only_copy(workspace, text.shards, text.origins, scratch)
        manifest = _derive(text, plan, scratch, runner)
        had_no_labels = create_database(workspace)
        if earlier := manifest_if_built(workspace):
            keep_format_2_scores(workspace / earlier.folder, earlier.format, scratch.parent)
            size = f"{counted(earlier.words, 'word')} in {counted(earlier.documents, 'document')}"
            manifest = replace(manifest, change=f"Replaced the build of {earlier.name}: {size}.")
            if had_no_labels:
                manifest.notes.append(f"{LABELS} was missing, so there are no labels yet.")
        publish(workspace, manifest)


def build_again(workspace: Path, options: BuildOptions, execution: Execution) -> None:
    """Build a workspace from the text that it holds, with these options."""
    table = metadata_of(options, workspace)
    change = f"Upgraded {workspace}: it was built again from its own text."
    with _explaining_disk_errors(workspace), locked(workspace):
        _build_from_stored(workspace, workspace, options, table, change, execution)


def migrate(source: Path, target: Path, execution: Execution) -> None:
    """Build an older workspace into the `locked` one at `target`, from what it holds alone."""
    old = read_manifest(source)
    verify(source, old, only_text=True)
    options, table = given_options(source), stored_table(source / old.folder)
    where = "" if target == source else f", into {target} since it is read-only"
    change = (
        f"Migrated {source} from format {old.format} to {FORMAT}{where}: lemmas, "
        "candidates and scores were made again and may differ; its text and your work are the same."
    )
    with _explaining_disk_errors(target):
        _build_from_stored(source, target, options, table, change, execution)


def _build_from_stored(
    source: Path,
    target: Path,
    options: BuildOptions,
    table: Metadata | None,
    change: str,
    execution: Execution,
) -> None:
    old = read_manifest(source)
    verify(source, old, only_text=True)
    language = options.lang or old.language
    plan = _Plan(options.name or old.name, old.sources, options, language, table)
    with _started(target, execution) as (scratch, runner):
        text = unpack_stored(source.resolve() / old.folder, old.fingerprint, scratch, runner)
        keep_format_2_scores(source / old.folder, old.format, scratch.parent)
        publish(target, replace(_derive(text, plan, scratch, runner), change=change))


@contextmanager
def _started(workspace: Path, execution: Execution) -> Iterator[tuple[Path, StageRunner]]:
    """Give a scratch folder inside a new build's folder, and a runner for its stages."""
    with new_build(workspace) as folder:
        scratch = folder.resolve() / "shards"
        try:
            with _open_workers(execution, scratch) as workers:
                scratch.mkdir()
                yield scratch, StageRunner(workers, execution.progress)
        finally:
            open_corpus.cache_clear()


def _open_workers(execution: Execution, scratch: Path) -> AbstractContextManager[Workers]:
    if execution.scheduler is None:
        return open_local_workers(execution.workers)
    from mwe_explorer.engine.build.cluster import open_cluster

    return open_cluster(execution.scheduler, scratch)


def _derive(text: UnpackedText, plan: _Plan, scratch: Path, runner: StageRunner) -> Manifest:
    """Run every stage after the reading, into the folder that holds `scratch`."""
    folder, options, settings = scratch.parent, plan.options, plan.options.settings
    table = plan.table
    if table is None and is_demo(plan.name, plan.sources):
        table = demo_metadata()
    file_fields = FileFields.of(text.file_names, options.name_pattern, table)
    language = choose_language(sample_of(text.shards), plan.language)
    notes = build_corpus(folder, text, options, language_of(language.code), runner) + language.notes
    save(folder / ORIGINS, text.origins)
    shutil.rmtree(scratch, ignore_errors=True)
    with runner.stage("keeping fields"):
        notes += build_fields(folder, text.fields, file_fields, options.cite or ())
    corpus = open_corpus(folder)
    if obstacle := obstacle_to_vectors(corpus):
        notes.append(f"Counts and uses work, but there are no scores: {obstacle}.")
    with space_built(folder, settings, runner):
        chosen = find_candidates(folder, runner)
    score_candidates(folder, chosen, settings, runner)
    runner.finish()
    return Manifest(
        format=FORMAT,
        folder=folder.name,
        options=options,
        language=language.code,
        settings=settings,
        name=plan.name,
        version=version("mwe-explorer"),
        sources=plan.sources,
        fingerprint=text.fingerprint,
        words=runner.words,
        documents=len(corpus.document_starts),
        notes=list(dict.fromkeys(notes)),
        seconds={stage: round(taken, 3) for stage, taken in runner.seconds.items()},
    )


@contextmanager
def _explaining_disk_errors(workspace: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ExplorerError(
            f"Cannot build {workspace}: {error.strerror or error}. Check the disk, or choose "
            "another folder; any earlier build and its labels are untouched."
        ) from error


def _on_disk(file: Path | BinaryIO, scratch: Path) -> Path:
    """A stream is copied into the build's folder, which every worker can read."""
    if isinstance(file, Path):
        return file
    with (scratch / _STREAM).open("ab") as copy:
        shutil.copyfileobj(file, copy)
    return scratch / _STREAM


def _name(files: Sequence[Path]) -> str:
    first = files[0].resolve().name
    return first if len(files) == 1 else f"{first} and {len(files) - 1:,} more"
