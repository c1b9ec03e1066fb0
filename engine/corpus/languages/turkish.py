"""Turkish: the dotted and the dotless i are two letters, each with its own capital."""

from mwe_explorer.engine.corpus.languages.rules import Language

_SMALL = str.maketrans("İI", "iı")


class Turkish(Language):
    def readings(self, word: str) -> tuple[str, ...]:
        return super().readings(word.translate(_SMALL))
