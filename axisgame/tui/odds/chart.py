"""The calculator's pictures: the three outcomes as a bar, and survivors as columns."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text
from textual.widget import Widget

from axisgame.odds.forecast import Odds
from axisgame.tui.style.theme import BAD, GOLD, GOOD, QUIET, lines
from axisgame.tui.text.odds import percent

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SCALE = 5  # columns for the scale at the left
_WIDEST = 6  # of one column of the chart
_UNSEEN = 0.002  # of the tallest column; the ends that fall below it are cut off


def outcomes(odds: Odds, width: int) -> Text:
    """A bar in three textures, so that it needs no colour, and its legend."""
    won = round(odds.attacker_wins * width)
    drawn = round((odds.attacker_wins + odds.both_destroyed) * width) - won
    bar = Text.assemble(("█" * won, GOOD), ("░" * drawn, QUIET), ("▓" * (width - won - drawn), BAD))
    left = Text(f"Attacker wins {odds.attacker_wins:.1%}", f"bold {GOOD}")
    middle = Text(f"both destroyed {odds.both_destroyed:.1%}", QUIET)
    right = Text(f"Defender wins {odds.defender_wins:.1%}", f"bold {BAD}")
    return lines([bar, spread(left, middle, right, width)])


def spread(left: Text, middle: Text, right: Text, width: int) -> Text:
    before = max(1, (width - middle.cell_len) // 2 - left.cell_len)
    after = max(1, width - left.cell_len - before - middle.cell_len - right.cell_len)
    return Text.assemble(left, " " * before, middle, " " * after, right, no_wrap=True)


def columns(
    chances: Sequence[float], top: float, width: int, height: int, colour: str
) -> list[Text]:
    """The chance of each number left from 1 up; numbers share a column if they must.

    The scale reaches at least `top` for one number, so that two charts can be compared.
    """
    room, peak = width - _SCALE, max(chances[1:], default=0)
    if not peak or peak < top * _UNSEEN or room < 1 or height < 2:
        return []
    seen = [n for n, chance in enumerate(chances) if n and chance >= peak * _UNSEEN]
    step = ceil((seen[-1] - seen[0] + 1) / room)
    starts = range(seen[0], seen[-1] + 1, step)
    shares = [sum(chances[start : start + step]) for start in starts]
    each, rows = min(_WIDEST, room // len(shares)), height - 1
    tallest = max(*shares, min(1, top * step))
    ink = max(1, each - 1)
    eighths = [round(share / tallest * rows * 8) for share in shares]
    found = []
    for row in reversed(range(rows)):
        cells = (_EIGHTHS[max(0, min(8, tall - row * 8))] * ink for tall in eighths)
        scale = f"{percent(tallest):>4}┤" if row == rows - 1 else f"{'│':>{_SCALE}}"
        found.append(Text.assemble((scale, QUIET), ("".join(c.ljust(each) for c in cells), colour)))
    axis = ""
    every = next(n for n in (1, 2, 5, 10) if n * each > len(str(starts[-1])))
    for index, start in enumerate(starts):
        label = str(start).center(ink)
        if (start if step == 1 else index) % every == 0 and index * each + len(label) <= room:
            axis = axis.ljust(index * each) + label
    return [*found, Text(" " * _SCALE + axis, QUIET)]


class Survivors(Widget):
    """How many of one side are left. None left would dwarf the rest, so it is given in words."""

    ALLOW_SELECT = False

    def __init__(self, who: str) -> None:
        super().__init__()
        self._who, self._colour = who, GOLD
        self._chances: Sequence[float] = ()
        self._top = 0.0

    def show(self, chances: Sequence[float], top: float, colour: str) -> None:
        self._chances, self._top, self._colour = chances, top, colour
        self.refresh()

    def render(self) -> Text:
        if not self._chances:
            return Text()
        mean = sum(count * chance for count, chance in enumerate(self._chances))
        title = Text.assemble(
            (f"{self._who} left", "bold"),
            (f"  mean {mean:.1f} · none {percent(self._chances[0])}", QUIET),
        )
        chart = columns(
            self._chances, self._top, self.size.width, self.size.height - 1, self._colour
        )
        return Text("\n", no_wrap=True).join([title, *chart])
