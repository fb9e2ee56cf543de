"""Each side of a battle as the hits that it can take, in the order in which it takes them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from axisgame.core.dice import ANY_TARGET, Targets
from axisgame.engine import carriers
from axisgame.engine.combat import aim, assault, forces, retreat
from axisgame.engine.combat.aim import AIM
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.stats import stat
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit
from axisgame.odds.battle_inputs import TooIntricate, worth

SIDES = 6


class Fire(NamedTuple):
    chance: float = 0.0  # that one of its dice hits
    dice: int = 0
    only: Targets = ANY_TARGET
    first: bool = False
    answered: bool = False  # what it hits in the first strike still fires

    @classmethod
    def of(cls, shot: aim.Shot) -> "Fire":
        if not (shot.need and shot.dice):
            return cls()
        return cls(
            chance(shot.need), shot.dice, shot.only, shot.first, shot.first and shot.answered
        )


class Life(NamedTuple):
    """One hit that a unit can take. Its last carries its dice and its cost; the rest are blank."""

    domain: Domain
    kind: str
    counts: bool = False  # as a unit of the side, which a passenger does not
    cost: int = 0  # with its cargo
    fire: Fire = Fire()
    deck: int = 0
    needs_deck: bool = False  # it is lost after the battle if no deck has room for it
    hull: int = 0  # its id, if anything depends on its staying afloat
    aboard: int = 0  # the hull that it would go down with
    # If its fire depends on whether the sides have any of some kinds left: those, and each case.
    watches: frozenset[str] = frozenset()
    cases: tuple[Fire, ...] = ()

    def fire_if(self, ours: bool, theirs: bool) -> Fire:
        return self.cases[2 * ours + theirs] if self.cases else self.fire

    def takes(self, targets: Targets) -> bool:
        names = {self.kind, self.domain}
        return names.issuperset(targets.only) and names.isdisjoint(targets.never)


Line = tuple[Life, ...]
Lives = list[tuple[int, Life]]  # each with the id of its unit


def chance(need: int) -> float:
    return min(need, SIDES) / SIDES


def in_order(state: State, region: str, units: Sequence[Unit]) -> list[Unit]:
    """Each unit once for each hit that it can take, as the engine would lose them."""
    # Units that are taken last are listed only if the hits would reach them.
    hits = Hits(len(units) * Stat.HITS.most if state.rules.with_trait[Trait.TAKEN_LAST] else 1)
    asked = TakeHits(region, tuple(unit.id for unit in units), (hits,), False).ask(state)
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


def line_up(state: State, region: str, attacking: bool) -> Lives:
    """A side's lives, each with the id of its unit."""
    return aimed(state, region, attacking, plain_line(state, region, attacking))


def plain_line(state: State, region: str, attacking: bool) -> Lives:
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
    return _with_decks_nearby(state, region, found) if state.board.is_sea(region) else found


def aimed(state: State, region: str, attacking: bool, lives: Lives) -> Lives:
    """The lives with the fire that rules give them."""
    if not (lives and state.rules.on(AIM)):
        return lives
    shots = _steady_shots(state, region, attacking)
    if not any(shot.causes or shot.varies or shot.watches for shot in shots):
        return lives
    follow = _by_order_of_loss if any(shot.varies for shot in shots) else _by_cases
    return follow(state, region, attacking, lives, shots)


def _steady_shots(state: State, region: str, attacking: bool) -> list[aim.Shot]:
    """A side's shots, if they are the same in every round and each has one sort of hit."""
    rounds = (evolve(state, battle=Battle(region, round=number)) for number in (1, 2))
    first, later = (aim.side_shots(each, attacking) for each in rounds)
    enemy = forces.side(state, region, not attacking)
    for shot in (*first, *later):
        wide = shot.wide > shot.need and any(aim.can_hit(state, shot.wide_only, u) for u in enemy)
        if wide or shot.only.air_first or shot.varies is aim.Varies.FREELY:
            raise TooIntricate
    if first != later:
        raise TooIntricate
    return [
        evolve(a, varies=max(a.varies, b.varies), watches=a.watches | b.watches)
        if b.varies or b.watches
        else a
        for a, b in zip(first, later, strict=True)
    ]


def _by_cases(
    state: State, region: str, attacking: bool, lives: Lives, full: list[aim.Shot]
) -> Lives:
    """The engine is asked how each unit fires with and without the kinds that rules watch for."""
    watched = frozenset(kind for shot in full for watch in shot.watches for kind in watch.kinds)
    ours, theirs = (
        [unit for unit in forces.side(state, region, side) if unit.kind in watched]
        for side in (attacking, not attacking)
    )
    fires, cases = {shot.unit.id: Fire.of(shot) for shot in full}, list[dict[int, Fire]]()
    for gone in (ours + theirs, ours, theirs, []):
        shots = full
        if gone:
            (twin := state.copy()).lift(region, gone)
            shots = _steady_shots(twin, region, attacking)
        if any(s.varies or any(watch.kinds != watched for watch in s.watches) for s in shots):
            raise TooIntricate
        # A watched unit is itself there for as long as it fires.
        cases.append({shot.unit.id: Fire.of(shot) for shot in shots})
    found = []
    for number, life in lives:
        if life.counts:
            each = tuple(cases[i].get(number) or cases[i | 2][number] for i in range(4))
            life = life._replace(fire=fires[number])
            if len(set(each)) > 1:
                life = life._replace(watches=watched, cases=each)
            # Otherwise a first strike could change who was to make one.
            first = [fire.first for fire in each]
            if len(set(first)) > 1 and (first[1] or first[3] or first[0] != first[2]):
                raise TooIntricate
        found.append((number, life))
    return found


