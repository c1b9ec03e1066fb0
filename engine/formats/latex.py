"""LaTeX tables in the style of booktabs, written so that text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence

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
    }
)
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_LIGATURES = re.compile(r"([-,'])(?=\1)")
_DIGITS = 3


def latex_lines(
    columns: Sequence[str], rows: Iterable[Sequence[object]], digits: int | None
) -> Iterator[str]:
    """A `tabular`, whose columns of numbers are set to the right."""
    body, digits = list(rows), _DIGITS if digits is None else digits
    is_numeric = [any(type(row[at]) in (int, float) for row in body) for at in range(len(columns))]
    yield f"\\begin{{tabular}}{{{''.join('lr'[each] for each in is_numeric)}}}\n\\toprule\n"
    yield _row(columns, digits) + "\\midrule\n"
    yield from (_row(row, digits) for row in body)
    yield "\\bottomrule\n\\end{tabular}\n"


def _row(values: Iterable[object], digits: int) -> str:
    line = " & ".join(_cell(value, digits) for value in values)
    # These would be read as an argument of the rule, or the line break, before them.
    return "{}" * line.lstrip().startswith(("[", "(", "*")) + line + " \\\\\n"


def _cell(value: object, digits: int) -> str:
    if value is None:
        return "--"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        text = f"{value:z.{digits}f}" if isinstance(value, float) else str(value)
        return f"${text}$" if text.startswith("-") else text
    if isinstance(value, dict):
        return " ".join(_cell(each, digits) for each in value.values())
    if isinstance(value, list):
        text = ", ".join(_cell(each, digits) for each in value)
        return f"[{text}]" if value and isinstance(value[0], int | float) else text
    return _LIGATURES.sub(r"\1{}", _CONTROLS.sub(" ", str(value)).translate(_ESCAPES))
