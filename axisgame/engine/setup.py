"""Setting out a position."""

from collections.abc import Iterable, Sequence
from itertools import groupby, product

from attrs import evolve

from axisgame.core.events import Tally
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import carriers, control
from axisgame.engine.movement import transports
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.model.units import Domain


def bare_state(rules: RuleSet) -> State:
    """The opening owners and cash, with no units."""
    board = rules.board
    first = board.turns[0]
    return State(
        board,
        rules,
        first,
        board.playing(first),
        owners={name: region.owner for name, region in board.regions.items() if region.owner},
        cash={name: power.cash for name, power in board.powers.items()},
        tech=dict.fromkeys(board.powers, ()),
    )


def deploy(state: State, region: str, tallies: Iterable[Tally]) -> None:
    """Add new units to a region. At sea, troops go aboard transports and aircraft on decks."""
    tallies = list(tallies)
    refuse_if(state.crowding(sum(tally.count for tally in tallies)))
    units = [state.new_unit(t.kind, t.owner) for t in tallies for _ in range(t.count)]
    if not state.board.is_sea(region):
        state.put(region, units)
        return
    by_domain = {d: [unit for unit in units if state.kind(unit).domain is d] for d in Domain}
    state.put(region, by_domain[Domain.SEA])
    state.put(region, aloft := carriers.stow(state, region, by_domain[Domain.AIR]))
    for plane, ship in product(aloft[:1], state.at(region)):
        ours = state.allied(plane.owner, ship.owner) and carriers.fits_deck(state, plane)
        if ours and carriers.deck_room(state, region, ship):
            if why := carriers.boarding_fault(state, plane, ship):
                raise Refusal(f"the {plane.owner} {plane.kind} in {region} has no deck. {why}")
    troops = transports.bulkiest_first(state, by_domain[Domain.LAND])
    for (owner, kind), like in groupby(troops, lambda unit: (unit.owner, unit.kind)):
        run = list(like)
        fleet = sorted(transports.ships_for(state, region, run[0]), key=lambda s: s.owner != owner)
        berths = zip(run, transports.berths(state, region, fleet, run[0]), strict=False)
        if len(aboard := [evolve(unit, aboard=ship.id) for unit, ship in berths]) < len(run):
            raise Refusal(f"no friendly transport has room for the {owner} {kind}.")
        state.put(region, aboard)


def replace(state: State, region: str, force: Sequence[Tally]) -> None:
    """Put these units in place of a region's. Its complex stays, unless they include one."""
    plant = control.complex_in(state, region)
    state.units.pop(region, None)
    if plant and all(tally.kind != plant.kind for tally in force):
        state.put(region, [plant])
    deploy(state, region, force)


def hand_to(state: State, territory: str, power: str) -> None:
    """Give a territory, with its installations, to a power; or to nobody."""
    if state.board.is_sea(territory):
        raise Refusal("a sea zone has no owner.")
    if not power:
        state.owners.pop(territory, None)
        return
    state.owners[territory] = power
    fixtures = [unit for unit in state.at(territory) if control.is_installation(state, unit)]
    state.put(territory, [evolve(unit, owner=power) for unit in fixtures])
