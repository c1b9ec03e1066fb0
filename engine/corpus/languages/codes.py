"""The codes and names by which people call a language."""

from functools import cache

from mwe_explorer.engine.errors import ExplorerError

# Their rules need only its table, which is cached, and it is slow to import.
_READ_WITHOUT_SIMPLEMMA = ("en", "de")
# simplemma's tables that go by another code.
_TABLES = {"no": "nb", "fil": "tl"} | dict.fromkeys(("hr", "sr", "bs", "cnr"), "hbs")
_EVERYDAY_NAMES = {
    "bh": "Bihari",
    "crs": "Seselwa",
    "el": "Greek",
    "fy": "Frisian",
    "gd": "Scots Gaelic",
    "mfe": "Mauritian Creole",
    "nr": "Ndebele",
    "rm": "Rhaeto-Romance",
    "st": "Sesotho",
}
"""The registry lacks these."""


def standard_code(given: str) -> str:
    """Return the ISO 639 code for a code of two or three letters, a locale, or an English name."""
    name = _name_key(given)
    code = name.partition(" ")[0]
    if table_of(code) and name == code:
        return code
    if name in _codes_by_name() and not _is_code(name):  # ga is Irish, though Ga is a name too
        code = _codes_by_name()[name]
    elif len(code) > 3:  # a name and a place: Portuguese Brazil
        code = _codes_by_name().get(code, code)
    if table_of(code):
        return code
    if not _is_code(code):
        raise ExplorerError(
            f"Unknown language {given!r}. Give its ISO 639 code or its name in English, "
            "such as de, deu or German."
        )
    import langcodes

    return langcodes.Language.get(code).language or code


def _is_code(text: str) -> bool:
    import langcodes

    is_shaped_so = len(text) <= 3 and text.isalpha() and text.isascii()
    return is_shaped_so and text != "und" and langcodes.tag_is_valid(text)


def table_of(code: str) -> str | None:
    """simplemma's name for the language, if it has one."""
    if code in _READ_WITHOUT_SIMPLEMMA:
        return code
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code if code in SUPPORTED_LANGUAGES else _TABLES.get(code)


def share_lemmas(one: str, other: str) -> bool:
    """The identifier cannot tell Croatian from Bosnian, and the lemmatiser need not."""
    return (table_of(one) or one) == (table_of(other) or other)


def name_of(code: str) -> str:
    """Spell a language as *French (fr)*, or as its code alone where no name is known."""
    names = _names_by_code().get(code)
    return f"{names[0]} ({code})" if names else code


def _name_key(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


@cache
def _codes_by_name() -> dict[str, str]:
    """Where languages share a name, the one with a code of two letters has it."""
    codes = sorted(_names_by_code(), key=len, reverse=True)
    return {_name_key(name): code for code in codes for name in _names_by_code()[code]}


@cache
def _names_by_code() -> dict[str, list[str]]:
    """Read the English names in IANA's registry, less their remarks: *Malay (macrolanguage)*."""
    from langcodes.registry_parser import parse_registry

    names = {code: [name] for code, name in _EVERYDAY_NAMES.items()}
    for entry in parse_registry():  # type: ignore[no-untyped-call]
        if entry.get("Type") == "language" and "Deprecated" not in entry:
            registered = [name.partition(" (")[0] for name in entry["Description"]]
            names.setdefault(entry["Subtag"], []).extend(registered)
    return names
