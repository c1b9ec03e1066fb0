"""Which language a text is read in, and what its reader should know of that."""

from dataclasses import dataclass

from mwe_explorer.engine.corpus.languages import Language, language_of
from mwe_explorer.engine.corpus.languages.codes import name_of, share_lemmas
from mwe_explorer.engine.corpus.languages.detection import detect_language

_SAMPLE_CHARACTERS = 20_000


@dataclass(frozen=True)
class TextLanguage:
    code: str
    is_the_corpus: bool
    is_told: bool
    """False if the text is too short or too mixed, and so is taken to be like the corpus."""

    @property
    def name(self) -> str:
        return name_of(self.code).partition(" (")[0]

    def note(self, *, has_dictionary: bool) -> str | None:
        """Say how the text is read, unless it is plainly in the corpus's language."""
        if not self.is_told:
            return (
                "The text is too short or too mixed to tell its language, so it is read as "
                f"{self.name}."
            )
        if self.is_the_corpus:
            return None
        if has_dictionary:
            return (
                f"The text is read as {self.name}, with that language's dictionaries alone, since "
                "the corpus is in another."
            )
        return (
            f"The text is in {self.name}, which has no dictionary here, so its idioms cannot be "
            "found. Read it in a workspace that is built from texts in that language."
        )


def text_language(text: str, of_corpus: Language, given: str | None) -> TextLanguage:
    """Take the `given` language, or else the text's, or else the corpus's."""
    if given:
        language = language_of(given)
    elif detected := detect_language(text[:_SAMPLE_CHARACTERS]):
        language = language_of(detected.code)
    else:
        return TextLanguage(of_corpus.code, is_the_corpus=True, is_told=False)
    if share_lemmas(language.code, of_corpus.code):
        return TextLanguage(of_corpus.code, is_the_corpus=True, is_told=True)
    return TextLanguage(language.code, is_the_corpus=False, is_told=True)
