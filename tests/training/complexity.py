"""Remakes both presets' complexity models, and the default one's held-out figures."""

import json
from dataclasses import asdict
from hashlib import sha256

from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.engine.complexity.model.storage import SHIPPED, save_model
from mwe_explorer.engine.complexity.result_tables import SHIPPED_FIGURES
from mwe_explorer.engine.complexity.training.experiments import Experiments
from mwe_explorer.engine.complexity.training.pipeline import train
from mwe_explorer.engine.models.files import model_path
from tests.training.command import command_line


def write_models(rows, folder):
    measured = asdict(Experiments(rows, progress=print).tables())
    print("Training on every row")
    for preset, name in SHIPPED.items():
        save_model(train(rows, preset), model_path(name, folder), overwrite=True)
    checksum = sha256(model_path(SHIPPED["default"], folder).read_bytes()).hexdigest()
    (folder / SHIPPED_FIGURES).write_text(as_json(measured, checksum), "utf-8")


def as_json(measured, checksum):
    """Each row gets a line, and each figure five places, so that a change shows well in a diff."""
    rounded = json.loads(json.dumps(measured), parse_float=lambda text: round(float(text), 5))
    tables = (
        f'"{name}": [\n' + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]"
        for name, rows in rounded.items()
    )
    return f'{{\n"model_sha256": "{checksum}",\n' + ",\n".join(tables) + "\n}\n"


def main():
    options = command_line(__doc__).parse_args()
    files = [options.data / "published" / name for name in ("mwe-cwi", "cwi2018")]
    write_models(read_labelled(files).rows, options.output)


if __name__ == "__main__":
    main()
