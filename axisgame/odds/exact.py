"""Exact odds: the engine's own steps say who reaches the first round, and arithmetic the rest."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from attrs import evolve

from axisgame.engine.combat import forces, retreat
from axisgame.engine.combat.rounds import OfferRetreat
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.odds import influences, lineup, plug_ins, sampling, single_battle
from axisgame.odds.battle_inputs import BattleInputs, Budget, TooIntricate, TooSlow
from axisgame.odds.branches import Branches, Position, rest_of
from axisgame.odds.firing import Firing
from axisgame.odds.lineup import Line
from axisgame.odds.result import Ending, Outcomes
from axisgame.odds.rounds import End, Fight, Leaving, Starts
from axisgame.odds.scoring import Scoring
from axisgame.odds.second_wave import SecondWave

_FOLLOWING = 5  # about the work of following every roll, for the square of attackers by defenders


class _Varies(Exception):
    """A rule has read something in which positions that were taken as alike may differ."""


def outcomes(inputs: BattleInputs, budget: Budget) -> Outcomes:
    """Raises TooIntricate or TooSlow if the battle has to be sampled."""
    if not all(influences.are_known(inputs.state, region) for region in inputs.regions):
        raise TooIntricate
    return SecondWave(inputs).after(_one_wave(inputs, budget), lambda wave: outcomes(wave, budget))


def _one_wave(inputs: BattleInputs, budget: Budget) -> Outcomes:
    with suppress(TooIntricate):
        with suppress(_Varies):
            return _Calculation(inputs, budget).outcomes()
        return _Calculation(inputs, budget, merging=False).outcomes()
    return by_every_roll(inputs, budget)


def by_every_roll(inputs: BattleInputs, budget: Budget) -> Outcomes:
    """With none of the arithmetic, which is slow but allows for anything that the engine does."""
    return _Calculation(inputs, budget, arithmetic=False).outcomes()


class _Force:
    """Both sides as a round begins, and the positions that are the same but for losses."""

    def __init__(self, state: State, keep_land: bool, budget: Budget) -> None:
        self.state, self.battle = state, forces.current(state)
        self._keep_land, region = keep_land, self.battle.region
        self.ours = ours = lineup.line_up(state, region, True, keep_land)
        self.theirs = theirs = lineup.line_up(state, region, False)
        self._units = {unit.id: unit for unit in state.at(region)}
        attack = Firing(state, True, ours, theirs, budget)
        self.fight = Fight(attack, Firing(state, False, theirs, ours, budget), budget)
        self.starts: Starts = defaultdict(float)

    @property
    def varies(self) -> bool:
        return self.fight.attack.varies or self.fight.defence.varies

    def losses_in(self, state: State) -> tuple[int, int] | None:
        """None if that position differs in more than losses."""
        if state is self.state:
            return 0, 0
        battle = evolve(forces.current(state), force=self.battle.force)
        if (battle, rest_of(state)) != (self.battle, rest_of(self.state)):
            return None
        damage = {}
        for unit in state.at(battle.region):
            known = self._units.get(unit.id)
            if known is not unit and known != unit:
                if (
                    not known
                    or unit.damage <= known.damage
                    or evolve(unit, damage=known.damage) != known
                ):
                    return None
            damage[unit.id] = unit.damage - known.damage if known else 0
        ours, theirs = (
            sum(sum(lives[: damage.get(number)]) for number, lives in line.places.items())
            for line in (self.ours, self.theirs)
        )
        gone = self.ours.units(ours) + self.theirs.units(theirs)
        if len(gone) + len(damage) != len(self._units):
            return None
        if self._keep_land and ours >> len(self.ours) - 1:
            if self.ours.where(lambda life: life.domain is Domain.LAND) & ~ours:
                return None  # another unit is now the one to be kept
        return ours, theirs

    def ends(self, leaving: Leaving | None = None) -> list[End]:
        return self.fight.ends(self.starts, self.battle.round + 1, leaving)

    def after(self, ours: int, theirs: int = 0) -> State:
        """The position with these losses. Defending aircraft outlive their ships."""
        state, region = self.state.copy(), self.battle.region
        gone = self.ours.units(ours) + self.theirs.units(theirs)
        state.lift(region, gone)
        ships = {unit.id for unit in gone}
        state.put(region, [evolve(u, aboard=None) for u in state.at(region) if u.aboard in ships])
        return state


class _Calculation:
    def __init__(
        self, inputs: BattleInputs, budget: Budget, merging: bool = True, arithmetic: bool = True
    ) -> None:
        self._inputs, self._budget, self._scoring = inputs, budget, Scoring(inputs)
        self._merging, self._arithmetic, self._allowed = merging, arithmetic, budget.left
        self._at_sea: dict[object, tuple[_Force, list[End]]] = {}
        self._reacts: bool | None = None
        self._heard: dict[object, bool] = {}

    def outcomes(self) -> Outcomes:
        inputs, scoring, found = self._inputs, self._scoring, Outcomes()
        branches = Branches(inputs, scoring, self._shortcut, self._budget)
        arrivals: list[tuple[float, Position]] = []
        for chance, position in branches.ends(single_battle.opening(inputs)):
            if single_battle.is_over(position.state):
                found.add(scoring.of(position.state, position.joined or ()), chance)
            else:
                arrivals.append((chance, position))
        for force, so_far in self._forces(arrivals, found):
            ends = force.ends(self._leaving(force) if inputs.plan.retreats else None)
            if force.varies and self._merging and (len(arrivals) > 1 or self._at_sea):
                raise _Varies
            self._score(force, so_far, ends, found)
        return found

    def _shortcut(self, state: State) -> Sequence[tuple[float, State]] | None:
        region = forces.current(state).region
        if not forces.both_stand(state, region):
            return None
        if self._arithmetic and self._is_plain(state, region):
            return [] if region == self._inputs.region else list(self._sea_battle(state))
        sides = len(forces.attackers(state, region)), len(forces.defenders(state, region))
        if _FOLLOWING * (sides[0] * sides[1]) ** 2 > self._allowed:
            raise TooSlow
        return None

    def _is_plain(self, state: State, region: str) -> bool:
        """Whether the rest of the battle is nothing but fire and casualties."""
        if influences.in_rounds(state, region):
            return False
        if not all(lineup.keeps_its_order(state, region, side) for side in (True, False)):
            return False
        kinds = region, frozenset((unit.owner, unit.kind) for unit in state.at(region))
        if kinds not in self._heard:
            listeners = (clause.call for clause in state.reactions())
            self._heard[kinds] = any(plug_ins.hears_battles(each, state) for each in listeners)
        if self._heard[kinds] and self._reacts is None:
            self._reacts = sampling.reactions_matter(self._inputs)
        return not (self._heard[kinds] and self._reacts)

    def _sea_battle(self, state: State) -> Iterator[tuple[float, State]]:
        """The ends of a battle that a landing waits on, of which only some things matter to it."""
        key = state.battle, state.at(forces.current(state).region)
        if key not in self._at_sea:
            force = _Force(state, False, self._budget)
            force.starts[0, 0] = 1
            self._at_sea[key] = force, force.ends()
        force, ends = self._at_sea[key]
        ours, theirs = force.ours, force.theirs
        laden, blockers = ours.where(lambda life: life.cargo), theirs.blockers(state)
        like: dict[object, list[End]] = defaultdict(list)
        for end in ends:
            stand = bool(ours.fighters & ~end.ours), bool(theirs.fighters & ~end.theirs)
            landing = None if blockers & ~end.theirs else (stand, end.ours & laden)
            like[landing if self._merging else end].append(end)
        for such in like.values():
            end = min(such, key=lambda each: each.ours.bit_count() + each.theirs.bit_count())
            later, zone = state.copy(), force.battle.region
            later.lift(zone, state.at(zone))
            later.put(zone, force.after(end.ours, end.theirs).at(zone))
            later.agenda = (OfferRetreat(), *state.agenda[1:])
            yield sum(each.chance for each in such), later

    def _forces(
        self, arrivals: list[tuple[float, Position]], found: Outcomes
    ) -> list[tuple[_Force, Ending]]:
        """Each with the survivors that are in neither line. Losses so far are added to `found`."""
        region, made = self._inputs.region, list[tuple[_Force, Ending]]()

        def strength(arrival: tuple[float, Position]) -> tuple[int, int]:
            units = arrival[1].state.at(region)
            return len(units), -sum(unit.damage for unit in units)

        for chance, (state, joined) in sorted(arrivals, key=strength, reverse=True):
            found.add_losses(so_far := self._scoring.of(state, joined or ()), chance)
            (ending,) = so_far.endings
            aside = Ending(
                ending.attackers - len(forces.attackers(state, region)),
                ending.defenders - len(forces.defenders(state, region)),
                troops=False,
                retreated=ending.retreated,
            )
            for force, others in made if self._merging else ():
                if others == aside and (start := force.losses_in(state)):
                    break
            else:
                force, start = _Force(state, self._inputs.keep_land, self._budget), (0, 0)
                made.append((force, aside))
            force.starts[start] += chance
        return made

    def _leaving(self, force: _Force) -> Leaving:
        line, plan, region = force.ours, self._inputs.plan, self._inputs.region

        @cache
        def able(lost: int) -> int:
            state = force.after(lost)
            units = forces.attackers(state, region) if retreat.retreats(state) else []
            going = line.of(unit for unit in units if not retreat.must_stay(state, unit))
            return line.sunk(going) & ~lost

        @cache
        def leaving(lost: int, rounds: int) -> int:
            left = (unit for unit, _ in line.each(line.fighters & ~lost))
            return able(lost) if plan.is_time(force.state, rounds, left) else 0

        return leaving

    def _score(self, force: _Force, aside: Ending, ends: list[End], found: Outcomes) -> None:
        ours, theirs, scoring = force.ours, force.theirs, self._scoring
        cost, value = self._worth(ours), self._worth(theirs)
        remains = cache(lambda lost: scoring.remains(force.state, theirs.units(lost)))
        wave, landed = bool(self._inputs.plan.second_wave), cache(theirs.after_landing)

        def count(chance: float, lost: int, killed: int) -> None:
            found.losses += chance * (lost & ours.fighters).bit_count()
            found.kills += chance * (killed & theirs.fighters).bit_count()
            found.swing += chance * (value(killed) - cost(lost))

        for start, chance in force.starts.items():
            count(-chance, *start)
        for chance, lost, killed, retreated in ends:
            count(chance, lost, killed := landed(killed))
            ending = Ending(
                aside.attackers + (ours.fighters & ~lost).bit_count(),
                aside.defenders + (theirs.fighters & ~killed).bit_count(),
                bool(ours.captors & ~lost),
                retreated or aside.retreated,
                remains(killed) if wave else aside.remains,
            )
            found.endings[ending] += chance

    def _worth(self, line: Line) -> Callable[[int], int]:
        """What any set of its lives would cost."""
        prices: dict[int, int] = defaultdict(int)
        for place in range(len(line)):
            prices[sum(map(self._scoring.price, line.units(1 << place)))] |= 1 << place
        return cache(lambda lost: sum(p * (lost & such).bit_count() for p, such in prices.items()))
