"""The choices that define a space."""

from dataclasses import dataclass, replace

from mwe_explorer.engine.errors import ExplorerError

WEIGHTINGS = ("ppmi", "raw")
RANGES = {"window": (2, 100), "columns": (10, 5000), "dimensions": (2, 1000)}


@dataclass(frozen=True)
class SpaceSettings:
    """The defaults are Katz and Giesbrecht's (2006)."""

    rows: int = 20_000
    columns: int = 1000
    window: int = 30
    """In words, half of them on each side."""
    dimensions: int = 100
    weighting: str = "raw"
    dropped: int = 0
    """How many leading singular directions are left out. The first mostly encodes frequency."""
    fades: bool = False
    """Whether a context word counts less with the square root of its distance."""
    damps_bursts: bool = False
    """Whether the k uses in one document count as the square root of k."""
    lead_weight: float = 1.0
    """The weight of the first part in a composed vector, such as a compound's modifier."""
    verb_weight: float = 1.0
    """The weight of a free verb, in which case the first part has none of its own."""

    @property
    def reach(self) -> int:
        return self.window // 2


PRESETS = {
    "default": SpaceSettings(
        dimensions=300,
        weighting="ppmi",
        dropped=1,
        fades=True,
        damps_bursts=True,
        lead_weight=1.5,
        verb_weight=3,
    ),
    "paper": SpaceSettings(),
}


def choose_settings(
    preset: str,
    window: int | None,
    columns: int | None,
    dimensions: int | None,
    weighting: str | None,
) -> SpaceSettings:
    """A preset, with those of its values replaced that are given."""
    if preset not in PRESETS:
        raise ExplorerError(f"Unknown preset {preset!r}. Choose {' or '.join(PRESETS)}.")
    base = PRESETS[preset]
    chosen = replace(
        base,
        window=base.window if window is None else window,
        columns=base.columns if columns is None else columns,
        dimensions=base.dimensions if dimensions is None else dimensions,
        weighting=weighting or base.weighting,
    )
    if chosen.weighting not in WEIGHTINGS:
        raise ExplorerError(f"Unknown weighting {weighting!r}. Choose {' or '.join(WEIGHTINGS)}.")
    for name, (low, high) in RANGES.items():
        if not low <= getattr(chosen, name) <= high:
            raise ExplorerError(f"{name} is {getattr(chosen, name)}. Give {low} to {high}.")
    if chosen.window % 2:
        raise ExplorerError("The window is split between two sides. Give an even number of words.")
    return chosen
