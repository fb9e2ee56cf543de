"""Buying research dice, when what they may win is worth their price."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from axisgame.bots import advances
from axisgame.bots.assessment import Assessment
from axisgame.engine import research
from axisgame.model.actions import Research
from axisgame.model.state import State

_RICH = 45  # IPCs, below which an edition's own research is not worth weighing
_SHARE = 3  # at most one part in so many of the cash goes on dice
_SAFE = 0.02  # the chance of losing the capital, beyond which troops come first


def experiments(state: State, look: Callable[[], Assessment]) -> Iterator[Research]:
    cash = state.cash[state.power]
    if cash < _RICH and not state.rules.house_rules:
        return
    for chart in research.open_charts(state):
        left = research.still_to_win(state, chart)
        worths = advances.worths(state, state.power, left[:1] if chart.in_order else left)
        aim = max(worths, key=worths.__getitem__) if chart.named else ""
        prize = worths[aim] if aim else fmean(worths.values())
        chance = 1 / 6 if aim else (7 - research.success(state, chart)) / 6
        price = research.die_cost(state, chart)
        dice = cash // (_SHARE * price)
        if state.rules.has_researchers:
            # One is enough, since he rolls until he succeeds; but a late advance serves less.
            chance = 1 - max(0, 1 - chance) ** (advances.TURNS / 2)
            dice = min(dice, not research.researchers(state))
        if not (dice and chance * prize > price and _is_safe(look())):
            dice = 0
        cash -= dice * price
        if dice := dice + research.free_dice(state, chart):
            yield Research(dice, "" if state.rules.has_researchers else chart.name, aim)


def _is_safe(view: Assessment) -> bool:
    return not view.capital or view.peril(view.capital, view.packed(view.capital, True)) <= _SAFE


def promise(state: State, prizes: Sequence[str]) -> float:
    """What it is worth to win one of these by chance. Those already won are rolled again."""
    left = [name for name in prizes if name and not state.knows(state.power, name)]
    return fmean(advances.worths(state, state.power, left).values()) if left else 0
