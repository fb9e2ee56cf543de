"""The ground under the labels: coasts, borders, zone lines and marks."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from axisgame.tui.map import palette
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Depth, Rgb, mix
from axisgame.tui.map.raster import SCENERY, Raster
from axisgame.tui.map.scene import Look, Mark

# By the quarters inked: top left 1, top right 2, bottom left 4, bottom right 8.
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
# By the arms drawn: up 1, right 2, down 4, left 8.
LIGHT = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
PATTERNS = {
    Mark.SOURCE: "•",
    Mark.REACHABLE: "·",
    Mark.COSTLY: "$",
    Mark.TARGET: "×",
    Mark.BATTLE: "╱",
}
DESTINATIONS = Mark.REACHABLE, Mark.COSTLY, Mark.TARGET

# A cell's four pixels, then the first pixel of the cells to its right, below, and diagonally.
Patch = tuple[int, ...]


class Terrain:
    """A raster in the colours of a scene, painted a row at a time as rows are needed."""

    def __init__(self, raster: Raster, looks: Mapping[str, Look], depth: Depth) -> None:
        self.raster, self.plain = raster, depth is Depth.NONE
        regions = [looks.get(name, Look(sea=True)) for name in raster.numbers]
        spotlight = any(look.mark in DESTINATIONS for look in regions)
        self.marks = [Mark.NONE, Mark.NONE, *(look.mark for look in regions)]
        self._hues = [
            *(palette.dimmed(hue) if spotlight else hue for hue in (palette.SEA, palette.ICE)),
            *(palette.fill(look, spotlight=spotlight) for look in regions),
        ]
        # With few colours, a slight shade can come out as another hue altogether.
        shades = raster.shades if depth is Depth.FULL else {}
        self.fills = [palette.shaded(hue, shades.get(n, 0)) for n, hue in enumerate(self._hues)]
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
        hue, land = self._hues[patch[0]], self.raster.is_land[patch[0]]
        # A change of hue is a border already, so a line parts only regions that look alike.
        if any(self._hues[number] != hue for number in patch[:4]) or not (land or self._zone_lines):
            return blocks(colours)
        a, b, c, d = corners = patch[0], *patch[4:]
        alike = {number for number in corners if self._hues[number] == hue}
        edges = (a, b), (b, d), (c, d), (a, c)
        arms = sum(1 << i for i, (p, q) in enumerate(edges) if p != q and {p, q} <= alike)
        if not arms:
            return blocks(colours)
        if not land:
            return Cell(LIGHT[arms], mix(hue, palette.SHALLOWS, 0.3), hue)
        sides = [self.fills[number] for number in alike]
        return Cell(LIGHT[arms], mix(hue, BLACK, 0.55), mix(min(sides), max(sides), 0.5))

    def _sketch(self, patch: Patch) -> Cell:
        corners = patch[0], *patch[4:]
        land = [self.raster.is_land[number] for number in corners]
        if coast := arms_between(*land):
            char = HEAVY[coast]
        elif arms := arms_between(*corners):
            char = LIGHT[arms] if land[0] else "·" if self._zone_lines else " "
        else:
            char = "░" if land[0] and patch[0] > SCENERY else " "
        return Cell(char, WHITE, BLACK)

    def _patterned(self, row: list[Cell], y: int) -> list[Cell]:
        for x in range(y % 2 * 3, len(row), 6):
            mark = self.marks[self.raster.cells[y][x]]
            if mark is not Mark.NONE and row[x].char in " ░":
                char = "+" if self.plain and mark is Mark.REACHABLE else PATTERNS[mark]
                ink = palette.FEE if mark is Mark.COSTLY else palette.MARKS[mark]
                row[x] = Cell(char, WHITE if self.plain else ink, row[x].paper)
        return row


def arms_between(a: int, b: int, c: int, d: int) -> int:
    """The arms of a line through a cell that parts its unlike corners, read as a Z."""
    return (a != b) | (b != d) << 1 | (c != d) << 2 | (a != c) << 3


@lru_cache(maxsize=4096)
def blocks(colours: tuple[Rgb, ...]) -> Cell:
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
