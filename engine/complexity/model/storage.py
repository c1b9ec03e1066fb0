"""A model as one .npz file of plain arrays, named by their place in it."""

import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.complexity.model.kernel import KernelModel, Scaler
from mwe_explorer.engine.complexity.model.model import (
    Model,
    Ordinal,
    PaperRegressor,
    TypeModel,
    WordModel,
)
from mwe_explorer.engine.complexity.phrases import Preset
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import saving
from mwe_explorer.engine.models.named_arrays import named_arrays

# Raise it whenever a feature changes: old weights would fit the new columns and mean nothing.
FORMAT = 2
SHIPPED: Mapping[Preset, str] = {"default": "complexity.npz", "paper": "complexity-paper.npz"}

_FOLDER = Path(str(files("mwe_explorer.sample_data")))
_FORMAT_1_NAMES = {"machine": "scorer", "curved": "nonlinear", "straight": "linear"}
_Arrays = Mapping[str, NDArray[Any]]


def save_model(model: Model, path: Path, *, overwrite: bool = False) -> None:
    arrays = named_arrays(model, "model.")
    # An open file, since numpy would add .npz to a name.
    with saving(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, format=FORMAT, **arrays)


def load_model(path: Path) -> Model:
    remedy = "make one with 'mwe-explorer complexity train'"
    try:
        arrays = _read(path)
        if arrays["format"] not in (1, FORMAT):
            raise ExplorerError(f"{path.name} is a model from another version; {remedy}")
        return _model(_upgraded(arrays) if arrays["format"] == 1 else arrays)
    except OSError as error:
        raise ExplorerError(f"cannot read {path}: {error.strerror}; check the path") from None
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        problem = f"{path.name} is not a complexity model, or is damaged"
        raise ExplorerError(f"{problem}; {remedy}") from None


@cache
def shipped_model(preset: Preset = "default") -> Model:
    """The English model that was trained on MWE-CWI. It is for non-commercial use."""
    return load_model(_FOLDER / SHIPPED[preset])


def _read(path: Path) -> _Arrays:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        return dict(arrays)


def _upgraded(arrays: _Arrays) -> _Arrays:
    """Format 1 left its word classes, and any classifier that it borrowed, to the program."""
    whole = {**_read(_FOLDER / "complexity-format-1.npz"), **arrays}
    return {
        ".".join(_FORMAT_1_NAMES.get(part, part) for part in name.split(".")): array
        for name, array in whole.items()
    }


def _model(arrays: _Arrays) -> Model:
    def scaler(name: str) -> Scaler:
        return Scaler(arrays[f"{name}.centre"], arrays[f"{name}.factor"])

    def scorer(owner: str) -> KernelModel:
        nonlinear, linear, *rest = (f"model.{owner}.scorer.{f.name}" for f in fields(KernelModel))
        return KernelModel(scaler(nonlinear), scaler(linear), *(arrays[name] for name in rest))

    def series(name: str) -> tuple[NDArray[Any], ...]:
        count = sum(key.startswith(f"model.{name}.") for key in arrays)
        return tuple(arrays[f"model.{name}.{index}"] for index in range(count))

    regressor: Ordinal | PaperRegressor
    if layers := series("regressor.weights"):
        regressor = PaperRegressor(
            scaler("model.regressor.scaler"), layers, series("regressor.biases")
        )
    else:
        steps = arrays["model.regressor.slopes"], arrays["model.regressor.intercepts"]
        regressor = Ordinal(scorer("regressor"), *steps)
    words, types = WordModel(scorer("words")), TypeModel(scorer("types"))
    genres = tuple(map(str, series("genres")))
    return Model(words, types, regressor, genres, arrays["model.seen"], arrays["model.classes"])
