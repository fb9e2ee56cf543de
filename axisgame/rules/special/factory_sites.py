from axisgame.engine.terms import Attempt, Forbid
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
SITES = (
    *("India", "South Africa", "Anglo-Egyptian Sudan", "Manchuria"),
    *("Eastern Europe", "Western Europe", "Eastern Canada", "Western Canada"),
)


@rule.on(Forbid.PLACE)
def only_there(state: State, attempt: Attempt) -> str | None:
    plants = state.rules.with_trait[Trait.PRODUCES]
    if attempt.destination not in SITES and any(unit.kind in plants for unit in attempt.units):
        return f"A new complex goes only in {phrases.listed(SITES, 'or')}."
    return None
