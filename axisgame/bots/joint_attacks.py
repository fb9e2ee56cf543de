"""Orders that put off a power's attacks, so that it makes them with an ally."""

from collections.abc import Iterator
from random import Random

from axisgame.bots import trials
from axisgame.bots.assessment import Assessment
from axisgame.bots.jobs import first_plan
from axisgame.bots.levels import QUICK
from axisgame.bots.memory import Memory
from axisgame.bots.search import Search
from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.refusal import Refusal
from axisgame.engine import rule_orders
from axisgame.engine.apply import apply, decision
from axisgame.model.state import COMBAT_MOVE, State

_MARGIN = 15.0  # IPCs, since the enemy moves meanwhile, and the order may not be had again


def waiting_orders(view: Assessment) -> Iterator[Action]:
    """The order, if one is offered and the two would win much more together than apart."""
    state = view.state
    for offer in rule_orders.offers(state):
        if offer.route or offer.most or not (later := _with_an_ally(state, offer.action)):
            continue
        if (gain := _attacks(view, later) - _MARGIN) > 0:
            alone = later.copy()
            alone.acting = tuple(power for power in later.acting if power != view.power)
            if gain > (theirs := _attacks(view, alone)) and gain > theirs + _attacks(view, state):
                yield offer.action
                return


def _with_an_ally(state: State, order: Action) -> State | None:
    """The ally's combat movement in which our units would act, if nobody did anything till then."""
    power, dice, seen = state.power, Dice(0), set[tuple[str, int]]()
    try:
        state, _ = trials.tried(state, order, dice)
        if (state.power, state.phase) == (power, COMBAT_MOVE):
            return None
        while (asked := decision(state)) and len(seen) <= len(state.board.turns):
            seen.add((state.power, state.round))
            if state.power != power and power in state.acting and state.phase == COMBAT_MOVE:
                return state
            state, _ = apply(state, asked.default, dice)
    except Refusal:
        pass
    return None


def _attacks(view: Assessment, state: State) -> float:
    """What the attacks of a quick plan would win."""
    other = Assessment(state, Memory(QUICK, view.weights, view.memory.seed))
    plan = Search(first_plan(other), Random(0)).run()
    return sum([place.value for place in plan.places.values() if place.attack])
