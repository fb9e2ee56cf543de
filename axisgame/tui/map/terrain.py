"""The ground under the labels: coasts, borders, zone lines and the cursor's outline."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from axisgame.tui.map import palette
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Rgb, mix
from axisgame.tui.map.raster import SCENERY, Raster, Spot
from axisgame.tui.map.scene import Look, Mark

# By the quarters inked: top left 1, top right 2, bottom left 4, bottom right 8.
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
# By the arms drawn: up 1, right 2, down 4, left 8.
LIGHT = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
DOUBLE = " ║═╚║║╔╠═╝═╩╗╣╦╬"
PATTERNS = {Mark.SOURCE: "•", Mark.REACHABLE: "·", Mark.TARGET: "×", Mark.BATTLE: "╱"}

# A cell's four pixels, then the first pixel of the cells to its right, below, and diagonally.
Patch = tuple[int, ...]


class Terrain:
    """A raster in the colours of a scene, painted a row at a time as rows are needed."""

    def __init__(self, raster: Raster, looks: Mapping[str, Look], *, plain: bool) -> None:
        self.raster, self.plain = raster, plain
        regions = [looks.get(name, Look(sea=True)) for name in raster.numbers]
        spotlight = any(look.mark in (Mark.REACHABLE, Mark.TARGET) for look in regions)
        self.marks = [Mark.NONE, Mark.NONE, *(look.mark for look in regions)]
        self.fills = [
            mix(palette.BEYOND, BLACK, 0.3 * spotlight),
            mix(palette.ICE, palette.BEYOND, 0.45 * spotlight),
            *(palette.fill(look, spotlight=spotlight) for look in regions),
        ]
        self._zone_lines = raster.width >= min(100, raster.drawing.width)
        self._rows: dict[int, list[Cell]] = {}
        self._cells: dict[Patch, Cell] = {}

    def looks_like(self, other: "Terrain") -> bool:
        return (self.fills, self.marks) == (other.fills, other.marks)

    def row(self, y: int) -> list[Cell]:
        if y not in self._rows:
            known = self._cells
            row = [known.get(patch) or self._paint(patch) for patch in self._patches(y)]
            self._rows[y] = self._patterned(row, y)
        return self._rows[y]

    def outline(self, name: str) -> dict[Spot, Cell]:
        """The cells that ring a region with the cursor's line."""
        number, width = self.raster.numbers[name], self.raster.width
        near = {
            ((x + dx) % width, y + dy)
            for y, start, length in self.raster.runs[number]
            for x in range(start, start + length)
            if self._on_edge(x, y, number)
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
            if 0 <= y + dy < self.raster.height and (self.raster.wraps or 0 <= x + dx < width)
        }
        ring = {spot: self._ring_cell(*spot, number) for spot in near}
        return {spot: cell for spot, cell in ring.items() if cell}

    def _on_edge(self, x: int, y: int, number: int) -> bool:
        cells = self.raster.cells
        return not (
            0 < y < self.raster.height - 1
            and 0 < x < self.raster.width - 1
            and cells[y - 1][x] == cells[y + 1][x] == cells[y][x - 1] == cells[y][x + 1] == number
        )

    def _ring_cell(self, x: int, y: int, number: int) -> Cell | None:
        pixel = self.raster.pixel
        x, y = 2 * x, 2 * y
        if self.plain:
            corners = (pixel(x + dx, y + dy) == number for dy in (0, 2) for dx in (0, 2))
            arms = _arms(*corners)
            return Cell(DOUBLE[arms], WHITE, BLACK, bold=True) if arms else None
        colours = tuple(
            WHITE if self._on_ring(x + dx, y + dy, number) else self.fills[pixel(x + dx, y + dy)]
            for dy in (0, 1)
            for dx in (0, 1)
        )
        return _blocks(colours) if WHITE in colours else None

    def _on_ring(self, x: int, y: int, number: int) -> bool:
        """Land is ringed from outside, which keeps an island's colour; a sea from inside."""
        pixel, outside = self.raster.pixel, self.raster.is_land[number]
        if (pixel(x, y) != number) != outside:
            return False
        around = pixel(x - 1, y), pixel(x + 1, y), pixel(x, y - 1), pixel(x, y + 1)
        return number in around if outside else around.count(number) < 4

    def _patches(self, y: int) -> Iterator[Patch]:
        pixels = self.raster.pixels
        top, bottom, below = (
            pixels[2 * y],
            pixels[2 * y + 1],
            pixels[min(2 * y + 2, len(pixels) - 1)],
        )
        last = 0 if self.raster.wraps else -1
        return zip(
            *(top[::2], top[1::2], bottom[::2], bottom[1::2]),
            *([*top[2::2], top[last]], below[::2], [*below[2::2], below[last]]),
            strict=True,
        )

    def _paint(self, patch: Patch) -> Cell:
        cell = self._cells[patch] = self._sketch(patch) if self.plain else self._colour(patch)
        return cell

    def _colour(self, patch: Patch) -> Cell:
        colours = tuple(self.fills[number] for number in patch[:4])
        paper, land = colours[0], self.raster.is_land[patch[0]]
        if colours.count(paper) < 4:
            return _blocks(colours)
        if not (land or self._zone_lines):
            return Cell(" ", paper, paper)
        # A change of colour is a border already, so a line parts only regions that look alike.
        a, b, c, d = corners = patch[0], *patch[4:]
        alike = {
            number
            for number in corners
            if self.fills[number] == paper or not (land or self.raster.is_land[number])
        }
        edges = (a, b), (b, d), (c, d), (a, c)
        arms = sum(1 << i for i, (p, q) in enumerate(edges) if p != q and {p, q} <= alike)
        if not arms:
            return Cell(" ", paper, paper)
        ink = mix(paper, BLACK, 0.42) if land else mix(paper, palette.SHALLOWS, 0.26)
        return Cell(LIGHT[arms], ink, paper)

    def _sketch(self, patch: Patch) -> Cell:
        corners = patch[0], *patch[4:]
        land = [self.raster.is_land[number] for number in corners]
        if coast := _arms(*land):
            char = HEAVY[coast]
        elif arms := _arms(*corners):
            char = LIGHT[arms] if land[0] else "·" if self._zone_lines else " "
        else:
            char = "░" if land[0] and patch[0] > SCENERY else " "
        return Cell(char, WHITE, BLACK)

    def _patterned(self, row: list[Cell], y: int) -> list[Cell]:
        for x in range(y % 2 * 2, len(row), 4):
            mark = self.marks[self.raster.cells[y][x]]
            if mark is not Mark.NONE and row[x].char in " ░":
                char = "+" if self.plain and mark is Mark.REACHABLE else PATTERNS[mark]
                row[x] = Cell(char, palette.MARKS[mark], row[x].paper, bold=True)
        return row


def _arms(a: int, b: int, c: int, d: int) -> int:
    """The arms of a line through a cell that parts its unlike corners, read as a Z."""
    return (a != b) | (b != d) << 1 | (c != d) << 2 | (a != c) << 3


@lru_cache(maxsize=4096)
def _blocks(colours: tuple[Rgb, ...]) -> Cell:
    """The best two-colour picture of four pixels. White is the cursor, and always kept."""
    ranked = sorted(dict.fromkeys(colours), key=lambda c: (c == WHITE, colours.count(c), sum(c)))
    if len(ranked) == 1:
        return Cell(" ", ranked[0], ranked[0])
    # Text is laid on a cell's paper, and some fonts leave gaps round blocks: dark hides them best.
    paper, ink = sorted(ranked[-2:], key=sum)

    def inked(colour: Rgb) -> bool:
        if ink == WHITE:
            return colour == WHITE
        return _distance(colour, ink) < _distance(colour, paper)

    return Cell(BLOCKS[sum(1 << i for i, c in enumerate(colours) if inked(c))], ink, paper)


def _distance(one: Rgb, other: Rgb) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))
