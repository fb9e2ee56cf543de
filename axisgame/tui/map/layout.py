"""Where the labels go in a window on the map, so that none is over another.

A set of cells is one integer with a bit a cell, row after row. Every place for a wording is then
found at once, by a few shifts.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from textual.geometry import Region

from axisgame.tui.map.labels import TOTALS, Line, Wording, is_essential, wordings
from axisgame.tui.map.raster import Spot, Window
from axisgame.tui.map.scene import Look

_COLUMN, _ROW = 0.3, 0.9  # what a label pays for each one that it stands from its anchor
_MARGIN = 8  # idle bits after each row, so that a shift does not reach into the next
_FAR = 12  # steps that a stack may stand from its region, rather than go unshown


class Label(NamedTuple):
    """A wording with the middle of its top line at a cell of the window."""

    wording: Wording
    x: int
    y: int

    def lines(self) -> Iterator[tuple[int, int, Line]]:
        """Each line, after the column and row where it starts."""
        for row, line in enumerate(self.wording.lines):
            yield self.x - self.wording.widths[row] // 2, self.y + row, line

    @property
    def centre(self) -> Spot:
        return self.x, self.y + (len(self.wording.widths) - 1) // 2

    def holds(self, x: int, y: int) -> bool:
        widths, row = self.wording.widths, y - self.y
        return 0 <= row < len(widths) and 0 <= x - self.x + widths[row] // 2 < widths[row]

    def spots(self) -> Iterator[Spot]:
        for row, width in enumerate(self.wording.widths, self.y):
            left = self.x - width // 2
            yield from ((column, row) for column in range(left, left + width))


class Layout:
    """The labels of one window. A change moves only the labels that it concerns."""

    def __init__(self, window: Window, plain: bool) -> None:
        self.labels: dict[str, Label] = {}
        self._window, self._plain, self._stride = window, plain, window.width + _MARGIN
        self._looks: Mapping[str, Look] = {}
        self._all = self._box(Region(0, 0, window.width, window.height))
        self._open = self._all  # less what is covered
        self._taken: dict[str, int] = {}  # by each label, with a column to spare on each side
        self._busy, self._covered = 0, list[Region]()
        cells = dict.fromkeys(window.raster.names, 0)
        for y in range(window.height):
            for number, x, length in window.runs(y):
                if number in cells:
                    cells[number] |= (1 << length) - 1 << y * self._stride + x
        self._cells = {window.raster.names[n]: own for n, own in cells.items() if own}
        self._sea = self._all
        for number, own in cells.items():
            self._sea ^= own * window.raster.is_land[number]
        self._grounds = {name: self._ground(name) for name in self._cells}
        self._names = sorted(self._cells, key=lambda name: self._cells[name].bit_count())

    def update(self, looks: Mapping[str, Look], covered: Iterable[Region]) -> None:
        before, self._open, self._covered = self._open, self._all, list(covered)
        for box in self._covered:
            self._open &= ~self._box(box)
        changed, old, self._looks = before ^ self._open, self._looks, looks
        names = [
            name
            for name in self._names
            if (looks[name] is not old.get(name) and looks[name] != old.get(name))
            or (changed and changed & (self._cells[name] | self._taken.get(name, 0)))
        ]
        self._lay_out(names)
        if old and any(map(self._is_crowded_out, names)):
            self._lay_out(self._names)

    def _is_crowded_out(self, name: str) -> bool:
        label = self.labels.get(name)
        wanted = bool(self._looks[name].stacks) and self._is_in_view(name)
        return wanted and (not label or label.wording.loss >= TOTALS)

    def _lay_out(self, names: Sequence[str]) -> None:
        """First every stack at its smallest, so that none is crowded out; then fuller labels."""
        looks, raster = self._looks, self._window.raster
        shapes, close = raster.drawing.shapes, raster.height >= raster.drawing.height
        choices = {n: wordings(n, shapes[n].short, looks[n], self._plain, close) for n in names}
        for name in names:
            self._lift(name)
        armed = [name for name in names if looks[name].stacks or looks[name].capital]
        armed.sort(key=lambda name: not looks[name].capital)
        for name in armed:
            self._place(name, _smallest(choices[name]))
        rest = sorted(set(names) - set(armed), key=lambda n: (not is_essential(looks[n]), n))
        for name in armed + rest:
            self._place(name, choices[name])

    def _place(self, name: str, choices: Sequence[Wording]) -> None:
        """Put down the best of some wordings, in place of the region's label so far."""
        best, least, look = self._lift(name), inf, self._looks[name]
        grounds, free = self._grounds[name], self._open & ~self._busy
        x, y = self._window.anchors[name]
        if not self._is_in_view(name):
            # A sliver of a region is better left bare than given a total.
            grounds, choices = grounds[:2], [each for each in choices if each.loss < TOTALS]
        elif not (look.stacks or look.capital or look.badges):
            grounds = grounds[: 4 if look.colour else 2 if look.sea else 3]
        for price, ground in grounds:
            rows = {1: ground & free}
            for wording in choices:
                if price + wording.loss >= least:
                    break
                fits = -1
                for row, width in enumerate(wording.widths):
                    fits &= _runs(rows, width) << width // 2 >> row * self._stride
                if fits:
                    top = y - (len(wording.widths) - 1) // 2
                    distance, *spot = self._nearest(fits, x, top)
                    if (cost := price + wording.loss + distance) < least:
                        best, least = Label(wording, *spot), cost
        if not best and look.stacks and self._is_in_view(name) and len(grounds) < _FAR:
            self._grounds[name] = [*grounds, *self._further(grounds[-1][1])]
            self._place(name, choices)
        elif best:
            self._put(name, best)

    def _ground(self, name: str) -> list[tuple[float, int]]:
        """Where its label may stand, from the best ground to the worst, each with its price."""
        window, own = self._window, self._cells[name]
        x, y = window.anchors[name]
        water = self._sea * window.raster.is_land[window.raster.numbers[name]]
        if window.raster.is_offshore(name):
            own |= self._box(Region(x - 7, y - 1, 15, 3)) & self._sea
        inner = own & own << 1 & own >> 1 & own >> self._stride
        return [
            (0, inner),
            (1.5, own),
            (3.5, self._grown(own, 1, 0) | self._grown(own, 3, 0) & water),
            (7, self._grown(own, 2, 0) | self._grown(own, 4, 1) & water),
            (12, self._grown(own, 3, 1)),
            (30, self._grown(own, 6, 1)),
        ]

    def _further(self, ground: int) -> Iterator[tuple[float, int]]:
        for step in range(_FAR):
            ground = self._grown(ground, 2, 1)
            yield 2 * TOTALS * (step + 1), ground

    def _is_in_view(self, name: str) -> bool:
        return self._window.shows(name, self._covered, rows=1)

    def _nearest(self, cells: int, x: int, y: int) -> tuple[float, int, int]:
        """The cell nearest to a spot, after its distance."""
        stride, best = self._stride, (inf, 0, 0)
        rows = range(
            ((cells & -cells).bit_length() - 1) // stride, cells.bit_length() // stride + 1
        )
        split = max(0, x)
        for row in sorted(rows, key=lambda row: abs(row - y)):
            if _ROW * abs(row - y) >= best[0]:
                break
            bits = cells >> row * stride & (1 << stride) - 1
            west, east = bits & (1 << split) - 1, bits >> split << split
            for side in west, east & -east:
                if side:
                    column = side.bit_length() - 1
                    best = min(best, (_COLUMN * abs(column - x) + _ROW * abs(row - y), column, row))
        return best

    def _put(self, name: str, label: Label) -> None:
        cells = 0
        for row, width in enumerate(label.wording.widths, label.y):
            cells |= (1 << width) - 1 << row * self._stride + label.x - width // 2
        self.labels[name], self._taken[name] = label, self._grown(cells, 1, 0)
        self._busy |= self._taken[name]

    def _lift(self, name: str) -> Label | None:
        if self._taken.pop(name, 0):
            # Two labels may share a spare column.
            self._busy = 0
            for cells in self._taken.values():
                self._busy |= cells
        return self.labels.pop(name, None)

    def _box(self, box: Region) -> int:
        x, y, width, height = box.clip(self._window.width, self._window.height)
        return sum((1 << width) - 1 << row * self._stride + x for row in range(y, y + height))

    def _grown(self, cells: int, columns: int, rows: int) -> int:
        for step in [1] * columns + [self._stride] * rows:
            cells |= cells << step | cells >> step
        return cells & self._all


def _smallest(choices: Sequence[Wording]) -> list[Wording]:
    """The tightest wordings that give the stack by kind, then those that give only totals."""
    found = []
    for totals in False, True:
        like = [wording for wording in choices if (wording.loss >= TOTALS) == totals]
        like.sort(key=lambda wording: sum(wording.widths) + 2 * len(wording.widths))
        found += [wording._replace(loss=TOTALS * totals) for wording in like[:2]]
    return found


def _runs(known: dict[int, int], width: int) -> int:
    """The cells at which a run of so many begins. `known` holds the widths worked out so far."""
    if width not in known:
        half = _runs(known, (width + 1) // 2)
        known[width] = half & half >> width // 2
    return known[width]
