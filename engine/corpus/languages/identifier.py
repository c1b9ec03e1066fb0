"""langid.py's identifier. Its model takes a second and 130 MB to unpack, so it is kept unpacked in
the user's cache, from where only the pages that a text needs are read."""

import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from mwe_explorer.engine.formats.cache import cached_file

_LEFT_OUT = (
    *("an", "ext", "gcf", "gcr", "lij", "vec", "wa"),  # Romance
    *("ary", "arz", "hbo", "ltg", "pcm", "sdh", "uzs", "wuu", "yue"),
)
"""Varieties without a lemmatiser, which would draw texts away from a far likelier relative."""
_TABLES = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")


def open_identifier() -> Any:
    """Return a `LanguageIdentifier`, whose pages leave the memory when it is dropped."""
    from py3langid.langid import LanguageIdentifier

    if not all(path.exists() for path in _table_files()):  # the cache was emptied meanwhile
        _table_files.cache_clear()
    weights, priors, codes, moves, outputs, rows = (np.load(at, "r") for at in _table_files())
    return LanguageIdentifier(
        np.asarray(weights),
        np.asarray(priors),
        codes.tolist(),
        moves.data,  # which indexes several times faster than its array
        outputs.data,
        norm_probs=True,
        tk_row=rows.data,
    )


def unpacked_identifier() -> Any:
    """Return the same as the library loads it."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if code not in _LEFT_OUT])
    return identifier


@cache
def _table_files() -> list[Path]:
    model = f"py3langid-{version('py3langid')}-{zlib.crc32(' '.join(_LEFT_OUT).encode()):x}"
    unpacked = cache(unpacked_identifier)

    def file_of(table: str) -> Path:
        def write(path: Path) -> None:
            with path.open("wb") as file:
                np.save(file, np.ascontiguousarray(getattr(unpacked(), table)), allow_pickle=False)

        return cached_file(f"{model}-{table}.npy", write)

    return list(map(file_of, _TABLES))
