"""The two lines that frame every tab: the tabs' names above, and the keys below."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.binding import Binding

from mwe_explorer.tui.keys import Key, key_name
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import plain, spread, within

_ALWAYS = (Key.HELP, Key.QUIT)


class _Buttons(Canvas):
    """A line whose pieces press a key when they are clicked."""

    DEFAULT_CSS = "_Buttons { height: 1; background: $panel; }"

    _buttons: Sequence[tuple[Text, str | None]] = ()

    def _joined(self, buttons: Sequence[tuple[Text, str | None]]) -> list[Text]:
        self._buttons = buttons
        return [Text.assemble(*(text for text, _ in buttons))]

    def _press(self, key: str) -> None:
        self.app.simulate_key(key)

    def on_click(self, event: events.Click) -> None:
        end = 0
        for text, key in self._buttons:
            end += text.cell_len
            if event.x < end:
                if key:
                    self._press(key)
                return


class TabBar(_Buttons):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self.current = ""
        self.facts: Sequence[str] = ()
        """About the workspace, the most important first."""
        self.subcorpus = ""
        """If there is a subcorpus, it is shown in place of the facts."""

    def draw(self, width: int, height: int) -> list[Text]:
        buttons: list[tuple[Text, str | None]] = [
            (
                plain(f"▸{number} {name.title()} ", "chosen")
                if name == self.current
                else Text.assemble((f" {number} ", "muted"), f"{name.title()} "),
                f"show_tab('{name}')",
            )
            for number, name in enumerate(self._names, 1)
        ]
        room = width - sum(text.cell_len for text, _ in buttons)
        counts = range(len(self.facts), 0, -1)
        wordings = [plain(" · ".join(self.facts[:count]) + " ", "muted") for count in counts]
        if self.subcorpus:
            names = (f"{each} · {self.subcorpus} " for each in self.facts[:1])
            wordings = [plain(each, "good") for each in (*names, f"{self.subcorpus} ")]
        facts = spread(Text(), within(room - 1, *wordings or [Text()]), room)
        return self._joined([*buttons, (facts, "workspaces")])

    def _press(self, key: str) -> None:
        """Run an action and press no key, since a digit would be typed into a focused field."""
        self.app.call_later(self.app.run_action, key)


class KeyBar(_Buttons):
    """Unlike Textual's footer, it drops keys that do not fit, and so always shows help and quit."""

    message = ""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def say(self, message: str) -> None:
        if message != self.message:
            self.message = message
            self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        active = self.screen.active_bindings.values()
        shown = [each.binding for each in active if each.binding.show and each.enabled]
        last = [_button(each) for each in shown if each.key in _ALWAYS and not self.message]
        room = width - sum(text.cell_len for text, _ in last)
        buttons = [_button(each) for each in shown if each.key not in _ALWAYS]
        if self.message:
            buttons.insert(0, (within(room, plain(f" {self.message} ", "good")), None))
        kept: list[tuple[Text, str | None]] = []
        for text, key in buttons:
            if text.cell_len > room:
                break
            kept.append((text, key))
            room -= text.cell_len
        return self._joined([*kept, (Text(" " * room), None), *last])


def _button(binding: Binding) -> tuple[Text, str | None]:
    name = binding.key_display or key_name(binding.key)
    return Text.assemble(" ", (name, "key"), f" {binding.description} "), binding.key
