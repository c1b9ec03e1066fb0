"""The `data` commands: the published data sets and the encoder, which serve every workspace."""

from collections.abc import Callable
from dataclasses import dataclass

from mwe_explorer.engine.datasets import downloads
from mwe_explorer.engine.datasets.downloads import data_folder, data_set, fetch
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER, ENCODER_CREDIT, download_encoder
from mwe_explorer.engine.notes import note


@dataclass(frozen=True)
class ListedDataSet:
    name: str
    downloaded: bool
    contents: str
    credit: str
    licence: str


@dataclass(frozen=True)
class DownloadedFile:
    name: str
    path: str


def list_data() -> Records[ListedDataSet]:
    note(f"The data folder is {data_folder()}")
    listed = (
        ListedDataSet(each.name, not each.missing(), each.contents, each.credit, each.licence)
        for each in downloads.catalogue()
    )
    return Records.of(listed, ListedDataSet)


def get_data(
    *names: str, model: str | None = None, progress: Callable[[float], None] = lambda _: None
) -> Records[DownloadedFile]:
    """Fetch and check what is missing, and list where the files are.

    The name "encoder" stands for `model`, whose download alone is long enough to report `progress`.
    """
    files = []
    data_sets = [data_set(name) for name in names if name.lower() != "encoder"]
    if len(data_sets) < len(names):
        note(f"encoder: {model}" if model else f"encoder: {DEFAULT_ENCODER}, {ENCODER_CREDIT}")
        paths = download_encoder(model or DEFAULT_ENCODER, progress)
        files += [DownloadedFile("encoder", str(path)) for path in paths]
    for wanted in data_sets:
        note(f"{wanted.name}: labelled by {wanted.credit}. Licence: {wanted.licence}.")
        paths = fetch(wanted, lambda source: note(f"Downloading {source.url}"))
        files += [DownloadedFile(wanted.name, str(path)) for path in paths]
    return Records.of(files, DownloadedFile)
