"""The units that a move may take, and which of them it does."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import cache

from attrs import Factory, evolve, frozen

from axisgame.core.refusal import Reason, Refusal, prefaced, refuse_if
from axisgame.engine import control, groups, minors, unloading
from axisgame.engine.combat.missions import is_escort, missions
from axisgame.engine.movement import (
    airfields,
    airlift,
    combat_moves,
    riding,
    route_checks,
    ship_choice,
    ships,
    transports,
)
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.stats import moves_left, stat_of
from axisgame.model import phrases
from axisgame.model.actions import FERRY, Move, Pick, ShipNote
from axisgame.model.decisions import DONE, Group, Tag
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


@frozen
class MovingUnits:
    troops: list[Unit]
    ships: list[Unit]
    aircraft: list[Unit]
    airlifted: Sequence[Unit] = ()
    notes: Mapping[int, ShipNote] = Factory(dict)  # by the id of the unit


def sea_leg(state: State, route: Route) -> Route:
    return tuple(filter(state.board.is_sea, route))


def own_groups(state: State, region: str, kinds: Container[str] | None = None) -> tuple[Group, ...]:
    """The acting units in a region, of all kinds or of some, in the order of the unit table."""
    order = [kind for kind in state.rules.kinds if kinds is None or kind in kinds]
    units = [unit for unit in state.at(region) if unit.owner in state.acting and unit.kind in order]
    units.sort(key=lambda unit: (order.index(unit.kind), unit.spent))
    known: dict[object, tuple[str, ...]] = {}

    def tags(u: Unit) -> tuple[str, ...]:
        """Troops that have done nothing differ only by kind."""
        plain = not (u.status or u.route or u.aboard or u.taken_from or u.damage)
        key = u.kind + u.owner if plain and state.kind(u).domain is Domain.LAND else u.id
        if key not in known:
            known[key] = _tags(state, region, u)
        return known[key]

    return groups.grouped(units, tags)


def _tags(state: State, region: str, unit: Unit) -> tuple[str, ...]:
    if not _can_act(state, region, unit):
        return DONE
    if unit.aboard is not None and not unit.on_chosen_deck:
        load = len(state.cargo(region, unloading.carrier_of(state, region, unit)))
        how = "just boarded" if Status.BOARDED in unit.status else Tag("aboard", always_shown=True)
        return (how, f"{load} to a ship")
    left = (groups.range_tag(state, unit),)
    task: tuple[str, ...] = ()
    if _is_attacking(state, unit):
        task += (unit.mission or Tag("attacking", always_shown=True),)
    task += (Tag("second move", always_shown=True),) * (Status.FRESH in unit.status)
    task += ("damaged",) * bool(unit.damage)
    task += ("deck chosen",) * (unit.chosen is not None)
    return left + groups.load_tags(state, region, unit) + task


def _is_attacking(state: State, unit: Unit) -> bool:
    flying = state.kind(unit).domain is Domain.AIR
    fetching = Status.FETCHING in unit.status
    return flying and bool(unit.route) and state.phase == COMBAT_MOVE and not fetching


def _can_act(state: State, region: str, unit: Unit) -> bool:
    if unit.aboard is not None and not unit.on_chosen_deck:
        return state.board.is_sea(region) and not transports.cargo_fault(state, region, unit)
    if route_checks.finished_fault(state, unit) or unit.shore:
        return False
    return moves_left(state, unit) > 0 or not transports.boarding_fault(state, unit)


def movable(state: State, region: str) -> tuple[Group, ...]:
    return tuple(group for group in own_groups(state, region) if group.tags != DONE)


def can_move(state: State) -> bool:
    return any(_can_act(state, region, unit) for region, unit in state.acting_units())


def candidates(state: State, order: Move) -> tuple[Group, ...]:
    """The groups that an order draws on. Refuses one that names units which are not there."""
    origin = order.route[0]
    for pick in order.picks:
        if pick.owner in state.standing_by:
            later = "have had their combat" if minors.switch_fault(state) else "wait for `switch`"
            raise Refusal(
                f"{phrases.listed(state.acting)} is attacking, and {pick.owner} units {later}."
            )
        if pick.owner and pick.owner not in state.acting:
            raise Refusal(f"It is {state.power}'s turn, so {pick.owner} units do not move.")
    if not order.picks:
        raise Refusal("Name at least one unit to move.")
    found = own_groups(state, origin, {pick.kind for pick in order.picks})
    named = state.board.minors and all(pick.owner for pick in order.picks)
    where = f"in {origin}" if named else f"of {state.power} in {origin}"
    groups.take(state, found, order.picks, where, moving=True)
    return found


def choose(state: State, order: Move, found: tuple[Group, ...], route: Route) -> MovingUnits:
    """From like units take those able to make the move, the most moved first."""
    origin, zones = route[0], sea_leg(state, route)
    notes: dict[int, ShipNote] = {}

    def take(
        domain: Domain,
        fault: Callable[[Unit, Pick], str | None],
        rank: Callable[[Unit, Pick], object],
        among: Sequence[Pick] = order.picks,
    ) -> list[Unit]:
        def best(pick: Pick, units: list[Unit]) -> list[Unit]:
            if pick.ship:
                units = _on_named_ship(state, order, route, pick, pick.ship, units)
            faults = _faults(units, lambda unit: fault(unit, pick))
            able = [unit for unit in units if not faults[unit.id]]
            if len(able) < pick.count:
                unable = [unit for unit in units if faults[unit.id]]
                nearest = min(unable, key=lambda u: (not _can_act(state, origin, u), u.spent))
                some = f"Only {phrases.counted(state.rules, len(able), pick.kind)} can go. "
                refuse_if(prefaced(some if able else "", faults[nearest.id] or ""))
            if len(able) > pick.count:
                able = sorted(able, key=lambda unit: (rank(unit, pick), -unit.spent))[: pick.count]
            if pick.ship:
                notes.update({unit.id: pick.ship for unit in able})
            return able

        picks = [p for p in among if state.rules.kinds[p.kind].domain is domain]
        return groups.take(state, found, picks, f"in {origin}", best, moving=True) if picks else []

    fleet = take(
        Domain.SEA,
        lambda ship, _: route_checks.leg_fault(state, ship, zones) if len(zones) > 1 else None,
        lambda ship, _: _ship_rank(state, origin, ship),
    )
    lifting = airlift.is_airlift(state, order.picks)
    lands = cache(lambda unit: would_land(state, unit, route))  # once for like aircraft
    aircraft = take(
        Domain.AIR,
        lambda unit, _: aircraft_fault(state, unit, route, order),
        lambda unit, _: (
            not lands(evolve(unit, id=0)),
            lifting and bool(airlift.lift_fault(unit)),
            lifting and bool(unit.route and riding.carriers_among(state, [unit])),
            unit.chosen is not None,
        ),
    )
    if lifting:
        cargo = take(Domain.LAND, lambda u, _: airlift.passage_fault(state, u, route), lambda *_: 0)
        return MovingUnits([], [], aircraft, cargo, notes)
    sailing = {ship.id for ship in fleet}
    carriers: list[Unit] = []
    if not zones and any(riding.rides(state, pick.kind) for pick in order.picks):
        drivers = [
            p for p in order.picks if stat_of(state, p.owner or state.power, p.kind, Stat.RIDERS)
        ]
        carriers = take(
            Domain.LAND,
            lambda u, _: _troop_fault(state, u, route, sailing, False),
            lambda *_: 0,
            drivers,
        )
    troops = take(
        Domain.LAND,
        lambda unit, pick: (
            None
            if carriers and riding.can_ride(state, unit, route, carriers)
            else route_checks.rule_fault(state, unit, route)
            if not pick.ship and changes_ship(state, unit, route, order.ferry)
            else _troop_fault(state, unit, route, sailing, order.ferry)
        ),
        lambda unit, pick: (
            changes_ship(state, unit, route, order.ferry),
            _cargo_rank(state, origin, unit, sailing, pick.count),
        ),
    )
    refuse_if(riding.crowding_fault(state, troops, route) if carriers else None)
    return MovingUnits(troops, fleet, aircraft, notes=notes)


def ship_zone(state: State, order: Move, route: Route, pick: Pick) -> str | None:
    """Where the ships are that these units could choose among, if they could."""
    kind = state.rules.kinds[pick.kind]
    if kind.domain is Domain.LAND and not airlift.is_airlift(state, order.picks):
        return next(iter(sea_leg(state, route)), None)
    lands = Trait.LANDS_ON_CARRIERS in kind.traits and state.phase != COMBAT_MOVE
    return route[-1] if lands and state.board.is_sea(route[-1]) else None


def _on_named_ship(
    state: State, order: Move, route: Route, pick: Pick, note: ShipNote, units: list[Unit]
) -> list[Unit]:
    """Of cargo, those that the note means. For other units it names a ship to go to."""
    if not (zone := ship_zone(state, order, route, pick)):
        raise Refusal(
            f"The {pick.kind} has no ship to choose in this move. (on {note}) is for troops that "
            "go by sea, and for aircraft that land on a deck in non-combat."
        )
    if zone != route[0] or state.rules.kinds[pick.kind].domain is Domain.AIR:
        return units
    laden = [ship for ship in state.at(zone) if any(unit.aboard == ship.id for unit in units)]
    meant = {ship.id for ship in ships.named(state, zone, note, laden)}
    if len(units := [unit for unit in units if unit.aboard in meant]) < pick.count:
        have = phrases.counted(state.rules, len(units), pick.kind)
        raise Refusal(f"{zone} has only {have} (on {note}), not {pick.count}.")
    return units


def changes_ship(state: State, unit: Unit, route: Route, ferry: bool) -> bool:
    """Whether the ship that the game chose for it here bars this move, and another would not.

    It is then taken to have boarded the other, which its owner could as well have ordered.
    """
    zone = route[0]
    if unit.shore or not unloading.is_stowed_unasked(unit, zone):
        return False
    zones = sea_leg(state, route)
    if not zones or transports.cargo_fault(state, zone, unit):
        return False
    if (len(zones) > 1 and not ferry) or control.is_hostile(state, unit.owner, zone):
        return False
    if not _troop_fault(state, unit, route, set(), ferry):
        return False
    trial = state.copy()
    trial.lift(zone, [unit])
    try:
        (moved,) = ship_choice.board(trial, [unit], (unit.route[0], *route), {})
    except Refusal:
        return False
    return moved not in trial.at(zone) or not _troop_fault(trial, moved, route, set(), ferry)


def _faults(units: list[Unit], fault: Callable[[Unit], str | None]) -> dict[int, str | None]:
    """By id. Of troops that have done nothing, one is judged for all."""
    found: dict[int, str | None] = {}
    idle: dict[str, str | None] = {}
    for unit in units:
        if unit.status or unit.route or unit.aboard or unit.taken_from or unit.shore:
            found[unit.id] = fault(unit)
        else:
            if unit.owner not in idle:
                idle[unit.owner] = fault(unit)
            found[unit.id] = idle[unit.owner]
    return found


def _ship_rank(state: State, zone: str, ship: Unit) -> tuple[int, ...]:
    """Of ships that have moved alike, the one just loaded is the one meant."""
    cargo = state.cargo(zone, ship)
    return (-ship.spent, not any(Status.BOARDED in unit.status for unit in cargo), -len(cargo))


def aircraft_fault(state: State, unit: Unit, route: Route, order: Move) -> str | None:
    dropping = airlift.is_drop(state, order.picks)
    if fault := route_checks.leg_fault(state, unit, route, order.mission, dropping):
        return fault
    if order.mission:
        if is_escort(state, unit, order.mission):
            return None
        return missions(state)[order.mission].unit_fault(state, unit)
    if dropping:
        return None
    return combat_moves.flight_fault(state, unit, order) if state.phase == COMBAT_MOVE else None


def would_land(state: State, unit: Unit, route: Route) -> bool:
    if state.phase != COMBAT_MOVE:
        return True
    return airfields.could_land(state, evolve(unit, spent=unit.spent + len(route) - 1), route[-1])


def _troop_fault(
    state: State, unit: Unit, route: Route, sailing: set[int], ferry: bool
) -> str | None:
    zones = sea_leg(state, route)
    if not zones:
        if unit.aboard is not None:
            return f"The {unit.kind} is in the air, and comes down in {route[0]}."
        return route_checks.leg_fault(state, unit, route)
    if fault := route_checks.rule_fault(state, unit, route):
        return fault
    if unit.aboard is None:
        return transports.boarding_fault(state, unit)
    if len(zones) > 1:
        ship = unloading.carrier_of(state, route[0], unit)
        if ship.id not in sailing and not ferry:
            text = f"The {unit.kind} sails only with its {ship.kind}: move the ship, or use ferry."
            return Reason(text, try_verb=FERRY)
        if ship.owner not in state.acting:
            return f"The {unit.kind} is aboard an ally's {ship.kind}, which sails on its own turn."
        return route_checks.leg_fault(state, ship, zones)
    return transports.unloading_fault(state, route[0], unit, route[-1])


def _cargo_rank(
    state: State, zone: str, unit: Unit, sailing: set[int], count: int
) -> tuple[int, ...]:
    """Unloading uses up a ship, so empty one whole, and spare those that could still sail."""
    if unit.aboard is None:
        return ()
    ship = unloading.carrier_of(state, zone, unit)
    fresh = Status.BOARDED not in unit.status
    over = sum(load.kind == unit.kind for load in state.cargo(zone, ship)) - count
    fit = (over > 0, abs(over), ship.owner in state.acting)
    return (ship.id not in sailing, not ship.shore, -ship.spent, fresh, *fit, ship.id)


def fights(state: State, group: Group) -> bool:
    """Whether "all" should take this group: guns and landed aircraft stay unless asked for."""
    unit = group.units[0]
    landed = Status.FLOWN in unit.status and not any(map(state.board.is_sea, unit.route[-1:]))
    return not (landed or control.is_installation(state, unit))
