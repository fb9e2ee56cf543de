"""`make bench`: each figure beside a yardstick that is measured in the same run."""

import asyncio
import copy
import json
import os
import platform
import statistics
import tempfile
import time

from axisgame.engine.door import apply
from axisgame.notation.orders import read_order
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening, saves
from axisgame.storage.shelf import Autosave
from axisgame.tui.app import AxisApp
from tests.bots.random_player import play_unchecked


def median_ms(deed, times=30):
    found = []
    for _ in range(times):
        start = time.perf_counter()
        deed()
        found.append(1000 * (time.perf_counter() - start))
    return statistics.median(found)


def report(what, ms, yardstick="", against=0.0):
    ratio = f"{ms / against:7.2f} x {yardstick} ({against:.3f} ms)" if yardstick else ""
    print(f"{what:<46}{ms:9.3f} ms {ratio}")


def engine():
    game = opening.start(Scenario(phase="combat-move", seed=1))
    state = game.state
    deep = median_ms(lambda: copy.deepcopy(state.units))
    report("copy a state", median_ms(state.copy), "a deep copy of its units", deep)
    move = read_order(state, "move 5 infantry: Caucasus > Ukraine")
    report("apply a move", median_ms(lambda: apply(state, move, game.dice)), "the same", deep)


def storage(game):
    text = saves.Writer().text(game)
    data = json.loads(text)
    print(f"a save after {game.state.round - 1} rounds of random play: {len(text) // 1000} kB")
    dump, parse = median_ms(lambda: json.dumps(data)), median_ms(lambda: json.loads(text))
    autosave = Autosave()
    report("autosave, with fsync", median_ms(lambda: autosave.write(game)), "json.dumps", dump)
    report("load", median_ms(lambda: saves.from_text(text), 9), "json.loads", parse)


async def screen(game):
    """From a key to the rows that it changes being drawn, without the terminal's own time."""
    app = AxisApp(game)
    async with app.run_test(size=(160, 50)) as pilot:
        await pilot.press("escape")
        view = app.screen.map
        ways = iter([(1, 0), (0, 1), (-1, 0), (0, -1)] * 20)

        def frame():
            view.action_step(*next(ways))
            app.screen.on_map_view_cursor_moved()
            for y in range(view.size.height):
                view.render_line(y)

        report("move the cursor and draw the map at 160x50", median_ms(frame, 40))


def main():
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AXISGAME_SAVES"] = folder
        game = play_unchecked(Scenario(seed=1), seed=1, rounds=10)
        engine()
        storage(game)
        asyncio.run(screen(game))


main()
