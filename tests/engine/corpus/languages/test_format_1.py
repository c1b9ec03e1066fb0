"""`format-1-french.zip` was built and labelled with the release that had no French rules."""

import json
import shutil
from pathlib import Path

from mwe_explorer.engine import Workspace

FIXTURE = Path(__file__).parents[3] / "fixtures" / "format-1-french.zip"
EXPRESSIONS = ["jeter l'éponge", "avoir l'air", "coup d'œil", "au cours de", "l'Etat a"]


def test_a_french_workspace_gets_todays_rules_and_keeps_its_labels(tmp_path, run):
    shutil.unpack_archive(FIXTURE, tmp_path)
    workspace = Workspace(tmp_path)
    assert [len(workspace.find(each)) for each in EXPRESSIONS] == [2, 3, 2, 2, 1]
    labels = {item.expression: item.idiomatic for item in workspace.gold.judgements}
    assert labels == {"jeter l'éponge": True, "avoir l'air": False}
    shown = json.loads(
        run("usage", "show", "coup d'œil", "-w", tmp_path, "--format", "json").stdout
    )
    assert (shown["idiomatic"], shown["not_in_corpus"]) == (1, 0)
