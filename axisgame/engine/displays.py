"""What the rules in force have to show, beside the figures on the map."""

from axisgame.core.dice import Dice
from axisgame.engine import hooks, side_games
from axisgame.engine.stats import changes
from axisgame.model.actions import Pick
from axisgame.model.displays import HeldCard, Survey
from axisgame.model.state import State
from axisgame.model.units import Stat


def rules_shown_in(state: State, region: str) -> list[str]:
    """The rules that put a figure on a region, change its worth, or added a unit that is there."""
    on = state.rules.on
    found = [h.rule for h in on(hooks.FIGURES) if any(f.region == region for f in h.call(state))]
    found += [hooked.rule for hooked in on(hooks.WORTH) if hooked.call(state).get(region)]
    found += [state.kind(unit).rule for unit in state.at(region)]
    return list(dict.fromkeys(filter(None, found)))


def rules_shown_in_the_purchase(state: State, picks: tuple[Pick, ...]) -> list[str]:
    """The rules that add a line or a fund to the purchase, or change what a complex builds."""
    on = state.rules.on
    found = [hooked.rule for hooked in on(hooks.LEDGER) if hooked.call(state, picks)]
    found += [hooked.rule for hooked in on(hooks.LINES)] + [h.rule for h in on(hooks.OUTPUT)]
    found += [
        h.rule
        for h in on(hooks.FREE_DICE)
        if any(h.call(state, c) for c in state.rules.charts.values())
    ]
    asked = ((state, state.power, kind, stat) for kind in state.rules.kinds for stat in Stat)
    found += [change.rule for each in asked for change in changes(*each)]
    return [rule for rule in dict.fromkeys(found) if rule in state.rules.cards]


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


def without_secrets(state: State, power: str, dice: Dice | None = None) -> State:
    """The position less the hands that a power may not see. With dice, side games deal new ones."""
    known = state.copy()
    kept = {h.rule: h.call(state, state.side(power)) for h in state.rules.on(hooks.CONCEAL)}
    known.memory = {rule: memory for rule, memory in (state.memory | kept).items() if memory}
    known.side_games = {
        name: side_games.hosts(state)[name].side_rules.without_secrets(position, power, dice)
        for name, position in state.side_games.items()
    }
    return known
