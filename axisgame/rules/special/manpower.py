from attrs import evolve

from axisgame.engine import control, hooks, purchase
from axisgame.model import phrases
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
INFANTRY = "infantry"


def _cap(state: State) -> int:
    return control.income(state, state.power) // 2


def _spent(state: State, picks: tuple[Pick, ...]) -> int:
    """On infantry this turn, these included."""
    count = sum(bought.kind == INFANTRY and not bought.free for bought in state.purchases)
    count += sum(pick.count for pick in picks if pick.kind == INFANTRY)
    each = purchase.prices(evolve(state, purchases=()), [Pick(count, INFANTRY)])
    return sum(price for _, price, _ in each)


@rule.on(hooks.VETO_PURCHASE)
def half_the_income(state: State, picks: tuple[Pick, ...]) -> str | None:
    if any(pick.kind == INFANTRY for pick in picks) and (spent := _spent(state, picks)) > _cap(
        state
    ):
        cap = phrases.ipcs(_cap(state))
        return f"{state.power} may spend {cap} on infantry, half its income, not {spent}."
    return None


@rule.on(hooks.LEDGER)
def so_far(state: State, picks: tuple[Pick, ...]) -> str:
    return f"Infantry: {_spent(state, picks)} of at most {phrases.ipcs(_cap(state))}."
