"""`make fights`: computer fights of each set fight, and what escorts and formation are worth."""

import sys
import time
from multiprocessing import Pool
from statistics import mean, median, stdev

from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.side_games.air import setup
from axisgame.side_games.air.orders import RESOLVE
from axisgame.side_games.air.rules import SIDE_RULES, carry_on
from axisgame.side_games.air.state import Fate, Play, Side


def one_fight(job):
    plan, seed = job
    fight, _ = carry_on(Play(setup.set_out(plan), dice := Dice(seed)))
    orders, start = 0, time.process_time()
    while fight.agenda:
        fight, _ = SIDE_RULES.apply(fight, SIDE_RULES.advice(fight), dice)
        orders += 1
    bombers = [plane for plane in fight.aircraft.values() if plane.is_bomber]
    return {
        "score": fight.score,
        "down": sum(plane.fate is Fate.DOWN for plane in bombers),
        "stopped": sum(plane.fate is not Fate.THROUGH for plane in bombers),
        "fighters": fight.count(Side.INTERCEPTORS, Fate.DOWN),
        "orders": orders,
        "turns": fight.turn,
        "ms": 1000 * (time.process_time() - start),
    }


def raid(report, median_ms):
    """As a raid in the war is resolved at one key."""
    plan, seeds = setup.set_fights()["daylight-box"], iter(range(99))

    def resolve():
        fight, _ = carry_on(Play(setup.set_out(plan), dice := Dice(next(seeds))))
        SIDE_RULES.apply(fight, RESOLVE, dice)

    report("the computer flies 4 fighters against 6 and 2", median_ms(resolve, 15))


def figure(found, key):
    """The mean, with its 95% margin."""
    values = [each[key] for each in found]
    return f"{mean(values):.2f} ±{1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def run(pool, count):
    for name, plan in setup.set_fights().items():
        alone = tuple(flight for flight in plan.aircraft if flight.side is not Side.RAIDERS)
        ways = {
            "as set": plan,
            "no escorts": evolve(plan, aircraft=alone),
            "loose": evolve(plan, spacing=2),
        }
        for way, varied in ways.items():
            found = pool.map(one_fight, [(varied, seed) for seed in range(count)])
            wins = sum(each["score"] >= plan.par for each in found) / count
            print(
                f"{name:<16}{way:<11}raiders win {wins:4.0%}",
                f"bombers down {figure(found, 'down')}",
                f"stopped {figure(found, 'stopped')}",
                *(
                    f"{mean(each[key] for each in found):.1f} {key}"
                    for key in ("fighters", "turns", "orders", "ms")
                ),
                f"median score {median(each['score'] for each in found):.0f}",
                sep="; ",
            )


if __name__ == "__main__":
    with Pool() as workers:
        run(workers, int(sys.argv[1]) if sys.argv[1:] else 500)
