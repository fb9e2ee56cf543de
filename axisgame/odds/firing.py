"""The dice that one side throws, by round and by who is left on both sides.

The engine is asked for the side's shots. They say what they have `watched`, and one answer serves
for all the positions that are alike in that.
"""

from collections import defaultdict
from typing import NamedTuple

from attrs import evolve, frozen

from axisgame.core.dice import Targets, Throw
from axisgame.engine.combat import aim, fire, forces
from axisgame.engine.combat.aim import AIM, Shot, Varies, Watch
from axisgame.engine.stats import stat
from axisgame.engine.terms import SALVOS
from axisgame.model.state import State
from axisgame.model.units import Stat, Trait
from axisgame.odds import hits, lineup
from axisgame.odds.battle_inputs import Budget, TooIntricate
from axisgame.odds.hits import Dice, HitType, Volley
from axisgame.odds.lineup import Life, Line

_ASKING = 0.015  # the work of asking for one unit's shot


class Unforeseen(Exception):
    """The side fires in a way that the tables made so far do not allow for."""


class Stage(NamedTuple):
    """The fire after a first strike, or else the first strike itself."""

    first: bool = False
    fired: int = 0  # the last lives of those that have struck
    answered: Volley = ()  # rolled in the first strike, though its victims still fire


FIRST_STRIKE, NO_STRIKE = Stage(first=True), Stage()


class _Group(NamedTuple):
    """Units that fire alike."""

    lives: int  # their last
    first: bool
    answered: bool
    throw: Throw  # of one of them
    dice: Dice  # the same


@frozen
class Watched:
    """The lives of one line on which a side's fire depends."""

    counted: int = 0
    any_of: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.counted or self.any_of)

    def simplest(self, lost: int) -> int:
        """The fewest losses with which the fire is the same."""
        found = lost & self.counted
        for lives in self.any_of:
            found |= lives if lost & lives == lives else 0
        return found

    def __or__(self, other: "Watched") -> "Watched":
        counted = self.counted | other.counted
        return Watched(counted, frozenset(x for x in self.any_of | other.any_of if x & ~counted))


class _Answer(NamedTuple):
    """How a side fires in one position, and in all that are alike in what was watched there."""

    groups: list[_Group]
    own: Watched
    faced: Watched


