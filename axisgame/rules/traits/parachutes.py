"""Troops with parachutes come down once AA has fired, and then cannot retreat."""

from attrs import evolve, frozen

from axisgame.core.events import EventKind
from axisgame.engine import control
from axisgame.engine.capture import capture
from axisgame.engine.combat import forces
from axisgame.engine.operations import Play, Step, tell, with_status
from axisgame.engine.terms import At, Attempt, Forbid, Occasion
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Status, Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.PARACHUTES)


@behaviour.on(At.APPROACH)
def jump(state: State, occasion: Occasion) -> list[Step]:
    return [Jump(occasion.region)] if forces.waiting_to_jump(state, occasion.region) else []


@behaviour.on(Forbid.RETREAT)
def once_dropped(state: State, attempt: Attempt) -> str | None:
    if Status.DROPPED in attempt.unit.status:
        return f"The {attempt.unit.kind} was dropped, and cannot retreat."
    return None


@frozen
class Jump(Step):
    tag = "jump"
    region: str

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        if not (troops := forces.waiting_to_jump(state, region)):
            return
        state.put(region, [with_status(evolve(u, aboard=None), Status.DROPPED) for u in troops])
        text = f"{state.power} drops {phrases.force(state.rules, troops, state.power)} on {region}."
        tell(play, EventKind.NOTE, text, state.power, region)
        held = control.is_friendly(state, state.power, region)
        if not (held or control.is_hostile(state, state.power, region)):
            capture(play, troops[0].owner, region)
