"""A battle with first strikes, hits that only some units can take, or passengers.

A side's state is the set of lives that it has lost, and only the sets that its order of loss can
reach are listed. Each attacking state is solved against all defending states at once.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from math import prod

import numpy as np

from axisgame.odds.battle_inputs import TooIntricate
from axisgame.odds.lineup import Line
from axisgame.odds.simple_battle import NEGLIGIBLE, Array, with_die

_FREE = 2  # the sort of hit that any life can take; the two before it are confined
_MOST_STEPS = 400_000  # in listing a side's states: about half a second


class Side:
    """The states of one side under the other's fire, each before all that it can lead to."""

    def __init__(self, line: Line, enemy: Line, shots: int = 0, starts: Iterable[int] = ()) -> None:
        """`shots` are those fired at it from the sea; `starts`, losses that it may begin with."""
        self.line, self._all = line, (1 << len(line)) - 1
        fires = [life.cases or (life.fire,) for life in enemy]
        masks = {
            only: sum(1 << i for i, life in enumerate(line) if life.takes(only))
            for only in {fire.only for each in fires for fire in each if fire.dice}
        }
        if len(confined := sorted(set(masks.values()) - {0, self._all})) > _FREE:
            raise TooIntricate
        self._masks = [*confined, 0, 0][:_FREE]
        # A volley is so many hits of each sort. Dice with nothing to hit are of none.
        self.sorts = {o: [*self._masks, self._all].index(m) for o, m in masks.items() if m}
        self.most = [0, 0, shots]
        for each in fires:
            for sort in {self.sorts.get(fire.only) for fire in each if fire.dice}:
                if sort is not None:
                    self.most[sort] += max(fire.dice for fire in each)
        self.most = [min(len(line), most) for most in self.most]
        hulls = {life.hull: i for i, life in enumerate(line) if life.hull}
        self._berths = [(hulls[x.aboard], i) for i, x in enumerate(line) if x.aboard in hulls]
        found = {0, *starts}
        queue, self._confined = list(found), dict[int, list[list[int]]]()
        for lost in queue:
            new = {self._sink(lost), *(_hit(lost, mask) for mask in (self._masks[0], self._all))}
            if self.most[1]:
                self._confined[lost] = rows = self._after_both(lost)
                new.update(*rows)
                if len(found) * len(rows) * len(rows[0]) > _MOST_STEPS:
                    raise TooIntricate
            queue += new - found
            found |= new
        self.states = sorted(found, key=lambda lost: (lost.bit_count(), lost))

    def _sink(self, lost: int) -> int:
        return lost | sum(1 << rider for hull, rider in self._berths if lost >> hull & 1)

    def _after_both(self, lost: int) -> list[list[int]]:
        """By the hits of each confined sort: the first lives such that as many count as can."""
        (one, other), rows, start = self._masks, [], lost
        for hits in range(self.most[0] + 1):
            row = [lost]
            for _ in range(self.most[1]):
                # A hit of the first sort may give up a target that both sorts can take.
                spare = (row[-1] & ~start & ~other).bit_count() < hits
                row.append(_hit(row[-1], one | other if spare else other))
            rows.append(row)
            lost = _hit(lost, one)
        return rows

    def alive(self) -> Array:
        """For each state, which lives are left."""
        return self._alive

    @cached_property
    def _alive(self) -> Array:
        rows = [[not lost >> i & 1 for i in range(len(self.line))] for lost in self.states]
        return np.array(rows, dtype=bool)

    def has(self, watcher: "Side") -> Array:
        """For each state, whether a unit is left that a side's fire depends on."""
        kinds = {kind for life in watcher.line for kind in life.watches}
        such = np.array([life.counts and life.kind in kinds for life in self.line], dtype=bool)
        found: Array = self._alive @ such
        return found

    @cached_property
    def after(self) -> Array:
        """By state and volley: the next state."""
        index = {lost: number for number, lost in enumerate(self.states)}

        def repeated(table: Array, sort: int, mask: int) -> Array:
            step, layers = np.array([index[_hit(s, mask)] for s in self.states]), [table]
            for _ in range(self.most[sort]):
                layers.append(step[layers[-1]])
            return np.stack(layers, axis=-1)

        # The engine gives confined hits their targets first, so that none is wasted.
        if self.most[1]:
            table = np.array([[index[s] for r in self._confined[x] for s in r] for x in index])
        else:
            table = repeated(np.arange(len(index)), 0, self._masks[0])
        sink = np.array([index[self._sink(lost)] for lost in self.states])
        settled: Array = sink[repeated(table, _FREE, self._all)].reshape(len(index), -1)
        return settled

    @property
    def size(self) -> int:
        """How many different volleys it can take."""
        return prod(most + 1 for most in self.most)

    def volleys(
        self, enemy: "Side", first: bool, faced: bool, shots: tuple[float, ...] = ()
    ) -> Array:
        """By state: the chance of each volley, if it has `faced` a unit that it watches for."""
        alive, beside = self._alive, self.has(self)
        hits = [np.eye(1, most + 1).repeat(len(alive), axis=0) for most in enemy.most]
        hits[_FREE] = reduce(with_die, shots, hits[_FREE])
        for life, left in zip(self.line, alive.T, strict=True):
            for ours in (False, True) if life.cases else (False,):
                fire, rows = life.fire_if(ours, faced), left
                if fire.dice and fire.first == first and fire.only in enemy.sorts:
                    rows = left & (beside == ours) if life.cases else left
                    such = hits[enemy.sorts[fire.only]]
                    for _ in range(fire.dice):
                        such[rows] = with_die(such[rows], fire.chance)
        joint: Array = np.einsum("si,sj,sk->sijk", *hits).reshape(len(alive), -1)
        return joint

    def is_answered(self, faced: bool) -> bool:
        """Whether what its first strike hits still fires."""
        fires = (life.fire_if(ours, faced) for life in self.line for ours in (False, True))
        if len(found := {fire.answered for fire in fires if fire.first}) > 1:
            raise TooIntricate
        return any(found)

    def shelled(self, start: Array, shots: tuple[float, ...]) -> Array:
        """The chance of each state after shots that draw no reply."""
        if not shots:
            return start
        volley = np.zeros(self.size)
        volley[: self.most[_FREE] + 1] = reduce(with_die, shots, np.eye(1, self.most[_FREE] + 1)[0])
        found: Array = start @ _flow(self.after, volley, len(start))
        return found


