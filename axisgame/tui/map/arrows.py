"""Lines over the map: links, the route being planned and the attacks ordered."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from math import atan2, pi

from axisgame.model.drawing import points
from axisgame.tui.map.border_crossing import line
from axisgame.tui.map.raster import Raster, Spot

HEADS = "►↘▼↙◄↖▲↗"  # clockwise from east
AIM = 3  # an arrowhead points along this many cells each side of it


def link_marks(raster: Raster) -> Iterator[tuple[Spot, str]]:
    for link in raster.drawing.links:
        for start, end in pairwise(map(raster.spot, points(link.path))):
            upright = 2 * abs(end[1] - start[1]) > abs(raster.across(start[0], end[0]))
            for spot in line(raster, start, end):
                yield spot, "║" if upright else "═"


def step_marks(
    raster: Raster, course: Sequence[Spot], covered: Container[Spot]
) -> Iterator[tuple[Spot, str]]:
    """A dotted line along one step of a route, with an arrowhead at its end."""
    if free := [spot for spot in course if spot not in covered]:
        for spot in free[:-1]:
            yield spot, "•"
        yield free[-1], _head(raster, course, free[-1])


def attack_marks(
    raster: Raster, course: Sequence[Spot], target: str, covered: Container[Spot]
) -> Iterator[tuple[Spot, str]]:
    """A short arrow where the course from one region enters another."""
    free = [spot for spot in course if spot not in covered]
    inside = (i for i, spot in enumerate(free) if raster.region_at(*spot) == target)
    tip = next(inside, len(free) - 1)
    for spot in free[max(tip - 2, 0) : tip]:
        yield spot, "•"
    if free:
        yield free[tip], _head(raster, course, free[tip])


def _head(raster: Raster, course: Sequence[Spot], spot: Spot) -> str:
    at = course.index(spot)
    start, end = course[max(at - AIM, 0)], course[min(at + AIM, len(course) - 1)]
    angle = atan2(2 * (end[1] - start[1]), raster.across(start[0], end[0]))
    return HEADS[round(angle / (pi / 4)) % 8]
