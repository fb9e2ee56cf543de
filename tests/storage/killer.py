"""Kills a game at random moments. Each child plays on from the last one's autosave.

Prints the fewest and most orders by which the autosave was behind, and the kills inside a write.
"""

import os
import random
import signal
import sys
import time
from pathlib import Path

from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK
from axisgame.engine.view import view
from axisgame.notation.scenario import Scenario
from axisgame.session.war_session import WarSession
from axisgame.storage import opening, recovery, save_folder, saves


def play(pipe, game, path):
    """As the screen does, but saying how long the record is before each autosave."""
    session, computer = WarSession(game, path), Computer(QUICK)
    while asked := game.decision():
        session.play(computer.choose(view(game.state, asked.seat), asked), keep=False)
        os.write(pipe, b"%d " % len(game.record))
        session.keep()


def kill_one(delay):
    game, path = recovery.latest()
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            play(writer, game, path)
        finally:
            os._exit(0)
    os.close(writer)
    said = os.read(reader, 4096)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    said += os.read(reader, 1 << 16)
    os.close(reader)
    assert save_folder.played() == [path]
    halves = list(path.parent.glob(".*.tmp"))
    for half in halves:
        half.unlink()
    return int(said.split()[-1]) - len(saves.load(path).record), bool(halves)


def main(kills, folder):
    draw, found = random.Random(1), []
    for number in range(kills):
        if number % 10 == 0:
            os.environ["AXISGAME_SAVES"] = str(folder / str(number))
            save_folder.Autosave().write(opening.start(Scenario(seed=number)))
        found.append(kill_one(draw.uniform(0, 0.04)))
    behind, in_a_write = zip(*found, strict=True)
    print(min(behind), max(behind), sum(in_a_write))


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