def _hit(lost: int, targets: int) -> int:
    return lost | (left := targets & ~lost) & -left


def _flow(after: Array, volleys: Array, width: int) -> Array:
    """For each row of either table, the chance of each next state."""
    after, volleys = np.broadcast_arrays(after, volleys)
    cells = after + np.arange(len(after))[:, None] * width
    return np.bincount(cells.ravel(), volleys.ravel(), len(after) * width).reshape(-1, width)


class _Rounds:
    """What a round does to one attacking state, against every defending state."""

    def __init__(self, attackers: Side, defenders: Side) -> None:
        self._ours, self._theirs = attackers, defenders
        self._n, self._m = len(attackers.states), len(defenders.states)
        # Whether each state of a side has what the other side watches for.
        self._seen, self._faced = attackers.has(defenders).tolist(), defenders.has(attackers)
        cases, met = sorted({*self._seen}), sorted({*self._faced.tolist()})
        self._first = {f: attackers.volleys(defenders, True, f) for f in met}
        self._main = {f: attackers.volleys(defenders, False, f) for f in met}
        self._ambush = {s: defenders.volleys(attackers, True, s) for s in cases}
        self._replies = {s: defenders.volleys(attackers, False, s) for s in cases}
        self._we_reply = {s: defenders.is_answered(s) for s in cases}
        self._they_reply = np.where(self._faced, *map(attackers.is_answered, (True, False)))
        if any(self._we_reply.values()) and any(life.aboard for life in attackers.line):
            raise TooIntricate  # passengers would be targets until their ship had gone
        self._attack, self._reply = lru_cache(32)(self._attack_by), lru_cache(32)(self._reply_on)

    def _on_defenders(self, volleys: dict[bool, Array], state: int) -> Array:
        rows = [each[state] for each in volleys.values()]
        chances = np.stack(rows)[self._faced.astype(int)] if len(rows) > 1 else rows[0]
        return _flow(self._theirs.after, chances, self._m)

    def _attack_by(self, state: int, shots: tuple[float, ...]) -> Array:
        main = self._main
        if shots:
            main = {f: self._ours.volleys(self._theirs, False, f, shots) for f in main}
        return self._on_defenders(main, state)

    def _reply_on(self, state: int, seen: bool) -> Array:
        return _flow(self._ours.after[state], self._replies[seen], self._n)

    def parts(self, state: int, shots: tuple[float, ...] = ()) -> "_Round":
        seen = self._seen[state]
        ambush = self._ambush[seen]
        if (ambush[:, 0] == 1).all():
            struck = {state: np.ones(self._m)}
        else:
            chances = _flow(self._ours.after[state], ambush, self._n)
            struck = {
                left: chances[:, left] for left in np.flatnonzero(chances.any(axis=0)).tolist()
            }
        ways = []
        for left, chance in struck.items():
            firing = state if self._we_reply[seen] else left
            ways.append(
                (chance, self._reply(left, self._seen[firing]), self._attack(firing, shots))
            )
        return _Round(self._on_defenders(self._first, state), self._they_reply, ways)


