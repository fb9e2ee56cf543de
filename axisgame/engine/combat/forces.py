"""Who takes part in a battle, and at what values."""

from collections.abc import Container

from axisgame.engine import control
from axisgame.engine.stats import stat
from axisgame.engine.terms import Adjust
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def current(state: State) -> Battle:
    assert state.battle is not None
    return state.battle


def _fighting(state: State, region: str, owners: Container[str]) -> list[Unit]:
    """Less installations, cargo, and those who are there for something else or have stood down."""
    works, aircraft = state.rules.with_trait[Trait.INSTALLATION], state.rules.in_domain[Domain.AIR]
    works = works if state.power in owners else state.rules.never_defend
    stood_down = Status.STOOD_DOWN
    return [
        unit
        for unit in state.at(region)
        if unit.owner in owners
        and unit.kind not in works
        and (unit.aboard is None or unit.kind in aircraft)
        and not (unit.mission or stood_down in unit.status)
    ]


def attackers(state: State, region: str) -> list[Unit]:
    return _fighting(state, region, state.acting)


def defenders(state: State, region: str) -> list[Unit]:
    return _fighting(state, region, state.board.enemies[state.power])


def side(state: State, region: str, attacking: bool) -> list[Unit]:
    return attackers(state, region) if attacking else defenders(state, region)


def is_on_side(state: State, unit: Unit, attacking: bool) -> bool:
    return unit.owner in (state.acting if attacking else state.board.enemies[state.power])


def passengers(state: State, region: str) -> list[Unit]:
    """Allied aircraft on the attacker's carriers: they do not fire, but can be hit."""
    guests = _fighting(state, region, state.board.allies[state.power].difference(state.acting))
    sheltering = state.rules.with_trait[Trait.SHELTERS_GUESTS]
    ships = {u.id for u in attackers(state, region) if u.kind not in sheltering} if guests else ()
    return [unit for unit in guests if unit.aboard in ships]


def waiting_to_land(state: State, territory: str) -> list[tuple[str, Unit]]:
    """Troops that will land here if their zone is cleared, each with that zone."""
    return [
        (zone, unit)
        for zone in state.board.regions[territory].adjacent
        for unit in state.at(zone)
        if unit.shore == territory and unit.aboard is not None
    ]


def waiting_to_jump(state: State, territory: str) -> list[Unit]:
    """Troops in the air over it, who come down once AA has fired."""
    kinds = state.rules.with_trait[Trait.PARACHUTES] | state.rules.with_trait[Trait.RIDES]
    if not kinds or state.board.is_sea(territory):
        return []
    return [unit for unit in state.at(territory) if unit.kind in kinds and unit.aboard is not None]


def can_capture(state: State, unit: Unit) -> bool:
    return state.kind(unit).domain is Domain.LAND and not control.is_irregular(state, unit)


def is_defenceless(state: State, unit: Unit) -> bool:
    return unit.kind in state.rules.with_trait[Trait.DEFENCELESS]


def warlike(state: State, region: str) -> list[Unit]:
    """The attackers that could start a battle."""
    return [unit for unit in attackers(state, region) if not is_defenceless(state, unit)]


def lives(state: State, region: str, unit: Unit) -> int:
    """How many hits destroy it there. One whose extra hits have lapsed falls to the next."""
    hits = stat(state, unit, Stat.HITS)
    if state.rules.clauses:
        hits = Adjust.HITS.total(state, hits, unit.owner, region, unit)
    return max(hits, unit.damage + 1)


def value(state: State, unit: Unit, attacking: bool) -> int:
    return stat(state, unit, Stat.ATTACK if attacking else Stat.DEFENCE)


def both_stand(state: State, region: str) -> bool:
    return bool(attackers(state, region) and defenders(state, region))


def leader(state: State, region: str, units: list[Unit]) -> str:
    """Who speaks for these units: the power with most of them, the host on a tie."""
    owners = [unit.owner for unit in units]
    host = state.owners.get(region)
    most = max(dict.fromkeys(owners), key=lambda owner: (owners.count(owner), owner == host))
    return control.commander(state, most, region)
