from collections.abc import Iterator

from attrs import evolve

from axisgame.engine import control, purchase
from axisgame.engine.terms import PURCHASE_NOTES, Attempt, Forbid, Viewer
from axisgame.model import phrases
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
INFANTRY = "infantry"


def _cap(state: State) -> int:
    return control.income(state, state.power) // 2


def _spent(state: State, more: int) -> int:
    """On infantry this turn, with so many more."""
    count = sum(bought.kind == INFANTRY and not bought.free for bought in state.purchases)
    each = purchase.prices(evolve(state, purchases=()), [Pick(count + more, INFANTRY)])
    return sum(price for _, price, _ in each)


@rule.on(Forbid.BUY)
def half_the_income(state: State, attempt: Attempt) -> str | None:
    wanted = attempt.how_many(INFANTRY)
    if wanted and (spent := _spent(state, wanted)) > _cap(state):
        cap = phrases.ipcs(_cap(state))
        return f"{state.power} may spend {cap} on infantry, half its income, not {spent}."
    return None


@rule.on(PURCHASE_NOTES)
def so_far(state: State, viewer: Viewer) -> Iterator[str]:
    wanted = sum(pick.count for pick in viewer.basket if pick.kind == INFANTRY)
    yield f"Infantry: {_spent(state, wanted)} of at most {phrases.ipcs(_cap(state))}."
