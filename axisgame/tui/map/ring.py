"""The cursor: a bright line round its region, or a glow over it."""

from axisgame.tui.map.palette import BLACK, GLOW, SHALLOWS, WHITE, Cell, mix
from axisgame.tui.map.raster import SCENERY, Raster, Spot
from axisgame.tui.map.terrain import Terrain, arms_between, blocks

DOUBLE = " ║═╚║║╔╠═╝═╩╗╣╦╬"
SPECK = 5  # cells


def ring(terrain: Terrain, region: str) -> dict[Spot, Cell]:
    """The cells that change when the cursor is on a region."""
    raster = terrain.raster
    number = raster.numbers[region]
    inside = {(x, y) for y, start, size in raster.runs[number] for x in range(start, start + size)}
    edge = _edge(raster, inside)
    if terrain.plain:
        arms = {spot: _arms(raster, *spot, number) for spot in edge}
        return {spot: Cell(DOUBLE[n], WHITE, BLACK, bold=True) for spot, n in arms.items() if n}

    cells, fills = {}, terrain.fills.copy()
    is_land = raster.is_land[number]
    # On a shrunken map the line would swamp a peninsula, so all but specks of land glow instead.
    glows = is_land and raster.width < raster.drawing.width and len(inside) > SPECK
    # A line along a coast could belong to either side of it, so a sea is lit up as well.
    if glows or not is_land:
        lit = fills[number] = GLOW if glows else mix(fills[number], SHALLOWS, 0.22)
        for x, y in inside - edge:
            char, ink, _, bold = terrain.row(y)[x]
            cells[x, y] = Cell(char, ink, lit, bold)
    for x, y in edge:
        pixels = [(2 * x + dx, 2 * y + dy) for dy in (0, 1) for dx in (0, 1)]
        colours = tuple(
            WHITE if not glows and _on_line(raster, *at, number) else fills[raster.pixel(*at)]
            for at in pixels
        )
        # The line takes the place of the region's own border, which runs just beside it.
        if WHITE in colours or (x, y) in inside or _arms(raster, x, y, number):
            cells[x, y] = blocks(colours)
    return cells


def _edge(raster: Raster, inside: set[Spot]) -> set[Spot]:
    """The cells on either side of a region's edge."""
    return {
        ((x + dx) % raster.width, y + dy)
        for x, y in inside
        if not inside.issuperset(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if 0 <= y + dy < raster.height and (raster.wraps or 0 <= x + dx < raster.width)
    }


def _arms(raster: Raster, x: int, y: int, number: int) -> int:
    corners = (raster.pixel(2 * x + dx, 2 * y + dy) for dy in (0, 2) for dx in (0, 2))
    return arms_between(*(corner == number for corner in corners))


def _on_line(raster: Raster, x: int, y: int, number: int) -> bool:
    """Land is ringed from outside, which keeps an island's colour; a sea from inside."""
    pixel, outside = raster.pixel, raster.is_land[number]
    if (pixel(x, y) != number) != outside:
        return False
    around = {pixel(x - 1, y), pixel(x + 1, y), pixel(x, y - 1), pixel(x, y + 1)}
    return number in around if outside else bool(around - {number, SCENERY})
