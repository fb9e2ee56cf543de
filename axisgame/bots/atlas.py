"""The board's geography, worked out once."""

from collections.abc import Callable, Iterable, Mapping

from axisgame.model.board import Board

FAR = 99.0
_NOWHERE = float("inf")
Route = tuple[str, ...]


class Atlas:
    def __init__(self, board: Board) -> None:
        self.board = board
        regions = board.regions
        self.sea = frozenset(name for name, region in regions.items() if region.sea)
        self.coasts = {n: [a for a in r.adjacent if a not in self.sea] for n, r in regions.items()}
        self.zones = {n: [a for a in r.adjacent if a in self.sea] for n, r in regions.items()}
        self._ranges: dict[tuple[frozenset[str], str], dict[str, int]] = {}
        self._marches: dict[tuple[frozenset[str], str], dict[str, int]] = {}
        self._roads: dict[frozenset[str], dict[str, list[str]]] = {}
        self._voyages: dict[str, dict[str, int]] = {}

    def flights(self, start: str, closed: frozenset[str]) -> dict[str, int]:
        """Spaces from `start` to each region, nearest first. No flight crosses a closed one."""
        if (found := self._ranges.get((closed, start))) is None:
            found = _spread(start, lambda r: () if r in closed and r != start else self._around(r))
            self._ranges[closed, start] = found
        return found

    def roads(self, closed: frozenset[str]) -> dict[str, list[str]]:
        """Each territory's neighbours by land, less those that are closed."""
        if (found := self._roads.get(closed)) is None:
            found = {n: [a for a in near if a not in closed] for n, near in self.coasts.items()}
            self._roads[closed] = found
        return found

    def marches(self, start: str, closed: frozenset[str]) -> dict[str, int]:
        """Steps by land from `start` to each territory."""
        if (found := self._marches.get((closed, start))) is None:
            found = self._marches[closed, start] = _spread(start, self.roads(closed).__getitem__)
        return found

    def voyages(self, zone: str) -> dict[str, int]:
        """Zones from this one to each other, with no enemy and every canal open."""
        if (found := self._voyages.get(zone)) is None:
            found = self._voyages[zone] = _spread(zone, self.zones.__getitem__)
        return found

    def _around(self, region: str) -> tuple[str, ...]:
        return self.board.regions[region].adjacent


def _spread(start: str, onward: Callable[[str], Iterable[str]]) -> dict[str, int]:
    found, queue = {start: 0}, [start]
    for region in queue:
        for ahead in onward(region):
            if ahead not in found:
                found[ahead] = found[region] + 1
                queue.append(ahead)
    return found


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


_known: list[Atlas] = []


def atlas_of(board: Board) -> Atlas:
    found = next((atlas for atlas in _known if atlas.board is board), None) or Atlas(board)
    _known[:] = [found]
    return found
