"""Buying units."""

from collections import Counter
from collections.abc import Iterable

from axisgame.core.events import Event, Happening, Tally
from axisgame.core.refusal import refuse_if
from axisgame.engine import control, hooks, placement
from axisgame.engine.play import Play, pay, tell
from axisgame.engine.stats import causes, stat_of
from axisgame.model import words
from axisgame.model.actions import Buy, Pick
from axisgame.model.state import Purchase, State
from axisgame.model.units import Stat


def treasury_fault(state: State) -> str | None:
    if control.holds_capital(state, state.power):
        return None
    capital = state.board.powers[state.power].capital
    return f"{state.power} cannot buy anything while the enemy holds {capital}."


def prices(state: State, picks: Iterable[Pick]) -> list[tuple[str, int, str]]:
    """Each unit with its price and what has changed that, since a discount can be used up."""
    basket: Counter[str] = Counter()
    found = []
    for pick in picks:
        for _ in range(pick.count):
            asked = (state, state.power, pick.kind, Stat.COST, basket)
            found.append((pick.kind, stat_of(*asked), causes(*asked)))
            basket[pick.kind] += 1
    return found


def price(state: State, picks: Iterable[Pick]) -> int:
    return sum(cost for _, cost, _ in prices(state, picks))


def sale_fault(state: State, power: str, name: str) -> str | None:
    """Why a power cannot buy this kind of unit at any price."""
    kind = state.rules.kinds[name]
    if kind.advance and kind.advance not in state.tech[power]:
        reason = f"{power} needs {state.rules.advances[kind.advance].title} to buy any {name}."
        return state.rules.cards[kind.rule].says(reason) if kind.rule else reason
    return hooks.veto(state, hooks.VETO_SALE, state, power, name)


def purchase_fault(state: State, picks: tuple[Pick, ...]) -> str | None:
    if fault := treasury_fault(state):
        return fault
    if any(pick.owner not in ("", state.power) for pick in picks):
        return f"{state.power} can buy units only for itself."
    for pick in picks:
        if fault := sale_fault(state, state.power, pick.kind):
            return fault
    if fault := hooks.veto(state, hooks.VETO_PURCHASE, state, picks):
        return fault
    total, cash = price(state, picks), state.cash[state.power]
    if total > cash:
        return f"That would cost {total} IPCs{_terms(state, picks)}, and {state.power} has {cash}."
    return None


def _terms(state: State, picks: Iterable[Pick]) -> str:
    named = ", ".join(dict.fromkeys(cause for _, _, cause in prices(state, picks) if cause))
    return f" with {named}" if named else ""


def can_buy(state: State) -> bool:
    return any(not purchase_fault(state, (Pick(1, kind),)) for kind in state.rules.kinds)


def buy(play: Play, order: Buy) -> None:
    state, power = play.state, play.state.power
    refuse_if(purchase_fault(state, order.picks))
    total, terms = price(state, order.picks), _terms(state, order.picks)
    state.purchases += tuple(Purchase(p.kind) for p in order.picks for _ in range(p.count))
    bought = tuple(Tally(power, pick.kind, pick.count) for pick in order.picks)
    text = f"{power} buys {words.spelled(state.rules, bought, power)}."
    play.tell(Event(Happening.BOUGHT, text, power, units=bought))
    pay(
        play,
        power,
        total,
        f"{power} pays {total} IPCs{terms} and keeps {state.cash[power] - total}.",
    )
    if warning := placement.overflow_warning(state):
        tell(play, Happening.WARNING, warning, power)


def warnings(state: State) -> list[str]:
    if state.purchases or not can_buy(state):
        return []
    return [f"{state.power} has bought nothing, and has {state.cash[state.power]} IPCs."]
