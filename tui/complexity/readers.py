"""The three groups of readers, as the Complexity and Read tabs name and switch them."""

from mwe_explorer.engine.complexity import READERS, Readers
from mwe_explorer.tui.keys import Key

READERS_KEY = Key.READERS.to(
    "next_readers", "readers", "Switch between all, native and non-native readers"
)


def readers_name(readers: Readers) -> str:
    return f"{readers.replace('_', '-')} readers"


def next_readers(readers: Readers) -> Readers:
    return READERS[(READERS.index(readers) + 1) % len(READERS)]
