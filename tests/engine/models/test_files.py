from dataclasses import dataclass

import numpy as np
import pytest

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.models.files import SHIPPED_FOLDER, load, read_arrays, save
from mwe_explorer.engine.models.layers import Dense, Perceptron, Scaler
from mwe_explorer.engine.models.named_arrays import named_arrays, record_of

NETWORK = Perceptron(
    tuple(Dense(np.eye(2) * size, np.ones(2)) for size in range(1, 13)),
    Scaler(np.zeros(2), np.ones(2), limit=3.0),
)


@dataclass(frozen=True)
class Example:
    part: Dense | Perceptron
    names: tuple[str, ...]
    count: int
    spare: Floats | None


@pytest.mark.parametrize(
    "model",
    [
        Example(NETWORK, ("News", "Tales"), 3, np.arange(2.0)),
        Example(Perceptron(NETWORK.layers), ("News",), 0, None),
        Example(NETWORK.layers[0], (), -1, None),
    ],
)
def test_a_model_comes_back_from_its_file_as_it_was(model, tmp_path):
    save(model, tmp_path / "model")
    assert repr(load(tmp_path / "model", Example)) == repr(model)


@pytest.mark.parametrize("lost", ["count", "part.layers.4.biases", "part.scaler.centre"])
def test_a_model_that_lacks_an_array_is_not_taken_for_a_smaller_one(lost):
    arrays = named_arrays(Example(NETWORK, (), 3, None))
    del arrays[lost]
    with pytest.raises(KeyError):
        record_of(arrays, Example)


@pytest.mark.parametrize("path", sorted(SHIPPED_FOLDER.glob("*.npz")), ids=lambda path: path.name)
def test_a_shipped_model_is_small_and_holds_only_numbers_and_the_names_of_genres(path):
    assert path.stat().st_size < 3_000_000
    texts = {str(array) for array in read_arrays(path).values() if array.dtype.kind not in "fiu"}
    assert texts <= {"News", "WikiNews", "Wikipedia"}


def test_every_shipped_file_has_a_row_in_the_table_of_licences():
    table = (SHIPPED_FOLDER / "README.md").read_text("utf-8").partition("## Remaking")[0]
    names = [
        path.name for path in SHIPPED_FOLDER.iterdir() if path.suffix in (".npz", ".tsv", ".json")
    ]
    assert names
    assert [name for name in names if f"`{name}`" not in table] == []
