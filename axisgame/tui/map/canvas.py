"""The whole map at one zoom, layer on layer, and any stretch of it as a strip."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import pairwise

from attrs import evolve
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from axisgame.tui.map import arrows, palette
from axisgame.tui.map.course import course
from axisgame.tui.map.layout import Edges, Label, playing_labels, world_labels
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
        self._ring: dict[Spot, Cell] = {}
        self._rings: dict[str, dict[Spot, Cell]] = {}  # on this terrain
        self._window: Region | None = None
        # These three go by the window's columns, which run on past the seam.
        self._cut: list[tuple[str, Label, Label | None]] = []
        self._slid: dict[Spot, str | None] = {}  # None where a label has left
        self._trimming: Layer = {}
        self.show(scene)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        terrain = Terrain(self.raster, scene.looks, self.depth)
        if not terrain.looks_like(self._terrain):
            self._terrain, self._rings = terrain, {}
        self._lay_out()
        self._drawn = dict(self._lines())
        cells = self._drawn.copy()
        for name in self.labels:
            cells.update(self._letter(name, cursor=False))
        heads = (spot for spot, cell in self._drawn.items() if cell.char in arrows.HEADS)
        self._edges = Edges(self.raster, self.labels, avoid=heads)
        self._cut = self._edges.trim(self._window) if self._window else []
        self._writing = _by_row(cells)
        self._rows: dict[int, Row] = {}
        self._rows_without_cursor: dict[int, Row] = {}
        self.point_at(self.cursor)

    def point_at(self, region: str | None) -> set[int]:
        """Move the cursor. Returns the rows that changed."""
        self.cursor, before = region, self._pointer
        if region is not None and region not in self._rings:
            self._rings[region] = ring(self._terrain, region)
        self._ring = {} if region is None else self._rings[region]
        line = self._ring.items()
        cells = {(x, y): cell for (x, y), cell in line if x not in self._writing.get(y, ())}
        if region in self.labels:
            cells.update(self._letter(region, cursor=True))
        self._pointer = _by_row(cells)
        changed = {*before, *self._pointer}
        for y in changed:
            self._rows.pop(y, None)
        trimming = self._trimming
        self._trim()
        return changed | {y for y, row in self._trimming.items() if row != trimming.get(y)}

    def look_through(self, window: Region) -> None:
        """From now on, slide into a window the labels that its edge cuts, or leave them out."""
        if window != self._window:
            self._window, self._cut = window, self._edges.trim(window)
            self._trim()

    def region_at(self, x: int, y: int) -> str | None:
        """The region whose label is at a cell, or else whose ground."""
        column = x % self.raster.width if self.raster.wraps else x
        labelled = self._slid.get((x, y), self._labelled.get((column, y)))
        return labelled or self.raster.region_at(x, y)

    def centre(self, region: str) -> Spot:
        """The middle of a region's label, or where it would be."""
        if label := self.labels.get(region):
            return label.x % self.raster.width, label.y + (len(label.wording.lines) - 1) // 2
        if self.detail is Detail.FULL:
            return self.raster.anchors[region]
        return self.raster.hearts[region]

    def strip(self, left: int, y: int, width: int, *, wrap: bool) -> Strip:
        """Part of a row. Whatever lies off the map is blank."""
        segments, x, end, around = [], left, left + width, self.raster.width
        # A map that is only part of the world cuts through land, and sea there would make a coast.
        beyond = palette.SEA if self.raster.wraps else palette.NIGHT
        blank = palette.style(WHITE, BLACK if self.plain else beyond, False)
        on_map = 0 <= y < self.raster.height
        while x < end:
            if on_map and (wrap or 0 <= x < around):
                size = min(end - x, around - x % around)
                trimming = self._trimming.get(y, {}).items()
                layer = {at % around: cell for at, cell in trimming if x <= at < x + size}
                segments += self._row(y).cut_under(x % around, size, layer)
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

    def _trim(self) -> None:
        cells: dict[Spot, Cell] = {}
        self._slid = {}
        for _, label, _ in self._cut:
            for x, y in label.spots():
                spot = x % self.raster.width, y
                over = self._drawn.get(spot) or self._ring.get(spot)
                cells[x, y], self._slid[x, y] = over or self._terrain.row(y)[spot[0]], None
        for name, _, moved in self._cut:
            if moved:
                cells.update(self._cells(name, moved, cursor=name == self.cursor))
                self._slid.update(dict.fromkeys(moved.spots(), name))
        self._trimming = _by_row(cells)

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
        cells = self._cells(name, self.labels[name], cursor=cursor)
        return {(x % self.raster.width, y): cell for (x, y), cell in cells}

    def _cells(self, name: str, label: Label, *, cursor: bool) -> Iterator[tuple[Spot, Cell]]:
        raster, fills = self.raster, self._terrain.fills
        own = raster.numbers[name]
        x, y = raster.anchors[name]
        under = raster.cells[y][x]
        offshore = self.detail is Detail.FULL and raster.is_land[own] and not raster.is_land[under]
        ground = Ground(fills[own], fills[under] if offshore else None)
        return letter(label, self.scene.looks[name], ground, cursor=cursor, plain=self.plain)

    def _lines(self) -> Iterator[tuple[Spot, Cell]]:
        raster, covered = self.raster, self._labelled
        if self.detail is Detail.FULL:
            for spot, char in arrows.link_marks(raster):
                yield spot, self._pen(char, palette.BUSY_SEA_NAME, palette.SEA)
        for source, target in self.scene.attacks:
            way = self._course(source, target)
            for spot, char in arrows.attack_marks(raster, way, target, covered):
                yield spot, self._pen(char, WHITE, palette.MARKS[Mark.BATTLE])
        steps = pairwise(self.scene.route)
        marks = [m for s in steps for m in arrows.step_marks(raster, self._course(*s), covered)]
        # Heads last, as a step may leave a region by the way that the one before came in.
        for spot, char in sorted(marks, key=lambda mark: mark[1] in arrows.HEADS):
            yield spot, self._pen(char, palette.GOLD, palette.INK)

    def _course(self, source: str, target: str) -> tuple[Spot, ...]:
        return course(self.raster, source, target, self.centre(source), self.centre(target))

    def _pen(self, char: str, ink: Rgb, paper: Rgb) -> Cell:
        return Cell(char, WHITE, BLACK, True) if self.plain else Cell(char, ink, paper, True)


def _by_row(cells: Mapping[Spot, Cell]) -> Layer:
    rows: dict[int, dict[int, Cell]] = defaultdict(dict)
    for (x, y), cell in cells.items():
        rows[y][x] = cell
    return rows
