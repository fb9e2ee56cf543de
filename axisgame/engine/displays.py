"""What the rules in force have to show, beside the figures on the map."""

from axisgame.core.dice import Dice
from axisgame.engine import counters, side_games
from axisgame.engine.production import LINES
from axisgame.engine.stats import changes
from axisgame.engine.terms import (
    FIGURES,
    HAND,
    PURCHASE_NOTES,
    SURVEYS,
    Adjust,
    Amount,
    Viewer,
)
from axisgame.model.actions import Pick
from axisgame.model.displays import HeldCard, Survey
from axisgame.model.state import State
from axisgame.model.units import Stat


def rules_shown_in(state: State, region: str) -> list[str]:
    """The rules that put a figure on a region, change its worth, or added a unit that is there."""
    found = [rule for rule, figure in FIGURES.by_rule(state) if figure.region == region]
    found += Adjust.WORTH.by_rule(state, Amount(state.board.regions[region].value, region=region))
    found += [state.kind(unit).rule for unit in state.at(region)]
    return list(dict.fromkeys(filter(None, found)))


def rules_shown_in_the_purchase(state: State, picks: tuple[Pick, ...]) -> list[str]:
    """The rules that add a line or a fund to the purchase, or change what a complex builds."""
    found = [rule for rule, _ in PURCHASE_NOTES.by_rule(state, Viewer(basket=picks))]
    found += [clause.rule for clause in state.rules.on(LINES)]
    found += [clause.rule for clause in state.rules.on(Adjust.OUTPUT)]
    for chart in state.rules.charts:
        found += Adjust.FREE_DICE.by_rule(state, Amount(0, state.power, name=chart))
    asked = ((state, state.power, kind, stat) for kind in state.rules.kinds for stat in Stat)
    found += [change.rule for each in asked for change in changes(*each)]
    return [rule for rule in dict.fromkeys(found) if rule in state.rules.cards]


def has_surveys(state: State) -> bool:
    return bool(state.rules.on(SURVEYS))


def surveys(state: State) -> list[Survey]:
    """The last rule's first: a pack's general rules sort after those that use them."""
    return SURVEYS.shown(state)[::-1]


def has_hands(state: State) -> bool:
    return bool(state.rules.on(HAND))


def hand(state: State, side: str) -> list[HeldCard]:
    """Only that side may be shown it."""
    return HAND.shown(state, Viewer(side))


def without_secrets(state: State, power: str, dice: Dice | None = None) -> State:
    """The position less the hands that a power may not see. With dice, side games deal new ones."""
    known = state.copy()
    known.memory = counters.known_to(state, state.side(power))
    known.side_games = {
        name: side_games.hosts(state)[name].side_rules.without_secrets(position, power, dice)
        for name, position in state.side_games.items()
    }
    return known
