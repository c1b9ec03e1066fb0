"""The headless engine of mwe-explorer. The names in `__all__` are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from mwe_explorer.engine.errors import ExplorerError

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.building import build
    from mwe_explorer.engine.workspace.homes import demo
    from mwe_explorer.engine.workspace.workspace import Workspace

__all__ = ["ExplorerError", "Workspace", "build", "demo"]

# Loaded on first use, so that a command or a worker pays only for the modules that it needs.
_HOMES = {"Workspace": "workspace", "build": "building", "demo": "homes"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.workspace.{_HOMES[name]}"), name)
