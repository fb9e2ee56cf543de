"""Sampled odds: the engine fights the battle many times, with a fixed seed."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.terms import Clause
from axisgame.engine import groups
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat import battles, forces
from axisgame.engine.combat.rounds import BeginBattle
from axisgame.engine.movement import combat_moves
from axisgame.engine.operations import Play
from axisgame.engine.terms import REACT
from axisgame.model.actions import Lose
from axisgame.model.decisions import Casualties
from axisgame.model.state import COMBAT, COMBAT_MOVE, Battle, State
from axisgame.model.units import Domain, Status, Unit
from axisgame.odds.battle_inputs import Abandoned, BattleInputs, worth
from axisgame.odds.result import Ending, Odds, summed

SEED = 1942
MOST_TRIALS, FEWEST_TRIALS = 1000, 30
_UNIT_TRIALS = 6000  # a trial takes about a third of a millisecond for each unit
_UNIT_PROBES, _FEWEST_PROBES = 200, 2
_MOST_ACTIONS = 2000  # in one trial, in case a rule makes a battle endless


def sampled_odds(inputs: BattleInputs, trials: int = 0) -> Odds:
    state, region = inputs.state, inputs.region
    attackers, defenders = inputs.attackers(), inputs.defenders()
    trials = trials or max(FEWEST_TRIALS, min(MOST_TRIALS, _UNIT_TRIALS // _size(inputs)))
    ours, theirs = _with_cargo(state, region, attackers), _with_cargo(state, region, defenders)
    at_sea = state.board.is_sea(region)
    waiting = {unit.id for _, unit in forces.waiting_to_land(state, region)}
    known, endings, losses, swing = {unit.id for unit in defenders}, [], 0, 0
    for end, landed in _trials(inputs, _opening(inputs), trials):
        alive = {unit.id for stack in end.units.values() for unit in stack}
        absent = waiting - landed
        left = [unit for unit in attackers if unit.id in alive and unit.id not in absent]
        troops = at_sea or any(forces.can_capture(state, unit) for unit in left)
        # Rules may bring defenders who were not there at first, or stand some down.
        idle = {unit.id for unit in end.at(region) if Status.STOOD_DOWN in unit.status}
        held = len((known & alive | {u.id for u in forces.defenders(end, region)}) - idle)
        endings.append(Ending(1 / trials, len(left), held, troops))
        losses += len(attackers) - len(absent) - len(left)
        swing += worth(state, (unit for unit in theirs if unit.id not in alive))
        swing -= worth(state, (u for u in ours if u.id not in alive and u.id not in absent))
    sizes = len(attackers), max(len(defenders), *(ending.defenders for ending in endings))
    return summed(endings, sizes, losses / trials, swing / trials, trials)


def reactions_matter(inputs: BattleInputs) -> bool:
    """Whether a rule that hears every event does anything about those of this battle.

    Most listen for something else, and a rule does not say what; so some battles are watched.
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

    region, start = inputs.region, _opening(inputs)
    listeners = [watched(clause) for clause in start.reactions()]
    start.rules = evolve(start.rules, clauses={**start.rules.clauses, REACT: listeners})
    probes = max(_FEWEST_PROBES, _UNIT_PROBES // _size(inputs))
    return any(acted for _ in _trials(inputs, start, probes))


def _size(inputs: BattleInputs) -> int:
    return max(1, sum(len(inputs.state.at(region)) for region in inputs.regions))


def _with_cargo(state: State, region: str, units: list[Unit]) -> list[Unit]:
    ids = {unit.id for unit in units}
    return units + [u for u in state.at(region) if u.aboard in ids and u.id not in ids]


def _opening(inputs: BattleInputs) -> State:
    """The position with only this battle to fight."""
    state = inputs.state.copy()
    state.real_dice = False
    if state.phase == COMBAT_MOVE:
        # The phase cannot simply be ended, since a move elsewhere may be half made.
        combat_moves.commit(Play(state, Dice(SEED)))
        state.phase = COMBAT
        state.embattled |= {b.region for b in battles.planned(state) if not b.mission}
        state.agenda = (*inputs.barrages, *inputs.approach(), battles.DropLapsed())
        state.battles = inputs.battles
    else:
        state.battles = tuple(b for b in state.battles if b.region in inputs.regions)
        if Battle(inputs.region) in battles.optional(state) and not state.agenda:
            state.agenda = (BeginBattle(inputs.region),)
        if state.battle and not inputs.under_way:
            state.battle, state.agenda = None, ()
    return state


def _trials(inputs: BattleInputs, start: State, count: int) -> Iterator[tuple[State, set[int]]]:
    """The end of each trial, with the ids of the troops that landed after a sea battle."""
    dice, region = Dice(SEED), inputs.region
    for _ in range(count):
        if inputs.abandoned():
            raise Abandoned
        play = Play(start.copy(), dice)
        play.run()
        state, landed = play.state, set[int]()
        for _ in range(_MOST_ACTIONS):
            landed.update(unit.id for unit in state.at(region))
            asked = decision(state)
            if asked is None or not (state.agenda or battles.ready(state)):
                break
            keeping = inputs.keep_land and state.battle and state.battle.region == region
            action = _keep_land(state, asked) if keeping else asked.default
            state, _ = apply(state, action, dice)
        yield state, landed


def _keep_land(state: State, asked: Decision) -> Action:
    if not (isinstance(asked, Casualties) and state.power in asked.owners):
        return asked.default
    lives = [(index, unit) for index, group in enumerate(asked.groups) for unit in group.units]
    if troops := [i for i, (_, u) in enumerate(lives) if state.kind(u).domain is Domain.LAND]:
        lives.append(lives.pop(troops[-1]))
    chosen = [index for index, _ in lives[: asked.count]]
    return Lose(groups.picks_for(asked.groups, [chosen.count(i) for i in range(len(asked.groups))]))
