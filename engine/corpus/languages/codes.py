"""The codes and names by which people call a language."""

from functools import cache

from mwe_explorer.engine.errors import ExplorerError

# Their rules need only its table, which is cached, and it is slow to import.
_READ_WITHOUT_SIMPLEMMA = ("en", "de")
# simplemma's tables that go by another code.
_TABLES = {"no": "nb", "fil": "tl"} | dict.fromkeys(("hr", "sr", "bs", "cnr"), "hbs")
_WITHDRAWN = {"iw": "he", "jw": "jv"}


def standard_code(given: str) -> str:
    """The ISO 639 code for a code of two or three letters, a locale, or a name in English."""
    name = " ".join(given.lower().replace("_", " ").replace("-", " ").split())
    code = name.partition(" ")[0]
    if table_of(code):
        return code
    import langcodes

    code = codes_by_name().get(name) or codes_by_name().get(code, code)
    if (
        len(code) > 3
        or code == "und"
        or not code.isalpha()
        or not code.isascii()
        or not langcodes.tag_is_valid(code)
    ):
        raise ExplorerError(
            f"Unknown language {given!r}. Give its ISO 639 code or its name in English, "
            "such as de, deu or German."
        )
    return langcodes.Language.get(code).language or code


def table_of(code: str) -> str | None:
    """simplemma's name for the language, if it has one."""
    if code in _READ_WITHOUT_SIMPLEMMA:
        return code
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code if code in SUPPORTED_LANGUAGES else _TABLES.get(code)


def name_of(code: str) -> str:
    """As *French (fr)*, or the code alone where no name is known."""
    names = (name for name, its in codes_by_name().items() if its == code)
    return f"{name.title()} ({code})" if (name := next(names, None)) else code


@cache
def codes_by_name() -> dict[str, str]:
    import pycld2

    return {
        name.lower().replace("_", " "): _WITHDRAWN.get(code, code.partition("-")[0])
        for name, code in pycld2.LANGUAGES
        if name in pycld2.DETECTED_LANGUAGES and not name.startswith("X_")
    }
