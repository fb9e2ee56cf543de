"""Whole turns by keys alone, by mouse alone and by typed orders."""

from axisgame.core.events import EventKind
from tests.tui.player import playing

NEAR_THE_END = """
board = "empty"
power = "Germany"
phase = "combat-move"
dice = { Germany = [1], USSR = [6] }
owners = { Karelia = "Germany", "United Kingdom" = "Germany" }
units = { Karelia = "2 Germany armor", Russia = "1 USSR infantry" }
"""


def told(game, kind):
    return [e.text for entry in game.record for e in entry.events if e.kind is kind]


async def land_aircraft(player):
    while player.sees("Still to land"):
        await player.press("enter")
        if player.game_screen.rows.active:
            await player.press("enter")
        await player.press("enter")


async def place_and_end(player, power):
    await player.press("n")
    assert player.state.phase == "placement"
    await player.press("enter", "enter", "n")
    assert (player.on, player.state.power) == ("HandOver", power)
    await player.press("enter")


async def test_a_round_of_all_five_powers_by_keys():
    async with playing("seed = 5\ndice = { UK = [6] }") as player:
        await player.press("8", "enter")
        await player.move("Caucasus", "enter", "Ukraine")
        await player.move("Karelia", "down 1 enter", "Ukraine")
        await player.press("n")
        await player.fight_all()
        await place_and_end(player, "Germany")

        await player.press("4", "down", "4", "enter")
        await player.move("Spain sz", "", "North Sea")
        await player.move("Central Med", "down 1 enter", "Eastern Med")
        await player.move("Southern Europe", "2 enter", "Egypt")
        await player.press("n")
        await player.fight_all()
        await place_and_end(player, "UK")

        await player.press("1", "0", "enter")
        await player.move("United Kingdom", "down 1 enter", "Germany", "t")
        await player.press("n")
        await player.fight_all()
        await land_aircraft(player)
        await place_and_end(player, "Japan")

        await player.press("5", "enter", "n")
        await place_and_end(player, "USA")
        await player.press("5", "enter", "n")
        await place_and_end(player, "USSR")

        assert player.state.round == 2
        battles = " ".join(told(player.game, EventKind.BATTLE))
        assert "USSR attacks Ukraine: 5 infantry, 1 armor" in battles
        assert "Germany attacks North Sea: 1 submarine" in battles
        assert "Germany attacks Anglo-Egyptian Sudan from the sea: 2 infantry" in battles
        assert "UK makes a bombing raid on Germany" in battles
        assert len(told(player.game, EventKind.PLACED)) == 5
        assert not told(player.game, EventKind.WARNING)


async def test_to_the_victory_screen_by_keys():
    async with playing(NEAR_THE_END) as player:
        await player.move("Karelia", "enter", "Russia")
        await player.press("n", "enter")
        assert player.sees("Germany wins the battle for Russia.")
        await player.press("enter")
        assert player.on == "Victory"
        assert player.sees("A X I S V I C T O R Y")
        assert player.sees("by holding Russia and United Kingdom")
        assert player.sees("★ individual winner")
        await player.press("q")
        assert player.on == "StartScreen"


async def test_a_turn_by_mouse():
    async with playing("dice = { USSR = [1], Germany = [6] }", greeted=False) as player:
        await player.click("Begin")
        await player.click_row("infantry", x=10)
        await player.click_row("armor", x=10)
        await player.click("Buy")
        await player.click_region("Caucasus")
        await player.click_row("infantry")
        await player.click_region("Ukraine")
        assert player.sees("Caucasus > Ukraine")
        await player.click_region("Ukraine")
        await player.click("Next phase")
        await player.click_row("Ukraine")
        await player.click("Lose these")
        await player.click_row("Press the attack")
        await player.click("Done")
        await player.click("Next phase")
        await player.click_region("Russia")
        await player.click("Place")
        await player.click("End turn")
        assert player.state.owners["Ukraine"] == "USSR"
        assert "place 1 infantry, 1 armor: Russia" in player.orders
        assert player.sees("Germany to play")
        assert player.keys == 0


async def test_a_turn_by_typed_orders():
    async with playing("dice = { USSR = [1], Germany = [6] }", greeted=False) as player:
        for order in (
            "advance purchase",
            "buy 8 inf",
            "advance combat-move",
            "move 5 inf: cauc > ukr",
            "advance combat",
            "fight ukraine",
            "lose 3 infantry, 1 armor, 1 fighter",
            "retreat caucasus",
            "advance placement",
            "place 8 inf: karelia",
            "end turn",
        ):
            await player.order(order)
        assert [unit.kind for unit in player.state.at("Ukraine")] == ["armor"]
        assert player.sees("Germany to play")
        assert player.sees("USSR places 8 infantry in Karelia.")
