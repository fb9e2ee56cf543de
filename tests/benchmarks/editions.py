"""Each edition's key, frame and save times beside Classic's."""

import statistics

from axisgame.notation.scenario import DEFAULT_MAP, Scenario
from axisgame.storage import maps, saves
from tests.benchmarks import screen
from tests.bots.random_player import play_unchecked

ARROWS = [b"\x1b[D", b"\x1b[B", b"\x1b[C", b"\x1b[A"] * 4
MOVES = [b"\t", b"\r", b"\r", b"\t", b"\r"] * 4


def times(name, median_ms):
    command = screen.GAME, "new", "--seed", "1", "--map", name
    frames = [screen.first_frame("to play", *command) for _ in range(5)]
    found = {"the first frame": statistics.median(frames)}
    with screen.terminal(*command) as (terminal, _):
        screen.begin(terminal, b"\r", b"y")
        for what, keys in ("an arrow key", ARROWS), ("a key of a move", MOVES):
            found[what] = statistics.median(ms for ms, _ in screen.key_times(terminal, keys))
    game = play_unchecked(Scenario(map=name, seed=1), seed=1, rounds=3)
    found["a save after three rounds"] = median_ms(lambda: saves.Writer().text(game), 9)
    return found


def run(report, median_ms, names=None):
    classic = times(DEFAULT_MAP, median_ms)
    later = (name for name in maps.shipped_maps() if maps.heading(name).edition != "classic")
    for name in names or later:
        for what, ms in times(name, median_ms).items():
            report(f"{name}: {what}", ms, "Classic's", classic[what])
