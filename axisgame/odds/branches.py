"""Every way that the engine's own steps can go, with its chance.

The engine is run from one roll to the next, once for each result. Positions that come to be the
same are followed once, so that rounds which settle nothing make a loop.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from attrs import evolve, fields

from axisgame.core import agenda
from axisgame.core.dice import Dice, Throw
from axisgame.core.events import Event, EventKind
from axisgame.engine.combat import battles, fire, flak
from axisgame.engine.operations import Play
from axisgame.engine.side_games import SideStep
from axisgame.model.actions import Fight
from axisgame.model.state import State
from axisgame.odds import hits, single_battle
from axisgame.odds.battle_inputs import BattleInputs, Budget, TooIntricate
from axisgame.odds.hits import NEGLIGIBLE
from axisgame.odds.scoring import Joined, Scoring
from axisgame.rules.language.steps import SPENT

Landed = list[tuple[float, tuple[Throw, ...]]]

_POOLED = (fire.Salvo, fire.FreeSalvo, flak.RollFlak)  # only the total of their hits matters
_MOST_RESULTS = 2000  # of one roll
_MOST_STEPS = 20_000  # from one roll to the next, or in following a loop
_BRANCH, _UNIT = 0.35, 0.008  # the work of following one result, and more for each unit

_OTHER_FIELDS = [f.name for f in fields(State) if f.eq and f.name not in ("units", "battle")]
rest_of = attrgetter(*_OTHER_FIELDS)


class Position(NamedTuple):
    state: State
    joined: Joined | None = None  # known from the battle's first round


# As a round begins: None to follow its dice, no positions to stop there, or those that it leads to.
Shortcut = Callable[[State], Sequence[tuple[float, State]] | None]


class Branches:
    def __init__(
        self, inputs: BattleInputs, scoring: Scoring, shortcut: Shortcut, budget: Budget
    ) -> None:
        self._inputs, self._scoring, self._shortcut = inputs, scoring, shortcut
        self._budget, self._work = budget, 0.0
        self._positions: list[Position] = []
        self._like: dict[object, list[int]] = defaultdict(list)
        self._results: dict[tuple[tuple[Throw, ...], bool], Landed] = {}

    def ends(self, start: State) -> list[tuple[float, Position]]:
        """Where the battle is over or the shortcut stops."""
        self._work = _BRANCH + _UNIT * sum(len(start.at(r)) for r in self._inputs.regions)
        self._number(Play(start.copy(), Dice(0)), None)
        edges, last = list[tuple[int, int, float]](), list[int]()
        for number, (state, joined) in enumerate(self._positions):  # it grows meanwhile
            after = [(number, self._number(play, joined), p) for p, play in self._next(state)]
            edges += after
            last += [number] * (not after)
        chances = _settled(edges, last, len(self._positions))
        return [(chances[n], self._positions[n]) for n in last if chances[n] > NEGLIGIBLE]

    def _next(self, state: State) -> Iterator[tuple[float, Play]]:
        if single_battle.is_over(state):
            return
        step = state.agenda[0]
        if isinstance(step, agenda.RollStep):
            key = step.throws(state), isinstance(step, _POOLED)
            if key not in self._results:
                self._results[key] = results(*key)
            for chance, throws in self._results[key]:
                play = _past_first_step(state)
                if throws:
                    play.tell(Event(EventKind.ROLLED, "", throws[0].roller, throws=throws))
                step.landed(play, throws)
                yield chance, play
        elif (later := self._shortcut(state)) is not None:
            yield from ((chance, Play(each, Dice(0))) for chance, each in later)
        else:
            step.run(play := _past_first_step(state))
            yield 1.0, play

    def _number(self, play: Play, joined: Joined | None) -> int:
        """Of the position at the next roll or round."""
        self._budget.spend(self._work)
        self._advance(play)
        state = play.state
        if region := single_battle.round_begins(state):
            self._forget_the_count(state)
            if joined is None and region == self._inputs.region:
                joined = self._scoring.joined(state)
        units = tuple((u.id, u.damage) for r in self._inputs.regions for u in state.at(r))
        marked = state.battle and state.battle.marked
        like = self._like[units, marked, len(state.agenda)]
        for number in like:
            if (known := self._positions[number]).joined == joined and _same(known.state, state):
                return number
        like.append(len(self._positions))
        self._positions.append(Position(state, joined))
        return like[-1]

    def _forget_the_count(self, state: State) -> None:
        """Rounds that no rule and no plan tells apart are given one number."""
        assert state.battle
        most = max(2, state.rules.steady_round, self._inputs.plan.retreat_after) - 1
        if state.battle.quiet_rounds or state.battle.round > most:
            state.battle = evolve(state.battle, round=min(state.battle.round, most), quiet_rounds=0)
        if SPENT in state.counts:
            state.counts = {key: n for key, n in state.counts.items() if key != SPENT}

    def _advance(self, play: Play) -> None:
        state = play.state
        for _ in range(_MOST_STEPS):
            if play.dice.rolled or play.dice.drawn:
                break
            if single_battle.is_over(state) or single_battle.round_begins(state):
                return
            if not state.agenda:
                battles.fight(play, Fight(battles.ready(state)[0].region))
            elif isinstance(step := state.agenda[0], SideStep):
                break
            elif isinstance(step, agenda.RollStep):
                return
            elif asked := step.ask(state):
                play.asked = asked
                forced = asked.forced
                play.answer(
                    asked.default if forced else single_battle.answer(self._inputs, state, asked)
                )
            else:
                state.agenda = state.agenda[1:]
                step.run(play)
        raise TooIntricate


def _past_first_step(state: State) -> Play:
    play = Play(state.copy(), Dice(0))
    play.state.agenda = state.agenda[1:]
    return play


def _same(one: State, other: State) -> bool:
    return (one.battle, rest_of(one), one.units) == (other.battle, rest_of(other), other.units)


def _settled(edges: list[tuple[int, int, float]], last: list[int], count: int) -> list[float]:
    """The chance of coming to rest at each position, from the first."""
    flowing, found = np.eye(1, count)[0], np.zeros(count)
    if not edges:
        return [1.0]
    starts, ends, chances = map(np.array, zip(*edges, strict=True))
    for _ in range(_MOST_STEPS):
        found[last] += flowing[last]
        flowing = np.bincount(ends, flowing[starts] * chances, count)
        if flowing.sum() < NEGLIGIBLE:
            return [*found.tolist()]
    raise TooIntricate  # a loop with no way out, which the engine ends when it loses patience


def results(throws: tuple[Throw, ...], pooled: bool) -> Landed:
    """Each way for dice to land. Of those that come to the same, one stands for all."""
    found: dict[object, tuple[float, tuple[Throw, ...]]] = {frozenset(): (1.0, ())}
    for throw in throws:
        before, found, ways = found, {}, list(_ways(throw))
        if len(before) * len(ways) > _MOST_RESULTS * (20 if pooled else 1):
            raise TooIntricate
        for (key, (chance, earlier)), (share, landed) in product(before.items(), ways):
            if chance * share > NEGLIGIBLE:
                new = _totals(key, landed) if pooled else (key, landed.faces)
                so_far, such = found.get(new) or (0.0, (*earlier, landed))
                found[new] = so_far + chance * share, such
    return list(found.values())


def _totals(before: object, throw: Throw) -> object:
    assert isinstance(before, frozenset)
    totals, wide = dict(before), throw.wide and throw.wide_hits
    for only, count in ((throw.only, throw.hits - wide), (throw.wide_only, wide)):
        if count:
            totals[only] = totals.get(only, 0) + count
    return frozenset(totals.items())


def _ways(throw: Throw) -> Iterator[tuple[float, Throw]]:
    """Faces that hit alike are one result, and so are the same faces in another order."""
    sides = range(1, throw.sides + 1)
    alike = Counter[int]()
    for face in sides:
        alike[next(f for f in sides if _effect(throw, f) == _effect(throw, face))] += 1
    if len(alike) == 2:
        (one, _), (other, share) = alike.items()
        for n, chance in enumerate(hits.binomial(throw.count, share / throw.sides).tolist()):
            yield chance, evolve(throw, faces=(one,) * (throw.count - n) + (other,) * n)
        return
    if comb(throw.count + len(alike) - 1, throw.count) > _MOST_RESULTS:
        raise TooIntricate
    for faces in combinations_with_replacement(alike, throw.count):
        orders = factorial(throw.count) // prod(map(factorial, Counter(faces).values()))
        yield orders * prod(alike[face] / throw.sides for face in faces), evolve(throw, faces=faces)


def _effect(throw: Throw, face: int) -> object:
    return (throw.is_hit(face), throw.need < face <= throw.wide) if throw.need else face
