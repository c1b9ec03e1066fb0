"""Turkish: the dotted and the dotless i are two letters, each with its own capital."""

from mwe_explorer.engine.corpus.languages.rules import Language

_SMALL = str.maketrans("İI", "iı")


class Turkish(Language):
    accents = ""
    letter_forms = str.maketrans("șȘ", "şŞ")

    def knows(self, word: str) -> bool:
        return super().knows(word.replace("i\u0307", "i"))  # what lower() makes of İ

    def _readings(self, word: str) -> tuple[str, ...]:
        return super()._readings(word.translate(_SMALL))
