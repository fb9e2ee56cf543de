from axisgame.core.events import Event, EventKind
from axisgame.engine import research
from axisgame.engine.operations import Play
from axisgame.engine.terms import REACT
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

LAB = "lab"


@rule.on(REACT)
def secrets_go_with_the_lab(play: Play, event: Event) -> None:
    if event.kind is not EventKind.SEIZED:
        return
    state = play.state
    # A lab that an ally hands back with its territory is not captured.
    losers = [
        t.owner for t in event.units if t.kind == LAB and not state.allied(state.power, t.owner)
    ]
    for advance in state.rules.charts["nuclear"].advances:
        if advance not in state.tech[state.power] and any(advance in state.tech[p] for p in losers):
            research.grant(play, state.power, advance, "captures the secret of")
