"""A scene in a window on the map, layer on layer."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import eq

from attrs import evolve
from rich.segment import Segment
from textual.geometry import Region, clamp
from textual.strip import Strip

from axisgame.tui.map import arrows, palette
from axisgame.tui.map.border_crossing import course
from axisgame.tui.map.cursor_outline import ring
from axisgame.tui.map.layout import Label, Layout
from axisgame.tui.map.lettering import Ground, Piece, letter
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Rgb
from axisgame.tui.map.raster import Spot, Window
from axisgame.tui.map.scene import Mark, Scene
from axisgame.tui.map.terrain import Terrain


class Canvas:
    """It knows nothing of widgets, scrolling or keys."""

    def __init__(self, terrain: Terrain, window: Window, labelled: bool = True) -> None:
        self.window, self._terrain, self._plain = window, terrain, terrain.plain
        self._layout = Layout(window, self._plain) if labelled else None
        self.labels: dict[str, Label] = self._layout.labels if self._layout else {}
        self._rows: list[list[Cell]] = [[]] * window.height
        self._strips: dict[int, Strip] = {}

    def draw(
        self, scene: Scene, cursor: str | None = None, covered: Sequence[Region] = ()
    ) -> list[Region]:
        """Returns what has changed since the last time. No label is put where it is `covered`."""
        window, terrain = self.window, self._terrain
        terrain.colour(scene.looks, cursor)
        # A map that is only part of the world cuts through land, and sea there would make a coast.
        paper = BLACK if self._plain else palette.SEA if window.raster.wraps else palette.NIGHT
        blank = Cell(" ", WHITE, paper)
        rows = [
            window.cut(terrain.row(y), blank)
            if 0 <= y < window.raster.height
            else [blank] * window.width
            for y in range(window.top, window.top + window.height)
        ]
        if self._layout:
            unmarked = {
                name: look if look.mark is Mark.NONE else evolve(look, mark=Mark.NONE)
                for name, look in scene.looks.items()
            }
            self._layout.update(unmarked, covered)
            outline = ring(terrain, cursor).items() if cursor else ()
            for spot, cell in (*outline, *self._lines(scene)):
                x, y = window.spot(spot)
                if 0 <= x < window.width and 0 <= y < window.height:
                    rows[y][x] = cell
            for x, y, cells in self._writing(scene, cursor):
                rows[y][x : x + len(cells)] = cells
        changed = [
            _difference(y, *pair) for y, pair in enumerate(zip(self._rows, rows, strict=True))
        ]
        self._rows = rows
        for box in filter(None, changed):
            self._strips.pop(box.y, None)
        return list(filter(None, changed))

    def strip(self, y: int) -> Strip:
        if y not in self._strips:
            self._strips[y] = Strip(_segments(self._rows[y]), self.window.width)
        return self._strips[y]

    def region_at(self, x: int, y: int) -> str | None:
        """The region whose label is at a cell, or else whose ground."""
        labelled = (name for name, label in self.labels.items() if label.holds(x, y))
        column, row = self.window.under(x, y)
        on_map = 0 <= column < self.window.raster.width
        return next(labelled, self.window.raster.region_at(column, row) if on_map else None)

    def centre(self, region: str) -> Spot:
        """The cell of the raster at the middle of a region's label, or where that would be."""
        raster = self.window.raster
        if label := self.labels.get(region):
            # On a small map a label may stand beyond the edge.
            x, y = self.window.under(*label.centre)
            return clamp(x, 0, raster.width - 1), clamp(y, 0, raster.height - 1)
        return raster.anchors[region]

    def _writing(self, scene: Scene, cursor: str | None) -> Iterator[Piece]:
        window, raster, fills = self.window, self.window.raster, self._terrain.fills
        for name, label in self.labels.items():
            x, y = raster.anchors[name]
            water = fills[raster.cells[y][x]] if raster.is_offshore(name) else None
            ground = Ground(fills[raster.numbers[name]], water)
            yield from letter(label, scene.looks[name], ground, name == cursor, self._plain)
        for name, letters in scene.letters.items():
            x, y = (
                next(self.labels[name].lines())[:2] if name in self.labels else window.anchors[name]
            )
            cells = [self._pen(char, WHITE, palette.JUMP) for char in f"[{letters}]"]
            cells = cells if self._plain else cells[1:-1]
            if 0 <= x < window.width and 0 <= y < window.height and len(cells) <= window.width:
                yield max(0, x - len(cells)), y, cells

    def _lines(self, scene: Scene) -> Iterator[tuple[Spot, Cell]]:
        window, raster = self.window, self.window.raster
        for spot, char in arrows.link_marks(raster):
            yield spot, self._pen(char, palette.BUSY_SEA_NAME, palette.SEA)
        if not (scene.attacks or scene.route):
            return
        named = {name for step in (*scene.attacks, scene.route) for name in step}
        labels = (label for name, label in self.labels.items() if name in named)
        covered = {window.under(*spot) for label in labels for spot in label.spots()}
        for source, target in scene.attacks:
            way = self._course(source, target)
            for spot, char in arrows.attack_marks(raster, way, target, covered):
                yield spot, self._pen(char, WHITE, palette.MARKS[Mark.BATTLE])
        steps = pairwise(scene.route)
        marks = [m for s in steps for m in arrows.step_marks(raster, self._course(*s), covered)]
        # Heads last, as a step may leave a region by the way that the one before came in.
        for spot, char in sorted(marks, key=lambda mark: mark[1] in arrows.HEADS):
            yield spot, self._pen(char, palette.GOLD, palette.INK)

    def _course(self, source: str, target: str) -> tuple[Spot, ...]:
        return course(self.window.raster, source, target, self.centre(source), self.centre(target))

    def _pen(self, char: str, ink: Rgb, paper: Rgb) -> Cell:
        return Cell(char, WHITE, BLACK, True) if self._plain else Cell(char, ink, paper, True)


def _difference(y: int, old: list[Cell], new: list[Cell]) -> Region | None:
    if old == new:
        return None
    same = list(map(eq, old, new)) or [False] * len(new)
    start = same.index(False)
    return Region(start, y, len(same) - same[::-1].index(False) - start, 1)


def _segments(cells: list[Cell]) -> list[Segment]:
    """As few as can be, since each costs the terminal a change of colours. A space needs no ink."""
    found, text = [], ""
    _, ink, paper, bold = cells[0]
    for cell in cells:
        if cell[2] != paper or (cell[0] != " " and (cell[1] != ink or cell[3] != bold)):
            if cell[2] != paper or text.strip():
                found.append(Segment(text, palette.style(ink, paper, bold)))
                text = ""
            _, ink, paper, bold = cell
        text += cell[0]
    return [*found, Segment(text, palette.style(ink, paper, bold))]
