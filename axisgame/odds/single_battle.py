"""How the engine is made to fight one battle alone: where it starts, and what is answered."""

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.engine import groups
from axisgame.engine.combat import battles, fire, forces
from axisgame.engine.combat.casualties import TakeHits
from axisgame.engine.combat.missions import Raid, flying
from axisgame.engine.combat.rounds import BeginBattle, BeginRound, OfferRetreat
from axisgame.engine.movement import combat_moves
from axisgame.engine.operations import Play
from axisgame.engine.terms import At
from axisgame.model.actions import Lose
from axisgame.model.decisions import Casualties, Choice
from axisgame.model.state import COMBAT, COMBAT_MOVE, Battle, State
from axisgame.model.units import Domain
from axisgame.odds.battle_inputs import BattleInputs

MOST_ACTIONS = 2000  # in one battle, in case a rule makes it endless
RETREATED = "odds: retreated"  # among what the turn has used

_DEFENDING = (fire.Volley.FIRST_DEFENCE, fire.Volley.DEFENCE)


def opening(inputs: BattleInputs) -> State:
    """The position with only this battle to fight, and what may sway it."""
    state, regions = inputs.state.copy(), inputs.regions
    state.real_dice = False
    raids = [battle for battle in inputs.battles if _is_plain_raid(state, battle)]
    if state.phase == COMBAT_MOVE:
        # The phase cannot simply be ended, since a move elsewhere may be half made.
        combat_moves.commit(Play(state, Dice(0)))
        state.phase, state.battles = COMBAT, inputs.battles
        state.embattled |= {b.region for b in battles.planned(state) if not b.mission}
        before = *battles.meetings(state), *inputs.barrages, *battles.approach(state, regions)
        state.agenda = (*before, battles.DropLapsed())
    elif state.battle and not inputs.under_way:
        state.battle, state.agenda = None, ()
    if Battle(inputs.region) in battles.optional(state) and not state.agenda:
        state.agenda = (BeginBattle(inputs.region),)
    state.battles = tuple(b for b in state.battles if b.region in regions and b not in raids)
    raiders = {unit.id for raid in raids for unit in flying(state, raid.region, raid.mission)}
    state.agenda = tuple(
        step
        for step in state.agenda
        if getattr(step, "region", "") in ("", *regions)
        and raiders.isdisjoint(getattr(step, "flight", ()))
    )
    return state


def _is_plain_raid(state: State, battle: Battle) -> bool:
    meetings = (at.steps(state, battle.region, battle.mission) for at in _MEETINGS)
    return battle.mission == Raid.name and not any(meetings)


_MEETINGS = (At.BEFORE_FLAK, At.INTERCEPTION)


def is_over(state: State) -> bool:
    return bool(state.winner) or not (state.agenda or battles.ready(state))


def round_begins(state: State) -> str:
    """The region in which a round is about to begin, if any."""
    due = state.agenda and isinstance(state.agenda[0], BeginRound)
    return state.battle.region if due and state.battle else ""


def answer(inputs: BattleInputs, state: State, asked: Decision) -> Action:
    """The default, but for the attacker's plan. A retreat is noted in the state."""
    battle = state.battle
    if not (battle and battle.region == inputs.region):
        return asked.default
    if inputs.keep_land and isinstance(asked, Casualties) and state.power in asked.owners:
        return _keeping_land(state, asked)
    if inputs.plan.retreats and isinstance(state.agenda[0], OfferRetreat):
        assert isinstance(asked, Choice)
        ways = [option for option in asked.options if option.verb == "retreat"]
        due = inputs.plan.is_time(state, battle.round, forces.attackers(state, battle.region))
        if ways and due and any(fire.shots(state, volley) for volley in _DEFENDING):
            state.used |= {RETREATED}
            return ways[0].action
    return asked.default


def _keeping_land(state: State, asked: Casualties) -> Action:
    lives = [(index, unit) for index, group in enumerate(asked.groups) for unit in group.units]
    if not (troops := [i for i, (_, u) in enumerate(lives) if state.kind(u).domain is Domain.LAND]):
        return asked.default

    if not isinstance(step := state.agenda[0], TakeHits):
        return asked.default
    lives.append(lives.pop(troops[-1]))
    fits = step.fitting(state, [unit for _, unit in lives])
    chosen = [index for (index, _), fit in zip(lives, fits, strict=True) if fit]
    return Lose(groups.picks_for(asked.groups, [chosen.count(i) for i in range(len(asked.groups))]))
