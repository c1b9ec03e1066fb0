"""What the commands that remake the shipped models have in common."""

import argparse
from pathlib import Path

from mwe_explorer import engine
from mwe_explorer.engine.models.files import SHIPPED_FOLDER, model_path, save


def command_line(description, *, with_data=True, with_work=False):
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    if with_data:
        parser.add_argument("data", type=_folder, help="the folder that docs/data.md describes")
    if with_work:
        parser.add_argument("work", type=Path, help="where workspaces are built, and used again")
    parser.add_argument(
        "--output", type=_folder, default=SHIPPED_FOLDER, help="a folder in place of sample_data"
    )
    return parser


def write_model(model, name, folder):
    path = model_path(name, folder)
    save(model, path, overwrite=True)
    print(f"Wrote {path}, {path.stat().st_size / 1e6:.2f} MB", flush=True)


def workspace_of(files, language, folder):
    """The workspace in `folder`, which is built from `files` unless it is there already."""
    if (folder / "workspace.json").exists():
        return engine.Workspace(folder)
    return engine.build(files, folder, lang=language, workers=2)


def _folder(text):
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return Path(text)
