"""Fits the computer's weights by self-play, and prints them: `make weights`.

In each game of Classic the Allies play with weights drawn around the ordinary ones, and the Axis
around the racing ones. Each set then moves the way in which its draws went with a greater lead. In
every other game the Allies are slow to ship and pay no heed to the Axis's income, as many opponents
do not; otherwise the Axis would learn only how to lose slowly.
"""

import sys
from multiprocessing import Pool

import numpy as np
from attrs import asdict, evolve

from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.lead import lead
from axisgame.bots.levels import QUICK, Weights
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening

ROUNDS, GAMES, SPREAD, RATE, DECIDED = 7, 200, 0.45, 0.7, 600
STARTS = asdict(QUICK.weights), asdict(QUICK.racing)
SHARES = {"reach", "sail", "embark", "aboard", "relief", "second_enemy", "remote", "next_round"}


def weights(starts, point):
    """A point is the logarithm of each weight's ratio to where it began, or of a share's odds'."""
    found = {}
    for (name, start), change in zip(starts.items(), np.exp(point), strict=True):
        odds = start / (1 - start) * change if name in SHARES else 0
        found[name] = round(float(odds / (1 + odds) if odds else start * change), 3)
    return Weights(**found)


def axis_lead(seed, points):
    allies, axis = map(weights, STARTS, points)
    if seed % 2:
        allies = evolve(allies, victory=0, shipping=allies.shipping / 2, caution=1)
    game = opening.start(Scenario(seed=seed))
    computer = Computer(evolve(QUICK, weights=allies, racing=axis), seed)
    for _, state, _ in match.play(game.state, game.dice, dict.fromkeys(game.state.cash, computer)):
        if state.round > ROUNDS:
            break
    return np.clip(lead(state, "Axis"), -DECIDED, DECIDED)


def fit(generations, cores):
    points, draw = np.zeros((2, len(STARTS[0]))), np.random.default_rng()
    with Pool(cores) as pool:
        for generation in range(generations):
            tries, first = draw.normal(size=(GAMES, *points.shape)), 2 * int(draw.integers(10**6))
            games = [(first + n, points + SPREAD * each) for n, each in enumerate(tries)]
            leads = np.array(pool.starmap(axis_lead, games, 1)).reshape(-1, 2)
            scores = ((leads - leads.mean(axis=0)) / leads.std(axis=0)).ravel()
            slopes = np.tensordot(scores, tries, 1) / GAMES * [[-1], [1]]
            points += RATE * slopes / (1 + generation / 5)
            print(
                "Axis lead", leads.mean(axis=0).round(), *map(weights, STARTS, points), flush=True
            )


if __name__ == "__main__":
    fit(*map(int, sys.argv[1:] or (20, 2)))
