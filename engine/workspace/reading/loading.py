"""A text to read, from a file or a stream, with every character left where it stands."""

from collections.abc import Iterable
from pathlib import Path

from mwe_explorer.engine.formats.text import Decoder, Unreadable, byte_blocks

MAX_TEXT_CHARACTERS = 5_000_000
_MAX_TEXT_BYTES = 4 * MAX_TEXT_CHARACTERS + 4


def load_text(path: Path, encoding: str | None = None) -> str:
    name = path.name or str(path)
    return decode_text(byte_blocks(path, name), name, encoding)


def decode_text(blocks: Iterable[bytes], name: str, encoding: str | None = None) -> str:
    """Line ends and accents stay as they are. A leading byte-order mark is no part of the text."""
    decoder, data = Decoder(name, encoding), bytearray()
    for block in blocks:
        data += block
        if len(data) > _MAX_TEXT_BYTES:
            raise _too_long(name)
    # The decoder vouches for the encoding, but it also tidies the text, which would shift offsets.
    for _ in decoder.decode([bytes(data)]):
        pass
    return checked(data.decode(decoder.encoding).removeprefix("\ufeff"), name)


def checked(text: str, name: str = "The text") -> str:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise _too_long(name)
    return text


def _too_long(name: str) -> Unreadable:
    return Unreadable(
        name, f"over {MAX_TEXT_CHARACTERS:,} characters; read it in parts, or build a corpus of it"
    )
