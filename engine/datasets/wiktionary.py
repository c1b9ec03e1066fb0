"""Wiktionary's lists of idioms, turned into the plain table that any dictionary is."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from mwe_explorer.engine.datasets.downloads import DataSet, catalogue
from mwe_explorer.engine.formats.cache import cached_file
from mwe_explorer.engine.formats.expression_column import is_phrase

_MOST_SENSES = 3
# A value runs on in the lines that are indented further than any key.
_YAML_FIELD = re.compile(r"^(?:- |  |  - )(lemma|content): (.*(?:\n+ {6}.*)*)", re.MULTILINE)
_LABELS = re.compile(r"^[\"']?(?:\([^()]*\)\s*)+")
_NOT_WANTED = re.compile(r"\b(literal(ly)?|obsolete)\b")
_NO_SENSE = re.compile(r"Used other than figuratively|\w+nyms?\s?:")
_CROSS_REFERENCE = re.compile(r"(?:Alternative (?:\w+ )+?of|Synonym of) (.+?)(?: \(“ (.+) ”\))?")
# Examples, quotations and lists of synonyms run on after the sense.
_RUN_ON = re.compile(
    r"(?<!e\.g)(?<!i\.e)(?<!\b[A-Z])(?<!\bSt)\.\s+(?=[^a-z\s])|\s(?:\w+nyms?|Coordinate terms?)\s?:"
    r"|\s(?:c\. )?1[5-9]\d\d\b\s?[,A-Z]|\s20[0-2]\d\b\s?[,A-Z]"
)


def wiktionary_of(language: str) -> DataSet | None:
    """The list for a language, downloaded or not."""
    return next((each for each in catalogue() if each.name == f"wiktionary-{language}"), None)


def plain_table(wiktionary: DataSet) -> Path:
    """The downloaded list as a table of expression and meaning, which is made once."""
    [source] = wiktionary.sources
    published = wiktionary.folder / source.name

    def write(path: Path) -> None:
        rows = _with_senses(published) if published.suffix == ".yml" else _headwords(published)
        with path.open("w", encoding="utf-8", newline="") as file:
            phrases = (row for row in rows if is_phrase(row[0].replace("-", " ")))
            csv.writer(file).writerows([("expression", "meaning"), *phrases])

    return cached_file(f"{wiktionary.name}-{source.sha256[:12]}.csv", write)


def _headwords(path: Path) -> Iterator[tuple[str, str]]:
    """The German list has no senses."""
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield row["headword"], ""


def _with_senses(path: Path) -> Iterator[tuple[str, str]]:
    senses = {lemma: figurative_senses(own) for lemma, own in english_senses(path).items()}
    for expression, own in senses.items():
        resolved = dict.fromkeys(each for sense in own for each in _resolved(sense, senses))
        yield expression.replace("...", "*"), " / ".join(list(resolved)[:_MOST_SENSES])


def english_senses(path: Path) -> dict[str, list[str]]:
    """Each lemma's senses. The file's checksum is pinned, so this knows only the YAML in it."""
    entries: dict[str, list[str]] = {}
    senses: list[str] = []
    for key, folded in _YAML_FIELD.findall(path.read_text("utf-8")):
        value = re.sub(r"\n(\n*) +", lambda line_end: line_end[1] or " ", folded)
        if value.startswith("'"):
            value = value[1:-1].replace("''", "'")
        if key == "lemma":
            senses = entries[value] = []
        else:
            senses.append(value)
    return entries


def _resolved(sense: str, senses: Mapping[str, list[str]]) -> list[str]:
    """In place of "Synonym of X": the gloss that comes with it, the senses of X, or X."""
    if not (referred := _CROSS_REFERENCE.fullmatch(sense)):
        return [sense]
    target, gloss = referred.groups()
    return [gloss] if gloss else senses.get(target) or [target]


def figurative_senses(senses: Iterable[str]) -> list[str]:
    """Each sense without its labels and what runs on after it. Literal ones are left out."""
    kept = []
    for sense in senses:
        labels = found[0] if (found := _LABELS.match(sense)) else ""
        text = _RUN_ON.split(sense.removeprefix(labels), maxsplit=1)[0].strip("'\" ")
        if text and not _NOT_WANTED.search(labels) and not _NO_SENSE.match(text):
            kept.append(re.sub(r"\s+(?=[,;:.)!?])|(?<=\()\s+", "", text).rstrip(".:"))
    return kept
