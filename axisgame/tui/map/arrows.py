"""Lines over the map: links, the route being planned and the attacks ordered."""

from collections.abc import Container, Iterator
from itertools import pairwise
from math import atan2, pi

from axisgame.model.drawing import points
from axisgame.tui.map.raster import Raster, Spot

HEADS = "►↘▼↙◄↖▲↗"  # clockwise from east


def link_marks(raster: Raster) -> Iterator[tuple[Spot, str]]:
    for link in raster.drawing.links:
        for start, end in pairwise(map(raster.spot, points(link.path))):
            upright = 2 * abs(end[1] - start[1]) > abs(raster.across(start[0], end[0]))
            for spot in _line(raster, start, end):
                yield spot, "║" if upright else "═"


def route_marks(
    raster: Raster, stops: list[Spot], covered: Container[Spot]
) -> Iterator[tuple[Spot, str]]:
    """A dotted line through the stops, with an arrowhead before each."""
    for start, end in pairwise(stops):
        if free := [spot for spot in _line(raster, start, end) if spot not in covered]:
            for spot in free[:-1]:
                yield spot, "•"
            yield free[-1], _head(raster, start, end)


def attack_marks(
    raster: Raster, start: Spot, end: Spot, target: str, covered: Container[Spot]
) -> Iterator[tuple[Spot, str]]:
    """A short arrow where the line from one region enters another."""
    free = [spot for spot in _line(raster, start, end) if spot not in covered]
    inside = (i for i, spot in enumerate(free) if raster.region_at(*spot) == target)
    tip = next(inside, len(free) - 1)
    for spot in free[max(tip - 2, 0) : tip]:
        yield spot, "•"
    if free:
        yield free[tip], _head(raster, start, end)


def _head(raster: Raster, start: Spot, end: Spot) -> str:
    angle = atan2(2 * (end[1] - start[1]), raster.across(start[0], end[0]))
    return HEADS[round(angle / (pi / 4)) % 8]


def _line(raster: Raster, start: Spot, end: Spot) -> Iterator[Spot]:
    dx, dy = raster.across(start[0], end[0]), end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        x, y = start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)
        yield x % raster.width, y
