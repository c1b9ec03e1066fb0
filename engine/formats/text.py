"""Files, compressed or not, as streams of text."""

import bz2
import codecs
import gzip
import io
import lzma
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.limits import MAX_RECORD_CHARACTERS

BLOCK_BYTES = 2**18

_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CUT_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,3}\Z")
_UTF8_LETTER = re.compile(rb"\xc3[\x9f-\xbf]|\xe2\x80[\x80-\xbf]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_MOST_CHAOS = 0.8
"""Russian or Chinese that is misread as Windows-1252 looks more chaotic than this."""
_NAME_IT = "save it as UTF-8, or name its encoding with --encoding"


class Unreadable(ExplorerError):  # noqa: N818
    """A file that is empty, binary, damaged or not in the format that it claims."""

    def __init__(self, name: str, reason: str, line: int | None = None) -> None:
        super().__init__(name, reason, line)  # All of them, so that it can cross processes.
        self.name = name
        self.reason = f"line {line}: {reason}" if line else reason
        self._joint = ", " if line else ": "

    def __str__(self) -> str:
        return self.name + self._joint + self.reason


def content_suffix(path: Path) -> str:
    """The suffix that says what a file holds: `.csv` for `Tweets.CSV.gz`."""
    return Path(re.sub(r"\.(gz|bz2|xz)$", "", path.name.lower())).suffix


def byte_blocks(path: Path, name: str) -> Iterator[bytes]:
    """The file's bytes, unpacked if its first bytes say that it is compressed."""
    try:
        with path.open("rb") as file, _unpacked(file) as stream:
            while block := stream.read(BLOCK_BYTES):
                yield block
    except FileNotFoundError:
        raise Unreadable(name, "no such file; check the path") from None
    except IsADirectoryError:
        raise Unreadable(name, "this is a folder; name a file") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        if cause := getattr(error, "strerror", None):
            raise Unreadable(name, f"{cause.lower()}; check that you can open it") from None
        raise Unreadable(name, "the archive is damaged or cut short; get a fresh copy") from None


def _unpacked(file: io.BufferedReader) -> io.BufferedIOBase:
    magic = file.peek(10)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if magic.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(file)
    return bz2.BZ2File(file) if _BZIP2.match(magic) else file


def check_encoding(encoding: str) -> None:
    try:
        b"    ".decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise ExplorerError(
            f"{encoding!r} is not an encoding; try utf-8, cp1252, latin-1, cp1251 or the like"
        ) from None


class Decoder:
    """Turns one file's bytes into text. A byte that does not fit is an error, never replaced."""

    def __init__(self, name: str, encoding: str | None = None) -> None:
        if encoding:
            check_encoding(encoding)
        self._name = name
        self._given = bool(encoding)
        self._codec = codecs.lookup(encoding).name if encoding else None

    @property
    def encoding(self) -> str:
        """Final once the text is read: ASCII fits every candidate, so it decides nothing."""
        return self._codec or "utf-8"

    def decode(self, blocks: Iterable[bytes]) -> Iterator[str]:
        blocks = iter(blocks)
        decoder = None
        line = 1
        try:
            for block in blocks:
                if self._codec is None and not block.isascii():
                    more = next(blocks, b"")
                    block += more
                    self._codec = self._detect(block, whole=not more)
                if self._codec and not decoder:
                    decoder = codecs.getincrementaldecoder(self._codec)()
                text = decoder.decode(block) if decoder else block.decode("ascii")
                self._check(block, text, line)
                line += text.count("\n")
                # Files that were joined end to end have byte-order marks inside too.
                yield text.replace("\ufeff", "").replace("\0", " ")
            if decoder:
                yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].count(b"\n")
            raise Unreadable(self._name, f"not valid {self.encoding}; {_NAME_IT}", line) from None

    def _detect(self, block: bytes, *, whole: bool) -> str:
        from charset_normalizer import from_bytes

        if not whole:  # A sample that stops inside a character would be valid in no encoding.
            block = block[:2] if block.startswith(_UTF16_MARKS) else _CUT_CHARACTER.sub(b"", block)
        matches = from_bytes(
            block,
            cp_isolation=["utf_8", "utf_16", "cp1252"],
            preemptive_behaviour=False,
            threshold=math.inf,
        )
        # Not `best()`: it finds the UTF-8 for "−0.2" tidier when read as Windows-1252.
        match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
        if match is None or (match.encoding == "cp1252" and match.chaos > _MOST_CHAOS):
            raise self._not_text()
        return codecs.lookup(match.encoding).name

    def _check(self, block: bytes, text: str, line: int) -> None:
        # Scraped text has the odd NUL; binary files are full of control codes.
        if "\0" in text and 100 * len(_CONTROL.findall(text)) > len(text):
            raise self._not_text()
        # Nearly any bytes are valid Windows-1252, so a mixed file raises no error of itself.
        if self._codec == "cp1252" and not self._given and _UTF8_LETTER.search(block):
            try:
                block.decode()
            except UnicodeDecodeError as error:
                line += block.count(b"\n", 0, error.start)
            raise Unreadable(self._name, f"UTF-8 is mixed with other bytes; {_NAME_IT}", line)

    def _not_text(self) -> Unreadable:
        tried = self.encoding if self._given else "UTF-8, UTF-16 or Windows-1252"
        return Unreadable(self._name, f"binary, or not {tried} text; {_NAME_IT}")


def unix_line_ends(blocks: Iterable[str]) -> Iterator[str]:
    translator = io.IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        yield translator.decode(block)
    yield translator.decode("", final=True)


def split_lines(blocks: Iterable[str], name: str) -> Iterator[str]:
    """The lines, without their ends, of text that has Unix line ends."""
    pending: list[str] = []
    size = 0
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0] = "".join(pending) + lines[0]
            pending, size = [], 0
            yield from lines
        pending.append(rest)
        size += len(rest)
        if size > MAX_RECORD_CHARACTERS:
            raise Unreadable(
                name, f"a line has over {MAX_RECORD_CHARACTERS:,} characters; split it"
            )
    if size:
        yield "".join(pending)
