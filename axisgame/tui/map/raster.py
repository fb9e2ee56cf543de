"""A drawing turned into pixels, four to a cell, and what follows from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise
from math import ceil
from typing import TypeVar

from attrs import frozen
from textual.geometry import Region

from axisgame.model.drawing import Drawing, Point, points

T = TypeVar("T")
Spot = tuple[int, int]  # a cell's column and row
Run = tuple[int, int, int]  # like cells in a row: their region's number, first column and count

# A pixel holds one of these, or a region's number.
VOID, SCENERY = 0, 1


class Raster:
    """A drawing at one size. Regions go by number here; `names` gives their names."""

    def __init__(self, drawing: Drawing, width: int, height: int) -> None:
        self.drawing = drawing
        self.width, self.height, self.wraps = width, height, drawing.wraps
        self.names = dict(enumerate(drawing.shapes, SCENERY + 1))
        self.numbers = {name: number for number, name in self.names.items()}
        self.is_land = [False, True, *(name in drawing.lands for name in self.numbers)]
        self.pixels = [[VOID] * (2 * width) for _ in range(2 * height)]
        for name, shape in drawing.seas.items():
            self._fill(shape.outlines, self.numbers[name])
        self._fill(drawing.scenery, SCENERY)
        for name, shape in drawing.lands.items():
            self._fill(shape.outlines, self.numbers[name])
        main_region = cache(self._main_region)
        self.cells = [self._cell_row(y, main_region) for y in range(height)]
        self._restore_lost_regions()

    def spot(self, point: Point) -> Spot:
        """The cell under a point of the drawing."""
        x = int(point[0] * self.width // self.drawing.width)
        y = int(point[1] * self.height // self.drawing.height)
        return x % self.width if self.wraps else min(x, self.width - 1), min(y, self.height - 1)

    def region_at(self, x: int, y: int) -> str | None:
        if 0 <= y < self.height and (self.wraps or 0 <= x < self.width):
            return self.names.get(self.cells[y][x % self.width])
        return None

    def pixel(self, x: int, y: int) -> int:
        if 0 <= y < 2 * self.height and (self.wraps or 0 <= x < 2 * self.width):
            return self.pixels[y][x % (2 * self.width)]
        return VOID

    def across(self, start: int, end: int) -> int:
        """Columns from one to another, by the shorter way round."""
        half = self.width // 2
        return (end - start + half) % self.width - half if self.wraps else end - start

    @cached_property
    def rows(self) -> list[list[Run]]:
        found = []
        for row in self.cells:
            x, runs = 0, []
            for number, run in groupby(row):
                runs.append((number, x, length := len(list(run))))
                x += length
            found.append(runs)
        return found

    @cached_property
    def runs(self) -> dict[int, list[tuple[int, int, int]]]:
        """Each region's cells, as (row, first column, length)."""
        runs = defaultdict(list)
        for y, row in enumerate(self.rows):
            for number, x, length in row:
                runs[number].append((y, x, length))
        return runs

    @cached_property
    def anchors(self) -> dict[str, Spot]:
        return {name: self.spot(point) for name, point in anchors(self.drawing).items()}

    def is_offshore(self, name: str) -> bool:
        """Whether it is land whose label stands in the water beside it."""
        x, y = self.anchors[name]
        return self.is_land[self.numbers[name]] and not self.is_land[self.cells[y][x]]

    def heart(self, name: str) -> Spot:
        """The roomiest cell of a region."""
        number = self.numbers[name]

        def room(run: tuple[int, int, int]) -> tuple[int, int]:
            y, x, length = run
            depth = 1
            while depth <= y < self.height - depth and all(
                self.cells[row][x + length // 2] == number for row in (y - depth, y + depth)
            ):
                depth += 1
            return min(length, 6 * depth), length + depth

        if not self.runs[number]:
            return self._middle(name)
        y, x, length = max(self.runs[number], key=room)
        return x + length // 2, y

    def _fill(self, outlines: tuple[str, ...], number: int) -> None:
        width = 2 * self.width
        scale_x, scale_y = width / self.drawing.width, 2 * self.height / self.drawing.height
        for outline in outlines:
            ring = [(x * scale_x - 0.5, y * scale_y - 0.5) for x, y in points(outline)]
            for y, start, end in _spans(ring):
                for shift in (0, width, -width) if start < 0 or end > width else (0,):
                    left, right = max(start + shift, 0), min(end + shift, width)
                    if left < right:
                        self.pixels[y][left:right] = [number] * (right - left)

    def _cell_row(self, y: int, main_region: Callable[[tuple[int, ...]], int]) -> list[int]:
        top, bottom = self.pixels[2 * y], self.pixels[2 * y + 1]
        return [
            a if a == b == c == d else main_region((a, b, c, d))
            for a, b, c, d in zip(top[::2], top[1::2], bottom[::2], bottom[1::2], strict=True)
        ]

    def _main_region(self, quad: tuple[int, ...]) -> int:
        # Land wins a tie, as it is the smaller target for the mouse.
        return max(quad, key=lambda n: (n > SCENERY, quad.count(n), self.is_land[n]))

    def _middle(self, name: str) -> Spot:
        ring = max(map(points, self.drawing.shapes[name].outlines), key=len)
        xs, ys = zip(*ring, strict=True)
        return self.spot((sum(xs) / len(xs), sum(ys) / len(ys)))

    def _restore_lost_regions(self) -> None:
        """Give a cell to each region that is too small to have won one."""
        seen = set[int]().union(*self.cells)
        for number, name in self.names.items():
            if number not in seen:
                x, y = self._middle(name)
                self.cells[y][x] = number
                self.pixels[2 * y][2 * x : 2 * x + 2] = number, number


def _spans(ring: list[Point]) -> Iterator[tuple[int, int, int]]:
    """The (row, start, end) of each stretch of whole-numbered points inside a ring."""
    crossings = defaultdict(list)
    for (x0, y0), (x1, y1) in pairwise([*ring, ring[0]]):
        # Downwards always, so that two regions round their shared edge alike.
        if y0 > y1:
            x0, y0, x1, y1 = x1, y1, x0, y0
        for y in range(ceil(y0), ceil(y1)):
            crossings[y].append(ceil(x0 + (x1 - x0) * (y - y0) / (y1 - y0)))
    for y, xs in crossings.items():
        xs.sort()
        for start, end in zip(xs[::2], xs[1::2], strict=True):
            yield y, start, end


@frozen(slots=False)
class Window:
    """The part of a raster that is in view. Its own cells count from its top left."""

    raster: Raster
    left: int
    top: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @cached_property
    def wraps(self) -> bool:
        return self.raster.wraps and self.raster.width >= self.width

    def spot(self, spot: Spot) -> Spot:
        """Where a cell of the raster is, by the shorter way round."""
        x, middle = spot[0] - self.left, self.width // 2
        return middle + self.raster.across(middle, x) if self.wraps else x, spot[1] - self.top

    def under(self, x: int, y: int) -> Spot:
        """The cell of the raster at one of the window's."""
        return (x + self.left) % self.raster.width if self.wraps else x + self.left, y + self.top

    @cached_property
    def anchors(self) -> dict[str, Spot]:
        return {name: self.spot(spot) for name, spot in self.raster.anchors.items()}

    def shows(self, region: str, covered: Iterable[Region], rows: int = 2) -> bool:
        """Whether there is room in view for so many rows of a region's label."""
        (x, y), (width, height) = self.anchors[region], (self.raster.width, self.raster.height)
        # Nearer the edge of the map itself, no panning would give a label more room.
        left = -self.left if not self.wraps else 0 if width == self.width else x - 3
        box = Region(x - 3, y, 7, rows).intersection(Region(left, -self.top, width, height))
        return Region(0, 0, *self.size).contains_region(box) and not any(map(box.overlaps, covered))

    def runs(self, y: int) -> Iterator[Run]:
        raster, left = self.raster, self.under(0, 0)[0]
        if 0 <= y + self.top < raster.height:
            for shift in (-left, raster.width - left)[: 1 + self.wraps]:
                for number, x, length in raster.rows[y + self.top]:
                    if -length < (x := x + shift) < self.width:
                        yield number, max(x, 0), min(x + length, self.width) - max(x, 0)

    def cut(self, row: list[T], beyond: T) -> list[T]:
        """What is in view of something that stands for each cell in a row of the raster."""
        left = self.under(0, 0)[0]
        rest = row if self.wraps else [beyond] * self.width
        return ([beyond] * -left + row[max(left, 0) :] + rest)[: self.width]


@lru_cache(maxsize=4)
def anchors(drawing: Drawing) -> dict[str, Point]:
    """Where each region's label belongs."""
    return {
        name: points(shape.label)[0] if shape.label else full_size(drawing).heart(name)
        for name, shape in drawing.shapes.items()
    }


@lru_cache(maxsize=16)
def rasterise(drawing: Drawing, width: int, height: int) -> Raster:
    return Raster(drawing, width, height)


def full_size(drawing: Drawing) -> Raster:
    """The drawing at the closest zoom."""
    return rasterise(drawing, drawing.width, drawing.height)
