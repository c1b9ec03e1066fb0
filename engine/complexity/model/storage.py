"""Complexity models in files: those that ship, and users' own of every released format."""

import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.phrases import Preset
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.models.files import model_path, read_arrays, save, shipped
from mwe_explorer.engine.models.named_arrays import Arrays, record_of

# Raise it, and add a migration, whenever a field or a feature changes. Old weights would fit new
# columns and mean nothing.
FORMAT = 4
SHIPPED: Mapping[Preset, str] = {"default": "complexity", "paper": "complexity-paper"}


@dataclass(frozen=True)
class _ModelFile:
    format: int
    model: Model


def save_model(model: Model, path: Path, *, overwrite: bool = False) -> None:
    save(_ModelFile(FORMAT, model), path, overwrite=overwrite)


def load_model(path: Path) -> Model:
    """A model of an older format is migrated in memory, and its file stays as it is."""
    remedy = "make one with 'mwe-explorer complexity train'"
    try:
        arrays = read_arrays(path)
        stored_format = arrays["format"].item()
        if stored_format not in (*_MIGRATIONS, FORMAT):
            raise ExplorerError(f"{path.name} is a model from another version; {remedy}")
        for older, migrate in _MIGRATIONS.items():
            if stored_format <= older:
                arrays = migrate(arrays)
        return record_of(arrays, _ModelFile).model
    except OSError as error:
        raise ExplorerError(f"cannot read {path}: {error.strerror}; check the path") from None
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        problem = f"{path.name} is not a complexity model, or is damaged"
        raise ExplorerError(f"{problem}; {remedy}") from None


def shipped_model(preset: Preset = "default") -> Model:
    """The English model that was trained on MWE-CWI. It is for non-commercial use."""
    return shipped(SHIPPED[preset], _ModelFile).model


def _from_format_1(arrays: Arrays) -> Arrays:
    """Format 1 left its word classes, and any classifier that it borrowed, to the program."""
    whole = {**read_arrays(model_path("complexity-format-1")), **arrays}
    names = {r"\bmachine\b": "scorer", r"\bcurved\b": "nonlinear", r"\bstraight\b": "linear"}
    return _renamed(whole, names)


def _from_format_2(arrays: Arrays) -> Arrays:
    """Format 2 had tables of cues and dense layers of its own."""
    biases = {name: array[:, None, :] for name, array in arrays.items() if ".biases." in name}
    names = {
        r"scorer\.keys": "scorer.remembered.keys",
        r"scorer\.key_weights": "scorer.remembered.rows",
        r"regressor\.scaler": "regressor.networks.scaler",
        r"regressor\.(weights|biases)\.(\d+)": r"regressor.networks.layers.\2.\1",
    }
    return _renamed({**arrays, **biases}, names)


def _from_format_3(arrays: Arrays) -> Arrays:
    """Format 3 had no intervals and no lowest score, and the fields' defaults say so."""
    return arrays


def _renamed(arrays: Arrays, replacements: Mapping[str, str]) -> Arrays:
    for pattern, replacement in replacements.items():
        arrays = {re.sub(pattern, replacement, name): array for name, array in arrays.items()}
    return arrays


_MIGRATIONS = {1: _from_format_1, 2: _from_format_2, 3: _from_format_3}
"""Each takes the arrays of its format to those of the next."""
