"""Every combat move leads to an attack, a landing or a capture."""

from collections.abc import Iterator, Sequence

from axisgame.engine import control
from axisgame.engine.capture import yields_to_entry
from axisgame.engine.combat import forces
from axisgame.engine.combat.missions import strikers
from axisgame.engine.movement import airlift, route_checks
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.operations import Play, with_status
from axisgame.engine.stats import moves_left, stat
from axisgame.model.actions import Move
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def _escaping(state: State, unit: Unit, origin: str) -> bool:
    """Whether it began the turn among enemy ships, and so may simply leave."""
    start = unit.route[0] if unit.route else origin
    return state.board.is_sea(start) and control.is_contested(state, unit.owner, start)


def _is_transport(state: State, unit: Unit) -> bool:
    """Whether it is a ship with a hold for troops."""
    kind = state.kind(unit)
    return kind.domain is Domain.SEA and any(
        other.attack and not kind.holds.keys().isdisjoint(other.bulk)
        for other in state.rules.kinds.values()
    )


def flight_fault(state: State, unit: Unit, order: Move) -> str | None:
    """Aircraft attack, go where troops capture, or violate a neutral.

    Only a neutral that the order names counts: no route is filled in by way of one just to give
    an idle flight a purpose.
    """
    if has_aim(state, unit, order) or airlift.can_fetch(state, unit, order.route[-1]):
        return None
    return (
        f"{route_checks.AIMLESS}, and the {unit.kind} has nothing to attack in {order.route[-1]}."
    )


def has_aim(state: State, unit: Unit, order: Move) -> bool:
    """Whether a flight needs nothing more to justify it."""
    route, end = order.route, order.route[-1]
    with_troops = any(state.rules.kinds[pick.kind].domain is Domain.LAND for pick in order.picks)
    return (
        control.is_contested(state, unit.owner, end)
        or control.is_infested(state, unit.owner, end)
        or (end in state.owners and _is_being_taken(state, end, with_troops))
        or any(yields_to_entry(state, region) for region in route)
        or _escaping(state, unit, route[0])
    )


def _is_being_taken(state: State, territory: str, with_troops: bool) -> bool:
    return route_checks.is_objective(state, state.power, territory) and (
        with_troops
        or any(u.route and state.kind(u).domain is Domain.LAND for u in state.at(territory))
    )


def _could_land_troops(state: State, zone: str) -> bool:
    """Whether a landing is made from this zone, or still could be."""
    # The troops may be aboard an ally's ship.
    if any(u.shore or (u.aboard is not None and u.owner in state.acting) for u in state.at(zone)):
        return True
    near = state.board.distances(zone)
    return any(
        _is_transport(state, unit) and near.get(region, len(near)) <= moves_left(state, unit)
        for region, unit in state.acting_units()
    )


def _could_shell(state: State, ship: Unit, zone: str) -> bool:
    """Whether it can bombard some shore from there with no landing."""
    free = Trait.BOMBARDS_AT_WILL in state.kind(ship).traits and stat(state, ship, Stat.BOMBARD)
    return bool(free) and any(
        not state.board.is_sea(coast)
        and control.is_hostile(state, ship.owner, coast)
        and forces.defenders(state, coast)
        for coast in state.board.regions[zone].adjacent
    )


def _is_shelling(state: State, zone: str) -> bool:
    return any(u.owner in state.acting and _could_shell(state, u, zone) for u in state.at(zone))


def voyage_fault(state: State, ships: Sequence[Unit], route: Route) -> str | None:
    """Refuse at once a voyage that nothing can justify; the rest wait for the phase's end."""
    zone, power = route[-1], state.power
    if control.is_contested(state, power, zone):
        return None
    if all(_escaping(state, ship, route[0]) for ship in ships):
        return None
    if any(_is_transport(state, ship) or _could_shell(state, ship, zone) for ship in ships):
        return None
    if _is_shelling(state, zone):
        return None
    coasts = [n for n in state.board.regions[zone].adjacent if not state.board.is_sea(n)]
    if any(route_checks.is_objective(state, power, coast) for coast in coasts):
        if _could_land_troops(state, zone):
            return None
    return f"{route_checks.AIMLESS}, and {zone} has no enemy ships and no landing to support."


def idle_fault(state: State) -> str | None:
    """A move that has still led to nothing, which bars the end of combat movement."""
    return next((why for unit, why in _idle(state) if _excused(unit) not in state.used), None)


def excuse_idle(state: State) -> None:
    """Once dice are rolled such a move cannot be taken back, so it must not halt the game."""
    if state.phase == COMBAT_MOVE:
        state.used |= {_excused(unit) for unit, _ in _idle(state)}


def _excused(unit: Unit) -> str:
    return f"idle move: {unit.id}"


def _idle(state: State) -> Iterator[tuple[Unit, str]]:
    for region, unit in state.acting_units():
        if Status.BOARDED in unit.status and unit.aboard is not None and not unit.shore:
            yield (
                unit,
                (
                    f"The {unit.kind} aboard in {region} has no landing ordered. In combat "
                    "movement only troops that will assault may board: land it, or take the "
                    "move back."
                ),
            )
        if Status.FETCHING in unit.status:
            yield (
                unit,
                route_checks.in_the_airlift_rule(
                    state,
                    f"{route_checks.AIMLESS}, and the {unit.kind} in {region} came to pick up "
                    "troops. Fly on with them, or take the move back.",
                ),
            )
        if unit.mission and not strikers(state, region, unit.mission):
            yield unit, f"The {unit.kind} over {region} has nothing to escort. Take the move back."
    for zone, ship in state.acting_units():
        alone = (
            ship.route and forces.is_defenceless(state, ship) and not forces.warlike(state, zone)
        )
        if alone and control.is_hostile(state, ship.owner, zone):
            reason = f"The {ship.kind} in {zone} cannot attack alone. Escort it, or take it back."
            yield ship, state.rules.blame_trait(ship.kind, Trait.DEFENCELESS, reason)
        elif (
            ship.route
            and state.kind(ship).domain is Domain.SEA
            and not (ship.shore or (control.is_contested(state, ship.owner, zone) and not alone))
            and not _escaping(state, ship, zone)
            and (
                _is_transport(state, ship)
                or not (any(u.shore for u in state.at(zone)) or _is_shelling(state, zone))
            )
        ):
            yield (
                ship,
                (
                    f"{route_checks.AIMLESS}, and the {ship.kind} in {zone} has none. "
                    "Give it one, or take the move back."
                ),
            )


def commit(play: Play) -> None:
    """Fix the combat moves: what has acted is marked, so that only aircraft move again."""
    state = play.state
    for region, units in list(state.units.items()):
        if acted := [unit for unit in units if unit.route or unit.shore]:
            state.put(region, [with_status(unit, Status.COMMITTED) for unit in acted])
