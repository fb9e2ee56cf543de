"""Buying units."""

from collections import Counter
from collections.abc import Iterable

from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.refusal import refuse_if
from axisgame.engine import control, placement
from axisgame.engine.operations import Play, pay, tell
from axisgame.engine.stats import causes, changes, left_at_price, stat_of
from axisgame.engine.terms import PURCHASE_NOTES, Adjust, Amount, Forbid, Viewer, new_units
from axisgame.model import phrases
from axisgame.model.actions import Buy, Pick
from axisgame.model.state import Purchase, State
from axisgame.model.units import Stat, Unit


def treasury_fault(state: State) -> str | None:
    if control.governs(state, state.power):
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


def price(state: State, picks: tuple[Pick, ...]) -> int:
    """What is to pay in cash."""
    total = sum(cost for _, cost, _ in prices(state, picks))
    changed = Adjust.BILL.by_rule(state, Amount(total, state.power, basket=picks))
    return max(0, total + sum(changed.values()))


def ledger(state: State, picks: tuple[Pick, ...]) -> list[str]:
    """The discounts that are left, and what the rules have to say of this basket."""
    basket = Counter(pick.kind for pick in picks for _ in range(pick.count))
    discounts = []
    for kind in state.rules.kinds:
        for change in changes(state, state.power, kind, Stat.COST, basket):
            if change.first_bought and not sale_fault(state, state.power, kind):
                left = phrases.counted(state.rules, left_at_price(state, change, basket), kind)
                discounts.append(
                    f"{left} at {stat_of(state, state.power, kind, Stat.COST, basket)}"
                )
    notes = PURCHASE_NOTES.shown(state, Viewer(basket=picks))
    return [f"Discounts left: {', '.join(discounts)}."] * bool(discounts) + notes


def sale_fault(state: State, power: str, name: str) -> str | None:
    """Why a power cannot buy this kind of unit at any price."""
    kind = state.rules.kinds[name]
    if kind.advance and kind.advance not in state.tech[power]:
        reason = f"{power} needs {state.rules.advances[kind.advance].title} to buy any {name}."
        return state.rules.cards[kind.rule].says(reason) if kind.rule else reason
    return Forbid.KIND.reason(state, power, (Unit(0, name, power),)) if state.rules.cards else None


def purchase_fault(state: State, picks: tuple[Pick, ...]) -> str | None:
    if fault := treasury_fault(state):
        return fault
    if any(pick.owner not in ("", state.power) for pick in picks):
        return f"{state.power} can buy units only for itself."
    if fault := state.crowding(sum(pick.count for pick in picks)):
        return f"That is too many: {fault}"
    for pick in picks:
        if fault := sale_fault(state, state.power, pick.kind):
            return fault
    if fault := Forbid.BUY.reason(state, state.power, new_units(state.power, picks)):
        return fault
    total, cash = price(state, picks), state.cash[state.power]
    if total > cash:
        cost = phrases.ipcs(total) + _terms(state, picks)
        return f"That would cost {cost}, and {state.power} has {cash}."
    return None


def _terms(state: State, picks: Iterable[Pick]) -> str:
    named = ", ".join(dict.fromkeys(cause for _, _, cause in prices(state, picks) if cause))
    return f" with {named}" if named else ""


def has_bought(state: State) -> bool:
    return not all(purchase.free for purchase in state.purchases)


def can_buy(state: State) -> bool:
    return any(not purchase_fault(state, (Pick(1, kind),)) for kind in state.rules.kinds)


def buy(play: Play, order: Buy) -> None:
    state, power = play.state, play.state.power
    refuse_if(purchase_fault(state, order.picks))
    total, terms = price(state, order.picks), _terms(state, order.picks)
    state.purchases += tuple(Purchase(p.kind) for p in order.picks for _ in range(p.count))
    bought = tuple(Tally(power, pick.kind, pick.count) for pick in order.picks)
    text = f"{power} buys {phrases.spelled(state.rules, bought, power)}."
    play.tell(Event(EventKind.BOUGHT, text, power, units=bought))
    pay(
        play,
        power,
        total,
        f"{power} pays {phrases.ipcs(total)}{terms} and keeps {state.cash[power] - total}.",
    )
    if warning := placement.overflow_warning(state):
        tell(play, EventKind.WARNING, warning, power)


def warnings(state: State) -> list[str]:
    if has_bought(state) or not can_buy(state):
        return []
    return [f"{state.power} has bought nothing, and has {phrases.ipcs(state.cash[state.power])}."]
