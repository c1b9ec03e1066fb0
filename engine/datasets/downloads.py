"""The public benchmarks, fetched from their pinned addresses and checked against checksums."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import platformdirs

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.saving import saving

FOLDER_VARIABLE = "MWE_EXPLORER_DATA"

_TIMEOUT_SECONDS = 30
_UNSTATED = "none stated"

# Name, contents, the people who labelled it, licence. The files are in downloads.tsv.
_DESCRIPTIONS = (
    (
        "mwe-cwi",
        "English phrases: type and complexity",
        "Kochmar, Gooding and Shardlow 2020",
        "CC BY-NC-SA 4.0",
    ),
    ("cwi2018", "English words and phrases: complexity", "Yimam et al. 2017", _UNSTATED),
    ("complex", "English words and pairs: complexity", "Shardlow et al. 2020", "CC BY 4.0"),
    (
        "reddy-cordeiro",
        "English compounds: compositionality ratings",
        "Reddy et al. 2011; Cordeiro et al. 2019",
        _UNSTATED,
    ),
    (
        "farahmand",
        "English compounds: compositionality votes",
        "Farahmand, Smith and Nivre 2015",
        "CC BY-SA 3.0",
    ),
    (
        "konvens2021",
        "German idioms: literal or idiomatic uses",
        "Ehren et al. 2021",
        "CC BY-NC-SA (it includes COLF-VID)",
    ),
    (
        "semeval2013",
        "English idioms: literal or idiomatic uses",
        "Korkontzelos et al. 2013",
        _UNSTATED,
    ),
    ("parseme-en", "English text with verbal MWEs marked", "Walsh et al. 2018", "CC BY-SA 4.0"),
    ("dimsum", "English text with every MWE marked", "Schneider et al. 2016", _UNSTATED),
    (
        "wiktionary-en",
        "A dictionary of English idioms, with meanings",
        "Wiktionary's editors; chosen by Jochim et al. 2018",
        "CC BY-SA",
    ),
    (
        "wiktionary-de",
        "A list of German idioms, without meanings",
        "Wiktionary's editors; gathered in ghrgriner/german-idiom-freq",
        "CC BY-SA 4.0",
    ),
)


@dataclass(frozen=True)
class Source:
    name: str
    url: str
    sha256: str


@dataclass(frozen=True)
class DataSet:
    name: str
    contents: str
    credit: str
    licence: str
    sources: tuple[Source, ...]

    @property
    def folder(self) -> Path:
        return data_folder() / self.name

    def missing(self) -> list[Source]:
        """The files that are not on this machine, or are not as they were published."""
        return [s for s in self.sources if _checksum(self.folder / s.name) != s.sha256]


def data_folder() -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("mwe-explorer", appauthor=False) / "data"


@cache
def catalogue() -> tuple[DataSet, ...]:
    table = files("mwe_explorer.engine.datasets").joinpath("downloads.tsv").read_text("utf-8")
    sources: dict[str, list[Source]] = {}
    for line in table.splitlines()[1:]:
        path, url, sha256 = line.split("\t")
        folder, name = path.split("/")
        sources.setdefault(folder, []).append(Source(name, url, sha256))
    return tuple(DataSet(*about, tuple(sources[about[0]])) for about in _DESCRIPTIONS)


def data_set(name: str) -> DataSet:
    for known in catalogue():
        if name_key(known.name) == name_key(name):
            return known
    names = ", ".join(known.name for known in catalogue())
    raise ExplorerError(f"there is no data set {name!r}; choose from {names}")


def local_files(*names: str) -> list[Path]:
    """The files of data sets that have been fetched already. This never uses the network."""
    sets = [data_set(name) for name in names]
    if absent := " ".join(wanted.name for wanted in sets if wanted.missing()):
        raise ExplorerError(
            f"the public data is not in {data_folder()}; "
            f"run 'mwe-explorer data get {absent}', or name files of your own"
        )
    return [wanted.folder / source.name for wanted in sets for source in wanted.sources]


def fetch(wanted: DataSet, starting: Callable[[Source], None] = lambda source: None) -> list[Path]:
    """Download what is missing. A file appears under its name only when it is whole and right."""
    for source in wanted.missing():
        starting(source)
        _download(source, wanted.folder)
    return [wanted.folder / source.name for source in wanted.sources]


def _download(source: Source, folder: Path) -> None:
    target = folder / source.name
    cannot_write = ExplorerError(
        f"cannot write {target}; check the permissions and the free space, "
        f"or set {FOLDER_VARIABLE} to another folder"
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)  # First, so that a file can be put there by hand.
    except OSError:
        raise cannot_write from None
    contents = _contents(source, target)
    try:
        with saving(target, overwrite=True) as draft:
            draft.write_bytes(contents)
    except ExplorerError:
        raise cannot_write from None


def _contents(source: Source, target: Path) -> bytes:
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    try:
        with urlopen(source.url, timeout=_TIMEOUT_SECONDS) as response:
            contents: bytes = response.read()
    except HTTPError as error:
        problem = f"the server answered {error.code}"
    except URLError as error:
        problem = f"cannot reach the server ({error.reason})"
    except (HTTPException, OSError):
        problem = "the download broke off"
    else:
        if hashlib.sha256(contents).hexdigest() == source.sha256:
            return contents
        problem = "the download has the wrong checksum and was not kept"
    raise ExplorerError(
        f"{source.name}: {problem}; "
        f"try again, or fetch {source.url} by hand and save it as {target}"
    )


def _checksum(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
