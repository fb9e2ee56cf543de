"""The way from one region into the next: over their own ground and the border they share."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import hypot, inf

from axisgame.model.drawing import points
from axisgame.tui.map.raster import Raster, Spot

TRESPASS = 60  # what a cell of a third region costs, in columns of detour
# A row is as long as two columns.
STEPS = [(dx, dy, hypot(dx, 2 * dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@lru_cache(maxsize=256)
def course(raster: Raster, source: str, target: str, start: Spot, end: Spot) -> tuple[Spot, ...]:
    """Every cell from start to end. Between regions that do not meet, it is a straight line."""
    here, there = _cells(raster, source), _cells(raster, target)
    for link in raster.drawing.links:
        if set(link.joins) == {source, target}:
            for ends in pairwise(map(raster.spot, points(link.path))):
                here.update(line(raster, *ends))
    ground, straight = here | there, tuple(line(raster, start, end))
    meet = (((x + dx) % raster.width, y + dy) for x, y in here for dx, dy, _ in STEPS)
    if ground.issuperset(straight) or there.isdisjoint(meet):
        return straight
    return tuple(_taut(raster, _cheapest(raster, start, end, ground), ground))


def line(raster: Raster, start: Spot, end: Spot) -> Iterator[Spot]:
    dx, dy = raster.across(start[0], end[0]), end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        x, y = start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)
        yield x % raster.width, y


def _cells(raster: Raster, name: str) -> set[Spot]:
    runs = raster.runs[raster.numbers[name]]
    return {(x, y) for y, start, size in runs for x in range(start, start + size)}


def _cheapest(raster: Raster, start: Spot, end: Spot, ground: set[Spot]) -> list[Spot]:
    """A* search. Other ground is dear, not barred, as an island's label stands off its shore."""
    costs, before, done = {start: 0.0}, {}, set()
    queue = [(0.0, start)]
    while (spot := heappop(queue)[1]) != end:
        if spot in done:
            continue
        done.add(spot)
        for dx, dy, length in STEPS:
            x, y = spot[0] + dx, spot[1] + dy
            if 0 <= y < raster.height and (raster.wraps or 0 <= x < raster.width):
                step = x % raster.width, y
                cost = costs[spot] + length + TRESPASS * (step not in ground)
                if cost < costs.get(step, inf):
                    costs[step], before[step] = cost, spot
                    left = hypot(raster.across(x, end[0]), 2 * (end[1] - y))
                    heappush(queue, (cost + left, step))
    path = [end]
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]


def _taut(raster: Raster, path: list[Spot], ground: set[Spot]) -> Iterator[Spot]:
    """A path with its doglegs pulled straight."""
    yield path[0]
    at = 0
    while at < len(path) - 1:
        clear = (
            far
            for far in range(len(path) - 1, at + 1, -1)
            if ground.issuperset(line(raster, path[at], path[far]))
        )
        to = next(clear, at + 1)
        yield from list(line(raster, path[at], path[to]))[1:]
        at = to
