"""Fits the computer's weights by self-play, and prints them: `make weights`.

In each game of Classic the Allies play with weights drawn around the ordinary ones, and the Axis
around those for the poorer side. Each set then moves the way in which its draws went with a greater
lead, once the part of that lead which came from lucky dice is taken out. That halves the noise.

The Allies lose a part of their cash, or the Axis would learn only how to lose slowly. A third of
the games cannot be won by income, and in another third the Allies pay no heed to it.
"""

import sys
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from attrs import asdict, evolve

from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.lead import lead
from axisgame.bots.levels import QUICK, Weights
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening

ROUNDS, GAMES, SPREAD, RATE, DECIDED, HANDICAP = 8, 210, 0.4, 1.0, 600, 0.28
STARTS = asdict(QUICK.weights), asdict(QUICK.poorer)
SHARES = {"reach", "sail", "embark", "aboard", "relief", "second_enemy", "remote", "pooling"}
CAPITALS_ONLY = str(Path(__file__).with_name("capitals-only.toml"))


def weights(starts, point):
    """A point is the logarithm of each weight's ratio to where it began, or of a share's odds'."""
    found = {}
    for (name, start), change in zip(starts.items(), np.exp(point), strict=True):
        odds = start / (1 - start) * change if name in SHARES else 0
        found[name] = round(float(odds / (1 + odds) if odds else start * change), 3)
    return Weights(**found)


def play(seed, points):
    """The Axis's lead, and then its lucky hits in each round, on land and at sea."""
    allies, axis = map(weights, STARTS, points)
    allies = evolve(allies, victory=0) if seed % 3 == 1 else allies
    game = opening.start(Scenario(map="classic" if seed % 3 else CAPITALS_ONLY, seed=seed))
    luck = np.zeros((ROUNDS, 2))
    computer, before = Computer(evolve(QUICK, weights=allies, poorer=axis), seed), game.state
    for _, state, events in match.play(before, game.dice, dict.fromkeys(before.cash, computer)):
        if state.round > ROUNDS:
            break
        if state.power != before.power and state.side(state.power) == "Allies":
            state.cash[state.power] -= int(HANDICAP * state.cash[state.power])
        battle, before = state.battle or before.battle, state
        at_sea = bool(battle and state.board.is_sea(battle.region))
        for throw in (throw for event in events for throw in event.throws if throw.need):
            sign = 1 if state.side(throw.roller) == "Axis" else -1
            luck[state.round - 1, int(at_sea)] += sign * (throw.hits - throw.count * throw.need / 6)
    return np.clip(lead(state, "Axis"), -DECIDED, DECIDED), *luck.ravel()


def fit(generations, cores):
    points, draw = np.zeros((2, len(STARTS[0]))), np.random.default_rng()
    history = np.zeros((0, 1 + 2 * ROUNDS))
    with Pool(cores) as pool:
        for generation in range(generations):
            tries, first = draw.normal(size=(GAMES, *points.shape)), 3 * int(draw.integers(10**6))
            games = [(first + n, points + SPREAD * each) for n, each in enumerate(tries)]
            results = np.array(pool.starmap(play, games, 1))
            history = np.vstack([history, results - results.mean(axis=0)])
            worth = np.linalg.lstsq(history[:, 1:], history[:, 0], rcond=None)[0]
            leads = (results[:, 0] - results[:, 1:] @ worth).reshape(-1, 3)
            scores = ((leads - leads.mean(axis=0)) / leads.std(axis=0)).ravel()
            slopes = np.tensordot(scores, tries, 1) / GAMES * [[-1], [1]]
            points += RATE * slopes / (1 + generation / 10)
            print(
                "Axis lead", leads.mean(axis=0).round(), *map(weights, STARTS, points), flush=True
            )


if __name__ == "__main__":
    fit(*map(int, sys.argv[1:] or (20, 2)))
