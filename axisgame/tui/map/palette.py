"""The map's colours, and the cell that carries them."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from axisgame.tui.map.scene import Look, Mark

Rgb = tuple[int, int, int]

WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)
INK: Rgb = (24, 20, 16)
SEA: Rgb = (18, 40, 66)
SEA_NAME: Rgb = (98, 134, 168)
BUSY_SEA_NAME: Rgb = (176, 204, 228)
SHALLOWS: Rgb = (110, 170, 225)
BEYOND: Rgb = (14, 31, 52)  # water that is out of play
ICE: Rgb = (74, 94, 116)  # land that is out of play
NEUTRAL: Rgb = (214, 208, 190)
GOLD: Rgb = (255, 224, 102)
ALARM: Rgb = (255, 84, 72)
MARKS: dict[Mark, Rgb] = {
    Mark.SOURCE: GOLD,
    Mark.REACHABLE: (150, 245, 190),
    Mark.TARGET: (255, 140, 130),
    Mark.BATTLE: (215, 30, 40),
}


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
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else WHITE


def fill(look: Look, *, spotlight: bool) -> Rgb:
    """A region's colour. Under a spotlight, the unmarked regions fall back."""
    base = SEA if look.sea else rgb(look.colour) if look.colour else NEUTRAL
    if look.mark is Mark.NONE:
        return mix(base, (8, 18, 30), 0.45) if spotlight else base
    if look.sea:
        return mix(base, ALARM if look.mark is Mark.BATTLE else SHALLOWS, 0.3)
    return mix(base, WHITE, 0.1)


@lru_cache(maxsize=4096)
def style(ink: Rgb, paper: Rgb, bold: bool, plain: bool) -> Style:
    """Without colour, all that is left of white paper is reversed text."""
    if plain:
        return Style(bold=bold, reverse=paper == WHITE)
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper), bold=bold)
