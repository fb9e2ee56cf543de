"""Exact odds: every force that may reach the battle, each fought out and weighted by its chance."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import comb

import numpy as np
from attrs import evolve, frozen

from axisgame.engine import control
from axisgame.engine.combat import aim, flak, forces
from axisgame.engine.terms import Adjust
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Trait, Unit
from axisgame.odds import lineup, mixed_battle, simple_battle
from axisgame.odds.battle_inputs import Abandoned, BattleInputs, TooIntricate
from axisgame.odds.lineup import Line, Lives
from axisgame.odds.result import Ending, Odds, summed
from axisgame.odds.simple_battle import Array

_UNLIKELY = 1e-15  # a force with less chance of arriving is left out
_MOST_FORCES = 20_000
_MOST_AIMED = 200  # forces whose values are each worked out afresh
_MOST_WORK = 4e10  # roughly, multiplications: a few seconds
_TALLY = 100  # of adding up one volley's chance, in the same measure
_OVERHEAD = 1e6  # of one step of a solver, in the same measure

# By their places in the full line: the lives that do not arrive, with the chance of that.
Absences = dict[frozenset[int], float]


@frozen
class _Fought:
    chance: float  # that this force arrives
    line: Line
    ours: Array  # for each state, the lives left
    theirs: Array
    grid: Array  # the chance of ending in each pair of states


def exact_odds(inputs: BattleInputs) -> Odds:
    state, region = inputs.state, inputs.region
    ashore = lineup.all_ashore(state, region)
    plain = lineup.plain_line(ashore, region, True)
    ids, full = _sides(lives := lineup.aimed(ashore, region, True, plain))
    _, defenders = _sides(lineup.line_up(ashore, region, False))
    shot_down = _flak(inputs, region, ids)
    absences = shot_down
    for zone in inputs.zones:
        absences = _both(absences, _kept_at_sea(inputs, zone, ids))

    # Troops that never land are no loss of this battle's, but aircraft shot down are.
    losses = sum(p * sum(full[i].counts for i in gone) for gone, p in shot_down.items())
    swing = -sum(p * sum(full[i].cost for i in gone) for gone, p in shot_down.items())
    if (inputs.zones or inputs.keep_land) and _is_aimed(ashore, region):
        # The values were worked out for one force, lost in one order.
        if len(absences) > _MOST_AIMED:
            raise TooIntricate
        arrivals = _forces(plain, absences, inputs.keep_land, partial(_aimed, ashore, region))
    else:
        arrivals = _forces(lives, absences, inputs.keep_land)
    endings: list[Ending] = []
    at_sea = state.board.is_sea(region)
    for fought in _fights(inputs, arrivals, defenders, _gunships(inputs)):
        grid = fought.grid * fought.chance
        ours, theirs = fought.ours, after_landing(defenders, fought.theirs)
        left, held = ours @ _column(fought.line, "counts"), theirs @ _column(defenders, "counts")
        takers = [life.counts and (at_sea or life.domain is Domain.LAND) for life in fought.line]
        troops = ours @ np.array(takers, dtype=bool)
        rows, columns = grid.nonzero()
        ends = (
            each.tolist() for each in (grid[rows, columns], left[rows], held[columns], troops[rows])
        )
        endings += map(Ending, *ends)
        losses += grid.sum(axis=1) @ (left[0] - left)
        swing += grid.sum(axis=0) @ (~theirs @ _column(defenders, "cost"))
        swing -= grid.sum(axis=1) @ (~ours @ _column(fought.line, "cost"))
    sizes = sum(life.counts for life in full), sum(life.counts for life in defenders)
    return summed(endings, sizes, float(losses), float(swing))


def _is_aimed(state: State, region: str) -> bool:
    staged = evolve(state, battle=Battle(region, round=1))
    return any(shot.causes for shot in aim.side_shots(staged, True))


def _aimed(state: State, region: str, lives: Lives) -> Lives:
    """The lives with the values that they have when no other attacker has arrived."""
    came, twin = dict(lives), state.copy()
    twin.lift(region, [unit for unit in forces.attackers(state, region) if unit.id not in came])
    return lineup.aimed(twin, region, True, lives)


def _gunships(inputs: BattleInputs) -> list[Unit]:
    """Troops that wait for no battle will have landed, and ships that fight will not bombard."""
    state, region = inputs.state, inputs.region
    fought = {zone for zone in inputs.zones if _is_fought(inputs, zone)}
    calm = [z for z in {*inputs.zones} - fought if not control.is_hostile(state, state.power, z)]
    state = evolve(state, embattled=state.embattled | fought)
    ships = lineup.gunships(lineup.all_ashore(state, region, calm) if calm else state, region)
    if inputs.zones and state.rules.on(Adjust.BOMBARDING):
        if ships != lineup.gunships(lineup.all_ashore(state, region), region):
            raise TooIntricate  # how many may fire depends on a battle at sea
    return ships


def _is_fought(inputs: BattleInputs, zone: str) -> bool:
    battle = inputs.state.battle
    return Battle(zone) in inputs.battles or bool(battle and battle.region == zone)


def _sides(lives: Lives) -> tuple[list[int], Line]:
    return [number for number, _ in lives], tuple(life for _, life in lives)


def _column(line: Line, name: str) -> Array:
    return np.array([getattr(life, name) for life in line], dtype=int)


def after_landing(line: Line, alive: Array) -> Array:
    """The lives left once aircraft with nowhere to land are lost."""
    flying = alive & _column(line, "needs_deck").astype(bool)
    room = alive @ _column(line, "deck")
    landed: Array = alive & ~(flying & (flying.cumsum(axis=1) > room[:, None]))
    return landed


def _flak(inputs: BattleInputs, region: str, ids: list[int]) -> Absences:
    state = inputs.state
    found: Absences = {frozenset(): 1.0}
    for barrage in inputs.barrages:
        flight = [place for place, number in enumerate(ids) if number in barrage.flight]
        if barrage.region != region or not flight:
            continue
        guns = flak.guns_at(state, barrage.over, barrage.region, barrage.flight)
        before, found = found, defaultdict(float)
        for gone, chance in before.items():
            targets = [place for place in flight if place not in gone]
            # A gun destroys an aircraft whole, so they fall in the order of their last lives.
            aircraft = list(dict.fromkeys(ids[place] for place in reversed(targets)))[::-1]
            throws = flak.dice(state, barrage.over, guns, len(aircraft))
            if len({throw.need for throw in throws}) > 1:
                raise TooIntricate
            dice, hit = sum(throw.count for throw in throws), lineup.chance(throws[0].need)
            for hits in range(dice + 1):
                share = chance * comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits)
                if share > _UNLIKELY:
                    found[gone.union(p for p in targets if ids[p] in aircraft[:hits])] += share
            if len(found) > _MOST_FORCES:
                raise TooIntricate
    return found


def _kept_at_sea(inputs: BattleInputs, zone: str, ids: list[int]) -> Absences:
    """The troops that are sunk in a zone's battle, or stay aboard because it is lost."""
    state = inputs.state
    waiting = forces.waiting_to_land(state, inputs.region)
    ships = {unit.id: unit.aboard for place, unit in waiting if place == zone}
    troops = {place: ships[number] for place, number in enumerate(ids) if number in ships}
    if not _is_fought(inputs, zone):
        return {frozenset(troops if control.is_hostile(state, state.power, zone) else ()): 1.0}
    fleet_ids, _ = _sides(fleet := lineup.line_up(state, zone, True))
    _, enemy = _sides(lineup.line_up(state, zone, False))
    found: Absences = defaultdict(float)
    arrivals = _forces(fleet, _flak(inputs, zone, fleet_ids), keep_land=False)
    for fought in _fights(inputs, arrivals, enemy, ()):
        cleared = ~(fought.theirs @ blockers(state, enemy))
        found[frozenset(troops)] += fought.chance * float(fought.grid[:, ~cleared].sum())
        for left, chance in zip(fought.ours, fought.grid[:, cleared].sum(axis=1), strict=True):
            sunk = {life.hull for life, stands in zip(fought.line, left, strict=True) if not stands}
            gone = frozenset(place for place, ship in troops.items() if ship in sunk)
            found[gone] += fought.chance * float(chance)
    return found


