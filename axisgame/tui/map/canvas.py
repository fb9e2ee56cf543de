"""The whole map at one zoom, layer on layer, and any stretch of it as a strip."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import groupby
from operator import itemgetter

from attrs import evolve
from rich.segment import Segment
from textual.strip import Strip

from axisgame.tui.map import arrows, palette
from axisgame.tui.map.layout import Label, playing_labels, world_labels
from axisgame.tui.map.lettering import letter
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Rgb
from axisgame.tui.map.raster import Raster, Spot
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

    def __init__(self, raster: Raster, scene: Scene, detail: Detail, *, plain: bool) -> None:
        self.raster, self.detail, self.plain = raster, detail, plain
        self.labels: dict[str, Label] = {}
        self._labelled: dict[Spot, str] = {}
        self._unmarked: dict[str, Look] = {}
        self._terrain = Terrain(raster, scene.looks, plain=plain)
        self.cursor: str | None = None
        self._pointer: Layer = {}
        self.show(scene)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        terrain = Terrain(self.raster, scene.looks, plain=self.plain)
        if not terrain.looks_like(self._terrain):
            self._terrain = terrain
        self._lay_out()
        cells = dict(self._lines())
        for name in self.labels:
            cells.update(self._letter(name, cursor=False))
        self._writing = _by_row(cells)
        self._rows: dict[int, list[Cell]] = {}
        self.point_at(self.cursor)

    def point_at(self, region: str | None) -> set[int]:
        """Move the cursor. Returns the rows that changed."""
        self.cursor, before = region, self._pointer
        cells = {}
        if region is not None:
            ring = self._terrain.outline(region).items()
            cells = {(x, y): cell for (x, y), cell in ring if x not in self._writing.get(y, ())}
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
        blank = Cell(" ", palette.BEYOND, palette.BEYOND)
        if not 0 <= y < self.raster.height:
            cells = [blank] * width
        elif wrap:
            left %= self.raster.width
            cells = (self._row(y) * (2 + width // self.raster.width))[left : left + width]
        else:
            cells = [blank] * -left + self._row(y)[max(left, 0) :] + [blank] * width
        segments = [
            Segment("".join([cell[0] for cell in run]), palette.style(*pen, self.plain))
            for pen, run in groupby(cells[:width], itemgetter(1, 2, 3))
        ]
        return Strip(segments, width)

    def _row(self, y: int) -> list[Cell]:
        if y not in self._rows:
            row = self._rows[y] = self._terrain.row(y).copy()
            for layer in self._writing, self._pointer:
                for x, cell in layer.get(y, {}).items():
                    row[x] = cell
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
            for (left, y, _), width in zip(label.lines(), label.wording.widths, strict=True)
            for x in range(left, left + width)
        }

    def _letter(self, name: str, *, cursor: bool) -> dict[Spot, Cell]:
        ground = self._terrain.fills[self.raster.numbers[name]]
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
        return Cell(char, ink, BLACK if self.plain else paper, bold=True)


def _by_row(cells: Mapping[Spot, Cell]) -> Layer:
    rows: dict[int, dict[int, Cell]] = defaultdict(dict)
    for (x, y), cell in cells.items():
        rows[y][x] = cell
    return rows
