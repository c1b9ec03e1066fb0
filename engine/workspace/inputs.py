"""Reading what users type and save, where that needs no workspace."""

from mwe_explorer.engine.formats.cells import parse_number
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.formats.lists import read_expressions, read_stop_words
from mwe_explorer.engine.reading.loading import decode_text, load_text

__all__ = [
    "decode_text",
    "load_text",
    "parse_number",
    "read_expressions",
    "read_gold",
    "read_stop_words",
]
