"""A unit's numbers under the advances and rules in force."""

from collections import Counter

from axisgame.model.ruleset import Change
from axisgame.model.state import State
from axisgame.model.units import Stat, Unit


def is_due(state: State, power: str, change: Change) -> bool:
    return (
        (not change.advance or state.knows(power, change.advance))
        and (not change.powers or power in change.powers)
        and (not change.first_rounds or state.round <= change.first_rounds)
        and change.phase in ("", state.phase)
        and (not change.effect or change.effect in state.effects)
    )


def changes(
    state: State,
    power: str,
    kind: str,
    stat: Stat,
    basket: Counter[str] | None = None,
    unit: Unit | None = None,
) -> list[Change]:
    """The changes that now apply to one number. `basket` is what is being bought ahead of it."""
    return [
        now
        for change in state.rules.changes_to[kind, stat]
        if is_due(state, power, change)
        and (not change.first_bought or left_at_price(state, change, basket) > 0)
        and (now := change.judged(state, power, unit) if change.judged else change)
    ]


def left_at_price(state: State, change: Change, basket: Counter[str] | None) -> int:
    """How many more can be bought this turn under a discount on the first few."""
    counts = Counter(purchase.kind for purchase in state.purchases if not purchase.free) + (
        basket or Counter()
    )
    bought = sum(n for kind, n in counts.items() if kind in change.kinds or not change.kinds)
    return change.first_bought - bought


def stat_of(
    state: State,
    power: str,
    kind: str,
    stat: Stat,
    basket: Counter[str] | None = None,
    unit: Unit | None = None,
) -> int:
    value, advances = state.rules.printed[kind, stat]
    if advances is not None and (not advances or advances.isdisjoint(state.tech.get(power, ()))):
        return value
    applying = changes(state, power, kind, stat, basket, unit)
    return changed(value, stat, applying) if applying else value


def changed(value: int, stat: Stat, applying: list[Change]) -> int:
    for change in applying:
        if change.set is not None:
            value = change.set
    value += sum(change.add for change in applying)
    value = max([value, *(change.least for change in applying)])
    value = min([value, *(change.most for change in applying if change.most is not None)])
    return min(max(value, stat.least), stat.most)


def causes(
    state: State, power: str, kind: str, stat: Stat, basket: Counter[str] | None = None
) -> str:
    """What has changed a number, for the screen to name: "Jet Power"; or nothing."""
    if stat_of(state, power, kind, stat, basket) == getattr(state.rules.kinds[kind], stat):
        return ""
    return ", ".join(dict.fromkeys(c.cause for c in changes(state, power, kind, stat, basket)))


def stat(state: State, unit: Unit, which: Stat) -> int:
    return stat_of(state, unit.owner, unit.kind, which, None, unit)


def moves_left(state: State, unit: Unit) -> int:
    return max(0, stat(state, unit, Stat.MOVE) - unit.spent)


def list_price(state: State, power: str, kind: str) -> int:
    """The price once any discount on the first few is used up."""
    many = Counter(dict.fromkeys(state.rules.kinds, Stat.COST.most))
    return stat_of(state, power, kind, Stat.COST, many)
