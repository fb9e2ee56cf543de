"""Buying research dice."""

from collections.abc import Callable, Iterator
from random import Random

from axisgame.bots.assessment import Assessment
from axisgame.core.agenda import Action
from axisgame.engine import research
from axisgame.model.actions import Research
from axisgame.model.state import State


def experiments(state: State, look: Callable[[], Assessment], draw: Random) -> Iterator[Action]:
    """Free dice always; others when rich and safe, and more on a chart that a rule has brought."""
    for chart in research.open_charts(state):
        cash, dice = state.cash[state.power], research.free_dice(state, chart)
        novel = chart.in_order or bool(chart.dice)
        if cash >= (28 if novel else 45) and draw.random() < (0.75 if novel else 0.5):
            view = look()
            if not (
                view.capital
                and view.peril(view.capital, view.packed(view.capital, ours=True)) > 0.02
            ):
                dice += cash // (chart.cost * (3 if chart.in_order else 6))
        if dice:
            aim = draw.choice(research.still_to_win(state, chart)) if chart.named else ""
            yield Research(dice, chart.name, aim)
