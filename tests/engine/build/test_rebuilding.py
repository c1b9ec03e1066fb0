"""A rebuild keeps what is not given again, and an upgrade needs no source files."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from mwe_explorer.engine import ExplorerError, Workspace, build
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.workspace.upgrading import upgrade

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
    first = build(file, folder, stop_words=["und"], **chosen)._contents.manifest
    again = build(file, folder, dimensions=20)
    assert again._contents.manifest.options == replace(first.options, dimensions=20)
    assert again._contents.manifest.settings == replace(first.settings, dimensions=20)
    assert again.find("größere Mäuse")[0].source == "speeches.dat:2"
    anew = build(file, folder, reset=True, encoding="cp850")
    assert anew._contents.manifest.options == BuildOptions(encoding="cp850")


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
    old = shutil.copytree(before.path / before._contents.manifest.folder, tmp_path / "old")
    shutil.rmtree(corpus)
    monkeypatch.setattr(shards, "SHARD_SIZE", 40)
    assert not upgrade(before.path)
    assert upgrade(before.path, force=True)
    after = Workspace(before.path)
    assert after._contents.manifest.folder != before._contents.manifest.folder
    assert after._contents.manifest.checksums.keys() == before._contents.manifest.checksums.keys()
    for file in old.rglob("*.npy"):
        new = after.path / after._contents.manifest.folder / file.relative_to(old)
        np.testing.assert_array_equal(np.load(new), np.load(file), str(new))
    for kept in ("name", "sources", "fingerprint", "options"):
        assert getattr(after._contents.manifest, kept) == getattr(before._contents.manifest, kept)
    assert after.find("groß Nager")[0].match == "Größere Mäuse"


def test_an_upgrade_to_other_options_gives_what_the_files_would(tmp_path):
    (file := tmp_path / "a.conllu").write_text(CONLLU + CONLLU.partition("\n")[2] * 2, "utf-8")
    by_line = build(file, tmp_path / "w", lang="en", unit="line")
    upgrade(by_line.path, lang="de", unit="paragraph")
    after, fresh = Workspace(by_line.path), build(file, tmp_path / "fresh", lang="de")
    assert (
        after._contents.manifest.checksums
        == fresh._contents.manifest.checksums
        != by_line._contents.manifest.checksums
    )


def test_an_upgrade_repairs_what_is_derived_and_refuses_a_damaged_text(toy_workspace):
    folder, uses = toy_workspace._contents.build.folder, len(toy_workspace.find("red tape"))
    shutil.rmtree(folder / "space")
    (folder / "corpus/lemmas.npy").unlink()
    assert upgrade(toy_workspace.path)
    repaired = Workspace(toy_workspace.path)
    assert len(repaired.find("red tape")) == uses
    with (repaired._contents.build.folder / "wording/text.npy").open("ab") as text:
        text.write(b"!")
    with pytest.raises(ExplorerError, match=r"text\.npy is damaged"):
        upgrade(toy_workspace.path)


def test_a_guessed_language_and_encoding_are_guessed_again(tmp_path, run):
    german, french, folder = tmp_path / "de.txt", tmp_path / "fr.txt", tmp_path / "w"
    german.write_text("Für die größeren Mäuse ist das Fest ins Wasser gefallen. " * 4, "cp1252")
    french.write_text("Après des mois, le député a fini par jeter l'éponge hier. " * 4, "utf-8")
    for _ in range(2):
        assert len(build(german, folder).find("größeren Mäuse")) == 4
    upgrade(folder, force=True)
    assert "Keeping" not in run("build", french, "-w", folder, "--workers", 1).stderr
    again = Workspace(folder)
    assert (again.corpus.language, len(again.find("jeter l'éponge"))) == ("fr", 4)


def test_the_commands_say_what_they_keep_and_whether_they_upgraded(tmp_path, run):
    file, stop_list, folder = tmp_path / "mice.txt", tmp_path / "stop.txt", tmp_path / "w"
    file.write_text("Die Mäuse tanzen.", "utf-8")
    stop_list.write_text("die\n")
    run("build", file, "-w", folder, "--lang", "de", "--stop-words", stop_list, "--workers", 1)
    said = run("build", file, "-w", folder, "--workers", 1).stderr
    assert said.count("Keeping --lang de, --stop-words from") == 1
    assert "is up to date" in run("upgrade", "-w", folder).stderr
    assert "Upgraded" in run("upgrade", "-w", folder, "--window", 4, "--workers", 1).stderr
    expected = BuildOptions(lang="de", window=4, stop_words=("die",))
    assert Workspace(folder)._contents.manifest.options == expected
