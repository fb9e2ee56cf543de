"""The facts of a game that a rule file can read by name."""

from collections.abc import Callable, Sequence

from axisgame.engine import carriers, control
from axisgame.engine.combat import forces
from axisgame.engine.combat.missions import Raid, missions
from axisgame.engine.stats import list_price, stat
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Stat, Status, Unit
from axisgame.rules.language.scope import Scope

# What a word needs to mean anything, and how it is read. The flag asks for printed figures.
Reading = tuple[str, Callable[[Scope, bool], int]]


def _income(scope: Scope, printed: bool) -> int:
    state = scope.state
    if printed:
        return sum(
            state.board.regions[r].value for r, p in state.owners.items() if p == scope.power
        )
    return control.income(state, scope.power)


def _value(scope: Scope, printed: bool) -> int:
    state, region = scope.state, scope.region
    return state.board.regions[region].value if printed else control.value_of(state, region)


def _stat(which: Stat) -> Reading:
    def read(scope: Scope, printed: bool) -> int:
        state, unit = scope.state, scope.unit
        assert unit is not None
        if printed:
            return int(getattr(state.kind(unit), which))
        if which is Stat.COST:
            return list_price(state, unit.owner, unit.kind)
        fires_at = Stat.ATTACK if state.allied(state.power, unit.owner) else Stat.DEFENCE
        if which is fires_at and scope.need is not None:
            return scope.need
        return stat(state, unit, which)

    return "unit", read


def battle_round(scope: Scope) -> int:
    return scope.state.battle.round if scope.state.battle else 0


def _spaces(scope: Scope, printed: bool) -> int:
    return (scope.unit.spent if scope.unit else 0) + len(scope.route[1:])


def _deck_room(scope: Scope, printed: bool) -> int:
    ours = (ship for ship in scope.state.at(scope.region) if ship.owner == scope.power)
    return sum(carriers.deck_room(scope.state, scope.region, ship, printed) for ship in ours)


def _free_deck(scope: Scope, printed: bool) -> int:
    state, ship = scope.state, scope.unit
    zones = (zone for zone, stack in state.units.items() if ship in stack)
    return sum(carriers.deck_room(state, zone, ship, printed) for zone in zones) if ship else 0


NUMBERS: dict[str, Reading] = {
    "number": ("number", lambda scope, printed: scope.number),
    "cash": ("self", lambda scope, printed: scope.state.cash.get(scope.power, 0)),
    "income": ("self", _income),
    "value": ("here", _value),
    "deck_room": ("here", _deck_room),
    "free_deck": ("unit", _free_deck),
    "round": ("", lambda scope, printed: scope.state.round),
    "battle_round": ("battle", lambda scope, printed: battle_round(scope)),
    "spaces": ("unit", _spaces),
    **{str(which): _stat(which) for which in Stat},
}


def _neighbours_at_sea(state: State, region: str) -> list[bool]:
    place = state.board.regions[region]
    return [] if place.sea else [state.board.is_sea(near) for near in place.adjacent]


REGION_FLAGS: dict[str, Callable[[Scope, str], bool]] = {
    "coastal": lambda scope, region: any(_neighbours_at_sea(scope.state, region)),
    "island": lambda scope, region: set(_neighbours_at_sea(scope.state, region)) == {True},
    "capital": lambda scope, region: region in scope.state.board.capitals,
    "city": lambda scope, region: bool(scope.state.board.regions[region].city),
    "hostile": lambda scope, region: control.is_hostile(scope.state, scope.power, region),
    "embattled": lambda scope, region: region in scope.state.embattled,
}


def _has_acted(state: State, unit: Unit) -> bool:
    """Units are marked only as combat movement ends."""
    moving = state.phase == COMBAT_MOVE and bool(unit.route)
    return moving or not unit.status.isdisjoint((Status.COMMITTED, Status.FOUGHT))


UNIT_FLAGS: dict[str, Callable[[State, Unit], bool]] = {
    "from_sea": lambda state, unit: Status.LANDED in unit.status,
    "moved": lambda state, unit: bool(unit.route),
    "acted": _has_acted,
    "may_move_again": lambda state, unit: Status.FRESH in unit.status,
    "new": lambda state, unit: Status.NEW in unit.status,
    "damaged": lambda state, unit: unit.damage > 0,
    "aboard": lambda state, unit: unit.aboard is not None,
    "submerged": lambda state, unit: Status.SUBMERGED in unit.status,
}


def is_mission(scope: Scope, listed: Sequence[str]) -> bool:
    raids = Raid.name in listed and isinstance(missions(scope.state).get(scope.mission), Raid)
    return raids or scope.mission in listed


def is_attacking(scope: Scope) -> bool:
    return scope.state.allied(scope.state.power, scope.power)


def is_amphibious(scope: Scope) -> bool:
    """The odds stage a battle with its troops ashore, and do not begin it."""
    state = scope.state
    if state.battle and state.battle.amphibious:
        return True
    return any(Status.LANDED in unit.status for unit in forces.attackers(state, scope.region))


def own_side(scope: Scope) -> Sequence[Unit]:
    if scope.side is not None:
        return scope.side
    return forces.side(scope.state, scope.region, is_attacking(scope))


def other_side(scope: Scope) -> Sequence[Unit]:
    return forces.side(scope.state, scope.region, not is_attacking(scope))


def first_attackers(scope: Scope) -> list[Unit]:
    force = scope.state.battle.force if scope.state.battle else ()
    return [unit for t in force for unit in [Unit(0, t.kind, t.owner)] * t.count]


def bought(scope: Scope) -> list[Unit]:
    state = scope.state
    paid = (p for p in state.purchases if not p.free and scope.power == state.power)
    return [*(Unit(0, purchase.kind, state.power) for purchase in paid), *scope.basket]
