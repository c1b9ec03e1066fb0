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
        case dict():
            inner = {key: value for key, value in item.items() if isinstance(value, dict)}
            if _is_numbered(inner):
                return list(inner.values())
            index = dict.fromkeys(key for column in inner.values() for key in column)
            is_shared = sum(each.keys() == index.keys() for each in inner.values()) == len(item) > 1
            if is_shared or (_is_numbered(index) and 2 * len(inner) >= len(item)):
                return [{name: column.get(key) for name, column in inner.items()} for key in index]
    return None


def _is_numbered(values: Mapping[str, object]) -> bool:
    return bool(values) and all(key.isdecimal() for key in values)
