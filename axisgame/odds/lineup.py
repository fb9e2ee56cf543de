"""Each side of a battle as the hits that it can take, in the order in which it takes them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from axisgame.engine import control
from axisgame.engine.combat import aim, assault, forces
from axisgame.engine.combat.aim import AIM
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.stats import stat
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit
from axisgame.odds.battle_inputs import TooIntricate, worth

SIDES = 6


class Life(NamedTuple):
    """One hit that a unit can take. Its last carries its dice and its cost; the rest are blank."""

    domain: Domain
    counts: bool = False  # as a unit of the side, which a passenger does not
    cost: int = 0  # with its cargo
    chance: float = 0.0  # that one of its dice hits
    dice: int = 0
    strikes_first: bool = False
    ships_only: bool = False
    deck: int = 0
    needs_deck: bool = False  # it is lost after the battle if no deck has room for it
    hull: int = 0  # its id, if anything depends on its staying afloat
    aboard: int = 0  # the hull that it would go down with


Line = tuple[Life, ...]


def chance(need: int) -> float:
    return min(need, SIDES) / SIDES


def in_order(state: State, region: str, units: Sequence[Unit]) -> list[Unit]:
    """Each unit once for each hit that it can take, as the engine would lose them."""
    asked = TakeHits(region, tuple(unit.id for unit in units), (Hits(1),), False).ask(state)
    return [unit for group in asked.groups for unit in group.units] if asked else []


def _targets(state: State, region: str, attacking: bool) -> list[Unit]:
    passengers = forces.passengers(state, region) if attacking else []
    return forces.side(state, region, attacking) + passengers


def has_one_order(state: State, region: str, attacking: bool) -> bool:
    """Allies follow the standing order of whoever has most units, which can change as they fall."""
    if not state.loss_orders:
        return True
    units = _targets(state, region, attacking)
    orders = {state.loss_orders.get(unit.owner, ()) for unit in units}
    if len(orders) < 2:
        return True
    led = (evolve(state, loss_orders=dict.fromkeys(state.board.powers, o)) for o in orders)
    return len({tuple(in_order(each, region, units)) for each in led}) == 1


def line_up(state: State, region: str, attacking: bool) -> list[tuple[int, Life]]:
    """A side's lives, each with the id of its unit."""
    found = plain_line(state, region, attacking)
    return _aimed(state, region, attacking, found) if state.rules.on(AIM) else found


def plain_line(state: State, region: str, attacking: bool) -> list[tuple[int, Life]]:
    """The same by the units' own numbers."""
    laden = {unit.aboard for unit in state.at(region)}
    # One of each sort stands for the rest, since the engine is slow to put hundreds in order.
    sorts: dict[tuple[object, ...], list[Unit]] = {}
    for u in _targets(state, region, attacking):
        key = u.owner, u.kind, u.damage, u.spent, u.status, u.aboard, u.id in laden and u.id
        sorts.setdefault(key, []).append(u)
    like = {units[0].id: units for units in sorts.values()}
    found = []
    for unit in in_order(state, region, [units[0] for units in like.values()]):
        life = _life(state, region, unit, attacking)
        found += [(each.id, life) for each in like[unit.id]]
    return found


def _aimed(
    state: State, region: str, attacking: bool, lives: list[tuple[int, Life]]
) -> list[tuple[int, Life]]:
    """The lives with the values that rules give, if each can keep one value to the end.

    That holds when the side's shots, as its units fall in order, lose one shot at a time.
    """
    units = {unit.id: unit for unit in forces.side(state, region, attacking)}
    rounds = [evolve(state, battle=Battle(region, round=number)) for number in (1, 2)]
    first, later = (aim.side_shots(each, attacking) for each in rounds)
    if not any(shot.causes or shot.varies for shot in (*first, *later)):
        return lives
    if any(shot.varies is aim.Varies.FREELY for shot in (*first, *later)):
        raise TooIntricate
    plain = aim.plain_shots(state, units.values(), attacking)
    enemy = forces.side(state, region, not attacking)

    def mere_value(shot: aim.Shot, printed: aim.Shot) -> bool:
        wide = shot.wide > shot.need and any(aim.can_hit(state, shot.wide_only, u) for u in enemy)
        return not wide and (shot.only, shot.first, shot.dice) == (
            printed.only,
            printed.first,
            printed.dice,
        )

    if first != later or not all(map(mere_value, first, plain)):
        raise TooIntricate
    places = [place for place, (_, life) in enumerate(lives) if life.counts]
    found, behind = list(lives), Counter[tuple[int, int]]()
    for count, place in enumerate(reversed(places), start=1):
        alive = [units[lives[each][0]] for each in places[-count:]]
        shots = Counter((s.need, s.dice) for s in aim.side_shots(rounds[1], attacking, alive))
        if (added := shots - behind).total() != 1:
            raise TooIntricate
        ((need, dice),), behind = added, shots
        found[place] = (
            lives[place][0],
            lives[place][1]._replace(chance=chance(need), dice=dice * bool(need)),
        )
    return found


def _life(state: State, region: str, unit: Unit, attacking: bool) -> Life:
    kind = state.kind(unit)
    if unit.damage + 1 < forces.lives(state, region, unit):
        return Life(kind.domain)
    cargo = state.cargo(region, unit)
    # Aircraft on a deck have lives of their own.
    freight = [load for load in cargo if state.kind(load).domain is not Domain.AIR]
    counts = not attacking or unit.owner in state.acting
    need = forces.value(state, unit, attacking) * counts
    return Life(
        kind.domain,
        counts,
        worth(state, [unit, *freight]),
        chance(need),
        bool(need) * (stat(state, unit, Stat.ATTACK_DICE) if attacking else 1),
        attacking and Trait.STRIKES_FIRST in kind.traits,
        Trait.HITS_SHIPS_ONLY in kind.traits,
        stat(state, unit, Stat.DECK),
        not attacking and _needs_deck(state, region, unit),
        unit.id if attacking and cargo else 0,
        (unit.aboard or 0) if attacking else 0,
    )


def _needs_deck(state: State, region: str, unit: Unit) -> bool:
    return (
        state.kind(unit).domain is Domain.AIR
        and state.board.is_sea(region)
        and not any(
            control.is_friendly(state, unit.owner, island)
            and not control.entry_fault(state, unit, island)
            for island in state.board.islands(region)
        )
    )


def keeping_land(line: Line) -> Line:
    """The land unit that would have gone last of them goes last of all."""
    troops = [i for i, life in enumerate(line) if life.counts and life.domain is Domain.LAND]
    return (*line[: troops[-1]], *line[troops[-1] + 1 :], line[troops[-1]]) if troops else line


def all_ashore(state: State, territory: str) -> State:
    """The position if every waiting troop landed, from which to read their order of loss."""
    twin = state.copy()
    for zone, unit in forces.waiting_to_land(state, territory):
        twin.lift(zone, [unit])
        status, route = unit.status | {Status.LANDED}, (zone, territory)
        twin.put(territory, [evolve(unit, aboard=None, shore="", status=status, route=route)])
    return twin


def gunships(state: State, region: str) -> list[Unit]:
    """The ships that have still to bombard it."""
    if state.battle and state.battle.region == region and state.battle.round:
        return []
    return [ship for _, ship in assault.gunships(state, region)]


def bombardment(state: State, region: str) -> tuple[float, ...]:
    """The chance of each shot from the sea."""
    return tuple(chance(stat(state, ship, Stat.BOMBARD)) for ship in gunships(state, region))
