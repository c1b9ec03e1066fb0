"""The one gate between other people's text and the terminal."""

import re

_SPACING = re.compile(r"[\t\n\v\f\r\x1c-\x1f\x85\u2028\u2029]")
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # Control codes, among them ESC and its one-byte forms.
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # These reorder the rest of the line.
    r"\xad\ufeff\ufff9-\ufffb"  # Terminals disagree on the width of these.
    r"\ud800-\udfff]"  # Halves of characters cannot be encoded.
)


def printable(text: str) -> str:
    """Text that is safe to show on one line, with the same length, so that offsets still hold.

    Line breaks and tabs become spaces, and other control codes visible signs. Brackets stay as
    typed: hand the result to a widget as plain text, never as markup.
    """
    if text.isprintable():
        return text
    return _UNSAFE.sub(_stand_in, _SPACING.sub(" ", text))


def _stand_in(match: re.Match[str]) -> str:
    code = ord(match[0])
    if code < 0x20:
        return chr(0x2400 + code)  # Unicode's pictures of the control codes: ␛, ␇.
    if code <= 0x9F or 0xD800 <= code <= 0xDFFF:
        return "\N{REPLACEMENT CHARACTER}"
    return "\N{ZERO WIDTH SPACE}"
