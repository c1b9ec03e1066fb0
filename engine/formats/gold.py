"""Gold lists: labels, votes or graded ratings."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats import labels
from mwe_explorer.engine.formats.cells import is_missing, name_key, parse_number, parse_truth
from mwe_explorer.engine.formats.expression_column import (
    HEADER_NAMES,
    LeftOut,
    expression_columns,
    expression_rows,
    other_columns,
    plain_key,
    spaced,
)
from mwe_explorer.engine.formats.judges import Panel, direction, panel_of
from mwe_explorer.engine.formats.rows import is_value, mostly
from mwe_explorer.engine.formats.table import Sheet, read_table
from mwe_explorer.engine.formats.votes import (
    LABELLER_NAMES,
    MAJORITY,
    SETTLED,
    Vote,
    majority,
    votes_in,
)

_USUAL_SCALE_TOPS = (1, 5, 6, 7, 10, 100)
_ENOUGH_TO_SHOW_THE_SCALE = 20


@dataclass(frozen=True, slots=True)
class Judgement:
    expression: str
    idiomatic: bool
    """Whether it is non-compositional."""
    rating: float | None = None
    """High is compositional, whichever way the file ran."""
    line: int = 0


@dataclass(frozen=True)
class GoldList:
    items: tuple[Judgement, ...]
    graded: bool = False
    cut: float | None = None
    """Ratings strictly below it are non-compositional."""
    notes: tuple[str, ...] = ()
    votes: tuple[Vote, ...] = ()
    """The labels that `items` were decided by."""


def read_gold(
    path: Path, *, reverse: bool = False, cut: float | None = None, encoding: str | None = None
) -> GoldList:
    """Read judgements. `cut` is on the file's own scale; `reverse` turns them all round."""
    if cut is not None and not math.isfinite(cut):
        raise ExplorerError(f"cannot cut ratings at {cut}; give a number on their scale")
    left_out = LeftOut()
    sheet, gold = _read(path, reverse, cut, encoding, left_out)
    if not gold.items:
        raise _no_rows(sheet, left_out)
    items = _distinct(sheet, gold.items, left_out)
    notes = [*sheet.notes, *gold.notes, *left_out.notes()]
    judges = {vote.labeller.casefold() for vote in gold.votes} - {"", SETTLED, MAJORITY}
    if len(judges) > 1:
        notes.insert(len(sheet.notes), f"Took the majority of {len(judges)} judges' votes.")
    if cut is not None and not gold.graded:
        notes.append("The file has labels, not ratings, so --cut has no effect.")
    return replace(gold, items=items, notes=tuple(notes))


def read_votes(
    path: Path, *, reverse: bool = False, encoding: str | None = None
) -> tuple[list[Vote], list[str]]:
    """Each labeller's own labels in a gold list, and notes on how they were read."""
    left_out = LeftOut()
    sheet, gold = _read(path, reverse, None, encoding, left_out, by_judge=True)
    left_out.pop("tied votes", None)
    votes = list(gold.votes or (Vote(i.expression, i.idiomatic, line=i.line) for i in gold.items))
    if sheet.column(*LABELLER_NAMES) is not None and any(vote.labeller for vote in votes):
        own = [vote for vote in votes if vote.labeller.casefold() not in ("", MAJORITY)]
        if len(own) < len(votes):
            left_out["not one labeller's own"] += len(votes) - len(own)
        votes = own
    if not votes:
        raise _no_rows(sheet, left_out)
    return votes, [*sheet.notes, *gold.notes, *left_out.notes()]


