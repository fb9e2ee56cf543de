"""What the computer would do in a human's place, worked out away from the game and its dice."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.engine.apply import apply, decision
from axisgame.engine.view import view
from axisgame.model.actions import Buy, EndPhase, Fight
from axisgame.model.state import PURCHASE, RESEARCH, State

if TYPE_CHECKING:
    from axisgame.bots.computer import Computer

_MOST_ORDERS = 500


@frozen
class Advice:
    orders: tuple[Action, ...]
    events: tuple[Event, ...]
    after: State
    cut_short: bool  # the next order would roll dice, or put a question
    why: str


class Basket(NamedTuple):
    counts: dict[str, int]
    why: str


def _adviser() -> "Computer":
    from axisgame.bots.computer import Computer
    from axisgame.bots.levels import STRONG

    return Computer(STRONG)


def _next_order(computer: "Computer", state: State) -> Action:
    asked = decision(state)
    return computer.choose(view(state, asked.seat), asked) if asked else EndPhase()


def purchase(state: State) -> Basket:
    """Units for the cash in hand. Research, loans and cards are left to the player."""
    computer, basket, state = _adviser(), Counter[str](), evolve(state, side_games={})
    if state.phase == RESEARCH:
        state, _ = apply(state, EndPhase(), Dice(0))
    for _ in range(_MOST_ORDERS):
        if state.agenda or isinstance(order := _next_order(computer, state), EndPhase):
            break
        if isinstance(order, Buy):
            state, _ = apply(state, order, Dice(0))
            for pick in order.picks:
                basket[pick.kind] += pick.count
    return Basket(dict(basket), computer.why(PURCHASE))


def rest_of_phase(state: State) -> Advice:
    computer, orders, events, cut_short = _adviser(), list[Action](), list[Event](), False
    while len(orders) < _MOST_ORDERS and not isinstance(
        order := _next_order(computer, state), EndPhase
    ):
        after, happened = apply(state, order, dice := Dice(0))
        if cut_short := bool(dice.rolled or dice.drawn or after.agenda or isinstance(order, Fight)):
            break
        state = after
        orders.append(order)
        events += happened
    return Advice(tuple(orders), tuple(events), state, cut_short, computer.why(state.phase))
