"""The ground under the labels: coasts, borders, zone lines and marks."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

from axisgame.tui.map import palette
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Depth, Rgb, mix
from axisgame.tui.map.raster import SCENERY, Raster
from axisgame.tui.map.scene import Look, Mark

# By the quarters inked: top left 1, top right 2, bottom left 4, bottom right 8.
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
# By the arms drawn: up 1, right 2, down 4, left 8.
LIGHT = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
HATCHING = "╲"  # on impassable land
PATTERNS = {
    Mark.SOURCE: "•",
    Mark.REACHABLE: "·",
    Mark.COSTLY: "$",
    Mark.TARGET: "×",
    Mark.BATTLE: "╱",
    Mark.DIFFERS: "≠",
}

# A cell's four pixels, then the first pixel of the cells to its right, below, and diagonally.
Patch = tuple[int, ...]


class Terrain:
    """A raster in the colours of a scene. A row is painted when it is needed, and then kept."""

    def __init__(self, raster: Raster, depth: Depth) -> None:
        self.raster, self.plain = raster, depth is Depth.NONE
        self.fills = [palette.SEA, palette.ICE, *(BLACK for _ in raster.names)]
        self._marks = [Mark.NONE] * len(self.fills)
        self._zone_lines = raster.width >= min(100, raster.drawing.width)
        self._rows: dict[int, list[Cell]] = {}
        self._cells: dict[Patch, Cell] = {}
        self._seen: dict[int, set[int]] = defaultdict(set)  # each region's rows
        self._painted: dict[int, list[Patch]] = defaultdict(list)  # and its patches

    def colour(self, looks: Mapping[str, Look], cursor: str | None) -> None:
        """Forget what was painted of the regions whose colours change."""
        for number, name in self.raster.names.items():
            look = looks[name]
            fill = palette.fill(look.sea, look.colour, look.mark, name == cursor)
            if look.impassable:
                fill = palette.IMPASSABLE
            if fill != self.fills[number] or look.mark is not self._marks[number]:
                self.fills[number], self._marks[number] = fill, look.mark
                for patch in self._painted.pop(number, ()):
                    self._cells.pop(patch, None)
                for y in self._seen[number]:
                    self._rows.pop(y, None)

    def row(self, y: int) -> list[Cell]:
        if y not in self._rows:
            row, known, (runs, numbers) = [], self._cells, _patches(self.raster, y)
            for number in numbers:
                self._seen[number].add(y)
            for patch, length in runs:
                row += [known.get(patch) or self._paint(patch)] * length
            self._rows[y] = self._patterned(row, y)
        return self._rows[y]

    def _paint(self, patch: Patch) -> Cell:
        cell = self._cells[patch] = self._sketch(patch) if self.plain else self._colour(patch)
        for number in set(patch):
            self._painted[number].append(patch)
        return cell

    def _colour(self, patch: Patch) -> Cell:
        fills, (a, p, q, r, b, c, d) = self.fills, patch
        hue, land = fills[a], self.raster.is_land[a]
        # A change of colour is a border already, so a line parts only regions that look alike.
        if not (hue == fills[p] == fills[q] == fills[r] and (land or self._zone_lines)):
            return blocks((hue, fills[p], fills[q], fills[r]))
        arms = 0
        for arm, one, other in (1, a, b), (2, b, d), (4, c, d), (8, a, c):
            arms += arm * (one != other and hue == fills[one] == fills[other])
        ink = mix(hue, BLACK, 0.55) if land else mix(hue, palette.SHALLOWS, 0.3)
        return Cell(LIGHT[arms], ink if arms else hue, hue)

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
        for number, start, length in self.raster.rows[y]:
            if self.fills[number] == palette.IMPASSABLE:
                ink = WHITE if self.plain else mix(palette.IMPASSABLE, WHITE, 0.2)
                for x in range(start + (y - start) % 2, start + length, 2):
                    if row[x].char in " ░":
                        row[x] = Cell(HATCHING, ink, row[x].paper)
            if (mark := self._marks[number]) is not Mark.NONE:
                char = "+" if self.plain and mark is Mark.REACHABLE else PATTERNS[mark]
                ink = palette.FEE if mark is Mark.COSTLY else palette.MARKS[mark]
                for x in range(start + (y % 2 * 3 - start) % 6, start + length, 6):
                    if row[x].char in " ░":
                        row[x] = Cell(char, WHITE if self.plain else ink, row[x].paper)
        return row


@lru_cache(maxsize=1024)
def _patches(raster: Raster, y: int) -> tuple[list[tuple[Patch, int]], set[int]]:
    """A row's runs of like patches, each with its length, and the regions that are in them."""
    pixels = raster.pixels
    top, bottom, below = pixels[2 * y], pixels[2 * y + 1], pixels[min(2 * y + 2, len(pixels) - 1)]
    last = 0 if raster.wraps else -1
    patches = zip(
        *(top[::2], top[1::2], bottom[::2], bottom[1::2]),
        *([*top[2::2], top[last]], below[::2], [*below[2::2], below[last]]),
        strict=True,
    )
    runs = [(patch, len(list(run))) for patch, run in groupby(patches)]
    return runs, set[int]().union(*(patch for patch, _ in runs))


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
