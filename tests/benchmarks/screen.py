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

STILL = 0.15  # seconds without output, after which a key is taken to have done all that it will
# Told that the terminal has synchronised output, Textual marks the end of each frame.
SYNCHRONISED, FRAME_END = b"\x1b[?2026;2$y", b"\x1b[?2026l"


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
    """When each frame ended, until the screen is still."""
    ends = []
    while select.select([screen], [], [], STILL)[0]:
        ends += [time.perf_counter()] * os.read(screen, 1 << 16).count(FRAME_END)
    return ends


def first_frame(text, *arguments):
    start = time.perf_counter()
    with terminal(*arguments) as (screen, _):
        read_until(screen, text)
        return 1000 * (time.perf_counter() - start)


def key_times(screen, keys):
    """For each key that drew anything, the time to its first frame and to its last."""
    found = []
    for key in keys:
        start = time.perf_counter()
        os.write(screen, key)
        select.select([screen], [], [], 1)
        if drawn := settle(screen):
            found.append((1000 * (drawn[0] - start), 1000 * (drawn[-1] - start)))
    return found


def run(report, save):
    starts = {
        "bare": ("ready", BARE),
        "the start menu": ("New game", GAME),
        "the menu's map": ("│", GAME),
        "a new game": ("to play", GAME, "new"),
        "a new game with options": ("to play", GAME, "new", "--seed", "1"),
    }
    # Taken in turn, so that a busy moment falls on all alike.
    runs = [{name: first_frame(*start) for name, start in starts.items()} for _ in range(7)]
    bare, *others = (statistics.median(each[name] for each in runs) for name in starts)
    for name, ms in zip(list(starts)[1:], others, strict=True):
        report(f"first frame of {name}", ms, "a bare Textual app", bare)

    with terminal(GAME, "new", "--seed", "1") as (screen, _):
        begin(screen, b"8", b"\r")
        # Pick a stack, take all, look at the next destination, move: until none is left to move.
        report_keys(report, screen, "a key of a move", [b"\t", b"\r", b"\r", b"\t", b"\r"] * 4)
    with terminal(GAME, "load", str(save)) as (screen, process):
        begin(screen, b"\r", b"y")
        report_keys(report, screen, "a key of a move in round 11", [b"\t", b"\r", b"\r", b"\r"] * 2)
        report_keys(
            report, screen, "an arrow key", [b"\x1b[D", b"\x1b[B", b"\x1b[C", b"\x1b[A"] * 8
        )
        report_keys(report, screen, "a zoom step", [b"+", *[b"-"] * 4, *[b"+"] * 4, b"z", b"z"])
        report_keys(report, screen, "a change of theatre", [b"w"] * 6)
        report_keys(report, screen, "the threat view", [b"e", b"e"] * 3, every=2)
        asked = ["ps", "-o", "rss=", "-p", str(process.pid)]
        print(f"memory, with odds shown: {int(subprocess.check_output(asked)) // 1000} MB")


def begin(screen, *purchase):
    """From the hand-over to combat movement, at a player's pace."""
    read_until(screen, "to play")
    time.sleep(1)
    key_times(screen, [SYNCHRONISED, b"\r", *purchase])
    time.sleep(1)
    settle(screen)


def report_keys(report, screen, what, keys, every=1):
    first, last = zip(*key_times(screen, keys)[::every], strict=True)
    report(f"{what} to its frame, median", statistics.median(first))
    report(f"{what} to its frame, slowest", max(first))
    report(f"{what} to its last frame, slowest", max(last))
