"""A quick judgement of a place to land: how safe it is, and how near the fighting."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from axisgame.engine import control, placement
from axisgame.engine.combat import forces
from axisgame.engine.movement import airfields, route_checks
from axisgame.engine.production import Output
from axisgame.engine.stats import stat
from axisgame.model.state import Purchase, State
from axisgame.model.units import Domain, Stat, Unit

_FADING = 2  # an enemy counts for this many times less with each space of distance
# How many times the defenders' strength an attack may have, and the place be safe enough. Aircraft
# are lost last, so the more that stands with them, the more they can risk.
_ALONE, _FOR_EACH, _AT_MOST = 0.5, 0.06, 1.25


def nearness(state: State, region: str) -> float:
    """The worth of the enemy's forces on land, of which the nearest count most."""
    near, enemies = state.board.distances(region), state.board.enemies[state.power]
    return sum(
        state.kind(unit).cost / _FADING ** near[place]
        for place, stack in state.units.items()
        for unit in (stack if place in near and not state.board.is_sea(place) else ())
        if unit.owner in enemies and not control.is_installation(state, unit)
    )


def risk(state: State, region: str, coming: Sequence[Unit] = ()) -> float:
    """Above 1, aircraft there are in danger from one enemy's next turn; 0 if none can attack.

    `coming` are aircraft that will land there too.
    """
    if not (attacks := list(_attacks(state, region))):
        return 0
    held = {unit.id: unit for unit in (*_garrison(state, region), *coming)}.values()
    guards = sum(state.kind(unit).domain is not Domain.AIR for unit in held)
    bearable = min(_AT_MOST, _ALONE + _FOR_EACH * guards) * _strength(state, list(held), False)
    flak = max((stat(state, unit, Stat.FLAK) for unit in state.at(region)), default=0)
    return max(_strength(state, units, True, flak) for units in attacks) / max(1, bearable)


def _strength(state: State, units: Sequence[Unit], attacking: bool, flak: int = 0) -> float:
    """What a force can hit times what it can lose, which says who wins a fight to the end."""
    fire = lives = 0.0
    for unit in units:
        share = max(0, 1 - flak / 6) if state.kind(unit).domain is Domain.AIR else 1
        dice = stat(state, unit, Stat.ATTACK_DICE) if attacking else 1
        fire += share * dice * forces.value(state, unit, attacking)
        lives += share * stat(state, unit, Stat.HITS)
    return fire * lives


def _garrison(state: State, region: str) -> Iterator[Unit]:
    """What is there, what is bought and could be placed there, and reserves that can still come."""
    sea, plants = state.board.is_sea(region), Output(state)
    units = [unit for unit in state.at(region) if state.allied(state.power, unit.owner)]
    for number, kind in enumerate(placement.waiting(state).elements(), start=state.next_id):
        if (state.rules.kinds[kind].domain is Domain.SEA) == sea and plants.sources(region):
            units += [Unit(number, kind, state.power)] * plants.charge(Purchase(kind, region))
    for place in () if sea else _reserves(state, region):
        units += [
            unit
            for unit in state.at(place)
            if unit.owner in state.acting
            and state.kind(unit).domain is Domain.LAND
            and not (
                unit.aboard or unit.route or route_checks.leg_fault(state, unit, (place, region))
            )
        ]
    for unit in units:
        cargo = sea and state.kind(unit).domain is Domain.LAND
        if not (cargo or control.is_installation(state, unit)):
            yield unit


def _reserves(state: State, territory: str) -> Iterator[str]:
    """Its neighbours that can spare their troops: those facing no enemy, or any for a complex."""
    regions, vital = state.board.regions, control.complex_in(state, territory)
    for place in regions[territory].adjacent:
        borders = (n for n in regions[place].adjacent if not regions[n].sea)
        if vital or not any(control.is_hostile(state, state.power, n) for n in borders):
            yield place


def _steps(state: State, end: str, most: int, passable: Callable[[str], bool]) -> dict[str, int]:
    """How far each region is from `end`, by way of passable ones."""
    found, queue = {end: 0}, [end]
    for here in queue:
        if found[here] < most and (here == end or passable(here)):
            for place in state.board.regions[here].adjacent:
                if place not in found:
                    found[place] = found[here] + 1
                    queue.append(place)
    return found


def _attacks(state: State, region: str) -> Iterator[list[Unit]]:
    """What each enemy could bring. Land is attacked only by one whose troops can come."""
    armies: dict[str, list[tuple[str, Unit]]] = defaultdict(list)
    for place, stack in state.units.items():
        for unit in stack:
            if not (state.allied(state.power, unit.owner) or control.is_installation(state, unit)):
                armies[unit.owner].append((place, unit))
    for enemy in armies.keys() & state.board.powers.keys():
        if units := _attack(state, region, enemy, armies[enemy]):
            yield units


def _attack(state: State, region: str, enemy: str, army: list[tuple[str, Unit]]) -> list[Unit]:
    board, sea = state.board, state.board.is_sea(region)
    moves = {unit.kind: stat(state, unit, Stat.MOVE) for _, unit in army}

    def within(domain: Domain, passable: Callable[[str], bool], extra: int = 0) -> list[Unit]:
        kinds = moves.keys() & state.rules.in_domain[domain]
        far = _steps(state, region, max((moves[k] + extra for k in kinds), default=0), passable)
        return [
            unit
            for place, unit in army
            if unit.kind in kinds
            and 0 <= far.get(place, -1) <= moves[unit.kind] + extra
            and not (domain is Domain.LAND and board.is_sea(place))
        ]

    def clear(place: str, wet: bool) -> bool:
        barred = control.is_neutral(state, place) or control.is_hostile(state, enemy, place)
        return board.is_sea(place) == wet and not barred

    if sea:
        units = within(Domain.SEA, lambda place: clear(place, True))
    else:
        units = within(Domain.LAND, lambda place: clear(place, False))
        ships = within(
            Domain.SEA,
            # The zone of a landing can be fought for.
            lambda p: clear(p, True) or (board.is_sea(p) and p in board.regions[region].adjacent),
            extra=1,
        )
        units += _shipped(state, army, ships, units)
        if not units:
            return []
    near = board.distances(region)
    home = min((n for r, n in near.items() if airfields.is_airfield(state, enemy, r)), default=1)
    return units + within(Domain.AIR, lambda place: not control.is_neutral(state, place), -home)


def _shipped(
    state: State, army: list[tuple[str, Unit]], ships: list[Unit], marching: list[Unit]
) -> list[Unit]:
    """The troops in or beside these ships' zones that their holds would take."""
    found: list[Unit] = []
    taken, sailing = {unit.id for unit in marching}, {ship.id for ship in ships}
    for zone, ship in army:
        if ship.id in sailing and (room := dict(state.kind(ship).holds)):
            quays = {zone, *state.board.regions[zone].adjacent}
            for place, unit in army:
                bulk = state.kind(unit).bulk
                hold = next((hold for hold in bulk if bulk[hold] <= room.get(hold, 0)), None)
                if hold and place in quays and unit.id not in taken:
                    if unit.aboard in (None, ship.id):
                        room[hold] -= bulk[hold]
                        taken.add(unit.id)
                        found.append(unit)
    return found
