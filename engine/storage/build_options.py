"""What the user chooses about a build. The manifest records it, and the next build starts from it.

To add an option, add a field whose value JSON can hold, a keyword of that name to `build`, and a
flag to the command.
"""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.space.settings import SpaceSettings, choose_settings

UNITS = ("paragraph", "line")


@dataclass(frozen=True)
class BuildOptions:
    """None leaves a choice to the preset, the language or the files."""

    lang: str | None = None
    preset: str = "default"
    window: int | None = None
    columns: int | None = None
    dimensions: int | None = None
    weighting: str | None = None
    unit: str = "paragraph"
    stop_words: tuple[str, ...] | None = None
    encoding: str | None = None
    text_column: str | None = None
    input_format: str | None = None
    vertical_columns: str | None = None
    metadata: str | None = None
    """The path of a table of fields. The build keeps a copy, for when the file has gone."""
    name_pattern: str | None = None
    cite: tuple[str, ...] | None = None
    """The fields that a citation gives after the year."""
    name: str | None = None

    @property
    def settings(self) -> SpaceSettings:
        return choose_settings(
            self.preset, self.window, self.columns, self.dimensions, self.weighting
        )

    def updated(self, **given: Any) -> Self:
        """These options with the given ones in their place, checked. None is not given."""
        if isinstance(words := given.get("stop_words"), str):
            raise ExplorerError("stop_words takes a list of words, not a string or a file's name.")
        if words is not None:
            given["stop_words"] = tuple(sorted(set(words)))
        if (cited := given.get("cite")) is not None:
            given["cite"] = (cited,) if isinstance(cited, str) else tuple(dict.fromkeys(cited))
        if given.get("metadata") is not None:
            given["metadata"] = str(Path(given["metadata"]).absolute())
        new = replace(self, **{name: value for name, value in given.items() if value is not None})
        if new.unit not in UNITS:
            raise ExplorerError(f"Unknown unit {new.unit!r}. Choose {' or '.join(UNITS)}.")
        new.settings  # noqa: B018 (refuses values out of range)
        return replace(new, lang=None if new.lang is None else language_of(new.lang).code)

    def chosen(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}
