"""A model as one .npz file of plain arrays, named by their place in it."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.complexity.machine import Machine, Scaler
from mwe_explorer.engine.complexity.model import Model, Ordinal, Perceptron, TypeModel, WordModel
from mwe_explorer.engine.complexity.phrases import Preset
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import saving

# Raise it whenever a feature changes: old weights would fit the new columns and mean nothing.
FORMAT = 1
SHIPPED: Mapping[Preset, str] = {"default": "complexity.npz", "paper": "complexity-paper.npz"}

_Arrays = Mapping[str, NDArray[Any]]


def save_model(model: Model, path: Path, *, overwrite: bool = False) -> None:
    arrays: dict[str, Any] = dict(_flattened(model, "model"))
    # An open file, since numpy would add .npz to a name.
    with saving(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, format=FORMAT, **arrays)


def load_model(path: Path) -> Model:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ExplorerError(f"cannot read {path}: {error.strerror}; check the path") from None
    return _unpacked(data, path.name)


@cache
def shipped_model(preset: Preset = "default") -> Model:
    """The English model that was trained on MWE-CWI. It is for non-commercial use."""
    name = SHIPPED[preset]
    return _unpacked(files("mwe_explorer.sample_data").joinpath(name).read_bytes(), name)


def _flattened(value: object, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _flattened(getattr(value, field.name), f"{name}.{field.name}")
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _flattened(item, f"{name}.{index}")
    elif value is not None:
        yield name, np.asarray(value)


def _unpacked(data: bytes, name: str) -> Model:
    remedy = "make one with 'mwe-explorer complexity train'"
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as arrays:
            if arrays["format"] != FORMAT:
                raise ExplorerError(f"{name} is a model from another version; {remedy}")
            return _model(arrays)
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        raise ExplorerError(f"{name} is not a complexity model, or is damaged; {remedy}") from None


def _model(arrays: _Arrays) -> Model:
    def scaler(name: str) -> Scaler:
        return Scaler(arrays[f"{name}.centre"], arrays[f"{name}.factor"])

    def machine(owner: str) -> Machine:
        curved, straight, *rest = (f"model.{owner}.machine.{f.name}" for f in fields(Machine))
        return Machine(scaler(curved), scaler(straight), *(arrays[name] for name in rest))

    def series(name: str) -> tuple[NDArray[Any], ...]:
        count = sum(key.startswith(f"model.{name}.") for key in arrays)
        return tuple(arrays[f"model.{name}.{index}"] for index in range(count))

    types = TypeModel(machine("types")) if "model.types.machine.weights" in arrays else None
    regressor: Ordinal | Perceptron
    if layers := series("regressor.weights"):
        regressor = Perceptron(scaler("model.regressor.scaler"), layers, series("regressor.biases"))
    else:
        steps = arrays["model.regressor.slopes"], arrays["model.regressor.intercepts"]
        regressor = Ordinal(machine("regressor"), *steps)
    genres = tuple(map(str, series("genres")))
    return Model(WordModel(machine("words")), types, regressor, genres, arrays["model.seen"])
