"""Plays the game through a Pilot, by keys or by clicks, and reads what is on the screen."""

import re
from contextlib import asynccontextmanager

from textual.geometry import Offset

from axisgame.tui.app import AxisApp
from axisgame.tui.table.screen import TableScreen
from axisgame.tui.widgets.keys import KeyBar
from axisgame.tui.widgets.rows import Rows
from tests.support import game_from


@asynccontextmanager
async def playing(scenario=None, size=(120, 40), greeted=True):
    """At the table with a scenario or a game; with neither, at the start screen."""
    game = game_from(scenario) if isinstance(scenario, str) else scenario
    app = AxisApp(game)
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await pilot.pause()
        while player.on == "StartScreen" and not app.screen.query("MapPicture"):
            await pilot.pause()
        if greeted and player.on == "HandOver":
            await player.press("enter")
        yield player


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.keys = 0

    @property
    def table(self):
        return next(s for s in self.app.screen_stack[::-1] if isinstance(s, TableScreen))

    @property
    def game(self):
        desk = getattr(self.app.screen_stack[1], "desk", None) or getattr(
            self.app.screen, "desk", None
        )
        return desk.game if desk else self.table.sitting.game

    @property
    def state(self):
        return self.game.state

    @property
    def on(self):
        return type(self.app.screen).__name__

    @property
    def orders(self):
        return [entry.order for entry in self.game.record[1:] if not entry.passed]

    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def sees(self, text):
        return text in " ".join(" ".join(self.rows()).split())

    async def press(self, *keys):
        for key in keys:
            self.keys += 1
            assert self.keys < 250, "\n".join(self.rows())
            await self.pilot.press(key)
            await self.app.typed.join()
        await self.pilot.pause()

    async def type(self, text):
        """Paste a line into the open input; a key each would only make the tests slow."""
        self.app.screen.focused.value = text
        await self.press("enter")

    async def order(self, text):
        await self.press("colon")
        await self.type(text)

    async def go(self, region):
        await self.press("g")
        await self.type(region)

    async def move(self, origin, picking, destination, *then):
        """`picking` is the keys that pick the units, ending with Enter."""
        await self.go(origin)
        await self.press("enter", *picking.split())
        await self.go(destination)
        await self.press(*then, "enter")

    async def fight_all(self):
        while self.state.phase == "combat" or self.on == "BattleBoard":
            await self.press(*(("f", "enter") if self.on == "BattleBoard" else ("enter",)))

    async def click(self, label):
        bar = self.app.screen.query_one(KeyBar)
        await self.pilot.click(bar, bar.offset_of(label))
        await self.pilot.pause()

    async def click_row(self, text, x=20):
        """Click in the row of a list that shows this text; x=10 is its plus button."""
        rows = next(r for r in self.app.screen.query(Rows) if r.region.area and r.rows)
        box = rows.region
        y = next(y for y in range(box.height) if text in self.rows()[box.y + y][box.x : box.right])
        await self.pilot.click(rows, (x, y))
        await self.pilot.pause()

    async def click_region(self, region):
        view = self.table.map
        cells = (Offset(x, y) for y in range(view.size.height - 3) for x in range(view.size.width))
        await self.pilot.click(view, next(at for at in cells if view.region_at(at) == region))
        await self.pilot.pause()

    async def odds(self):
        """The first percentage on the screen, once it has been worked out."""
        while any(worker.group == "odds" for worker in self.app.workers):
            await self.pilot.pause()
        await self.pilot.pause()
        return int(re.search(r"(\d+)%", "\n".join(self.rows()))[1])
