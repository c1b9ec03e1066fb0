"""A value for each of some expressions, worked out once and kept between commands."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from mwe_explorer.engine.storage.cache import Cache

_WORTH_KEEPING = 10  # fewer are quicker to work out again than to write

_Value = TypeVar("_Value", str, float)


class Memo(Generic[_Value]):
    def __init__(
        self, name: str, cache: Cache, work_out: Callable[[Sequence[str]], Sequence[_Value]]
    ) -> None:
        self._name = name
        self._cache = cache
        self._work_out: Callable[[Sequence[str]], Sequence[_Value]] = work_out

    def __call__(self, expressions: Sequence[str]) -> list[_Value]:
        if new := [each for each in dict.fromkeys(expressions) if each not in self._known]:
            self._known.update(zip(new, self._work_out(new), strict=True))
            if len(new) >= _WORTH_KEEPING:
                self._cache.put(self._name, json.dumps(self._known).encode())
        return [self._known[each] for each in expressions]

    @cached_property
    def _known(self) -> dict[str, _Value]:
        known: dict[str, _Value] = json.loads(self._cache.get(self._name) or "{}")
        return known
