"""Writes the README's film, docs/playing.gif: a turn that is played by keys on the real screen.

It needs the font DejaVu Sans Mono.
"""

import asyncio
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.strip import Strip

from axisgame.tui.widgets.rows import Rows
from tests.tui.player import Player, playing

FILM = Path(__file__).parents[2] / "docs" / "playing.gif"
SCENARIO = 'power = "Germany"\nseed = 3'
COLUMNS, ROWS = 120, 40
CELL_WIDTH, CELL_HEIGHT = 9, 18
# A font's blocks leave seams, so they are painted. Counted from 1, each has a bit for each quarter.
BLOCKS = "▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15)


@cache
def cell(character: str, style: Style) -> Image.Image:
    colours = (style.color, style.bgcolor)[:: -1 if style.reverse else 1]
    ink, paper = (tuple(each.get_truecolor()) if each else (0, 0, 0) for each in colours)
    image = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    if quarters := BLOCKS.find(character) + 1:
        for quarter in range(4):
            if quarters >> quarter & 1:
                left, top = quarter % 2 * 5, quarter // 2 * 9
                draw.rectangle((left, top, left + 4, top + 8), ink)
    else:
        draw.text((0, 0), character, ink, font(bool(style.bold)))
    return image


def picture(screen: Sequence[Strip]) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    for y, row in enumerate(screen):
        cells = (cell(each, part.style or Style()) for part in row for each in part.text)
        for x, painted in enumerate(cells):
            image.paste(painted, (x * CELL_WIDTH, y * CELL_HEIGHT))
    return image


class Camera:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    async def take(self, seconds: float, *keys: str) -> None:
        """Press the keys, and then hold the screen for so long."""
        app = self.player.app
        await self.player.press(*keys)
        while any(worker.group == "odds" for worker in app.workers):
            await asyncio.sleep(0.02)
        await self.player.pilot.pause()
        self.frames.append(picture(app.screen._compositor.render_strips()))
        self.milliseconds.append(round(seconds * 1000))

    async def count(self, seconds: float, number: int, *words: str) -> None:
        """Give a number to the first row of the open list that has these words."""
        rows = next(each for each in self.player.app.screen.query(Rows) if each.rows)
        index = next(i for i, r in enumerate(rows.rows) if all(w in r.label.plain for w in words))
        await self.take(seconds, *["down"] * ((index - rows.index) % len(rows.rows)), str(number))

    def write(self, path: Path) -> None:
        """With one palette for all frames, the file need only hold what changes."""
        reel = Image.new("RGB", (self.frames[0].width, self.frames[0].height * len(self.frames)))
        for index, frame in enumerate(self.frames):
            reel.paste(frame, (0, index * frame.height))
        reel = reel.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        width, height = self.frames[0].size
        first, *rest = (
            reel.crop((0, top, width, top + height)) for top in range(0, reel.height, height)
        )
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


async def film() -> Camera:
    async with playing(SCENARIO, (COLUMNS, ROWS)) as player:
        camera = Camera(player)
        await camera.count(0, 4, "infantry")
        await camera.count(0, 4, "armor")
        await player.press("enter")
        camera = Camera(player)  # the film opens on the map, which is also its still picture
        await camera.take(2)
        await camera.take(1.5, "j")
        await camera.take(1.2, *player.game_screen.letters["Karelia"])
        await camera.count(1, 3, "infantry", "E. Europe")
        await camera.count(1, 3, "infantry", "Norway")
        await camera.count(1, 1, "armor", "Norway")
        await camera.count(2, 2, "armor", "Ukraine")
        await camera.take(1.5, "enter")
        await camera.take(1.2, "n")
        await camera.take(2, "enter")
        while player.on == "BattleBoard":
            await camera.take(1.6, "enter")
        await camera.take(3, "e")
        await camera.take(3, "escape", "z")
    return camera


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(AXISGAME_SAVES=folder, AXISGAME_RULES=folder, COLORTERM="truecolor")
        for name in "NO_COLOR", "AXISGAME_THEME":
            os.environ.pop(name, None)
        asyncio.run(film()).write(FILM)
