"""Vertical files of CWB, Sketch Engine and TreeTagger: a word a line, between tags."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Passage
from mwe_explorer.engine.corpus.readers.annotated import passage_of
from mwe_explorer.engine.corpus.readers.tagsets import Tagset, tagset_of
from mwe_explorer.engine.formats.conllu import Analysis, Token
from mwe_explorer.engine.formats.text import Unreadable, unescaped
from mwe_explorer.engine.plurals import counted

# A quoted value may hold "<". A line that only starts with a tag, `<w>red</w>`, is none.
_INSIDE_TAG = r"""(?:="[^"]*"|='[^']*'|[^<])*+"""
_TAG = re.compile(rf"<(?:/?([A-Za-z_][\w.:-]*)(?:\s{_INSIDE_TAG}(?<=>)|/?>)|[?!].*>)")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DECLARATION = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_NO_LEMMA = re.compile(r"|_+|--?|<unknown>|unknown|UNKNOWN|__UNDEF__|@\w+@|\[\w+\]")
_BREAKS = {
    **dict.fromkeys(("s", "sentence"), Break.SENTENCE),
    **dict.fromkeys(("p", "paragraph", "head"), Break.CONTEXT),
    **dict.fromkeys(("doc", "text", "document", "article", "speech"), Break.DOCUMENT),
}
_WORD_NAMES = ("word", "form", "token")
_LEMMA_NAMES = ("lemma", "lempos", "baseform", "hw")
_TAG_NAMES = ("pos", "tag", "upos", "xpos", "c5")
_SAMPLE_LINES = 1000
_MOST_WORDS = 5000
"""In a passage of a file that marks no sentences."""


@dataclass(frozen=True)
class _Columns:
    word: int
    lemma: int | None = None
    suffixed: bool = False
    """Sketch Engine's `lempos` adds the part of speech: `tape-n`."""
    tag: int = 0
    tagset: Tagset | None = None

    def token(self, cells: Sequence[str]) -> Token:
        lemma = "" if self.lemma is None else _cell(cells, self.lemma)
        if self.suffixed and lemma[-2:-1] == "-":
            lemma = lemma[:-2]
        lemma = lemma.strip("|").partition("|")[0]  # Taggers list alternatives between bars.
        given = None if _NO_LEMMA.fullmatch(lemma) else lemma
        analyses = (Analysis("_", _cell(cells, self.tag)),) if self.tagset else ()
        return Token(_cell(cells, self.word), given, analyses=analyses)

    def passage(self, words: list[Token], line: int, ends: Break, fields: FieldValues) -> Passage:
        if self.tagset:
            return passage_of(words, line, ends, fields, self.tagset.tag_of)
        return passage_of(words, line, ends, fields)

    def __str__(self) -> str:
        lemmas = "no lemmas" if self.lemma is None else f"lemmas from column {self.lemma + 1}"
        tags = f", with {self.tagset.name} tags from column {self.tag + 1}" if self.tagset else ""
        return f"words from column {self.word + 1} and {lemmas}{tags}"


def looks_like_vertical(lines: Sequence[str]) -> bool:
    rows = _word_rows(lines)
    if not rows or 10 * sum(" " in cells[0] or "</" in cells[0] for cells in rows) > len(rows):
        return False
    tags = (_TAG.fullmatch(line.strip()) for line in lines)
    if any(tag and (tag[1] or "").lower() in _BREAKS for tag in tags):
        return True
    regular = len({len(cells) for cells in rows}) == 1 and len(rows[0]) > 2
    return regular and bool(_columns_like(0, rows))


