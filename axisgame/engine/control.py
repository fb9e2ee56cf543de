"""Who holds what: the questions that every phase asks of the board."""

from collections import Counter
from collections.abc import Iterable, Iterator

from axisgame.engine.stats import moves_left
from axisgame.engine.terms import FIGURES, Adjust, Amount, Forbid, Permit
from axisgame.model import phrases
from axisgame.model.displays import Figure
from axisgame.model.state import State
from axisgame.model.units import Domain, Status, Trait, Unit


def is_neutral(state: State, region: str) -> bool:
    return region not in state.owners and not state.board.is_sea(region)


def is_friendly(state: State, power: str, territory: str) -> bool:
    return state.allied(power, state.owners.get(territory, ""))


def first_owner(state: State, territory: str) -> str:
    """Who owned it when the turn began."""
    return state.taken.get(territory, state.owners.get(territory, ""))


def friendly_all_turn(state: State, power: str, territory: str) -> bool:
    return is_friendly(state, power, territory) and state.allied(
        power, first_owner(state, territory)
    )


def owned_all_turn(state: State, power: str, territory: str) -> bool:
    return state.owners.get(territory) == power == first_owner(state, territory)


def is_installation(state: State, unit: Unit) -> bool:
    return unit.kind in state.rules.with_trait[Trait.INSTALLATION]


def is_blocker(state: State, unit: Unit) -> bool:
    """Whether it is a ship that makes its zone hostile."""
    kind = state.kind(unit)
    if kind.domain is not Domain.SEA or Trait.BLOCKS_NOTHING in kind.traits:
        return False
    return not (unit.status and Status.SUBMERGED in unit.status and Trait.HIDES in kind.traits)


def is_contested(state: State, power: str, region: str) -> bool:
    """Whether it is hostile, or has enemy ships that block nothing and could be attacked."""
    kinds, allies = state.rules.with_trait[Trait.BLOCKS_NOTHING], state.board.allies[power]
    if kinds and any(u.kind in kinds and u.owner not in allies for u in state.at(region)):
        return True
    return is_hostile(state, power, region)


def is_hostile(state: State, power: str, region: str) -> bool:
    """Whether enemy ships block a zone, or enemy forces occupy a territory."""
    sea, allies = state.board.is_sea(region), state.board.allies[power]
    for unit in state.at(region):
        if unit.owner not in allies:
            if sea:
                if is_blocker(state, unit):
                    return True
            elif not (unit.kind in state.rules.never_defend or lurks(state, unit, region)):
                return True
    if sea or region in state.owners:
        return False
    return bool(Forbid.ANNEX.reason(state, power, route=(region,)))


def is_safe(state: State, power: str, region: str) -> bool:
    """Whether it is friendly land or open sea, with no enemy forces."""
    held = state.board.is_sea(region) or is_friendly(state, power, region)
    return held and not is_hostile(state, power, region)


def blocks(state: State, ship: Unit, zone: str) -> bool:
    """Whether enemy ships there stop this one."""
    hostile = is_hostile(state, ship.owner, zone)
    return hostile and not Permit.PASS.granted(state, ship.owner, (ship,), (zone,))


def bars_flight(state: State, aircraft: Unit, region: str) -> bool:
    """Whether it is a neutral that this aircraft would violate by crossing."""
    neutral = is_neutral(state, region)
    return neutral and not Permit.OVERFLY.granted(state, aircraft.owner, (aircraft,), (region,))


def is_irregular(state: State, unit: Unit) -> bool:
    return unit.kind in state.rules.with_trait[Trait.IRREGULAR]


def lurks(state: State, unit: Unit, region: str) -> bool:
    """Whether it is an irregular in enemy land, which blocks nothing and need not fight."""
    return is_irregular(state, unit) and not is_friendly(state, unit.owner, region)


def is_infested(state: State, power: str, territory: str) -> bool:
    """Whether the power's enemies lurk there."""
    return bool(state.rules.with_trait[Trait.IRREGULAR]) and any(
        lurks(state, unit, territory) and not state.allied(power, unit.owner)
        for unit in state.at(territory)
    )


def commander(state: State, owner: str, region: str) -> str:
    """Who chooses and rolls for an owner's units. The nearest enemy of the attacker leads a
    neutral's.
    """
    if owner in state.board.powers:
        return owner
    near = state.board.distances(region)
    rivals = (p for p in state.board.powers.values() if not state.allied(state.power, p.name))
    return min(rivals, key=lambda power: near.get(power.capital, len(near))).name


def holds_capital(state: State, power: str) -> bool:
    """A power that has none cannot lose it."""
    capital = state.board.powers[power].capital
    return not capital or is_friendly(state, power, capital)


