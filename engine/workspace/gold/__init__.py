"""A workspace's gold: a loaded list, the labellers' labels on top, and the threshold they imply."""

from mwe_explorer.engine.workspace.gold.entries import GoldItem, Origin
from mwe_explorer.engine.workspace.gold.gold import (
    LABELS_TO_CALIBRATE,
    UNCALIBRATED_PERCENTILE,
    Gold,
    Threshold,
)

__all__ = [
    "LABELS_TO_CALIBRATE",
    "UNCALIBRATED_PERCENTILE",
    "Gold",
    "GoldItem",
    "Origin",
    "Threshold",
]
