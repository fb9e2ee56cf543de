"""What orders and saves cost as a game grows long, crowded or wide."""

import json
import time
import tracemalloc

from attrs import evolve

from axisgame.balance.plan import Job, Plan, Variant
from axisgame.balance.playing import Table
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK
from axisgame.engine.view import view
from axisgame.model import phrases
from axisgame.notation.scenario import Scenario
from axisgame.storage import maps, opening, saves
from axisgame.storage.save_folder import Autosave

# The start of a Soviet turn, with no dice in it.
ORDERS = (
    "advance purchase",
    "buy 2 infantry",
    "advance combat-move",
    "move 1 infantry: Karelia > Ukraine",
    "move 1 fighter: Russia > Ukraine",
    "undo",
    "undo",
    "advance noncombat-move",
    "move 1 armor: Russia > Karelia",
    "advance placement",
    "place 2 infantry: Russia",
)


def ten_rounds(rules=()):
    """Of a game between two Quick computers that lasts so long."""
    for seed in range(99):
        game, computer = opening.start(Scenario(rules=rules, seed=seed)), Computer(QUICK, seed)
        while game.state.round <= 10 and (asked := game.decision()):
            game.play(computer.choose(view(game.state, asked.seat), asked))
        if not game.state.winner:
            return game
    raise AssertionError


def crowded(times):
    """The opening, with so many of each unit but the guns and complexes."""
    state = opening.start(Scenario(seed=1)).state
    units = {
        region: phrases.spelled(
            state.rules,
            [
                evolve(t, count=t.count * (1 if t.kind in ("complex", "aa-gun") else times))
                for t in phrases.tallies(state.rules, stack)
            ],
        )
        for region, stack in state.units.items()
    }
    return opening.start(Scenario(seed=1, units=units))


def wide_world(times):
    """So many copies of the Classic board, each joined to the next by land and by sea."""
    source, regions = maps.shipped_map("classic").source, {}

    def named(name, copy):
        return f"{name} {copy}" if copy else name

    for copy in range(times):
        for name, region in source["regions"].items():
            near = [named(other, copy) for other in region["adjacent"]]
            if name in ("Russia", "North Sea"):
                near += [named(name, n) for n in (copy - 1, copy + 1) if 0 <= n < times]
            regions[named(name, copy)] = region | {"adjacent": near, "aliases": []}
    tables = {key: table for key, table in source.items() if key != "drawing"}
    return Variant("wide", tables | {"regions": regions}, ())


def peak_megabytes(times):
    """Of one round as `simulate` plays it."""
    plan = Plan(wide_world(times), rounds=1)
    Table(plan)  # so that what a process reads only once is not counted
    tracemalloc.start()
    outcome = Table(plan).play(Job(1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not outcome.fault, outcome.fault
    return peak / 1e6


def armada(ships):
    """A landing from so many transports, and flights from as many carriers: its milliseconds."""
    fleet = f"{ships} UK transport, {ships} UK carrier, {2 * ships} UK fighter"
    units = {
        "United Kingdom": f"{2 * ships} UK infantry",
        "North Sea": fleet,
        "Western Europe": "1 Germany infantry",
    }
    game = opening.start(
        Scenario(board="empty", power="UK", phase="combat-move", seed=1, units=units)
    )
    start = time.process_time()
    for order in (
        f"move {2 * ships} infantry: United Kingdom > North Sea > Western Europe",
        f"move {2 * ships} fighter: North Sea > Western Europe",
        "advance noncombat-move",
        f"move {2 * ships} fighter: Western Europe > North Sea",
        "end turn",
    ):
        game.order(order)
    return 1000 * (time.process_time() - start)


def an_order(game, median_ms):
    def play():
        copy = game.fork()
        for order in ORDERS:
            copy.order(order)

    return median_ms(play, 15) / len(ORDERS)


def saving(title, game, report, median_ms):
    text = saves.Writer().text(game)
    data, autosave = json.loads(text), Autosave()
    print(f"a save {title}: {len(text) // 1000} kB")
    dump, parse = median_ms(lambda: json.dumps(data), 5), median_ms(lambda: json.loads(text), 5)
    report(
        "  the first save", median_ms(lambda: Autosave().write(game.fork()), 1), "json.dumps", dump
    )
    report(
        "  an autosave, with fsync", median_ms(lambda: autosave.write(game), 9), "json.dumps", dump
    )
    report("  loading", median_ms(lambda: saves.from_text(text), 7), "json.loads", parse)


def run(report, median_ms):
    """No game of the computers lasts 100 rounds, so that one has the record of ten, ten times."""
    ten, plain, crowd = ten_rounds(), crowded(1), crowded(10)
    saving("after 10 rounds", ten, report, median_ms)
    for pack in "experimental", "special":
        saving(f"after 10 rounds under {pack}", ten_rounds((pack,)), report, median_ms)
    saving("after 100 rounds", evolve(ten, name="long", record=ten.record * 10), report, median_ms)
    saving("of an opening with 10 times the units", evolve(crowd, name="crowd"), report, median_ms)
    usual = an_order(plain, median_ms)
    late = evolve(plain, record=ten.record * 10 + plain.record)
    report("an order after 100 rounds", an_order(late, median_ms), "one at the opening", usual)
    report("an order with 10 times the units", an_order(crowd, median_ms), "the same", usual)
    few, many = (min(armada(ships) for _ in range(3)) for ships in (20, 200))
    report("a landing and flights from 200 ships of each kind", many, "from 20", few)
    small, large = peak_megabytes(1), peak_megabytes(10)
    print(f"simulate on 10 times the regions: {large:.1f} MB, {large / small:.1f} x {small:.1f} MB")
