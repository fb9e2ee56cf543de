from collections.abc import Iterator

from axisgame.plugin import (
    LINES,
    NO_LIMIT,
    ORDER,
    PURCHASE,
    STRIKE,
    Adjust,
    Amount,
    Offer,
    Play,
    Refusal,
    Rule,
    RuleAction,
    RuleCounter,
    RuleOrder,
    State,
    control,
    pay,
    phrases,
    refuse_if,
    treasury_fault,
)

rule = Rule.beside(__file__)

DAMAGE = rule.counter("damage", "dmg {}", loss=1.1)
PERMANENT = rule.counter("permanent_damage", "perm {}", loss=1.1)
REPAIR_PRICE = 1


def _add(state: State, territory: str, counter: RuleCounter, points: int, most: int) -> int:
    before = counter.of(state, territory)
    counter.set(state, after := min(before + points, most), territory)
    return after - before


def _limits(state: State, territory: str) -> tuple[int, int]:
    """Of damage, and of permanent damage."""
    value = state.board.regions[territory].value
    return 2 * value, (value + 1) // 2


def can_take_more(state: State, territory: str) -> bool:
    most, most_permanent = _limits(state, territory)
    return DAMAGE.of(state, territory) < most or PERMANENT.of(state, territory) < most_permanent


def inflict(play: Play, territory: str, points: int, permanent: int = 0) -> str:
    state, (most, most_permanent) = play.state, _limits(play.state, territory)
    done = f"{_add(state, territory, DAMAGE, points, most)} damage"
    if permanent:
        done += f" and {_add(state, territory, PERMANENT, permanent, most_permanent)} permanent"
    left = phrases.amount(output(state, territory, 0), "unit")
    then = f", and can place {left} a turn" * (not state.rules.on(LINES))
    return f"The complex in {territory} takes {done}{then}."


rule.on(STRIKE)(inflict)


@rule.on(Adjust.OUTPUT)
def lessened(state: State, limit: Amount) -> int:
    return output(state, limit.region, limit.so_far) - limit.so_far


def output(state: State, territory: str, so_far: int) -> int:
    """Where another rule has set limits by line, the damage comes off each of those."""
    by_line = state.rules.on(LINES)
    if by_line and so_far == NO_LIMIT:
        return so_far
    whole = so_far if by_line else max(1, control.worth(state, (territory,)))
    return max(0, whole - DAMAGE.of(state, territory) - PERMANENT.of(state, territory))


def _repairable(state: State, territory: str) -> int:
    plant = control.complex_in(state, territory)
    return DAMAGE.of(state, territory) if plant and plant.owner == state.power else 0


def _offers(state: State) -> Iterator[Offer]:
    cash = 0 if treasury_fault(state) else state.cash[state.power]
    for name in sorted(DAMAGE.by_key(state).keys() & state.units):
        if most := min(_repairable(state, name), cash // REPAIR_PRICE):
            yield Offer(f"repair {name}", RuleAction("repair", (name,)), most, REPAIR_PRICE)


def _repair(play: Play, order: RuleAction) -> None:
    state, power, territory = play.state, play.state.power, order.route[0]
    refuse_if(treasury_fault(state))
    if order.count > (points := _repairable(state, territory)):
        raise Refusal(f"{power} has {points or 'no'} damage to repair in {territory}.")
    if (cost := order.count * REPAIR_PRICE) > state.cash[power]:
        raise Refusal(f"That would cost {phrases.ipcs(cost)}, and {power} has {state.cash[power]}.")
    _add(state, territory, DAMAGE, -order.count, points)
    text = f"{power} pays {phrases.ipcs(cost)} to repair {order.count} damage in {territory}."
    pay(play, power, cost, text, territory)


rule.on(ORDER)(RuleOrder("repair", "repair 3: A", (PURCHASE,), _offers, _repair, counts=True))
