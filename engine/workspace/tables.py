"""Writing tables and records. Every command's --help loads this, so it needs no numpy."""

from mwe_explorer.engine.formats.export import (
    FORMATS,
    Plain,
    Table,
    format_for,
    plain,
    render_lines,
    render_record,
    save_lines,
    write_record,
    write_table,
)
from mwe_explorer.engine.formats.lexicon_files import ENTRY_FORMATS, ENTRY_SUFFIXES
from mwe_explorer.engine.formats.saving import check_target, save_text

__all__ = [
    "ENTRY_FORMATS",
    "ENTRY_SUFFIXES",
    "FORMATS",
    "Plain",
    "Table",
    "check_target",
    "format_for",
    "plain",
    "render_lines",
    "render_record",
    "save_lines",
    "save_text",
    "write_record",
    "write_table",
]
