"""A battle with first strikes, hits that only ships can take, or passengers.

A side's state is the set of lives that it has lost, and only the sets that its order of loss can
reach are listed. Each attacking state is solved against all defending states at once.
"""

from collections.abc import Callable, Iterable

import numpy as np

from axisgame.model.units import Domain
from axisgame.odds.lineup import Line
from axisgame.odds.simple_battle import NEGLIGIBLE, Array, with_die


class Side:
    """The states of one side under the other's fire, each before all that it can lead to."""

    def __init__(self, line: Line, enemy: Line, shots: int = 0, starts: Iterable[int] = ()) -> None:
        """`shots` are those fired at it from the sea; `starts`, losses that it may begin with."""
        self.line = line
        # A volley is so many hits that only ships can take, and so many that anything can.
        confined = sum(life.dice for life in enemy if life.ships_only)
        free = shots + sum(life.dice for life in enemy) - confined
        self.most = {True: min(len(line), confined), False: min(len(line), free)}
        ships = sum(1 << i for i, life in enumerate(line) if life.domain is Domain.SEA)
        hulls = {life.hull: i for i, life in enumerate(line) if life.hull}
        berths = [(hulls[life.aboard], i) for i, life in enumerate(line) if life.aboard in hulls]

        def hit(targets: int) -> Callable[[int], int]:
            return lambda lost: lost | (left := targets & ~lost) & -left

        def sink(lost: int) -> int:
            return lost | sum(1 << rider for hull, rider in berths if lost >> hull & 1)

        self._moves = hit(ships * bool(self.most[True])), hit((1 << len(line)) - 1), sink
        found = {0, *starts}
        queue = list(found)
        for lost in queue:
            new = {move(lost) for move in self._moves} - found
            found |= new
            queue += new
        self.states = sorted(found, key=lambda lost: (lost.bit_count(), lost))

    def alive(self) -> Array:
        """For each state, which lives are left."""
        rows = [[not lost >> i & 1 for i in range(len(self.line))] for lost in self.states]
        return np.array(rows, dtype=bool)

    def after(self) -> Array:
        """By state, hits on ships and other hits: the next state."""
        index = {lost: number for number, lost in enumerate(self.states)}
        ship, other, sink = (np.array([index[m(s)] for s in self.states]) for m in self._moves)
        table = np.arange(len(self.states))
        # The engine gives confined hits their targets first, so that none is wasted.
        for step, most in ((ship, self.most[True]), (other, self.most[False])):
            layers = [table]
            for _ in range(most):
                layers.append(step[layers[-1]])
            table = np.stack(layers, axis=-1)
        settled: Array = sink[table]
        return settled

    def volleys(self, enemy: "Side", first: bool) -> Array:
        """By state: the chance of each pair of hit counts."""
        alive = self.alive()
        hits = {}
        for only, most in enemy.most.items():
            hits[only] = np.zeros((len(alive), most + 1))
            hits[only][:, 0] = 1
        for life, left in zip(self.line, alive.T, strict=True):
            for _ in range(life.dice * (life.strikes_first == first)):
                hits[life.ships_only][left] = with_die(hits[life.ships_only][left], life.chance)
        pairs: Array = hits[True][:, :, None] * hits[False][:, None, :]
        return pairs


def _flow(after: Array, volleys: Array, width: int) -> Array:
    """For each row of either table, the chance of each next state."""
    after, volleys = np.broadcast_arrays(after, volleys)
    cells = after + np.arange(len(after))[:, None, None] * width
    return np.bincount(cells.ravel(), volleys.ravel(), len(after) * width).reshape(-1, width)


def fight(
    attackers: Side, defenders: Side, bombardment: tuple[float, ...], start: Array | None = None
) -> Array:
    """The chance of ending in each pair of states; `start` has that of each defending one."""
    n, m = len(attackers.states), len(defenders.states)
    grid = np.zeros((n, m))
    grid[0] = np.eye(1, m)[0] if start is None else start
    if not (attackers.line and defenders.line):
        return grid
    ours, theirs = attackers.after(), defenders.after()
    first, second = attackers.volleys(defenders, True), attackers.volleys(defenders, False)
    replies = defenders.volleys(attackers, False)

    def volleys(state: int, main: Array) -> tuple[Array, Array, Array]:
        """The first strike and the main attack on the defenders, and the reply between them."""
        return (
            _flow(theirs, first[state], m),
            _flow(theirs, main, m),
            _flow(ours[state], replies, n),
        )

    if bombardment:
        opening = second[0]
        for shot in bombardment:
            opening = with_die(opening, shot)
        strike, attack, reply = volleys(0, opening)
        grid = (reply * (grid[0] @ strike)[:, None]).T @ attack

    # The last state has lost everything.
    for state in range(n - 1):
        if grid[state].sum() < NEGLIGIBLE:
            continue
        strike, attack, reply = volleys(state, second[state])
        unhurt = (strike * reply[:, state]) @ attack
        over = unhurt.diagonal() > 1 - 1e-12
        unhurt[over] = 0
        rounds = np.linalg.solve(np.eye(m) - unhurt.T, grid[state]).clip(0)
        grid[state] = rounds * over
        struck = (rounds * ~over) @ strike
        grid[state + 1 :] += (reply[:, state + 1 :] * struck[:, None]).T @ attack
    return grid
