"""The board's geography, worked out once."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial

from axisgame.model.board import Board
from axisgame.model.distances import Distances

FAR = 99.0
_NOWHERE = float("inf")
_CLOSURES = 16  # sets of closed regions for which distances are kept
Route = tuple[str, ...]


class Geography:
    def __init__(self, board: Board) -> None:
        regions = board.regions
        self.sea = frozenset(name for name, region in regions.items() if region.sea)
        self.coasts = {n: [a for a in r.adjacent if a not in self.sea] for n, r in regions.items()}
        self.zones = {n: [a for a in r.adjacent if a in self.sea] for n, r in regions.items()}
        self.around = {name: region.adjacent for name, region in regions.items()}
        self._ranges = lru_cache(_CLOSURES)(partial(Distances, self.around))
        self._marches = lru_cache(_CLOSURES)(self._overland)
        # Zones from one to each other, with no enemy and every canal open.
        self.voyages = Distances(self.zones)

    def flights(
        self, start: str, closed: frozenset[str], most: int | None = None
    ) -> dict[str, int]:
        """Spaces from `start` to each region, nearest first. No flight crosses a closed one."""
        return self._ranges(closed)(start, most)

    def roads(self, closed: frozenset[str]) -> Mapping[str, Sequence[str]]:
        """Each territory's neighbours by land, less those that are closed."""
        return self._marches(closed).onward

    def marches(self, start: str, closed: frozenset[str]) -> dict[str, int]:
        """Steps by land from `start` to each territory."""
        return self._marches(closed)(start)

    def _overland(self, closed: frozenset[str]) -> Distances:
        return Distances(
            {n: [a for a in near if a not in closed] for n, near in self.coasts.items()}
        )


def slope(
    goals: Mapping[str, float], onward: Mapping[str, Iterable[str]], step: float = 1.0
) -> dict[str, float]:
    """For each region, the least of any goal's own figure plus the steps to it."""
    found = dict(goals)
    # From the lowest goals first, few regions are reached twice.
    for name in (queue := sorted(goals, key=goals.__getitem__)):
        height = found[name] + step
        for ahead in onward[name]:
            if height < found.get(ahead, _NOWHERE):
                found[ahead] = height
                queue.append(ahead)
    return found
