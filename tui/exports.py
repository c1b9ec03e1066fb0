"""What a tab offers to write to a file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Records, Table, write_record, write_table


@dataclass(frozen=True)
class Export:
    title: str
    file_name: str
    """A suggestion. The suffix that the user settles on picks the format."""
    write: Callable[[Path, bool], object]
    """Given the path and whether to overwrite. It runs off the interface's thread."""
    formats: str = "The suffix picks the format: .csv (opens in Excel), .tsv, .json, .md or .tex."

    @classmethod
    def table(cls, title: str, stem: str, make: Callable[[], Table | Records[Any]]) -> Self:
        def write(path: Path, overwrite: bool) -> None:
            made = make()
            write_table(made.table() if isinstance(made, Records) else made, path, None, overwrite)

        return cls(title, f"{_safe(stem)}.csv", write)

    @classmethod
    def record(cls, title: str, stem: str, make: Callable[[], object]) -> Self:
        name = f"{_safe(stem)}.json"
        return cls(title, name, lambda to, over: write_record(make(), to, None, over))

    @classmethod
    def figure(cls, title: str, stem: str, make: Callable[[], Plot]) -> Self:
        formats = "The suffix picks the format: .svg, .pdf or .png."
        return cls(
            f"A figure: {title}",
            f"{_safe(stem)}.svg",
            lambda to, over: make().save(to, over),
            formats,
        )


def _safe(stem: str) -> str:
    return "-".join("".join(c if c.isalnum() else " " for c in stem).split())[:60]
