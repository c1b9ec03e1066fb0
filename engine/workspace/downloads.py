"""The published data sets: which there are, and fetching them."""

from collections.abc import Callable, Sequence

from mwe_explorer.engine.datasets import downloads
from mwe_explorer.engine.datasets.downloads import data_folder, data_set, fetch
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER, ENCODER_CREDIT, download_encoder

__all__ = [
    "DEFAULT_ENCODER",
    "ENCODER_CREDIT",
    "data_folder",
    "download",
    "download_encoder",
    "list_data_sets",
]


def list_data_sets() -> Table:
    known = downloads.catalogue()
    rows = [(s.name, not s.missing(), s.contents, s.credit, s.licence) for s in known]
    return Table(("name", "downloaded", "contents", "credit", "licence"), rows)


def download(
    names: Sequence[str],
    note: Callable[[str], None],
    *,
    model: str = DEFAULT_ENCODER,
    progress: Callable[[float], None] = lambda _: None,
) -> Table:
    """Fetch and check what is missing, and list where the files are.

    The name "encoder" stands for `model`, whose download alone is long enough to report `progress`.
    """
    rows, sets = [], [data_set(name) for name in names if name.lower() != "encoder"]
    if len(sets) < len(names):
        note(f"encoder: {model}" + f", {ENCODER_CREDIT}" * (model == DEFAULT_ENCODER))
        rows += [("encoder", str(path)) for path in download_encoder(model, progress)]
    for wanted in sets:
        note(f"{wanted.name}: labelled by {wanted.credit}. Licence: {wanted.licence}.")
        paths = fetch(wanted, lambda source: note(f"Downloading {source.url}"))
        rows += [(wanted.name, str(path)) for path in paths]
    return Table(("name", "path"), rows)
