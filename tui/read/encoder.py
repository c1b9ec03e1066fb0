"""The palette's switch for the encoder, which is downloaded when it is first switched on."""

from threading import Event

from rich.text import Text
from textual.app import ComposeResult, SystemCommand

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER, ENCODER_CREDIT
from mwe_explorer.engine.workspace.data import get_data
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.tab import Tab
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import plain, wrapped


class EncoderDownload(Dialog[None]):
    DEFAULT_CSS = "EncoderDownload Canvas { height: 5; }"
    KEYS = "esc cancel"

    def __init__(self) -> None:
        super().__init__("Getting the encoder")
        self._done = 0.0
        self._cancelled = Event()
        self._canvas = Canvas(self._draw)

    def body(self) -> ComposeResult:
        yield self._canvas

    def report(self, done: float) -> None:
        """The download calls this with its progress, and is cancelled if it raises."""
        if self._cancelled.is_set():
            raise ExplorerError("The download was cancelled. The encoder stays off.")
        self._done = done

    def on_mount(self) -> None:
        self.set_interval(0.1, self._canvas.redraw)

    def action_close(self) -> None:
        self._cancelled.set()
        super().action_close()

    def _draw(self, width: int, height: int) -> list[Text]:
        done = round(self._done * width)
        bar = Text.assemble(("━" * done, "accent"), ("─" * (width - done), "faint"))
        return [Text(), bar, *wrapped(plain(f"{DEFAULT_ENCODER}, {ENCODER_CREDIT}"), width)]


def encoder_command(tab: Tab) -> SystemCommand:
    def choose(source: str | None) -> None:
        tab.session.remember("encoder", source)
        tab.session.update(encoder=source)
        tab.say(f"The encoder is {'on' if source else 'off'}.")

    def switch_on() -> None:
        def done(_: object) -> None:
            dialog.answer(None)
            choose(DEFAULT_ENCODER)

        def failed(problem: str) -> None:
            dialog.answer(None)
            tab.jobs.report(problem)

        dialog = EncoderDownload()
        dialog.ask(tab.app)
        tab.jobs.ask("encoder", lambda: get_data("encoder", progress=dialog.report), done, failed)

    if tab.session.state.encoder:
        return SystemCommand("Switch the encoder off", "reading is quicker", lambda: choose(None))
    return SystemCommand("Switch the encoder on", "better verdicts; one 90 MB download", switch_on)