class _Round:
    """For each result of the defenders' first strike: its chance, their reply, and the attack."""

    def __init__(
        self, strike: Array, answered: Array, ways: list[tuple[Array, Array, Array]]
    ) -> None:
        self._strike, self._answered, self._ways = strike, answered, ways

    def unhurt(self, state: int) -> Array:
        """From each defending state to each, with the attackers as they were."""
        chance, reply, attack = self._ways[0]
        spared = reply[:, state]
        missed = np.where(self._answered[:, None], spared[:, None], spared)
        found: Array = (self._strike * missed * chance[:, None]) @ attack
        return found

    def outcome(self, start: Array, beyond: int) -> Array:
        """The chance of each pair of states, from an attacking state on."""
        found, answered = np.zeros(1), self._answered
        for chance, reply, attack in self._ways:
            weight, reply = start * chance, reply[:, beyond:]
            struck = (reply * ((weight * ~answered) @ self._strike)[:, None]).T
            if answered.any():
                struck = struck + (reply * (weight * answered)[:, None]).T @ self._strike
            found = found + struck @ attack
        return found


def fight(
    attackers: Side, defenders: Side, bombardment: tuple[float, ...], start: Array | None = None
) -> Array:
    """The chance of ending in each pair of states; `start` has that of each defending one."""
    n, m = len(attackers.states), len(defenders.states)
    grid = np.zeros((n, m))
    grid[0] = np.eye(1, m)[0] if start is None else start
    if not (attackers.line and defenders.line):
        return grid
    rounds = _Rounds(attackers, defenders)
    if bombardment:
        grid = rounds.parts(0, bombardment).outcome(grid[0], 0)

    # The last state has lost everything.
    for state in range(n - 1):
        if grid[state].sum() < NEGLIGIBLE:
            continue
        unhurt = (each := rounds.parts(state)).unhurt(state)
        over = unhurt.diagonal() > 1 - 1e-12
        unhurt[over] = 0
        fought = np.linalg.solve(np.eye(m) - unhurt.T, grid[state]).clip(0)
        grid[state] = fought * over
        grid[state + 1 :] += each.outcome(fought * ~over, state + 1)
    return grid
