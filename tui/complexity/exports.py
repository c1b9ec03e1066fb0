"""What the Complexity tab can export, by the page that shows it."""

from collections.abc import Sequence
from functools import partial

from mwe_explorer.engine.complexity.explanation import Explanation
from mwe_explorer.engine.complexity.phrases import Readers, readers_name
from mwe_explorer.engine.complexity.result_tables import Ablation, CorpusType, TypeFigures
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.exports import Export


def exports_by_page(
    corpus: Sequence[CorpusType],
    scored: Sequence[TypeFigures],
    ablation: Sequence[Ablation],
    said: Explanation | None,
    readers: Readers,
) -> dict[str, Export]:
    def table(title: str, stem: str, rows: Sequence[object], kind: type) -> Export:
        make = partial(Table.of, rows, kind)
        return Export.table(f"{title}, for {readers_name(readers)}", stem, make)

    exports = {
        "corpus": table("This corpus's types", "corpus-types", corpus, CorpusType),
        "paper": table("The readers' scores by type", "types", scored, TypeFigures),
        "ablation": table("The ablation", "ablation", ablation, Ablation),
    }
    if said:
        title = f"The prediction for {said.expression}"
        exports["expression"] = Export.record(title, said.expression, lambda: said)
    return exports
