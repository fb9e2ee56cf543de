"""Small helpers that many tests share."""

import os

import pytest

from axisgame.core.refusal import Refusal
from axisgame.model import phrases
from axisgame.notation import orders
from axisgame.notation.scenario import SideScenario, read_scenario
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.storage import opening, saves

SOAK = bool(os.environ.get("AXISGAME_SOAK"))  # `make soak` runs the long form of each test


def classic_rule_ids():
    """The built-in rules that Classic can be played with."""
    fits = {rule: Catalogue()[rule].file.editions for rule in built_in_ids()}
    return [rule for rule, editions in fits.items() if not editions or "classic" in editions]


def batches(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


def game_from(toml_text):
    """The game that a scenario sets up, with its orders played."""
    plan = read_scenario(toml_text)
    start = opening.start_side_game if isinstance(plan, SideScenario) else opening.start
    return give(start(plan), *orders.lines(plan.orders))


def give(game, *script):
    for order in script:
        game.order(order)
    return game


def refusal_of(game, order):
    """Why an order is refused. Fails if it is not, or if it changes the game."""
    before = game.fork()
    with pytest.raises(Refusal) as caught:
        game.order(order)
    assert game == before
    return caught.value.reason


def force_in(game, region):
    """Such as "2 UK infantry, 1 USA fighter"."""
    return phrases.force(game.state.rules, game.state.at(region))


def reloaded(game):
    """The game after being written as a save and read back."""
    return saves.from_text(saves.Writer().text(game))
