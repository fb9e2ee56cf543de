"""Buying units."""

from collections.abc import Iterable

from axisgame.core.events import Event, Happening, Tally
from axisgame.core.refusal import refuse_if
from axisgame.engine import control, placement
from axisgame.engine.play import Play, pay, tell
from axisgame.engine.stats import stat_of
from axisgame.model import words
from axisgame.model.actions import Buy, Pick
from axisgame.model.state import Purchase, State
from axisgame.model.units import Stat


def treasury_fault(state: State) -> str | None:
    if control.holds_capital(state, state.power):
        return None
    capital = state.board.powers[state.power].capital
    return f"{state.power} cannot buy anything while the enemy holds {capital}."


def price(state: State, picks: Iterable[Pick]) -> int:
    return sum(pick.count * stat_of(state, state.power, pick.kind, Stat.COST) for pick in picks)


def purchase_fault(state: State, picks: tuple[Pick, ...]) -> str | None:
    if fault := treasury_fault(state):
        return fault
    if any(pick.owner not in ("", state.power) for pick in picks):
        return f"{state.power} can buy units only for itself."
    total, cash = price(state, picks), state.cash[state.power]
    if total > cash:
        return f"That would cost {total} IPCs, and {state.power} has {cash}."
    return None


def can_buy(state: State) -> bool:
    return any(not purchase_fault(state, (Pick(1, kind),)) for kind in state.rules.kinds)


def buy(play: Play, order: Buy) -> None:
    state, power = play.state, play.state.power
    refuse_if(purchase_fault(state, order.picks))
    total = price(state, order.picks)
    state.purchases += tuple(Purchase(p.kind) for p in order.picks for _ in range(p.count))
    bought = tuple(Tally(power, pick.kind, pick.count) for pick in order.picks)
    text = f"{power} buys {words.spelled(state.rules, bought, power)}."
    play.tell(Event(Happening.BOUGHT, text, power, units=bought))
    pay(play, power, total, f"{power} pays {total} IPCs and keeps {state.cash[power] - total}.")
    if warning := placement.overflow_warning(state):
        tell(play, Happening.WARNING, warning, power)


def warnings(state: State) -> list[str]:
    if state.purchases or not can_buy(state):
        return []
    return [f"{state.power} has bought nothing, and has {state.cash[state.power]} IPCs."]
