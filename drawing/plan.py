"""What a plan says. Its points are columns and rows of the map whose coasts it borrows."""

from collections.abc import Iterator

import numpy as np
import shapely
from attrs import field, frozen
from numpy.typing import ArrayLike, NDArray

from axisgame.model.drawing import Link, points

Pixels = NDArray[np.int_]  # by row and column, four to a cell: a region's number, or one of these
NOTHING, SCENERY = 0, 1


@frozen
class Land:
    seeds: tuple[str, ...] = ()  # points or strokes, from which it grows
    like: tuple[str, ...] = ()  # territories of the source, from the whole of which it grows
    short: str = ""
    label: str = ""


@frozen
class Sea:
    areas: tuple[str, ...]
    short: str = ""
    label: str = ""


@frozen
class Move:
    """Islands to put somewhere else."""

    area: str
    to: str
    scale: float = 1.0
    copy: bool = False


@frozen
class Coast:
    map: str
    moves: tuple[Move, ...] = ()
    land: tuple[str, ...] = ()
    water: tuple[str, ...] = ()
    scenery: tuple[str, ...] = ()


@frozen
class Plan:
    coast: Coast
    columns: str  # "from,to from,to ...": how the plan's columns stretch into the drawing's
    rows: str
    seas: dict[str, Sea] = field(factory=dict)
    lands: dict[str, Land] = field(factory=dict)
    links: tuple[Link, ...] = ()
    theatres: dict[str, str] = field(factory=dict)

    @property
    def numbers(self) -> dict[str, int]:
        return {name: n for n, name in enumerate([*self.seas, *self.lands], SCENERY + 1)}

    @property
    def size(self) -> tuple[int, int]:
        """The drawing's columns and rows."""
        return int(points(self.columns)[-1][1]), int(points(self.rows)[-1][1])

    def faults(self) -> Iterator[str]:
        coast = self.coast
        yield from _check("columns and rows", 2, self.columns, self.rows)
        yield from _check("coast", 2, *coast.land, *coast.water, *coast.scenery)
        yield from _check("coast.moves", 2, *(move.area for move in coast.moves))
        yield from _check("coast.moves", 1, *(move.to for move in coast.moves))
        yield from _check("links", 2, *(link.path for link in self.links))
        yield from _check("theatres", 2, *self.theatres.values())
        for name, sea in self.seas.items():
            yield from _check(name, 2, *sea.areas)
        for name, land in self.lands.items():
            yield from _check(name, 1, *land.seeds)
        for name, region in (self.seas | self.lands).items():
            yield from _check(name, 1, *filter(None, [region.label]))

    def warp(self, line: ArrayLike, back: bool = False) -> NDArray[np.float64]:
        """Points of the plan as cells of the drawing, or back."""
        x, y = np.asarray(line, dtype=float).T
        order = -1 if back else 1
        old_x, new_x = np.array(points(self.columns)).T[::order]
        old_y, new_y = np.array(points(self.rows)).T[::order]
        laps, x = np.divmod(x, old_x[-1])
        return np.c_[np.interp(x, old_x, new_x) + laps * new_x[-1], np.interp(y, old_y, new_y)]

    def where(self, row: float, column: float) -> str:
        """A pixel, as a point of the plan."""
        x, y = self.warp([(column / 2 + 0.25, row / 2 + 0.25)], back=True)[0]
        return f"{x:.1f},{y:.1f}"


def _check(where: str, least: int, *texts: str) -> Iterator[str]:
    for text in texts:
        try:
            enough = len(points(text)) >= least
        except ValueError:
            enough = False
        if not enough:
            yield f'In {where}, "{text}" must be {least} or more points such as "12,4 15.5,6".'


def area(text: str) -> shapely.Polygon:
    """A box by two corners, or a polygon by more."""
    corners = points(text)
    return shapely.box(*corners[0], *corners[1]) if len(corners) == 2 else shapely.Polygon(corners)
