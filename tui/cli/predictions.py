"""Predicted complexities in a table for people, where an idiom gets a word and no number."""

from collections.abc import Mapping
from typing import Any

from mwe_explorer.engine.formats.export import Table

_SCORES = ("complexity", "native", "non_native")
_MERGED = ("idiomatic", *(f"{name}_{end}" for name in _SCORES for end in ("low", "high")))


def readable_table(table: Table, digits: int | None, *, scores_idioms: bool = False) -> Table:
    """Put each score's interval into its cell. A model of the user's own `scores_idioms` too."""
    records = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
    rows = (readable_record(record, digits, scores_idioms=scores_idioms) for record in records)
    columns = tuple(name for name in table.columns if name not in _MERGED)
    return Table(columns, (tuple(row.values()) for row in rows))


def readable_record(
    record: Mapping[str, Any], digits: int | None, *, scores_idioms: bool = False
) -> dict[str, Any]:
    shown = {name: value for name, value in record.items() if name not in _MERGED}
    for name in _SCORES:
        if (score := record.get(name)) is None:
            continue
        shown[name] = f"{score:.{2 if digits is None else digits}f}"
        if record["idiomatic"]:
            shown[name] = f"{shown[name]} (idiomatic)" if scores_idioms else "idiomatic"
        elif (low := record[f"{name}_low"]) is not None:
            shown[name] += f" ({low:.2f}-{record[f'{name}_high']:.2f})"
    return shown
