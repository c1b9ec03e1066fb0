"""Tables that JSON holds as one object, as pandas writes them."""

from collections.abc import Mapping
from typing import Any


def frame_records(item: object) -> list[dict[str, Any]] | None:
    """The rows of such a table, or None if the item is an ordinary record."""
    match item:
        case {"columns": list(columns), "data": [[*_], *_] as rows}:
            return [dict(zip(columns, row, strict=False)) for row in rows if isinstance(row, list)]
        case {"data": [dict(), *_] as rows}:
            return list(rows)
        case dict() if item and all(isinstance(value, dict) for value in item.values()):
            if _is_numbered(item):
                return list(item.values())
            index = next(iter(item.values()))
            is_shared = len(item) > 1 and all(each.keys() == index.keys() for each in item.values())
            if _is_numbered(index) or is_shared:
                return [{name: column.get(key) for name, column in item.items()} for key in index]
    return None


def _is_numbered(values: Mapping[str, object]) -> bool:
    return bool(values) and all(key.isdecimal() for key in values)
