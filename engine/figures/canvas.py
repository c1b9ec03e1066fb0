"""What all figures share: the width of a column, shades of grey, and text that stays text."""

import io
import textwrap
import warnings
from collections.abc import Callable
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure

from mwe_explorer.engine.formats.saving import saving

DARK, MIDDLE, LIGHT = "0.15", "0.5", "0.82"

_COLUMN_INCHES = 3.2
_STYLE = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.columnspacing": 1,
    "legend.handletextpad": 0.4,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "mwe-explorer",
    "pdf.fonttype": 42,  # publishers refuse Type 3
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def save(draw: Callable[[Figure], None], path: Path, overwrite: bool) -> list[str]:
    """Draw in the format of the suffix, and return what the user should know of the result."""
    format = path.suffix.lower()[1:]
    with style.context(["default", _STYLE]), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure = Figure((_COLUMN_INCHES, 2.2), layout="constrained")
        draw(figure)
        # In memory first: matplotlib's PDF writer hides a failed write behind an error of its own.
        drawn = io.BytesIO()
        figure.savefig(drawn, format=format, dpi=300, metadata=_UNDATED.get(format))
    with saving(path, overwrite=overwrite) as draft:
        draft.write_bytes(drawn.getvalue())
    lacks_letters = format != "svg" and any("Glyph" in str(each.message) for each in caught)
    return (
        ["The font lacks some of the letters. SVG leaves the font to you."] if lacks_letters else []
    )


def label(text: str, width: int = 24, lines: int = 1) -> str:
    """A user's text, printable and of bounded size."""
    text = "".join(character if character.isprintable() else " " for character in text)
    wrapped = textwrap.wrap(text, width) if len(text) > width and lines > 1 else [text]
    shown = "\n".join(wrapped[:lines])
    return shown[: width * lines - 1] + "…" if len(text) > width * lines else shown