def _read(
    path: Path,
    reverse: bool,
    cut: float | None,
    encoding: str | None,
    left_out: LeftOut,
    *,
    by_judge: bool = False,
) -> tuple[Sheet, GoldList]:
    table = read_table(path, names=HEADER_NAMES, labels=labels.LABEL_WORDS, encoding=encoding)
    sheet, expressions = expression_rows(table, left_out)
    expressions = [spaced(expression) for expression in expressions]
    if not sheet.rows:
        return sheet, GoldList(())
    panel = panel_of(sheet)
    is_by_panel = panel.judges and (by_judge or panel.settling is not None)
    columns = panel.judges if is_by_panel else _judgement_columns(sheet, panel)
    if not columns:
        return sheet, GoldList(())
    if len(columns) == 1 and _holds_ratings(sheet, columns[0]):
        return sheet, _from_ratings(sheet, expressions, columns[0], reverse, cut, left_out)
    sheet = replace(sheet, notes=(*sheet.notes, *panel.notes(sheet)))
    return sheet, _from_labels(sheet, expressions, columns, panel.settling, reverse, left_out)


def _no_rows(sheet: Sheet, left_out: LeftOut) -> ExplorerError:
    return sheet.error(
        f"no usable rows{left_out.summary()}; give each expression a label or a rating, "
        "after a tab, comma or semicolon"
    )


def _judgement_columns(sheet: Sheet, panel: Panel) -> list[int]:
    """One column of labels or ratings, or several of votes."""
    # A mean of the votes, though it is derived from them, is a rating.
    derived = [column for column in panel.derived if not _holds_ratings(sheet, column)]
    taken = (*expression_columns(sheet), *derived, panel.settling)
    headed = [column for column in range(len(sheet.header)) if column not in taken]
    telling = [column for column in headed if direction(sheet, column) is not None]
    telling.sort(key=lambda column: name_key(sheet.header[column]) not in labels.LABEL_WORDS)
    if len(telling) > 2 and all(_holds_truths(sheet, column) for column in telling):
        return telling
    named = [
        column
        for column in (
            *map(sheet.column, labels.LABEL_NAMES),
            *telling,
            sheet.column("rating", "mean rating", "mean", "average"),
        )
        if column is not None and column not in taken
    ]
    if named:
        return [next((c for c in named if any(row.cell(c) for row in sheet.rows)), named[0])]
    others = [c for c in other_columns(sheet) if c not in (*taken, *panel.derived)]
    worded = [
        c for c in others if mostly(lambda x: name_key(x) in labels.LABEL_WORDS, sheet.rows, c)
    ]
    if worded:
        return worded
    if (score := sheet.column("score")) is not None:
        return [score]
    if votes := [column for column in others if _holds_truths(sheet, column)]:
        return votes
    numeric = [column for column in others if mostly(is_value, sheet.rows, column)]
    if len(numeric) > 1:
        raise sheet.error("several columns hold numbers; head the one to use 'rating' or 'label'")
    return numeric or others[:1]


def _holds_truths(sheet: Sheet, column: int) -> bool:
    is_truth = mostly(lambda cell: parse_truth(cell) is not None, sheet.rows, column)
    return is_truth and not _holds_ratings(sheet, column)


def _holds_ratings(sheet: Sheet, column: int) -> bool:
    cells = [cell for row in sheet.rows if not is_missing(cell := row.cell(column))]
    numbers = [number for cell in cells if (number := parse_number(cell)) is not None]
    beyond = [number for number in numbers if number not in (0, 1)]
    # One 2 or 11 among many zeros and ones is a slip of the finger, not a scale.
    slip = len(beyond) == 1 and beyond[0] > 1 and len(numbers) > 4
    return 2 * len(numbers) > len(cells) and bool(beyond) and not slip


