"""Fields that belong to whole files: from their names, and from a table with a row for each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from mwe_explorer.engine.corpus.fields.dates import names_time
from mwe_explorer.engine.corpus.fields.field import FILE, FOLDER, value_key
from mwe_explorer.engine.corpus.passage import FieldValues
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.table import read_table
from mwe_explorer.engine.plurals import counted

_FILE_COLUMNS = (
    *("file", "filename", "fileid", "filepath", "path", "datei", "dateiname", "fichier"),
    *("document", "doc", "docid", "textid", "id", "name"),
)
_OTHER_COLUMNS = ("year", "date", "author", "title", "genre", "party", "jahr", "datum", "autor")
_SUFFIXES = re.compile(r"(\.(?=\d*[a-z])[a-z\d]{1,8})?(\.(gz|bz2|xz))?$", re.IGNORECASE)
_PLACE = re.compile(r"\{([^{}]*)\}|\*")


@dataclass(frozen=True)
class Metadata:
    """A table of fields, one of whose columns names files."""

    name: str
    header: list[str]
    rows: list[list[str]]


def read_metadata(path: Path, encoding: str | None = None) -> Metadata:
    sheet = read_table(path, names=(*_FILE_COLUMNS, *_OTHER_COLUMNS), encoding=encoding)
    rows = [[row.cell(column) for column in range(sheet.width)] for row in sheet.rows]
    if sheet.width < 2:
        raise sheet.error("only one column; give one with the files' names and one for each field")
    # A table of fields is no use without a header, so one of unknown names is taken on trust.
    return Metadata(sheet.name, list(sheet.header) or rows.pop(0), rows)


def of_paths(names: Sequence[str], folders: Sequence[str] = ()) -> list[FieldValues]:
    """Each file's name and folder. `folders` serve for files whose names show none."""
    if len(set(folders)) < 2:
        folders = [""] * len(names)
    return [
        ((FILE, name), (FOLDER, name.rpartition("/")[0] or folder))
        for name, folder in zip(names, folders, strict=True)
    ]


def of_name_pattern(pattern: str, names: Sequence[str], notes: list[str]) -> list[FieldValues]:
    """Each file's fields by a pattern such as `{author}_{title}_{year}`."""
    fields, regex = _compiled(pattern)
    depth = pattern.count("/") + 1
    records: list[FieldValues] = []
    for name in names:
        tail = "/".join(name.split("/")[-depth:])
        found = regex.fullmatch(_stem(tail)) or regex.fullmatch(tail)
        found = found or regex.fullmatch(_stem(tail) + PurePosixPath(_unpacked(tail)).suffix)
        records.append(tuple(zip(fields, found.groups(), strict=True)) if found else ())
    unfit = [name for name, record in zip(names, records, strict=True) if not record]
    if len(unfit) == len(names):
        raise ExplorerError(
            f"No file's name fits {pattern!r}; the first is {_stem(names[0])!r}. "
            "Put each field in braces, with the name's own characters between them."
        )
    if unfit:
        notes.append(f"The name pattern misses {counted(len(unfit), 'file')}, such as {unfit[0]}.")
    return records


def of_metadata(table: Metadata, names: Sequence[str], notes: list[str]) -> list[FieldValues]:
    """Each file's row. The column that names most files joins the two."""
    forms = [_forms(name) for name in names]
    known = {form for each in forms for form in each}

    def named(column: int) -> int:
        return len({row[column] for row in table.rows if not known.isdisjoint(_forms(row[column]))})

    hits = [named(column) for column in range(len(table.header))]
    if not any(hits):
        raise ExplorerError(
            f"{table.name}: no column names a file of the corpus, such as {names[0]}. "
            "Add a column 'file' that does."
        )
    key = hits.index(max(hits))
    records, spare = _joined(table, key, forms)
    if unlisted := [name for name, record in zip(names, records, strict=True) if not record]:
        notes.append(
            f"{table.name} has no row for {counted(len(unlisted), 'file')}, such as {unlisted[0]}."
        )
    if spare:
        notes.append(
            f"{table.name} has {counted(len(spare), 'row')} for no file, such as {spare[0]!r}."
        )
    return records


def _joined(
    table: Metadata, key: int, forms: Sequence[Sequence[str]]
) -> tuple[list[FieldValues], list[str]]:
    """Each file's fields, and the rows that are for none.

    A row is for the files that it names. Failing those, it may have more folders or
    another suffix."""
    files: dict[str, list[int]] = {}
    for file, its_forms in enumerate(forms):
        for form in its_forms:
            files.setdefault(form, []).append(file)
    records: list[FieldValues] = [()] * len(forms)
    spare = []
    for row in table.rows:
        given, *shorter = _forms(row[key])
        # `b/1.txt` is not `a/1.txt`, though both are `1.txt`.
        loose = (
            [f for f in files.get(form, ()) if _ends_alike(given, forms[f][0])] for form in shorter
        )
        record = tuple(p for at, p in enumerate(zip(table.header, row, strict=True)) if at != key)
        if not (named := files.get(given) or next(filter(None, loose), [])):
            spare.append(row[key])
        for file in named:
            if records[file] not in ((), record):
                raise ExplorerError(f"{table.name}: two rows for {row[key]} differ. Keep one.")
            records[file] = record
    return records, spare


def _ends_alike(one: str, other: str) -> bool:
    folders = (name.split("/")[-2::-1] for name in (one, other))
    return all(mine == theirs for mine, theirs in zip(*folders, strict=False))


def _forms(name: str) -> list[str]:
    """The ways to refer to a file, from the fullest: with and without its folders and suffixes."""
    parts = value_key(name).replace("\\", "/").removeprefix("./").split("/")
    tails = ["/".join(parts[at:]) for at in range(len(parts))]
    return list(dict.fromkeys(f for tail in tails for f in (tail, _unpacked(tail), _stem(tail))))


def _unpacked(name: str) -> str:
    return re.sub(r"\.(gz|bz2|xz)$", "", name)


def _stem(name: str) -> str:
    return _SUFFIXES.sub("", name, 1)


def _compiled(pattern: str) -> tuple[list[str], re.Pattern[str]]:
    """The pattern's fields and its regular expression. `*` and `{}` skip a part of the name."""
    pieces = _PLACE.split(pattern)
    literals, places = pieces[::2], [(place or "").strip() for place in pieces[1::2]]
    if not any(places) or any("{" in each or "}" in each for each in literals):
        raise ExplorerError(
            f'{pattern!r} is no name pattern. Name each field in braces: "{{author}}_{{year}}".'
        )
    regex = re.escape(literals[0])
    for place, literal in zip(places, literals[1:], strict=True):
        regex += _group(place) + re.escape(literal)
    return list(filter(None, places)), re.compile(regex, re.IGNORECASE)


def _group(field: str) -> str:
    """A year has its shape, so that a title before it may hold the separator."""
    if field.lower() == "year":
        return r"([^/_\s.-]*?\d{4}[^/_\s.-]*?|[^/_\s.-]+?)"
    if names_time(field.lower()):
        return r"(\d{4}[-_.]\d\d[-_.]\d\d|\d\d[-_.]\d\d[-_.]\d{4}|[^/_]+?)"
    return "([^/]+?)" if field else "[^/]*?"
