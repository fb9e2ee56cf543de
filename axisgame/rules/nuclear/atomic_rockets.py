from collections.abc import Iterator

from axisgame.plugin import (
    COMBAT,
    ORDER,
    Offer,
    Play,
    Rocket,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    destroy,
    launch_rocket,
    possible_rockets,
    refuse_if,
)
from axisgame.rules.nuclear.blast import Blast, ready_bombs
from axisgame.rules.nuclear.factory_damage import can_take_more

rule = Rule.beside(__file__)

VERB = "nuke rocket"


def _fault(state: State, origin: str) -> str | None:
    if "atomic-rockets" not in state.tech[state.power]:
        return f"{state.power} has not developed Atomic Rockets."
    if rule.setting(state, "uses-bomb") and not ready_bombs(state, origin):
        return f"The strike uses up a bomb, and {origin} has none ready."
    return None


def _offers(state: State) -> Iterator[Offer]:
    for shot in possible_rockets(state):
        if not _fault(state, shot.origin) and can_take_more(state, shot.target):
            yield Offer(
                f"Atomic rocket at {shot.target}", RuleAction(VERB, (shot.origin, shot.target))
            )


def _fire(play: Play, order: RuleAction) -> None:
    origin, target = order.route
    refuse_if(_fault(play.state, origin))
    launch_rocket(play, Rocket(origin, target), "an atomic rocket")
    if rule.setting(play.state, "uses-bomb"):
        destroy(play, origin, ready_bombs(play.state, origin)[:1], ", fired")
    play.next(Blast(target))


rule.on(ORDER)(RuleOrder(VERB, f"{VERB}: A > B", (COMBAT,), _offers, _fire, regions=2))
