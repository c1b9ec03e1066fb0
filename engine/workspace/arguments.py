"""What scripts pass to a workspace, checked as a command's flags are. It needs no numpy."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

from mwe_explorer.engine.errors import ExplorerError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

File = str | os.PathLike[str]
Files = File | Iterable[File]
_Options = TypeVar("_Options", bound="DataclassInstance")

note = logging.getLogger("mwe_explorer").info
"""Takes what a command would say on stderr."""


def keywords(kind: type[_Options], given: Mapping[str, Any], **fixed: Any) -> _Options:
    """The dataclass with these fields, or an error that names the keyword or value at fault."""
    types = {field.name: field.type for field in fields(kind)}
    check_names(given, types.keys() - fixed.keys())
    for name, value in given.items():
        wanted = types[name]
        if get_origin(wanted) is Literal:
            check_choice(name, value, get_args(wanted))
        elif value is None and type(None) in get_args(wanted):
            continue
        elif wanted in (int, int | None):
            check_count(name, "None" if value is None else value)
        elif wanted == float | None and not (isinstance(value, Real) and value == value):
            raise ExplorerError(f"{name} is {value!r}. Give a number.")
        elif wanted in (str, str | None) and not isinstance(value, str):
            raise ExplorerError(f"{name} is {value!r}. Give a text.")
        elif wanted in (bool, bool | None):
            check_choice(name, value, (True, False))
    return kind(**given, **fixed)


def check_names(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := sorted(set(given).difference(known)):
        raise ExplorerError(f"There is no keyword {unknown[0]!r}. Use {', '.join(sorted(known))}.")


def check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise ExplorerError(f"{name} is {value!r}. Give one of {', '.join(map(repr, choices))}.")


def check_count(name: str, value: Any) -> Any:
    if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
        raise ExplorerError(f"{name} is {value!r}. Give a whole number from 0, or leave it out.")
    return value


def paths_of(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else [*map(Path, files)]


def expressions_of(given: Iterable[str]) -> list[str]:
    """A single text is one expression."""
    expressions = [given] if isinstance(given, str) else list(given)
    if wrong := [each for each in expressions if not isinstance(each, str)]:
        raise ExplorerError(f"{wrong[0]!r} is not an expression. Give texts, such as 'red tape'.")
    return expressions
