"""What aircraft stand to lose when fighters rise against a mission."""

from typing import NamedTuple

from axisgame.bots import trials
from axisgame.core.refusal import Refusal
from axisgame.engine.answers import INTERCEPT
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat.missions import is_escort
from axisgame.engine.operations import Step
from axisgame.engine.stats import list_price
from axisgame.engine.terms import At
from axisgame.model.actions import Move
from axisgame.model.decisions import Choice
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit

_GUESS = 0.3  # hits by each fighter, where a rule has the fight played as a side game


class Losses(NamedTuple):
    """In IPCs, on average."""

    raiders: float
    defenders: float


def steps(state: State, order: Move) -> list[Step]:
    """Those by which fighters could rise against it."""
    moments = At.BEFORE_FLAK, At.INTERCEPTION
    return next(
        filter(None, (at.steps(state, order.route[-1], order.mission) for at in moments)), []
    )


def losses(state: State, asked: Choice) -> Losses:
    """If the question is answered by rising. The hits are read from a trial in which all miss."""
    rise, hits = asked.options[0], [0.0, 0.0]
    cover = [unit for group in rise.groups for unit in group.units]
    after, events = trials.tried(state, rise.action, trials.showing(state, trials.MISS))
    for event in events:
        for throw in event.throws:
            ours = state.allied(asked.seat, throw.roller)
            hits[ours] += throw.sure + throw.count * min(6, throw.need) / 6
    flight = [
        unit
        for region in asked.places
        for unit in state.at(region)
        if unit.mission and state.kind(unit).domain is Domain.AIR
    ]
    if after.side_games.keys() != state.side_games.keys():
        escorts = sum(is_escort(state, unit, unit.mission) for unit in flight)
        hits = [_GUESS * escorts, _GUESS * len(cover)]
    return Losses(_toll(state, flight, hits[True]), _toll(state, cover, hits[False]))


def _toll(state: State, units: list[Unit], hits: float) -> float:
    """The cheapest are lost first. Some hits are wasted, the more the fewer the targets."""
    prices = sorted(list_price(state, unit.owner, unit.kind) for unit in units)
    hits = min(hits, len(prices) * hits / (len(prices) + hits / 3)) if prices else 0
    return sum([cost * max(0, min(1, hits - place)) for place, cost in enumerate(prices)])


def cost_of(state: State, orders: list[Move]) -> float | None:
    """What those who fly these orders lose by it, beyond the enemy; None if one is refused."""
    dice, state = trials.showing(state, trials.MISS), state.copy()
    state.real_dice = False
    try:
        for order in orders:
            state, _ = apply(state, order, dice)
        state = trials.stepped(state, steps(state, orders[0]), dice)
        asked = decision(state)
        if not (isinstance(asked, Choice) and asked.options[0].verb == INTERCEPT.verb):
            return 0
        found = losses(state, asked)
    except Refusal:
        return None
    # Fighters that would have the worse of it stay on the ground.
    return max(0, found.raiders - found.defenders)
