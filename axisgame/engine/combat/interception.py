"""Defending aircraft rising against a mission, under rules that let them."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.engine import groups
from axisgame.engine.answers import Answer
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.combat.missions import flying
from axisgame.engine.operations import Play, Step, tell, with_status
from axisgame.model import phrases
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import Battle, State
from axisgame.model.units import Status, Unit

INTERCEPT = Answer("intercept", "before bombs fall, for fighters in the target")


@frozen
class Intercept(Step):
    """One exchange of fire. Those who rise to it take no part in a battle that turn."""

    kinds: ClassVar[tuple[str, ...]]
    region: str
    mission: str

    def shots(self, state: State, units: list[Unit], attacking: bool) -> Iterable[Shot]:
        raise NotImplementedError

    def able(self, state: State) -> list[Unit]:
        return [unit for unit in forces.defenders(state, self.region) if unit.kind in self.kinds]

    def ask(self, state: State) -> Choice | None:
        if not (units := self.able(state)):
            return None
        seat, due = forces.leader(state, self.region, units), self._battle_due(state)
        prompt = (
            f"{phrases.force(state.rules, units)} may rise against the bombers over {self.region}."
        )
        prompt += " Those that do will not defend in the battle there." * due
        if has_standing_order(state, seat):
            return offer(seat, prompt, Option("hold" if due else INTERCEPT.verb, "As ordered"))
        rise = Option(INTERCEPT.verb, "Intercept", groups=groups.grouped(units))
        return offer(seat, prompt, rise, Option("hold", "Stay on the ground"), at=self.region)

    def _battle_due(self, state: State) -> bool:
        return Battle(self.region) in state.battles or bool(forces.attackers(state, self.region))

    def answer(self, play: Play, action: Action) -> None:
        state, region = play.state, self.region
        if (option := chosen(self.ask(state), action, "")).verb != INTERCEPT.verb:
            return
        cover = chosen_units(state, option, action) or self.able(state)
        state.put(region, [with_status(unit, Status.STOOD_DOWN) for unit in cover])
        text = f"Intercepting over {region}: {phrases.force(state.rules, cover)}."
        tell(play, EventKind.NOTE, text, cover[0].owner, region)
        self.engage(play, cover, flying(state, region, self.mission))

    def engage(self, play: Play, cover: list[Unit], raiders: list[Unit]) -> None:
        state, region = play.state, self.region
        play.next(
            *free_fire(state, region, self.shots(state, raiders, True), cover),
            *free_fire(state, region, self.shots(state, cover, False), raiders),
        )
