"""The states of one side under the other's fire: each set of lives that it can come to lose."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod

import numpy as np

from axisgame.odds import hits
from axisgame.odds.battle_inputs import Budget, TooIntricate
from axisgame.odds.hits import Array, HitType, Salvo, Volley
from axisgame.odds.lineup import Line

_STEP = 0.0005  # the work of following one hit


class Losses:
    """Each state is listed before all that it can lead to."""

    def __init__(
        self, line: Line, most: dict[HitType, int], starts: Iterable[int], budget: Budget
    ) -> None:
        """`most` has the hits of each type that a volley may score."""
        self.line, free = line, HitType(line.whole)
        self._confined = sorted(most.keys() - {free})
        if len(self._confined) > 2:
            raise TooIntricate
        self._most = {hit_type: most.get(hit_type, 0) for hit_type in (*self._confined, free)}
        self._after_two: dict[int, list[list[int]]] = {}
        self._chances: dict[Salvo, Array] = {}
        found = set(starts)
        queue = list(found)
        for lost in queue:
            new = {line.sunk(lost), *(_hit(lost, hit_type.lives) for hit_type in self._most)}
            if len(self._confined) == 2:
                self._after_two[lost] = rows = self._after_both(lost)
                new.update(*rows)
                budget.spend(_STEP * len(rows) * len(rows[0]))
            queue += new - found
            found |= new
        self.states = sorted(found, key=lambda lost: (lost.bit_count(), lost))
        self.index = {lost: number for number, lost in enumerate(self.states)}
        self.width = prod(most + 1 for most in self._most.values())  # of a salvo
        budget.spend(_STEP * len(found) * (10 + self.width / 20))

    def __len__(self) -> int:
        return len(self.states)

    def _after_both(self, lost: int) -> list[list[int]]:
        """By the hits of each confined type: the first lives such that as many count as can."""
        (first, second), rows, start = self._confined, [], lost
        one, other = first.lives, second.lives
        for count in range(self._most[first] + 1):
            row = [lost]
            for _ in range(self._most[second]):
                # A hit of the first type may give up a target that both types can take.
                spare = (row[-1] & ~start & ~other).bit_count() < count
                row.append(_hit(row[-1], one | other if spare else other))
            rows.append(row)
            lost = _hit(lost, one)
        return rows

    def _steps(self, lives: int, most: int) -> Array:
        """By state and number of hits on these lives: the next state."""
        step = np.array([self.index[_hit(lost, lives)] for lost in self.states])
        layers = [np.arange(len(self))]
        for _ in range(most):
            layers.append(step[layers[-1]])
        return np.stack(layers, axis=-1)

    @cached_property
    def _after(self) -> Array:
        """By state and the hits of a salvo: the next state."""
        # The engine gives confined hits their targets first, so that none is wasted.
        table: Array = np.arange(len(self))
        if self._after_two:
            rows = (self._after_two[lost] for lost in self.states)
            table = np.array([[[self.index[s] for s in row] for row in each] for each in rows])
        elif self._confined:
            table = self._steps(self._confined[0].lives, self._most[self._confined[0]])
        free = np.arange(self._most[HitType(self.line.whole)] + 1)
        for axis, hit_type in enumerate(self._confined, start=1):
            if hit_type.overflows:
                left = np.array([(hit_type.lives & ~lost).bit_count() for lost in self.states])
                over = (np.arange(self._most[hit_type] + 1) - left[:, None]).clip(0)
                others = [each for each in range(1, table.ndim + 1) if each != axis]
                free = free + np.expand_dims(over, others)
        steps = self._steps(self.line.whole, int(free.max()))
        found: Array = steps[table[..., None], free].reshape(len(self), -1)
        return found

    @cached_property
    def _settled(self) -> Array:
        """The same, once passengers have gone down with their ships."""
        sunk = np.array([self.index[self.line.sunk(lost)] for lost in self.states])
        found: Array = sunk[self._after]
        return found

    def chances(self, volley: Volley) -> list[Array]:
        """For each salvo, of each number of hits of each type."""
        for salvo in volley:
            if salvo not in self._chances:
                self._chances[salvo] = hits.joint(salvo, self._most).ravel()
        return [self._chances[salvo] for salvo in volley]

    def suffer(self, states: Array, volleys: Sequence[list[Array]], which: Array) -> Array:
        """For each of these states, with the volley that it meets: the chance of each next."""
        count, width = len(states), len(self)
        rows: Array = np.arange(count)
        weights: Array = np.ones(count)
        depth, miss = max(1, *map(len, volleys)), np.eye(1, self.width)[0]
        for place in range(depth):
            chances = np.array([each[place] if place < len(each) else miss for each in volleys])
            possible = np.flatnonzero(chances.any(axis=0))
            table = self._after if place < depth - 1 else self._settled
            cells = table[:, possible][states] + (rows * width)[:, None]
            flow = chances[:, possible][which[rows]]
            flow = flow * weights[:, None] if place else flow
            found = np.bincount(cells.ravel(), flow.ravel(), count * width).reshape(count, width)
            if place < depth - 1:
                rows, states = found.nonzero()
                weights = found[rows, states]
        return found


def _hit(lost: int, targets: int) -> int:
    return lost | (left := targets & ~lost) & -left
