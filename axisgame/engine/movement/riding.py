"""Troops that ride along with other units, overland or by air, from where both began."""

from collections.abc import Sequence

from axisgame.engine import control
from axisgame.engine.movement import route_checks
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.stats import stat, stat_of
from axisgame.model import phrases
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def rides(state: State, kind: str) -> bool:
    return kind in state.rules.with_trait[Trait.RIDES]


def has_room(state: State, picks: Sequence[Pick], domain: Domain) -> bool:
    """Whether riders are picked, and no more than the units picked of that domain can take."""
    riders = sum(pick.count for pick in picks if rides(state, pick.kind))
    return bool(riders) and riders <= sum(
        pick.count * stat_of(state, pick.owner or state.power, pick.kind, Stat.RIDERS)
        for pick in picks
        if pick.kind in state.rules.in_domain[domain]
    )


def carriers_among(state: State, units: Sequence[Unit]) -> list[Unit]:
    riders = state.rules.with_trait[Trait.RIDES]
    return [u for u in units if riders and u.kind not in riders and stat(state, u, Stat.RIDERS)]


def _room(state: State, carriers: Sequence[Unit], rider: Unit) -> int:
    """With those that have come the same way."""
    together = (c for c in carriers if (c.owner, c.route) == (rider.owner, rider.route))
    return sum(stat(state, carrier, Stat.RIDERS) for carrier in together)


def can_ride(state: State, unit: Unit, route: Route, carriers: Sequence[Unit]) -> bool:
    """Whether it could go overland with these, which can take that route themselves."""
    return bool(
        rides(state, unit.kind)
        and unit.aboard is None
        and _room(state, carriers, unit)
        and not route_checks.finished_fault(state, unit)
        and not route_checks.rule_fault(state, unit, route)
    )


def crowding_fault(state: State, troops: Sequence[Unit], route: Route) -> str | None:
    """Whether more need a ride than can have one."""
    if carriers := carriers_among(state, troops):
        needy = [unit for unit in troops if route_checks.leg_fault(state, unit, route)]
        for unit in needy:
            if sum(u.route == unit.route for u in needy) > (room := _room(state, carriers, unit)):
                most = phrases.counted(state.rules, room, unit.kind)
                return f"Only {most} can ride along with the {carriers[0].kind}."
    return None


def boarding_fault(state: State, plane: Unit, rider: Unit) -> str | None:
    if plane.route or Status.STOOD_DOWN in plane.status or plane.owner != rider.owner:
        return f"The {plane.kind} flies only its own {rider.kind}, from where both began the turn."
    return None


def flight_fault(state: State, rider: Unit, route: Route) -> str | None:
    for region in route[1:-1]:
        if region in state.owners and not control.is_friendly(state, rider.owner, region):
            return f"The {rider.kind} is dropped in the first enemy territory, which is {region}."
    return None
