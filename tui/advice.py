"""One line of advice for a newcomer. Each hint leaves it once followed, and then the line goes."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import plain, with_keys, within


@dataclass(frozen=True)
class Hint:
    name: str
    """`Session.follow` is called with this when the user does what it says."""
    text: str
    """A key is written `{o}`."""


MOVE_THRESHOLD = Hint("threshold", "{←→} move the threshold.")


class AdviceLine(Canvas):
    """It says what the screen is about, and then as many of the open hints as there is room for."""

    DEFAULT_CSS = "AdviceLine { height: 1; padding: 0 1; background: $surface; }"

    def __init__(self, session: Session, lead: str, hints: Sequence[Hint]) -> None:
        super().__init__()
        self._session = session
        self._lead = lead
        self._hints = hints

    @property
    def _open_hints(self) -> list[str]:
        return [hint.text for hint in self._hints if hint.name not in self._session.state.followed]

    def update(self) -> None:
        self.display = bool(self._open_hints)
        if self.display:
            self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        hints = self._open_hints
        lead = plain(f"{self._lead} ")
        offers = [with_keys(" ".join(hints[:n]), "muted") for n in range(len(hints), 0, -1)]
        return [within(width, *(lead + offer for offer in offers), *offers or [lead])]
