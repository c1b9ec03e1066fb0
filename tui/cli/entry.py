"""The `entry` command."""

from pathlib import Path

import click

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.workspace.tables import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, output_options

_NUMBER = click.IntRange(min=1)
_PROPOSALS = 10


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@options.workspace_option
@click.option("--headword", metavar="TEXT", help="An empty text restores the default.")
@click.option("--meaning", metavar="TEXT")
@click.option("--note", metavar="TEXT")
@click.option("--examples", is_flag=True, help="List the examples to choose from, by number.")
@click.option("--pick", type=_NUMBER, multiple=True, metavar="N", help="Keep example N.")
@click.option("--reject", type=_NUMBER, multiple=True, metavar="N", help="Never propose it again.")
@click.option("--unmark", type=_NUMBER, multiple=True, metavar="N", help="Take back either.")
@click.option("--undo", is_flag=True, help="Take back this entry's last edit.")
@output_options
def entry(
    words: tuple[str, ...],
    folder: Path | None,
    examples: bool,
    pick: tuple[int, ...],
    reject: tuple[int, ...],
    unmark: tuple[int, ...],
    undo: bool,
    output: Output,
    **texts: str | None,
) -> None:
    """Show an expression's dictionary entry, after any edits."""
    expression, numbers = " ".join(words), (*pick, *reject, *unmark)
    is_edit = bool(numbers) or any(text is not None for text in texts.values())
    if undo and is_edit:
        raise click.UsageError("--undo takes no other edit.")
    if len({*pick}) + len({*reject}) + len({*unmark}) > len({*numbers}):
        raise click.UsageError("Give each example to only one of --pick, --reject and --unmark.")
    entries = options.open_workspace(folder).entries
    if undo:
        note("Undone." if entries.undo(expression) else "This entry has no edit to undo.")
    if is_edit:
        offered = entries.examples(expression, _PROPOSALS) if numbers else []
        if max(numbers, default=0) > len(offered):
            remedy = "See them with --examples." if offered else "The corpus has no use of it."
            raise ExplorerError(f"There is no example {max(numbers)}. {remedy}")
        entries.edit(
            expression,
            headword=texts["headword"],
            meaning=texts["meaning"],
            note=texts["note"],
            pick=[offered[n - 1] for n in pick],
            reject=[offered[n - 1] for n in reject],
            unmark=[offered[n - 1] for n in unmark],
        )
    if examples:
        offered = entries.examples(expression, _PROPOSALS)
        if not offered:
            note(f"The corpus has no use of {expression!r}.")
        rows = [(n, e.mark, e.text, e.source, e.citation) for n, e in enumerate(offered, 1)]
        output.rows(Table(("number", "mark", "text", "source", "citation"), rows))
    else:
        found = entries[expression]
        brief = {"examples": [{"text": e.text, "source": e.source} for e in found.examples]}
        output.record(vars(found) | brief if output.format == "table" else found)
