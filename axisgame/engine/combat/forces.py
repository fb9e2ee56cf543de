"""Who takes part in a battle, and at what values."""

from axisgame.engine import control
from axisgame.engine.stats import stat
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Stat, Status, Unit


def current(state: State) -> Battle:
    assert state.battle is not None
    return state.battle


def _fights(state: State, unit: Unit) -> bool:
    is_cargo = unit.aboard is not None and state.kind(unit).domain is not Domain.AIR
    idle = unit.mission or Status.STOOD_DOWN in unit.status
    return not (is_cargo or idle or control.is_installation(state, unit))


def attackers(state: State, region: str) -> list[Unit]:
    return [u for u in state.at(region) if u.owner in state.acting and _fights(state, u)]


def defenders(state: State, region: str) -> list[Unit]:
    return [
        unit
        for unit in state.at(region)
        if not state.allied(state.power, unit.owner) and _fights(state, unit)
    ]


def side(state: State, region: str, attacking: bool) -> list[Unit]:
    return attackers(state, region) if attacking else defenders(state, region)


def passengers(state: State, region: str) -> list[Unit]:
    """Allied aircraft on the attacker's carriers: they do not fire, but can be hit."""
    ships = {unit.id for unit in attackers(state, region)}
    return [
        unit
        for unit in state.at(region)
        if unit.aboard in ships and unit.owner not in state.acting and _fights(state, unit)
    ]


def waiting_to_land(state: State, territory: str) -> list[tuple[str, Unit]]:
    """Troops that will land here if their zone is cleared, each with that zone."""
    return [
        (zone, unit)
        for zone in state.board.regions[territory].adjacent
        for unit in state.at(zone)
        if unit.shore == territory and unit.aboard is not None
    ]


def value(state: State, unit: Unit, attacking: bool) -> int:
    return stat(state, unit, Stat.ATTACK if attacking else Stat.DEFENCE)


def both_stand(state: State, region: str) -> bool:
    return bool(attackers(state, region) and defenders(state, region))


def leader(state: State, region: str, units: list[Unit]) -> str:
    """Who speaks for these units: the power with most of them, the host on a tie."""
    owners = [unit.owner for unit in units]
    host = state.owners.get(region)
    return max(dict.fromkeys(owners), key=lambda owner: (owners.count(owner), owner == host))
