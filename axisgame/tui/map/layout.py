"""Where the labels go, so that none is over another."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from textual.geometry import Region, clamp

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
CLOSE = 3  # the most that it pays at the world zoom, or beyond what it takes to come into view
# The share of a world label that may hang outside its region: a capital's, and a front's.
CAPITAL_OVERHANG, FRONT_OVERHANG = 0.6, 0.35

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

    @property
    def box(self) -> Region:
        widths = self.wording.widths
        return Region(self.x - max(widths) // 2, self.y, max(widths), len(widths))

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
    """First the totals; then names, for capitals and fronts before the hinterland."""
    sheet = _Sheet(raster)
    names = sheet.smallest_first(looks)
    overhang = {name: _overhang(raster, name, looks) for name in names}
    names.sort(key=lambda name: (-overhang[name], not looks[name].stacks))
    for name in names:
        sheet.place_inside(name, world_wordings("", looks[name], plain), CAPITAL_OVERHANG)
    for name in names:
        if looks[name].colour:
            title = raster.drawing.shapes[name].short or name
            sheet.place_inside(name, world_wordings(title, looks[name], plain), overhang[name])
    return sheet.labels


def _overhang(raster: Raster, name: str, looks: Mapping[str, Look]) -> float:
    """The map knows no alliances, so a front is wherever two powers' units meet or face."""
    look = looks[name]
    if look.capital:
        return CAPITAL_OVERHANG
    near = (looks.get(raster.names.get(n, "")) for n in raster.beside[raster.numbers[name]])
    powers = {stack.colour for other in near if other and not other.sea for stack in other.stacks}
    front = look.stacks and not look.sea and len(powers) > 1
    return FRONT_OVERHANG if front or look.badges else 0


class Edges:
    """What becomes of the labels that the edge of a window would cut."""

    def __init__(self, raster: Raster, labels: Mapping[str, Label], avoid: Iterable[Spot]) -> None:
        self._raster = raster
        self._sheet = _Sheet(raster)
        for name, label in labels.items():
            self._sheet.add(name, label)
        for spot in avoid:
            self._sheet.reserve(*spot)
        self._boxes = {name: label.box for name, label in labels.items()}

    def trim(self, window: Region) -> list[tuple[str, Label, Label | None]]:
        """Each cut label and where it slides to, if anywhere, in the window's columns."""
        sheet, around = self._sheet.copy(), self._raster.width
        left, top, right, bottom = window.corners
        cut = []
        for name, (x, y, width, height) in self._boxes.items():
            if y >= bottom or y + height <= top:
                continue
            first = left - width + 1 + (x - left + width - 1) % around
            for start in range(first, right, around):
                whole = left <= start <= right - width and top <= y <= bottom - height
                if not whole and (self._raster.wraps or start == x):
                    label = sheet.labels[name]
                    cut.append((name, label._replace(x=label.x + start - x)))
        # A window as wide as the map may show a label's other lap, which keeps its place.
        if window.width < around:
            for name in {name for name, _ in cut}:
                sheet.lift(name)
        return [(name, label, sheet.slide(name, label, window)) for name, label in cut]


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
            self.add(name, best)
        return best is not None

    def place_inside(self, name: str, wordings: Wordings, overhang: float) -> None:
        """Put down the wording that keeps best to the region, in place of its label so far."""
        raster = self.raster
        held = self.lift(name)
        x, y = raster.anchors[name]
        if raster.region_at(x, y) != name:
            x, y = raster.hearts[name]
        own = self._ground.cells[raster.numbers[name]]
        # Under a neighbour's name, a total would pass for the neighbour's.
        boxes = [other.box for other in self.labels.values() if abs(other.y - y) <= NEARBY]
        best, least = held, inf
        for wording in wordings:
            top = y - (len(wording.lines) - 1) // 2
            for distance, dx, dy in _offsets(CLOSE):
                if wording.loss + distance >= least:
                    break
                label = Label(wording, x + dx, top + dy)
                if not self._is_free(*label):
                    continue
                astray = self._outside(label, own)
                cost = wording.loss + distance + ASTRAY * astray
                fits = astray <= overhang * sum(wording.widths)
                if cost >= least or not fits or any(map(label.box.overlaps, boxes)):
                    continue
                if self._is_fair(name, label):
                    best, least = label, cost
        if best:
            self.add(name, best)

    def slide(self, name: str, label: Label, window: Region) -> Label | None:
        """Bring a label into a window, if it is then about as much on its region as before."""
        wording, box, raster = label.wording, label.box, self.raster
        east = range(window.x - box.x, window.right - box.right + 1)
        south = range(window.y - box.y, window.bottom - box.bottom + 1)
        if not (east and south):
            return None
        home = own = self._ground.cells[raster.numbers[name]]
        x, y = raster.anchors[name]
        allowed = sum(wording.widths) // 8
        if raster.region_at(x, y) != name:
            # An island's label stands in the water, and far from it would name nothing.
            if not self._shows(own, window):
                return None
            water = self._ground.cells[raster.cells[y][x]]
            home = [land | sea for land, sea in zip(own, water, strict=True)]
        allowed += self._outside(label, home)
        x, y = clamp(0, east[0], east[-1]), clamp(0, south[0], south[-1])
        for _, dx, dy in _offsets(CLOSE):
            if x + dx in east and y + dy in south:
                moved = Label(wording, label.x + x + dx, label.y + y + dy)
                if self._is_free(*moved) and self._outside(moved, home) <= allowed:
                    self._toggle(moved)
                    return moved
        return None

    def add(self, name: str, label: Label) -> None:
        self.labels[name] = label
        self._toggle(label)

    def lift(self, name: str) -> Label | None:
        if label := self.labels.pop(name, None):
            self._toggle(label)
        return label

    def reserve(self, x: int, y: int) -> None:
        self._taken[y] |= 1 << x | 1 << x + self.raster.width

    def copy(self) -> "_Sheet":
        sheet = _Sheet(self.raster)
        sheet.labels, sheet._taken = self.labels.copy(), self._taken.copy()
        return sheet

    def _shows(self, cells: list[int], window: Region) -> bool:
        columns = (1 << window.width) - 1 << window.x % self.raster.width
        return any(row & columns for row in cells[max(window.y, 0) : window.bottom])

    def _outside(self, label: Label, cells: list[int]) -> int:
        count = 0
        for y, width in enumerate(label.wording.widths, label.y):
            start = (label.x - width // 2) % self.raster.width
            count += (~cells[y] >> start & (1 << width) - 1).bit_count()
        return count

    def _is_fair(self, name: str, label: Label) -> bool:
        """Whether a label keeps off the seam, and off the heart of every other region."""
        raster = self.raster
        for spot in label.spots():
            other = raster.region_at(*spot)
            hides = other and other != name and raster.hearts[other] == spot
            if hides or not 0 <= spot[0] < raster.width:
                return False
        return True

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
