"""What the rules in force have to show, beside the figures on the map."""

from axisgame.engine import hooks
from axisgame.model.displays import HeldCard, Survey
from axisgame.model.state import State


def has_surveys(state: State) -> bool:
    return bool(state.rules.on(hooks.SURVEY))


def surveys(state: State) -> list[Survey]:
    """The last rule's first: a pack's general rules sort after those that use them."""
    found = (hooked.call(state) for hooked in reversed(state.rules.on(hooks.SURVEY)))
    return [survey for survey in found if survey]


def has_hands(state: State) -> bool:
    return bool(state.rules.on(hooks.HAND))


def hand(state: State, side: str) -> list[HeldCard]:
    """Only that side may be shown it."""
    return hooks.gather(state, hooks.HAND, state, side)
