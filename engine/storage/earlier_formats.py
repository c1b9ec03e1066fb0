"""What formats 1 and 2 stored otherwise, as far as building them again needs it.

No other module knows an earlier format. A format that differs only in what is derived from the
text needs nothing here.
"""

from pathlib import Path
from typing import Any

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.passage import Break, Numbering
from mwe_explorer.engine.storage.stored_arrays import load_array, save

_PRESETS_OF_FORMAT_1 = {
    "default": {"window": 30, "columns": 1000, "dimensions": 300, "weighting": "ppmi"},
    "paper": {"window": 30, "columns": 1000, "dimensions": 100, "weighting": "raw"},
}
_NOTE_OF_A_GUESS = "If it is not, give --lang."
_FORMAT_2_SCORES = "format_2_scores"


def in_current_terms(build: dict[str, Any], format: int) -> dict[str, Any]:
    """Give a manifest's record of its build the keys that today's has."""
    if format < 2:
        build = build | {"options": _options_of_format_1(build)}
    if format < 3:
        options = build["options"]
        build = build | {"language": options["lang"]}
        if any(note.endswith(_NOTE_OF_A_GUESS) for note in build.get("notes", ())):
            build["options"] = options | {"lang": None}
    return build


def may_take_a_guess_for_a_choice(format: int) -> bool:
    """Whether this format records a language among the options even if nobody gave one."""
    return format < 3


def passage_column(folder: Path, name: str) -> Ints:
    """Work out a column of the passages that the build in `folder` did not store."""
    positions = load_array(folder / "wording/passages/positions")
    if name == "numberings":  # format 1 counted only lines
        return np.full(len(positions), Numbering.LINE)
    if name == "ends":  # before format 3, the break after its last word must stand for it
        breaks = load_array(folder / "corpus/breaks")
        padding = positions[0]
        after = np.r_[positions[1:], len(breaks) - padding]
        return np.where(after > positions, breaks[after - 1], Break.NONE)
    raise FileNotFoundError(f"{folder} has no {name} for its passages")


def format_2_scores(folder: Path, format: int) -> Floats:
    """Return the scores that format 2's `learned` gave the candidates of the build in `folder`, or
    of the one that it replaced. There are none if no such build came before, or it is damaged."""
    try:
        if format != 2:
            return load_array(folder / _FORMAT_2_SCORES)
        log_odds = load_array(folder / "candidates/log_odds")
        kinds = load_array(folder / "candidates/kinds")
    except (OSError, ValueError, EOFError):
        return np.empty(0)
    ahead = np.zeros(len(log_odds))
    for kind in np.unique(kinds):
        own = -log_odds[kinds == kind]
        ahead[kinds == kind] = np.sort(own).searchsorted(own)
    crowded = log_odds - 0.9 * np.log1p(ahead.clip(max=30))
    scores: Floats = 1 / (1 + np.exp((crowded + 5) / 2))
    return scores.round(6)


def keep_format_2_scores(folder: Path, format: int, new_folder: Path) -> None:
    """Hand them on to the next build, since a threshold on their scale may await conversion."""
    if len(scores := format_2_scores(folder, format)):
        save(new_folder / _FORMAT_2_SCORES, scores)


def _options_of_format_1(build: dict[str, Any]) -> dict[str, Any]:
    """Format 1 recorded only what the options came to."""
    options: dict[str, Any] = {"lang": build["language"]}
    options |= {name: build[name] for name in ("preset", "unit", "stop_words") if name in build}
    for name, usual in _PRESETS_OF_FORMAT_1[options.get("preset", "default")].items():
        if build["settings"][name] != usual:
            options[name] = build["settings"][name]
    first, *others = build.get("sources") or [""]
    usual_name = f"{first} and {len(others):,} more" if others else first
    if first and build.get("name") != usual_name:
        options["name"] = build.get("name")
    return options
