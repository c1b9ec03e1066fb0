"""Asking which corpus to open."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.app import App

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.datasets.demo import DEMO_NAME
from mwe_explorer.engine.workspace.source import WorkspaceSource, workspace_at, workspaces_among
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.path_prompt import PathPrompt
from mwe_explorer.tui.dialogs.prompt import Prompt

_PATH_HINT = (
    "A file or folder of text to build (plain, CSV, JSON Lines, CoNLL-U or vertical; compressed "
    "or not), or the folder of a workspace."
)
_LANGUAGE_HINT = "A code or a name, such as de or German. Leave it empty to tell it from the text."


def _in_language(path: Path, language: str) -> WorkspaceSource:
    return WorkspaceSource([path], lang=language_of(language).code if language.strip() else None)


def ask_for_source(
    app: App[Any], visited: list[Path], then: Callable[[WorkspaceSource], None]
) -> None:
    def chosen(source: WorkspaceSource | str) -> None:
        if isinstance(source, WorkspaceSource):
            then(source)
        else:
            PathPrompt("Open a corpus or a workspace", _PATH_HINT).ask(app, named)

    def named(path: Path) -> None:
        if folder := workspace_at(path):
            then(WorkspaceSource(folder=folder))
        else:
            last = WorkspaceSource([path]).last_language
            prompt = Prompt("Language", _LANGUAGE_HINT, lambda text: _in_language(path, text), last)
            prompt.ask(app, then)

    options: list[Option[WorkspaceSource | str]] = [
        Option("path", "Open or build…", "your own text files, or a workspace"),
        Option(WorkspaceSource(), DEMO_NAME, "the demo"),
    ]
    for folder, manifest in workspaces_among(visited):
        if manifest.name != DEMO_NAME:
            note = f"{manifest.words:,} words · {manifest.language} · {folder.name}"
            options.append(Option(WorkspaceSource(folder=folder), manifest.name, note))
    Choice("Workspace", options).ask(app, chosen)


def ask_about_loss(
    app: App[Any], source: WorkspaceSource, loss: str, then: Callable[[WorkspaceSource], None]
) -> None:
    """Ask what to do about a build that would drop a text's only copy. The safe way comes first."""
    as_it_is = WorkspaceSource(folder=source.target, labeller=source.labeller)
    options = [
        Option(as_it_is, "Keep it", "open the workspace as it was last built"),
        Option(replace(source, replace=True), "Replace it", "as --replace does; your labels stay"),
    ]
    Choice("Discard the earlier text?", options, hint=loss).ask(app, then)


def ask_for_labeller(
    app: App[Any], workspace: Workspace, then: Callable[[WorkspaceSource], None]
) -> None:
    known = ", ".join(workspace.gold.labellers) or "nobody"
    hint = f"Your labels are saved under this name until you quit. So far: {known}."
    prompt = Prompt("Labeller", hint, workspace.gold.labeller_named, workspace.labeller)
    prompt.ask(app, lambda name: then(WorkspaceSource(folder=workspace.path, labeller=name)))
