"""What the user should know beside a result. The commands print these notes on standard error."""

import logging
from collections.abc import Iterable

LOGGER = logging.getLogger("mwe_explorer")


def note(message: str) -> None:
    LOGGER.info(message)


def notes(messages: Iterable[str]) -> None:
    for message in messages:
        note(message)
