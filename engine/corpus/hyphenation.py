"""Words that a line's end divides: *ele-phant* is one word, and *white-elephant* two."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise

from mwe_explorer.engine.corpus.languages import Language, language_of
from mwe_explorer.engine.corpus.languages.detection import choose_language
from mwe_explorer.engine.corpus.passage import Passage

_HYPHENS = "-‐\xad¬"
"""The last two are the soft hyphen, and what OCR programs write for it."""

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"  # An accent may be a character of its own.
_AT_LINE_END = re.compile(rf"\n(?:(?<=[{_HYPHENS}]\n)|(?<=[{_HYPHENS}] \n))")
_DIVIDED = re.compile(
    rf"(?<!{_LETTER})(?P<first>{_LETTER}++)[{_HYPHENS}] ?\n[ \t]*"
    rf"(?P<second>{_LETTER}+)(?P<rest>\S*)(?P<space> *\n?)"
)
_WORD = re.compile(rf"{_LETTER}+(?:-{_LETTER}+)*")
_LONGEST_HALF = 60
_LANGUAGE_SAMPLE = 60_000


def rejoined_passages(passages: Sequence[Passage], lang: str | None) -> list[Passage]:
    """The passages made whole with the dictionary of `lang`, or of the language they seem to be."""

    @cache
    def language() -> Language:  # seldom asked for; a whole corpus's is not known yet
        sample = " ".join(passage.text for passage in passages)[:_LANGUAGE_SAMPLE]
        return language_of(lang or choose_language(sample, None).code)

    texts = rejoined([p.text for p in passages], lambda word: language().knows(word.lower()))
    return [
        passage if text == passage.text else replace(passage, text=text)
        for passage, text in zip(passages, texts, strict=True)
    ]


def rejoined(texts: Sequence[str], is_known: Callable[[str], bool]) -> list[str]:
    """The texts with their divided words made whole, and their lines numbered as before.

    Their other words decide. Only where those say nothing is `is_known`, a dictionary, asked.
    """
    divided = [list(_divided(text)) for text in texts]
    if not any(divided):
        return list(texts)
    counts = _count_words(texts)
    for found in (each for matches in divided for each in matches):
        counts.subtract([found["first"].lower(), found["second"].lower()])

    def is_one_word(first: str, second: str) -> bool:
        solid, hyphenated = counts[(first + second).lower()], counts[f"{first}-{second}".lower()]
        if solid or hyphenated:
            return solid >= hyphenated
        if is_known(f"{first}-{second}"):
            return False
        halves = (counts[half.lower()] > 0 or is_known(half) for half in (first, second))
        return is_known(first + second) or not all(halves)

    return [_mended(text, found, is_one_word) for text, found in zip(texts, divided, strict=True)]


def _divided(text: str) -> Iterator[re.Match[str]]:
    end = 0
    for line_end in _AT_LINE_END.finditer(text):
        start = max(end, line_end.start() - _LONGEST_HALF)
        found = _DIVIDED.search(text, start, line_end.end() + 2 * _LONGEST_HALF)
        if found and found.start() < line_end.start() < found.start("second"):
            end = found.end()
            # A capital starts a word of its own: "Anglo-Saxon".
            if not found["second"][0].isupper() or (found["first"] + found["second"]).isupper():
                yield found


def _count_words(texts: Sequence[str]) -> Counter[str]:
    """In lower case. A hyphenated word counts whole, and its parts count too."""
    counts: Counter[str] = Counter()
    for chunk, count in Counter(chain.from_iterable(text.split() for text in texts)).items():
        for word in _WORD.findall(chunk.lower()):
            parts = word.split("-")
            for each in (*parts, *map("-".join, pairwise(parts))):
                counts[each] += count
    return counts


def _mended(
    text: str, divided: Sequence[re.Match[str]], is_one_word: Callable[[str, str], bool]
) -> str:
    pieces, end = [], 0
    for found in divided:
        first, second, rest, space = found.groups()
        if not is_one_word(first, second):
            mended = f"{first}-\n{second}{rest}{space}"
        elif space.endswith("\n") and text[end : found.start()].rpartition("\n")[2].strip():
            # The word moves down, since two line breaks in a row would end the context.
            mended = f"\n{first}{second}{rest}\n"
        else:
            mended = f"{first}{second}{rest}\n"
        pieces += [text[end : found.start()], mended]
        end = found.end()
    return "".join([*pieces, text[end:]])
