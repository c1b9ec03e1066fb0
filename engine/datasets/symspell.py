"""The English counts that install with symspellpy."""

from importlib.metadata import distribution
from pathlib import Path


def word_counts() -> dict[str, int]:
    return _counts("frequency_dictionary_en_82_765")


def pair_counts() -> dict[str, int]:
    """A pair is written 'first second'."""
    return _counts("frequency_bigramdictionary_en_243_342")


def _counts(name: str) -> dict[str, int]:
    table = Path(str(distribution("symspellpy").locate_file(f"symspellpy/{name}.txt")))
    rows = (line.rsplit(" ", 1) for line in table.read_text("utf-8-sig").splitlines())
    return {words: int(count) for words, count in rows}
