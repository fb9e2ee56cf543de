"""Keeping what is worked out from a value that never changes."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, TypeVar

T = TypeVar("T")


class Deriving:
    """A base for a frozen class with no slots."""

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def derived(self, make: Callable[[Self], T]) -> T:
        """What a function makes of this value, worked out once and kept with it."""
        if make not in self._derived:
            self._derived[make] = make(self)
        found: T = self._derived[make]
        return found
