import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mwe_explorer.engine.datasets import downloads
from mwe_explorer.engine.datasets.downloads import DataSet, Source, fetch
from mwe_explorer.engine.errors import ExplorerError

BODY = b"expression\tscore\nred tape\t0.2\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(BODY)))
        self.end_headers()
        self.wfile.write({"/cut": BODY[:5], "/changed": BODY.upper()}.get(self.path, BODY))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked = []
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(downloads.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def served(port, *paths):
    checksum = hashlib.sha256(BODY).hexdigest()
    sources = (Source(f"{path}.tsv", f"http://127.0.0.1:{port}/{path}", checksum) for path in paths)
    return DataSet("tiny", "a test", "nobody", "CC0", tuple(sources))


def test_a_file_is_downloaded_once(server, tmp_path):
    wanted = served(server.server_port, "good")
    assert fetch(wanted) == fetch(wanted) == [tmp_path / "tiny/good.tsv"]
    assert (tmp_path / "tiny/good.tsv").read_bytes() == BODY
    assert server.asked == ["/good"]


def test_a_local_copy_that_was_changed_is_fetched_again(server):
    wanted = served(server.server_port, "good")
    (path,) = fetch(wanted)
    path.write_text("edited")
    assert wanted.missing() == list(wanted.sources)
    assert fetch(wanted)[0].read_bytes() == BODY


@pytest.mark.parametrize(
    ("path", "cause"), [("cut", "broke off"), ("changed", "wrong checksum"), ("gone", "404")]
)
def test_a_bad_download_leaves_only_the_good_files_before_it(server, path, cause):
    wanted = served(server.server_port, "good", path)
    with pytest.raises(ExplorerError, match=f"{path}.tsv: .*{cause}"):
        fetch(wanted)
    assert [file.name for file in wanted.folder.iterdir()] == ["good.tsv"]


def test_offline_it_says_where_to_put_the_file_and_then_accepts_it():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and never listening.
        wanted = served(closed.getsockname()[1], "good")
        with pytest.raises(ExplorerError, match="cannot reach") as caught:
            fetch(wanted)
        target = wanted.folder / "good.tsv"
        assert f"{wanted.sources[0].url} by hand and save it as {target}" in str(caught.value)
        target.write_bytes(BODY)
        assert fetch(wanted) == [target]


def test_a_folder_that_cannot_be_made_is_reported(server, tmp_path):
    (tmp_path / "tiny").write_text("a file in the way")
    with pytest.raises(ExplorerError, match=r"cannot write .* set MWE_EXPLORER_DATA"):
        fetch(served(server.server_port, "good"))


def test_data_that_is_not_here_is_asked_for_by_its_command():
    with pytest.raises(ExplorerError, match="run 'mwe-explorer data get mwe-cwi cwi2018'"):
        downloads.local_files("MWE_CWI", "cwi2018")


def test_the_catalogue_has_the_checksums_of_the_published_files(shared, monkeypatch):
    monkeypatch.setenv(downloads.FOLDER_VARIABLE, str(shared / "data/published"))
    assert len(downloads.local_files(*(known.name for known in downloads.catalogue()))) == 28
