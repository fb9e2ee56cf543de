"""Ships that make no zone hostile are fought only if the mover wishes."""

from collections.abc import Iterator
from functools import partial

from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.combat import battles, forces
from axisgame.engine.operations import Play, tell
from axisgame.engine.rule_orders import RuleOrder
from axisgame.engine.terms import ORDER
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.BLOCKS_NOTHING)


def _fault(state: State, zone: str, attack: bool) -> str | None:
    if not (state.board.is_sea(zone) and control.is_contested(state, state.power, zone)):
        return f"There are no enemy ships in {zone}."
    if not attack:
        hostile = control.is_hostile(state, state.power, zone)
        return f"{zone} is hostile, so the ships there cannot be ignored." if hostile else None
    if not forces.warlike(state, zone):
        return f"{state.power} has nothing in {zone} that can start a battle."
    return battles.attack_fault(state, zone)


def _offers(verb: str, attack: bool, state: State) -> Iterator[Offer]:
    for zone in sorted(filter(state.board.is_sea, state.units)):
        if not _fault(state, zone, attack) and battles.is_sea_battle(state, zone) != attack:
            yield Offer(f"{verb.capitalize()} the ships in {zone}", RuleAction(verb, (zone,)))


def _declare(attack: bool, play: Play, order: RuleAction) -> None:
    state = play.state
    if len(order.route) != 1:
        raise Refusal("It takes one sea zone.")
    refuse_if(_fault(state, zone := order.route[0], attack))
    state.used -= {battles.declaration(zone, not attack)}
    state.used |= {battles.declaration(zone, attack)}
    text = f"{state.power} will {order.verb} the ships in {zone}."
    tell(play, EventKind.NOTE, text, state.power, zone)


for _verb, _attack in (("attack", True), ("ignore", False)):
    behaviour.on(ORDER)(
        RuleOrder(
            _verb,
            f"{_verb} B",
            (COMBAT_MOVE,),
            partial(_offers, _verb, _attack),
            partial(_declare, _attack),
        )
    )
