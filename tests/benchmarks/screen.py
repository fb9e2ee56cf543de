"""The screen's speed and size, in a real pseudo-terminal at 160x50."""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager

BARE = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("ready")
Bare().run()
"""
GAME = "from axisgame.__main__ import main; main()"

STILL = 0.15  # seconds without output, after which a frame is taken to be whole


@contextmanager
def terminal(*arguments):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 160, 0, 0))
    env = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    # Textual's bytecode is always cached, so the game's must be too.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", *arguments]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    try:
        yield ours, process
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def read_until(screen, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([screen], [], [], 20)[0], f"never saw {text!r}"
        seen += os.read(screen, 1 << 16)


def settle(screen):
    """When the last output came; None if none did."""
    last = None
    while select.select([screen], [], [], STILL)[0]:
        os.read(screen, 1 << 16)
        last = time.perf_counter()
    return last


def first_frame(text, *arguments):
    start = time.perf_counter()
    with terminal(*arguments) as (screen, _):
        read_until(screen, text)
        return 1000 * (time.perf_counter() - start)


def key_times(screen, keys):
    found = []
    for key in keys:
        start = time.perf_counter()
        os.write(screen, key)
        select.select([screen], [], [], 1)
        if drawn := settle(screen):
            found.append(1000 * (drawn - start))
    return found


def run(report, save):
    starts = {
        "bare": ("ready", BARE),
        "the start menu": ("New game", GAME),
        "the menu's map": ("│", GAME),
        "a new game": ("to play", GAME, "new"),
    }
    # Taken in turn, so that a busy moment falls on all alike.
    runs = [{name: first_frame(*start) for name, start in starts.items()} for _ in range(7)]
    bare, *others = (statistics.median(each[name] for each in runs) for name in starts)
    for name, ms in zip(list(starts)[1:], others, strict=True):
        report(f"first frame of {name}", ms, "a bare Textual app", bare)

    with terminal(GAME, "load", str(save)) as (screen, process):
        read_until(screen, "to play")
        key_times(screen, [b"\r", b"\r", b"y"])
        time.sleep(1)
        arrows = [b"\x1b[D", b"\x1b[B", b"\x1b[C", b"\x1b[A"] * 8
        times = key_times(screen, arrows)
        assert len(times) == len(arrows), "a key drew no frame"
        report("an arrow key to its frame, median", statistics.median(times))
        report("an arrow key to its frame, slowest", max(times))
        moving = key_times(screen, [b"\t", b"\r", b"\r", b"\r"] * 5)
        report("a key of a move to its frame, median", statistics.median(moving))
        report("a key of a move to its frame, slowest", max(moving))
        asked = ["ps", "-o", "rss=", "-p", str(process.pid)]
        print(f"memory, with odds shown: {int(subprocess.check_output(asked)) // 1000} MB")
