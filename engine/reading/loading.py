"""A text to read, from a file or a stream, with every character left where it stands."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from mwe_explorer.engine.formats.text import Decoder, Unreadable, byte_blocks

MAX_TEXT_CHARACTERS = 5_000_000


def text_of(given: str | os.PathLike[str] | BinaryIO, encoding: str | None = None) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, os.PathLike):
        return load_text(Path(given), encoding)
    return decode_text(iter(lambda: given.read(1 << 20), b""), "standard input", encoding)


def load_text(path: Path, encoding: str | None = None) -> str:
    name = path.name or str(path)
    return decode_text(byte_blocks(path, name), name, encoding)


def decode_text(blocks: Iterable[bytes], name: str, encoding: str | None = None) -> str:
    """Line ends and accents stay as they are. A leading byte-order mark is no part of the text."""
    text = ""
    for block in Decoder(name, encoding).decode(blocks):
        text = checked(text + block, name)
    return text.removeprefix("\ufeff")


def checked(text: str, name: str = "The text") -> str:
    if len(text) > MAX_TEXT_CHARACTERS:
        remedy = "read it in parts, or build a corpus of it"
        raise Unreadable(name, f"over {MAX_TEXT_CHARACTERS:,} characters; {remedy}")
    return text
