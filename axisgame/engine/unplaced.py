"""What becomes of units that were bought and not placed."""

from collections import Counter
from collections.abc import Iterable

from axisgame.core.events import EventKind
from axisgame.engine import minors
from axisgame.engine.operations import Play, pay, tell
from axisgame.engine.placement import can_place, waiting
from axisgame.engine.stats import stat_of
from axisgame.model import phrases
from axisgame.model.ruleset import Unplaced
from axisgame.model.state import Purchase, State
from axisgame.model.units import Stat

_FATES = {
    Unplaced.LOST: "lost without refund",
    Unplaced.KEPT: "kept for a later turn",
    Unplaced.REFUNDED: "refunded",
}


def _spelled(state: State, kinds: Iterable[str]) -> str:
    return ", ".join(phrases.counted(state.rules, waiting(state)[kind], kind) for kind in kinds)


def warnings(state: State) -> list[str]:
    units = _spelled(state, waiting(state))
    found = [f"Not placed, and {_FATES[state.rules.unplaced]}: {units}."] if units else []
    for minor in state.board.playing(state.power)[1:]:
        if can_place(seen := minors.seen_as(state, minor)):
            found.append(f"{minor} has yet to place {_spelled(seen, waiting(seen))}.")
    return found


def forfeit(play: Play, kinds: list[str]) -> None:
    if kinds:
        state = play.state
        text = f"{state.power} forfeits {_spelled(state, kinds)}, never placed."
        tell(play, EventKind.WARNING, text, state.power)
        state.purchases = tuple(p for p in state.purchases if p.region or p.kind not in kinds)


def settle(play: Play) -> None:
    state, power, left = play.state, play.state.power, waiting(play.state)
    if state.rules.unplaced is Unplaced.LOST or not left:
        forfeit(play, list(left))
        return
    units, paid = _spelled(state, left), [p for p in state.purchases if not (p.region or p.free)]
    state.purchases = tuple(purchase for purchase in state.purchases if purchase.region)
    if state.rules.unplaced is Unplaced.KEPT:
        minors.keep(state, power, left.elements())
        tell(play, EventKind.NOTE, f"{power} keeps {units} for a later turn.", power)
        return
    refund, basket = 0, Counter[str]()
    for purchase in paid:
        refund += stat_of(state, power, purchase.kind, Stat.COST, basket)
        basket[purchase.kind] += 1
    pay(play, power, -refund, f"{power} gets {phrases.ipcs(refund)} back for {units}, not placed.")


def call_up_reserves(state: State) -> None:
    """What the power kept from earlier turns waits to be placed again."""
    if state.power in state.reserves:
        state.purchases += tuple(Purchase(kind, free=True) for kind in state.reserves[state.power])
        minors.keep(state, state.power, ())