def blockers(state: State, line: Line) -> Array:
    """Which lives keep a zone hostile."""
    idle = state.rules.with_trait[Trait.BLOCKS_NOTHING]
    return np.array([x.domain is Domain.SEA and x.kind not in idle for x in line], dtype=bool)


def _both(some: Absences, others: Absences) -> Absences:
    """They concern different units, and are independent."""
    if len(some) * len(others) > _MOST_FORCES:
        raise TooIntricate
    return {a | b: p * q for a, p in some.items() for b, q in others.items() if p * q > _UNLIKELY}


def _forces(
    full: Lives, absences: Absences, keep_land: bool, aimed: Callable[[Lives], Lives] = list
) -> dict[Line, float]:
    """Forces that differ only in which of like units arrived are fought once."""
    found: dict[Line, float] = defaultdict(float)
    for gone, chance in absences.items():
        lives = [life for place, life in enumerate(full) if place not in gone]
        _, line = _sides(aimed(lineup.keeping_land(lives) if keep_land else lives))
        found[line] += chance
    return found


def _fights(
    inputs: BattleInputs, arrivals: dict[Line, float], defenders: Line, gunships: Sequence[Unit]
) -> Iterator[_Fought]:
    longest = max(arrivals, key=len)
    early, shots = (lineup.bombardment(inputs.state, gunships, first) for first in (True, False))
    if early and any(life.fire.first or life.cases for life in defenders):
        raise TooIntricate  # they would fire at the same time as the ships
    simple = all(simple_battle.suits(line, defenders) for line in arrivals)
    if simple:
        n, m = len(longest), len(defenders)
        work = (n + m) * _OVERHEAD + n * n * m * m / 8
    else:
        sides = mixed_battle.Side(longest, defenders), mixed_battle.Side(defenders, longest)
        n, m = (len(side.states) for side in sides)
        ambushes = sum(life.fire_if(False, False).first for life in defenders)
        work = n * (4 * _OVERHEAD + m * m * (n + 4 * m + n * ambushes / 4))
        work += n * m * _TALLY * sum(side.size for side in sides if side.most[1] or ambushes)
    if work * len(arrivals) > _MOST_WORK:
        raise TooIntricate
    for line, chance in arrivals.items():
        if inputs.abandoned():
            raise Abandoned
        fought = partial(_Fought, chance, line)
        if simple:
            start = simple_battle.shelled(np.eye(1, len(defenders) + 1)[0], early * bool(line))
            grid = simple_battle.fight(line, defenders, shots, start)
            yield fought(simple_battle.alive(line), simple_battle.alive(defenders), grid)
        else:
            ours, theirs = (
                mixed_battle.Side(line, defenders),
                mixed_battle.Side(defenders, line, len(shots + early)),
            )
            start = theirs.shelled(np.eye(1, len(theirs.states))[0], early * bool(line))
            grid = mixed_battle.fight(ours, theirs, shots, start)
            yield fought(ours.alive(), theirs.alive(), grid)
