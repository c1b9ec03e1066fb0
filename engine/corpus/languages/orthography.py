"""Today's spelling of a word that older books spell otherwise: *pharmacia*, *fué*, *poëte*.

A reform changes letters, and not sounds. So each word is reduced to a skeleton, without the letters
and accents on which spellings differ, and stands for the word in use today that has the same one.
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from importlib.metadata import version
from zlib import crc32

from mwe_explorer.engine.corpus.languages.marks import unaccented
from mwe_explorer.engine.formats.cache import CachedTable
from mwe_explorer.engine.models.frequencies import zipf_frequencies

# On the Zipf scale, where 3 is once in a million words and 1 more is ten times as often.
_IN_USE, _COMMON, _FAR_RARER = 2.0, 3.0, 1.0


class Orthography:
    def __init__(self, code: str, changes: str, knows: Callable[[str], bool]) -> None:
        """`changes` has rows such as `ph > f`: a regular expression, and what the skeleton has for
        it. `knows` tells whether the lemmatiser has a word."""
        self._code, self._changes, self._knows = code, changes, knows
        rows = (row.partition(">") for row in changes.split(",") if row)
        self._rules = [(re.compile(old.strip()), new.strip()) for old, _, new in rows]

    def modern(self, word: str) -> list[str]:
        """Return what to look up for a lower-case `word`, or nothing if spelling is no issue."""
        rivals, is_known = self._in_use.get(self._skeleton(word), "").split(), self._knows(word)
        if word in rivals:
            if is_known:
                return []
            # "bella" and "poichè" are still seen now and then. But "metà" is not "meta".
            is_stressed_alike = _accented_places(word) == _accented_places(rivals[0])
            return [rivals[0] if is_stressed_alike else word]
        if is_known and not rivals:
            return []
        if not rivals:  # too rare a form to be listed
            return list(filter(self._knows, self._changed(word)))[:1]
        plain, marked = unaccented(word), _accented_places(word)
        best = max(rivals, key=lambda r: (unaccented(r) == plain, _accented_places(r) == marked))
        if not is_known:
            return [best]
        # "agua" is a form of a rare verb, but far likelier to be "água" without its accent.
        is_rare = zipf_frequencies(self._code).get(word, 0) < _COMMON
        return [best, word] if unaccented(best) == word or (is_rare and word == plain) else []

    def _skeleton(self, word: str) -> str:
        return self._changed(word if word.isascii() else unaccented(word.replace("ç", "ss")))[-1]

    def _changed(self, word: str) -> list[str]:
        """Return `word`, and what each change in turn makes of it."""
        steps = [word]
        for old, new in self._rules:
            if old.search(steps[-1]):
                steps.append(old.sub(new, steps[-1]))
        return steps

    @cached_property
    def _in_use(self) -> Mapping[str, str]:
        """For each skeleton, the words that have it today, the commonest first."""

        def derive() -> dict[str, str]:
            zipf = dict(zipf_frequencies(self._code).items())
            alike: dict[str, list[str]] = {}
            for word in sorted((w for w in zipf if zipf[w] >= _IN_USE), key=lambda w: -zipf[w]):
                alike.setdefault(self._skeleton(word), []).append(word)
            found = {}
            for skeleton, words in alike.items():
                usual = [word for word in words if zipf[word] > zipf[words[0]] - _FAR_RARER]
                # The lemmatiser lacks some common words, such as adverbs and numbers.
                careless = {unaccented(word) for word in usual if not word.isascii()}
                common = [w for w in usual if zipf[w] >= _COMMON and w not in careless]
                if sure := [word for word in usual if word in common or self._knows(word)]:
                    found[skeleton] = " ".join(sure)
            return found

        sources = f"simplemma-{version('simplemma')}-wordfreq-{version('wordfreq')}"
        name = f"spellings-{self._code}-{crc32(self._changes.encode()):x}-{sources}"
        return CachedTable(name, derive, str)


def _accented_places(word: str) -> list[int]:
    return [at for at, letter in enumerate(word) if not letter.isascii()]
