"""Sampled odds: the engine fights the battle many times, with a fixed seed."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.terms import Clause
from axisgame.engine.apply import apply, decision
from axisgame.engine.operations import Play
from axisgame.engine.terms import REACT
from axisgame.model.state import State
from axisgame.odds import single_battle
from axisgame.odds.battle_inputs import Abandoned, BattleInputs
from axisgame.odds.result import Odds, Outcomes, summed
from axisgame.odds.scoring import Joined, Scoring
from axisgame.odds.second_wave import SecondWave

SEED = 1942
MOST_TRIALS, FEWEST_TRIALS = 1000, 30
_UNIT_TRIALS = 6000  # a trial takes about a third of a millisecond for each unit
_UNIT_PROBES, _FEWEST_PROBES = 200, 2


class Sampler:
    """A trial's dice depend only on its number, so that a sample can be taken up again."""

    def __init__(self, inputs: BattleInputs) -> None:
        self._inputs, self._start = inputs, single_battle.opening(inputs)
        self._scoring, self._wave = Scoring(inputs), SecondWave(inputs)
        self._later: dict[int, Sampler] = {}

    def trial(self, number: int) -> Outcomes:
        return self._trial(Dice(SEED + number))

    def _trial(self, dice: Dice) -> Outcomes:
        def again(battle: BattleInputs) -> Outcomes:
            if id(battle) not in self._later:
                self._later[id(battle)] = Sampler(battle)
            return self._later[id(battle)]._trial(dice)

        joined: list[Joined] = []

        def watch(play: Play) -> None:
            if not joined and single_battle.round_begins(play.state) == self._inputs.region:
                joined.append(self._scoring.joined(play.state))

        end = _fought(self._inputs, self._start, dice, watch)
        return self._wave.after(self._scoring.of(end, joined[0] if joined else ()), again)


def sizes(inputs: BattleInputs) -> tuple[int, int]:
    return len(inputs.attackers()) + SecondWave(inputs).size, len(inputs.defenders())


def sampled_odds(inputs: BattleInputs, trials: int = 0) -> Odds:
    trials = trials or max(FEWEST_TRIALS, min(MOST_TRIALS, _UNIT_TRIALS // size(inputs)))
    sampler, outcomes = Sampler(inputs), Outcomes()
    for number in range(trials):
        outcomes.add(sampler.trial(number))
    return summed(outcomes, sizes(inputs), trials)


def reactions_matter(inputs: BattleInputs) -> bool:
    """Whether a rule that hears this battle's events does anything about them.

    It does not say which of them concern it, so some battles are watched.
    """
    acted = False

    def watched(clause: Clause[Any]) -> Clause[Any]:
        def call(play: Play, event: Event) -> None:
            nonlocal acted
            before = play.state.copy()
            clause.call(play, event)
            # What follows a capture can no longer sway the battle.
            decided = before.owners.get(region) != inputs.state.owners.get(region)
            acted |= not decided and before != play.state

        return Clause(clause.rule, call)

    region, start, dice = inputs.region, single_battle.opening(inputs), Dice(SEED)
    listeners = [watched(clause) for clause in start.reactions()]
    start.rules = evolve(start.rules, clauses={**start.rules.clauses, REACT: listeners})
    for _ in range(max(_FEWEST_PROBES, _UNIT_PROBES // size(inputs))):
        if not acted:
            _fought(inputs, start, dice)
    return acted


def size(inputs: BattleInputs) -> int:
    """The units on which a trial's time depends."""
    there = sum(len(inputs.state.at(region)) for region in inputs.regions)
    return max(1, there + sum(tally.count for tally in inputs.plan.second_wave))


def _fought(
    inputs: BattleInputs, start: State, dice: Dice, watch: Callable[[Play], None] | None = None
) -> State:
    if inputs.abandoned():
        raise Abandoned
    play = Play(start.copy(), dice, watch=watch)
    play.run()
    state = play.state
    for _ in range(single_battle.MOST_ACTIONS):
        if single_battle.is_over(state) or not (asked := decision(state)):
            break
        state, _ = apply(state, single_battle.answer(inputs, state, asked), dice, watch)
    return state
