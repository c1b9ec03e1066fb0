"""Language rules. To add a language, subclass `Language` in a file here and list it below."""

from functools import cache

from mwe_explorer.engine.corpus.languages.english import English
from mwe_explorer.engine.corpus.languages.german import German
from mwe_explorer.engine.corpus.languages.rules import Language
from mwe_explorer.engine.corpus.languages.turkish import Turkish
from mwe_explorer.engine.errors import ExplorerError

__all__ = ["Language", "language_of"]

_WITH_RULES = {"en": English, "de": German, "tr": Turkish}


@cache
def language_of(code: str) -> Language:
    """The rules for an ISO 639 code, in any letter case and with or without a region."""
    plain = code.strip().lower().replace("_", "-").partition("-")[0]
    if plain in _WITH_RULES:
        return _WITH_RULES[plain](plain)
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if plain not in SUPPORTED_LANGUAGES:
        known = " ".join(sorted(SUPPORTED_LANGUAGES))
        raise ExplorerError(f"Unknown language {code!r}. Give one of these codes: {known}.")
    return Language(plain)
