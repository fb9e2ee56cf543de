from collections.abc import Iterator

from attrs import frozen

from axisgame.core.events import EventKind
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.operations import Play, Step, tell
from axisgame.engine.placement import FEE, Fee, waiting
from axisgame.engine.terms import PURCHASE_NOTES, At, Attempt, Occasion, Viewer
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
FORT, TIMES_VALUE = "fortification", 2


@rule.on(FEE)
def the_rest_of_the_price(state: State, attempt: Attempt) -> Fee | None:
    site = attempt.destination
    if not attempt.how_many(FORT):
        return None
    rest = TIMES_VALUE * state.board.regions[site].value - state.rules.kinds[FORT].cost
    return Fee(rest, f"the rest of a {FORT} in {site}") if rest > 0 else None


@rule.on(PURCHASE_NOTES)
def keep_some_cash(state: State, viewer: Viewer) -> Iterator[str]:
    if FORT in waiting(state) or any(pick.kind == FORT for pick in viewer.basket):
        yield f"A {FORT} costs twice its territory's value in all: keep cash for the rest."


@rule.on(At.BEFORE_BATTLE)
def guns_of_the_fort(state: State, at: Occasion) -> list[Step]:
    there = state.at(at.region)
    fortified = any(u.kind == FORT and not state.allied(state.power, u.owner) for u in there)
    return [FreeRoll()] * fortified


@frozen
class FreeRoll(Step):
    tag = "experimental.fortification"

    def run(self, play: Play) -> None:
        state, region = play.state, forces.current(play.state).region
        tell(play, EventKind.NOTE, f"From their {FORT} the defenders fire first, unanswered.")
        shots = aim.side_shots(state, attacking=False)
        play.next(*free_fire(state, region, shots, forces.attackers(state, region)))
