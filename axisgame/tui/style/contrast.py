"""Keeping text legible on the light theme.

The screens' own colours are chosen for a dark ground. Rather than keep a second set, any text that
comes too near its ground is moved away from it.
"""

import re
from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import BLACK, WHITE, Color
from textual.filter import LineFilter

LEAST = 4.5  # the contrast ratio that WCAG asks of text

_LETTERING = re.compile(r"[!-~\w★▸←→●■]")  # not the blocks and lines that draw the map


def _luminance(colour: Color) -> float:
    r, g, b = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
    )
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)


def ratio(ink: Color, paper: Color) -> float:
    dark, light = sorted((_luminance(ink), _luminance(paper)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=2048)
def _legible(ink: RichColor, paper: RichColor) -> Style:
    colour, ground = Color.from_rich_color(ink), Color.from_rich_color(paper)
    far = max((BLACK, WHITE), key=lambda extreme: ratio(extreme, ground))
    steps = (colour.blend(far, step / 10) for step in range(11))
    return Style(color=next((c for c in steps if ratio(c, ground) >= LEAST), far).rich_color)


class Contrast(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style + _legible(style.color, style.bgcolor), control)
            if style and style.color and style.bgcolor and _LETTERING.search(text)
            else Segment(text, style, control)
            for text, style, control in segments
        ]
