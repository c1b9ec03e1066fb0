"""Text for LaTeX: escaped so that it stays text, with what its letters need, and its width."""

import re
import unicodedata

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "−": "$-$",
    }
)
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_LIGATURES = re.compile(r"([-,'])(?=\1)")

# The letters that pdfLaTeX can set in each of the two font encodings.
_T1 = " -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-țẞ‐-‖‘-‚“-„†-•…‰‹›€№™←-↓−"
_T2A = "Ѐ-џҐ-ғҖ-ҝҠ-ҥҪ-ҫҮ-ҳҶ-һӀ-ӂӐ-ӟӢ-өӬ-ӵӸ-ӹ"
_CYRILLIC = re.compile(f"[{_T2A}]+(?:[ ,.-]+[{_T2A}]+)*")
_BEYOND_PDFLATEX = re.compile(f"[^\n{_T1}{_T2A}]")

CYRILLIC_COMMAND = (
    r"\providecommand{\textcyr}[1]"
    r"{{\ifcsname T@T2A\endcsname\fontencoding{T2A}\selectfont\fi#1}}"
)
"""pdfLaTeX has to change fonts for Cyrillic. LuaLaTeX and XeLaTeX, which have no T2A, do not."""

_UNBROKEN = re.compile(r"\S{15,}")
_PIECE = re.compile(r".{2,22}?[/_.-]|.{1,22}$|.{12}")
"""A long word breaks after a sign within it. Only one that no column could hold is cut anywhere."""
_BREAK = "\0"

_EMS = {
    " !'(),./:;[]fijlrtI’‘": 0.36,
    '0123456789acegosz-–$*?"': 0.5,
    "bdhknpquvxy": 0.56,
    "mM%W@&…—жмфшщыюЖМФШЩЫЮ": 0.9,
}
_EM_OF = {character: ems for characters, ems in _EMS.items() for character in characters}


def cleaned(text: str) -> str:
    """Put it on one line, with accents joined to their letters, as pdfLaTeX needs them."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _CONTROLS.sub(" ", text)))


def escaped(text: str, *, may_break: bool = False) -> str:
    """Escape `cleaned` text. With `may_break`, a long word such as a path can run over lines."""
    if may_break:
        text = _UNBROKEN.sub(lambda word: _BREAK.join(_PIECE.findall(word[0])), text)
    text = _LIGATURES.sub(r"\1{}", text.translate(_ESCAPES))
    return _CYRILLIC.sub(r"\\textcyr{\g<0>}", text).replace(_BREAK, r"\allowbreak{}")


def has_cyrillic(source: str) -> bool:
    return _CYRILLIC.search(source) is not None


def requirement(source: str) -> str | None:
    """Say what the source needs, if the preamble that the manual gives will not do."""
    if beyond := sorted(set(_BEYOND_PDFLATEX.findall(source))):
        return (
            f"pdfLaTeX cannot set {' '.join(beyond[:5])}. Use LuaLaTeX or XeLaTeX, with "
            r"\usepackage{fontspec} in place of fontenc, and a \setmainfont that has them."
        )
    return r"The Cyrillic needs \usepackage[T2A,T1]{fontenc}." if has_cyrillic(source) else None


def width(text: str) -> float:
    """Estimate the text's width in ems of Computer Modern, erring on the wide side."""
    return sum(_EM_OF.get(character) or _other_width(character) for character in text)


def widest_word(text: str) -> float:
    """Return the width of the widest stretch that `escaped` leaves with no place to break."""
    broken = _UNBROKEN.sub(lambda word: " ".join(_PIECE.findall(word[0])), text)
    return max(map(width, broken.split()), default=0)


def _other_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.58 if character.islower() and character != "w" else 0.78
