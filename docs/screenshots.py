"""Makes the pictures in docs/images from the real app, on a newly built demo.

uv run python docs/screenshots.py
"""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.pilot import Pilot

from mwe_explorer.engine.workspace import data_folder
from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui.app import Explorer

IMAGES = Path(__file__).parent / "images"
SIZE = (110, 30)
# Each picture's keys follow those of the one before it.
KEYS = {
    "explore": [],
    "map": ["v", "v"],
    "threshold": ["2", "right", "right"],
    "methods": ["v"],
    "usage": ["3"],
    "complexity": ["4"],
    "read": ["5", "enter"],
}


async def settle(pilot: Pilot[None]) -> None:
    await pilot.pause(0.3)
    while any(not worker.is_finished for worker in pilot.app.workers):
        await pilot.pause(0.3)


async def photograph() -> None:
    app = Explorer(WorkspaceSource())
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        for name, keys in KEYS.items():
            await pilot.press(*keys)
            await settle(pilot)
            # Without its web fonts, a picture fetches nothing and uses the reader's own font.
            picture = re.sub(r"\s*@font-face \{.*?\}", "", app.export_screenshot(), flags=re.S)
            (IMAGES / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        data_folder.home = lambda: Path(folder)  # your own labels stay out of it
        asyncio.run(photograph())
