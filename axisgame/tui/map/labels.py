"""What a region's label says: several wordings, from the fullest to the tightest."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from axisgame.tui.map.scene import Look, Stack

CAPITAL, COMPLEX, ALERT = "★", "⌂", "!"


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
    lines: tuple[Line, ...]
    widths: tuple[int, ...]
    loss: float  # how much worse than the fullest, in the units of a label's misplacement


def is_essential(look: Look) -> bool:
    """Whether the playing zoom must label this region, however little room there is."""
    return bool(look.colour or look.stacks or look.badges)


@lru_cache(maxsize=2048)
def playing_wordings(name: str, short: str, look: Look, plain: bool) -> tuple[Wording, ...]:
    """Every wording has the name and each power present. The last is the smallest."""
    badges = [(Span(badge, Role.BADGE),) for badge in look.badges]
    wordings = [
        _wording([*title, *body, *badges], title_loss + body_loss)
        for body, body_loss in _bodies(look.stacks, plain)
        for title, title_loss in _titles(name, short, look, plain)
    ]
    smallest = min(wordings, key=lambda wording: max(wording.widths) * len(wording.widths))
    return *sorted(wordings, key=lambda wording: wording.loss), smallest


@lru_cache(maxsize=2048)
def world_wordings(name: str, look: Look, plain: bool) -> tuple[Wording, ...]:
    """A star, unit totals and an alert, under the name if one is given. The fullest is first."""
    star = (Span(CAPITAL, Role.SYMBOL),) * look.capital
    alert = (Span(ALERT, Role.ALERT),) * bool(look.badges)
    owner = (Span(look.initial, Role.NAME),) * (plain and bool(look.initial))
    title = (Span(name, Role.NAME),) * bool(name)
    choices: list[tuple[list[Line], float]] = []
    for across in sorted({len(look.stacks) or 1, 2, 1}, reverse=True):
        groups = (look.stacks[i : i + across] for i in range(0, len(look.stacks), across))
        first, *rest = [_parted(_totals(group, plain, padding="")) for group in groups] or [()]
        choices.append(([title, star + first + alert or owner, *rest], 2 * len(rest)))
    if not name:
        choices += [([star + alert], 40), ([star or alert], 50)]
    return tuple(dict.fromkeys(_wording(lines, loss) for lines, loss in choices if any(lines)))


def _parted(totals: Line) -> Line:
    """Colour alone does not keep a 6 and a 2 from reading as 62."""
    return tuple(span for total in totals for span in (Span(" ", Role.VALUE), total))[1:]


def _wording(lines: list[Line], loss: float) -> Wording:
    safe = tuple(
        tuple(span._replace(text=_single_width(span.text)) for span in line)
        for line in lines
        if line
    )
    return Wording(safe, tuple(sum(len(span.text) for span in line) for line in safe), loss)


def _single_width(text: str) -> str:
    """A wide or unprintable character would push the rest of its row out of line."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(c if c.isprintable() and cell_len(c) == 1 else "?" for c in text)


def _titles(name: str, short: str, look: Look, plain: bool) -> Iterator[tuple[list[Line], float]]:
    before = (Span(f"{CAPITAL} ", Role.SYMBOL),) * look.capital
    after = (
        (Span(f" {look.value}", Role.VALUE),) * bool(look.value)
        + (Span(f" {COMPLEX}", Role.SYMBOL),) * look.complex
        + (Span(f" [{look.initial}]", Role.VALUE),) * (plain and bool(look.initial))
    )
    # The full names of seas are long and dull, and the sea is calmer without them.
    choices = [(short or name, 0)] if look.sea else [(name, 0), (short, 3)]
    for text, loss in choices:
        if not text:
            continue
        yield [(*before, Span(text, Role.NAME), *after)], loss
        if breaks := [found.end() for found in re.finditer(r"(?<=[^.])[ -]", text)]:
            at = min(breaks, key=lambda at: abs(2 * at - len(text) - 2))
            first, second = Span(text[:at].rstrip(), Role.NAME), Span(text[at:], Role.NAME)
            yield [(*before, first), (second, *after)], loss + 1
        elif after:
            figures = after[0]._replace(text=after[0].text.lstrip()), *after[1:]
            yield [(*before, Span(text, Role.NAME)), figures], loss + 6


def _bodies(stacks: tuple[Stack, ...], plain: bool) -> Iterator[tuple[list[Line], float]]:
    seen = []
    for width in 20, 12, 8:
        lines = [line for stack in stacks for line in _chip(stack, width, plain)]
        if lines not in seen:
            seen.append(lines)
            yield lines, 0.5 * (len(lines) - len(stacks)) * len(lines)
    if stacks:
        yield [_totals(stacks, plain, padding=" ")], 40
    if len(stacks) > 2:
        pairs = (stacks[i : i + 2] for i in range(0, len(stacks), 2))
        yield [_totals(pair, plain, padding=" ") for pair in pairs], 41


def _chip(stack: Stack, width: int, plain: bool) -> list[Line]:
    rows: list[str] = []
    for part in stack.parts or (str(stack.count),):
        if rows and len(rows[-1]) + 1 + len(part) <= width:
            rows[-1] += f" {part}"
        else:
            rows.append(part)
    size, prefix = max(map(len, rows)), f"{stack.initial}:" * plain
    return [(Span(f"{prefix}{row:^{size}}", Role.CHIP, stack.colour),) for row in rows]


def _totals(stacks: tuple[Stack, ...], plain: bool, padding: str) -> Line:
    return tuple(
        Span(
            f"{stack.initial if plain else padding}{stack.count}{padding}", Role.CHIP, stack.colour
        )
        for stack in stacks
    )
