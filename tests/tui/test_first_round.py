"""A usual first round, given as a practised player would: by keys alone, and by mouse alone."""

from pathlib import Path

import pytest

from axisgame.notation import position
from axisgame.tui.widgets.keys import KeyBar
from axisgame.tui.widgets.rows import Rows
from tests.support import game_from
from tests.tui.player import playing

SCENARIO = Path(__file__).with_name("first-round.toml").read_text()
MOST = 330


async def first_round(p):
    await p.buy(infantry=8)
    await p.attack(
        "Ukraine", "5 infantry Caucasus", "3 infantry Karelia", "2 armor Russia", "1 fighter Russia"
    )
    await p.attack("Baltic Sea")
    await p.do("Next phase")
    await p.fight("Baltic Sea")
    await p.fight("Ukraine")
    await p.land()
    await p.move("Barents Sea", "North Sea")
    await p.move("Russia", "Karelia", "4 infantry")
    await p.move("Evenki", "Russia")
    await p.move("Soviet Far East", "Yakut")
    await p.place("Karelia")

    await p.buy(infantry=9, armor=1)
    await p.attack(
        "North Sea",
        "1 submarine Spain",
        "1 fighter Norway",
        "1 fighter W. Europe",
        "1 fighter Germany",
    )
    await p.attack(
        "Anglo-Egyptian Sudan",
        "1 infantry Libya",
        "1 armor Libya",
        "2 infantry S. Europe",
        "1 battleship",
    )
    await p.attack(
        "Ukraine",
        "3 infantry E. Europe",
        "1 armor E. Europe",
        "1 fighter E. Europe",
        "2 armor Germany",
        "1 bomber Germany",
    )
    await p.do("Next phase")
    await p.fight("Eastern Mediterranean")
    await p.fight("North Sea")
    await p.fight("Anglo-Egyptian Sudan")
    await p.fight("Ukraine")
    await p.land(
        ("fighter", "North Sea", "Germany"),
        ("fighter", "Ukraine", "Germany"),
        ("bomber", "Ukraine", "Germany"),
    )
    await p.move("Germany", "Eastern Europe", "4 infantry")
    await p.place("Germany")

    await p.buy(transport=1, carrier=1)
    await p.attack(
        "Anglo-Egyptian Sudan", "1 infantry Syria", "2 infantry India", "1 fighter India"
    )
    await p.attack("Eastern Mediterranean", "1 battleship", "1 bomber")
    await p.do("Next phase")
    await p.fight("Eastern Mediterranean")
    await p.fight("Anglo-Egyptian Sudan")
    await p.land(("fighter", "Egypt", "Belgian Congo"))
    await p.move("Eastern Canada", "United Kingdom")
    await p.place("North Sea")

    await p.buy(infantry=3, transport=2)
    await p.attack(
        "Hawaii Sea Zone",
        "1 submarine",
        "1 carrier",
        "1 battleship Caroline",
        "1 battleship Japan",
        "1 fighter Caroline",
        "1 fighter Japan",
        "1 bomber",
    )
    await p.attack("China")
    await p.do("Next phase")
    await p.fight("Hawaii Sea Zone")
    await p.fight("China")
    await p.land()
    await p.move("Japan", "Manchuria", "2 infantry")
    await p.move("Philippines", "Indochina Sea Zone", "2 infantry")
    await p.place("Japan", "Japan Sea Zone")

    await p.buy(infantry=6, transport=2)
    await p.do("Next phase")
    await p.bring("United Kingdom", "2 infantry E. USA", "1 bomber")
    await p.bring("North Sea", "1 fighter E. USA", "1 fighter W. USA")
    await p.move("Western USA", "Eastern USA", "2 infantry")
    await p.move("Western USA Sea Zone", "West Panama Sea Zone")
    await p.move("Eastern USA", "Western Canada", "1 armor")
    await p.move("Sinkiang", "India", "1 infantry")
    await p.place("Eastern USA", "Eastern USA Sea Zone")


