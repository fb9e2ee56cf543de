"""Where the labels go, so that none is over another."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from math import inf
from typing import NamedTuple

from axisgame.tui.map.labels import Line, Wording, is_essential, playing_wordings, world_wordings
from axisgame.tui.map.raster import Raster
from axisgame.tui.map.scene import Look

# What a label pays to stand a column or a row from its anchor,
COLUMN, ROW = 0.3, 0.9
# and for each cell outside its region; more if that cell is land.
ASTRAY, ASHORE = 0.9, 1.6
NEARBY = 9


class Label(NamedTuple):
    """A wording with the middle of its top line at a cell."""

    wording: Wording
    x: int
    y: int

    def lines(self) -> Iterator[tuple[int, int, Line]]:
        """Each line, after the column and row where it starts."""
        for row, (line, width) in enumerate(zip(*self.wording[:2], strict=True), self.y):
            yield self.x - width // 2, row, line


def playing_labels(raster: Raster, looks: Mapping[str, Look], *, plain: bool) -> dict[str, Label]:
    """First every region's smallest label, so that none is crowded out; then fuller ones."""
    sheet = _Sheet(raster)
    names = sorted(sheet.smallest_first(looks), key=lambda name: not is_essential(looks[name]))
    shapes = raster.drawing.shapes
    wordings = {n: playing_wordings(n, shapes[n].short, looks[n], plain) for n in names}
    for name in names:
        smallest = wordings[name][-1:]
        if not sheet.place(name, smallest) and is_essential(looks[name]):
            sheet.place(name, smallest, reach=8 * NEARBY)
    for name in names:
        sheet.place(name, wordings[name])
    return sheet.labels


def world_labels(raster: Raster, looks: Mapping[str, Look], *, plain: bool) -> dict[str, Label]:
    """Only the labels that fit inside their regions, but for the capitals' stars."""
    sheet = _Sheet(raster)
    shapes = raster.drawing.shapes
    for name in sorted(sheet.smallest_first(looks), key=lambda name: not looks[name].capital):
        wordings = world_wordings(name, shapes[name].short, looks[name], plain)
        sheet.place_inside(name, wordings)
    return sheet.labels


class _Sheet:
    """The labels placed so far. A set of cells is an integer a row, with a bit a column.

    Each row's bits are there twice over, so that a label may lie across the seam.
    """

    def __init__(self, raster: Raster) -> None:
        self.raster = raster
        self.labels: dict[str, Label] = {}
        self._taken = [0] * raster.height
        self._land = self._bits(n for n, land in enumerate(raster.is_land) if land)

    def smallest_first(self, names: Iterable[str]) -> list[str]:
        numbers, runs = self.raster.numbers, self.raster.runs
        drawn = (name for name in names if name in numbers)
        return sorted(drawn, key=lambda name: sum(run[2] for run in runs[numbers[name]]))

    def place(self, name: str, wordings: Iterable[Wording], reach: int = NEARBY) -> bool:
        """Put down the best of some wordings, in place of the region's label so far."""
        if best := self.labels.get(name):
            self._toggle(best)
        x, y = self.raster.anchors[name]
        # A small island's anchor is in the water beside it, so its label is at home there.
        under = self.raster.cells[y][x]
        home = self._bits([under])
        least = inf
        for wording in wordings:
            top = y - (len(wording.lines) - 1) // 2
            for distance, dx, dy in _offsets(reach):
                if wording.loss + distance >= least:
                    break
                cost = wording.loss + distance + self._misfit(wording, x + dx, top + dy, home)
                if cost < least:
                    best, least = Label(wording, x + dx, top + dy), cost
        if best:
            self._add(name, best)
        return best is not None

    def place_inside(self, name: str, wordings: Iterable[Wording]) -> None:
        """Put down the first wording that stays wholly inside the region, if any does."""
        x, y = self.raster.heart(name)
        home = self._bits([self.raster.numbers[name]])
        for wording in wordings:
            top = y - (len(wording.lines) - 1) // 2
            for _, dx, dy in _offsets(3):
                if not self._misfit(wording, x + dx, top + dy, home):
                    self._add(name, Label(wording, x + dx, top + dy))
                    return

    def _misfit(self, wording: Wording, x: int, top: int, home: list[int]) -> float:
        if top < 0 or top + len(wording.widths) > self.raster.height:
            return inf
        cost = 0.0
        for y, width in enumerate(wording.widths, top):
            left = x - width // 2
            if not self.raster.wraps and not 0 <= left <= self.raster.width - width:
                return inf
            # A column to spare each side, or two labels would read as one.
            start = (left - 1) % self.raster.width
            if self._taken[y] >> start & (4 << width) - 1:
                return inf
            if astray := ((1 << width) - 1) << start + 1 & ~home[y]:
                cost += ASTRAY * astray.bit_count() + ASHORE * (astray & self._land[y]).bit_count()
        return cost

    def _add(self, name: str, label: Label) -> None:
        self.labels[name] = label
        self._toggle(label)

    def _toggle(self, label: Label) -> None:
        around = self.raster.width
        for y, width in enumerate(label.wording.widths, label.y):
            bits = ((1 << width) - 1) << (label.x - width // 2) % around
            self._taken[y] ^= bits | bits << around | bits >> around

    def _bits(self, numbers: Iterable[int]) -> list[int]:
        rows = [0] * self.raster.height
        for number in numbers:
            for y, x, length in self.raster.runs[number]:
                bits = ((1 << length) - 1) << x
                rows[y] |= bits | bits << self.raster.width
        return rows


@cache
def _offsets(reach: int) -> list[tuple[float, int, int]]:
    """The (cost, columns, rows) of every step that costs no more than `reach`, cheapest first."""
    columns, rows = int(reach / COLUMN), int(reach / ROW)
    steps = (
        (abs(dx) * COLUMN + abs(dy) * ROW, dx, dy)
        for dx in range(-columns, columns + 1)
        for dy in range(-rows, rows + 1)
    )
    return sorted(step for step in steps if step[0] <= reach)
