"""The items of JSON Lines or of one array, streamed, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator

from mwe_explorer.engine.formats.limits import MAX_RECORD_CHARACTERS
from mwe_explorer.engine.formats.text import Unreadable, take_start

_ONE_ARRAY = re.compile(r"\s*\[(?!.*\]\s*\n\s*\[)")
"""As against JSON Lines with an array on each."""
_BETWEEN_ITEMS = re.compile(r"[\s,\]]*")
_BETWEEN_MEMBERS = re.compile(r"[\s,:\]}]*")
_RECORDS_UNDER_A_KEY = re.compile(r'"\s*:\s*\[\s*\{')
_LONGEST_LABEL = 10_000
"""Beside the records of an export stand a title and the like. A longer string is a text."""


def json_items(blocks: Iterable[str], name: str) -> Iterator[tuple[int, object]]:
    """An export that is too large to be one item is entered, and gives its arrays and objects."""
    decoder = json.JSONDecoder()
    blocks = iter(blocks)
    text = take_start(blocks)
    opening = _ONE_ARRAY.match(text)
    position = opening.end() if opening else 0
    line = 1 + text.count("\n", 0, position)
    unclosed, ended = bool(opening), False
    depth = 0  # How many arrays and objects have been entered for their size.
    while True:
        gap = (_BETWEEN_MEMBERS if depth > 0 else _BETWEEN_ITEMS).match(text, position)
        assert gap is not None
        line += gap[0].count("\n")
        position, unclosed = gap.end(), unclosed and "]" not in gap[0]
        if depth > 0:
            depth -= gap[0].count("]") + gap[0].count("}")
        if ended and position == len(text) and not unclosed and depth <= 0:
            return
        try:
            item, end = decoder.raw_decode(text, position)
        except RecursionError:
            raise Unreadable(name, "the JSON is nested too deeply; flatten it", line) from None
        except ValueError as error:
            # No JSON token spans lines, so a fault before a line end is not for want of text.
            fault = getattr(error, "pos", position)
            if ended or text.find("\n", fault) >= 0:
                last = line + text.count("\n", position, fault)
                where = f", which fails on line {last}" if last > line else ""
                raise Unreadable(name, f"not valid JSON; correct the record{where}", line) from None
        else:
            is_label = depth > 0 and not isinstance(item, list | dict)
            if end - position > (_LONGEST_LABEL if is_label else MAX_RECORD_CHARACTERS):
                raise _too_long(name, line)
            if not is_label:
                yield line, item
            line += text.count("\n", position, end)
            position = end
            continue
        text, position = text[position:], 0
        if len(text) <= MAX_RECORD_CHARACTERS:
            # Doubling what is read keeps the retries of a long record linear.
            wanted = min(len(text), MAX_RECORD_CHARACTERS - len(text))
            more = take_start(blocks, wanted)
            text, ended = text + more, not more
        elif text[0] in "[{" and (depth > 0 or _RECORDS_UNDER_A_KEY.search(text)):
            position, depth = 1, max(depth, 0) + 1
        else:
            raise _too_long(name, line)


def _too_long(name: str, line: int) -> Unreadable:
    limit = f"a record has over {MAX_RECORD_CHARACTERS:,} characters; split it"
    return Unreadable(name, limit, line)
