"""Asking which corpus to open."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.workspace.data_folder import known_workspaces
from mwe_explorer.engine.workspace.sample_data import DEMO_NAME
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.path_prompt import PathPrompt
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.opening import Source, workspace_at

_PATH_HINT = (
    "A file or folder of text to build (plain, CSV, JSON Lines, CoNLL-U or vertical; compressed "
    "or not), or the folder of a workspace."
)
_LANGUAGE_HINT = (
    "The corpus's language code. en and de have rules of their own; fr, es, … work too."
)


def ask_for_source(app: App[Any], visited: list[Path], then: Callable[[Source], None]) -> None:
    def chosen(source: Source | str) -> None:
        if isinstance(source, Source):
            then(source)
        else:
            PathPrompt("Open a corpus or a workspace", _PATH_HINT).ask(app, named)

    def named(path: Path) -> None:
        if folder := workspace_at(path):
            then(Source(folder=folder))
        else:
            prompt = Prompt(
                "Language", _LANGUAGE_HINT, lambda text: language_of(text.strip()), "en"
            )
            prompt.ask(app, lambda language: then(Source([path], lang=language.code)))

    options: list[Option[Source | str]] = [
        Option("path", "Open or build…", "your own text files, or a workspace"),
        Option(Source(), DEMO_NAME, "the demo"),
    ]
    for folder in dict.fromkeys(each.resolve() for each in [*visited, *known_workspaces()]):
        with suppress(ExplorerError, OSError):  # a workspace that will not open is not offered
            manifest = read_manifest(folder)
            if manifest.name != DEMO_NAME:
                note = f"{manifest.words:,} words · {manifest.language} · {folder.name}"
                options.append(Option(Source(folder=folder), manifest.name, note))
    Choice("Workspace", options).ask(app, chosen)
