"""Fits the computer's weights by self-play, and prints them: `make weights`.

In each game both sides play Classic with weights drawn around the present ones. The weights then
move the way in which the draws went with a greater lead. In some games the Allies pay no heed to
the Axis's income, as many opponents do not.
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

ROUNDS, GAMES, SPREAD, RATE, DECIDED = 9, 160, 0.3, 0.8, 600
START = asdict(QUICK.weights)
SHARES = {"reach", "sail", "embark", "aboard", "relief", "second_enemy", "remote"}  # below 1


def weights(point):
    """A point is the logarithm of each weight's ratio to where it began, or of its odds'."""
    found = {}
    for (name, start), change in zip(START.items(), np.exp(point), strict=True):
        odds = start / (1 - start) * change if name in SHARES else 0
        found[name] = round(float(odds / (1 + odds) if odds else start * change), 3)
    return Weights(**found)


def axis_lead(seed, axis, allies):
    styles = {"Axis": weights(axis), "Allies": weights(allies)}
    if seed % 3 == 0:
        styles["Allies"] = evolve(styles["Allies"], victory=0)
    players = {side: Computer(evolve(QUICK, weights=each), seed) for side, each in styles.items()}
    game = opening.start(Scenario(seed=seed))
    seats = {power: players[game.state.side(power)] for power in game.state.board.powers}
    for _, state, _ in match.play(game.state, game.dice, seats):
        if state.round > ROUNDS:
            break
    return np.clip(lead(state, "Axis"), -DECIDED, DECIDED)


def fit(generations, cores):
    point, draw = np.zeros(len(START)), np.random.default_rng(1)
    with Pool(cores) as pool:
        for generation in range(generations):
            tries = draw.normal(size=(GAMES, 2, len(point)))
            games = [(generation * GAMES + n, *(point + SPREAD * t)) for n, t in enumerate(tries)]
            leads = np.array(pool.starmap(axis_lead, games, 1))
            slope = (leads - leads.mean()) / leads.std() @ (tries[:, 0] - tries[:, 1]) / GAMES
            point += RATE * slope / (1 + generation / 8)
            print(f"The Axis led by {leads.mean():.0f}.", weights(point), flush=True)


if __name__ == "__main__":
    fit(*map(int, sys.argv[1:] or (20, 2)))
