"""One expression: its predictions, its likely types, and what pushes the prediction."""

from rich.text import Text

from mwe_explorer.engine.complexity.explanation import Explanation, Factor
from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import READERS, Readers, readers_name
from mwe_explorer.tui.widgets.text import (
    cell,
    figure,
    fit,
    interval,
    plain,
    rule,
    side_by_side,
    wrapped,
)

_WIDEST = 120
_FULL_BAR = 0.5
"""Hardly any prediction is higher."""
_FULL_EFFECT = 0.05
_ROOMY = 23
_SCORES_WIDTH = 37
"""This holds the readers' name, their score and its interval."""
_NO_NUMBER = "Idiomatic, so it gets no number. It may be hard, however easy its words are."


def explanation_lines(
    said: Explanation, context: str | None, readers: Readers, width: int, height: int
) -> list[Text]:
    """Draw an explanation. What matters most comes first, since a small window cuts off the end."""
    room = min(width, _WIDEST)
    left = max((room - 3) // 2, _SCORES_WIDTH)
    right = max(room - 3 - left, 0)
    is_roomy = height >= _ROOMY
    gap = [Text()] if is_roomy else []
    lines = [rule(width, said.expression, type_named(said.type).short_name)]
    if said.signal:
        meaning = plain(f": {said.meaning}" if said.meaning else "", "strong")
        source = plain(f" · {said.meaning_source}", "muted")
        lines += wrapped(plain(f"! {said.signal.capitalize()}", "warning") + meaning + source, room)
    if context:
        lines += _sentence(said.expression, context, room, 3 if is_roomy else 1)
    halves = [(_predictions(said, readers, left), left), (_types(said, right), right)]
    lines += [*side_by_side(halves, gap=3), *gap]
    notes = {"To simplify": said.advice}
    # The factors and the words explain a score, and an idiom is shown without one.
    if not said.idiomatic:
        lines += [*_factors(said, room, is_roomy), *gap]
        words = (f"{word.word} {figure(word.complexity)}" for word in said.words)
        notes = {"Word by word": " · ".join(words), **notes}
    for title, text in notes.items():
        lines += wrapped(Text.assemble((f"{title}: ", "muted"), plain(text)), room)
    return lines


def thin_bar(share: float, width: int, role: str) -> Text:
    """Draw a bar to the nearest half cell, as a line: blocks would merge with the next row's."""
    whole, half = divmod(round(min(max(share, 0), 1) * max(width, 0) * 2), 2)
    return cell("━" * whole + "╸" * half, width, role)


def _sentence(expression: str, context: str, width: int, height: int) -> list[Text]:
    """Show as much of the context as fits, with the expression in sight."""
    before, found, after = " ".join(context.split()).partition(expression)
    room = width * height
    if found and len(before) > room // 2:
        before = "…" + before[-room // 2 :]
    line = plain(before[:room], "muted") + plain(found, "heading") + plain(after[:room], "muted")
    return [fit(line, width)] if height == 1 else wrapped(line, width)[:height]


def _predictions(said: Explanation, chosen: Readers, width: int) -> list[Text]:
    if said.idiomatic:
        return wrapped(plain(_NO_NUMBER), width)
    lines = [cell("share who find it hard, 90% interval", width, "muted")]
    for readers in READERS:
        role = "heading" if readers == chosen else ""
        score = said.score(readers)
        lines.append(
            Text.assemble(
                cell(readers_name(readers), 19, role),
                cell(figure(score), 5, role),
                cell(interval(said.interval(readers)), 13, "muted"),
                thin_bar((score or 0) / _FULL_BAR, width - _SCORES_WIDTH, role or "muted"),
            )
        )
    return lines


def _types(said: Explanation, width: int) -> list[Text]:
    return [cell("likely types", width, "muted")] + [
        Text.assemble(
            cell(type_named(likely.type).short_name, 14),
            cell(f"{likely.probability:.0%} ", 5, align="right"),
            thin_bar(likely.probability, width - 19, "muted"),
        )
        for likely in said.likely_types[: len(READERS)]
    ]


def _factors(said: Explanation, width: int, is_roomy: bool) -> list[Text]:
    arm = 4 if width < 90 else 10
    longest = max([_FULL_EFFECT, *(abs(factor.effect or 0) for factor in said.factors)])
    arrows = f"{'◂ easier' if arm > 8 else '◂':>{arm}} {'harder ▸' if arm > 8 else '▸':<{arm}}"
    title = "feature" if arm > 8 else "easier or harder"
    head = plain(f"{title:<17}{arrows} effect  value", "muted")
    lines = [head]
    for factor in said.factors:
        start = _push(factor, longest, arm)
        value = plain(factor.value)
        room = width - start.cell_len
        values = wrapped(value, room) if is_roomy else [value]
        lines += side_by_side([([start], start.cell_len), (values, room)], gap=0)
    return lines


def _push(factor: Factor, longest: float, arm: int) -> Text:
    effect = factor.effect or 0
    push = "━" * round(abs(effect) / longest * arm)
    role = "muted" if not push else "bad" if effect > 0 else "good"
    return Text.assemble(
        cell(factor.feature, 17),
        cell(push if effect < 0 else "", arm, role, "right"),
        ("│", "faint"),
        cell(push if effect > 0 else "", arm, role),
        cell(f"{effect:+z.3f}" if round(effect, 3) else "0", 7, role, "right"),
        "  ",
    )
