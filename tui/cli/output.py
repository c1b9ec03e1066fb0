"""Where a command's results go, and in what form."""

import functools
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import get_terminal_size
from typing import Any

import click

from mwe_explorer.engine.figures.plot import check_figure
from mwe_explorer.engine.formats import export
from mwe_explorer.engine.formats.export import Plain, Records, Table
from mwe_explorer.engine.formats.labels import SHOWN_AS
from mwe_explorer.engine.formats.p_values import PValue
from mwe_explorer.engine.formats.saving import check_target
from mwe_explorer.engine.notes import LOGGER
from mwe_explorer.tui.printable import printable

PATH = click.Path(path_type=Path, readable=False)
"""Unchecked, so that the engine says what is wrong with a file, and what to do."""

force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")

_GAP = "  "


@dataclass(frozen=True)
class Output:
    format: str = "table"
    path: Path | None = None
    force: bool = False
    digits: int | None = None

    @property
    def is_for_a_page(self) -> bool:
        """Whether people will read it, so that it has room for only the main columns."""
        return self.format in ("table", "latex")

    @property
    def is_for_a_terminal(self) -> bool:
        return self.format == "table" and self.path is None and sys.stdout.isatty()

    def result(self, result: object) -> None:
        """Print what may be either rows or one record."""
        if isinstance(result, Records):
            self.rows(result)
        else:
            self.record(result)

    def rows(self, rows: Table | Records[Any], spare: Sequence[str] = ()) -> None:
        """A terminal that is too narrow goes without the `spare` columns, the first one first."""
        table = rows.table() if isinstance(rows, Records) else rows
        if spare and self.is_for_a_terminal:
            table = _fitted(table, spare, self.digits)
        if self.format == "table":
            self.send(_aligned(table, self.digits))
        else:
            self.send(export.render_lines(table, self.format, self.digits))

    def record(self, record: object) -> None:
        """One dataclass or mapping, which may hold others and lists of them."""
        if self.format == "table":
            self.send(_described(export.plain(record), self.digits))
        else:
            self.send([export.render_record(record, self.format, self.digits)])

    def send(self, lines: Iterable[str]) -> None:
        if self.path:
            export.save_lines(lines, self.path, self.format, self.force)
        else:
            _print(lines)


def output_options(
    command: Callable[..., None],
    formats: Sequence[str] = export.FORMATS,
    suffixes: Mapping[str, str] | None = None,
) -> Callable[..., None]:
    """Add `--format`, `--digits`, `--output` and `--force`, and pass them on as one `output`."""

    @click.option(
        "--format",
        "output_format",
        type=click.Choice(("table", *formats), case_sensitive=False),
        help="The form of the results.  [default: table, or the suffix of --output]",
    )
    @click.option(
        "--digits",
        type=click.IntRange(0, 17),
        metavar="N",
        help="Round to N decimals.  [default: 3 in a table and in LaTeX]",
    )
    @click.option(
        "--output",
        "output_path",
        type=PATH,
        metavar="FILE",
        help="Write the results to this file.",
    )
    @force_option
    @functools.wraps(command)
    def with_output(
        *args: Any,
        output_format: str | None,
        digits: int | None,
        output_path: Path | None,
        force: bool,
        **kwargs: Any,
    ) -> None:
        path = None if output_path == Path("-") else output_path
        if path:
            check_target(path, overwrite=force)
            output_format = export.format_for(path, output_format, suffixes)
        command(*args, output=Output(output_format or "table", path, force, digits), **kwargs)

    return with_output


