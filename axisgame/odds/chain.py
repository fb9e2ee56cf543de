"""A battle in which any hit can fall on any unit, so that a side's state is how many it has lost.

Chance flows over the grid of both sides' losses. No cell feeds another on its own anti-diagonal,
and a cell's outflow is an outer product of the two sides' hits, so a diagonal is one matrix product.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from axisgame.odds.lineup import Line

Array = NDArray[Any]

# Cells less likely than this are passed over. A million of them would not reach 1e-11.
NEGLIGIBLE = 1e-17


def suits(line: Line) -> bool:
    return not any(life.strikes_first or life.ships_only or life.aboard for life in line)


def standing(line: Line) -> Array:
    """For each state, which lives are left."""
    return np.arange(len(line) + 1)[:, None] <= np.arange(len(line))


def with_die(hits: Array, chance: float) -> Array:
    """The chances of each number of hits after one more die. The last means that many or more."""
    more = hits * (1 - chance)
    more[..., 1:] += hits[..., :-1] * chance
    more[..., -1] += hits[..., -1] * chance
    return more


def _hits(line: Line, most: int) -> Array:
    """For each number lost, the chance that those left score 0 to `most` hits."""
    table = np.zeros((len(line) + 1, most + 1))
    row = np.ones(1)
    table[-1, 0] = 1
    for lost in reversed(range(len(line))):
        life = line[lost]
        for _ in range(life.dice):
            row = np.convolve(row, (1 - life.chance, life.chance))
        if len(row) > most + 1:
            row[most] = row[most:].sum()
            row = row[: most + 1]
        table[lost, : len(row)] = row
    # Products of smaller numbers would be subnormal, which is slow.
    table[table < 1e-40] = 0
    return table


def _shifted(hits: Array) -> tuple[Array, Array]:
    """By losses and by enemies left: the hits as enemy states, and the chance to kill them all."""
    most = hits.shape[1] - 1
    padded = np.hstack([np.zeros((len(hits), most)), hits])
    return sliding_window_view(padded, most + 1, axis=1), hits[:, ::-1].cumsum(axis=1)[:, ::-1]


def fight(attackers: Line, defenders: Line, bombardment: tuple[float, ...]) -> Array:
    """The chance of ending with each pair of losses."""
    n, m = len(attackers), len(defenders)
    grid = np.zeros((n + 1, m + 1))
    if not (n and m):
        grid[0, 0] = 1
        return grid
    attack, defence = _hits(attackers, m), _hits(defenders, n)
    opening = attack[0]
    for shot in bombardment:
        opening = with_die(opening, shot)
    grid += np.outer(defence[0], opening)

    # A round with no hit is fought again; where there can be no other, the battle ends.
    moves = 1 - np.outer(attack[:-1, 0], defence[:-1, 0])
    repeats = np.divide(1, moves, out=np.zeros_like(moves), where=moves > 0)
    (attacks, clears), (defences, repels) = _shifted(attack), _shifted(defence)
    for lost in range(n + m - 1):
        i = np.arange(max(0, lost - m + 1), min(n - 1, lost) + 1)
        rounds = grid[i, lost - i] * repeats[i, lost - i]
        (likely,) = (rounds > NEGLIGIBLE).nonzero()
        if not len(likely):
            continue
        i = i[likely]
        j = lost - i
        top, left, ours, theirs = i[0], j[-1], n - i, m - j
        down, across = defences[j, ours, top:], attacks[i, theirs, left:]
        down[:, -1], across[:, -1] = repels[j, ours], clears[i, theirs]
        down *= rounds[likely, None]
        grid[top:, left:] += down.T @ across
    grid[:-1, :-1] *= moves <= 0
    return grid
