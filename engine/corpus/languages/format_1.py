"""The rules that workspaces of format 1 were built with. Typed expressions and texts are read by
them until such a workspace is upgraded, or their words would not meet its lemmas."""

from functools import cache

from mwe_explorer.engine.corpus.languages.english import MISREAD_VERBS, English
from mwe_explorer.engine.corpus.languages.german import German
from mwe_explorer.engine.corpus.languages.rules import Language
from mwe_explorer.engine.corpus.languages.turkish import Turkish


class _Format1(Language):
    """Marks and accents were taken as written."""

    version = 1

    def readings(self, word: str) -> tuple[str, ...]:
        return self._readings(word)

    def respellings(self, word: str) -> set[str]:
        return set()


class _Format1English(_Format1, English):
    def readings(self, word: str) -> tuple[str, ...]:
        """The table's own lemma stood where the rules correct it: *americans*, *playe*."""
        found, lower = self._readings(word), word.lower()
        is_corrected = lower.endswith(("s", "men", "ing", "ed")) and found[0] not in self.stop_words
        is_corrected |= lower in MISREAD_VERBS
        return (*found, self.dictionary.get(lower, lower).lower()) if is_corrected else found


class _Format1German(_Format1, German):
    pass


class _Format1Turkish(_Format1, Turkish):
    pass


@cache
def format_1_language(code: str) -> Language:
    kinds = {"en": _Format1English, "de": _Format1German, "tr": _Format1Turkish}
    return kinds.get(code, _Format1)(code)
