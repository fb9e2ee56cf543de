"""The map's colours, and the cell that carries them."""

from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from rich.color import Color
from rich.style import Style
from textual.app import App

from axisgame.tui.map.scene import Mark

Rgb = tuple[int, int, int]

WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)
INK: Rgb = (24, 20, 16)
SEA: Rgb = (18, 40, 66)
SEA_NAME: Rgb = (98, 134, 168)
BUSY_SEA_NAME: Rgb = (176, 204, 228)
SHALLOWS: Rgb = (110, 170, 225)
NIGHT: Rgb = (8, 18, 30)
ICE: Rgb = (74, 94, 116)  # land that is out of play
NEUTRAL: Rgb = (210, 207, 197)
IMPASSABLE: Rgb = (88, 83, 74)
GOLD: Rgb = (255, 224, 102)
GLOW: Rgb = (255, 250, 130)
JUMP: Rgb = (200, 20, 160)
ALARM: Rgb = (255, 84, 72)
FEE: Rgb = (110, 60, 190)
MARKS: dict[Mark, Rgb] = {
    Mark.SOURCE: GOLD,
    Mark.REACHABLE: (150, 245, 190),
    Mark.COSTLY: (196, 150, 255),
    Mark.TARGET: (255, 140, 130),
    Mark.BATTLE: (215, 30, 40),
    Mark.DIFFERS: (90, 230, 255),
}


class Depth(Enum):
    """How many colours the terminal shows."""

    NONE = auto()
    FEW = auto()
    FULL = auto()

    @classmethod
    def of(cls, app: App[Any]) -> "Depth":
        if app.no_color:
            return cls.NONE
        return cls.FULL if app.console.color_system == "truecolor" else cls.FEW


class Cell(NamedTuple):
    char: str
    ink: Rgb
    paper: Rgb
    bold: bool = False


@lru_cache(maxsize=256)
def rgb(colour: str) -> Rgb:
    red, green, blue = Color.parse(colour).get_truecolor()
    return red, green, blue


@lru_cache(maxsize=2048)
def mix(base: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def ink_on(paper: Rgb) -> Rgb:
    """Dark or light text, whichever is easier to read."""
    red, green, blue = paper
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 138 else WHITE


@lru_cache(maxsize=256)
def fill(sea: bool, colour: str | None, mark: Mark, cursor: bool) -> Rgb:
    """A region's colour."""
    base = SEA if sea else rgb(colour) if colour else NEUTRAL
    if mark is Mark.COSTLY:
        # A neutral is pale already, so lightening it would not show.
        return mix(base, MARKS[mark], 0.45)
    # The cursor's line along a coast could belong to either side of it, so a sea is lit as well.
    if sea and (cursor or mark is not Mark.NONE):
        return mix(base, ALARM if mark in (Mark.BATTLE, Mark.TARGET) else SHALLOWS, 0.28)
    return base if mark is Mark.NONE else mix(base, WHITE, 0.27)


@lru_cache(maxsize=4096)
def style(ink: Rgb, paper: Rgb, bold: bool) -> Style:
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper), bold=bold)
