"""A dictionary's notation: *(as) easy as pie*, *beat about/around the bush*, *keep sb at bay*."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import islice, product

from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.limits import MAX_EXPRESSION_CHARACTERS, MAX_EXPRESSION_WORDS

GAP = "*"
_MOST_FORMS = 24
_QUOTED = re.compile(r'\s*["“„«]([^"“”«»]+)["”“»]\s*')
_LETTERS = "[a-zA-ZÀ-ÖØ-öø-ÿ]+"
_PLAIN = re.compile(f" *{_LETTERS}(?:(?: +|[-']){_LETTERS})* *")
_PLAIN_WORD = re.compile("(-?)([^ -]+)")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)?\.?"
_SLASHED = re.compile(rf"({_WORD}(?: ?/ ?{_WORD})+)")


@dataclass(frozen=True, slots=True)
class WrittenWord:
    text: str
    stars: int
    """How many `*` stand before it."""
    break_before: int


Form = tuple[WrittenWord, ...]


def unquoted(expression: str) -> str | None:
    """What stands between the quotation marks that ask for the exact words, if they are there."""
    return quoted[1] if (quoted := _QUOTED.fullmatch(expression)) else None


def forms_of(expression: str, language: Language) -> list[Form]:
    """Each way of choosing among its slashes and brackets, the fullest and first-named first."""
    as_written = words_of(expression, language.elisions)
    if not any(sign in expression for sign in "/([") and not _slots(language).search(expression):
        return [as_written]
    texts = _choices(_BRACKETS, _slots(language).sub(r"\1", expression))
    texts = [choice for text in texts for choice in _choices(_SLASHED, text)]
    forms = dict.fromkeys(_split(text, language.elisions) for text in texts[:_MOST_FORMS])
    # Where no phrase is left, the marks are the expression's own: "and/or".
    return [form for form in forms if len(form) > 1] or [as_written]


def words_of(expression: str, elisions: frozenset[str] = frozenset()) -> Form:
    """Its words, or an error that says why it is no expression."""
    if len(expression) > MAX_EXPRESSION_CHARACTERS:
        raise ExplorerError(
            f"An expression may have {MAX_EXPRESSION_CHARACTERS} characters at most. Shorten it."
        )
    words = _split(expression, elisions)
    if not 0 < len(words) <= MAX_EXPRESSION_WORDS + expression.count("/"):
        raise ExplorerError(
            f"{expression!r} has {len(words)} words. "
            f"Give an expression of 1 to {MAX_EXPRESSION_WORDS} words, such as 'red tape'."
        )
    return words


def _split(text: str, elisions: frozenset[str]) -> Form:
    if _PLAIN.fullmatch(text) and not (elisions and "'" in text):  # spares the tokeniser's arrays
        found = _PLAIN_WORD.findall(text)
        return tuple(WrittenWord(word, 0, Break.HYPHEN if hyphen else 0) for hyphen, word in found)
    tokens = tokenise(text.replace(GAP, " "), elisions)
    ends, breaks = [0, *tokens.ends.tolist()], [0, *tokens.breaks.tolist()]
    return tuple(
        WrittenWord(normal_form(word), text.count(GAP, end, start), before)
        for word, start, end, before in zip(
            tokens.words, tokens.starts.tolist(), ends, breaks, strict=False
        )
    )


def _choices(marked: re.Pattern[str], text: str) -> list[str]:
    def options(piece: str) -> list[str]:
        return [piece, ""] if marked is _BRACKETS else piece.split("/")

    pieces = [options(each) if at % 2 else [each] for at, each in enumerate(marked.split(text))]
    return ["".join(choice) for choice in islice(product(*pieces), _MOST_FORMS)]


@cache
def _slots(language: Language) -> re.Pattern[str]:
    """Placeholders that are listed for one slot: *someone or something*, *sb's/sth's*."""
    slot = rf"\b(?:{'|'.join(sorted(language.placeholders)) or '(?!)'})(?:['’]s)?\b\.?"
    between = "|".join([r"\s*/\s*", *(rf"\s+{word}\s+" for word in language.conjunctions)])
    return re.compile(rf"({slot})(?:(?:{between}){slot})+", re.IGNORECASE)
