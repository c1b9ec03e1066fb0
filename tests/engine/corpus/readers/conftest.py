import pytest

from mwe_explorer.engine.corpus.readers import ReadOptions, find_sources, open_source


@pytest.fixture
def opened(tmp_path):
    def open_(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_source(find_sources([tmp_path / name]).files[0], ReadOptions(**options))

    return open_


@pytest.fixture
def texts(opened):
    return lambda *file, **options: [each.text for each in opened(*file, **options).passages]
