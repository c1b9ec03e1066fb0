"""Asking for a method or a threshold."""

import math

from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import parse_number
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.session import Session


def method_choice(session: Session) -> Choice[str]:
    options = [Option(name, name, method.summary) for name, method in METHODS.items()]
    hint = "By each, a low score suggests an idiom. Each keeps its own threshold."
    return Choice("Scoring method", options, session.method, hint)


def threshold_prompt(session: Session) -> Prompt[float]:
    scale = session.scale
    hint = f"Scores below it are flagged. Here they run from {scale.low:g} to {scale.high:g}."
    return Prompt("Threshold", hint, _number, f"{session.threshold.value:g}")


def _number(text: str) -> float:
    value = parse_number(text.strip())
    if value is None or not math.isfinite(value):
        raise ExplorerError("That is not a number. Type one such as 0.2.")
    return value
