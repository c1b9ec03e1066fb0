"""The chart of this corpus's types, the sentences above it, and the card of one type."""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from rich.text import Text

from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import Readers
from mwe_explorer.engine.complexity.result_tables import FEW, CorpusType
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.candidate_types import CandidateTypes
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.complexity.chart import card_lines
from mwe_explorer.tui.look import VERDICT_MARKS
from mwe_explorer.tui.widgets.table import Column, Rest
from mwe_explorer.tui.widgets.text import figure, plain, within

_ROOM_FOR_COUNTS = 114
_SIGNS = {
    "idiomatic": (VERDICT_MARKS["idiomatic"], "idiomatic"),
    "hard": ("#", "bad"),
    "medium": ("+", "accent"),
    "easy": ("·", "muted"),
}


@dataclass(frozen=True)
class CorpusTypesQuery:
    subcorpus: tuple[str, ...]
    edits: int

    def fetch(self, workspace: Workspace) -> CandidateTypes:
        return workspace.lists.candidate_types(self.subcorpus)


def corpus_columns(width: int) -> list[Column[CorpusType]]:
    is_wide = width >= _ROOM_FOR_COUNTS
    counts = ("n", *_SIGNS) if is_wide else ("n", "idiomatic")
    rate: Column[CorpusType] = Column(
        "per million", 13, lambda row: f"{row.per_million:,.0f}", "right", role="muted"
    )
    return [
        Column("type", 13, lambda row: type_named(row.type).short_name),
        *map(_count_column, counts),
        Column("", 21 if is_wide else 14, lambda row: partial(_shares, row), indent=1),
        Column("model", 6, lambda row: figure(row.prediction), "right"),
        Column("", 1, lambda row: "!" if row.few else "", role="warning"),
        Column("readers", 7, lambda row: figure(row.paper_mean), "right", role="muted"),
        *([rate] if is_wide else []),
        Column("hardest", Rest(), lambda row: next(iter(row.hardest), "–"), indent=2),
    ]


def _count_column(name: str) -> Column[CorpusType]:
    def count(row: CorpusType) -> str:
        is_a_floor = name == "idiomatic" and row.counts_only_labelled
        return f"{getattr(row, name):,}{'+' if is_a_floor else ''}"

    return Column(name, max(len(name) + 1, 6), count, "right")


def _shares(row: CorpusType, width: int) -> Text:
    totals = accumulate(getattr(row, level) for level in _SIGNS)
    bar = Text()
    for total, (sign, role) in zip(totals, _SIGNS.values(), strict=True):
        bar.append(sign * (round(total / row.n * width) - len(bar)), role)
    return bar


def corpus_opening(candidates: CandidateTypes, readers: Readers, width: int) -> list[Text]:
    """Answer which types are hard, and say which expressions count."""
    if not (rows := candidates.figures(readers)):
        return []
    lines = (
        _hardest(rows[0]),
        plain(candidates.summary(readers)),
        plain(candidates.description, "muted"),
    )
    return [within(width, line) for line in lines if line]


def _hardest(row: CorpusType) -> Text:
    if row.few or row.prediction is None:
        return Text()
    name = (type_named(row.type).short_name, "heading")
    share = f". About {row.prediction:.0%} of readers find one hard, idioms apart."
    return Text.assemble("Hardest type: ", name, share)


def corpus_legend(width: int) -> Text:
    signs = Text(" ").join(
        Text.assemble(sign, (f" {name}", "muted")) for name, sign in _SIGNS.items()
    )
    notes = (
        "model: predicted share who find it hard, idioms apart · readers: the paper's · ! too few",
        "readers: the paper's · ! too few",
    )
    return within(width, *(signs + plain(f"   {note}", "muted") for note in notes), signs)


def corpus_card(row: CorpusType, width: int, height: int) -> list[Text]:
    """Describe a type. What matters most comes first, since a small window cuts off the end."""
    kind = type_named(row.type)
    paragraphs = [_spread(row)]
    if row.counts_only_labelled:
        paragraphs.append(plain("Of this type, only what is labelled so counts as idiomatic."))
    for title, names in (
        ("Idioms", row.idioms),
        ("Hardest, idioms apart", row.hardest),
    ):
        if names:
            listed = Text.assemble((f"{title}: ", "muted"), plain(", ".join(names), "accent"))
            paragraphs.append(within(width, listed))
    trust = ", too few to trust" if row.paper_n < FEW else ""
    paragraphs += [
        plain(
            f"The paper's readers: mean {figure(row.paper_mean)}, sd {figure(row.paper_sd)}, "
            f"on {counted(row.paper_n, 'phrase')}{trust}."
        ),
        plain(kind.description, "muted"),
    ]
    return card_lines(kind.short_name, paragraphs, width, height)


def _spread(row: CorpusType) -> Text:
    rate = f"{row.per_million:,.0f} uses per million words."
    if row.few:
        predictions = counted(row.n - row.idiomatic, "prediction")
        return plain(f"! {predictions}: too few to rank this type. ", "warning") + plain(rate)
    middle = f"{figure(row.prediction_p10)} to {figure(row.prediction_p90)}"
    return plain(f"8 in 10 predictions lie from {middle}. {rate}")
