from axisgame.engine import control
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule
from axisgame.rules.special.places import NORWAY, on_the_board

rule = Rule.beside(__file__)
POWERS, BALTIC = ("UK", "USA"), "Baltic Sea"


@rule.on(Forbid.ENTER)
def the_straits(state: State, attempt: Attempt) -> str | None:
    unit, region = attempt.unit, attempt.destination
    if region != BALTIC or unit.owner not in POWERS or state.kind(unit).domain is not Domain.SEA:
        return None
    shores = on_the_board(state, (*NORWAY, "Western Europe"))
    if all(control.is_friendly(state, unit.owner, shore) for shore in shores):
        return None
    return (
        f"{unit.owner} ships enter the Baltic only while the Allies hold {phrases.listed(shores)}."
    )
