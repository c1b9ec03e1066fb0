"""CoNLL-U, and PARSEME's .cupt, which adds a column of marked expressions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mwe_explorer.engine.formats.limits import MAX_SENTENCE_WORDS
from mwe_explorer.engine.formats.text import Unreadable

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"
_OPENING = re.compile(r"\s*(#.*\n\s*)*(1|1-\d+|0\.1)(\t[^\t\n]+){9,10}\t*\r?(\n|\Z)")
_OF_DOCUMENT = re.compile(r"^(newdoc|meta)(\b|_)[\s:._]*")
_OF_SENTENCE = re.compile(
    r"(sent|s|source_sent|orig_file)_|text(_\w+)?\s*$|newpar|global\.|translit"
)
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


class Analysis(NamedTuple):
    """The cells UPOS, XPOS, FEATS and DEPREL."""

    universal: str
    specific: str = "_"
    features: str = "_"
    relation: str = "_"


class Token(NamedTuple):
    """A word as it is written: German *zur* is one word, though annotated as *zu* and *der*."""

    form: str
    lemma: str | None
    space_after: bool = True
    marks: str = ""
    """The cell of the PARSEME:MWE column, such as `1:VID;2`."""
    analyses: tuple[Analysis, ...] = ()
    """One for each of the words that it is annotated as."""


@dataclass
class Sentence:
    line: int = 0
    """The line of its first word."""
    words: list[Token] = field(default_factory=list)
    opens_paragraph: bool = False
    opens_document: bool = False
    document_fields: list[tuple[str, str]] = field(default_factory=list)
    """From `# newdoc id = ...`, and from the comments after it that are not the sentence's."""


def looks_like_conllu(start: str) -> bool:
    return start.lstrip().startswith("# global.columns") or _OPENING.match(start) is not None


def sentences(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    columns = _positions(_COLUMNS)
    sentence = Sentence()
    covered = 0  # The last word of the range that is being read.
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line and not sentence.words:
            continue
        if not line or line[0] == "#":
            if sentence.words and (not line or line.startswith(("# sent_id", "# new"))):
                yield sentence
                sentence, covered = Sentence(), 0
            key, _, value = line.lstrip("# ").partition("=")
            sentence.opens_document |= key.startswith("newdoc")
            if sentence.opens_document and value and not _OF_SENTENCE.match(key):
                sentence.document_fields.append((_OF_DOCUMENT.sub("", key).strip() or "id", value))
            sentence.opens_paragraph |= key.startswith("newpar")
            if key.strip() == "global.columns":
                columns = _positions(value)
            continue
        cells = line.split("\t")
        cells_given = len(cells)
        cells += "_" * (max(columns) + 1 - cells_given) + "_"  # So that column -1 is blank.
        index, form, lemma, misc, marks, *tags = [cells[column] for column in columns]
        parts = _ID.fullmatch(index if columns[0] >= 0 else str(len(sentence.words) + 1))
        if not parts or not 0 <= columns[1] < cells_given:
            raise Unreadable(
                name, "not a CoNLL-U word (ID, FORM, LEMMA, ... between tabs); correct it", number
            )
        if parts[2] == ".":  # An empty node stands for a word that is not in the text.
            continue
        if index == "1" and sentence.words and (len(sentence.words) > 1 or not covered):
            yield sentence
            sentence, covered = Sentence(), 0
        if "NewPar=Yes" in misc:  # A paragraph may start inside a sentence, as in a list.
            if sentence.words and int(parts[1]) > covered:
                yield sentence
                sentence = Sentence()
            sentence.opens_paragraph = True
        words = sentence.words
        analyses: tuple[Analysis, ...] = () if parts[2] else (Analysis(*tags),)
        if not parts[2] and int(parts[1]) <= covered and words:
            whole = words[-1]
            marks, analyses = f"{whole.marks};{marks}", whole.analyses + analyses
            words[-1] = whole._replace(marks=marks, analyses=analyses)
            continue
        covered = int(parts[3] or 0)
        sentence.line = sentence.line or number
        given = None if covered or lemma in ("_", "") else lemma
        words.append(Token(form, given, "SpaceAfter=No" not in misc, marks, analyses))
        if len(words) > MAX_SENTENCE_WORDS:
            raise Unreadable(
                name, f"a sentence has over {MAX_SENTENCE_WORDS:,} words; split it", number
            )
    if sentence.words:
        yield sentence


def marked_expressions(sentence: Sentence) -> Iterator[str]:
    """Each marked expression as its lemmas, with `*` where other words stand between them."""
    members: dict[str, list[int]] = {}
    for position, word in enumerate(sentence.words):
        codes = (mark.partition(":")[0] for mark in word.marks.split(";"))
        for code in dict.fromkeys(filter(str.isdecimal, codes)):
            members.setdefault(code, []).append(position)
    for positions in members.values():
        parts: list[str] = []
        for position in positions:
            if parts and position - 1 not in positions:
                parts.append("*")
            parts.append(sentence.words[position].lemma or sentence.words[position].form)
        yield " ".join(parts)


def _positions(declared: str) -> list[int]:
    names = declared.upper().split()
    wanted = ("ID", "FORM", "LEMMA", "MISC", "PARSEME:MWE", "UPOS", "XPOS", "FEATS", "DEPREL")
    return [names.index(name) if name in names else -1 for name in wanted]
