"""The whole map at one zoom, layer on layer, and any stretch of it as a strip."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from attrs import evolve
from rich.segment import Segment
from textual.strip import Strip

from axisgame.tui.map import arrows, palette
from axisgame.tui.map.layout import Label, playing_labels, world_labels
from axisgame.tui.map.lettering import Ground, letter
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Depth, Rgb
from axisgame.tui.map.raster import Raster, Spot
from axisgame.tui.map.ring import ring
from axisgame.tui.map.row import Row
from axisgame.tui.map.scene import Look, Mark, Scene
from axisgame.tui.map.terrain import Terrain

Layer = Mapping[int, Mapping[int, Cell]]  # by row, then column


class Detail(Enum):
    """How much is written on the map."""

    NONE = auto()
    TOTALS = auto()
    FULL = auto()


class Canvas:
    """A scene on a raster. It knows nothing of widgets, scrolling or keys."""

    def __init__(self, raster: Raster, scene: Scene, detail: Detail, depth: Depth) -> None:
        self.raster, self.detail, self.depth = raster, detail, depth
        self.plain = depth is Depth.NONE
        self.labels: dict[str, Label] = {}
        self._labelled: dict[Spot, str] = {}
        self._unmarked: dict[str, Look] = {}
        self._terrain = Terrain(raster, scene.looks, depth)
        self.cursor: str | None = None
        self._pointer: Layer = {}
        self.show(scene)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        terrain = Terrain(self.raster, scene.looks, self.depth)
        if not terrain.looks_like(self._terrain):
            self._terrain = terrain
        self._lay_out()
        cells = dict(self._lines())
        for name in self.labels:
            cells.update(self._letter(name, cursor=False))
        self._writing = _by_row(cells)
        self._rows: dict[int, Row] = {}
        self._rows_without_cursor: dict[int, Row] = {}
        self.point_at(self.cursor)

    def point_at(self, region: str | None) -> set[int]:
        """Move the cursor. Returns the rows that changed."""
        self.cursor, before = region, self._pointer
        cells = {}
        if region is not None:
            line = ring(self._terrain, region).items()
            cells = {(x, y): cell for (x, y), cell in line if x not in self._writing.get(y, ())}
            if region in self.labels:
                cells.update(self._letter(region, cursor=True))
        self._pointer = _by_row(cells)
        changed = {*before, *self._pointer}
        for y in changed:
            self._rows.pop(y, None)
        return changed

    def region_at(self, x: int, y: int) -> str | None:
        """The region whose label is at a cell, or else whose ground."""
        column = x % self.raster.width if self.raster.wraps else x
        return self._labelled.get((column, y)) or self.raster.region_at(x, y)

    def centre(self, region: str) -> Spot:
        """The middle of a region's label, or where it would be."""
        if label := self.labels.get(region):
            return label.x % self.raster.width, label.y + (len(label.wording.lines) - 1) // 2
        if self.detail is Detail.FULL:
            return self.raster.anchors[region]
        return self.raster.heart(region)

    def strip(self, left: int, y: int, width: int, *, wrap: bool) -> Strip:
        """Part of a row. Whatever lies off the map is blank."""
        segments, x, end, around = [], left, left + width, self.raster.width
        blank = palette.style(WHITE, BLACK if self.plain else palette.SEA, False)
        on_map = 0 <= y < self.raster.height
        while x < end:
            if on_map and (wrap or 0 <= x < around):
                size = min(end - x, around - x % around)
                segments += self._row(y).cut(x % around, size)
            else:
                size = min(end, 0) - x if on_map and x < 0 else end - x
                segments.append(Segment(" " * size, blank))
            x += size
        return Strip(segments, width)

    def _row(self, y: int) -> Row:
        if y not in self._rows:
            if y not in self._rows_without_cursor:
                cells = self._terrain.row(y).copy()
                for x, cell in self._writing.get(y, {}).items():
                    cells[x] = cell
                self._rows_without_cursor[y] = Row.of(cells)
            self._rows[y] = self._rows_without_cursor[y].under(self._pointer.get(y, {}))
        return self._rows[y]

    def _lay_out(self) -> None:
        unmarked = {
            name: look if look.mark is Mark.NONE else evolve(look, mark=Mark.NONE)
            for name, look in self.scene.looks.items()
        }
        if self.detail is Detail.NONE or unmarked == self._unmarked:
            return
        self._unmarked = unmarked
        lay_out = playing_labels if self.detail is Detail.FULL else world_labels
        self.labels = lay_out(self.raster, unmarked, plain=self.plain)
        self._labelled = {
            (x % self.raster.width, y): name
            for name, label in self.labels.items()
            for x, y in label.spots()
        }

    def _letter(self, name: str, *, cursor: bool) -> dict[Spot, Cell]:
        raster, fills = self.raster, self._terrain.fills
        own = raster.numbers[name]
        x, y = raster.anchors[name]
        under = raster.cells[y][x]
        offshore = self.detail is Detail.FULL and raster.is_land[own] and not raster.is_land[under]
        ground = Ground(fills[own], fills[under] if offshore else None)
        look = self.scene.looks[name]
        cells = letter(self.labels[name], look, ground, cursor=cursor, plain=self.plain)
        return {(x % self.raster.width, y): cell for (x, y), cell in cells}

    def _lines(self) -> Iterator[tuple[Spot, Cell]]:
        raster, covered = self.raster, self._labelled
        if self.detail is Detail.FULL:
            for spot, char in arrows.link_marks(raster):
                yield spot, self._pen(char, palette.BUSY_SEA_NAME, palette.SEA)
        for source, target in self.scene.attacks:
            ends = self.centre(source), self.centre(target)
            for spot, char in arrows.attack_marks(raster, *ends, target, covered):
                yield spot, self._pen(char, WHITE, palette.MARKS[Mark.BATTLE])
        stops = [self.centre(name) for name in self.scene.route]
        for spot, char in arrows.route_marks(raster, stops, covered):
            yield spot, self._pen(char, palette.GOLD, palette.INK)

    def _pen(self, char: str, ink: Rgb, paper: Rgb) -> Cell:
        return Cell(char, WHITE, BLACK, True) if self.plain else Cell(char, ink, paper, True)


def _by_row(cells: Mapping[Spot, Cell]) -> Layer:
    rows: dict[int, dict[int, Cell]] = defaultdict(dict)
    for (x, y), cell in cells.items():
        rows[y][x] = cell
    return rows
