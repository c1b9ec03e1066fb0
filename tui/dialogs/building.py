"""Opening a workspace, behind a progress bar if it has to be built."""

from collections.abc import Callable
from threading import Event

from rich.text import Text
from textual.app import ComposeResult

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import plain, spread, wrapped

CANCELLED = "The build was cancelled. Any earlier build and its labels are as they were."
_WHILE_WAITING = (
    "Every word's company is being counted. An expression that keeps other company than its "
    "words do, as red tape does, probably has a meaning of its own. This is done once."
)


class BuildDialog(Dialog[None]):
    DEFAULT_CSS = "BuildDialog Canvas { height: 8; }"
    KEYS = "esc cancel"

    def __init__(self, name: str, on_start: Callable[["BuildDialog"], object]) -> None:
        """`on_start` is called, from the build's thread, if there turns out to be a build."""
        super().__init__(f"Building {name}")
        self._on_start = on_start
        self._progress: Progress | None = None
        self._cancelled = Event()
        self._canvas = Canvas(self._draw)

    def body(self) -> ComposeResult:
        yield self._canvas

    def report(self, progress: Progress) -> None:
        """The build's callback, which cancels it by raising."""
        if self._cancelled.is_set():
            raise ExplorerError(CANCELLED)
        is_first, self._progress = self._progress is None, progress
        if is_first:
            self._on_start(self)

    @property
    def has_begun(self) -> bool:
        return self._progress is not None

    def on_mount(self) -> None:
        self.set_interval(0.1, self._canvas.redraw)

    def action_close(self) -> None:
        self._cancelled.set()

    def _draw(self, width: int, height: int) -> list[Text]:
        if (progress := self._progress) is None:
            return []
        done = round(progress.done * width)
        stage = "cancelling…" if self._cancelled.is_set() else str(progress)
        return [
            Text(),
            Text.assemble(("━" * done, "accent"), ("─" * (width - done), "faint")),
            spread(plain(stage), plain(f"{progress.done:.0%}", "strong"), width),
            Text(),
            *wrapped(plain(_WHILE_WAITING, "muted"), width),
        ]
