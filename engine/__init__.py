"""The headless engine of mwe-explorer. The names in `__all__` are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from mwe_explorer.engine.errors import ExplorerError

if TYPE_CHECKING:
    from mwe_explorer.engine.labels.assessment import evaluate_scores
    from mwe_explorer.engine.labels.exchange import agreement_among
    from mwe_explorer.engine.workspace.create import build
    from mwe_explorer.engine.workspace.data import get_data, list_data
    from mwe_explorer.engine.workspace.data_folder import demo
    from mwe_explorer.engine.workspace.workspace import Workspace

__all__ = [
    "ExplorerError",
    "Workspace",
    "agreement_among",
    "build",
    "demo",
    "evaluate_scores",
    "get_data",
    "list_data",
]

# Loaded on first use, so that a command or a worker pays only for the modules that it needs.
_MODULES = {
    "Workspace": "workspace.workspace",
    "agreement_among": "labels.exchange",
    "build": "workspace.create",
    "demo": "workspace.data_folder",
    "evaluate_scores": "labels.assessment",
    "get_data": "workspace.data",
    "list_data": "workspace.data",
}

if not TYPE_CHECKING:
    # Python binds a subpackage's name here once, when it is first imported. Get that over with,
    # so that `engine.build` is always the function, and never the package of its stages.
    import_module(f"{__name__}.build")
    del globals()["build"]

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
