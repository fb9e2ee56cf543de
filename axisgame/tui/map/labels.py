"""What a region's label says: several wordings, from the fullest to the tightest."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from axisgame.tui.map.scene import Look, Stack

CAPITAL, CITY, COMPLEX, ALERT = "★", "◆", "⌂", "!"

# What a wording loses by each thing that it shortens or leaves out.
_WRAPPED, _SHORT, _PACKED, _NO_VALUE, _ABBREVIATED = 1, 1.5, 3, 3, 5
_NO_SEA_NAME, _NO_BADGES, _NO_NAME, TOTALS = 5, 16, 18, 60
_CELL = 0.07  # and by each cell of the map that it hides


class Role(Enum):
    NAME = auto()
    VALUE = auto()
    SYMBOL = auto()
    CHIP = auto()
    BADGE = auto()
    ALERT = auto()  # stands for the badges where there is no room for them


class Span(NamedTuple):
    text: str
    role: Role
    colour: str = ""  # a chip's


Line = tuple[Span, ...]


class Wording(NamedTuple):
    loss: float  # how much worse than the fullest, in the units of a label's misplacement
    widths: tuple[int, ...]
    lines: tuple[Line, ...]

    def over(self, other: "Wording") -> "Wording":
        return Wording(self.loss + other.loss, self.widths + other.widths, self.lines + other.lines)


def is_essential(look: Look) -> bool:
    """Whether the region has something to tell beside its name."""
    return bool(look.colour or look.stacks or look.badges)


@lru_cache(maxsize=2048)
def wordings(name: str, short: str, look: Look, plain: bool, close: bool) -> Sequence[Wording]:
    """The fullest first. Only at the closest zoom is a name of one word ever abbreviated."""
    signs = _signs(look)
    bodies = [_wording(lines, loss) for lines, loss in _bodies(look.stacks, plain)]
    titles = [_wording(*title) for title in _titles(name, short, look, plain, close)]
    found = [title.over(body) for title in titles for body in bodies]
    unnamed = _NO_SEA_NAME if look.sea else _NO_NAME
    found += [_with(body, signs, unnamed) for body in bodies if body.lines or signs]
    if look.badges:
        badges = _wording([(Span(badge, Role.BADGE),) for badge in look.badges], 0)
        alert = (Span(ALERT, Role.ALERT),)
        found = [w.over(badges) for w in found] + [_with(w, alert, _NO_BADGES) for w in found]
        found += [_wording([alert], 2 * TOTALS)] * (not look.stacks)
    return sorted(found, key=lambda wording: wording.loss)


def _wording(lines: Sequence[Line], loss: float) -> Wording:
    safe = tuple(line if all(map(_is_safe, line)) else tuple(map(_safe, line)) for line in lines)
    widths = tuple([sum([len(span.text) for span in line]) for line in safe])
    return Wording(loss + _CELL * sum(widths), widths, safe)


def _with(wording: Wording, signs: Line, loss: float) -> Wording:
    first, *rest = wording.lines or ((),)
    return _wording([signs + first, *rest], wording.loss + loss)


def _is_safe(span: Span) -> bool:
    return span.role is Role.SYMBOL or (span.text.isascii() and span.text.isprintable())


def _safe(span: Span) -> Span:
    """A wide or unprintable character would push the rest of its row out of line."""
    text = "".join(c if c.isprintable() and cell_len(c) == 1 else "?" for c in span.text)
    return span._replace(text=text)


def _signs(look: Look) -> Line:
    text = CAPITAL if look.capital else CITY * look.city + COMPLEX * look.complex
    return (Span(text, Role.SYMBOL),) * bool(text)


def _titles(
    name: str, short: str, look: Look, plain: bool, close: bool
) -> Iterator[tuple[list[Line], float]]:
    sign = f"{CAPITAL} " if look.capital else CITY * look.city
    before = (Span(sign, Role.SYMBOL),) * bool(sign)
    owner = (Span(f" [{look.initial}]", Role.VALUE),) * (plain and bool(look.initial))
    after = (Span(f" {look.value}", Role.VALUE),) * bool(look.value)
    after += (Span(f" {COMPLEX}", Role.SYMBOL),) * look.complex + owner
    # The full names of seas are long and dull, and the sea is calmer without them.
    choices = [(short if look.sea and short else name, 0.0)]
    if short and not look.sea and (close or not name.isalpha()):
        choices.append((short, _ABBREVIATED if name.isalpha() else _SHORT))
    for text, loss in choices:
        yield [(*before, Span(text, Role.NAME), *after)], loss
        if breaks := [found.end() for found in re.finditer(r"(?<=[^.])[ -]", text)]:
            at = min(breaks, key=lambda at: abs(2 * at - len(text) - 2))
            first, second = Span(text[:at].rstrip(), Role.NAME), Span(text[at:], Role.NAME)
            yield [(*before, first), (second, *after)], loss + _WRAPPED
        if after:
            yield [(*_signs(look), Span(text, Role.NAME), *owner)], loss + _NO_VALUE


def _bodies(stacks: tuple[Stack, ...], plain: bool) -> Iterator[tuple[list[Line], float]]:
    seen = []
    for gap, width in (" ", 20), (" ", 12), (" ", 8), ("", 12), ("", 6):
        lines = [line for stack in stacks for line in _chip(stack, gap, width, plain)]
        if lines not in seen:
            seen.append(lines)
            yield lines, _WRAPPED * (len(lines) - len(stacks)) + _PACKED * (not gap)
    for across in {len(stacks), 2, 1} if stacks else ():
        groups = (stacks[i : i + across] for i in range(0, len(stacks), across))
        yield [_totals(group, plain) for group in groups], TOTALS + len(stacks) / across


def _chip(stack: Stack, gap: str, width: int, plain: bool) -> list[Line]:
    rows: list[str] = []
    for part in stack.parts:
        if rows and len(rows[-1] + gap + part) <= width:
            rows[-1] += gap + part
        else:
            rows.append(part)
    size, prefix = max(map(len, rows)), f"{stack.initial}:" * plain
    return [(Span(f"{prefix}{row:^{size}}", Role.CHIP, stack.colour),) for row in rows]


def _totals(stacks: tuple[Stack, ...], plain: bool) -> Line:
    """Colour alone does not keep a 6 and a 2 from reading as 62."""
    chips = (
        Span(f"{s.initial * plain}{s.count or s.parts[0]}", Role.CHIP, s.colour) for s in stacks
    )
    return tuple(span for chip in chips for span in (Span(" ", Role.VALUE), chip))[1:]
