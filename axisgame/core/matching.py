"""Fitting things into places of limited room: casualties to hits, new units to complexes."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

P = TypeVar("P", bound=Hashable)


class Matching(Generic[P]):
    """Takes things one by one, and shifts earlier ones to another place when that makes room.

    >>> room = Matching({"a": 1, "b": 1})
    >>> room.add(["a", "b"]), room.add(["a"]), room.add(["b"])
    (True, True, False)
    """

    def __init__(self, room: Mapping[P, int]) -> None:
        self._room = room
        self._held: dict[P, list[Sequence[P]]] = {place: [] for place in room}

    def add(self, places: Sequence[P]) -> bool:
        """Fit one more thing that may go in any of these places. False changes nothing."""
        return self._fit(places, set())

    def _fit(self, places: Sequence[P], tried: set[P]) -> bool:
        for place in places:
            if place not in tried and len(self._held[place]) < self._room[place]:
                self._held[place].append(places)
                return True
        for place in places:
            if place in tried:
                continue
            tried.add(place)
            held = self._held[place]
            for index, other in enumerate(held):
                if self._fit(other, tried):
                    held[index] = places
                    return True
        return False


class Packing(Generic[P]):
    """Likewise for things of different sizes, none of which is shared between places.

    >>> room = Packing({"a": 10, "b": 8})
    >>> room.add(["a", "b"], 8), room.add(["a"], 10), room.add(["a", "b"], 1)
    (True, True, False)
    """

    MOST_WAYS = 500  # that are kept in mind

    def __init__(self, room: Mapping[P, int]) -> None:
        self._places = {place: index for index, place in enumerate(room)}
        self._ways = [tuple(room.values())]  # the room that each way of packing leaves

    def add(self, places: Sequence[P], size: int) -> bool:
        ways = {
            (*left[:i], left[i] - size, *left[i + 1 :]): None
            for left in self._ways
            for i in map(self._places.get, places)
            if i is not None and left[i] >= size
        }
        self._ways = [*ways][: self.MOST_WAYS] or self._ways
        return bool(ways)

    def most(self, places: Sequence[P]) -> int:
        """The size of the largest thing that would still fit."""
        indices = [self._places[place] for place in places if place in self._places]
        return max((left[i] for left in self._ways for i in indices), default=0)
