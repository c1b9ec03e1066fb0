"""The two plain sentences that stand above the chart of readers' scores."""

from collections.abc import Sequence

from rich.text import Text

from mwe_explorer.engine.complexity.explanation import Explanation
from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import Readers
from mwe_explorer.engine.complexity.result_tables import TypeFigures
from mwe_explorer.tui.widgets.text import plain, with_keys, within

_IDEA = "Complexity is the share of readers who find a phrase hard."


def opening(
    types: Sequence[TypeFigures], said: Explanation | None, readers: Readers, width: int
) -> list[Text]:
    wordings = [_IDEA]
    if hardest := next((row for row in types if not row.few), None):
        name = type_named(hardest.type).short_name
        wordings = [
            f"{_IDEA} The hardest type is {name}: {hardest.mean:.0%} of readers.",
            f"{_IDEA} Hardest: {name}.",
            _IDEA,
        ]
    return [within(width, *map(plain, wordings)), _selected(said, readers, width)]


def _selected(said: Explanation | None, readers: Readers, width: int) -> Text:
    if said is None or (score := said.score(readers)) is None:
        return with_keys("{/} predicts it for any English phrase.", "muted")
    ends = said.interval(readers)
    share = f"about {score:.0%}" + (f" ({ends[0]:.0%} to {ends[1]:.0%})" if ends else "")
    endings = [f"{share} would find it hard."]
    if said.signal:
        start = "idiomatic, since" if said.idiomatic else f"{share}, but"
        endings = [f"{start} {said.signal}.", f"{said.signal}."]
        if said.meaning:
            endings.insert(0, f"{endings[0]} It means: {said.meaning} · {said.meaning_source}")
    name = plain(said.expression, "heading")
    return within(width, *(name + plain(f": {ending}") for ending in endings))