class Firing:
    def __init__(
        self, state: State, attacking: bool, line: Line, enemy: Line, budget: Budget
    ) -> None:
        """`state` has the battle under way, with all of both lines in it."""
        self._state, self._attacking, self._budget = state, attacking, budget
        self._battle = forces.current(state)
        self.line, self.enemy = line, enemy
        self.own, self.faced = Watched(), Watched()
        self.most: dict[HitType, int] = {}  # hits in a volley
        self.strikes: set[int] = set()  # the rounds in which it may strike first
        self.varies = False
        self._groups: dict[tuple[int, int, int], list[_Group]] = {}
        self._volleys: dict[tuple[int, int, int, Stage], Volley] = {}
        self._rounds: dict[int, State] = {}
        self._answers: dict[tuple[int, int, int], _Answer] = {}
        self._throws: dict[tuple[object, ...], list[tuple[Throw, Dice]]] = {}
        self._watched: dict[Watch, int] = {}
        self.steady_round = self._steady_round()

    def _steady_round(self) -> int:
        """The first from which it fires alike in every round."""
        shelled = self._attacking and self._battle.bombarding
        return max(self._state.rules.steady_round, 2 if shelled else 1)

    def foresee(self, rounds: set[int]) -> None:
        """Try the likeliest positions, so that little is found out when tables have been made."""
        for number in rounds:
            self._firing(0, 0, number)
        for lives in self.own.any_of:
            self._firing(lives, 0, max(rounds))
        for lives in self.faced.any_of:
            self._firing(0, lives, max(rounds))

    def volley(self, lost: int, faced: int, number: int, stage: Stage = NO_STRIKE) -> Volley:
        """After these losses, and the `simplest` of the enemy's, in the round of that number."""
        key = lost, faced, min(number, self.steady_round), stage
        if (found := self._volleys.get(key)) is None:
            groups = self._firing(lost, faced, number)
            if stage.first:
                found = self._salvos(
                    [g for g in groups if g.first and not g.answered], lost, number
                )
            else:
                found, out = stage.answered, lost | stage.fired
                for answered in (False, True):
                    found += self._salvos(
                        [g for g in groups if g.answered == answered], out, number
                    )
            self._volleys[key] = found = self._joined(found)
        return found

    def after_strike(self, lost: int, faced: int, number: int) -> Stage:
        groups = [g for g in self._firing(lost, faced, number) if g.first and g.lives & ~lost]
        answered = self._salvos([g for g in groups if g.answered], lost, number)
        return Stage(False, sum(group.lives for group in groups), answered)

    def reach(self, lost: int, faced: int, number: int) -> int:
        """The enemy's lives that it can hit."""
        found = 0
        for group in self._firing(lost, faced, number):
            if group.lives & ~lost:
                hit_type, wide = group.dice.hit_type, group.dice.wide_type
                found |= self.enemy.whole if hit_type.overflows else hit_type.lives | wide.lives
        return found

    def _joined(self, volley: Volley) -> Volley:
        """The order of hits that can fall on anything does not matter."""
        free = HitType(self.enemy.whole)
        if len(volley) > 1 and all(
            d.hit_type == free and not d.wide_chance for s in volley for d in s
        ):
            return (sum(volley, ()),)
        return volley

    def _salvos(self, groups: list[_Group], lost: int, number: int) -> Volley:
        left = [(g, n) for g in groups if (n := (g.lives & ~lost).bit_count() * g.throw.count)]
        if not left:
            return ()
        if not self._pools():
            return (tuple([Dice(n, *group.dice[1:]) for group, n in left]),)
        throws = [evolve(group.throw, count=n) for group, n in left]
        salvos = fire.as_salvos(self._in_round(number), throws)
        return tuple(
            tuple(d for d in map(self._dice, each) if d.hit_type.lives or d.wide_chance)
            for each in salvos
        )

    def _pools(self) -> bool:
        return bool(self._state.rules.on(SALVOS))

    def _dice(self, throw: Throw) -> Dice:
        chance, wide = hits.faces(throw)
        hit_type = self._hit_type(throw.only)
        second = self._hit_type(throw.wide_only) if wide else HitType(0)
        chance, wide = chance * bool(hit_type.lives), wide * bool(second.lives)
        return Dice(throw.count, chance, hit_type, throw.sure, wide, second)

    def _hit_type(self, only: Targets) -> HitType:
        if not only.air_first:
            return HitType(self.enemy.taking(only))
        rest, aircraft = map(self.enemy.taking, (only._replace(air_first=False), aim.AIRCRAFT))
        if not aircraft or aircraft == rest == self.enemy.whole:
            return HitType(rest)
        if rest != self.enemy.whole:
            raise TooIntricate
        return HitType(aircraft, overflows=True)

    def _in_round(self, number: int) -> State:
        if number not in self._rounds:
            self._rounds[number] = state = self._state.copy()
            state.battle = evolve(self._battle, round=number)
        return self._rounds[number]

    def _firing(self, lost: int, faced: int, number: int) -> list[_Group]:
        key = self.own.simplest(lost), faced, min(number, self.steady_round)
        if (found := self._groups.get(key)) is None:
            # From full strength, take only the losses that the answers so far have depended on.
            own, enemy, asked, losses = Watched(), Watched(), None, (0, 0)
            while losses != asked:
                found, *watched = self._answer(*(asked := losses), key[2])
                own, enemy = own | watched[0], enemy | watched[1]
                losses = own.simplest(lost), enemy.simplest(faced)
            assert found is not None
            self._groups[self.own.simplest(lost), *key[1:]] = found
        return found

    def _answer(self, lost: int, faced: int, number: int) -> _Answer:
        if (found := self._answers.get((lost, faced, number))) is None:
            state = self._in_round(number)
            if gone := self.line.units(lost) + self.enemy.units(faced):
                (state := state.copy()).lift(self._battle.region, gone)
            shots = self._shots(state)
            found = _Answer(self._grouped(state, shots), *self._watches(shots))
            self._answers[lost, faced, number] = found
            if self._learn(found, number):
                raise Unforeseen
        return found

    def _shots(self, state: State) -> list[Shot]:
        self._budget.spend(_ASKING * len(self.line) * bool(state.rules.on(AIM)))
        return aim.side_shots(state, self._attacking)

    def _bombardment(self, state: State) -> list[Shot]:
        battle, early = forces.current(state), state.rules.with_trait[Trait.BOMBARDS_FIRST]
        ships = battle.bombarding if self._attacking and battle.round == 1 else ()
        return [Shot(s, stat(state, s, Stat.BOMBARD), first=s.kind in early) for s in ships]

    def _grouped(self, state: State, shots: list[Shot]) -> list[_Group]:
        like: dict[tuple[object, ...], tuple[Shot, list[int]]] = {}
        places, region = self.line.places, self._battle.region
        # Ships that bombard have lives beyond the line's, which are never lost.
        for place, s in enumerate([*self._bombardment(state), *shots], start=len(self.line)):
            key = s.unit.owner, s.unit.kind, s.need, s.dice, s.only, s.wide, s.wide_only
            life = places[s.unit.id][-1] if s.unit.id in places else 1 << place
            like.setdefault((*key, s.first, s.answered), (s, []))[1].append(life)
        found = []
        for alike, (shot, lives) in like.items():
            if alike not in self._throws or shot.wide > shot.need:
                throws = aim.as_throws(state, region, [shot])
                if shot.wide > shot.need:
                    targets = lineup.targets(state, region, not self._attacking)
                    throws = aim.aimed_at(state, throws, targets)
                self._throws[alike] = [(throw, self._dice(throw)) for throw in throws]
            for throw, dice in self._throws[alike]:
                if dice.chance or dice.wide_chance:
                    found.append(_Group(sum(lives), shot.first, shot.answered, throw, dice))
        return found

    def _watches(self, shots: list[Shot]) -> tuple[Watched, Watched]:
        """Of its own line, and of the enemy's."""
        found = [Watched(), Watched()]
        for watch in {watch for shot in shots for watch in shot.watches}:
            lives = self._lives_of(watch)
            found[watch.enemy] |= (
                Watched(lives) if watch.counted else Watched(0, frozenset({lives}))
            )
        for wide_only in {shot.wide_only for shot in shots if shot.wide > shot.need}:
            # The engine narrows a wide shot by the targets that are left.
            prey, lasts = self.enemy.taking(wide_only), self.enemy.where(lambda life: life.last)
            found[True] |= Watched(0, frozenset({lasts & prey, lasts & ~prey}))
        self.varies |= any(shot.varies for shot in shots)
        if any(shot.varies is Varies.WITH_DAMAGE for shot in shots):
            if any(len(side) > len(side.places) for side in (self.line, self.enemy)):
                raise TooIntricate  # damage changes in the middle of a round
        return found[False], found[True]

    def _lives_of(self, watch: Watch) -> int:
        def matters(life: Life) -> bool:
            if not watch.counted:
                return life.fights and life.kind in watch.kinds
            return life.last and bool(watch.kinds & {life.kind, *(u.kind for u in life.cargo)})

        if watch not in self._watched:
            self._watched[watch] = (self.enemy if watch.enemy else self.line).where(matters)
        return self._watched[watch]

    def _learn(self, answer: _Answer, number: int) -> bool:
        """Note what it shows. True if tables that have been made would not allow for that."""
        before = self.faced, {*self.strikes}, {**self.most}
        if (own := self.own | answer.own) != self.own:
            self.own, self._groups = own, {}
        self.faced |= answer.faced
        counts: dict[HitType, int] = defaultdict(int)
        for group in answer.groups:
            for hit_type in {group.dice.hit_type, group.dice.wide_type} - {HitType(0)}:
                counts[hit_type] += group.lives.bit_count() * group.throw.count
            if group.first:
                self.strikes.add(number)
        for hit_type, count in counts.items():
            lives = len(self.enemy) if hit_type.overflows else hit_type.lives.bit_count()
            self.most[hit_type] = max(min(count, lives), self.most.get(hit_type, 0))
        return before != (self.faced, self.strikes, self.most)


class RoughFiring(Firing):
    """Each unit keeps its value of round 2 at full strength, and can hit anything."""

    def _shots(self, state: State) -> list[Shot]:
        # A rule that helps only so many helps the first listed, so those are the last to fall.
        units = [unit for unit, _ in self.line.each(self.line.fighters)][::-1]
        shots = aim.side_shots(self._in_round(2), self._attacking, units)
        return [Shot(shot.unit, shot.need, shot.dice) for shot in shots]

    def _steady_round(self) -> int:
        return min(2, super()._steady_round())

    def _pools(self) -> bool:
        return super()._pools() and self._state.rules.steady_round <= 2
