"""Taking in a file of labels: as the loaded list, or as a colleague's own."""

from functools import partial
from pathlib import Path

from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.tab import Tab

_GOLD_HINT = (
    "Expressions with labels (1/0, yes/no, idiomatic/literal) or ratings, as CSV, TSV or .xlsx. "
    "It replaces any file loaded before; your own labels stay."
)
_LABELS_HINT = (
    "A colleague's exported labels, or a table with a column for each judge. "
    "Each labeller's labels are merged with those that they have here."
)


def ask_for_gold(tab: Tab, reverse: bool) -> None:
    def load(path: Path) -> None:
        def work() -> list[str]:
            gold = tab.workspace.gold.load(path, reverse=reverse)
            return [f"Read {counted(len(gold.items), 'item')}.", *gold.notes]

        tab.session.edit(work, partial(tab.tell, path.name), file=path)

    tab.ask_for_file(
        "Load a file of labels, reversed" if reverse else "Load a file of labels", _GOLD_HINT, load
    )


def unload_gold(tab: Tab) -> None:
    gone = "The loaded labels are gone; your own stay."
    tab.session.edit(tab.workspace.gold.unload, lambda _: tab.say(gone))


def ask_for_labels(tab: Tab) -> None:
    def merge(path: Path, labeller: str | None) -> None:
        work = partial(tab.workspace.import_labels, path, labeller=labeller)
        tab.session.edit(work, partial(tab.tell, path.name), file=path)

    def name(path: Path, is_named: bool) -> None:
        if is_named:
            merge(path, None)
        else:
            hint = f"{path.name} does not say who gave its labels."
            prompt = Prompt("Labeller", hint, tab.workspace.gold.labeller_named, path.stem)
            prompt.ask(tab.app, partial(merge, path))

    def read(path: Path) -> None:
        work = partial(tab.workspace.gold.names_labellers, path)
        tab.jobs.ask("labels", work, partial(name, path))

    tab.ask_for_file("Import a colleague's labels", _LABELS_HINT, read)
