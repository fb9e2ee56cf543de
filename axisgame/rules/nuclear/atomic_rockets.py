from collections.abc import Iterator

from axisgame.core.refusal import refuse_if
from axisgame.engine.combat import rockets
from axisgame.engine.operations import Play, destroy
from axisgame.engine.rule_orders import RuleOrder
from axisgame.engine.terms import ORDER
from axisgame.model.actions import Rocket, RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.state import COMBAT, State
from axisgame.rules.nuclear.blast import Blast, ready_bombs
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

VERB = "nuke rocket"


def _fault(state: State, origin: str) -> str | None:
    if "atomic-rockets" not in state.tech[state.power]:
        return f"{state.power} has not developed Atomic Rockets."
    if rule.setting(state, "uses-bomb") and not ready_bombs(state, origin):
        return f"The strike uses up a bomb, and {origin} has none ready."
    return None


def _offers(state: State) -> Iterator[Offer]:
    for shot in rockets.possible_rockets(state):
        if not _fault(state, shot.origin):
            yield Offer(
                f"Atomic rocket at {shot.target}", RuleAction(VERB, (shot.origin, shot.target))
            )


def _fire(play: Play, order: RuleAction) -> None:
    origin, target = order.route
    refuse_if(_fault(play.state, origin))
    rockets.launch(play, Rocket(origin, target), "an atomic rocket")
    if rule.setting(play.state, "uses-bomb"):
        destroy(play, origin, ready_bombs(play.state, origin)[:1], ", fired")
    play.next(Blast(target))


rule.on(ORDER)(RuleOrder(VERB, f"{VERB}: A > B", (COMBAT,), _offers, _fire, regions=2))
