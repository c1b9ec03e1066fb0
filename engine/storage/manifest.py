"""`workspace.json`: the format, which build is the current one, and how it was made."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import save_text
from mwe_explorer.engine.space.settings import PRESETS, SpaceSettings
from mwe_explorer.engine.storage.build_options import BuildOptions

FORMAT = 2
MANIFEST = "workspace.json"
LABELS = "labels.sqlite"
_FIRST_PARTS = dict.fromkeys(("corpus", "wording", "space", "candidates", "free_pairs"), 1)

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

    folder: str
    options: BuildOptions
    settings: SpaceSettings
    """What the options came to when the space was built."""
    name: str = ""
    version: str = ""
    sources: list[str] = field(default_factory=list)
    fingerprint: str = ""
    words: int = 0
    documents: int = 0
    notes: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    """The time that each stage took."""
    parts: dict[str, int] = field(default_factory=_FIRST_PARTS.copy)
    """The version of each part that the build knew of."""
    empty_parts: list[str] = field(default_factory=list)
    """Those for which it had nothing to store, such as the space of a tiny corpus."""
    checksums: dict[str, int] = field(default_factory=dict)

    @property
    def language(self) -> str:
        assert self.options.lang  # a build records the language that it found
        return self.options.lang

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
    if not (path / MANIFEST).is_file():
        raise NotBuiltError(path, f"{path} is not a workspace")
    stored = manifest_json(path)
    if stored.get("format") and stored.get("build") is None:
        raise NotBuiltError(path, f"The first build of {path} has not finished")
    try:
        build = _from_format_1(stored["build"]) if stored["format"] == 1 else stored["build"]
        options = {k: tuple(v) if isinstance(v, list) else v for k, v in build["options"].items()}
        if not options["lang"]:
            raise KeyError("lang")  # it has no default
        nested = {
            "options": _record(BuildOptions, options),
            "settings": _record(SpaceSettings, build["settings"]),
        }
        return _record(Manifest, build | nested)
    except (KeyError, TypeError, AttributeError) as error:
        raise NotBuiltError(path, f"{path / MANIFEST} is damaged") from error


def recorded_options(path: Path) -> BuildOptions:
    """Those of the workspace's current build, or the defaults if it has none."""
    with suppress(NotBuiltError, OSError):
        return read_manifest(path).options
    return BuildOptions()


def write_manifest(path: Path, manifest: Manifest | None) -> None:
    """None marks the folder as a workspace whose first build is under way."""
    stored = {"format": FORMAT, "build": manifest and asdict(manifest)}
    save_text([json.dumps(stored, indent=1), "\n"], path / MANIFEST, overwrite=True)


def manifest_json(path: Path) -> dict[str, Any]:
    """The file's content, which is empty if it cannot be made out."""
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


def _from_format_1(build: dict[str, Any]) -> dict[str, Any]:
    """Format 1 recorded what the options came to, and had five parts with no versions."""
    options: dict[str, Any] = {"lang": build["language"]}
    options |= {name: build[name] for name in ("preset", "unit", "stop_words") if name in build}
    preset = PRESETS[options.get("preset", "default")]
    for name in ("window", "columns", "dimensions", "weighting"):
        if build["settings"][name] != getattr(preset, name):
            options[name] = build["settings"][name]
    first, *others = build.get("sources") or [""]
    if first and build.get("name") != first + f" and {len(others):,} more" * bool(others):
        options["name"] = build.get("name")
    has_space = any(file.startswith("space/") for file in build["checksums"])
    return build | {
        "options": options,
        "empty_parts": [] if has_space else ["space"],
    }
