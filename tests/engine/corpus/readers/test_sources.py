import pytest

from mwe_explorer.engine.corpus.readers import find_sources
from mwe_explorer.engine.errors import ExplorerError


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("text")


def test_a_folder_is_walked_in_order_without_hidden_files_and_workspaces(tmp_path):
    make(tmp_path, "b.txt", "a/z.txt", ".git/x", "ws/workspace.json", "ws/text")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "gone").symlink_to(tmp_path / "nowhere")
    sources = find_sources([tmp_path])
    assert [(f.name, f.size, f.named) for f in sources.files] == [
        ("a/z.txt", 4, False),
        ("b.txt", 4, False),
    ]
    assert [skipped.name for skipped in sources.skipped] == [".git", "gone", "ws/"]


def test_a_file_given_twice_is_read_once_and_counts_as_named(tmp_path):
    make(tmp_path, "a.txt")
    (file,) = find_sources([tmp_path, tmp_path / "a.txt", tmp_path]).files
    assert file.named


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    names = ["x/1/a.txt", "y/1/a.txt", "y/1/b.txt"]
    make(tmp_path, *names)
    files = find_sources([tmp_path / name for name in names]).files
    assert [file.name for file in files] == ["x/1/a.txt", "y/1/a.txt", "b.txt"]


def test_a_missing_path_and_an_empty_folder_are_errors(tmp_path):
    with pytest.raises(ExplorerError, match="nope: no such file"):
        find_sources([tmp_path / "nope"])
    with pytest.raises(ExplorerError, match="no files to read"):
        find_sources([tmp_path])