class Hands:
    """What both ways of playing share. Each counts all that it does."""

    def __init__(self, player):
        self.player, self.game_screen, self.count = player, player.game_screen, 0

    @property
    def rows(self):
        return next(r for r in self.player.app.screen.query(Rows) if r.rows)

    def row_of(self, *words):
        labels = [row.label.plain for row in self.rows.rows]
        found = [i for i, label in enumerate(labels) if all(word in label for word in words)]
        assert found, (words, labels)
        return found[0]

    def button(self, label):
        keys = self.player.app.screen.keys()
        return next(key for key in keys if key.label.startswith(label))

    async def take(self, *units):
        wanted = {self.row_of(*text.split()[1:]): int(text.split()[0]) for text in units}
        for row, count in sorted(wanted.items()):
            await self.set_count(row, count)

    async def buy(self, **units):
        await self.do("Begin")
        await self.take(*(f"{count} {kind}" for kind, count in units.items()))
        await self.do("Buy")

    async def attack(self, target, *units):
        await self.pick(target)
        if not self.game_screen.mode.busy or self.game_screen.mode.title().startswith("From"):
            await self.back_out()
            await self.do("Attack here")
        await (self.take(*units) if units else self.do("All"))
        await self.do("Attack")

    async def bring(self, target, *units):
        await self.look_at(target)
        await self.do("Bring here")
        await self.take(*units)
        await self.do("Move")

    async def back_out(self):
        if self.game_screen.mode.busy:
            await self.do("Back")

    async def fight(self, region):
        await self.choose_battle(region)
        if any(key.label == "Fight it out" for key in self.player.app.screen.keys()):
            await self.do("Fight it out")
        while self.player.on == "BattleBoard":
            await self.do(self.player.app.screen.keys()[0].label)

    async def land(self, *changes):
        await self.do("Land all")
        for *words, field in changes:
            if field not in self.rows.rows[row := self.row_of(*words)].label.plain:
                await self.highlight(row)
                await self.pick(field)
        await self.do("Land them")

    async def place(self, *sites):
        await self.do("Next phase")
        for site in sites:
            await self.pick(site)
            await self.do("Place")
        await self.do("End turn")


class Keys(Hands):
    async def press(self, *keys):
        self.count, self.player.keys = self.count + len(keys), 0
        await self.player.press(*keys)

    async def do(self, label):
        await self.press(self.button(label).names.split(",")[0])

    async def jump(self, region, case=str):
        await self.press("j")
        await self.press(*case(self.game_screen.letters[region]))

    async def pick(self, region):
        keys = {key.names.split(",")[0]: key.label for key in self.game_screen.keys()}
        here = self.game_screen.map.cursor == region and keys["enter"] in ("Pick", "Place here")
        await (self.press("enter") if here else self.jump(region))

    async def look_at(self, region):
        await self.jump(region, str.upper)

    async def highlight(self, row):
        down = (row - self.rows.index) % (size := len(self.rows.rows))
        await self.press(*(["down"] * down if down <= size - down else ["up"] * (size - down)))

    async def set_count(self, row, count):
        await self.highlight(row)
        await self.press(str(count))

    async def move(self, origin, destination, *units):
        await self.pick(origin)
        await self.take(*units)
        await self.jump(destination)
        if self.game_screen.mode.busy:
            await self.do("Move")

    async def choose_battle(self, region):
        await self.highlight(self.row_of(region))
        await self.do("Fight")


class Mouse(Hands):
    async def click(self, widget, offset):
        self.count += 1
        await self.player.click_at(widget, offset)

    async def do(self, label):
        bar = self.player.app.screen.query_one(KeyBar)
        await self.click(bar, bar.offset_of(label))

    async def pick(self, region):
        """If the region is out of sight, it looks through the theatres for it."""
        for _ in range(7):
            if (spot := self.player.spot_of(region)) is not None:
                return await self.click(self.game_screen.map, spot)
            await self.do("Theatre")
        raise AssertionError(f"{region} is in no theatre")

    async def look_at(self, region):
        await self.pick(region)
        await self.back_out()

    async def click_row(self, row, x=20):
        self.count += 1
        await self.player.click_row("", x, row)

    async def highlight(self, row):
        if row != self.rows.index:
            await self.click_row(row)

    async def set_count(self, row, count):
        if self.rows.rows[row].of and count == self.rows.rows[row].most:
            await self.click_row(row)
        while self.rows.counts[row] < count:
            await self.click_row(row, x=10)

    async def move(self, origin, destination, *units):
        await self.pick(origin)
        await self.take(*units)
        await self.pick(destination)
        await self.do("Move")

    async def choose_battle(self, region):
        await self.click_row(self.row_of(region))


@pytest.mark.parametrize("hands", [Keys, Mouse])
async def test_the_first_round_takes_330_keys_or_clicks_at_most(hands):
    opening = SCENARIO.partition("orders =")[0]
    async with playing(opening, greeted=False) as player:
        await first_round(played := hands(player))
        reached, meant = (position.as_data(s) for s in (player.state, game_from(SCENARIO).state))
        assert reached == meant
        print(f"{hands.__name__}: {played.count}")
        assert played.count <= MOST
