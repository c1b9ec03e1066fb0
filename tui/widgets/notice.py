"""The empty, loading and error states."""

from rich.text import Text

from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import plain, with_keys, wrapped

_WIDEST = 62


def notice_lines(title: str, text: str, role: str, width: int, height: int) -> list[Text]:
    """Set a title and paragraphs as one block in the middle. `{o}` stands for the key o."""
    room = min(width - 2, _WIDEST)
    lines = wrapped(plain(title, role), room)
    for paragraph in filter(None, text.split("\n")):
        lines += [Text(), *wrapped(with_keys(paragraph), room)]
    margin = " " * ((width - max(line.cell_len for line in lines)) // 2)
    above = [Text()] * ((height - len(lines)) * 2 // 5)
    return above + [Text.assemble(margin, line) for line in lines]


class Notice(Canvas):
    DEFAULT_CSS = "Notice { background: $background; }"

    _shown = ("", "", "")

    def show(self, title: str, text: str = "", role: str = "heading") -> None:
        self._shown = (title, text, role)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        return notice_lines(*self._shown, width, height)