def _from_labels(
    sheet: Sheet,
    expressions: Sequence[str],
    columns: list[int],
    settling: int | None,
    reverse: bool,
    left_out: LeftOut,
) -> GoldList:
    votes, meanings = votes_in(sheet, expressions, columns, settling, reverse, left_out)
    # The votes on one item: a row's or, if a column names the labellers, all rows' on it.
    by_item: dict[object, list[Vote]] = {}
    for vote in votes:
        spelling = plain_key(vote.expression)
        is_named = len(columns) == 1 and (vote.labeller or settling is not None)
        by_item.setdefault(spelling if is_named else (spelling, vote.line), []).append(vote)
    items = []
    for cast in by_item.values():
        by_labeller: dict[str, Vote] = {}
        for vote in cast:
            first = by_labeller.setdefault(vote.labeller.casefold(), vote)
            if first.idiomatic != vote.idiomatic:
                raise _judged_differently(sheet, vote, first)
        deciding = [by_labeller[SETTLED]] if SETTLED in by_labeller else by_labeller.values()
        if (label := majority([vote.idiomatic for vote in deciding])) is None:
            left_out["tied votes"] += 1
        else:
            items.append(Judgement(cast[0].expression, label, line=cast[0].line))
    notes = [labels.explain_labels(meanings, "idiomatic", "literal")]
    if not reverse and any(map(is_value, meanings)):
        notes[0] += " --reverse swaps them."
    return GoldList(tuple(items), notes=tuple(notes), votes=tuple(votes))


def _from_ratings(
    sheet: Sheet,
    expressions: Sequence[str],
    column: int,
    reverse: bool,
    cut: float | None,
    left_out: LeftOut,
) -> GoldList:
    ratings = sheet.numbers(column)
    low, high = rating_scale([rating for rating in ratings if rating is not None])
    cut = (low + high) / 2 if cut is None else cut
    turned = bool(direction(sheet, column)) != reverse

    def oriented(rating: float) -> float:
        return low + high - rating if turned else rating

    items = []
    for row, expression, rating in zip(sheet.rows, expressions, ratings, strict=True):
        if rating is None:
            left_out["no rating"] += 1
        else:
            value = oriented(rating)
            items.append(Judgement(expression, value < oriented(cut), value, row.line))
    source = f" in {sheet.header[column]!r}" if sheet.header else ""
    top, side = ("idiomatic", "above") if turned else ("literal", "below")
    notes = (
        f"Read the ratings{source} as a scale from {low:g} to {high:g} on which high is {top}"
        + ("." if reverse else "; --reverse turns it round."),
        f"Ratings {side} {cut:g} count as idiomatic; --cut moves that.",
    )
    return GoldList(tuple(items), graded=True, cut=oriented(cut), notes=notes)


def rating_scale(ratings: Sequence[float]) -> tuple[float, float]:
    """The ends of the usual rating scale that holds these ratings most snugly."""
    least, most = min(ratings), max(ratings)
    if least < 0:
        reach = math.ceil(max(-least, most))
        return -reach, reach
    whole = all(rating.is_integer() for rating in ratings)
    top = next((top for top in _USUAL_SCALE_TOPS if most <= top), math.ceil(most))
    if most < 10 and len(ratings) >= _ENOUGH_TO_SHOW_THE_SCALE and whole:
        top = int(most)
    # Mean ratings out of 5 start at 0, after Reddy et al. (2011); Likert scales start at 1.
    from_one = least >= 1 and top <= 10 and (whole or least == 1 or top in (6, 7))
    return int(from_one), top


def _distinct(sheet: Sheet, items: Iterable[Judgement], left_out: LeftOut) -> tuple[Judgement, ...]:
    kept: dict[str, Judgement] = {}
    for item in items:
        first = kept.setdefault(plain_key(item.expression), item)
        if first is item:
            continue
        if (first.idiomatic, first.rating) == (item.idiomatic, item.rating):
            left_out["the same as an earlier row"] += 1
        else:
            raise _judged_differently(sheet, item, first)
    return tuple(kept.values())


def _judged_differently(
    sheet: Sheet, row: Judgement | Vote, first: Judgement | Vote
) -> ExplorerError:
    return ExplorerError(
        f"{sheet.name}, line {row.line}: {row.expression!r} is judged differently "
        f"on line {first.line}; keep one of them"
    )
