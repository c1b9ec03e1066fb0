"""Running text with something added to each word or line: word/TAG, and Leipzig's numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from mwe_explorer.engine.corpus.passage import Break, Passage
from mwe_explorer.engine.formats.text import Unreadable

CLITIC = re.compile(r"(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b", re.IGNORECASE)
"""What taggers split from an English word, and writers do not."""

_BEFORE_CLITIC = re.compile(rf" (?<=\w )(?={CLITIC.pattern})", re.IGNORECASE)
_TAG = re.compile(r"[A-Z][A-Z\d]*(?:[-+:.$*|=][\w$*,.]*)*|[A-Z][a-z\d-]{1,9}|\W+|-[A-Z]+-")
_NUMBERED = re.compile(r'"?(\d+)"?\t([^\t]*)\t*$')
_SAMPLE_TOKENS = 500
_FEWEST_TOKENS = 3
_MOST = 0.85


def tag_pattern(start: str) -> re.Pattern[str] | None:
    """What matches the tags, if nearly every word of a text has one. *And/or* alone is text."""
    tokens = start.split(maxsplit=_SAMPLE_TOKENS)[:_SAMPLE_TOKENS]
    for mark in "/_":
        if 2 * start.count(mark) < len(tokens):
            continue
        counted = [token for token in tokens if mark in token or any(map(str.isalnum, token))]
        split = [token.split(mark) for token in counted if mark in token[1:-1]]
        if len(split) < max(_FEWEST_TOKENS, _MOST * len(counted)):
            continue
        added = 2 if sum(len(parts) > 2 for parts in split) > _MOST * len(split) else 1
        tagged = sum(any(map(_TAG.fullmatch, parts[-added:])) for parts in split)
        # The Brown corpus's tags are in lower case, but only a tagger writes `./.`.
        marks_stops = any(parts[0] == parts[-1] in (".", ",") for parts in split)
        tags = {parts[-1] for parts in split}
        is_names = all(tag.istitle() and tag.isalpha() and len(tag) > 2 for tag in tags)
        if marks_stops or (tagged > _MOST * len(split) and not is_names):
            return re.compile(rf"(?<=\S)(?:{mark}[^\s{mark}]+){{1,{added}}}(?!\S)")
    return None


def untagged(passages: Iterable[Passage], start: str, name: str) -> Iterator[Passage]:
    if (tags := tag_pattern(start)) is None:
        raise Unreadable(name, "its words are not tagged as word/TAG or word_TAG; check the file")
    for passage in passages:
        yield replace(passage, text=with_clitics_joined(tags.sub("", passage.text)))


def with_clitics_joined(text: str) -> str:
    return _BEFORE_CLITIC.sub("", text)


def looks_numbered(lines: Sequence[str]) -> bool:
    found = [_NUMBERED.fullmatch(line) for line in lines if line.strip()]
    titles = next((at for at, each in enumerate(found[:4]) if each), 0)
    numbers = [int(each[1][:18]) for each in found if each]
    sentences = sum(" " in each[2] for each in found if each)
    rises = all(before < after for before, after in pairwise(numbers))
    return (
        rises
        and len(numbers) >= max(2, _MOST * (len(found) - titles))
        and 2 * sentences > len(numbers)
    )


def numbered_passages(lines: Iterable[str]) -> Iterator[Passage]:
    """Each sentence is a context: such files are shuffled, or sorted by their first letters."""
    for number, line in enumerate(lines, 1):
        if line and (text := found[2] if (found := _NUMBERED.match(line)) else line).strip():
            yield Passage(text, number, Break.CONTEXT)
