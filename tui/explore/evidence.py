"""What the corpus says of an expression's meaning: its substitutes, neighbours and cosine."""

from collections.abc import Sequence

from rich.text import Text

from mwe_explorer.engine.compositionality.control import Control
from mwe_explorer.engine.ranking.detail import Detail
from mwe_explorer.engine.ranking.meaning import Meaning
from mwe_explorer.engine.ranking.neighbourhood import Neighbourhood
from mwe_explorer.tui.widgets.neighbours import Side, neighbour_bars
from mwe_explorer.tui.widgets.text import figure, plain, within, wrapped

_LOWEST, _HIGHEST = -0.2, 1.0
"""The ends of the scale of cosines. It is the same for every expression, to compare them by eye."""
_LONGEST_SCALE = 36
_ROOMY_SCALE = 18
_SHORTEST_SCALE = 12


def cosine_scale(detail: Detail, width: int) -> Text:
    """Draw the cosine as a point, beside a bracket for free phrases with as many uses."""
    if detail.cosine is None:
        return Text()
    value = Text.assemble("cosine ", (figure(detail.cosine).ljust(6), "strong"))
    if (control := detail.control) is None:
        return value
    ends = f"{figure(control.low)} to {figure(control.high)}"
    room = width - value.cell_len
    wording = f" free phrases with as many uses: {ends}"
    legend = plain(wording if len(wording) + _ROOMY_SCALE <= room else " free phrases", "literal")
    length = min(room - legend.cell_len, _LONGEST_SCALE)
    if length < _SHORTEST_SCALE:
        return value + plain(f"free: {ends}", "literal")
    return Text.assemble(value, _scale(detail.cosine, control, length), legend)


def _scale(cosine: float, control: Control, length: int) -> Text:
    def place(value: float) -> int:
        share = (value - _LOWEST) / (_HIGHEST - _LOWEST)
        return min(max(round(share * (length - 1)), 0), length - 1)

    low, median, high, own = map(place, (control.low, control.median, control.high, cosine))
    # Rounding must not put a cosine that lies outside the bracket on its end.
    if cosine < control.low and own == low:
        own, low = (own - 1, low) if own else (own, low + 1)
    elif cosine > control.high and own == high:
        own, high = (own + 1, high) if own < length - 1 else (own, high - 1)
    cells = [("─", "literal") if low <= at <= high else ("·", "faint") for at in range(length)]
    cells[median] = ("┼", "literal")
    cells[low] = ("├", "literal")
    cells[high] = ("┤", "literal")
    cells[own] = ("◆", "heading")
    return Text.assemble(*cells)


def substitutes(meaning: Meaning | None, width: int, height: int) -> list[Text]:
    """List the words and then the expressions, in exactly `height` lines so that nothing jumps."""
    lines: list[Text] = []
    if meaning and (meaning.substitutes or meaning.similar):
        words = [each.word for each in meaning.substitutes]
        lines += _listed(words, "strong", width, max(height - 1, 1) if meaning.similar else height)
        lines += _listed(
            [each.expression for each in meaning.similar], "", width, height - len(lines)
        )
    elif meaning and meaning.substitutes_reason:
        lines = wrapped(plain(meaning.substitutes_reason, "muted"), width)[:height]
    return lines + [Text()] * (height - len(lines))


def _listed(items: Sequence[str], role: str, width: int, height: int) -> list[Text]:
    """Fill lines with as many whole items as they hold."""
    lines: list[Text] = []
    for item in (plain(each, role) for each in items):
        if lines and lines[-1].cell_len + item.cell_len + 2 <= width:
            lines[-1] = Text.assemble(lines[-1], (", ", "muted"), item)
        elif len(lines) < height:
            lines.append(item)
        else:
            break
    return lines


def neighbours(near: Neighbourhood | None, width: int, height: int) -> list[Text]:
    if near is None:
        return []
    parts = " + ".join(part.word for part in near.parts) or "its parts"
    whole = Side("as a whole", near.neighbours, "idiomatic", near.neighbours_reason)
    composed = Side(parts, near.composed_neighbours, "literal", near.composed_neighbours_reason)
    return neighbour_bars(whole, composed, width, height)


def part_cosines(near: Neighbourhood | None, width: int) -> list[Text]:
    if near is None or not near.parts:
        return []
    parts = Text(", ").join(
        Text.assemble(plain(part.word), (f" {figure(part.similarity)}", "muted"))
        for part in near.parts
    )
    leads = ("similarity to each part: ", "similarity to ", "to ")
    return [within(width, *(Text.assemble((lead, "muted"), parts) for lead in leads))]
