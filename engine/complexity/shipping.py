"""Making the files of sample_data: both presets' models, and the default one's figures."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from mwe_explorer.engine.complexity.evaluation import Evaluation
from mwe_explorer.engine.complexity.figures import SHIPPED_FIGURES, Report
from mwe_explorer.engine.complexity.phrases import Labelled
from mwe_explorer.engine.complexity.storage import SHIPPED, save_model
from mwe_explorer.engine.complexity.training import train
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
    report = Evaluation(rows, progress=progress).report()
    progress("Training on every row")
    # The two presets have the same classifier, which is stored once.
    default, paper = train(rows), replace(train(rows, "paper"), types=None)
    save_model(default, folder / SHIPPED["default"], overwrite=overwrite)
    save_model(paper, folder / SHIPPED["paper"], overwrite=overwrite)
    save_text([_as_json(report)], folder / SHIPPED_FIGURES, overwrite=overwrite)


def _as_json(report: Report) -> str:
    """A row a line, to five places, so that a change shows well in a diff."""
    rounded = json.loads(json.dumps(asdict(report)), parse_float=lambda text: round(float(text), 5))
    tables = (
        f'"{name}": [\n' + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]"
        for name, rows in rounded.items()
    )
    return "{\n" + ",\n".join(tables) + "\n}\n"
