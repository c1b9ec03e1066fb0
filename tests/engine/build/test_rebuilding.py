"""A rebuild keeps what is not given again, and an upgrade needs no source files."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from mwe_explorer.engine import ExplorerError, Workspace, build
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.workspace.create import kept_options, upgrade

TESTS = Path(__file__).parents[2]
CONLLU = """# newdoc id = a
# text = Größere Mäuse tanzen.
1\tGrößere\tgroß\tADJ\t_\t_\t2\tamod\t_\t_
2\tMäuse\tNager\tNOUN\t_\t_\t3\tnsubj\t_\t_
3\ttanzen\ttanzen\tVERB\t_\t_\t0\troot\t_\t_

"""


def test_a_rebuild_keeps_every_option_that_is_not_given_again(tmp_path):
    file, folder = tmp_path / "speeches.dat", tmp_path / "w"
    file.write_bytes("title,speech\nEins,Größere Mäuse tanzen\n".encode("cp850"))
    chosen = {"lang": "de", "preset": "paper", "window": 10, "unit": "line", "name": "Mice"}
    chosen |= {"encoding": "cp850", "text_column": "speech", "input_format": "csv"}
    first = build(file, folder, stop_words=["und"], **chosen).manifest
    again = build(file, folder, dimensions=20)
    assert again.manifest.options == replace(first.options, dimensions=20)
    assert again.manifest.settings == replace(first.settings, dimensions=20)
    assert again.find("größere Mäuse")[0].source == "speeches.dat:2"
    assert set(kept_options(folder, lang="en")) == {*chosen, "stop_words", "dimensions"} - {"lang"}
    assert build(file, folder, reset=True, encoding="cp850").manifest.options == BuildOptions(
        lang="en", encoding="cp850"
    )


@pytest.mark.parametrize("unit", ["paragraph", "line"])
def test_an_upgrade_gives_the_arrays_that_the_files_gave(tmp_path, monkeypatch, unit):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    (corpus / "a.txt").write_text("Der Bär schläft.\nEr träumt\n\nvon Größerem. " * 9, "utf-8")
    (corpus / "b.conllu").write_text(CONLLU * 3, "utf-8")
    (corpus / "c.jsonl").write_text(
        '{"text": "Eins\\nzwei"}\n{"text": "…"}\n{"text": "drei"}\n', "utf-8"
    )
    before = build(corpus, tmp_path / "w", lang="de", unit=unit)
    old = shutil.copytree(before.path / before.manifest.folder, tmp_path / "old")
    shutil.rmtree(corpus)
    monkeypatch.setattr(shards, "SHARD_SIZE", 40)
    assert not upgrade(before.path)
    assert upgrade(before.path, force=True)
    after = Workspace(before.path)
    assert after.manifest.folder != before.manifest.folder
    assert after.manifest.checksums.keys() == before.manifest.checksums.keys()
    for file in old.rglob("*.npy"):
        new = after.path / after.manifest.folder / file.relative_to(old)
        np.testing.assert_array_equal(np.load(new), np.load(file), str(new))
    for kept in ("name", "sources", "fingerprint", "options"):
        assert getattr(after.manifest, kept) == getattr(before.manifest, kept)
    assert sorted(after.manifest.notes) == sorted(before.manifest.notes)
    assert after.find("groß Nager")[0].match == "Größere Mäuse"


@pytest.fixture
def format_1(tmp_path):
    shutil.unpack_archive(TESTS / "fixtures" / "format-1.zip", tmp_path)
    return tmp_path


def test_an_upgrade_of_format_1_keeps_the_users_work(format_1):
    def work(workspace):
        gold, uses = workspace.gold, workspace.uses.labels.labelled()
        kept = workspace.listed(), workspace.find("red tape"), workspace.manifest.settings
        return gold.items, gold.threshold("composed"), uses, kept

    before = work(Workspace(format_1))
    assert upgrade(format_1)
    assert json.loads((format_1 / "workspace.json").read_text())["format"] == 2
    assert work(Workspace(format_1)) == before


def test_a_read_only_format_1_opens_whole_and_is_not_touched(format_1, monkeypatch):
    labels = (format_1 / "labels.sqlite").read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    workspace = Workspace(format_1)
    assert (len(workspace.gold.items), len(workspace.uses.labels.labelled())) == (4, 6)
    assert workspace.show("red tape").label == "non-compositional"
    with pytest.raises(ExplorerError, match="Copy it, and upgrade"):
        upgrade(format_1)
    assert (format_1 / "labels.sqlite").read_bytes() == labels


def test_the_commands_say_what_they_keep_and_whether_they_upgraded(format_1, run):
    assert "Upgraded" in run("upgrade", "-w", format_1, "--workers", 1).stderr
    assert "is up to date" in run("upgrade", "-w", format_1).stderr
    (file := format_1 / "mice.txt").write_text("Die Mäuse tanzen.", "utf-8")
    run("build", file, "-w", format_1, "--lang", "de", "--reset", "--workers", 1)
    assert "Keeping --lang de from" in run("build", file, "-w", format_1, "--workers", 1).stderr
    assert Workspace(format_1).manifest.language == "de"
