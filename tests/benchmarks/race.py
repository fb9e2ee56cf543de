"""`make races`: computer races at each number of players, and a programme's pace in the war."""

import sys
from collections import Counter
from multiprocessing import Pool
from statistics import mean

from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.engine import side_games
from axisgame.engine.apply import apply, decision
from axisgame.notation.orders import read_order
from axisgame.notation.scenario import Scenario
from axisgame.side_games.race import computer
from axisgame.side_games.race.pieces import BOMBS, FUELS, LENGTHS, SPACES
from axisgame.side_games.race.rules import SIDE_RULES
from axisgame.side_games.race.setup import SEATS
from axisgame.side_games.race.state import Stage
from axisgame.side_games.race.turns import PART_FOR
from axisgame.storage import opening

MOST_ROUNDS, MOST_WAR_ROUNDS = 200, 40


def is_thwarted(race, order):
    """Whether the seat would have taken another space, had no rival been standing on it."""
    mine = tuple(s for s in race.shifts if s.seat == race.seat or s.place not in SPACES)
    wish = computer.choose(evolve(race, shifts=mine).seen_by(race.seat))
    return wish != order and bool(race.on(wish.name))


def one_race(job):
    length, players, seed = job
    race, _ = SIDE_RULES.new(players, {"length": length}, dice := Dice(seed))
    done, firsts = Counter(), {}
    while not race.winner and race.round <= MOST_ROUNDS:
        order = SIDE_RULES.advice(race)
        done[order.verb] += 1
        firsts.setdefault(order.verb, race.round)
        done["spy"] += order.verb == "work" and race.owner(order.name) not in ("", race.seat)
        if seed < 50 and race.stage is Stage.OPEN:
            done.update(turns=1, thwarted=is_thwarted(race, order))
        race, _ = SIDE_RULES.apply(race, order, dice)
    own = race.own
    points = {
        f: sum(BOMBS[n].worth(own.tested) for n in own.built if BOMBS[n].fuel == f) for f in FUELS
    }
    return race.winner, max(points, key=points.get), race.round, done, firsts


def first_time(verb, found):
    rounds = [each[4][verb] for each in found if verb in each[4]]
    soon = sum(number <= 5 for number in rounds) / len(found)
    return f"first {verb} in round {mean(rounds):.1f} ({soon:.1%} by round 5)"


def alone(pool, length, games):
    for players in range(2, 6):
        found = pool.map(one_race, [(length, players, seed) for seed in range(games)])
        won = [each for each in found if each[0]]
        seats, fuels = Counter(each[0] for each in won), Counter(each[1] for each in won)
        done = sum((each[3] for each in found), Counter())
        print(
            f"{length}, {players} players: {len(won)} of {games} end",
            f"{mean(each[2] for each in won):.1f} rounds",
            f"9 in 10 by round {sorted(each[2] for each in found)[games * 9 // 10]}",
            *(first_time(verb, found) for verb in PART_FOR),
            f"seats {[round(seats[s] * players / games, 2) for s in SEATS[:players]]}",
            *(f"{fuel} {fuels[fuel] / games:.0%}" for fuel in FUELS),
            f"blocked {done['thwarted'] / done['turns']:.0%}",
            *(f"{done[v] / games:.1f} {v}" for v in ("test", "load", "strike", "spy")),
            sep="; ",
        )


def one_war(job):
    """Nobody fights, and those who play pay in all they may. Returns the round of the win."""
    playing, pay_in, seed = job
    game = opening.start(Scenario(rules=("manhattan",), seed=seed))
    state = game.state
    while (asked := decision(state)) and state.round <= MOST_WAR_ROUNDS:
        order = asked.default
        if not state.agenda and side_games.due(state) and state.power in playing:
            paying = pay_in and "fund" not in state.used
            order = read_order(state, "fund 5" if paying else "delegate")
        state, _ = apply(state, order, game.dice)
    return state.round


def in_the_war(pool, games):
    powers = ("USSR", "Germany", "UK", "Japan", "USA")
    for title, playing, pay_in in (
        ("all five pay in", powers, True),
        ("one pays in, and the rest skip", ("USA",), True),
        ("all five play, and none pays in", powers, False),
    ):
        rounds = pool.map(one_war, [(playing, pay_in, seed) for seed in range(games)])
        inside = sum(8 <= number <= 10 for number in rounds) / games
        print(
            f"{title}: won in round {mean(rounds):.1f}; {inside:.0%} in rounds 8 to 10;",
            dict(sorted(Counter(rounds).items())),
        )


if __name__ == "__main__":
    with Pool() as workers:
        count = int(sys.argv[1]) if sys.argv[1:] else 500
        for name in LENGTHS:
            alone(workers, name, count)
        in_the_war(workers, count)
