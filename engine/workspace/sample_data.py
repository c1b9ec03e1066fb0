"""What ships with the demo. Its labels are model-labelled."""

from importlib.resources import files
from pathlib import Path

from mwe_explorer.engine.datasets.demo import DEMO_NAME as DEMO_NAME
from mwe_explorer.engine.formats.gold import GoldList, read_gold

FOLDER = Path(str(files("mwe_explorer.sample_data")))
DEMO_GOLD_NAME = "the demo's model-labelled gold"
DEMO_EXAMPLE = "taken place"
"""On the first screen, with two lists of neighbours that explain the idea."""


def demo_gold() -> GoldList:
    return read_gold(FOLDER / "demo_gold.tsv", encoding="utf-8")
