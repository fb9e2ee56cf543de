"""Distances over a graph of regions, remembered in room that grows no faster than the board."""

from collections.abc import Mapping, Sequence

from attrs import Factory, define

_MOST_KEPT = 40_000  # distances, which is all of them on a board of 200 regions
_MOST_FOR_EACH = 40  # region of a board on which that comes to more


@define
class Distances:
    onward: Mapping[str, Sequence[str]]
    closed: frozenset[str] = frozenset()  # these can be reached, and not crossed
    _known: dict[tuple[str, int | None], dict[str, int]] = Factory(dict)
    _kept: int = 0

    def __call__(self, start: str, most: int | None = None) -> dict[str, int]:
        """Steps from `start` to each region, or to each within `most`, nearest first."""
        if (found := self._known.get((start, most))) is None:
            found, queue = {start: 0}, [start]
            for region in queue:
                if (steps := found[region]) == most:
                    break
                for ahead in self.onward[region] if not steps or region not in self.closed else ():
                    if ahead not in found:
                        found[ahead] = steps + 1
                        queue.append(ahead)
            if self._kept > max(_MOST_KEPT, _MOST_FOR_EACH * len(self.onward)):
                self._known, self._kept = {}, 0
            self._known[start, most] = found
            self._kept += len(found)
        return found
