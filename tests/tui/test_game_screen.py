"""Moving, fighting, placing and saving on screen."""

from pathlib import Path

import pytest
from textual import events

from axisgame.storage import save_folder, saves
from tests.support import game_from
from tests.tui.player import playing

CONVOY = """
board = "empty"
power = "UK"
phase = "{}"
[units]
"United Kingdom" = "2 UK infantry, 1 UK fighter, 1 UK bomber"
"North Sea" = "1 UK transport"
"Western Europe" = "1 Germany infantry, 1 Germany aa-gun"
Germany = "1 Germany infantry"
"""
ATTACK, SUPPLY = CONVOY.format("combat-move"), CONVOY.format("noncombat-move")

BATTLE = """
board = "empty"
power = "Germany"
phase = "combat-move"
dice = { Germany = [1, 6], USSR = [6], UK = [6] }
orders = "move 1 infantry, 1 armor: Ukraine > Caucasus\\nadvance combat\\nfight Caucasus"
units = { Ukraine = "1 Germany infantry, 1 Germany armor", Caucasus = "2 USSR infantry, 1 UK fighter" }
"""  # noqa: E501


async def test_troops_board_sail_and_land_in_one_move():
    async with playing(ATTACK) as player:
        await player.move("United Kingdom", "2 enter", "Algeria")
        route = "United Kingdom > North Sea > Spain Sea Zone > Algeria"
        assert player.orders == [f"ferry 2 infantry: {route}"]
        assert player.state.owners["Algeria"] == "UK"


async def test_the_route_can_be_changed_and_says_what_it_risks():
    async with playing(ATTACK) as player:
        await player.press("enter", "down", "down", "1", "enter")
        await player.go("Western Europe")
        await player.press("v")
        await player.go("Germany")
        assert player.sees("AA fire over Western Europe")
        await player.press("t", "enter")
        assert player.orders == [
            "raid 1 bomber: United Kingdom > North Sea > Western Europe > Germany"
        ]


async def test_an_illegal_destination_says_why_and_changes_nothing():
    async with playing(SUPPLY) as player:
        await player.move("United Kingdom", "down 1 enter", "Western Europe")
        assert player.sees("Aircraft land in territory friendly since the turn began")
        assert player.orders == []


async def test_undo_redo_and_taking_back_an_earlier_move():
    async with playing(ATTACK) as player:
        await player.order("move 2 infantry: United Kingdom > Western Europe")
        await player.order("move 1 fighter: United Kingdom > Western Europe")
        await player.press("u")
        assert len(player.orders) == 1
        await player.press("U")
        assert player.sees("Moved to Western Europe: 2i 1f")
        await player.press("m", "up", "enter", "y")
        assert player.orders == ["move 1 fighter: United Kingdom > Western Europe"]


@pytest.mark.parametrize(
    ("scenario", "key", "warning"),
    [
        ("", "enter", "USSR has bought nothing"),
        (
            'phase = "purchase"\norders = "buy 1 armor\\nadvance placement"',
            "n",
            "lost without refund",
        ),
        ('phase = "noncombat-move"\nunits = { Spain = "1 USSR bomber" }', "n", "Not landed"),
    ],
)
async def test_it_asks_before_a_phase_wastes_something(scenario, key, warning):
    async with playing(scenario) as player:
        phase = player.state.phase
        await player.press(key)
        assert player.sees(warning)
        await player.press("escape")
        assert player.state.phase == phase
        await player.press(key, "y")
        assert player.state.phase != phase


async def test_research_shows_its_dice_and_cuts_prices_at_once():
    async with playing("dice = { USSR = [6, 5] }") as player:
        await player.press("up", "1", "enter")
        assert player.sees("[6] USSR develops Industrial Technology")
        await player.press("9", "enter")
        assert player.state.cash["USSR"] == 1


