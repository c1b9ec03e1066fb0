"""The records of JSON files: JSON Lines, one array, a table, or the export of a chat."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from mwe_explorer.engine.corpus.passage import FieldValues, Numbering, Passage
from mwe_explorer.engine.corpus.readers.records import no_text, record_passages, text_names
from mwe_explorer.engine.corpus.readers.tagged import with_clitics_joined
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.data_frames import frame_records
from mwe_explorer.engine.formats.json_items import json_items
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS

_Path = Sequence[str]
"""The keys that lead into a record, as `name_key` spells them."""

_ENVELOPES = ("data", "source", "tweet", "comment", "post", "fields", "attributes", "node")
"""Keys under which an API or an archive wraps each record."""
_REPLIES = ("replies", "comments", "children", "answers")
_OF_METAS_POSTS = (["post"], ["comment", "comment"])
_DEEPEST_FIELD = 2
_DEEPEST_RECORDS = 6
_MOST_ITEMS = 10
_META_NOTICE = re.compile(
    r"(?:.{1,60} sent an attachment|Liked a message|(?:.{1,60} r|R)eacted \W+ to your message)\.? ?"
)
"""Messenger's own notices are known only in English."""
_key = lru_cache(1000)(name_key)


def looks_like_json(start: str) -> bool:
    string = r'\s*"(?:[^"\\\n]|\\.)*"\s*'
    return re.match(rf'\s*(\[\s*)?(\{{{string}:|\[{string},\s*")', start) is not None


def json_passages(
    blocks: Iterable[str], name: str, text_column: str | None, notes: list[str]
) -> Iterator[Passage]:
    paths: list[_Path] = [[key] for key in text_names(text_column)]
    if text_column and "." in text_column:
        # The path may also lead through the key that holds the records: `messages.text`.
        steps = [name_key(step) for step in text_column.split(".")]
        paths += [steps[start:] for start in range(len(steps))]
    records, numbering = _records(json_items(blocks, name), paths)
    sample = list(islice(records, SAMPLE_ROWS))
    keys = dict.fromkeys(key for _, each in sample if isinstance(each, dict) for key in each)
    if keys and not any(_is_record(record, paths) for _, record in sample):
        paths = [[envelope, *path] for path in paths for envelope in _ENVELOPES]
        records, numbering = _records(chain(sample, records), paths)
        sample = list(islice(records, SAMPLE_ROWS))
        if not any(_is_record(record, paths) for _, record in sample):
            raise no_text(name, "field", text_column, keys)
    objects = [record for _, record in sample if isinstance(record, dict)]
    usual = _text_path(objects, paths) or paths[0]

    def path_in(record: object) -> _Path:
        """Records of two kinds may share a file, as Reddit's posts and comments do."""
        if not isinstance(record, dict) or any(_key(key) == usual[0] for key in record):
            return usual
        return _text_path([record], paths) or usual

    texts = (
        (line, *_text_and_fields(each, path_in(each)))
        for line, record in chain(sample, records)
        for each in _with_replies(record, paths)
    )
    yield from record_passages(texts, notes, numbering)


def _with_replies(record: object, paths: Sequence[_Path]) -> Iterator[object]:
    """A record, and then the thread below it."""
    waiting = [record]
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, dict):
            below = (each[key] for key in _REPLIES if isinstance(each.get(key), list))
            waiting += [reply for reply in chain(*below) if _is_record(reply, paths)][::-1]


def _records(
    items: Iterator[tuple[int, object]], paths: Sequence[_Path]
) -> tuple[Iterator[tuple[int, object]], Numbering]:
    """The items themselves or, where they have no text of their own, the records in them."""
    sample = list(islice(items, SAMPLE_ROWS))
    if len(sample) == 1:
        only = sample[0][1]
        inner = list(_nested(only, paths))
        # An export's own "comment" or "message" is short beside its records.
        if 2 * _text_size([only], paths) >= _text_size(inner, paths):
            inner = []
        if rows := inner or frame_records(only):
            return enumerate(rows, 1), Numbering.RECORD
    own = _text_path([item for _, item in sample if isinstance(item, dict)], paths)

    def records_in(item: object) -> Sequence[object]:
        if own and _at(item, own) is not None:
            return [item]
        return list(_nested(item, [own] if own else paths)) or [item]

    every = chain(sample, items)
    return ((line, each) for line, item in every for each in records_in(item)), Numbering.LINE


