from collections.abc import Iterator

from axisgame.plugin import (
    ORDER,
    PURCHASE,
    RESEARCH,
    Offer,
    Play,
    Refusal,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    control,
    has_bought,
    pay,
    phrases,
    power_names,
    refuse_if,
)
from axisgame.rules.experimental import supply

rule = Rule.beside(__file__)
VERB, LENT, STOCK, SHARE = "lend", "lent", "stock to lend from", 10


def _allowance(state: State) -> int:
    stock = state.counts.get(STOCK, state.cash[state.power])
    return -(-stock // SHARE) - state.counts.get(LENT, 0)


def _line(state: State, ally: str) -> supply.Line | None:
    lines = supply.lines_from(state, supply.bases(state, state.power))
    found = (lines[base] for base in supply.bases(state, ally) if base in lines)
    return min(found, key=lambda line: line.cost, default=None)


def _fault(state: State, ally: str) -> str | None:
    if ally == state.power or not state.allied(state.power, ally):
        return f"{state.power} lends only to an ally."
    if has_bought(state):
        return "Lending comes before buying."
    for power in (state.power, ally):
        if not control.governs(state, power):
            return f"{power} has lost its capital."
    return None if _line(state, ally) else f"No supply line joins the capital to that of {ally}."


def _offers(state: State) -> Iterator[Offer]:
    for ally in state.board.powers if _allowance(state) > 0 else ():
        if not _fault(state, ally) and (line := _line(state, ally)):
            if (most := min(_allowance(state), state.cash[state.power] - line.cost)) > 0:
                note = f"Up to {_allowance(state)} to all allies together, before buying."
                note += f" {line.cost} more for {line.fee.what}." * bool(line.cost)
                order = RuleAction(VERB, name=ally)
                yield Offer(
                    f"lend to {ally}",
                    order,
                    most,
                    1,
                    fee=line.cost,
                    note=note,
                    line=line.route,
                    benefits=ally,
                )


def _lend(play: Play, order: RuleAction) -> None:
    state, power, ally = play.state, play.state.power, order.name
    refuse_if(_fault(state, ally))
    if order.count > (most := _allowance(state)):
        raise Refusal(f"A tenth of the cash, rounded up, can be lent in a turn: {most} more.")
    line = _line(state, ally)
    assert line is not None
    refuse_if(supply.toll_fault(state, line, order.count))
    state.counts = {STOCK: state.cash[power], **state.counts}
    state.add_count(LENT, order.count)
    supply.pay_tolls(play, line)
    amount = phrases.ipcs(order.count)
    pay(play, power, order.count, f"{power} lends {amount} to {ally}.")
    pay(play, ally, -order.count, f"{ally} receives {amount} from {power}.")


rule.on(ORDER)(
    RuleOrder(
        VERB, "lend 3: USSR", (RESEARCH, PURCHASE), _offers, _lend, counts=True, names=power_names
    )
)
