"""Corpus files of every format, as streams of passages."""

from mwe_explorer.engine.corpus.readers.archives import OpenArchives
from mwe_explorer.engine.corpus.readers.reading import (
    INPUT_FORMATS,
    OpenFile,
    ReadOptions,
    open_source,
)
from mwe_explorer.engine.corpus.readers.single_file import file_text
from mwe_explorer.engine.corpus.readers.sources import Skipped, SourceFile, Sources, find_sources
from mwe_explorer.engine.formats.text import Unreadable

__all__ = [
    "INPUT_FORMATS",
    "OpenArchives",
    "OpenFile",
    "ReadOptions",
    "Skipped",
    "SourceFile",
    "Sources",
    "Unreadable",
    "file_text",
    "find_sources",
    "open_source",
]
