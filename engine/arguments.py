"""What scripts pass to a workspace, checked as a command's flags are. It needs no numpy."""

import functools
import inspect
import math
import os
from collections.abc import Callable, Iterable
from numbers import Integral, Real
from pathlib import Path
from typing import Literal, ParamSpec, TypeVar, get_args, get_origin

from mwe_explorer.engine.errors import WrongCallError
from mwe_explorer.engine.notes import notes

File = str | os.PathLike[str]
Files = File | Iterable[File]
Expressions = Iterable[str] | os.PathLike[str]
"""Several expressions, a single one, or the `Path` of a file that lists them."""
StopWords = Iterable[str] | os.PathLike[str]

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def checked(method: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Make a method refuse a count, number, text, switch or choice that its signature rules out."""
    signature = inspect.signature(method)

    @functools.wraps(method)
    def with_checks(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
        for name, value in signature.bind(*args, **kwargs).arguments.items():
            if remedy := _remedy(value, signature.parameters[name].annotation):
                raise WrongCallError(f"{name} is {value!r}. {remedy}")
        return method(*args, **kwargs)

    return with_checks


def _remedy(value: object, wanted: object) -> str | None:
    if type(None) in get_args(wanted) and len(get_args(wanted)) == 2:
        return None if value is None else _remedy(value, get_args(wanted)[0])
    if get_origin(wanted) is Literal or wanted is bool:
        choices = get_args(wanted) or (True, False)
        return None if value in choices else f"Give one of {', '.join(map(repr, choices))}."
    if wanted is int and not (isinstance(value, Integral) and int(value) >= 0):
        return "Give a whole number from 0, or leave it out."
    if wanted is float and not (isinstance(value, Real) and not math.isnan(value)):
        return "Give a number."
    if wanted is str and not isinstance(value, str):
        return "Give a text."
    return None


def paths_of(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else [*map(Path, files)]


def expressions_of(given: Expressions, encoding: str | None = None) -> list[str]:
    if isinstance(given, os.PathLike):
        from mwe_explorer.engine.formats.lists import read_expressions

        listed = read_expressions(Path(given), encoding=encoding)
        notes(listed.notes)
        return list(listed.expressions)
    expressions = [given] if isinstance(given, str) else list(given)
    if wrong := [each for each in expressions if not isinstance(each, str)]:
        raise WrongCallError(f"{wrong[0]!r} is not an expression. Give texts, such as 'red tape'.")
    return expressions
