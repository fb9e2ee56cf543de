"""Where the labels go, so that none is over another."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from axisgame.tui.map.labels import Line, Wording, is_essential, playing_wordings, world_wordings
from axisgame.tui.map.raster import Raster, Spot
from axisgame.tui.map.scene import Look

# What a label pays to stand a column or a row from its anchor,
COLUMN, ROW = 0.3, 0.9
# and for each cell outside its region; more if that cell is land.
ASTRAY, ASHORE = 1.2, 1.6
CRAMPED = 1.2  # for each end of a line that meets a border
NEARBY = 6  # the most that a label pays for distance, unless it has no room at all
FAR = 72

Wordings = tuple[Wording, ...]


class Label(NamedTuple):
    """A wording with the middle of its top line at a cell."""

    wording: Wording
    x: int
    y: int

    def lines(self) -> Iterator[tuple[int, int, Line]]:
        """Each line, after the column and row where it starts."""
        for row, (line, width) in enumerate(zip(*self.wording[:2], strict=True), self.y):
            yield self.x - width // 2, row, line

    def spots(self) -> Iterator[Spot]:
        for row, width in enumerate(self.wording.widths, self.y):
            left = self.x - width // 2
            yield from ((column, row) for column in range(left, left + width))


def playing_labels(raster: Raster, looks: Mapping[str, Look], *, plain: bool) -> dict[str, Label]:
    """First every region's smallest label, so that none is crowded out; then fuller ones."""
    sheet = _Sheet(raster)
    names = sorted(sheet.smallest_first(looks), key=lambda name: not is_essential(looks[name]))
    shapes = raster.drawing.shapes
    wordings = {n: playing_wordings(n, shapes[n].short, looks[n], plain) for n in names}
    for name in names:
        smallest = wordings[name][-1:]
        if not sheet.place(name, smallest) and is_essential(looks[name]):
            sheet.place(name, smallest, reach=FAR)
    for name in names:
        sheet.place(name, wordings[name])
    return sheet.labels


def world_labels(raster: Raster, looks: Mapping[str, Look], *, plain: bool) -> dict[str, Label]:
    """Only the labels that fit inside their regions; the capitals choose first."""
    sheet = _Sheet(raster)
    shapes = raster.drawing.shapes
    for name in sorted(sheet.smallest_first(looks), key=lambda name: not looks[name].capital):
        wordings = world_wordings(name, shapes[name].short, looks[name], plain)
        sheet.place_inside(name, wordings)
    return sheet.labels


class _Ground:
    """Where labels may stand. A set of cells is an integer a row, with a bit a column.

    Each row's bits are there twice over, so that a label may lie across the seam.
    """

    def __init__(self, raster: Raster) -> None:
        self.cells = {number: [0] * raster.height for number in range(len(raster.is_land))}
        self.land = [0] * raster.height
        for number, runs in raster.runs.items():
            for y, x, length in runs:
                bits = ((1 << length) - 1) << x
                bits |= bits << raster.width
                self.cells[number][y] |= bits
                self.land[y] |= bits * raster.is_land[number]
        self.rooms = {n: self._room(own, raster.is_land[n]) for n, own in self.cells.items()}
        self.sizes = {
            name: sum(run[2] for run in raster.runs[n]) for name, n in raster.numbers.items()
        }
        # By region: the wordings last offered, and the best of them were no other label about.
        self.ideals: dict[tuple[str, bool], tuple[Wordings, Label | None]] = {}

    def _room(self, own: list[int], is_land: bool) -> list[int]:
        """A region's cells, less those on its east and south sides that carry a border line."""
        room = own.copy()
        for y, mine in enumerate(own):
            if mine:
                beside, below = (
                    ~own[row] & (self.land[row] if is_land else ~self.land[row])
                    for row in (y, min(y + 1, len(own) - 1))
                )
                room[y] &= ~(beside >> 1 | below)
        return room


_ground = lru_cache(maxsize=8)(_Ground)


