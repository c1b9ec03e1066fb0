"""From values as files spell them to a `Field`: one spelling for each, a kind and an order."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, Strings, run_starts
from mwe_explorer.engine.corpus.fields.field import (
    FILE,
    FOLDER,
    Field,
    tidy,
    value_key,
)
from mwe_explorer.engine.corpus.fields.kinds import typed
from mwe_explorer.engine.corpus.passage import FieldValues
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.plurals import counted

MAX_VALUE_CHARACTERS = 200
MAX_FIELDS = 100

_IN_CONDITIONS = re.compile("[=!<>]")
_JOINT = "\0"


@dataclass(frozen=True)
class RawColumn:
    """One field of some records: record `rows[i]` has `values[codes[i]]`."""

    name: str
    values: list[str]
    rows: Ints
    codes: Ints


def raw_columns(records: Iterable[FieldValues]) -> list[RawColumn]:
    """Records as columns, so that a value is tidied and sent on once however often it recurs."""
    found: dict[str, tuple[dict[str, int], list[int], list[int]]] = {}
    for row, record in enumerate(records):
        for name, value in record:
            if name not in found:
                found[name] = ({}, [], [])
            code_of, rows, codes = found[name]
            rows.append(row)
            codes.append(code_of.setdefault(value, len(code_of)))
    return [
        RawColumn(
            _tidied([_IN_CONDITIONS.sub(" ", name)])[0].lower(),
            _tidied(values),
            np.array(rows, np.int32),
            np.array(codes, np.int32),
        )
        for name, (values, rows, codes) in found.items()
    ]


def joined(pieces: Sequence[Sequence[RawColumn]], first_rows: Sequence[int]) -> list[RawColumn]:
    """The columns of several batches of records, as those of one."""
    named: dict[str, list[tuple[RawColumn, int]]] = {}
    for columns, first_row in zip(pieces, first_rows, strict=True):
        for column in columns:
            named.setdefault(column.name, []).append((column, first_row))
    found = []
    for name, parts in named.items():
        values: list[str] = []
        rows, codes = [], []
        for column, first_row in parts:
            rows.append(column.rows + first_row)
            codes.append(column.codes + len(values))
            values += column.values
        found.append(RawColumn(name, values, np.concatenate(rows), np.concatenate(codes)))
    return found


def make_fields(
    sources: Sequence[tuple[Sequence[RawColumn], Ints]], notes: list[str]
) -> tuple[Field, ...]:
    """The fields of all documents. Each source is some columns, and the row that each document
    has in them. Where two sources give a value, the later one counts."""
    names: dict[str, str] = {}
    values: dict[str, list[str]] = {}
    codes: dict[str, Ints] = {}
    left_out = set()
    for columns, rows in sources:
        for column in columns:
            if not (key := name_key(column.name)) or not any(column.values):
                continue
            if key not in names:
                if len(names) >= MAX_FIELDS:
                    left_out.add(key)
                    continue
                names[key], values[key], codes[key] = column.name, [""], np.zeros(len(rows), int)
            is_given = np.fromiter(map(bool, column.values), bool)[column.codes]
            by_row = np.zeros(max(rows.max(), column.rows.max()) + 1, int)
            by_row[column.rows[is_given]] = len(values[key]) + column.codes[is_given]
            codes[key] = np.maximum(codes[key], by_row[rows])
            values[key] += column.values
    if left_out:
        notes.append(f"Left out {counted(len(left_out), 'field')} after the first {MAX_FIELDS}.")
    fields = [_field(names[key], values[key], codes[key], notes) for key in names]
    kept = (field for field in fields if field.missing)
    return tuple(sorted(kept, key=lambda field: (field.name == FILE, field.name == FOLDER)))


def _each(change: Callable[[str], str], values: Collection[str]) -> list[str]:
    """`change` on all values as one string, which is faster than on each."""
    return change(_JOINT.join(values)).split(_JOINT) if values else []


def _tidied(values: Collection[str]) -> list[str]:
    def tidy_all(text: str) -> str:
        # JSON can spell half of a character, which UTF-8 cannot.
        text = tidy(text.encode(errors="replace").decode())
        return text.replace(f" {_JOINT}", _JOINT).replace(f"{_JOINT} ", _JOINT)

    return _each(tidy_all, [v[:MAX_VALUE_CHARACTERS].replace(_JOINT, " ") for v in values])


def _field(name: str, given: list[str], codes: Ints, notes: list[str]) -> Field:
    """Spellings of one value are merged under the commonest, and the values put in order."""
    counts = np.bincount(codes, minlength=len(given))
    used = 1 + np.flatnonzero(counts[1:])
    kind, spellings, numbers = typed(name, np.array(given, object)[used].tolist(), notes)
    is_number = ~np.isnan(numbers)
    is_text = ~is_number & np.fromiter(map(bool, spellings), bool)
    ordered, places = _merged(_chosen(spellings, is_number), counts[used][is_number])
    ascending = np.empty(len(ordered))
    ascending[places] = numbers[is_number]
    order = np.argsort(ascending, kind="stable")
    ordered, ascending = [ordered[at] for at in order.tolist()], ascending[order]
    places = np.argsort(order)[places]
    others, other_places = _merged(_chosen(spellings, is_text), counts[used][is_text])
    size = len(ordered) + len(others)
    recoded = np.full(len(given), size, np.min_scalar_type(size))
    recoded[used[is_number]], recoded[used[is_text]] = places, len(ordered) + other_places
    return Field(name, kind, Strings.of([*ordered, *others, ""]), ascending, recoded[codes])


def _chosen(spellings: list[str], chosen: Mask) -> list[str]:
    return list(compress(spellings, chosen.tolist()))


def _merged(spellings: list[str], counts: Ints) -> tuple[list[str], Ints]:
    """The distinct values in order, each in its commonest spelling; and each spelling's place."""
    keys = _each(value_key, spellings)
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)
    starts = run_starts(np.array(keys, object)[order])
    sizes = np.diff(starts, append=len(keys))
    places = np.empty(len(keys), np.intp)
    places[order] = np.arange(len(starts)).repeat(sizes)
    usual: list[str] = np.array(spellings, object)[order[starts]].tolist()
    totals: Counter[tuple[int, str]] = Counter()
    for at in np.flatnonzero(sizes[places] > 1).tolist():
        totals[int(places[at]), spellings[at]] += int(counts[at])
    for (place, spelling), _ in reversed(totals.most_common()):
        usual[place] = spelling
    return usual, places
