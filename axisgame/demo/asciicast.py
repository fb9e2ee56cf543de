"""A show as an asciicast (version 2), from the real screen run with no terminal."""

import asyncio
import json
import os
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryFile

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.strip import Strip

from axisgame.core.files import naming, write_text
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.session.show import Show
from axisgame.tui.app import AxisApp
from axisgame.tui.demo.screen import DemoScreen
from axisgame.tui.widgets.keys import KeyBar

Frame = Sequence[Strip]
_CLEAR, _RESTORE = "\x1b[?25l\x1b[?7l\x1b[2J", "\x1b[0m\x1b[?7h\x1b[?25h"


def record(show: Show, path: Path, size: tuple[int, int]) -> float:
    """Returns how many seconds it plays for."""
    with naming(path):
        if path.suffix.casefold() != ".cast":
            raise BadFile("a recording's name ends in .cast.")
        # A long show takes a while, so a folder that takes no write is found out first.
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
    # The recording is for somebody else's terminal, whatever this one can show.
    os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
    os.environ.pop("NO_COLOR", None)
    title = "House rules" if show.ids[1:] else show.demo.rule.card.title
    header = {"version": 2, "width": size[0], "height": size[1], "title": title}
    events, clock = [(0.0, "o", _CLEAR)], 0.0
    before: Frame = ()
    for frame, pause in asyncio.run(_frames(show, size)):
        events.append((round(clock, 2), "o", "".join(_changes(before, frame))))
        before, clock = frame, clock + pause
    events.append((round(clock, 2), "o", f"\x1b[{size[1]}H{_RESTORE}\r\n"))
    with naming(path):
        lines = (json.dumps(each, ensure_ascii=False) for each in (header, *events))
        write_text(path, "\n".join(lines) + "\n")
    return clock


async def _frames(show: Show, size: tuple[int, int]) -> list[tuple[Frame, float]]:
    """Each with the seconds for which it stays."""
    frames: list[tuple[Frame, float]] = []
    async with (app := AxisApp(show)).run_test(size=size) as pilot:
        await pilot.pause()
        screen = app.screen
        assert isinstance(screen, DemoScreen)
        screen.query_one(KeyBar).display = False
        while not frames or screen.go_on():
            while any(worker.group == "odds" for worker in app.workers):
                await asyncio.sleep(0.02)
            # One turn lays the page out, and the next draws the maps at their new size.
            await pilot.pause()
            await pilot.pause()
            frames.append((screen._compositor.render_strips(), screen.pause))
    return frames


def _changes(before: Frame, after: Frame) -> Iterator[str]:
    """Only the cells that differ, and a colour only where it changes: maps make a file large."""
    pen: dict[str, str] = {}
    for y, (old, new) in enumerate(zip_longest(before, after, fillvalue=Strip([])), start=1):
        known, cursor = dict(_cells(old)), 0
        for x, cell in _cells(new):
            if known.get(x) != cell:
                text, wanted = cell
                codes = [code for part, code in wanted.items() if pen.get(part) != code]
                yield f"\x1b[{y};{x}H" * (x != cursor) + f"\x1b[{';'.join(codes)}m" * bool(codes)
                yield text
                pen, cursor = pen | wanted, x + cell_len(text)


def _cells(row: Strip) -> Iterator[tuple[int, tuple[str, dict[str, str]]]]:
    """By column, each character with the codes that it needs. A space needs no ink."""
    x = 1
    for segment in row:
        style = segment.style or Style()
        ink, paper = (style.color, style.bgcolor)[:: -1 if style.reverse else 1]
        blank = {"paper": _code(paper, foreground=False)}
        inked = blank | {"ink": _code(ink, foreground=True), "bold": "1" if style.bold else "22"}
        for text in printable(segment.text):
            yield x, (text, blank if text == " " else inked)
            x += cell_len(text)


def _code(colour: Color | None, foreground: bool) -> str:
    return ";".join((colour or Color.default()).get_ansi_codes(foreground))
