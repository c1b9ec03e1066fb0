"""Files, compressed or not, as streams of text."""

import bz2
import codecs
import gzip
import html.entities
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.limits import MAX_RECORD_CHARACTERS

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BLOCK_BYTES = 2**18
SAMPLE_CHARACTERS = 2**16
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, zstd.ZstdError),
    *(OSError, EOFError, RuntimeError, ValueError),
)
"""What the standard library raises for packed data that it cannot read."""

_ENTITY = re.compile(r"&(?:amp;)?(#?\w+;)")
_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_ZSTD_WINDOW_BITS = 31
"""Reddit's dumps have a window of 2 GB, which zstd refuses by default."""
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *(f"cp{number}" for number in range(1250, 1258)),
    *("iso8859-2", "koi8-r", "cp866", "cp949"),
)
_SELDOM_BY_CHANCE = re.compile(
    r"[^\x00-\x7f\ufffd]{2,}"
    r"|(?<!\ufffd)[\xa0-\u017f\u1e00-\u20cf\U0001f000-\U0001faff](?!\ufffd)"
)
"""In a code page, the end of *„weiß“* and the start of *Він* happen to be well-formed UTF-8."""
_CLEAR_LEAD = 0.06
"""The confidence by which another code page must beat Windows-1252, lest *naïve* be *naďve*."""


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
    return Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", path.name.lower())).suffix


def byte_blocks(source: Path | IO[bytes], name: str) -> Iterator[bytes]:
    """The file's bytes, unpacked if its first bytes say that it is compressed."""
    try:
        file = source.open("rb") if isinstance(source, Path) else source
        with file, unpacked(file) as stream:
            while block := stream.read(BLOCK_BYTES):
                yield block
    except FileNotFoundError:
        raise Unreadable(name, "no such file; check the path") from None
    except IsADirectoryError:
        raise Unreadable(name, "this is a folder; name a file") from None
    except DAMAGE as error:
        if cause := getattr(error, "strerror", None):
            raise Unreadable(name, f"{cause.lower()}; check that you can open it") from None
        raise Unreadable(name, "the archive is damaged or cut short; get a fresh copy") from None


def unpacked(file: Any) -> Any:
    """A buffered file's content as a stream, through the codec that its first bytes name."""
    magic = file.peek(10)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if magic.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(file)
    if _ZSTD.match(magic):
        window = {zstd.DecompressionParameter.window_log_max.value: _ZSTD_WINDOW_BITS}
        return zstd.ZstdFile(file, options=window)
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

    def __init__(
        self, name: str, encoding: str | None = None, *, declares_encoding: bool = False
    ) -> None:
        if encoding:
            check_encoding(encoding)
        self._name = name
        self._codec = encoding
        self._candidates = None if declares_encoding else _ENCODINGS

    @property
    def encoding(self) -> str:
        """Final once the text is read: ASCII fits every candidate, so it decides nothing."""
        return codecs.lookup(self._codec or "utf-8").name.removesuffix("-sig")

    def decode(self, blocks: Iterable[bytes]) -> Iterator[str]:
        line, decoder = 1, codecs.getincrementaldecoder(self._codec or "utf-8")()
        blocks = iter(blocks)
        stray_line = 0  # Where a file that is taken for a code page first fails as UTF-8.
        try:
            for block in blocks:
                if not self._codec and (not block.isascii() or b"\0" in block):
                    block += next(blocks, b"")  # A character may straddle the two.
                    self._codec = _encoding_of(block, self._candidates)
                    decoder = codecs.getincrementaldecoder(self._codec)()
                    if not self.encoding.startswith("utf"):
                        valid = block.decode(errors="replace").partition("\ufffd")[0]
                        stray_line = line + valid.count("\n")
                if stray_line and _is_largely_utf8(block):
                    reason = "UTF-8 mixed with other bytes; correct this line, or give --encoding"
                    raise Unreadable(self._name, reason, stray_line)
                yield (text := decoder.decode(block))
                line += text.count("\n")
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].count(b"\n")
            remedy = "save it as UTF-8, or name its encoding with --encoding"
            reason = f"binary, or not valid {self.encoding}; {remedy}"
            raise Unreadable(self._name, reason, line) from None


def _encoding_of(data: bytes, candidates: Iterable[str] | None) -> str:
    from chardet import detect_all

    guesses = detect_all(
        data, ignore_threshold=True, include_encodings=candidates, max_bytes=len(data)
    )
    confidence = {guess["encoding"]: guess["confidence"] for guess in guesses}
    if confidence.get("Windows-1252", -1) + _CLEAR_LEAD > guesses[0]["confidence"]:
        return "cp1252"
    return guesses[0]["encoding"] or "utf-8"


def _is_largely_utf8(data: bytes) -> bool:
    """One stray byte makes a detector rule UTF-8 out, though other text seldom forms any."""
    text = data.decode(errors="replace")
    strays = text.count("\ufffd")
    return 10 * sum(map(len, _SELDOM_BY_CHANCE.findall(text))) > strays


def tidied(blocks: Iterable[str]) -> Iterator[str]:
    """With Unix line ends, and without the byte-order marks of joined files or stray NULs."""
    translator = io.IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        yield translator.decode(block).replace("\ufeff", "").replace("\0", " ")
    yield translator.decode("", final=True)


def unescaped(text: str) -> str:
    """With entities decoded, those escaped twice too. Only a semicolon makes one: `R&D` stays."""
    return _ENTITY.sub(_entity_text, text) if "&" in text else text


def _entity_text(found: re.Match[str]) -> str:
    if found[1] in html.entities.html5 or re.fullmatch(r"#(?i:\d{1,7}|x\w{1,6});", found[1]):
        return html.unescape(f"&{found[1]}")
    return found[0].replace("&amp;", "&")


def take_start(blocks: Iterator[str], size: int = SAMPLE_CHARACTERS) -> str:
    """The first blocks as one: by default, enough to tell what a text holds."""
    start = ""
    for block in blocks:
        start += block
        if len(start) > size:
            break
    return start


def split_lines(blocks: Iterable[str], name: str) -> Iterator[str]:
    """The lines, without their ends, of text that has Unix line ends."""
    pending: list[str] = []
    size = 0
    for block in blocks:
        *lines, rest = block.split("\n")
        if size + len(lines[0] if lines else rest) > MAX_RECORD_CHARACTERS:
            raise Unreadable(
                name, f"a line has over {MAX_RECORD_CHARACTERS:,} characters; split it"
            )
        if lines:
            lines[0] = "".join(pending) + lines[0]
            pending, size = [], 0
            yield from lines
        pending.append(rest)
        size += len(rest)
    if size:
        yield "".join(pending)
