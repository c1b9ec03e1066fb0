"""Asking what to export and where, and before any file is replaced."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.path_prompt import PathPrompt
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.jobs import Jobs


def offer(app: App[Any], exports: Sequence[Export], say: Callable[[str], None]) -> None:
    def ask_where(export: Export, typed: str = "", problem: str = "") -> None:
        prompt = PathPrompt(
            export.title, problem or export.formats, typed or export.file_name, exists=False
        )
        prompt.ask(app, partial(check, export))

    def check(export: Export, path: Path) -> None:
        def decided(replace: bool) -> None:
            if replace:
                write(export, path, True)
            else:
                ask_where(export, str(path))

        if os.path.isfile(path):  # noqa: PTH113 (pathlib raises for a name that is too long)
            options = [
                Option(False, "Keep it, and choose another name"),
                Option(True, "Replace it"),
            ]
            Choice(f"{path.name} exists", options).ask(app, decided)
        else:
            write(export, path, False)

    def write(export: Export, path: Path, overwrite: bool) -> None:
        def failed(problem: str) -> None:
            say("")
            ask_where(export, str(path), f"✗ {problem}")

        say(f"Writing {path}…")
        Jobs(app).save(
            lambda: export.write(path, overwrite),
            lambda _: say(f"Wrote {path}"),
            failed,
            file=path,
        )

    if len(exports) == 1:
        ask_where(exports[0])
    else:
        Choice("Export", [Option(each, each.title) for each in exports]).ask(app, ask_where)
