"""Which columns of a dictionary hold its expressions and its meanings."""

import re
from dataclasses import replace

from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.expression_column import expression_columns, is_phrase, spaced
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS, TableRow, is_value, mostly
from mwe_explorer.engine.formats.table import EXPRESSION_NAMES, Sheet

HEADWORD_NAMES = ("headword", "stichwort")
MEANING_NAMES = (
    *("meaning", "meanings", "definition", "definitions", "gloss", "sense", "explanation"),
    *("paraphrase", "translation", "bedeutung", "erklärung", "übersetzung"),
)
KIND_NAMES = ("kind", "type", "category", "art")

# The words of a heading. Unlike the names above, they mark only a table's first row as its header.
_EXPRESSION_WORDS = {
    *HEADWORD_NAMES,
    *EXPRESSION_NAMES,
    *("word", "entry", "lemma", "item", "saying", "proverb", "front", "wort", "begriff"),
    *("redewendung", "redensart", "locution", "expresión", "modismo", "espressione", "expressão"),
}
_MEANING_WORDS = {
    *MEANING_NAMES,
    *("description", "def", "equivalent", "synonym", "back", "beschreibung", "erläuterung"),
    *("sens", "signification", "définition", "traduction", "significado", "definición"),
    *("traducción", "significato", "definizione", "traduzione", "definição", "tradução"),
}
_OTHER_WORDS = {
    *KIND_NAMES,
    *("example", "sentence", "usage", "context", "quote", "quotation", "citation", "beispiel"),
    *("beispielsatz", "beleg", "exemple", "ejemplo", "esempio", "exemplo", "source", "reference"),
    *("url", "link", "page", "quelle", "fuente", "fonte", "origin", "etymology", "herkunft"),
    *("note", "comment", "remark", "anmerkung", "notiz", "tag", "level", "register", "topic"),
    *("pronunciation", "ipa", "audio", "pos", "id", "date", "author", "frequency", "literal"),
}
_LANGUAGES = {
    "en": "english englisch anglais inglés inglese inglês",
    "de": "german deutsch allemand alemán tedesco alemão",
    "fr": "french französisch français francés francese francês",
    "es": "spanish spanisch espagnol español spagnolo espanhol",
    "it": "italian italienisch italien italiano",
    "pt": "portuguese portugiesisch portugais portugués português",
    "nl": "dutch niederländisch nederlands",
    "pl": "polish polnisch polski",
    "ru": "russian russisch русский",
    "tr": "turkish türkisch türkçe",
    "fa": "persian farsi",
    "ar": "arabic",
    "zh": "chinese",
    "ja": "japanese",
}
_LANGUAGE_OF = {name: code for code, names in _LANGUAGES.items() for name in [code, *names.split()]}
_KNOWN_WORDS = {*_EXPRESSION_WORDS, *_MEANING_WORDS, *_OTHER_WORDS, *_LANGUAGE_OF, "in", "of"}
_URL = re.compile(r"(https?://|www\.)\S+$")


def with_header(sheet: Sheet, *, is_settled: bool) -> Sheet:
    """The sheet with its first row as the header, if that is one. Where it may be either, the user
    must have `settled` the matter by numbering a column."""
    if sheet.header or not sheet.rows or sheet.rows[0].filled < 2:
        return sheet
    first, below = sheet.rows[0], sheet.rows[1:]
    cells = [cell.strip() for cell in first.cells if cell.strip()]
    unknown = [cell for cell in cells if not _KNOWN_WORDS.issuperset(_words(cell) or [""])]
    if len(unknown) < len(cells) and not any(map(is_phrase, unknown)):
        return replace(sheet, header=tuple(cell.strip() for cell in first.cells), rows=below)
    if below and not is_settled and _may_be_header(first, replace(sheet, rows=below)):
        raise sheet.error(
            f"{', '.join(cells)!r} may be a header or an entry; give --meaning-column with the "
            "column's name if it is a header, and with its number if it is not",
            first,
        )
    return sheet


