import numpy as np
import pytest

from mwe_explorer.engine.storage.cache import Cache

ARRAYS = {
    "odd bytes": np.arange(3, dtype=np.uint8),
    "by column": np.arange(6.0).reshape(2, 3).T,
    "number": np.array(7),
    "text": np.array(["Fuß", "a"]),
    "none": np.zeros((0, 4), np.float16),
}


def test_arrays_come_back_as_they_went_in_until_the_stamp_changes(tmp_path):
    Cache(tmp_path).arrays("a", "1", lambda: ARRAYS)
    kept = Cache(tmp_path).arrays("a", "1", dict)
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(kept[name], array, strict=True)
    assert Cache(tmp_path).arrays("a", "2", dict) == {}


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-20] + b"\xff" * 20]
)
def test_a_damaged_file_counts_as_missing(tmp_path, damage):
    Cache(tmp_path).arrays("a", "", lambda: ARRAYS)
    file = tmp_path / "cache/a"
    file.write_bytes(damage(file.read_bytes()))
    assert Cache(tmp_path).arrays("a", "", dict) == {}
