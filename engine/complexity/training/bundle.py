"""Making the files of sample_data: both presets' models, and the default one's figures."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from mwe_explorer.engine.complexity.model.storage import SHIPPED, save_model
from mwe_explorer.engine.complexity.phrases import Labelled
from mwe_explorer.engine.complexity.result_tables import SHIPPED_FIGURES
from mwe_explorer.engine.complexity.training.experiments import Experiments
from mwe_explorer.engine.complexity.training.pipeline import train
from mwe_explorer.engine.formats.saving import check_target, save_text


def write_bundle(
    rows: Sequence[Labelled],
    folder: Path,
    *,
    overwrite: bool = False,
    progress: Callable[[str], None] = lambda step: None,
) -> None:
    for name in (*SHIPPED.values(), SHIPPED_FIGURES):
        check_target(folder / name, overwrite=overwrite)
    measured = asdict(Experiments(rows, progress=progress).tables())
    progress("Training on every row")
    for preset, name in SHIPPED.items():
        save_model(train(rows, preset), folder / name, overwrite=overwrite)
    checksum = sha256((folder / SHIPPED["default"]).read_bytes()).hexdigest()
    save_text([_as_json(measured, checksum)], folder / SHIPPED_FIGURES, overwrite=overwrite)


def _as_json(measured: object, checksum: str) -> str:
    """A row a line, to five places, so that a change shows well in a diff."""
    rounded = json.loads(json.dumps(measured), parse_float=lambda text: round(float(text), 5))
    tables = (
        f'"{name}": [\n' + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]"
        for name, rows in rounded.items()
    )
    return f'{{\n"model_sha256": "{checksum}",\n' + ",\n".join(tables) + "\n}\n"
