"""The one log of a workspace's edits, as far as this program has read it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from threading import RLock
from typing import Generic, TypeVar

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.votes import MAJORITY, SETTLED
from mwe_explorer.engine.storage.edits import DEFAULT_LABELLER, Edit, Undo
from mwe_explorer.engine.storage.store import Store

_Edit = TypeVar("_Edit", bound=Edit)
_State = TypeVar("_State")


class EditLog:
    """Gold, labelled uses and entries are each a `Replay` of it. Any thread may call."""

    def __init__(self, store: Store, labeller: str | None) -> None:
        self._store = store
        self._lock = RLock()
        self._last_id = 0
        self._names = {DEFAULT_LABELLER: DEFAULT_LABELLER}
        self._made_here: set[int] = set()
        self.edits: Mapping[int, Edit] = {}
        """Those that count, by id, oldest first. It is replaced and never changed."""
        self.refresh()
        self._last_id_at_opening = self._last_id
        self.labeller = self.labeller_named(DEFAULT_LABELLER if labeller is None else labeller)
        """Whose edits are made through this log, unless another name is given."""

    def refresh(self) -> None:
        """Take in what has been saved or undone, here or by another program."""
        with self._lock:
            self.gold_list = self._store.gold_list()
            if not (rows := self._store.edits.after(self._last_id)):
                return
            edits = dict(self.edits)
            for row_id, row in rows.items():
                if isinstance(row, Undo):
                    edits.pop(row.undone, None)
                else:
                    edits[row_id] = row
                    self._names.setdefault(row.labeller.casefold(), row.labeller)
            self.edits = edits
            self._last_id = max(rows)

    def append(self, edit: Edit) -> None:
        """Save one step, which `undo` can take back."""
        self._made_here.add(self._store.edits.append(edit))
        self.refresh()

    def extend(self, edits: Iterable[Edit]) -> None:
        """Save edits that are no steps of the user's, such as the labels of a file."""
        self._store.edits.extend(edits)
        self.refresh()

    def undo(
        self,
        kind: type[_Edit],
        is_wanted: Callable[[_Edit], bool] = lambda _: True,
        *,
        earlier_by: str | None = None,
    ) -> _Edit | None:
        """Take back the last such edit that was made through this log, and return it.

        Those that the labeller `earlier_by` made before the log was opened come next. What another
        program has saved since then is never this one's to undo, whatever its labeller's name.
        """
        self.refresh()
        for row_id, edit in reversed(list(self.edits.items())):
            is_earlier = row_id <= self._last_id_at_opening and edit.labeller == earlier_by
            is_own = row_id in self._made_here or is_earlier
            if is_own and isinstance(edit, kind) and is_wanted(edit):
                self._store.edits.append(Undo(row_id, self.labeller))
                self.refresh()
                return edit
        return None

    def labeller_named(self, name: str | None) -> str:
        """Return a name as it is stored, for a known one is recognised in any letter case.

        None stands for this log's own labeller.
        """
        if name is None:
            return self.labeller
        name = " ".join(name.split())
        if not name or not name.isprintable() or name.casefold() in (SETTLED, MAJORITY):
            raise ExplorerError(f"{name!r} cannot name a labeller. Give a name, such as Anna.")
        return self._names.get(name.casefold(), name)


class Replay(Generic[_Edit, _State]):
    """What the edits of one kind add up to, brought up to date whenever it is asked for.

    `apply` returns the state after some further edits, and leaves the one that it is given alone.
    """

    def __init__(
        self,
        log: EditLog,
        kind: type[_Edit],
        start: _State,
        apply: Callable[[_State, Sequence[_Edit]], _State],
    ) -> None:
        self._log = log
        self._kind = kind
        self._start = start
        self._apply = apply
        self._lock = RLock()
        self._replayed: Mapping[int, Edit] = {}
        self._state = start

    @property
    def state(self) -> _State:
        with self._lock:
            edits, replayed = self._log.edits, self._replayed
            if edits is not replayed:
                undone = replayed.keys() - edits.keys()
                if any(isinstance(replayed[row_id], self._kind) for row_id in undone):
                    state, done = self._start, 0
                else:
                    state, done = self._state, len(replayed) - len(undone)
                later = islice(edits.values(), done, None)
                new = [edit for edit in later if isinstance(edit, self._kind)]
                self._state = self._apply(state, new) if new else state
                self._replayed = edits
            return self._state
