"""Setting out a position."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve

from axisgame.core.events import Tally
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.movement import airfields, transports
from axisgame.model.board import Board
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit


def bare_state(board: Board, rules: RuleSet) -> State:
    """The opening owners and cash, with no units."""
    first = next(iter(board.powers))
    return State(
        board,
        rules,
        first,
        (first,),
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
    troops = transports.bulkiest_first(state, by_domain[Domain.LAND])
    state.put(region, _embarked(state, region, [*by_domain[Domain.AIR], *troops]))


def _embarked(state: State, zone: str, units: Sequence[Unit]) -> Iterator[Unit]:
    """Each on the first ship with room. Ships are judged one at a time, as fleets can be huge."""
    ships = [ship for ship in state.at(zone) if state.kind(ship).domain is Domain.SEA]
    loads, alone = state.loads(zone), state.copy()
    for _, run in groupby(units, key=lambda unit: (unit.owner, unit.kind)):
        first, *rest = run
        waiting, flies = deque((first, *rest)), state.kind(first).domain is Domain.AIR
        friends = [ship for ship in ships if state.allied(first.owner, ship.owner)]
        friends.sort(key=lambda ship: ship.owner != first.owner)
        for ship in airfields.decks_for(state, zone, first) if flies else friends:
            while waiting:
                alone.units[zone] = (ship, *loads[ship.id])
                if not (
                    airfields.deck_room(alone, zone, ship) > 0
                    if flies
                    else transports.has_room(alone, zone, ship, first)
                ):
                    break
                loads[ship.id].append(load := evolve(waiting.popleft(), aboard=ship.id))
                yield load
        if waiting and not flies:
            raise Refusal(f"no friendly transport has room for the {first.owner} {first.kind}.")
        yield from waiting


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
