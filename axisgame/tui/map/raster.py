"""A drawing turned into pixels, four to a cell, and what follows from them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import count, groupby, pairwise
from math import ceil

from axisgame.model.drawing import Drawing, Point, points

Spot = tuple[int, int]  # a cell's column and row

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
        self.cells = [self._cell_row(y) for y in range(height)]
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
    def runs(self) -> dict[int, list[tuple[int, int, int]]]:
        """Each region's cells, as (row, first column, length)."""
        runs = defaultdict(list)
        for y, row in enumerate(self.cells):
            x = 0
            for number, run in groupby(row):
                length = len(list(run))
                runs[number].append((y, x, length))
                x += length
        return runs

    @cached_property
    def anchors(self) -> dict[str, Spot]:
        """Where each region's label belongs."""
        return {
            name: self.spot(points(shape.label)[0]) if shape.label else self.heart(name)
            for name, shape in self.drawing.shapes.items()
        }

    @cached_property
    def beside(self) -> dict[int, set[int]]:
        """The regions whose cells touch each region's, itself among them."""
        beside = defaultdict(set)
        for row, below in pairwise(self.cells):
            for one, other in {*pairwise(row), *zip(row, below, strict=True)}:
                beside[one].add(other)
                beside[other].add(one)
        return beside

    @cached_property
    def hearts(self) -> dict[str, Spot]:
        return {name: self.heart(name) for name in self.numbers}

    @cached_property
    def shades(self) -> dict[int, int]:
        """A small number for each land, unlike those of the lands beside it."""
        beside = self.beside
        shades: dict[int, int] = {}
        lands = (number for number in self.names if self.is_land[number])
        for number in sorted(lands, key=lambda number: -len(beside[number])):
            taken = {shades.get(other) for other in beside[number]}
            shades[number] = next(shade for shade in count() if shade not in taken)
        return shades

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

    def _cell_row(self, y: int) -> list[int]:
        top, bottom = self.pixels[2 * y], self.pixels[2 * y + 1]
        return [
            a if a == b == c == d else self._main_region((a, b, c, d))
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


@lru_cache(maxsize=8)
def rasterise(drawing: Drawing, width: int, height: int) -> Raster:
    return Raster(drawing, width, height)


def full_size(drawing: Drawing) -> Raster:
    """The drawing at the playing zoom."""
    return rasterise(drawing, drawing.width, drawing.height)


def fitted(drawing: Drawing, width: int, height: int) -> Raster:
    """The whole drawing in a space, stretched a little if that helps to fill it."""
    stretch = 1.3
    scale_x, scale_y = width / drawing.width, height / drawing.height
    scale_x, scale_y = min(scale_x, scale_y * stretch), min(scale_y, scale_x * stretch)
    columns, rows = round(drawing.width * scale_x), round(drawing.height * scale_y)
    return rasterise(drawing, max(columns, 1), max(rows, 1))