def find_expressions(sheet: Sheet, language: str | None, meanings: int | None) -> int:
    """The column of expressions. Of `English` and `German`, it is that of the corpus's language."""
    texts = [column for column in _text_columns(sheet) if column != meanings]
    named = (sheet.column(name) for name in (*HEADWORD_NAMES, *EXPRESSION_NAMES))
    free = [c for c in texts if not _is_headed(sheet, c, _MEANING_WORDS | _OTHER_WORDS)]
    phrases = [column for column in free if mostly(is_phrase, sheet.rows, column)]
    # An example is a phrase too, but holds the expression that stands beside it.
    phrases = [c for c in phrases if not any(_holds_examples(sheet, c, of) for of in free)]
    likeliest_first = [
        *(column for column in named if column in texts),
        *(column for column in free if _is_headed(sheet, column, _EXPRESSION_WORDS)),
        *(column for column in phrases if language and _language(sheet, column) == language),
        *phrases,
        *free,
    ]
    if not likeliest_first:
        raise sheet.error(
            "no column of expressions; put each beside its meaning, or give --expression-column"
        )
    return likeliest_first[0]


def find_meanings(sheet: Sheet, expressions: int) -> int:
    """The column that is named so, or else the only one that can hold meanings."""
    if (named := sheet.column(*MEANING_NAMES)) is not None and named != expressions:
        return named
    texts = [
        column
        for column in _text_columns(sheet)
        if column != expressions and not _is_headed(sheet, column, _OTHER_WORDS)
    ]
    possible = [column for column in texts if not _holds_examples(sheet, column, expressions)]
    found = (
        [column for column in texts if _is_headed(sheet, column, _MEANING_WORDS)]
        or [column for column in possible if _language(sheet, column)]
        or [column for column in possible if not _holds_categories(sheet, column)]
        or possible
    )
    if not found:
        raise sheet.error(
            "no column of meanings; put each beside its expression, under 'meaning', "
            "or give --meaning-column"
        )
    if len(found) > 1:
        raise sheet.error(
            f"the meanings may be in column {' or '.join(map(sheet.title, found))}; "
            "choose with --meaning-column, or head one 'meaning'"
        )
    return found[0]


def given_column(sheet: Sheet, given: str | int, flag: str) -> int:
    """The column that the user named, or numbered from 1."""
    if (named := sheet.column(str(given))) is not None:
        return named
    if str(given).isdecimal() and 1 <= int(given) <= sheet.width:
        return int(given) - 1
    known = ", ".join(map(sheet.title, range(min(sheet.width, 20))))
    raise sheet.error(f"no column {given!r}; give {flag} one of {known}")


def _words(heading: str) -> list[str]:
    """A heading's words in lower case, a known one without the *s* of its plural."""
    words = re.findall(r"[^\W\d_]+", heading.casefold())
    return [w[:-1] if w.endswith("s") and w[:-1] in _KNOWN_WORDS else w for w in words]


def _is_headed(sheet: Sheet, column: int, words: set[str]) -> bool:
    return not words.isdisjoint(_words(sheet.heading(column)))


def _language(sheet: Sheet, column: int) -> str | None:
    return next(filter(None, map(_LANGUAGE_OF.get, _words(sheet.heading(column)))), None)


def _text_columns(sheet: Sheet) -> list[int]:
    return [
        column
        for column in range(sheet.width)
        if any(row.cell(column) for row in sheet.rows)
        and not mostly(lambda cell: is_value(cell) or bool(_URL.match(cell)), sheet.rows, column)
    ]


def _may_be_header(row: TableRow, rest: Sheet) -> bool:
    """Whether a row stands out from the entries below: by single words above phrases, or by
    capitals above none."""
    column = expression_columns(rest)[0]
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    are_words = not any(map(is_phrase, cells)) and mostly(is_phrase, rest.rows, column)
    has_capitals = all(cell[0].isupper() for cell in cells) and not any(
        below.cell(column)[:1].isupper() for below in rest.rows[:SAMPLE_ROWS]
    )
    return are_words or (has_capitals and all(len(cell.split()) <= 2 for cell in cells))


def _holds_examples(sheet: Sheet, column: int, expressions: int) -> bool:
    """Whether most of a column's cells are longer than their expression, and hold its words."""

    def is_example(row: TableRow) -> bool:
        words, text = spaced(row.cell(expressions)).casefold().split(), row.cell(column).split()
        starts = {name_key(word)[:3] for word in text}  # so that *bit* stands for *bite*
        found = sum(name_key(word)[:3] in starts for word in words)
        return len(text) > len(words) > 0 and 3 * found >= 2 * len(words)

    rows = [row for row in sheet.rows[:SAMPLE_ROWS] if row.cell(column)]
    return 2 * sum(map(is_example, rows)) > len(rows)


def _holds_categories(sheet: Sheet, column: int) -> bool:
    """Whether it repeats a few values, as a column of kinds or of sources does."""
    cells = [cell for row in sheet.rows if (cell := row.cell(column))]
    return 3 * len(set(cells)) <= len(cells)
