"""Plays the game through a Pilot, by keys or by clicks, and reads what is on the screen."""

import re
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from unittest.mock import patch

from textual import events
from textual.geometry import Offset
from textual.keys import _character_to_key, key_to_character
from textual.screen import Screen

from axisgame.tui.app import AxisApp
from axisgame.tui.game.screen import GameScreen
from axisgame.tui.widgets.keys import KeyBar
from axisgame.tui.widgets.rows import Rows
from tests.support import game_from


def key_event(key):
    """A key by Textual's name for it, or by the character that it types."""
    if len(key) == 1 and not key.isalnum():
        key = _character_to_key(key)
    return events.Key(key, key_to_character(key))


@contextmanager
def one_frame(app):
    """Draws only the last of the frames that fall due. Nobody looks at the others."""
    with patch.object(Screen, "_compositor_refresh", lambda screen: None):
        yield
    for screen in app.screen_stack if app.is_running else ():
        screen._compositor_refresh()


@asynccontextmanager
async def playing(scenario=None, size=(120, 40), greeted=True):
    """At the table with a scenario or a game; with neither, at the start screen."""
    game = game_from(scenario) if isinstance(scenario, str) else scenario
    app = AxisApp(game)
    async with AsyncExitStack() as running:
        with one_frame(app):
            pilot = await running.enter_async_context(app.run_test(size=size))
            player = Player(app, pilot)
            await player.settle()
            while player.on == "StartScreen" and not app.screen.query("MapPicture"):
                await pilot.pause()
        if greeted and player.on == "InForce":
            await player.press("enter")
        if greeted and player.on == "HandOver":
            await player.press("enter")
        yield player


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.keys = 0

    @property
    def game_screen(self):
        return next(s for s in self.app.screen_stack[::-1] if isinstance(s, GameScreen))

    @property
    def game(self):
        return next(s.session.game for s in self.app.screen_stack[::-1] if hasattr(s, "session"))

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
        """Anywhere on the screen, or wrapped within a dialog or the side panel."""
        rows = self.rows()
        boxes = [
            each.region.shrink((0, 1, 0, 1)) for each in self.app.screen.query("#frame, SidePanel")
        ]
        parts = [
            rows,
            *([row[box.x : box.right] for row in rows[box.y : box.bottom]] for box in boxes),
        ]
        return any(text in " ".join(" ".join(part).split()) for part in parts)

    async def press(self, *keys):
        for key in keys:
            self.keys += 1
            assert self.keys < 250, "\n".join(self.rows())
            with one_frame(self.app):
                self.app.post_message(key_event(key))
                await self.pilot.pause(0)
                await self.app.typed.join()
                await self.settle()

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

    async def jump(self, region):
        await self.press("j")
        await self.press(*self.game_screen.letters[region])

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
        await self.click_at(bar, bar.offset_of(label))

    async def settle(self):
        """A frame may call for another. The Pilot's own wait would sleep on every key."""
        for _ in range(3):
            await self.app.listening.wait()
            await self.pilot.pause(0)
        if not self.app.listening.is_set():
            await self.settle()

    async def click_at(self, widget, offset):
        x, y = widget.region.offset + offset
        with one_frame(self.app):
            for kind in events.MouseDown, events.MouseUp:
                self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
                await self.pilot.pause(0)
            await self.settle()

    async def click_row(self, text, x=20, index=None):
        """Click in the row of a list that shows this text; x=10 is its plus button."""
        rows = next(r for r in self.app.screen.query(Rows) if r.region.area and r.rows)
        shown = enumerate(rows._window())
        y = next(
            y for y, (i, line) in shown if (text in line.plain if index is None else i == index)
        )
        await self.click_at(rows, rows.list_box.offset + Offset(x, y))

    def spot_of(self, region):
        """A cell of the map that shows the region and that nothing covers, if there is one."""
        view, screen = self.game_screen.map, self.game_screen
        cells = [Offset(x, y) for y in range(view.size.height - 2) for x in range(view.size.width)]
        if label := view.labels.get(region):
            cells.insert(0, Offset(*label.centre))
        own = (at for at in cells if view.region_at(at) == region)
        return next(
            (at for at in own if screen.get_widget_at(*view.region.offset + at)[0] is view), None
        )

    async def click_region(self, region):
        await self.click_at(self.game_screen.map, self.spot_of(region))

    async def odds(self):
        """The first percentage on the screen, once it has been worked out."""
        while any(worker.group == "odds" for worker in self.app.workers):
            await self.pilot.pause()
        await self.pilot.pause()
        return int(re.search(r"(\d+)%", "\n".join(self.rows()))[1])
