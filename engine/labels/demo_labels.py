"""The labels that ship with the demo. They are model-labelled."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.formats.gold import GoldList, read_gold

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.usage.labelled_use import LabelledUse

DEMO_GOLD_NAME = "the demo's model-labelled list"
_FOLDER = Path(str(files("mwe_explorer.sample_data")))


def demo_gold() -> GoldList:
    return read_gold(_FOLDER / "demo_gold.tsv", encoding="utf-8")


def demo_uses(corpus: Corpus) -> "list[LabelledUse]":
    from mwe_explorer.engine.usage.use_files import read_use_file

    read = read_use_file(_FOLDER / "demo_uses.tsv", corpus, encoding="utf-8")
    return [replace(use, origin="demo") for use in read.uses]
