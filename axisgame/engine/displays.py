"""What the rules in force have to show, beside the figures on the map."""

from axisgame.core.dice import Dice
from axisgame.engine import control, counters, side_games
from axisgame.engine.production import LINES
from axisgame.engine.stats import changes
from axisgame.engine.terms import (
    FIGURES,
    HAND,
    PURCHASE_NOTES,
    SCORES,
    SURVEYS,
    Adjust,
    Amount,
    Viewer,
)
from axisgame.model import phrases
from axisgame.model.actions import Pick
from axisgame.model.displays import HeldCard, Survey
from axisgame.model.state import State
from axisgame.model.units import Stat


def rules_shown_in(state: State, region: str) -> list[str]:
    """The rules that put a figure on a region, change what it pays, or added a unit there."""
    found = [rule for rule, figure in FIGURES.by_rule(state) if figure.region == region]
    found += Adjust.WORTH.by_rule(state, Amount(state.board.regions[region].value, region=region))
    found += control.yield_by_rule(state, region)
    found += [state.kind(unit).rule for unit in state.at(region)]
    return list(dict.fromkeys(filter(None, found)))


def changes_in(state: State, region: str) -> dict[str, int]:
    """What rules add to a territory's value and to what it pays, each after its description."""
    found, value = {}, state.board.regions[region].value
    if not state.board.is_sea(region):
        for rule, change in Adjust.WORTH.by_rule(state, Amount(value, region=region)).items():
            found[f"worth {change:+} by {state.rules.cards[rule].title}"] = change
    paid = control.value_of(state, region)
    for rule, change in control.yield_by_rule(state, region).items():
        paid += change
        found[f"pays {max(0, paid)} by {state.rules.cards[rule].title}"] = change
    return found


def score_lines(state: State, wins: bool = True, terms: bool = False) -> list[tuple[str, str]]:
    """Each counter or goal, and how it stands. Without `wins`, less those that win the game."""
    found: dict[tuple[str, str, bool, str], list[str]] = {}
    for rule, score in SCORES.by_rule(state):
        if wins or not score.wins:
            # One that is nobody's may have only a word for its title.
            whose = state.rules.credit([] if score.holder else [rule])
            standing = f"{score.holder} {score.standing}{whose}".strip()
            key = rule, phrases.sentence(score.title), score.pays, score.terms * terms
            found.setdefault(key, []).append(standing)
    return [
        (title, f"{', '.join(standings)}. {told}".strip())
        for (_, title, _, told), standings in found.items()
    ]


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