class _Sheet:
    """The labels placed so far."""

    def __init__(self, raster: Raster) -> None:
        self.raster = raster
        self.labels: dict[str, Label] = {}
        self._ground = _ground(raster)
        self._taken = [0] * raster.height

    def smallest_first(self, names: Iterable[str]) -> list[str]:
        sizes = self._ground.sizes
        return sorted((name for name in names if name in sizes), key=sizes.__getitem__)

    def place(self, name: str, wordings: Wordings, reach: float = NEARBY) -> bool:
        """Put down the best of some wordings, in place of the region's label so far."""
        if held := self.labels.get(name):
            self._toggle(held)
        best = self._ideal(name, wordings)
        if not (best and self._is_free(*best)):
            best = self._search(name, wordings, reach) or held
        if best:
            self._add(name, best)
        return best is not None

    def place_inside(self, name: str, wordings: Wordings) -> None:
        """Put down the first wording that stays wholly inside the region, if any does."""
        x, y = self.raster.anchors[name]
        if self.raster.region_at(x, y) != name:
            x, y = self.raster.heart(name)
        for wording in wordings:
            top = y - (len(wording.lines) - 1) // 2
            for _, dx, dy in _offsets(3):
                label = Label(wording, x + dx, top + dy)
                inside = all(self.raster.region_at(*spot) == name for spot in label.spots())
                if inside and self._is_free(*label):
                    self._add(name, label)
                    return

    def _ideal(self, name: str, wordings: Wordings) -> Label | None:
        """The best label on an empty sheet, remembered because a move changes few regions."""
        key, ideals = (name, len(wordings) == 1), self._ground.ideals
        if key not in ideals or ideals[key][0] != wordings:
            ideals[key] = wordings, _Sheet(self.raster)._search(name, wordings, NEARBY)
        return ideals[key][1]

    def _search(self, name: str, wordings: Wordings, reach: float) -> Label | None:
        x, y = self.raster.anchors[name]
        # A small island's anchor is in the water beside it, so its label is at home there.
        home = self._ground.rooms[self.raster.cells[y][x]]
        best, least = None, inf
        for wording in wordings:
            top = y - (len(wording.lines) - 1) // 2
            for distance, dx, dy in _offsets(reach):
                cost = wording.loss + distance
                if cost >= least:
                    break
                if self._is_free(wording, x + dx, top + dy):
                    cost += self._misfit(wording, x + dx, top + dy, home, least - cost)
                    if cost < least:
                        best, least = Label(wording, x + dx, top + dy), cost
        return best

    def _is_free(self, wording: Wording, x: int, top: int) -> bool:
        raster = self.raster
        if top < 0 or top + len(wording.widths) > raster.height:
            return False
        for y, width in enumerate(wording.widths, top):
            left = x - width // 2
            if width >= raster.width or not (raster.wraps or 0 <= left <= raster.width - width):
                return False
            # A column to spare each side, or two labels would read as one.
            if self._taken[y] >> (left - 1) % raster.width & (4 << width) - 1:
                return False
        return True

    def _misfit(self, wording: Wording, x: int, top: int, home: list[int], limit: float) -> float:
        cost = 0.0
        for y, width in enumerate(wording.widths, top):
            start = (x - width // 2 - 1) % self.raster.width
            if outside := ~home[y] >> start & (4 << width) - 1:
                ends = outside & (1 | 2 << width)
                astray = outside ^ ends
                ashore = astray & self._ground.land[y] >> start
                cost += CRAMPED * ends.bit_count() + ASTRAY * astray.bit_count()
                cost += ASHORE * ashore.bit_count()
                if cost >= limit:
                    return inf
        return cost

    def _add(self, name: str, label: Label) -> None:
        self.labels[name] = label
        self._toggle(label)

    def _toggle(self, label: Label) -> None:
        around = self.raster.width
        for y, width in enumerate(label.wording.widths, label.y):
            bits = ((1 << width) - 1) << (label.x - width // 2) % around
            self._taken[y] ^= bits | bits << around | bits >> around


@cache
def _offsets(reach: float) -> list[tuple[float, int, int]]:
    """The (cost, columns, rows) of every step that costs no more than `reach`, cheapest first."""
    columns, rows = int(reach / COLUMN), int(reach / ROW)
    steps = (
        (abs(dx) * COLUMN + abs(dy) * ROW, dx, dy)
        for dx in range(-columns, columns + 1)
        for dy in range(-rows, rows + 1)
    )
    return sorted(step for step in steps if step[0] <= reach)
