"""Whether the verdict is the same at each level of play."""

from math import hypot
from typing import NamedTuple

from attrs import frozen

from axisgame.balance.report import Report
from axisgame.balance.verdict import is_unused, moved_side, sentence
from axisgame.bots.levels import LEVELS
from axisgame.model.phrases import listed
from axisgame.odds.intervals import Estimate, share


@frozen
class Agreement:
    agree: bool
    beyond_luck: bool  # the levels' figures differ, whether or not their verdicts do


class _Finding(NamedTuple):
    favoured: str  # a side, if the games show one
    figure: Estimate  # for the last side: the change in its wins, or else its share of them
    unused: bool = False


def agreement(report: Report) -> Agreement | None:
    """None unless each level has a verdict."""
    quick, strong = report.by_level.values()
    if report.plan.sweep:
        if not ((a := quick.even) and (b := strong.even)):
            return None
        apart = a.matters and b.matters and (a.high < b.low or b.high < a.low)
        return Agreement(a.matters == b.matters and not apart, apart)
    if not ((one := _finding(quick)) and (other := _finding(strong))):
        return None
    gap = abs(one.figure.value - other.figure.value)
    return Agreement(
        (one.favoured, one.unused) == (other.favoured, other.unused),
        gap > hypot(one.figure.margin, other.figure.margin),
    )


def _finding(report: Report) -> _Finding | None:
    (first, last), unused = report.trial.sides, is_unused(report)
    if report.control:
        if not any(ours.winner or twin.winner for ours, twin in report.pairs):
            return None
        if side := moved_side(report):
            side = side if report.shifts[side].change.value > 0 else first if side == last else last
        return _Finding(side, report.shifts[last].change, unused)
    if not (decided := len(report.trial.lengths)):
        return None
    won = share(report.trial.wins[last], decided)
    return _Finding(last if won.low > 0.5 else first if won.high < 0.5 else "", won, unused)


def headline(report: Report) -> str:
    levels = listed(LEVELS[name].title for name in report.by_level)
    if not (found := agreement(report)):
        return f"These games are not enough to say whether {levels} agree."
    if found.agree:
        sizes = ", though their figures differ by more than luck" * found.beyond_luck
        return f"{levels} agree on the verdict{sizes}."
    unused = {is_unused(part) for part in report.by_level.values()}
    why = "by more than luck" if found.beyond_luck else "though luck could explain that"
    why = "since only one uses what is on trial" if len(unused) > 1 else why
    return f"The verdict differs between {levels}, {why}."


def summary(report: Report) -> str:
    each = (f"{LEVELS[name].title}: {sentence(part)}" for name, part in report.by_level.items())
    return " ".join([headline(report), *each])
