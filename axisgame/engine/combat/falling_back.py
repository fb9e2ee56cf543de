"""Defenders leaving a battle for friendly land or a deck, under rules that let some of them."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.refusal import Refusal
from axisgame.engine import carriers, control, groups
from axisgame.engine.answers import Answer
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import forces, retreat
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.operations import Play, Step
from axisgame.model import phrases
from axisgame.model.actions import Choose
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Unit


@frozen
class FallBack(Step):
    """It is asked again after each departure, so that the rest can go elsewhere or stay."""

    sways_odds = False
    verb: ClassVar[str]
    terms: ClassVar[str]  # to follow "may"
    rule: str

    @classmethod
    def answer_for(cls, when: str) -> Answer:
        return Answer(cls.verb, when)

    def may_leave(self, state: State, unit: Unit) -> bool:
        raise NotImplementedError

    def reach(self, state: State, unit: Unit) -> Iterable[str]:
        raise NotImplementedError

    def ask(self, state: State) -> Choice | None:
        region = forces.current(state).region
        units = [
            unit
            for unit in forces.defenders(state, region)
            if self.may_leave(state, unit) and not has_standing_order(state, unit.owner)
        ]
        if not (units and forces.attackers(state, region)):
            return None
        able: dict[str, list[Unit]] = {}
        for group in groups.grouped(units):
            for place in self.reach(state, group.units[0]):
                if is_haven(state, group.units[0], place):
                    able.setdefault(place, []).extend(_admitted(state, group.units, place))
        options = [
            Option(
                self.verb, f"To {place}", place, groups.grouped(going), also=("retreat", "withdraw")
            )
            for place, going in able.items()
        ]
        seat = forces.leader(state, region, units)
        prompt = f"{phrases.force(state.rules, units)} may {self.terms}."
        return offer(seat, prompt, Option("stay", "Stay and fight"), *options)

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        why = state.rules.blame(self.rule, f"Defenders may {self.terms}, with no battle to come.")
        option = chosen(self.ask(state), action, why)
        if units := chosen_units(state, option, action):
            haven, going = option.region, _admitted(state, units, option.region)
            if isinstance(action, Choose) and action.picks and len(going) < len(units):
                reason = f"The decks in {haven} have room for only {len(going)} of those."
                raise Refusal(state.rules.blame(self.rule, reason))
            gone = [_withdrawn(state, unit, haven) for unit in going]
            retreat.leave(play, gone, forces.current(state).region, haven, "Fallen back")
            if state.board.is_sea(haven):
                carriers.stow(state, haven, gone)
            play.next(self)


def flight_range(state: State, unit: Unit) -> list[str]:
    """Where a defending aircraft could fly from the battle."""
    return list(control.in_flying_range(state, evolve(unit, spent=0), forces.current(state).region))


def is_haven(state: State, unit: Unit, place: str) -> bool:
    if state.board.is_sea(place):
        seaborne = carriers.fits_deck(state, unit) and bool(state.at(place))
        welcome = seaborne and bool(_admitted(state, [unit], place))
    else:
        welcome = control.is_friendly(state, unit.owner, place)
    return (
        welcome
        and place != forces.current(state).region
        and all(battle.region != place or battle.mission for battle in state.battles)
        and not control.entry_fault(state, unit, place)
    )


def _admitted(state: State, units: Sequence[Unit], place: str) -> list[Unit]:
    """Those for whom there is room."""
    left = carriers.stow(state.copy(), place, units) if state.board.is_sea(place) else []
    return [unit for unit in units if unit not in left]


def _withdrawn(state: State, unit: Unit, haven: str) -> Unit:
    """It leaves behind hits that the place let it take."""
    damage = min(unit.damage, forces.lives(state, haven, evolve(unit, damage=0)) - 1)
    return evolve(unit, aboard=None, chosen=None, damage=damage)
