"""A board of tiles, in sections, with a cursor that goes from tile to tile."""

import re
from collections.abc import Callable, Sequence

from attrs import frozen
from rich.style import Style
from rich.text import Text
from textual import events
from textual.widget import Widget

from axisgame.tui.style.theme import GOLD, lines

_WIDTH, _MOST_COLUMNS = 19, 6
_CURSOR = Style(color="#1b2430", bgcolor=GOLD, bold=True)


@frozen
class Tile:
    name: str  # unique on the board
    title: str
    badge: str  # at the right of the title
    rows: tuple[Sequence[str], ...]  # each in its wordings, of which the first that fits is used
    band: Style  # of the title
    ground: Style
    about: str  # a sentence
    marker: Style | None = None  # of the first row, if somebody stands on it


@frozen
class Section:
    heading: Sequence[Text]
    tiles: Sequence[Tile] = ()


@frozen
class _Spot:
    tile: Tile
    column: int
    top: int
    heading: int  # the line from which to show it, when scrolling up


def phrase_texts(text: Text) -> list[Text]:
    """Three spaces part them; a fourth is the margin of the phrase before."""
    cuts = [end for gap in re.finditer("   (?! )", text.plain) for end in gap.span()]
    return list(text.divide(cuts))[::2]


class Board(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"

    def __init__(self, sections: Sequence[Section] = (), cursor: str = "") -> None:
        super().__init__()
        self.sections, self.cursor = sections, cursor
        self.on_move: Callable[[], object] = lambda: None
        self.on_choose: Callable[[], object] = lambda: None
        self._top, self._following = 0, True

    @property
    def tiles(self) -> list[Tile]:
        return [tile for section in self.sections for tile in section.tiles]

    @property
    def tile(self) -> Tile | None:
        return next((tile for tile in self.tiles if tile.name == self.cursor), None)

    def show(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self.refresh()

    def go_to(self, name: str) -> None:
        self.cursor, self._following = name, True
        self.refresh()
        self.on_move()

    @property
    def _columns(self) -> int:
        return max(1, min(_MOST_COLUMNS, (self.size.width - 1) // _WIDTH))

    @property
    def _width(self) -> int:
        return max(_WIDTH, self.size.width // self._columns)

    def _laid_out(self) -> tuple[list[Text], list[_Spot]]:
        """With a line between sections, if that does not make it scroll."""
        airy = self._lines(gap=True)
        return airy if len(airy[0]) <= self.size.height else self._lines(gap=False)

    def _lines(self, gap: bool) -> tuple[list[Text], list[_Spot]]:
        found, spots, columns = list[Text](), list[_Spot](), self._columns
        for section in self.sections:
            found += [Text()] * bool(gap and found and section.heading)
            heading = len(found)
            found += [row for text in section.heading for row in self._wrapped(text)]
            for start in range(0, len(section.tiles), columns):
                row, top = section.tiles[start : start + columns], len(found)
                spots += [_Spot(t, x, top, top if start else heading) for x, t in enumerate(row)]
                found += [Text().join(parts) for parts in zip(*map(self._drawn, row), strict=True)]
        return found, spots

    def _wrapped(self, text: Text) -> list[Text]:
        rows = [Text()]
        for phrase in phrase_texts(text):
            if rows[-1] and rows[-1].cell_len + phrase.cell_len + 2 > self.size.width:
                rows.append(Text(" "))
            rows[-1].append_text(phrase).append("  ")
        return rows

    def _drawn(self, tile: Tile) -> list[Text]:
        room, here = self._width - 1, tile.name == self.cursor
        title = Text(f"{'▸' if here else ' '}{tile.title}", _CURSOR if here else tile.band)
        badge = f" {tile.badge} " * bool(tile.badge)
        badge = badge if title.cell_len + len(badge) <= room else badge.rstrip()
        title.truncate(room - len(badge), overflow="ellipsis", pad=True)
        rows = [title.append(badge)]
        for wordings in tile.rows:
            words = next((each for each in wordings if len(each) < room), wordings[-1])
            marker = tile.marker if len(rows) == 1 else None
            rows.append(Text.assemble((f" {words} ", marker or ""), style=tile.ground))
            rows[-1].rstrip_end(room)
            rows[-1].truncate(room, overflow="ellipsis", pad=True)
        return [Text.assemble(row, " ") for row in rows]

    def render(self) -> Text:
        (rows, spots), height = self._laid_out(), self.size.height
        for spot in spots if self._following else ():
            if spot.tile.name == self.cursor:
                end = spot.top + len(spot.tile.rows) + 1
                last = spot.top == spots[-1].top and len(rows) - spot.heading <= height
                self._top = min(max(self._top, (len(rows) if last else end) - height), spot.heading)
        self._top = max(0, min(self._top, len(rows) - height))
        window = rows[self._top : self._top + height]
        for y, more, arrow in ((0, self._top, "↑"), (-1, len(rows) - self._top - height, "↓")):
            if more > 0 and window:
                window[y].truncate(self.size.width - 1, pad=True)
                window[y].append(arrow, f"bold {GOLD}")
        picture = lines(window)
        picture.no_wrap, picture.overflow = True, "crop"
        return picture

    def step(self, across: int, down: int) -> None:
        spots = self._laid_out()[1]
        index = next((i for i, spot in enumerate(spots) if spot.tile.name == self.cursor), 0)
        here, tops = spots[index], sorted({spot.top for spot in spots})
        if across:
            there = spots[(index + across) % len(spots)]
        else:
            top = tops[(tops.index(here.top) + down) % len(tops)]
            there = min(
                (s for s in spots if s.top == top), key=lambda s: abs(s.column - here.column)
            )
        self.go_to(there.tile.name)

    def offset_of(self, name: str) -> tuple[int, int]:
        spot = next(spot for spot in self._laid_out()[1] if spot.tile.name == name)
        return spot.column * self._width + 1, spot.top - self._top

    def on_click(self, event: events.Click) -> None:
        """One click tells of a tile, and a second takes it."""
        event.stop()
        column, y = event.x // self._width, event.y + self._top
        for spot in self._laid_out()[1]:
            if spot.column == column and spot.top <= y <= spot.top + len(spot.tile.rows):
                if spot.tile.name == self.cursor:
                    self.on_choose()
                else:
                    self.go_to(spot.tile.name)
                return

    def wind(self, by: int) -> None:
        self._top, self._following = self._top + by, False
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.wind(3)

    def on_mouse_scroll_up(self) -> None:
        self.wind(-3)
