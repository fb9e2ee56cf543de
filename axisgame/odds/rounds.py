"""The rounds of a battle, as chance that flows over the grid of both sides' losses.

Rounds that may differ are fought one by one. Once they are all alike, each cell is visited once,
in the order of its losses, and a round with no hit is divided out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from axisgame.core.agenda import PATIENCE
from axisgame.odds import hits, simple_battle
from axisgame.odds.battle_inputs import Budget
from axisgame.odds.firing import FIRST_STRIKE, NO_STRIKE, Firing, Unforeseen
from axisgame.odds.hits import NEGLIGIBLE, Array, HitType
from axisgame.odds.losses import Losses

Starts = dict[tuple[int, int], float]  # by the attackers' losses and the defenders'
# After these losses and so many rounds: the attacking lives that retreat, if any.
Leaving = Callable[[int, int], int]
Struck = dict[tuple[int, int], Array]  # by both sides' stages: the grid after a first strike

_AT_ONCE = 1500  # cells
_LAST_ROUND = 5 * PATIENCE
# The work of one step, of one volley, of an entry in a table, and of a multiplication.
_STEP, _VOLLEY, _ENTRY, _PRODUCT = 0.2, 0.02, 1e-5, 6e-8


class End(NamedTuple):
    chance: float
    ours: int  # lives lost
    theirs: int
    retreated: bool = False


class Fight(NamedTuple):
    attack: Firing
    defence: Firing
    budget: Budget
    negligible: float = NEGLIGIBLE

    def ends(self, starts: Starts, first: int = 1, leaving: Leaving | None = None) -> list[End]:
        """Every way in which it can end, if the next round is the `first`."""
        while True:
            with suppress(Unforeseen):
                for side in (self.attack, self.defence):
                    side.foresee({first, max(first, min(side.steady_round, first + 1))})
                grids = (_Grid(self, part, leaving) for part in self._parts(starts))
                return [end for grid in grids for end in grid.fight(first)]

    def is_unconfined(self) -> bool:
        sides = self.attack, self.defence
        free = all(side.most.keys() <= {HitType(side.enemy.whole)} for side in sides)
        return free and not self.attack.line.berths

    def _parts(self, starts: Starts) -> Iterable[Starts]:
        """If hits fall strictly in order, forces that never come to be alike are fought apart."""
        if len(starts) == 1 or not self.is_unconfined():
            return [starts]
        found: dict[tuple[int, int], Starts] = {}
        for start in sorted(starts, key=lambda each: each[0].bit_count() + each[1].bit_count()):
            before = (each for each in found if all(map(_leads_to, each, start)))
            found.setdefault(next(before, start), {})[start] = starts[start]
        return found.values()


def _leads_to(lost: int, later: int) -> bool:
    first = later & ~(later + 1)  # those lost from the front of the line
    return lost | first == later


class _Side:
    """One side's fire, for many cells at once."""

    def __init__(self, firing: Firing, own: Losses, enemy: Losses, budget: Budget) -> None:
        self.firing, self._own, self._enemy, self._budget = firing, own, enemy, budget
        self._stages = {NO_STRIKE: 0, FIRST_STRIKE: 1}
        self._volleys: dict[int, dict[int, list[Array]]] = defaultdict(dict)  # by round and case

    @cached_property
    def _facing(self) -> tuple[list[int], Array]:
        """The enemy's losses that it tells apart, and which of those each state is."""
        simplest = [self.firing.faced.simplest(lost) for lost in self._enemy.states]
        numbers = {lost: number for number, lost in enumerate(dict.fromkeys(simplest))}
        return list(numbers), np.array([numbers[each] for each in simplest])

    def _cases(self, own: Array, enemy: Array, stages: Array | int = 0) -> tuple[list[int], Array]:
        """The different cases among some cells, each as a number, and which each cell is."""
        faced, facing = self._facing
        cases = (stages * len(self._own) + own) * len(faced) + facing[enemy]
        found, which = np.unique(cases, return_inverse=True)
        return found.tolist(), which

    def _losses(self, case: int) -> tuple[int, int]:
        rest, faced = divmod(case, len(self._facing[0]))
        return self._own.states[rest % len(self._own)], self._facing[0][faced]

    def fire(self, own: Array, enemy: Array, number: int, stages: Array | int) -> Array:
        """For each cell, the chance of each next state of the enemy."""
        cases, which = self._cases(own, enemy, stages)
        known = self._volleys[min(number, self.firing.steady_round)]
        for case in set(cases).difference(known):
            stage = list(self._stages)[case // len(self._facing[0]) // len(self._own)]
            volley = self.firing.volley(*self._losses(case), number, stage)
            known[case] = self._enemy.chances(volley)
        volleys = [known[case] for case in cases]
        salvos, size = max(map(len, volleys)), len(own) * (self._enemy.width + len(self._enemy))
        self._budget.spend(_STEP + _ENTRY * size * salvos**2)
        return self._enemy.suffer(enemy, volleys, which)

    def after_strike(self, own: Array, enemy: Array, number: int) -> Array:
        cases, which = self._cases(own, enemy)
        stages = (self.firing.after_strike(*self._losses(case), number) for case in cases)
        found: Array = np.array([self._stages.setdefault(s, len(self._stages)) for s in stages])
        return found[which]

    def can_hit(self, own: Array, enemy: Array, number: int) -> Array:
        cases, which = self._cases(own, enemy)
        reaches = [self.firing.reach(*self._losses(case), number) for case in cases]
        rows = {reach: row for row, reach in enumerate(dict.fromkeys(reaches))}
        left = np.array([[bool(reach & ~lost) for lost in self._enemy.states] for reach in rows])
        found: Array = left[np.array([rows[reach] for reach in reaches])[which], enemy]
        return found

    def table(self, number: int) -> Array:
        """For each of its states, the chance of each number of hits that can fall on anything."""
        volleys = (self.firing.volley(lost, 0, number) for lost in self._own.states)
        return np.array([hits.total(sum(each, ()), len(self._enemy) - 1) for each in volleys])


class _Grid:
    def __init__(self, fight: Fight, starts: Starts, leaving: Leaving | None) -> None:
        self._fight, self._leaving = fight, leaving
        attack, defence, budget, self._negligible = fight
        self._ours = ours = Losses(attack.line, defence.most, (s[0] for s in starts), budget)
        self._theirs = theirs = Losses(defence.line, attack.most, (s[1] for s in starts), budget)
        budget.spend(_VOLLEY * (len(ours) + len(theirs)) + _ENTRY * len(ours) * len(theirs))
        self._attack = _Side(attack, ours, theirs, budget)
        self._defence = _Side(defence, theirs, ours, budget)
        self._grid = np.zeros((len(ours), len(theirs)))
        for (lost, killed), chance in starts.items():
            self._grid[ours.index[lost], theirs.index[killed]] += chance
        self._decided = np.logical_or.outer(_beaten(ours), _beaten(theirs))

    def fight(self, first: int) -> Iterator[End]:
        attack, defence = self._fight.attack, self._fight.defence
        steady = max(attack.steady_round, defence.steady_round)
        yield from self._take(self._decided)
        number, leaving = first, self._leaving
        while (self._grid > self._negligible).any() and number < first + _LAST_ROUND:
            # A retreat comes only after a round, so one is fought first.
            if number >= steady and not (leaving and (number == first or self._waits(number))):
                stops = self._retreating(~self._decided, number)
                self._to_the_end(number, self._decided | stops)
                yield from self._retreat(stops, number)
                break
            self._one_round(number)
            yield from self._take(self._decided)
            if number < steady:
                yield from self._take(self._deadlocked(number))
            if leaving:
                yield from self._retreat(self._retreating(self._grid > 0, number), number)
            number += 1
        yield from self._take(self._grid > 0)

    def _take(self, such: Array, retreated: bool = False) -> Iterator[End]:
        """Remove some cells' chance from the grid."""
        rows, columns = (such & (self._grid > self._negligible)).nonzero()
        chances, ours, theirs = self._grid[rows, columns], self._ours.states, self._theirs.states
        self._grid[such] = 0
        for chance, i, j in zip(chances.tolist(), rows.tolist(), columns.tolist(), strict=True):
            yield End(chance, ours[i], theirs[j], retreated)

    def _can_hit(self, among: Array, number: int, attacking: bool) -> Array:
        """Those of some cells in which a side has a die to throw."""
        found, (i, j) = np.zeros_like(among), among.nonzero()
        side, own, enemy = (self._attack, i, j) if attacking else (self._defence, j, i)
        found[i, j] = side.can_hit(own, enemy, number) if len(i) else False
        return found

    def _deadlocked(self, number: int) -> Array:
        """The engine goes by the round just fought, whatever the next would bring."""
        found: Array = self._grid > self._negligible
        for attacking in (False, True):
            found &= ~self._can_hit(found, number, attacking)
        return found

    def _waits(self, number: int) -> bool:
        """Whether a retreat may be waiting for this round or a later one."""
        assert self._leaving
        leaving = self._leaving
        return any(
            leaving(lost, number - 1) != leaving(lost, _LAST_ROUND) for lost in self._ours.states
        )

    def _retreating(self, among: Array, number: int) -> Array:
        if not (leaving := self._leaving):
            return np.zeros_like(among)
        due = np.array([bool(leaving(lost, number)) for lost in self._ours.states])
        return self._can_hit(among & due[:, None], number, attacking=False)

    def _retreat(self, such: Array, number: int) -> Iterator[End]:
        """Those who cannot leave fight on."""
        staying: dict[int, Starts] = defaultdict(dict)
        for end in self._take(such, retreated=True):
            assert self._leaving
            gone = self._leaving(end.ours, number)
            if self._ours.line.fighters & ~end.ours & ~gone:
                staying[gone][end.ours | gone, end.theirs] = end.chance
            else:
                yield end
        for gone, starts in staying.items():
            for end in self._fight.ends(starts, number + 1):
                yield End(end.chance, end.ours & ~gone, end.theirs, retreated=True)

    def _strikes(self, number: int) -> bool:
        sides = self._fight.attack, self._fight.defence
        return any(min(number, side.steady_round) in side.strikes for side in sides)

    def _exchange(
        self, cells: Array, number: int, attack: Array | int = 0, defence: Array | int = 0
    ) -> tuple[Array, Array]:
        """For each cell, the chance of each next state of the attackers, and of the defenders."""
        i, j = np.divmod(cells, len(self._theirs))
        self._fight.budget.spend(_PRODUCT * len(cells) * self._grid.size)
        return self._defence.fire(j, i, number, defence), self._attack.fire(i, j, number, attack)

    def _stages(self, cells: Array, number: int) -> tuple[Array, Array]:
        i, j = np.divmod(cells, len(self._theirs))
        return self._attack.after_strike(i, j, number), self._defence.after_strike(j, i, number)

    def _unhurt(self, cells: Array, down: Array, across: Array) -> Array:
        (i, j), each = np.divmod(cells, len(self._theirs)), np.arange(len(cells))
        found: Array = down[each, i] * across[each, j]
        return found

    def _strike(
        self,
        struck: Struck,
        chances: Array,
        down: Array,
        across: Array,
        stages: tuple[Array, Array],
    ) -> None:
        attack, defence = stages
        for pair in set(zip(attack.tolist(), defence.tolist(), strict=True)):
            such = (attack == pair[0]) & (defence == pair[1])
            flow = _flow(chances[such], down[such], across[such])
            struck[pair] = struck[pair] + flow if pair in struck else flow

    def _finish(self, struck: Struck, among: Array, number: int) -> None:
        """Fight the rest of the round in these cells, after first strikes."""
        chances = np.array([grid.ravel()[among] for grid in struck.values()])
        stages, (rows, columns) = np.array(list(struck)), (chances > self._negligible).nonzero()
        for part in _chunks(len(rows)):
            attack, defence = stages[rows[part]].T
            fire = self._exchange(among[columns[part]], number, attack, defence)
            self._grid += _flow(chances[rows[part], columns[part]], *fire)

    def _one_round(self, number: int) -> None:
        before, self._grid = self._grid.ravel(), np.zeros_like(self._grid)
        likely, struck = (before > self._negligible).nonzero()[0], Struck()
        for cells in (likely[part] for part in _chunks(len(likely))):
            if self._strikes(number):
                first = self._exchange(cells, number, 1, 1)
                self._strike(struck, before[cells], *first, self._stages(cells, number))
            else:
                self._grid += _flow(before[cells], *self._exchange(cells, number))
        if struck:
            self._finish(struck, np.arange(len(before)), number)

    def _to_the_end(self, number: int, stops: Array) -> None:
        fight, strikes = self._fight, self._strikes(number)
        if fight.is_unconfined() and not (strikes or fight.attack.faced or fight.defence.faced):
            fight.budget.spend(_PRODUCT / 16 * self._grid.size**2)
            tables = self._attack.table(number), self._defence.table(number)
            simple_battle.fight(self._grid, *tables, stops, self._negligible)
            return
        sizes = ([lost.bit_count() for lost in side.states] for side in (self._ours, self._theirs))
        levels, struck = np.add.outer(*sizes).ravel(), Struck()
        order, flat, going = levels.argsort(kind="stable"), self._grid.ravel(), ~stops.ravel()
        # No cell feeds another with as many losses.
        for cells in np.split(order, np.flatnonzero(np.diff(levels[order])) + 1):
            if struck:
                self._finish(struck, cells, number)
            if not len(cells := cells[(flat[cells] > self._negligible) & going[cells]]):
                continue
            stages = self._stages(cells, number) if strikes else None
            fire = self._exchange(cells, number, *stages or ())
            first = self._exchange(cells, number, 1, 1) if strikes else None
            missed = self._unhurt(cells, *first) if first else 1
            moves = 1 - missed * self._unhurt(cells, *fire)
            stuck = moves < 1e-12
            rounds, kept = flat[cells] * ~stuck / (moves + stuck), flat[cells] * stuck
            if first and stages:
                self._strike(struck, rounds, *first, stages)
            self._grid += _flow(rounds * missed, *fire)
            flat[cells] = kept


def _flow(chances: Array, down: Array, across: Array) -> Array:
    found: Array = (down * chances[:, None]).T @ across
    return found


def _chunks(count: int) -> Iterator[slice]:
    return (slice(start, start + _AT_ONCE) for start in range(0, count, _AT_ONCE))


def _beaten(side: Losses) -> Array:
    return np.array([not side.line.fighters & ~lost for lost in side.states])
