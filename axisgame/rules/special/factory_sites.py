from axisgame.engine import hooks
from axisgame.model import phrases
from axisgame.model.actions import Place
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
SITES = (
    *("India", "South Africa", "Anglo-Egyptian Sudan", "Manchuria"),
    *("Eastern Europe", "Western Europe", "Eastern Canada", "Western Canada"),
)


@rule.on(hooks.VETO_PLACEMENT)
def only_there(state: State, order: Place) -> str | None:
    plants = state.rules.with_trait[Trait.PRODUCES]
    if order.region not in SITES and any(pick.kind in plants for pick in order.picks):
        return f"A new complex goes only in {phrases.listed(SITES, 'or')}."
    return None
