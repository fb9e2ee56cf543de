"""`make bench`: each figure beside a yardstick that is measured in the same run."""

import copy
import os
import platform
import statistics
import tempfile
import time
from pathlib import Path

from axisgame.__main__ import calm_the_collector
from axisgame.engine.apply import apply
from axisgame.notation.orders import read_order
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening, saves
from tests.benchmarks import air, computers, editions, growth, odds, screen
from tests.bots.random_player import play_unchecked


def median_ms(rule_order, times=30):
    found = []
    for _ in range(times):
        start = time.perf_counter()
        rule_order()
        found.append(1000 * (time.perf_counter() - start))
    return statistics.median(found)


def report(what, ms, yardstick="", against=0.0):
    ratio = f"{ms / against:7.3g} x {yardstick} ({against:.3f} ms)" if yardstick else ""
    print(f"{what:<56}{ms:9.3f} ms {ratio}")


def engine():
    game = opening.start(Scenario(phase="combat-move", seed=1))
    state = game.state
    deep = median_ms(lambda: copy.deepcopy(state.units))
    report("copy a state", median_ms(state.copy), "a deep copy of its units", deep)
    move = read_order(state, "move 5 infantry: Caucasus > Ukraine")
    report("apply a move", median_ms(lambda: apply(state, move, game.dice)), "the same", deep)


def packs():
    """The engine's time for the turns of a seeded random game, whose choices are not timed."""
    per_turn = {}
    for pack in ("", "experimental", "special"):
        turns, seconds = 0, 0.0
        for seed in range(3):
            plan = Scenario(rules=(pack,) * bool(pack), seed=seed)
            orders = [entry.order for entry in play_unchecked(plan, seed, rounds=4).record[1:]]
            seconds += min(replay(plan, orders) for _ in range(3))
            turns += 4 * 5
        per_turn[pack] = 1000 * seconds / turns
    classic = per_turn.pop("")
    for pack, ms in per_turn.items():
        report(f"a turn under the {pack} pack", ms, "a Classic turn", classic)


def replay(plan, orders):
    game, seconds = opening.start(plan), 0.0
    state = game.state
    for text in orders:
        order, start = read_order(state, text), time.perf_counter()
        state, _ = apply(state, order, game.dice)
        seconds += time.perf_counter() - start
    return seconds


def main():
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    calm_the_collector()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AXISGAME_SAVES"] = folder
        game = play_unchecked(Scenario(seed=1), seed=1, rounds=10)
        engine()
        packs()
        computers.run(report)
        air.raid(report, median_ms)
        growth.run(report, median_ms)
        odds.run(report, median_ms)
        saves.save(game, save := Path(folder, "long.json"))
        screen.run(report, save)
        editions.run(report, median_ms)


if __name__ == "__main__":
    main()
