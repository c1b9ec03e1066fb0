"""A build drops no text that exists only in its workspace, unless it is told to."""

import gzip
import io
import json
import shutil
import zipfile

import pytest

from mwe_explorer.engine import ExplorerError, Workspace, build

TEXT = "The clerk cut the red tape.\nNobody thanked him.\n\nHe went home"


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "letter.txt").write_text(TEXT)
    return tmp_path / "letter.txt"


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note.txt").write_text("Buy milk.")
    return tmp_path / "note.txt"


@pytest.fixture
def folder(letter, tmp_path):
    return build(letter, tmp_path / "w").path


def refusal(paths, folder, **options):
    """The message of a build that must be refused after its reading, and change nothing."""
    before, stages = sorted(folder.rglob("*")), set()
    with pytest.raises(ExplorerError, match=r"only copy.*--replace") as refused:
        build(paths, folder, progress=lambda progress: stages.add(progress.stage), **options)
    assert (stages, sorted(folder.rglob("*"))) == ({"reading"}, before)
    return str(refused.value)


def test_a_text_whose_file_has_gone_is_dropped_only_with_replace(letter, note, folder, run):
    letter.unlink()
    assert f"letter.txt: it read it from {letter}, which has gone" in refusal(note, folder)
    assert run("build", note, "-w", folder, "--reset", "--workers", 1).exit_code == 1
    said = run("build", note, "-w", folder, "--replace", "--workers", 1).stderr
    assert "Replaced the build of letter.txt: 12 words in 1 document." in said
    letter.write_text(TEXT)
    build(letter, folder)
    letter.unlink()
    refusal(note, folder)  # --replace is not a setting that lasts


@pytest.mark.parametrize("added", ["", " and slept."])
def test_a_text_that_its_file_still_has_is_replaced_with_a_word(letter, note, folder, added):
    letter.write_text(TEXT + added)
    assert "Replaced the build of letter.txt" in build(note, folder)._contents.manifest.change


@pytest.mark.parametrize("edited", [TEXT.replace("red", "old"), TEXT[:30]])
def test_an_edit_that_takes_something_away_is_refused(letter, note, folder, edited):
    letter.write_text(edited)
    for paths in (letter, note):
        assert "was changed" in refusal(paths, folder)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT + " and slept.",
        "Dear all,\n" + TEXT.replace("\n\n", "\nA new line.\n"),
        TEXT.replace("\n", "\r\n"),
        " ".join(TEXT.split()),
        "\n".join(reversed(TEXT.split("\n"))),
    ],
)
def test_a_text_that_is_in_the_new_build_is_not_dropped(letter, folder, tmp_path, text):
    letter.unlink()
    (other := tmp_path / "other.txt.gz").write_bytes(gzip.compress(text.encode()))
    assert build(other, folder).corpus.name == other.name


def test_a_moved_file_may_be_read_in_another_way(tmp_path):
    (table := tmp_path / "a.csv").write_text("text,title\nThe red tape,A letter\n")
    build(table, tmp_path / "w")
    moved = table.rename(tmp_path / "b.csv")
    assert build(moved, tmp_path / "w", text_column="title").corpus.words == 2


def test_records_may_be_added_anywhere_but_not_removed(tmp_path):
    def written(*texts):
        (tmp_path / "a.json").write_text(json.dumps([{"text": text} for text in texts]))
        return tmp_path / "a.json"

    folder = build(written("One bird", "Two fish"), tmp_path / "w").path
    build(written("Two fish", "Three cats", "One bird"), folder)
    refusal(written("Two fish", "One bird"), folder)


def test_a_stream_has_no_other_copy(letter, note, tmp_path):
    folder = build([io.BytesIO(TEXT.encode())], tmp_path / "w").path
    assert "only copy of stdin" in refusal(note, folder)
    refusal([io.BytesIO(b"Buy milk.")], folder)
    build([io.BytesIO(TEXT.encode())], folder)
    build(letter, folder)
    assert build(note, folder).corpus.words == 2


def test_one_file_gone_from_a_folder_or_an_archive_is_enough(tmp_path, note):
    (corpus := tmp_path / "corpus").mkdir()
    (corpus / "a.txt").write_text(TEXT)
    with zipfile.ZipFile(corpus / "more.zip", "w") as archive:
        archive.writestr("b.txt", "A second letter.")
        archive.writestr("c.txt", "A third letter.")
    folder = build(corpus, tmp_path / "w").path
    build(note, shutil.copytree(folder, tmp_path / "copy"))
    (corpus / "more.zip").unlink()
    said = refusal(corpus, folder)
    assert "more.zip/b.txt" in said
    assert "up to 1 other file" in said


def test_an_upgrade_remembers_where_the_files_are(note, folder):
    Workspace(folder).upgrade(force=True)
    assert build(note, folder).corpus.words == 2


@pytest.mark.parametrize("name", ["workspace.json", "build-*/corpus/lemmas.npy"])
def test_a_damaged_workspace_still_guards_its_text(letter, note, folder, name):
    letter.unlink()
    next(folder.glob(name)).unlink()
    refusal(note, folder)
    build(note, folder, replace=True)
    assert len(list(folder.glob("build-*"))) == 1