def _by_order_of_loss(
    state: State, region: str, attacking: bool, lives: Lives, full: list[aim.Shot]
) -> Lives:
    """Each life keeps one value if the side, falling in order, loses one shot at a time."""
    units, staged = {s.unit.id: s.unit for s in full}, evolve(state, battle=Battle(region, round=2))
    for shot, printed in zip(full, aim.plain_shots(state, units.values(), attacking), strict=True):
        if evolve(shot, need=printed.need, wide=0, wide_only=ANY_TARGET, causes=()) != printed:
            raise TooIntricate
        if any(watch.enemy for watch in shot.watches):
            raise TooIntricate
    places = [place for place, (_, life) in enumerate(lives) if life.counts]
    found, behind = list(lives), Counter[tuple[int, int]]()
    for count, place in enumerate(reversed(places), start=1):
        alive = [units[lives[each][0]] for each in places[-count:]]
        shots = Counter((s.need, s.dice) for s in aim.side_shots(staged, attacking, alive))
        if (added := shots - behind).total() != 1:
            raise TooIntricate
        ((need, dice),), behind = added, shots
        number, life = lives[place]
        (plain,) = aim.plain_shots(state, [units[number]], attacking)
        found[place] = number, life._replace(fire=Fire.of(evolve(plain, need=need, dice=dice)))
    return found


def _life(state: State, region: str, unit: Unit, attacking: bool) -> Life:
    kind = state.kind(unit)
    if unit.damage + 1 < forces.lives(state, region, unit):
        return Life(kind.domain, kind.name)
    cargo = state.cargo(region, unit)
    # Aircraft on a deck have lives of their own.
    sheltered = attacking and Trait.SHELTERS_GUESTS in kind.traits
    freight = [load for load in cargo if sheltered or state.kind(load).domain is not Domain.AIR]
    counts = not attacking or unit.owner in state.acting
    return Life(
        kind.domain,
        kind.name,
        counts,
        worth(state, [unit, *freight]),
        Fire.of(*aim.plain_shots(state, [unit], attacking)) if counts else Fire(),
        stat(state, unit, Stat.DECK),
        not attacking and _needs_deck(state, region, unit),
        unit.id if attacking and cargo else 0,
        (unit.aboard or 0) if attacking else 0,
    )


def _needs_deck(state: State, region: str, unit: Unit) -> bool:
    return (
        state.kind(unit).domain is Domain.AIR
        and state.board.is_sea(region)
        and all(map(state.board.is_sea, retreat.refuges(state, region, unit)))
    )


def _with_decks_nearby(state: State, zone: str, lives: Lives) -> Lives:
    """Room on the decks next door goes to the aircraft that would be the last to fall."""
    units = {unit.id: unit for unit in state.at(zone)}
    if not (homeless := [units[number] for number, life in reversed(lives) if life.needs_deck]):
        return lives
    for place in retreat.refuges(state, zone, homeless[0]):
        homeless = carriers.stow(state.copy(), place, homeless)
    left = {unit.id for unit in homeless}
    return [(n, life._replace(needs_deck=life.needs_deck and n in left)) for n, life in lives]


def keeping_land(lives: Lives) -> Lives:
    """The land unit that would have gone last of them goes last of all."""
    troops = [i for i, (_, life) in enumerate(lives) if life.counts and life.domain is Domain.LAND]
    return [*lives[: troops[-1]], *lives[troops[-1] + 1 :], lives[troops[-1]]] if troops else lives


def all_ashore(state: State, territory: str, zones: Sequence[str] = ()) -> State:
    """The position if every waiting troop landed, from which to read their order of loss."""
    twin = state.copy()
    for zone, unit in forces.waiting_to_land(state, territory):
        if zones and zone not in zones:
            continue
        twin.lift(zone, [unit])
        status, route = unit.status | {Status.LANDED}, (zone, territory)
        twin.put(territory, [evolve(unit, aboard=None, shore="", status=status, route=route)])
    return twin


def gunships(state: State, region: str) -> list[Unit]:
    """The ships that have still to bombard it."""
    if state.battle and state.battle.region == region and state.battle.round:
        return []
    return [ship for _, ship in assault.gunships(state, region)]


def bombardment(state: State, ships: Sequence[Unit], first: bool) -> tuple[float, ...]:
    """The chance of each shot from the sea: of those that strike first, or of the rest."""
    early = state.rules.with_trait[Trait.BOMBARDS_FIRST]
    return tuple(chance(stat(state, s, Stat.BOMBARD)) for s in ships if (s.kind in early) == first)
