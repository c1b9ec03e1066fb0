"""A text to read, from a file or a stream."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from mwe_explorer.engine.corpus.readers import file_text
from mwe_explorer.engine.formats.text import Unreadable, byte_blocks, content_suffix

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
    """Plain text keeps its line ends and accents, and loses only a leading byte-order mark.
    Any other format gives its running text."""
    suffix = content_suffix(Path(name))
    return checked(file_text(blocks, name, suffix, encoding, MAX_TEXT_CHARACTERS), name)


def checked(text: str, name: str = "The text") -> str:
    if len(text) > MAX_TEXT_CHARACTERS:
        remedy = "read it in parts, or build a corpus of it"
        raise Unreadable(name, f"over {MAX_TEXT_CHARACTERS:,} characters; {remedy}")
    return text
