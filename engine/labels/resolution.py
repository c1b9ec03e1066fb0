"""From a file or a mapping to gold with one judgement for each expression.

Two spellings are the same expression if their patterns have the same key.
"""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from pathlib import Path

import numpy as np

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.gold import GoldList, Judgement, rating_scale, read_gold
from mwe_explorer.engine.formats.labels import label_of
from mwe_explorer.engine.plurals import counted

GoldSource = str | os.PathLike[str] | Mapping[str, object] | GoldList


def resolve(
    source: GoldSource, key_of: Callable[[str], str], name: str = "The list of labels"
) -> GoldList:
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        source, name = read_gold(path), path.name
    elif not isinstance(source, GoldList):
        source = gold_of_mapping(source)
    items = distinct(source.items, key_of, name)
    if not (repeats := len(source.items) - len(items)):
        return source
    note = f"Left out {counted(repeats, 'row')}: another form of an earlier expression."
    return replace(source, items=items, notes=(*source.notes, note))


def distinct(
    items: Iterable[Judgement], key_of: Callable[[str], str], name: str
) -> tuple[Judgement, ...]:
    """The first row for each expression. A later one that disagrees with it is an error."""
    firsts: dict[str, Judgement] = {}
    for item in items:
        first = firsts.setdefault(key_of(item.expression), item)
        if (first.idiomatic, first.rating) != (item.idiomatic, item.rating):
            here, there = (
                (f", line {item.line}", f" on line {first.line}") if item.line else ("", "")
            )
            raise ExplorerError(
                f"{name}{here}: {item.expression!r} is judged differently from "
                f"{first.expression!r}{there}, which is the same expression; keep one of them"
            )
    return tuple(firsts.values())


def gold_of_mapping(mapping: Mapping[str, object]) -> GoldList:
    """Values mean what they do in a file: labels, or else ratings on which high is literal."""
    pairs = dict(mapping).items()  # which takes a pandas.Series too
    given = {text: value for text, value in pairs if not _is_missing(value)}
    if not given or not all(isinstance(text, str) for text in given):
        raise ExplorerError("Give a mapping from expressions to labels, as {'red tape': True}.")
    ratings = {text: float(value) for text, value in given.items() if isinstance(value, Real)}
    if len(ratings) < len(given) or set(ratings.values()) <= {0, 1}:
        return GoldList(tuple(Judgement(text, _label(text, v)) for text, v in given.items()))
    if not all(map(math.isfinite, ratings.values())):
        raise ExplorerError("One rating is infinite. Give numbers on one scale.")
    cut = sum(rating_scale(list(ratings.values()))) / 2
    items = tuple(Judgement(text, rating < cut, rating) for text, rating in ratings.items())
    return GoldList(items, graded=True, cut=cut)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float | np.floating) and math.isnan(value))


def _label(expression: str, value: object) -> bool:
    if (label := label_of(str(value))) is None:
        raise ExplorerError(
            f"{expression!r} has the label {value!r}. Give True or 'idiomatic', "
            "False or 'literal', or a rating for every expression."
        )
    return label
