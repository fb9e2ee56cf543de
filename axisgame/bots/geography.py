"""The board's geography, worked out once."""

from collections.abc import Iterable
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from axisgame.model.board import Board
from axisgame.model.distances import Distances

FAR = 99
_KEPT = 16  # sets of closed regions or canals for which distances are kept
Route = tuple[str, ...]
Canals = frozenset[tuple[str, str]]
Figures = NDArray[np.float64]


class Geography:
    def __init__(self, board: Board) -> None:
        regions = board.regions
        self.sea = frozenset(name for name, region in regions.items() if region.sea)
        self.coasts = {n: [a for a in r.adjacent if a not in self.sea] for n, r in regions.items()}
        self.zones = {n: [a for a in r.adjacent if a in self.sea] for n, r in regions.items()}
        self.around = {name: region.adjacent for name, region in regions.items()}
        # Arrays have the land first, and then the sea.
        self.land = [name for name in regions if name not in self.sea]
        self.waters = [name for name in regions if name in self.sea]
        self.index = {name: number for number, name in enumerate(self.land + self.waters)}
        shores = [[coast in self.coasts[zone] for coast in self.land] for zone in self.waters]
        self.shores = np.array(shores, dtype=bool).reshape(len(self.waters), len(self.land))
        self.by_air = _steps(Distances(self.around), self.index)
        # Each gives the spaces from a region to the others. No flight crosses a closed region.
        self.flights = lru_cache(_KEPT)(partial(Distances, self.around))
        self.voyages = lru_cache(_KEPT)(self._voyages)
        self.by_land = lru_cache(_KEPT)(self._by_land)
        self.by_sea = lru_cache(_KEPT)(lambda shut: _steps(self.voyages(shut), self.waters))

    def _by_land(self, closed: frozenset[str]) -> NDArray[np.uint8]:
        roads = {n: [a for a in self.coasts[n] if a not in closed] for n in self.land}
        return _steps(Distances(roads), self.land)

    def _voyages(self, shut: Canals) -> Distances:
        return Distances(
            {
                zone: [z for z in self.zones[zone] if shut.isdisjoint(((zone, z), (z, zone)))]
                for zone in self.waters
            }
        )


def _steps(distances: Distances, names: Iterable[str]) -> NDArray[np.uint8]:
    """From each of these regions to each, and FAR where there is no way."""
    table = np.empty((len(names := list(names)),) * 2, dtype=np.uint8)
    for row, near in enumerate(map(distances, names)):
        table[row] = [min(FAR, near.get(name, FAR)) for name in names]
    return table