def _nested(
    value: object, paths: Sequence[_Path], above: dict[str, object] | None = None, depth: int = 0
) -> Iterator[dict[str, Any]]:
    """The records of each array in `value` that has texts, with the title and time above them."""
    if depth > _DEEPEST_RECORDS:
        return
    above = dict(above or {})
    if isinstance(value, dict):
        if len(value) > 1 and all(_is_record(item, paths) for item in value.values()):
            yield from (above | {"id": key} | item for key, item in value.items())
            return
        if isinstance(title := value.get("title") or value.get("name"), str):
            above["title"] = title
        if "timestamp" in value:
            above["timestamp"] = value["timestamp"]
        has_text = not value.keys().isdisjoint(_REPLIES) and _text_size([value], paths) > 0
        for key, inner in value.items():
            if key not in ("tokens", "words", *(_REPLIES if has_text else ())):
                yield from _nested(inner, paths, above, depth + 1)
    elif isinstance(value, list):
        objects = [item for item in value if isinstance(item, dict)]
        if any(_is_record(item, paths) for item in objects):
            yield from (above | item for item in objects)
        else:
            for item in objects:
                yield from _nested(item, paths, above, depth + 1)


def _is_record(item: object, paths: Sequence[_Path]) -> bool:
    return isinstance(item, dict) and _text_path([item], paths) is not None


def _text_size(records: Sequence[object], paths: Sequence[_Path]) -> int:
    objects = [record for record in records if isinstance(record, dict)]
    path = _text_path(objects, paths)
    return sum(len(_text(_at(record, path))) for record in objects) if path else 0


def _text_path(records: Sequence[object], paths: Sequence[_Path]) -> _Path | None:
    """The likeliest path at which a record has text or, failing that, an empty string."""
    with_text = (path for path in paths if any(_text(_at(each, path)) for each in records))
    empty = (path for path in paths if any(_at(each, path) == "" for each in records))
    return next(chain(with_text, empty), None)


def _at(value: object, path: _Path) -> object:
    for step in path:
        if not isinstance(record := value, dict):
            return None
        alike = (item for key, item in record.items() if _key(key) == step)
        value = record[step] if step in record else next(alike, None)
    return value


def _text(value: object) -> str:
    if isinstance(value, list):
        spans = [item for item in value if isinstance(item, dict)]
        if spans and all("type" in span and "text" in span for span in spans):
            # Telegram cuts a message into spans wherever its style changes.
            texts = (item["text"] if isinstance(item, dict) else item for item in value)
            value = "".join(text for text in texts if isinstance(text, str))
        else:  # Tokens, sentences or paragraphs.
            lists = (item if isinstance(item, list) else [item] for item in value)
            strings = (item for item in chain.from_iterable(lists) if isinstance(item, str))
            value = with_clitics_joined(" ".join(strings))
    if not isinstance(value, str):
        return ""
    return value.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")


def _text_and_fields(record: object, path: _Path) -> tuple[str, FieldValues]:
    if not isinstance(record, dict):
        return _text(record), ()
    text, fields = _text(_at(record, path)), tuple(_fields(record, path))
    if "sender_name" in record or path in _OF_METAS_POSTS:
        text = _from_escaped_bytes(text)
        if "sender_name" not in record and "timestamp" in record:
            # Such a title, "Kim Lee updated her status", is no work's and must not be cited.
            fields = tuple((name, value) for name, value in fields if name != "title")
        fields = tuple((name, _from_escaped_bytes(value)) for name, value in fields)
        is_event = record.get("type") in ("Call", "Subscribe", "Unsubscribe")
        if is_event or "call_duration" in record or _META_NOTICE.fullmatch(text):
            text = ""
    return text, fields


def _from_escaped_bytes(text: str) -> str:
    """Meta escapes each byte of UTF-8 as if it were a character, so that *é* comes as *Ã©*."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _fields(record: object, path: _Path, prefix: str = "") -> Iterator[tuple[str, str]]:
    """All but the text, which `path` leads to. A nested field is called `user.name`."""
    for key, value in record.items() if isinstance(record, dict) else ():
        is_text = path and _key(key) == path[0]
        if isinstance(value, dict):
            if prefix.count(".") < _DEEPEST_FIELD:
                inner = prefix if key in ("meta", "metadata") else f"{prefix}{key}."
                yield from _fields(value, path[1:] if is_text else (), inner)
        elif is_text or value is None or value != value:  # The last is NaN.
            continue
        elif not isinstance(value, list):
            yield prefix + key, str(value)
        elif len(value) <= _MOST_ITEMS and all(isinstance(item, str) for item in value):
            yield prefix + key, ", ".join(value)  # Tags or authors.
