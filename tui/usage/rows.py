"""A use as a row of the list, and in its wider context."""

from rich.text import Text

from mwe_explorer.engine.usage.report import ClassifiedUses, Order
from mwe_explorer.tui.widgets.concordance import concordance_line
from mwe_explorer.tui.widgets.text import (
    cell,
    chance,
    figure,
    mark,
    plain,
    rule,
    spread,
    verdict_mark,
    wrapped,
)

_LABEL = 12
_ROOM_FOR_WORDS = 110
_CELLS_A_WORD = 6
_BRIEFLY = {"idiomatic": "idiom", "literal": "lit."}


def header(classified: ClassifiedUses, order: Order, width: int) -> Text:
    is_guess = classified.report.basis == "guess"
    names = "label".ljust(_LABEL) + ("nearness" if is_guess else "predicted")
    note = "a guess: nearest the parts first" if is_guess and order != "corpus order" else order
    return spread(plain(names, "muted"), plain(note, "muted"), width)


def use_row(classified: ClassifiedUses, row: int, width: int) -> Text:
    predicted = _prediction(classified, row, in_words=width >= _ROOM_FOR_WORDS)
    room = width - _LABEL - predicted.cell_len
    line = classified.uses.line(row, room // _CELLS_A_WORD)
    quoted = concordance_line(line, room, len(classified.report.expression))
    return Text.assemble(_label(classified, row), predicted, quoted)


def context(classified: ClassifiedUses, row: int, width: int, height: int) -> list[Text]:
    """Show as many words around a use as fit, under a line that says why it came up."""
    for words in range(max(width * height // _CELLS_A_WORD // 2, 1), 0, -1):
        line = classified.uses.line(row, words)
        text = Text.assemble(plain(line.left), plain(line.match, "chosen"), plain(line.right))
        if len(lines := wrapped(text, width - 2)) < height:
            break
    return [rule(width, _question(classified, row), line.source), *(Text(" ") + x for x in lines)]


def _question(classified: ClassifiedUses, row: int) -> str:
    if row in classified.answers:
        use = classified.answers[row]
        origin = {"user": "", "imported": " (imported)", "demo": " (model-labelled)"}[use.origin]
        return f"{str(use.answer).title()}{origin}"
    deal = classified.deal
    return "Literal or idiomatic?" + (f" ({deal.reason})" if deal and deal.row == row else "")


def _label(classified: ClassifiedUses, row: int) -> Text:
    answer = classified.answer(row)
    if answer is None or answer == "skipped":
        return cell("  skipped" if answer else "", _LABEL, "muted")
    return Text.assemble(mark(answer == "idiomatic"), " ", cell(answer, _LABEL - 2, answer))


def _prediction(classified: ClassifiedUses, row: int, *, in_words: bool) -> Text:
    width = 18 if in_words else 13
    if classified.answer(row) in ("literal", "idiomatic"):
        return cell("", width)
    if (verdict := classified.verdict(row)) is None:
        return cell(figure(classified.nearness(row)).rjust(5), width, "muted")
    likelier = verdict.best_guess if in_words else _BRIEFLY[verdict.best_guess]
    said = f" {chance(verdict.confidence)} {likelier}"
    return Text.assemble(verdict_mark(verdict.label), cell(said, width - 1))
