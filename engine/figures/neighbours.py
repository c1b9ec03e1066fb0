"""The map: an expression, its composed vector, its parts and their neighbours."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from mwe_explorer.engine.figures.canvas import DARK, MIDDLE, label
from mwe_explorer.engine.space.plane import Point

_MARKERS = {
    "whole": ("expression", "o", DARK, 6.5),
    "near whole": ("its neighbours", "o", DARK, 2.5),
    "composed": ("composed vector", "s", "white", 6),
    "near composed": ("its neighbours", "s", "white", 3),
    "part": ("part", "^", MIDDLE, 4.5),
}
_DIRECTIONS = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240]).tolist()
_DISTANCES = (5, 11, 18, 26, 36, 48, 62)


def draw_map(figure: Figure, points: Sequence[Point]) -> None:
    figure.set_figheight(3.4)
    axes = figure.subplots()
    for role, (title, marker, fill, size) in _MARKERS.items():
        if own := [(point.x, point.y) for point in points if point.role == role]:
            x, y = np.transpose(own)
            axes.plot(x, y, marker, color=DARK, mfc=fill, ms=size, mew=0.6, label=title)
    axes.set(xticks=[], yticks=[], xlim=(-0.3, 1.3), ylim=(1.15, -0.15))
    axes.spines[:].set(visible=True, color=MIDDLE)
    figure.legend(loc="outside lower center", ncols=3, handlelength=1)
    figure.draw_without_rendering()  # labels are placed by their real extents
    places = axes.transData.transform([(point.x, point.y) for point in points])
    taken = [Bbox([place, place]).padded(3) for place in places]
    for point in points:
        taken.append(_place(point, axes, taken))


def _place(point: Point, axes: Axes, taken: list[Bbox]) -> Bbox:
    """Write its label at the nearest free place, with a line to it if that is far."""
    text = axes.annotate(
        label(point.label, 20, 2),
        (point.x, point.y),
        (0, 0),
        textcoords="offset points",
        size=7 if point.role.startswith("near") else 7.5,
        weight="bold" if point.role in ("whole", "composed") else "normal",
        style="italic" if point.role == "near composed" else "normal",
        in_layout=False,
    )

    def clashes(place: tuple[int, float]) -> int:
        box = _move(text, *place)
        is_inside = all(axes.bbox.contains(*corner) for corner in box.corners())
        return box.count_overlaps(taken) + 10 * (not is_inside)

    options = list(product(_DISTANCES, _DIRECTIONS))
    place = next((each for each in options if not clashes(each)), None) or min(options, key=clashes)
    box = _move(text, *place)
    if place[0] > _DISTANCES[0]:
        line = {"arrowstyle": "-", "color": MIDDLE, "lw": 0.35, "shrinkA": 1, "shrinkB": 2}
        axes.annotate(
            "", text.xy, text.xyann, textcoords="offset points", arrowprops=line, zorder=1
        )
    return box


def _move(text: Annotation, distance: int, angle: float) -> Bbox:
    x, y = float(np.cos(angle)), float(np.sin(angle))
    text.xyann = (distance * x, distance * y)
    text.set(
        ha="left" if x > 0.3 else "right" if x < -0.3 else "center",
        va="bottom" if y > 0.6 else "top" if y < -0.6 else "center",
    )
    return text.get_window_extent().padded(0.7)