def vertical_passages(
    lines: Iterable[str], name: str, named_columns: str | None, notes: list[str]
) -> Iterator[Passage]:
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    columns = _choose_columns(sample, name, named_columns)
    if any(len(cells) > 1 for cells in _word_rows(sample)):
        notes.append(f"took {columns}; --vertical-columns names others")
    words: list[Token] = []
    start, ends = 0, Break.NONE
    attributes: dict[str, FieldValues] = {}  # of the documents that are open, which may nest
    fields: FieldValues = ()
    for number, line in enumerate(chain(sample, lines), 1):
        if not (line := line.strip()):
            ends = ends or Break.SENTENCE
        elif line[0] == "<" and (tag := _TAG.fullmatch(line)):
            element = (tag[1] or "").lower()
            ends = max(ends, _BREAKS.get(element, Break.NONE))
            if _BREAKS.get(element) == Break.DOCUMENT:
                attributes[element] = tag_attributes(line)
            if element == "g" and words:
                words[-1] = words[-1]._replace(space_after=False)
        else:
            token = columns.token(line.split("\t"))
            if words and (ends or (len(words) >= _MOST_WORDS and _may_cut(words, token))):
                yield columns.passage(words, start, ends, fields)
                words = []
            if not words:
                start, ends, fields = number, Break.NONE, sum(attributes.values(), ())
            words.append(token)
    if words:
        yield columns.passage(words, start, max(ends, Break.SENTENCE), fields)


def tag_attributes(tag: str) -> FieldValues:
    """The attributes of an opening tag. A closing tag has none."""
    return tuple((name, unescaped("".join(value))) for name, *value in _ATTRIBUTE.findall(tag))


def _may_cut(words: Sequence[Token], following: Token) -> bool:
    return (words[-1].space_after and following.form.isalnum()) or len(words) >= 2 * _MOST_WORDS


def _cell(cells: Sequence[str], column: int) -> str:
    return unescaped(cells[column]) if column < len(cells) else ""


def _word_rows(lines: Sequence[str]) -> list[list[str]]:
    stripped = (line.strip() for line in lines)
    return [line.split("\t") for line in stripped if line and not _TAG.fullmatch(line)]


def _choose_columns(lines: Sequence[str], name: str, named: str | None) -> _Columns:
    """The columns that the user or the file names, or else those that look the part."""
    rows = _word_rows(lines)
    declared = next((found[1] for line in lines if (found := _DECLARATION.match(line))), "")
    names = re.findall(r"[^\s,/]+", (named or declared).lower())
    word, lemma = (
        next((names.index(each) for each in wanted if each in names), None)
        for wanted in (_WORD_NAMES, _LEMMA_NAMES)
    )
    width = max(map(len, rows), default=0)
    if named and (word is None or max(word, lemma or 0) >= width):
        raise Unreadable(
            name,
            f"--vertical-columns {named!r} does not fit its {counted(width, 'column')}; "
            "name them in order, as in word,pos,lemma",
        )
    if word is None:
        word = int(width > 1 and len(rows) > 1 and all(cells[0].isdecimal() for cells in rows))
    if lemma is None and not names:
        lemma = _likeliest_lemmas(word, rows)
    suffixed = lemma is not None and 2 * sum(_cell(c, lemma)[-2:-1] == "-" for c in rows) > len(
        rows
    )
    others = [column for column in range(width) if column not in (word, lemma)]
    named_tags = [column for column, each in enumerate(names) if each in _TAG_NAMES]
    words = [cells for cells in rows if _cell(cells, word).isalpha()]
    for column in named_tags if named else [*named_tags, *others]:
        if tagset := tagset_of([_cell(cells, column) for cells in words]):
            return _Columns(word, lemma, suffixed, column, tagset)
    return _Columns(word, lemma, suffixed)


def _likeliest_lemmas(word: int, rows: Sequence[Sequence[str]]) -> int | None:
    """Lemmas merge forms, which spellings that are only normalised or lower-cased hardly do."""
    candidates = {
        column: (len({cell for _, cell in pairs}), -changed)
        for column, pairs in _columns_like(word, rows).items()
        if (changed := sum(form != cell for form, cell in pairs))
    }
    return min(candidates, key=candidates.__getitem__, default=None)


def _columns_like(word: int, rows: Sequence[Sequence[str]]) -> dict[int, list[tuple[str, str]]]:
    """The columns whose cells mostly start as the word does, each as pairs of word and cell."""
    rows = [cells for cells in rows if _cell(cells, word).isalpha()]
    columns = {
        column: [(cells[word].lower(), _cell(cells, column).lower().strip("|")) for cells in rows]
        for column in range(max(map(len, rows), default=0))
        if column != word
    }
    return {
        column: pairs
        for column, pairs in columns.items()
        if 2 * sum(cell.startswith(form[:2]) for form, cell in pairs) > len(pairs)
    }
