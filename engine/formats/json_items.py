"""The items of JSON Lines or of one array, streamed, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from mwe_explorer.engine.formats.limits import MAX_RECORD_CHARACTERS
from mwe_explorer.engine.formats.text import Unreadable, take_start

_ONE_ARRAY = re.compile(r"\s*\[(?!.*\]\s*\n\s*\[)")
"""As against JSON Lines with an array on each."""
_BETWEEN_ITEMS = re.compile(r"[\s,\]]*")


def json_items(blocks: Iterable[str], name: str) -> Iterator[tuple[int, object]]:
    decoder = json.JSONDecoder()
    blocks = iter(blocks)
    text = take_start(blocks)
    opening = _ONE_ARRAY.match(text)
    position = opening.end() if opening else 0
    line = 1 + text.count("\n", 0, position)
    unclosed, ended = bool(opening), False
    while True:
        gap = _BETWEEN_ITEMS.match(text, position)
        assert gap is not None
        line += gap[0].count("\n")
        position, unclosed = gap.end(), unclosed and "]" not in gap[0]
        if ended and position == len(text) and not unclosed:
            return
        try:
            item, end = decoder.raw_decode(text, position)
        except RecursionError:
            raise Unreadable(name, "the JSON is nested too deeply; flatten it", line) from None
        except ValueError as error:
            # No JSON token spans lines, so a fault before a line end is not for want of text.
            if ended or text.find("\n", getattr(error, "pos", position)) >= 0:
                raise Unreadable(name, "not valid JSON; correct the record", line) from None
            text, position = text[position:], 0
            if len(text) > MAX_RECORD_CHARACTERS:
                limit = f"a record has over {MAX_RECORD_CHARACTERS:,} characters; split it"
                raise Unreadable(name, limit, line) from None
            # Doubling what is read keeps the retries of a long record linear.
            more = list(islice(blocks, 1 + len(text) // 2**17))
            text, ended = text + "".join(more), not more
        else:
            yield line, item
            line += text.count("\n", position, end)
            position = end