async def test_the_defender_picks_its_casualty_and_the_attacker_retreats():
    async with playing(BATTLE) as player:
        assert player.sees("▶ USSR")
        await player.press("down", "right", "enter")
        assert player.orders[-1] == "lose 1 UK fighter"
        assert player.sees("▶ Germany")
        await player.press("down", "enter")
        assert player.sees("Germany retreats from Caucasus.")
        assert len(player.state.at("Ukraine")) == 2


async def test_a_save_in_mid_battle_opens_on_the_same_question():
    async with playing(BATTLE) as player:
        await player.press("ctrl+s")
        await player.type("[red]Friday/night")
        assert player.sees("Saved as red-friday-night.json")
        before = player.state
    async with playing(saves.load(save_folder.path_for("red friday night"))) as player:
        assert player.state == before
        assert player.sees("agree on 1 casualty")


async def test_a_foreign_file_is_never_saved_over():
    path = save_folder.path_for("notes")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"mine": 1}')
    async with playing(ATTACK) as player:
        await player.press("ctrl+s")
        await player.type("notes")
        await player.press("enter")
        assert player.on == "SaveAs"
    assert path.read_text() == '{"mine": 1}'


async def test_a_refused_order_stays_on_the_line():
    async with playing(ATTACK) as player:
        await player.order("move 2 infantry: United Kingdom > Wester Eurpoe")
        assert player.sees("Did you mean Western Europe?")
        assert player.app.screen.focused.value.endswith("Eurpoe")


async def test_every_window_survives_a_resize():
    async with playing(BATTLE) as player:
        for keys in ((), ("escape",), ("question_mark",), ("escape", "escape"), ("l",)):
            await player.press(*keys)
            for size in ((80, 24), (30, 8), (200, 55)):
                await player.pilot.resize_terminal(*size)
                await player.pilot.pause()
        assert player.sees("Germany attacks Caucasus")


async def test_keys_typed_ahead_all_arrive():
    async with playing('phase = "purchase"', greeted=False) as player:
        for char in ":buy 3 inf":
            player.app.post_message(events.Key({":": "colon", " ": "space"}.get(char, char), char))
        await player.press("enter")
        assert player.orders == ["buy 3 infantry"]


async def test_a_blitz_there_and_back():
    scenario = 'phase = "combat-move"\npower = "Germany"\nunits = { Caucasus = "" }'
    async with playing(scenario) as player:
        await player.go("Ukraine")
        await player.press("enter", "down", "1", "enter")
        await player.go("Caucasus")
        await player.press("v")
        await player.go("Ukraine")
        await player.press("enter")
        assert player.orders == ["move 1 armor: Ukraine > Caucasus > Ukraine"]


async def test_a_typed_purchase_ends_research_as_the_table_does():
    async with playing("seed = 1") as p:
        await p.order("buy 9 infantry")
        assert (p.state.phase, p.orders) == ("research", [])
        await p.type("buy 8 infantry")
        assert (p.state.cash["USSR"], p.orders[-1]) == (0, "buy 8 infantry")


async def test_help_and_saving_leave_the_purchase_table_open():
    async with playing('phase = "purchase"') as p:
        await p.press("2", "question_mark", "escape", "ctrl+s", "enter")
        assert (p.on, p.sees("Saved as")) == ("Shop", True)
        await p.press("ctrl+c", "enter")
        assert p.orders[0] == "buy 2 infantry"
        assert "ctrl+q quits" in next(iter(p.app._notifications)).message


async def test_a_game_resumed_in_a_battle_is_not_handed_over_after_it():
    sample = Path(__file__).parents[2] / "saves/sample-battle-for-the-caucasus.json"
    async with playing(saves.load(sample), greeted=False) as p:
        await p.press("f", "enter")
        assert p.on == "GameScreen"


async def test_saving_over_a_file_says_whose_game_it_holds():
    saves.save(game_from("seed = 1\nround = 3"), save_folder.path_for("War"))
    async with playing('title = "War"\nseed = 2') as p:
        await p.press("ctrl+s", "enter")
        assert p.sees("another game (round")
