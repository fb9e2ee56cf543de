"""Troops that are flown into battle come down once AA has fired."""

from attrs import evolve, frozen

from axisgame.core.events import EventKind
from axisgame.engine import control
from axisgame.engine.capture import capture
from axisgame.engine.combat import forces
from axisgame.engine.operations import Play, Step, tell, with_status
from axisgame.model import phrases
from axisgame.model.units import Status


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
