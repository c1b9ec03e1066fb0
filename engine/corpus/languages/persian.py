"""Persian: the non-joiner is often left out, and two letters are typed in their Arabic forms."""

from mwe_explorer.engine.corpus.languages.rules import Language


class Persian(Language):
    accents = ""
    letter_forms = str.maketrans("يك", "یک")

    def _spellings(self, word: str) -> list[str]:
        plain = self.usual(word)
        parted = (f"{plain[:at]}\u200c{plain[at:]}" for at in range(1, len(plain)))
        return [next(filter(self.knows, parted), plain)]
