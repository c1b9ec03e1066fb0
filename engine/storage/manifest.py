"""`workspace.json`: the format, which build is the current one, and how it was made."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import save_text
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.earlier_formats import in_current_terms

FORMAT = 3
"""Raise it when a build would store anything else for the same text and options. Every older
workspace is then built again from its own text when it is opened."""
MANIFEST = "workspace.json"
LABELS = "labels.sqlite"

_Record = TypeVar("_Record", "Manifest", BuildOptions, SpaceSettings)


class NotBuiltError(ExplorerError):
    """The workspace's arrays are missing or damaged."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{cause}. Build it with 'mwe-explorer build FILES -w {path}'; any labels are kept."
        )


class NewerFormatError(ExplorerError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what}, from a newer mwe-explorer. Install that version to open it.")


@dataclass(frozen=True)
class Manifest:
    """A key that a file lacks takes its default here, and one that is unknown here is ignored."""

    format: int
    folder: str
    options: BuildOptions
    """What the user chose. Nothing that a build guessed is among them."""
    language: str
    """The language that was given or, failing that, told from the text."""
    settings: SpaceSettings
    """What the options came to when the space was built."""
    name: str = ""
    version: str = ""
    sources: list[str] = field(default_factory=list)
    fingerprint: str = ""
    words: int = 0
    documents: int = 0
    notes: list[str] = field(default_factory=list)
    change: str = ""
    """One line on what became of the build before this one, if there was any."""
    seconds: dict[str, float] = field(default_factory=dict)
    """The time that each stage took."""
    checksums: dict[str, int] = field(default_factory=dict)

    @property
    def is_current(self) -> bool:
        """Whether the build has the format that this release runs on."""
        return self.format == FORMAT

    @property
    def preset(self) -> str:
        return self.options.preset

    @property
    def unit(self) -> str:
        return self.options.unit

    @property
    def stop_words(self) -> tuple[str, ...] | None:
        return self.options.stop_words


def read_manifest(path: Path) -> Manifest:
    """Read the manifest of the workspace at `path`, whatever its format."""
    if not (path / MANIFEST).is_file():
        raise NotBuiltError(path, f"{path} is not a workspace")
    stored = manifest_json(path)
    if stored and stored.get("build") is None:
        raise NotBuiltError(path, f"The first build of {path} has not finished")
    try:
        build = in_current_terms(stored["build"], stored["format"])
        options = {k: tuple(v) if isinstance(v, list) else v for k, v in build["options"].items()}
        parsed = {
            "format": stored["format"],
            "options": _record(BuildOptions, options),
            "settings": _record(SpaceSettings, build["settings"]),
        }
        return _record(Manifest, build | parsed)
    except (KeyError, TypeError, AttributeError) as error:
        raise NotBuiltError(path, f"{path / MANIFEST} is damaged") from error


def manifest_if_built(path: Path) -> Manifest | None:
    try:
        return read_manifest(path)
    except (NotBuiltError, OSError):
        return None


def write_manifest(path: Path, manifest: Manifest | None) -> None:
    """Write the file in one step. None marks a workspace whose first build is under way."""
    build = None if manifest is None else asdict(manifest)
    stored = {"format": FORMAT if build is None else build.pop("format"), "build": build}
    save_text([json.dumps(stored, indent=1), "\n"], path / MANIFEST, overwrite=True)


def manifest_json(path: Path) -> dict[str, Any]:
    """Return the file's content, which is empty if it cannot be made out."""
    try:
        stored = json.loads((path / MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
        return {}
    if stored["format"] > FORMAT:
        raise NewerFormatError(f"{path} has format {stored['format']}")
    return stored


def _record(kind: type[_Record], stored: dict[str, Any]) -> _Record:
    return kind(**{each.name: stored[each.name] for each in fields(kind) if each.name in stored})
