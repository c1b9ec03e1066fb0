"""Files with one word a line, CoNLL-U and vertical, put back together as running text."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from mwe_explorer.engine.corpus.passage import Break, FieldValues, GivenLemma, Passage
from mwe_explorer.engine.formats import conllu

_TAG = re.compile(r"<(?:/?([A-Za-z_][\w.:-]*)(?:\s[^<]*)?/?|[?!].*)>")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DECLARATION = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d+);")
_NO_LEMMA = re.compile(r"|_+|--?|<unknown>|unknown|@\w+@|\[\w+\]")
_BREAKS = {
    **dict.fromkeys(("s", "sentence"), Break.SENTENCE),
    **dict.fromkeys(("p", "paragraph", "head"), Break.CONTEXT),
    **dict.fromkeys(("doc", "text", "document", "article", "speech"), Break.DOCUMENT),
}
_SAMPLE_LINES = 1000
_MOST_WORDS = 5000
"""In a passage of a vertical file that marks no sentences."""


def conllu_passages(lines: Iterable[str], name: str) -> Iterator[Passage]:
    for sentence, following in pairwise(chain(conllu.sentences(lines, name), [None])):
        assert sentence is not None
        ends = Break.SENTENCE
        if following and following.opens_document:
            ends = Break.DOCUMENT
        elif following and following.opens_paragraph:
            ends = Break.CONTEXT
        yield _passage(sentence.words, sentence.line, ends, tuple(sentence.document_fields))


def _passage(words: Sequence[conllu.Token], line: int, ends: Break, fields: FieldValues) -> Passage:
    pieces, lemmas, start = [], [], 0
    for form, lemma, space_after, _ in words:
        if lemma:
            lemmas.append(GivenLemma(start, start + len(form), lemma))
        pieces.append(form + " " if space_after else form)
        start += len(pieces[-1])
    text = "".join(pieces)
    text = text.removesuffix(" ") if ends else text
    return Passage(text, line, ends, lemmas=tuple(lemmas), fields=fields)


@dataclass(frozen=True)
class _LemmaColumn:
    index: int
    suffixed: bool
    """Sketch Engine's `lempos` adds the part of speech: `tape-n`."""

    def read(self, cells: Sequence[str]) -> str | None:
        cell = cells[self.index] if self.index < len(cells) else ""
        if self.suffixed and cell[-2:-1] == "-":
            cell = cell[:-2]
        # Taggers list alternatives between bars.
        lemma = _unescaped(cell.strip("|").partition("|")[0])
        return None if _NO_LEMMA.fullmatch(lemma) else lemma


def looks_like_vertical(lines: Sequence[str]) -> bool:
    rows = _word_rows(lines)
    if not rows or 10 * sum(" " in cells[0] for cells in rows) > len(rows):
        return False
    tags = (_TAG.fullmatch(line.strip()) for line in lines)
    if any(tag and (tag[1] or "").lower() in _BREAKS for tag in tags):
        return True
    regular = len({len(cells) for cells in rows}) == 1 and len(rows[0]) > 2
    return regular and _lemma_column(lines) is not None


def vertical_passages(lines: Iterable[str], notes: list[str]) -> Iterator[Passage]:
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    column = _lemma_column(sample)
    if column is None and any(len(cells) > 1 for cells in _word_rows(sample)):
        notes.append("no column looks like lemmas, so only the words were read")
    words: list[conllu.Token] = []
    start, ends = 0, Break.NONE
    attributes: dict[str, FieldValues] = {}  # of the documents that are open, which may nest
    fields: FieldValues = ()
    for number, line in enumerate(chain(sample, lines), 1):
        if not (line := line.strip()):
            ends = max(ends, Break.SENTENCE)
        elif line[0] == "<" and (tag := _TAG.fullmatch(line)):
            element = (tag[1] or "").lower()
            ends = max(ends, _BREAKS.get(element, Break.NONE))
            if _BREAKS.get(element) == Break.DOCUMENT:
                attributes[element] = _attributes(line)
            if element == "g" and words:
                words[-1] = words[-1]._replace(space_after=False)
        else:
            if words and (ends or (len(words) >= _MOST_WORDS and _may_cut(words, line))):
                yield _passage(words, start, ends, fields)
                words = []
            if not words:
                start, ends, fields = number, Break.NONE, sum(attributes.values(), ())
            cells = line.split("\t")
            lemma = column.read(cells) if column else None
            words.append(conllu.Token(_unescaped(cells[0]), lemma, True, ""))
    if words:
        yield _passage(words, start, max(ends, Break.SENTENCE), fields)


def _attributes(tag: str) -> FieldValues:
    """None for a closing tag."""
    return tuple((name, html.unescape("".join(value))) for name, *value in _ATTRIBUTE.findall(tag))


def _may_cut(words: Sequence[conllu.Token], line: str) -> bool:
    return (words[-1].space_after and line[0].isalnum()) or len(words) >= 2 * _MOST_WORDS


def _unescaped(cell: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), cell) if "&" in cell else cell


def _word_rows(lines: Sequence[str]) -> list[list[str]]:
    stripped = (line.strip() for line in lines)
    return [line.split("\t") for line in stripped if line and not _TAG.fullmatch(line)]


def _lemma_column(lines: Sequence[str]) -> _LemmaColumn | None:
    """The column that is declared to hold lemmas, or else the one that most resembles the words."""
    rows = [cells for cells in _word_rows(lines) if cells[0].isalpha()]
    declared = next((found[1].split() for line in lines if (found := _DECLARATION.match(line))), [])
    names = [name.rstrip("/") for name in declared]
    candidates = [names.index(name) for name in ("lemma", "lempos") if name in names]

    def pairs(index: int) -> list[tuple[str, str]]:
        return [(c[0].lower(), c[index].lower().lstrip("|")) for c in rows if index < len(c)]

    if not candidates:
        candidates = [
            index
            for index in range(1, max(map(len, rows), default=0))
            if 2 * sum(cell.startswith(word[:2]) for word, cell in pairs(index)) > len(rows)
        ]
        # A column that only repeats the word in lower case comes last.
        candidates.sort(key=lambda index: all(word == cell for word, cell in pairs(index)))
    if not candidates:
        return None
    suffixed = 2 * sum(cell[-2:-1] == "-" for _, cell in pairs(candidates[0])) > len(rows)
    return _LemmaColumn(candidates[0], suffixed)
