from collections.abc import Iterator

from attrs import evolve

from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import carriers, groups
from axisgame.engine.operations import Play, tell
from axisgame.engine.rule_orders import RuleOrder
from axisgame.engine.terms import ORDER
from axisgame.model import phrases
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Group, Offer
from axisgame.model.state import PLACEMENT, State
from axisgame.model.units import Status
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
VERB = "embark"


def _unused(state: State, coast: str) -> tuple[Group, ...]:
    """The aircraft there that made no combat move, and are not new."""
    busy = {Status.COMMITTED, Status.FOUGHT, Status.NEW}
    ours = (u for u in state.at(coast) if u.owner == state.power and not u.status & busy)
    return groups.grouped(unit for unit in ours if carriers.fits_deck(state, unit))


def _room(state: State, zone: str) -> int:
    ours = (ship for ship in state.at(zone) if ship.owner == state.power)
    return sum(carriers.deck_room(state, zone, ship) for ship in ours)


def _offers(state: State) -> Iterator[Offer]:
    board = state.board
    for zone in filter(board.is_sea, sorted(state.units)):
        for coast in board.regions[zone].adjacent if (room := _room(state, zone)) else ():
            if not board.is_sea(coast) and (found := _unused(state, coast)):
                fitting = tuple(evolve(group, units=group.units[:room]) for group in found)
                order = RuleAction(VERB, (coast, zone), picks=(found[0].pick(1),))
                yield Offer(f"Embark aircraft from {coast} in {zone}", order, groups=fitting)


def _embark(play: Play, order: RuleAction) -> None:
    state, board, (coast, zone) = play.state, play.state.board, order.route
    if board.is_sea(coast) or not board.is_sea(zone) or zone not in board.regions[coast].adjacent:
        raise Refusal("Aircraft embark from a coast on a carrier beside it.")
    where = f"in {coast} that saw no combat and can land on a carrier"
    aircraft = groups.take(state, _unused(state, coast), order.picks, where)
    state.lift(coast, aircraft)
    if carriers.stow(state, zone, aircraft):
        raise Refusal(f"The carriers of {state.power} in {zone} have no room for that many.")
    text = f"{state.power} embarks {phrases.force(state.rules, aircraft, state.power)} in {zone}."
    tell(play, EventKind.LEFT, text, state.power, zone, aircraft, (coast, zone))


rule.on(ORDER)(
    RuleOrder(
        VERB, f"{VERB} 1 fighter: A > B", (PLACEMENT,), _offers, _embark, picks=True, regions=2
    )
)
