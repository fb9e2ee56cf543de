"""Odds in a few cells."""

from math import ceil

from rich.text import Text

from axisgame.odds.forecast import Odds
from axisgame.tui.style.theme import BAD, GOLD, GOOD, QUIET

_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(chance: float) -> str:
    """Never 0% or 100% for what could still go the other way.

    >>> [percent(chance) for chance in (0, 0.001, 0.663, 0.999, 1)]
    ['0%', '<1%', '66%', '>99%', '100%']
    """
    if 1e-12 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def colour(chance: float) -> str:
    return GOOD if chance >= 0.7 else GOLD if chance >= 0.4 else BAD


def bar(chance: float, width: int, style: str = "") -> Text:
    whole, part = divmod(round(chance * width * 8), 8)
    filled = "█" * whole + _EIGHTHS[part].strip()
    return Text.assemble((filled, style or colour(chance)), ("░" * (width - len(filled)), QUIET))


def margin(odds: Odds) -> str:
    return "" if odds.exact else f"≈ ±{ceil(100 * odds.margin - 0.5) or 1}"


def _differs(odds: Odds) -> bool:
    return percent(odds.captures) != percent(odds.attacker_wins)


def _units(expected: float) -> str:
    return f"{expected:.1f}" if expected < 9.95 else f"{expected:.0f}"


def _swing(odds: Odds) -> Text:
    swing = round(odds.swing)
    return Text(f"{swing:+} IPC".replace("-", "−"), GOOD if swing > 0 else BAD if swing else "")


def _wins(odds: Odds) -> Text:
    return Text(percent(odds.attacker_wins), f"bold {colour(odds.attacker_wins)}")


def summary(odds: Odds) -> Text:
    """Two lines of at most 26 columns."""
    first = Text.assemble(bar(odds.attacker_wins, 5), " ", _wins(odds))
    if not odds.exact:
        first.append(f" {margin(odds)}", QUIET)
    if _differs(odds):
        first.append(" take ", QUIET).append(percent(odds.captures), colour(odds.captures))
    second = Text.assemble(
        ("lose ", QUIET),
        _units(odds.attacker_losses),
        (" kill ", QUIET),
        _units(odds.defender_losses),
        " ",
        _swing(odds),
    )
    if second.cell_len > 26:
        second.right_crop(len(" IPC"))
    return Text.assemble(first, "\n", second, no_wrap=True)


def sentence(odds: Odds) -> Text:
    """One line of at most 74 columns."""
    text = Text.assemble("Wins ", _wins(odds))
    if not odds.exact:
        text.append(f" {margin(odds)}", QUIET)
    if _differs(odds):
        text.append(", captures ").append(percent(odds.captures), colour(odds.captures))
    losses = f"; loses {_units(odds.attacker_losses)}, kills {_units(odds.defender_losses)}; swing "
    return Text.assemble(text, losses, _swing(odds), ".", no_wrap=True)
