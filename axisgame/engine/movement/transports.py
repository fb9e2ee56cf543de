"""Boarding ships, and going ashore from them."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from attrs import evolve

from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import carriers, control
from axisgame.engine.capture import fee_fault
from axisgame.engine.movement import route_checks, ships
from axisgame.engine.operations import Play, shift
from axisgame.engine.stats import moves_left, stat
from axisgame.engine.terms import Forbid, Permit
from axisgame.engine.unloading import carrier_of, go_ashore
from axisgame.model import phrases
from axisgame.model.actions import ShipNote
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit, UnitKind


def parachutes(state: State, unit: Unit) -> bool:
    return unit.kind in state.rules.with_trait[Trait.PARACHUTES]


def has_room(state: State, region: str, carrier: Unit, unit: Unit, count: int = 1) -> bool:
    if _flies(state, carrier, unit):
        aboard = sum(parachutes(state, load) for load in state.cargo(region, carrier))
        return aboard + count <= stat(state, carrier, Stat.LIFT)
    loads = (*carrier.unloaded, *(load.kind for load in state.cargo(region, carrier)))
    kinds = (state.rules.kinds[kind] for kind in (*loads, *[unit.kind] * count))
    return holds_all(state.kind(carrier), kinds)


def holds_all(ship: UnitKind, load: Iterable[UnitKind]) -> bool:
    """Whether the last of a load goes in, with the rest."""
    room = dict(ship.holds)
    ways = [{hold: size for hold, size in kind.bulk.items() if hold in room} for kind in load]
    if not ways[-1]:
        return False
    # What suits several holds goes last, into the smallest that has room.
    for sizes in sorted(filter(None, ways), key=len):
        if not (free := [hold for hold, size in sizes.items() if size <= room[hold]]):
            return False
        hold = min(free, key=room.__getitem__)
        room[hold] -= sizes[hold]
    return True


def _flies(state: State, carrier: Unit, unit: Unit) -> bool:
    return parachutes(state, unit) and stat(state, carrier, Stat.LIFT) > 0


def can_carry(state: State, carrier: Unit, unit: Unit) -> bool:
    holds = state.kind(carrier).holds.keys()
    return _flies(state, carrier, unit) or not holds.isdisjoint(state.kind(unit).bulk)


def bulkiest_first(state: State, units: Sequence[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: -max(state.kind(unit).bulk.values(), default=0))


def boarding_fault(state: State, unit: Unit) -> str | None:
    """Why this unit may board no ship."""
    if not state.kind(unit).bulk:
        return route_checks.in_its_rule(state, unit, f"The {unit.kind} cannot be carried by sea.")
    if fault := route_checks.finished_fault(state, unit):
        return fault
    if unit.route:
        return f"The {unit.kind} has moved by land this turn, so it cannot also board a ship."
    if state.phase == COMBAT_MOVE and control.is_installation(state, unit):
        return f"The {unit.kind} goes by sea only in non-combat."
    return None


def busy_fault(ship: Unit) -> str | None:
    if Status.FOUGHT in ship.status:
        return f"The {ship.kind} fought this turn, so it cannot load or unload in non-combat."
    if Status.COMMITTED in ship.status:
        return f"The {ship.kind} made a combat move, so it cannot load or unload in non-combat."
    return None


def _may_unload_into(state: State, ship: Unit, shore: str) -> bool:
    traits = state.kind(ship).traits
    free = state.phase != COMBAT_MOVE and Trait.ONE_SHORE not in traits
    return free or Trait.SPLITS_LANDINGS in traits or ship.shore in ("", shore)


def loading_fault(state: State, zone: str, ship: Unit, route: route_checks.Route) -> str | None:
    """Why a ship in this zone cannot load troops for a route that begins on their coast."""
    if Status.STOOD_DOWN in ship.status:
        # A ship that a rule holds back does not serve as a bridge either.
        if fault := Forbid.MOVE.reason(state, ship.owner, (ship,), (zone, zone)):
            return fault
    # The troops of a second landing are taken to have boarded before the first was made.
    if ship.shore and not (
        _may_unload_into(state, ship, route[-1])
        and (ship.unloaded or any(unit.shore for unit in state.cargo(zone, ship)))
        and route[-2] == zone
        and not state.board.is_sea(route[-1])
    ):
        return f"The {ship.kind} has unloaded, and loads no more this turn."
    if ship.owner not in state.acting and (len(route) > 2 or state.phase == COMBAT_MOVE):
        return (
            f"Troops board an ally's {ship.kind} in non-combat, sail on its turn, "
            "and land on a later turn of their own."
        )
    return busy_fault(ship)


def ships_for(state: State, zone: str, unit: Unit) -> list[Unit]:
    """The friendly ships there that are built to carry it."""
    return [
        ship
        for ship in state.at(zone)
        if state.allied(unit.owner, ship.owner)
        and state.kind(ship).domain is Domain.SEA
        and can_carry(state, ship, unit)
    ]


def board(
    state: State, units: Sequence[Unit], route: route_checks.Route, notes: Mapping[int, ShipNote]
) -> list[Unit]:
    """Load units for a route that begins on their coast. Returns them as they are aboard."""
    coast, zone = route[:2]
    zones = tuple(filter(state.board.is_sea, route))
    if control.is_hostile(state, state.power, zone):
        raise Refusal(f"Enemy ships are in {zone}, so nothing can be loaded there.")
    # Notes describe the ships as they are before any of these units boards.
    named = {
        unit.id: ships.named(state, zone, notes[unit.id], ships_for(state, zone, unit))
        for unit in units
        if unit.id in notes
    }
    aboard: list[Unit] = []
    in_turn = sorted(bulkiest_first(state, units), key=lambda unit: unit.id not in named)
    # Like units board together, so that the fleet is ranked once for them all.
    runs = [list(run) for _, run in groupby(in_turn, lambda u: (u.kind, u.owner, notes.get(u.id)))]
    while runs:
        unit, berth = (run := runs.pop(0))[0], zone
        try:
            fleet = _able_ships(state, unit, route, named.get(unit.id))
        except Refusal:
            if unit.id in named or not (fleet := _gone_ahead(state, unit, route)):
                raise
            berth = zones[-1]
        else:
            begun = {load.aboard for load in aboard}
            fleet.sort(key=lambda ship: boarding_rank(state, ship, route, begun))
        loaded = [
            evolve(
                load,
                aboard=ship.id,
                route=(coast, zone),
                status=load.status | {Status.BOARDED},
                port=coast,
                chosen=ship.id if load.id in named else None,
            )
            for load, ship in zip(run, berths(state, berth, fleet, unit), strict=False)
        ]
        shift(state, loaded, coast, berth)
        aboard += loaded
        if left := run[len(loaded) :]:
            runs.insert(0, left)
    return aboard


def berths(state: State, zone: str, fleet: Sequence[Unit], unit: Unit) -> Iterator[Unit]:
    """Each ship, once for each such unit that it has room for."""
    for ship in fleet:
        count = 1
        while has_room(state, zone, ship, unit, count):
            yield ship
            count += 1


def _able_ships(
    state: State, unit: Unit, route: route_checks.Route, named: list[Unit] | None
) -> list[Unit]:
    zones = tuple(filter(state.board.is_sea, route))
    zone = zones[0]
    if not (fleet := named or ships_for(state, zone, unit)):
        raise Refusal(f"There is no friendly transport in {zone} to carry the {unit.kind}.")
    roomy = [ship for ship in fleet if has_room(state, zone, ship, unit)]
    if not roomy:
        where = f"on that {fleet[0].kind}" if named else f"in {zone}"
        spent = " One that has unloaded loads no more than it had room for beforehand."
        raise Refusal(_full(state, where, fleet[0], unit) + spent * any(s.unloaded for s in fleet))
    faults = [
        carriers.boarding_fault(state, unit, ship)
        or loading_fault(state, zone, ship, route)
        or (route_checks.leg_fault(state, ship, zones) if len(zones) > 1 else None)
        for ship in roomy
    ]
    able = [ship for ship, fault in zip(roomy, faults, strict=True) if not fault]
    if not able:
        refuse_if(faults[0])
    return able


def _gone_ahead(state: State, unit: Unit, route: route_checks.Route) -> list[Unit]:
    """The ships that have just made this very voyage, and could have taken the unit along."""
    zones = tuple(filter(state.board.is_sea, route))
    return [
        ship
        for ship in (ships_for(state, zones[-1], unit) if len(zones) > 1 else ())
        if ship.route[-len(zones) :] == zones
        and has_room(state, zones[-1], ship, unit)
        and not carriers.boarding_fault(state, unit, ship)
        and not loading_fault(state, zones[-1], ship, route)
    ]


def boarding_rank(
    state: State, ship: Unit, route: route_checks.Route, begun: Container[int | None]
) -> tuple[int, ...]:
    """Own ships first, one filled before the next; then whichever leaves most open."""
    cargo, left = state.cargo(route[1], ship), moves_left(state, ship)
    first = (ship.owner not in state.acting, ship.id not in begun)
    if state.board.is_sea(route[-1]):
        return (*first, not left, -len(cargo), -left)
    # A landing uses up the ship, and so settles where its older cargo can go this turn.
    older = any(Status.BOARDED not in unit.status for unit in cargo)
    settles = older and (left > 0 or state.phase == COMBAT_MOVE)
    bridging = len(route) == 3
    # One that has sailed in combat movement must be given a landing.
    idle = state.phase == COMBAT_MOVE and bool(ship.route) and not (ship.shore or cargo)
    return (
        *first,
        not (idle and bridging),
        not ship.shore,
        settles,
        left * bridging,
        -len(cargo),
        left,
    )


def _full(state: State, where: str, ship: Unit, unit: Unit) -> str:
    holds = state.kind(ship).holds
    loads = [
        phrases.counted(state.rules, holds[hold] // size, kind.name)
        for kind in state.rules.kinds.values()
        for hold, size in kind.bulk.items()
        if holds.get(hold, 0) >= size
    ]
    return (
        f"There is no room for the {unit.kind} {where}: "
        f"a {ship.kind} holds {phrases.listed(loads, 'or')}."
    )


def cargo_fault(state: State, zone: str, unit: Unit) -> str | None:
    """Why this cargo cannot go ashore anywhere."""
    ship = carrier_of(state, zone, unit)
    if fault := busy_fault(ship) or route_checks.finished_fault(state, unit):
        return fault
    if Status.BOARDED in unit.status and ship.owner not in state.acting:
        return f"The {unit.kind} boarded an ally's {ship.kind}, and lands on a later turn."
    if state.phase == COMBAT_MOVE and control.is_installation(state, unit):
        return f"The {unit.kind} never attacks, and is unloaded only in non-combat."
    return None


def unloading_fault(state: State, zone: str, unit: Unit, shore: str) -> str | None:
    if fault := cargo_fault(state, zone, unit):
        return fault
    ship = carrier_of(state, zone, unit)
    if state.phase != COMBAT_MOVE:
        if control.is_hostile(state, unit.owner, zone):
            return f"Enemy ships are in {zone}, so nothing can be unloaded there."
        if not _may_unload_into(state, ship, shore):
            reason = (
                f"A {ship.kind} unloads into one territory a turn, and this one chose {ship.shore}."
            )
            return state.rules.blame_trait(ship.kind, Trait.ONE_SHORE, reason)
        return route_checks.noncombat_entry_fault(state, unit.owner, shore)
    if not _may_unload_into(state, ship, shore):
        return (
            f"In combat movement a {ship.kind} unloads into one territory, "
            f"and this one is unloading into {ship.shore}."
        )
    if not route_checks.is_objective(state, unit.owner, shore):
        return f"{route_checks.AIMLESS}, and {shore} is friendly. Unload there in non-combat."
    return Forbid.LAND.reason(state, unit.owner, (unit,), (zone, shore))


def unload(play: Play, units: Sequence[Unit], zone: str, shore: str) -> None:
    """Put cargo ashore; from a hostile zone, declare a landing for when it is cleared."""
    state, counts = play.state, Counter(unit.kind for unit in units)
    for unit in units:
        refuse_if(unloading_fault(state, zone, unit, shore))
        refuse_if(control.crowding_fault(state, shore, unit.kind, counts[unit.kind]))
    if control.is_neutral(state, shore):
        refuse_if(fee_fault(state, units[0].owner, {shore}))
    state.put(zone, [evolve(carrier_of(state, zone, unit), shore=shore) for unit in units])
    delayed = Permit.STAY_ABOARD.granted(state, state.power, units, (zone, shore))
    # Even ships that block nothing may yet be attacked, and that battle comes first.
    if state.phase == COMBAT_MOVE and (delayed or control.is_contested(state, state.power, zone)):
        state.put(zone, [evolve(unit, shore=shore) for unit in units])
    else:
        go_ashore(play, units, zone, shore)
