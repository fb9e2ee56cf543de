"""A battle in which any hit can fall on any unit, so that a side's state is how many it has lost.

Chance flows over the grid of both sides' losses. No cell feeds another on its own anti-diagonal,
and a cell's outflow is the outer product of both sides' hits: a diagonal is one matrix product.
"""

from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from axisgame.core.dice import ANY_TARGET
from axisgame.odds.lineup import Line

Array = NDArray[Any]

# Cells less likely than this are passed over. The largest grid has 250,000.
NEGLIGIBLE = 1e-15


def suits(line: Line, enemy: Line) -> bool:
    lives = (*line, *enemy)
    if any(life.fire.first or life.cases or life.aboard for life in lives):
        return False
    return all(
        life.takes(only)
        for side, targets in ((line, enemy), (enemy, line))
        for only in {life.fire.only for life in side} - {ANY_TARGET}
        for life in targets
    )


def alive(line: Line) -> Array:
    """For each state, which lives are left."""
    return np.arange(len(line) + 1)[:, None] <= np.arange(len(line))


def with_die(hits: Array, chance: float) -> Array:
    """The chances of each number of hits after one more die. The last means that many or more."""
    more = hits * (1 - chance)
    more[..., 1:] += hits[..., :-1] * chance
    more[..., -1] += hits[..., -1] * chance
    return more


def shelled(start: Array, shots: tuple[float, ...]) -> Array:
    """The chance of each number lost after shots that draw no reply."""
    return reduce(with_die, shots, start)


def _hits(line: Line, most: int) -> Array:
    """For each number lost, the chance that those left score 0 to `most` hits."""
    table = np.zeros((len(line) + 1, most + 1))
    row = np.ones(1)
    table[-1, 0] = 1
    for lost in reversed(range(len(line))):
        fire = line[lost].fire
        for _ in range(fire.dice):
            row = np.convolve(row, (1 - fire.chance, fire.chance))
        if len(row) > most + 1:
            row[most] = row[most:].sum()
            row = row[: most + 1]
        table[lost, : len(row)] = row
    # Products of smaller numbers would be subnormal, which is slow.
    table[table < 1e-40] = 0
    return table


class _Fire:
    """One side's hits, laid out so that those of a diagonal's cells are a slice, not a copy."""

    def __init__(self, hits: Array) -> None:
        self._most = most = hits.shape[1] - 1
        padded = np.hstack([np.zeros((len(hits), most)), hits])
        self._shifted = sliding_window_view(padded.ravel(), most + 1)
        self._at_least = hits[:, ::-1].cumsum(axis=1)[:, ::-1].ravel()

    def outcomes(self, lost: int, killed: int, cells: int) -> Array:
        """For cells from (lost, killed), each with one more lost and one fewer killed: the chance
        of each number killed after a volley, from the last cell's number up."""
        left, fewest = self._most - killed, killed - cells + 1
        width = 2 * self._most + 1
        found: Array = self._shifted[lost * width + left :: width + 1][:cells, fewest:].copy()
        width = self._most + 1
        found[:, -1] = self._at_least[lost * width + left :: width + 1][:cells]
        return found


def fight(
    attackers: Line,
    defenders: Line,
    bombardment: tuple[float, ...],
    start: Array | None = None,
    negligible: float = NEGLIGIBLE,
) -> Array:
    """The chance of ending with each pair of losses; `start` has that of each earlier loss."""
    n, m = len(attackers), len(defenders)
    grid = np.zeros((n + 1, m + 1))
    start = np.eye(1, m + 1)[0] if start is None else start
    if not (n and m):
        grid[0] = start
        return grid
    attack, defence = _hits(attackers, m), _hits(defenders, n)
    if bombardment:
        opening = attack[0]
        for shot in bombardment:
            opening = with_die(opening, shot)
        for lost in start.nonzero()[0].tolist():
            hits = np.append(opening[: m - lost], opening[m - lost :].sum())
            grid[:, lost:] += np.outer(start[lost] * defence[lost], hits)
    else:
        grid[0] = start

    # A round with no hit is fought again; where there can be no other, the battle ends.
    moves = 1 - np.outer(attack[:, 0], defence[:, 0])
    repeats = np.divide(1, moves, out=np.zeros_like(moves), where=moves > 0).ravel()
    ours, theirs, cells = _Fire(attack), _Fire(defence), grid.ravel()
    for lost in range(n + m - 1):
        least, most = max(0, lost - m + 1), min(n - 1, lost)
        diagonal = slice(lost + least * m, lost + most * m + 1, m)
        rounds = cells[diagonal] * repeats[diagonal]
        if not (likely := (rounds > negligible).nonzero()[0].tolist()):
            continue
        rounds = rounds[likely[0] : likely[-1] + 1]
        top, bottom = least + likely[0], least + likely[-1]
        across = ours.outcomes(top, lost - top, len(rounds))
        down = theirs.outcomes(lost - bottom, bottom, len(rounds))[::-1] * rounds[:, None]
        grid[top:, lost - bottom :] += down.T @ across
    grid[:-1, :-1] *= moves[:-1, :-1] <= 0
    return grid
