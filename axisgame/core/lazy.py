"""A sequence that is made only when it is first read."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Sequence[T]):
    """`make(source)`, and equal to any sequence of the same items.

    >>> Lazy(sorted, "ba") == ("a", "b")
    True
    """

    __slots__ = ("_items", "_make", "source")

    def __init__(self, make: Callable[[Any], Sequence[T]], source: object) -> None:
        self._make, self.source = make, source  # the source is let go once it has served
        self._items: Sequence[T] | None = None

    def _made(self) -> Sequence[T]:
        source = self.source  # read first, since another thread may be making it too
        if self._items is None:
            self._items, self.source = self._make(source), None
        return self._items

    def __getitem__(self, index: Any) -> Any:
        return self._made()[index]

    def __len__(self) -> int:
        return len(self._made())

    def __iter__(self) -> Iterator[T]:
        return iter(self._made())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(self._made())
