"""A use in its quoted context, with what somebody has said of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Mask
from mwe_explorer.engine.formats.uses import UseLabel
from mwe_explorer.engine.usage.anchors import Anchor
from mwe_explorer.engine.usage.contexts import Quote

Answer = Literal["literal", "idiomatic", "skipped"]
Origin = Literal["user", "imported", "demo"]


@dataclass(frozen=True)
class LabelledUse:
    expression: str
    quote: Quote
    source: str
    answer: Answer | None
    """None withdraws the label."""
    origin: Origin
    labeller: str = ""
    """Empty if a file does not say."""

    @cached_property
    def anchor(self) -> Anchor:
        return Anchor.of(self.quote)

    @property
    def label(self) -> UseLabel | None:
        return None if self.answer == "skipped" else self.answer


def idiomatic_among(uses: Sequence[LabelledUse]) -> Mask:
    return np.array([use.label == "idiomatic" for use in uses], bool)
