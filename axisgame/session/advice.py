"""What the computer would do in a human's place, worked out away from the game and its dice."""

from collections import Counter
from collections.abc import Callable

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.engine.apply import apply, decision
from axisgame.model.actions import Buy, EndPhase, Fight
from axisgame.model.state import RESEARCH, State

_MOST_ORDERS = 500


@frozen
class Advice:
    orders: tuple[Action, ...]
    events: tuple[Event, ...]
    after: State
    cut_short: bool  # the next order would roll dice, or put a question


def _adviser() -> Callable[[State], Action]:
    from axisgame.bots.computer import Computer
    from axisgame.bots.levels import STRONG
    from axisgame.engine.view import view

    computer = Computer(STRONG)

    def choose(state: State) -> Action:
        asked = decision(state)
        return computer.choose(view(state, asked.seat), asked) if asked else EndPhase()

    return choose


def purchase(state: State) -> dict[str, int]:
    """Units for the cash in hand. Research, loans and cards are left to the player."""
    choose, basket, state = _adviser(), Counter[str](), evolve(state, side_games={})
    if state.phase == RESEARCH:
        state, _ = apply(state, EndPhase(), Dice(0))
    for _ in range(_MOST_ORDERS):
        if state.agenda or isinstance(order := choose(state), EndPhase):
            break
        if isinstance(order, Buy):
            state, _ = apply(state, order, Dice(0))
            for pick in order.picks:
                basket[pick.kind] += pick.count
    return dict(basket)


def rest_of_phase(state: State) -> Advice:
    choose, orders, events = _adviser(), list[Action](), list[Event]()
    while len(orders) < _MOST_ORDERS and not isinstance(order := choose(state), EndPhase):
        after, happened = apply(state, order, dice := Dice(0))
        if dice.rolled or dice.drawn or after.agenda or isinstance(order, Fight):
            return Advice(tuple(orders), tuple(events), state, cut_short=True)
        state = after
        orders.append(order)
        events += happened
    return Advice(tuple(orders), tuple(events), state, cut_short=False)
