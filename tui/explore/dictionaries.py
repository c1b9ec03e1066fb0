"""The dictionaries' menu: the two lists that they make, and adding or removing one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from mwe_explorer.engine.entries.shelf import DictionarySummary
from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.tab import Tab

_Action = Callable[[], object]
_TABLE_HINT = "A table of expression and meaning: CSV, TSV, .xlsx or an Anki export."


class DictionaryMenu:
    def __init__(
        self, tab: Tab, *, list_entries: _Action, list_unknown: _Action, changed: _Action
    ) -> None:
        self._tab = tab
        self._dictionaries = tab.workspace.dictionaries
        self._changed = changed
        self._lists = [
            Option(list_entries, "List their entries", "in this corpus, from one use up"),
            Option(list_unknown, "List what they lack", "the candidates that none has"),
        ]

    def open(self) -> None:
        self._tab.jobs.ask("dictionaries", self._dictionaries.list, self._ask)

    def _ask(self, summaries: Sequence[DictionarySummary]) -> None:
        options: list[Option[_Action]] = [*self._lists]
        for each in summaries:
            if not each.entries:
                options.append(
                    Option(
                        partial(self._download, each), f"Download {each.name}", each.licence or ""
                    )
                )
        options.append(Option(self._choose_table, "Add a table of your own"))
        for each in summaries:
            if each.is_own:
                options.append(Option(partial(self._remove, each.name), f"Remove {each.name}"))
        about = " ".join(map(_described, summaries)) or "There is none for this language yet."
        Choice("Dictionaries", options, hint=about).ask(self._tab.app, lambda action: action())

    def _download(self, wanted: DictionarySummary) -> None:
        def done(_: None) -> None:
            self._tab.session.count_edit()
            self._report(wanted.name, [f"Downloaded. By {wanted.credit}; {wanted.licence}."])

        self._tab.say(f"Downloading {wanted.name}…")
        # Not among the writes: labels must not queue behind a slow network.
        self._tab.jobs.ask("download", self._dictionaries.download, done)

    def _choose_table(self) -> None:
        def add(path: Path) -> None:
            work = partial(self._dictionaries.add, path)
            self._tab.session.edit(work, partial(self._report, path.name), file=path)

        self._tab.ask_for_file("Add a dictionary", _TABLE_HINT, add)

    def _remove(self, name: str) -> None:
        def remove(is_sure: bool) -> None:
            if is_sure:
                work = partial(self._dictionaries.remove, name)
                self._tab.session.edit(work, lambda _: self._report(name, ["Removed."]))

        answers = [Option(False, "Keep it"), Option(True, "Remove it", "its file is not touched")]
        Choice(f"Remove {name}?", answers).ask(self._tab.app, remove)

    def _report(self, name: str, notes: Sequence[str]) -> None:
        self._tab.say("")
        self._tab.tell(name, notes)
        self._changed()


def _described(each: DictionarySummary) -> str:
    size = counted(each.entries, "expression") if each.entries else "not downloaded"
    return f"{each.name}: {'; '.join(filter(None, (size, each.credit, each.licence)))}."
