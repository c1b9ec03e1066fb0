"""Handles, e-mail addresses and web addresses, which are no words."""

import re
import string
from collections.abc import Iterator

_REST = r"""[^\s<>"“”]*[^\s<>"“”'’.,;:!?)\]]"""
# Each starts with a fixed string, which `re` finds far faster than a class of characters.
_ANCHORS = {
    "://": re.compile(rf"://{_REST}"),
    "www.": re.compile(rf"www\.(?<!\wwww\.){_REST}"),
    "@": re.compile(r"@(?:[\w-]+(?:\.[a-z][a-z\d-]+)+|(?<!\w@)\w+)"),
}
_BEFORE = string.ascii_letters + string.digits + "._+-"
_LONGEST_BEFORE = 64


def address_spans(text: str) -> Iterator[tuple[int, int]]:
    for anchor, pattern in _ANCHORS.items():
        for found in pattern.finditer(text) if anchor in text else ():
            start, end = found.span()
            before = text[max(0, start - _LONGEST_BEFORE) : start]
            if anchor == "://":
                start -= len(before) - len(before.rstrip(string.ascii_letters))
            elif anchor == "@" and "." in found[0]:
                start -= len(before) - len(before.rstrip(_BEFORE))
            yield start, end
