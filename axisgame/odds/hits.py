"""The chance of each number of hits from some dice."""

from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axisgame.core.dice import Throw

Array = NDArray[Any]

# Positions less likely than this are passed over. The largest battle has 250,000.
NEGLIGIBLE = 1e-15
_ONE = np.ones(1)


class HitType(NamedTuple):
    """What a hit can fall on, among the lives of one line."""

    lives: int
    overflows: bool = False  # once those are gone it falls on any other


class Dice(NamedTuple):
    """Like dice. A type with no lives is a miss."""

    number: int
    chance: float
    hit_type: HitType
    sure: int = 0
    wide_chance: float = 0.0  # of a hit of the second type instead
    wide_type: HitType = HitType(0)


Salvo = tuple[Dice, ...]  # casualties are picked after each
Volley = tuple[Salvo, ...]


def faces(throw: Throw) -> tuple[float, float]:
    """The chance that one die hits, and that it hits only as a wide shot."""
    hit = sum(map(throw.is_hit, range(1, throw.sides + 1)))
    wide = max(0, min(throw.wide, throw.sides) - throw.need)
    return (hit - wide) / throw.sides, wide / throw.sides


@lru_cache(maxsize=4096)
def binomial(number: int, chance: float) -> Array:
    """
    >>> binomial(2, 0.5).tolist()
    [0.25, 0.5, 0.25]
    """
    if number < 2:
        return np.array([1 - chance, chance] if number else [1.0])
    return np.convolve(binomial(number // 2, chance), binomial(number - number // 2, chance))


@lru_cache(maxsize=4096)
def total(salvo: Salvo, most: int) -> Array:
    """Of 0 to `most` hits of any type. The last means that many or more."""
    row, sure, found = _ONE, 0, np.zeros(most + 1)
    for dice in salvo:
        more = binomial(dice.number, dice.chance + dice.wide_chance)
        row, sure = more if row is _ONE else np.convolve(row, more), sure + dice.sure
    room = max(0, most - sure)
    found[sure : sure + min(room, len(row))] = row[:room]
    if len(row) > room:
        found[most] = row[room:].sum()
    return found


def joint(salvo: Salvo, most: dict[HitType, int]) -> Array:
    """Of each number of hits of each type, with an axis for each."""
    plain = [dice for dice in salvo if not dice.wide_chance]
    rows = (total(tuple(d for d in plain if d.hit_type == each), n) for each, n in most.items())
    found: Array = reduce(np.multiply.outer, rows)
    axes = {hit_type: axis for axis, hit_type in enumerate(most)}
    for dice in salvo:
        for _ in range(dice.number if dice.wide_chance else 0):
            before, found = found, found * (1 - dice.chance - dice.wide_chance)
            for each, chance in (dice.hit_type, dice.chance), (dice.wide_type, dice.wide_chance):
                found += chance * (_one_more(before, axes[each]) if chance else before)
    return found


def _one_more(hits: Array, axis: int) -> Array:
    more = np.zeros_like(hits)
    before, after = hits.swapaxes(0, axis), more.swapaxes(0, axis)
    after[1:] = before[:-1]
    after[-1] += before[-1]
    return more