def figure_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `output_options`, and a `--figure` that replaces no file without `--force`."""

    @click.option("--figure", type=PATH, metavar="FILE", help="Draw it too: .svg, .pdf or .png.")
    @output_options
    @functools.wraps(command)
    def with_figure(*args: Any, output: Output, figure: Path | None, **kwargs: Any) -> None:
        if figure:
            check_figure(figure, output.force)
        command(*args, output=output, figure=figure, **kwargs)

    return with_figure


def note(message: str) -> None:
    """Say something on stderr, where it stays out of the results."""
    click.echo(printable(message), err=True)


def notes(messages: Iterable[str]) -> None:
    for message in messages:
        note(message)


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextmanager
def engine_notes() -> Iterator[None]:
    """Print the engine's notes for as long as this lasts."""
    handler, level = _NoteHandler(), LOGGER.level
    LOGGER.addHandler(handler)
    LOGGER.setLevel(logging.INFO)
    try:
        yield
    finally:
        LOGGER.removeHandler(handler)
        LOGGER.setLevel(level)


def _print(pieces: Iterable[str]) -> None:
    stream = sys.stdout
    if stream.isatty():
        pieces = map(_harmless, pieces)
    if reconfigure := getattr(stream, "reconfigure", None):
        # A pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
        reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        stream.writelines(pieces)
        stream.flush()
    except OSError as error:
        # Python flushes stdout again as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(0) from None
        raise click.ClickException(f"cannot write the results: {error.strerror}") from None


def _harmless(text: str) -> str:
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))


def _shown(value: Plain, digits: int | None) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        digits = 3 if digits is None else digits
        return value.text(digits) if isinstance(value, PValue) else f"{value:z.{digits}f}"
    if isinstance(value, list):
        return ", ".join(_shown(each, digits) for each in value) or "–"
    if isinstance(value, dict):
        return " ".join(_shown(each, digits) for each in value.values()) or "–"
    return printable(str(value))


def _field(name: str, value: Plain, digits: int | None) -> str:
    """Show a value, and a label in the word that the app has for it."""
    text = _shown(value, digits)
    return SHOWN_AS.get(text, text) if name == "label" else text


def _width(text: str) -> int:
    if text.isascii() or text == "–":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(texts: Sequence[str], *, right: bool) -> list[str]:
    widths = list(map(_width, texts))
    widest = max(widths)
    pads = (" " * (widest - width) for width in widths)
    return [pad + text if right else text + pad for text, pad in zip(texts, pads, strict=True)]


def _aligned(table: Table, digits: int | None) -> Iterator[str]:
    rows = list(table.plain_rows())
    columns = []
    for index, name in enumerate(table.columns):
        values = [row[index] for row in rows]
        # A concordance reads best with the left context against its match.
        right = name == "left" or any(type(value) in (int, float, PValue) for value in values)
        columns.append(
            _padded([printable(name), *(_field(name, v, digits) for v in values)], right=right)
        )
    for cells in zip(*columns, strict=True):
        yield _GAP.join(cells).rstrip() + "\n"


def _fitted(table: Table, spare: Sequence[str], digits: int | None) -> Table:
    for dropped in spare:
        table = Table(table.columns, list(table.rows))  # its rows are read twice
        if max(map(_width, _aligned(table, digits))) <= get_terminal_size().columns:
            break
        table = table.only([name for name in table.columns if name != dropped])
    return table


def _described(record: Plain, digits: int | None) -> Iterator[str]:
    """Simple fields as aligned pairs, then each nested object or list of them under its name."""
    fields = record if isinstance(record, dict) else {"value": record}
    nested = {
        name: value
        for name, value in fields.items()
        if value and isinstance(value[0] if isinstance(value, list) else value, dict)
    }
    if simple := [name for name in fields if name not in nested]:
        labels = _padded([printable(name) for name in simple], right=False)
        for label, name in zip(labels, simple, strict=True):
            yield f"{label}{_GAP}{_field(name, fields[name], digits)}\n"
    for name, value in nested.items():
        yield f"\n{printable(name)}\n"
        lines = (
            _aligned(_table_of(value), digits)
            if isinstance(value, list)
            else _described(value, digits)
        )
        yield from (_GAP + line.lstrip("\n") for line in lines)


def _table_of(records: Sequence[Any]) -> Table:
    columns = tuple(records[0])
    return Table(columns, [tuple(record.get(name) for name in columns) for record in records])