def governs(state: State, power: str) -> bool:
    """Whether it can buy, collect and take back its land."""
    return holds_capital(state, power) or Permit.GOVERN.granted(state, power)


def canal_fault(state: State, power: str, start: str, end: str) -> str | None:
    canal = state.board.canal(start, end)
    if canal is None or all(friendly_all_turn(state, power, bank) for bank in canal.needs):
        return None
    return (
        f"The {canal.name} canal is closed to {power}: its side must have held "
        f"{phrases.listed(canal.needs)} since the turn began."
    )


def entry_fault(state: State, unit: Unit, region: str) -> str | None:
    if not state.rules.clauses:  # it is asked at every step of every route
        return None
    return Forbid.ENTER.reason(state, unit.owner, (unit,), (region,))


def is_impassable(state: State, region: str) -> bool:
    """Whether it is a neutral that no power's units may enter, by land or by air."""
    if not is_neutral(state, region):
        return False
    kinds = [name for name, kind in state.rules.kinds.items() if kind.domain is not Domain.SEA]
    units = (Unit(0, kind, power) for kind in kinds for power in state.board.turns)
    return all(entry_fault(state, unit, region) for unit in units)


def complex_in(state: State, territory: str) -> Unit | None:
    plants = state.rules.with_trait[Trait.PRODUCES]
    for unit in state.at(territory):
        if unit.kind in plants:
            return unit
    return None


def crowding_fault(state: State, territory: str, kind: str, arriving: int) -> str | None:
    if Trait.ONE_PER_TERRITORY not in state.rules.kinds[kind].traits:
        return None
    present = sum(unit.kind == kind for unit in state.at(territory))
    if present + arriving <= 1:
        return None
    already = f", and {territory} has one" if present else ""
    reason = f"A territory holds only one {kind}{already}."
    return state.rules.blame_trait(kind, Trait.ONE_PER_TERRITORY, reason)


def bonuses(state: State, power: str) -> dict[str, int]:
    """What each rule adds to a power's income."""
    return {} if power in state.board.minors else Adjust.BONUS.by_rule(state, Amount(0, power))


def figures(state: State) -> dict[str, list[Figure]]:
    found: dict[str, list[Figure]] = {}
    for figure in FIGURES.shown(state):
        found.setdefault(figure.region, []).append(figure)
    return found


def revalued(state: State) -> dict[str, int]:
    """What each territory is worth whose printed value a rule has changed."""
    regions = state.board.regions
    land = (r for r in regions.values() if not r.sea) if state.rules.on(Adjust.WORTH) else ()
    return {r.name: now for r in land if (now := value_of(state, r.name)) != r.value}


def values(state: State) -> dict[str, int]:
    """What every region is worth now."""
    return {name: region.value for name, region in state.board.regions.items()} | revalued(state)


def value_of(state: State, region: str) -> int:
    return Adjust.WORTH.total(state, state.board.regions[region].value, region=region)


def worth(state: State, territories: Iterable[str]) -> int:
    return sum(value_of(state, name) for name in territories)


def holdings(state: State, power: str) -> int:
    """The value of its territories."""
    return worth(state, (name for name, owner in state.owners.items() if owner == power))


def army_values(state: State) -> Counter[str]:
    """The printed cost of each power's units, leaving out complexes and guns."""
    values = Counter[str]()
    for stack in state.units.values():
        for unit in stack:
            values[unit.owner] += state.kind(unit).cost * (not is_installation(state, unit))
    return values


def income(state: State, power: str) -> int:
    """What its territories bring in. A minor power collects nothing."""
    if power in state.board.minors:
        return 0
    held = (name for name, owner in state.owners.items() if owner == power)
    paid = sum(Adjust.YIELD.total(state, value_of(state, name), power, name) for name in held)
    return Adjust.INCOME.total(state, paid, power)


def yield_by_rule(state: State, region: str) -> dict[str, int]:
    """What each rule adds to what a territory pays its holder."""
    if region not in state.owners or not state.rules.on(Adjust.YIELD):
        return {}
    asked = Amount(value_of(state, region), state.owners[region], region)
    return Adjust.YIELD.by_rule(state, asked)


def in_flying_range(state: State, unit: Unit, start: str, barred: bool = False) -> Iterator[str]:
    """Where an aircraft can fly in non-combat, the nearest first; with `barred`, were no region
    closed to it by a rule.
    """
    yield start
    seen, ring = {start}, [start]
    for _ in range(moves_left(state, unit)):
        near, ring = [n for region in ring for n in state.board.regions[region].adjacent], []
        for place in near:
            if place not in seen and not bars_flight(state, unit, place):
                seen.add(place)
                if barred or not entry_fault(state, unit, place):
                    ring.append(place)
                    yield place
