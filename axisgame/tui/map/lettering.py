"""A placed label as coloured cells."""

from functools import lru_cache
from typing import NamedTuple

from axisgame.tui.map import palette
from axisgame.tui.map.labels import Role, Span, is_essential
from axisgame.tui.map.layout import Label
from axisgame.tui.map.palette import BLACK, WHITE, Cell, Rgb, ink_on, mix
from axisgame.tui.map.scene import Look, Mark

Pen = tuple[Rgb, Rgb, bool]  # ink, paper, bold
Piece = tuple[int, int, list[Cell]]  # cells side by side, after the first one's column and row


class Ground(NamedTuple):
    """What a label is written on."""

    own: Rgb
    water: Rgb | None  # for an island whose label stands beside it


@lru_cache(maxsize=1024)
def letter(label: Label, look: Look, ground: Ground, cursor: bool, plain: bool) -> list[Piece]:
    """A label's cells. They keep the region's colour as their paper, even where they stray."""
    found = []
    for x, y, line in label.lines():
        cells: list[Cell] = []
        for span in line:
            pen = _plain_pen(span, look, cursor) if plain else _pen(span, look, ground, cursor)
            cells += [Cell(char, *pen) for char in span.text]
        found.append((x, y, cells))
    return found


def _plain_pen(span: Span, look: Look, cursor: bool) -> Pen:
    if span.role is Role.CHIP or cursor:
        return BLACK, WHITE, False
    return WHITE, BLACK, is_essential(look)


def _pen(span: Span, look: Look, ground: Ground, cursor: bool) -> Pen:
    if span.role is Role.CHIP:
        paper = palette.rgb(span.colour)
        # A chip would vanish on its own power's land, so there it is a deeper shade.
        if span.colour == look.colour:
            return WHITE, mix(paper, BLACK, 0.55), True
        return ink_on(paper), paper, True
    if span.role is Role.BADGE:
        return palette.GOLD, palette.INK, True
    if span.role is Role.ALERT:
        return palette.INK, palette.GLOW, True
    if cursor:
        return palette.INK, WHITE, True
    if look.mark is not Mark.NONE:
        paper = palette.MARKS[look.mark]
        return ink_on(paper), paper, True
    return _name_pen(span.role, look, ground)


def _name_pen(role: Role, look: Look, ground: Ground) -> Pen:
    paper = ground.water or ground.own
    if look.sea:
        return palette.BUSY_SEA_NAME if look.stacks else palette.SEA_NAME, paper, False
    ink = mix(ground.own, WHITE, 0.4) if ground.water else ink_on(paper)
    if not is_essential(look):
        return mix(ink, paper, 0.3), paper, False
    if role is Role.SYMBOL:
        return ink if ink == palette.INK else palette.GOLD, paper, True
    return ink, paper, role is Role.NAME and (look.capital or bool(ground.water))
