"""The published data sets: which there are, and fetching them."""

from collections.abc import Callable, Iterable

from mwe_explorer.engine.datasets import downloads
from mwe_explorer.engine.datasets.downloads import data_folder, data_set, fetch
from mwe_explorer.engine.formats.export import Table

__all__ = ["data_folder", "download", "list_data_sets"]


def list_data_sets() -> Table:
    known = downloads.catalogue()
    rows = [(s.name, not s.missing(), s.contents, s.credit, s.licence) for s in known]
    return Table(("name", "downloaded", "contents", "credit", "licence"), rows)


def download(names: Iterable[str], note: Callable[[str], None]) -> Table:
    """Fetch and check what is missing, and list where the files are."""
    rows = []
    for wanted in [data_set(name) for name in names]:
        note(f"{wanted.name}: labelled by {wanted.credit}. Licence: {wanted.licence}.")
        paths = fetch(wanted, lambda source: note(f"Downloading {source.url}"))
        rows += [(wanted.name, str(path)) for path in paths]
    return Table(("name", "path"), rows)
