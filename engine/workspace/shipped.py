"""What ships with the demo. Its labels are model-labelled."""

from pathlib import Path

from mwe_explorer import sample_data
from mwe_explorer.engine.formats.lists import Gold, read_gold

FOLDER = Path(sample_data.__file__).parent
DEMO_NAME = "State of the Union"
DEMO_GOLD_NAME = "the demo's model-labelled gold"
DEMO_EXAMPLE = "good offices"


def demo_gold() -> Gold:
    return read_gold(FOLDER / "demo_gold.tsv", encoding="utf-8")
