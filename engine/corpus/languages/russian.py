"""Russian: *ё* is mostly printed as *е*, and the lemmatiser lists many words under both."""

import re
from collections.abc import Iterator

from mwe_explorer.engine.corpus.languages.rules import Language, words

# Without their dots these are the lemmas of other words: "sky" for "palate".
_MINIMAL_PAIRS = words("нёбо падёж вёдро фён совершённый крёстный оглашённый")
_PARTICIPLE = re.compile(r"енн(?=\w{2,3}$)")


class Russian(Language):
    accents = ""

    def _spellings(self, word: str) -> list[str]:
        """The table has *вооружённый* as an adjective, but *вооруженный* as a form of its verb."""
        [spelling] = super()._spellings(word)
        dotted = _PARTICIPLE.sub("ённ", spelling.lower())
        is_same = dotted in self.dictionary and self.dictionary[dotted] not in _MINIMAL_PAIRS
        return [dotted if is_same else spelling]

    def _with_mark(self, word: str) -> Iterator[str]:
        return (f"{word[:at]}ё{word[at + 1 :]}" for at, each in enumerate(word) if each == "е")

    def usual(self, lemma: str) -> str:
        """With *е*, unless that is a form of another word: *осёл* "donkey", *осел* "settled"."""
        if lemma in _MINIMAL_PAIRS:
            return lemma
        plain = super().usual(lemma)
        if super().usual(self.dictionary.get(plain, plain)) == plain:
            return plain
        return next(filter(self.knows, self._with_mark(plain)), plain)
