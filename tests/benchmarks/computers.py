"""The computer players' speed. Their strength takes minutes to measure: `make strength`."""

import time

from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK, STRONG
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening


def ms_a_round(level, games, rounds):
    """Processor time for all five powers, the engine's work included."""
    seconds, turns = 0.0, 0
    for seed in range(games):
        game = opening.start(Scenario(seed=seed))
        powers = list(game.state.board.powers)
        players, start = dict.fromkeys(powers, Computer(level, seed)), time.process_time()
        for _, state, _ in match.play(game.state, game.dice, players):
            if state.round > rounds:
                break
        seconds += time.process_time() - start
        turns += (state.round - 1) * len(powers) + powers.index(state.power) + bool(state.winner)
    return 1000 * seconds * len(powers) / turns


def run(report):
    quick = ms_a_round(QUICK, games=12, rounds=25)
    report("a round of five Quick players", quick)
    report("a round of five Strong players", ms_a_round(STRONG, 2, rounds=6), "Quick's", quick)
