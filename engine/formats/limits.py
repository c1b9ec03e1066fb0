"""The sizes past which input is refused. Each is well above real use."""

MAX_LIST_BYTES = 256 * 2**20
MAX_LIST_ROWS = 1_000_000
MAX_EXPRESSION_WORDS = 12
MAX_EXPRESSION_CHARACTERS = 200
MAX_RECORD_CHARACTERS = 64 * 2**20
"""One cell, or one line of a corpus that is not plain text."""
MAX_DOCUMENT_BYTES = 512 * 2**20
"""A corpus file that is read whole: HTML, XML, Markdown, subtitles, PDF, DOCX, ODT or EPUB."""
MAX_ARCHIVE_FILES = 1_000_000
MAX_ARCHIVE_GROWTH = 200
"""How many times its own size a large archive or compressed file may unpack to, through all
of its layers. Text grows about four times."""
MAX_SENTENCE_WORDS = 100_000
"""One sentence of a CoNLL-U file."""
MAX_UNBROKEN_CHARACTERS = 2**20
"""A stretch of plain text in which no word starts."""
