"""Rows from files that mark their own cells: JSON and spreadsheets."""

import io
import json
from collections.abc import Sequence

from mwe_explorer.engine.formats.cells import name_key, unguard_formula
from mwe_explorer.engine.formats.data_frames import frame_records
from mwe_explorer.engine.formats.json_items import json_items
from mwe_explorer.engine.formats.rows import Expected, TableRow
from mwe_explorer.engine.formats.text import Unreadable

WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def cell_text(value: object) -> str:
    """A value as the text formats spell it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return str(value)


def json_rows(text: str, name: str, expected: Expected) -> tuple[tuple[str, ...], list[TableRow]]:
    """The header and rows of an array, of JSON Lines, or of one object from keys to values."""
    items = list(json_items([text], name))
    if len(items) == 1 and isinstance(only := items[0][1], dict) and text.lstrip()[0] == "{":
        items = [(items[0][0], item) for item in _items_of(only, expected)]
    header = tuple({key: None for _, item in items if isinstance(item, dict) for key in item})
    rows = []
    for line, item in items:
        if isinstance(item, dict):
            item = [item.get(key) for key in header]
        rows.append(
            TableRow(line, tuple(map(cell_text, item if isinstance(item, list) else [item])))
        )
    return header, rows


def _items_of(only: dict[str, object], expected: Expected) -> Sequence[object]:
    """The rows of a file that is one object: a mapping, a table, a wrapper or a single record."""
    values = list(only.values())
    arrays = [value for value in values if isinstance(value, list)]
    unknown = [key for key in only if name_key(key) not in expected.names]
    is_from_phrases = 2 * sum(" " in key.strip() for key in unknown) > len(only)
    if is_from_phrases and not len(arrays) == len(only) == 1:
        return [_mapped(key, value) for key, value in only.items()]
    if records := frame_records(only):
        return records
    if len(arrays) == 1:
        return arrays[0]
    objects = [value for value in values if isinstance(value, dict)]
    if len(objects) == 1:
        return _items_of(objects[0], expected)
    if len(unknown) < len(only) and not all(isinstance(value, int | float) for value in values):
        return [only]
    return [_mapped(key, value) for key, value in only.items()]


def _mapped(key: str, value: object) -> object:
    """A key and its value as a row. Several meanings share a cell."""
    if isinstance(value, dict):
        return {"expression": key, **value}
    text = "; ".join(map(cell_text, value)) if isinstance(value, list) else value
    return [key, text]


def workbook_sheets(data: bytes, name: str) -> dict[str, list[TableRow]]:
    """The rows of each visible sheet that has any, by the sheet's name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {
            sheet.name: workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError:
        raise Unreadable(name, "not a spreadsheet, or a damaged one; save it as CSV") from None
    sheets = {}
    for title, grid in grids.items():
        rows = [
            TableRow(line, tuple(map(_sheet_cell, cells))) for line, cells in enumerate(grid, 1)
        ]
        if rows := [row for row in rows if row.filled]:
            sheets[title] = rows
    return sheets


def _sheet_cell(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if whole else unguard_formula(cell_text(value))
