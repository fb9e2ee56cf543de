"""The cursor: a bright line round its region."""

from functools import lru_cache

from axisgame.tui.map.palette import BLACK, WHITE, Cell
from axisgame.tui.map.raster import SCENERY, Raster, Spot
from axisgame.tui.map.terrain import Terrain, arms_between, blocks

DOUBLE = " ║═╚║║╔╠═╝═╩╗╣╦╬"
_QUARTERS = (0, 0), (1, 0), (0, 1), (1, 1)
_LINE = -1


def ring(terrain: Terrain, region: str) -> dict[Spot, Cell]:
    """The cells that change when the cursor is on a region."""
    raster = terrain.raster
    number = raster.numbers[region]
    if terrain.plain:
        arms = {spot: _arms(raster, *spot, number) for spot in _edge(raster, number)}
        return {spot: Cell(DOUBLE[n], WHITE, BLACK, bold=True) for spot, n in arms.items() if n}
    colours = [*terrain.fills, WHITE]
    return {
        spot: blocks((colours[a], colours[b], colours[c], colours[d]))
        for spot, (a, b, c, d) in _outline(raster, number).items()
    }


@lru_cache(maxsize=256)
def _outline(raster: Raster, number: int) -> dict[Spot, list[int]]:
    """Land is ringed from outside, which keeps an island's colour; a sea from inside."""
    pixels, width, line = raster.pixels, 2 * raster.width, set()
    for column, row in _edge(raster, number):
        for dx, dy in _QUARTERS:
            x, y = 2 * column + dx, 2 * row + dy
            if pixels[y][x] == number:
                for near in ((x - 1) % width, y), ((x + 1) % width, y), (x, y - 1), (x, y + 1):
                    inside = 0 <= near[1] < len(pixels) and (raster.wraps or abs(near[0] - x) < 2)
                    if inside and pixels[near[1]][near[0]] != number:
                        if raster.is_land[number]:
                            line.add(near)
                        elif pixels[near[1]][near[0]] != SCENERY:
                            line.add((x, y))
    cells: dict[Spot, list[int]] = {}
    for x, y in line:
        if (spot := (x // 2, y // 2)) not in cells:
            cells[spot] = [pixels[y & ~1 | dy][x & ~1 | dx] for dx, dy in _QUARTERS]
        cells[spot][x % 2 + y % 2 * 2] = _LINE
    return cells


def _edge(raster: Raster, number: int) -> set[Spot]:
    """The cells on either side of a region's edge, from a bit for each cell of a row."""
    rows = [0] * (raster.height + 2)
    for y, x, length in raster.runs[number]:
        rows[y + 1] |= (1 << length) - 1 << x + 1
    found = set()
    for y in range(raster.height):
        some, every = rows[y] | rows[y + 1] | rows[y + 2], rows[y] & rows[y + 1] & rows[y + 2]
        edge = (some | some << 1 | some >> 1) & ~(every & every << 1 & every >> 1)
        while edge:
            edge ^= 1 << (bit := edge.bit_length() - 1)
            if raster.wraps or 0 < bit <= raster.width:
                found.add(((bit - 1) % raster.width, y))
    return found


def _arms(raster: Raster, x: int, y: int, number: int) -> int:
    corners = (raster.pixel(2 * x + dx, 2 * y + dy) for dy in (0, 2) for dx in (0, 2))
    return arms_between(*(corner == number for corner in corners))
