"""What the Explore tab gives to a file or to the clipboard."""

from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.explore.query import ListRows
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.pages.entry_exports import entries_export


def exports_of(rows: ListRows | None, selected: Row | None, workspace: Workspace) -> list[Export]:
    exports = []
    if rows and len(ranked := rows.ranked):
        exports += [
            Export.table(
                f"The list as it stands: {counted(len(ranked), 'row')}, with scores and labels",
                "expressions",
                lambda: workspace.lists.records(
                    ranked,
                    complexity=rows.query.needs_predictions,
                    distribution=rows.query.sort in ("trend", "dispersion"),
                ),
            ),
            Export.table(
                "The same, with an example and its source, type and complexity",
                "expressions",
                lambda: workspace.lists.records(ranked, examples=True, complexity=True),
            ),
        ]
    if rows and selected and selected.frequency:
        exports += _exports_of_row(selected, rows.query.where.subcorpus, workspace)
    exports.append(entries_export(workspace))
    if rows and len(ranked):
        title = f"Entries for the list as it stands: {counted(len(ranked), 'row')}"
        exports.append(entries_export(workspace, title, lambda: ranked.expressions))
    return exports


def _exports_of_row(row: Row, subcorpus: tuple[str, ...], workspace: Workspace) -> list[Export]:
    name, corpus = workspace.entries.corrected(row.expression), workspace.corpus
    return [
        Export.table(
            f"The uses of {row.headword}",
            name,
            lambda: corpus.lines(name, corpus.concordance(name, subcorpus)),
        ),
        Export.figure(f"the map of {row.headword}", name, lambda: Plot.map(corpus.map(name))),
    ]


def vectors_export(workspace: Workspace) -> Export:
    return Export(
        "The vectors of words and candidates",
        "vectors.txt",
        workspace.export.vectors,
        "In word2vec's text format.",
    )


def copied_row(row: Row) -> str:
    """Join a row's values with tabs, so that they paste into a spreadsheet's cells."""
    cells = (row.expression, row.frequency, row.score, row.label)
    return "\t".join("" if each is None else str(each) for each in cells).rstrip()
