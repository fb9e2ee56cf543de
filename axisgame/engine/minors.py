"""Minor powers, which act within the turn of another and never attack together with it."""

from collections.abc import Iterable

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.model import phrases
from axisgame.model.actions import Move
from axisgame.model.state import COMBAT, COMBAT_MOVE, Purchase, State

_NO_SWITCH = "no switch"


def parties(state: State) -> list[tuple[str, ...]]:
    """The acting powers, as they may attack: each minor alone, after all the rest together."""
    minors = [power for power in state.acting if power in state.board.minors]
    rest = tuple(power for power in state.acting if power not in minors)
    return [rest] * bool(rest) + [(power,) for power in minors]


def is_unsettled(state: State) -> bool:
    """Whether it is still open who attacks first."""
    several = bool(state.board.minors and parties(state)[1:])
    return several and not state.standing_by and _NO_SWITCH not in state.used


def settle(state: State, attackers: Iterable[str]) -> None:
    """The first to attack go on alone, and the others stand by."""
    if is_unsettled(state):
        owners = dict.fromkeys(attackers)
        party, *more = [party for party in parties(state) if owners.keys() & party]
        if more:
            raise Refusal(f"{phrases.listed(owners)} never attack together. Move one of them.")
        state.standing_by = tuple(power for power in state.acting if power not in party)
        state.acting = party


def switch_fault(state: State) -> str | None:
    if state.board.playing(state.power) == (state.power,):
        return f"No other power acts within {state.power}'s turn, so there is none to switch to."
    if _NO_SWITCH in state.used or state.phase not in (COMBAT_MOVE, COMBAT):
        return "The switch comes once in a turn, in combat movement or combat."
    return None


def switch(state: State) -> None:
    state.acting, state.standing_by = state.standing_by, state.acting
    state.used |= {_NO_SWITCH}


def reunite(state: State) -> None:
    """What follows combat is shared."""
    if state.standing_by or is_unsettled(state):
        everyone = (state.power, *state.acting, *state.standing_by)
        state.acting, state.standing_by = tuple(dict.fromkeys(everyone)), ()
        state.used |= {_NO_SWITCH}


def with_owners(state: State, order: Move) -> Move:
    """Units that an order leaves unnamed are never a minor's."""
    if state.board.playing(state.power)[1:]:
        picks = (evolve(pick, owner=pick.owner or state.power) for pick in order.picks)
        return evolve(order, picks=tuple(picks))
    return order


def seen_as(state: State, power: str) -> State:
    """The position as it would be if this power had the turn to itself."""
    if power == state.power and not state.board.playing(power)[1:]:
        return state
    seen = state.copy()
    seen.acting = next((party for party in parties(state) if power in party), (power,))
    if power != state.power:
        seen.power = power
        seen.purchases = tuple(Purchase(kind, free=True) for kind in state.reserves.get(power, ()))
    return seen


def keep(state: State, power: str, kinds: Iterable[str]) -> None:
    """These are all that the power now has in reserve."""
    kept = {**state.reserves, power: tuple(kinds)}
    state.reserves = {name: units for name, units in kept.items() if units}
