"""Language rules. To add a language, subclass `Language` in a file here and list it below."""

from functools import cache

from mwe_explorer.engine.corpus.languages.codes import standard_code
from mwe_explorer.engine.corpus.languages.english import English
from mwe_explorer.engine.corpus.languages.french import French
from mwe_explorer.engine.corpus.languages.german import German
from mwe_explorer.engine.corpus.languages.italian import Italian
from mwe_explorer.engine.corpus.languages.persian import Persian
from mwe_explorer.engine.corpus.languages.portuguese import Portuguese
from mwe_explorer.engine.corpus.languages.rules import Language
from mwe_explorer.engine.corpus.languages.russian import Russian
from mwe_explorer.engine.corpus.languages.spanish import Spanish
from mwe_explorer.engine.corpus.languages.turkish import Turkish

__all__ = ["Language", "language_of"]

_WITH_RULES: dict[str, type[Language]] = {
    "de": German,
    "en": English,
    "es": Spanish,
    "fa": Persian,
    "fr": French,
    "it": Italian,
    "pt": Portuguese,
    "ru": Russian,
    "tr": Turkish,
}


def language_of(name: str) -> Language:
    """The rules for a language's code or English name, in any letter case."""
    return _rules(name if name in _WITH_RULES else standard_code(name))


@cache
def _rules(code: str) -> Language:
    return _WITH_RULES.get(code, Language)(code)
