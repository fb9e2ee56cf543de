"""Positions from a usual first round."""

from pathlib import Path

from axisgame.model.actions import Move
from axisgame.notation import orders
from axisgame.notation.scenario import read_scenario
from axisgame.storage import opening


def movement(phase):
    """By power: the position as that phase began, and the moves made in it."""
    plan = read_scenario(Path(__file__).with_name("first-round.toml").read_text())
    game, found = opening.start(plan), {}
    for text in orders.lines(plan.orders):
        order, state = game.read(text), game.state
        if state.phase == phase and isinstance(order, Move):
            found.setdefault(state.power, (state, []))[1].append(order)
        game.play(order)
    return found
