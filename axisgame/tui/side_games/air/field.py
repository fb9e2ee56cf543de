"""The hex field, with its aircraft and whatever is marked on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from attrs import Factory, frozen
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import BLACK, Color
from textual.strip import Strip
from textual.widget import Widget

from axisgame.side_games.air import hexes
from axisgame.side_games.air.hexes import Hex

_WIDTH = 6
_ROOMY = 24  # lines, from which hexes have their points
_SKY, _LAND, _OUTSIDE = "#1a3756", "#46422a", "#0d1621"
_INK = Style(color="#aeb9c7")


@cache
def _shade(colour: str, depth: int) -> str:
    """Three shades keep any two neighbours apart."""
    return Color.parse(colour).blend(BLACK, 0.11 * depth).hex


@frozen
class Face:
    """What a hex shows: two lines of up to six cells."""

    ground: str = ""
    lines: tuple[str, str] = ("", "")
    style: Style = _INK


@frozen
class Sky:
    faces: Mapping[Hex, Face] = Factory(dict)
    centre: Hex = (0, 0)
    beacons: Sequence[tuple[Hex, str, Style]] = ()  # named at the edge while out of sight
    company: Sequence[Hex] = ()  # kept in sight too, as far as there is room


def _framed(start: int, room: int, margin: int, spots: Sequence[int]) -> int:
    """Where the view begins on one axis. It holds still unless moving would show more."""
    margin = min(margin, room // 2)
    least, most = spots[0] + margin - room, spots[0] - margin
    best = max(least, min(most, (min(spots) + max(spots) - room) // 2))
    now, then = (sum(at <= spot <= at + room for spot in spots) for at in (start, best))
    return start if least <= start <= most and now >= then else best


class Field(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Field { width: 1fr; height: 1fr; }"

    def __init__(self, sky: Sky | None = None) -> None:
        super().__init__()
        self._sky = sky or Sky()
        self._origin: tuple[int, int] | None = None
        self.on_pick: Callable[[Hex], object] = lambda place: None

    def show(self, sky: Sky) -> None:
        self._sky = sky
        self._follow()

    def on_resize(self) -> None:
        self._origin = None
        self._follow()

    @property
    def _pitch(self) -> int:
        return 3 if self.size.height >= _ROOMY else 2

    def _corner(self, place: Hex) -> tuple[int, int]:
        return place[0] * _WIDTH + place[1] * _WIDTH // 2, place[1] * self._pitch + self._pitch - 2

    def _clamped(self, x: int, y: int) -> tuple[int, int]:
        whole = hexes.COLUMNS * _WIDTH + _WIDTH // 2, hexes.ROWS * self._pitch + self._pitch - 2
        left, top = (
            spare // 2 if (spare := extent - room) < 0 else max(0, min(at, spare))
            for at, extent, room in zip((x, y), whole, self.size, strict=True)
        )
        return left, top

    def _follow(self) -> None:
        xs, ys = zip(*map(self._corner, (self._sky.centre, *self._sky.company)), strict=True)
        left, top = self._origin or (-999, -999)
        left = _framed(left, self.size.width - _WIDTH, 3 * _WIDTH, xs)
        top = _framed(top, self.size.height - self._pitch, 2 * self._pitch, ys)
        self._origin = self._clamped(left, top)
        self.refresh()

    def pan(self, across: int, down: int) -> None:
        left, top = self._origin or (0, 0)
        self._origin = self._clamped(left + across * _WIDTH, top + down * self._pitch)
        self.refresh()

    def _hex(self, x: int, row: int) -> tuple[Hex, int]:
        q, inside = divmod(x - row * _WIDTH // 2, _WIDTH)
        return (q, row), inside

    def _ground(self, place: Hex) -> str:
        if not hexes.on_field(place):
            return _OUTSIDE
        plain = _LAND if hexes.column(place) >= hexes.TARGET else _SKY
        face = self._sky.faces.get(place)
        return _shade((face and face.ground) or plain, (place[0] - place[1]) % 3)

    def _cell(self, x: int, y: int) -> Segment:
        row, line = divmod(y - self._pitch + 2, self._pitch)
        place, inside = self._hex(x, row)
        if line == 2:
            # The points of this row and of the next share a line.
            below, across = self._hex(x, row + 1)
            upper = self._ground(place if inside not in (0, _WIDTH - 1) else below)
            lower = self._ground(below if across not in (0, _WIDTH - 1) else place)
            return Segment("▀", Style(color=upper, bgcolor=lower))
        face = self._sky.faces.get(place, Face())
        return Segment(
            face.lines[line].center(_WIDTH)[inside], face.style + Style(bgcolor=self._ground(place))
        )

    def _signs(self, y: int) -> dict[int, Segment]:
        """The cells of a line that point to what is out of sight."""
        (width, height), signs = self.size, dict[int, Segment]()
        for place, name, style in self._sky.beacons:
            x, row = self.offset_of(place)
            way = "◂" if x < 1 else "▸" if x >= width - 1 else "▴" if row < 0 else "▾"
            if (1 <= x < width - 1 and 0 <= row < height) or y != max(0, min(row, height - 1)):
                continue
            text = f"{name}{way}" if way == "▸" else f"{way}{name}"
            starts = sorted(range(width - len(text) + 1), key=lambda start: abs(start - x))
            free = (s for s in starts if signs.keys().isdisjoint(range(s, s + len(text))))
            if (start := next(free, None)) is not None:
                signs |= {start + i: Segment(letter, style) for i, letter in enumerate(text)}
        return signs

    def render_line(self, y: int) -> Strip:
        (left, top), signs = self._origin or (0, 0), self._signs(y)
        cells = (signs.get(x) or self._cell(left + x, top + y) for x in range(self.size.width))
        return Strip(cells).simplify()

    def offset_of(self, place: Hex) -> tuple[int, int]:
        (x, y), (left, top) = self._corner(place), self._origin or (0, 0)
        return x - left + 2, y - top

    def on_click(self, event: events.Click) -> None:
        event.stop()
        left, top = self._origin or (0, 0)
        row = (top + event.y - self._pitch + 2) // self._pitch
        self.on_pick(self._hex(left + event.x, row)[0])

    def on_mouse_scroll_down(self) -> None:
        self.pan(0, 1)

    def on_mouse_scroll_up(self) -> None:
        self.pan(0, -1)
