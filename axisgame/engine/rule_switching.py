"""Changing the rules of a game that is under way."""

from attrs import evolve

from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import research, side_games, validation
from axisgame.engine.operations import Play, destroy
from axisgame.engine.purchase import has_bought
from axisgame.engine.side_games import SIDE_GAME
from axisgame.engine.stats import stat
from axisgame.engine.terms import SET_UP
from axisgame.model import phrases
from axisgame.model.actions import ChangeRules
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import PURCHASE, State
from axisgame.model.units import Stat, Trait


def timing_fault(state: State) -> str | None:
    # The screen passes over research when there is none to be had, so the turn opens at purchase.
    opening = state.phase == state.phases[0] or (
        state.phase == PURCHASE and not research.open_charts(state)
    )
    if opening and not (state.used or has_bought(state) or state.agenda or state.winner):
        return None
    return "Rules change only between turns, before the next power has done anything."


def losses(state: State, rules: RuleSet) -> list[str]:
    """What would leave the game with the rules that are switched off."""
    units = [u for stack in state.units.values() for u in stack if u.kind not in rules.kinds]
    found = [f"{phrases.force(state.rules, units)} would leave the board."] * bool(units)
    for power, held in state.tech.items():
        if gone := [state.rules.advances[a].title for a in held if a not in rules.advances]:
            found.append(f"{power} would lose {phrases.listed(gone)}.")
    for rule, memory in state.memory.items():
        if rule not in rules.cards and any(memory.values()):
            found.append(f"What {state.rules.cards[rule].title} has recorded would be wiped.")
    for clause in state.rules.on(SIDE_GAME):
        if clause.rule not in rules.cards:
            found.append(f"The {clause.call.side_rules.title.lower()} would be cleared away.")
    return found


def change_rules(play: Play, order: ChangeRules) -> None:
    if not order.trial:
        refuse_if(timing_fault(play.state))
    state, old, new = play.state, play.state.rules, order.rules
    if old.in_force == new.in_force:
        raise Refusal("Those are the rules already in force.")
    for rule in old.cards.keys() - new.cards.keys():
        if old.cards[rule].map:
            raise Refusal(old.cards[rule].says("The board stays as it was when the game began."))
    for rule, card in old.house_rules.items():
        if rule not in new.cards:
            play.tell(Event(EventKind.RULES, f"Switched off: {card.title} ({rule}).", rule=rule))
    for region, stack in list(state.units.items()):
        destroy(play, region, [u for u in stack if u.kind not in new.kinds], ", with their rule")
    state.tech = {p: tuple(a for a in held if a in new.advances) for p, held in state.tech.items()}
    state.purchases = tuple(bought for bought in state.purchases if bought.kind in new.kinds)
    state.reserves = {
        power: tuple(kind for kind in kinds if kind in new.kinds)
        for power, kinds in state.reserves.items()
    }
    # Last, since a rule reacts to events, and may remember them, until it is off.
    state.memory = {rule: memory for rule, memory in state.memory.items() if rule in new.cards}
    state.effects = {name: power for name, power in state.effects.items() if name in new.events}
    state.rules, state.board = new, new.board
    kept = side_games.hosts(state)
    state.side_games = {name: each for name, each in state.side_games.items() if name in kept}
    for region, stack in list(state.units.items()):
        lasting = new.with_trait[Trait.STAYS_DAMAGED]
        mended = (
            u for u in stack if u.kind not in lasting or u.damage >= stat(state, u, Stat.HITS)
        )
        state.put(region, [evolve(unit, damage=0) for unit in mended if unit.damage])
    for rule, chosen in new.in_force.items():
        if chosen != old.in_force.get(rule):
            how = "Changed" if rule in old.cards else "Switched on"
            settings = "".join(f", {k} = {str(v).lower()}" for k, v in chosen.settings.items())
            text = f"{how}: {new.cards[rule].title} ({rule}){settings}."
            play.tell(Event(EventKind.RULES, text, rule=rule))
    for clause in new.on(SET_UP):
        if clause.rule not in old.cards:
            clause.call(play, False)
    if fault := validation.first_fault(state):
        raise Refusal(f"Under those rules {fault}")
