"""A battle in which any hit can fall on any unit, so that a side's state is how many it has lost.

Chance flows over the grid of both sides' losses. No cell feeds another on its own anti-diagonal,
and a cell's outflow is the outer product of both sides' hits: a diagonal is one matrix product.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from axisgame.odds.hits import Array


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


def fight(grid: Array, attack: Array, defence: Array, stops: Array, negligible: float) -> None:
    """Move the chance of each pair of losses to where it ends.

    `attack` and `defence` have, for each number lost, the chance of each number of hits.
    """
    n, m = len(attack) - 1, len(defence) - 1
    # Products of smaller numbers would be subnormal, which is slow.
    attack, defence = attack * (attack > 1e-40), defence * (defence > 1e-40)
    # A round with no hit is fought again; where there can be no other, the battle ends.
    moves = (1 - np.outer(attack[:, 0], defence[:, 0])) * ~stops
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
    grid *= moves <= 0
