"""Live odds, the shortcuts, real dice, the referee and the first lesson, on screen."""

from textual.color import Color

from axisgame.core.files import saves_folder
from axisgame.tui.style.contrast import LEAST, ratio
from tests.engine.test_referee import ATTACK
from tests.support import game_from, give
from tests.tui.player import playing

PLANNING = 'phase = "combat-move"\nseed = 2'


async def test_odds_follow_every_move_and_the_move_in_hand():
    async with playing(PLANNING) as player:
        await player.order("move 5 infantry: Caucasus > Ukraine")
        weak = await player.odds()
        await player.go("Karelia")
        await player.press("enter", "enter")
        await player.go("Ukraine")
        assert await player.odds() > weak + 20
        await player.press("escape", "escape")
        assert await player.odds() == weak


async def test_odds_are_given_before_press_or_retreat():
    async with playing(f"dice = {{ Germany = [6], USSR = [6] }}\n{ATTACK}") as player:
        await player.press("enter")
        assert player.sees("presses the attack")
        assert 0 < await player.odds() < 50


async def test_the_calculator_and_the_history_open_from_the_map():
    async with playing(PLANNING) as player:
        await player.press("c")
        assert player.on == "Calculator"
        await player.press("escape", "H")
        assert player.on == "HistoryScreen"


async def test_going_to_a_region_suggests_as_it_is_typed():
    async with playing(PLANNING) as player:
        await player.press("g", *"ka")
        assert player.sees("Karelia · Kazakh")
        await player.press("enter")
        assert player.game_screen.map.cursor == "Karelia"


async def test_the_command_bar_completes_and_remembers():
    async with playing(PLANNING) as player:
        await player.press("colon", *"mo", "tab", *" 1 inf: cau", "tab", *">ukr", "enter")
        await player.press("colon", "up", "enter")
        assert player.orders == ["move 1 infantry: Caucasus > Ukraine"] * 2


async def test_the_palette_finds_commands_and_regions():
    async with playing(PLANNING) as player:
        for query, hit in (("real", "Roll real dice"), ("brazil", "Go to Brazil")):
            await player.press("ctrl+p", *query)
            assert player.sees(hit)
            await player.press("enter")
            await player.pilot.pause()
        assert player.state.real_dice
        assert player.game_screen.map.cursor == "Brazil"


async def test_the_last_purchase_is_repeated():
    script = "advance purchase\\nbuy 3 infantry, 3 armor" + "\\nend turn" * 5
    async with playing(f'orders = "{script}"') as player:
        await player.press("r", "enter")
        assert player.orders[-2] == "buy 3 infantry, 3 armor"


async def test_a_phase_is_taken_back():
    async with playing(PLANNING) as player:
        await player.go("Ukraine")
        await player.press("a", "a", "enter")
        assert len(player.orders) > 3
        await player.press("P")
        assert player.orders == []


async def test_a_standing_order_is_set_for_another_power():
    async with playing(ATTACK) as player:
        await player.press("S", "tab", "tab", "tab", "tab", "down", "left", "enter")
        assert player.state.loss_orders["USSR"][:2] == ("armor", "infantry")


async def test_real_dice_by_faces_by_hits_and_taken_back():
    async with playing(ATTACK) as player:
        await player.press("D", "enter")
        assert player.sees("2 dice for Germany infantry, needing 1 _ _")
        await player.press("1", "1", "2", "backspace")
        await player.click(" ")
        await player.press("enter")
        assert player.orders[-1] == "roll 1 1 1"
        await player.press("escape", "E", "b", "y", "escape", "enter")
        assert player.sees("2 dice for Germany infantry")
        await player.press("tab", "1", "enter", "enter", "r")
        assert player.orders[-4:] == ["edit roll", "hits 1 0", "lose 1 USSR infantry", "roll"]


async def test_research_with_real_dice():
    async with playing('orders = "dice real"') as player:
        await player.press("up", "1", "enter", "6", "enter", "3", "enter")
        assert player.sees("USSR develops Super Subs")
        await player.press("enter")
        assert player.on == "Shop"


async def test_the_referee_edits_undoes_and_exports():
    async with playing(PLANNING) as player:
        await player.press("E")
        await player.go("Ukraine")
        await player.press("enter", "9", "tab", "2", "enter")
        assert player.sees("Ukraine now has 9 Germany infantry")
        await player.press("u", "o", "enter", "c", "5", "0", "down", "space", "enter", "x")
        assert player.orders == [
            "edit owner Ukraine: USSR",
            "edit cash USSR: 50",
            "edit tech USSR: jet-power",
        ]
        (scenario,) = saves_folder().glob("*.toml")
        assert 'Ukraine = "USSR"' in scenario.read_text()


async def test_the_first_lesson_can_be_followed_word_for_word():
    async with playing(size=(80, 24)) as player:
        for keys, advice in (
            ("t", "Lesson 1/9"),
            ("enter", "type 8"),
            ("8 enter", "Now attack Ukraine"),
            ("j c", "Tab to Ukraine"),
            ("enter enter", "press a to"),
            ("a", "Press a to take all"),
            ("a enter", "Press n"),
            ("n", "Press Enter to fight"),
            ("enter", "Each unit rolls a die"),
            ("f enter", "Aircraft cannot stay"),
            ("L", "the safe field nearest the front"),
            ("enter", "Karelia needs guarding"),
            ("j r", "all who can go there do"),
            ("j k", "Press e"),
            ("n", "What you bought arrives"),
            ("tab enter enter", "Press n to end the turn"),
            ("n", "That was a whole turn"),
        ):
            await player.press(*keys.split())
            assert player.sees(advice), "\n".join(player.rows())
        assert player.state.owners["Ukraine"] == "USSR"
        assert player.orders[-2] == "place 8 infantry: Karelia"


async def test_the_rules_and_the_unit_table_are_in_the_game():
    async with playing('tech = { USSR = ["jet-power"] }\n' + PLANNING) as player:
        await player.press("f1")
        assert player.sees("f fighter 12 4 3 5")
        assert player.sees("The aim")


async def test_every_word_is_legible_on_the_light_theme():
    async with playing(PLANNING) as player:
        await player.press("T", "enter", "a")
        strips = player.app.screen._compositor.render_strips()
        words = [s for strip in strips for s in strip if any(map(str.isalnum, s.text))]
        pairs = {(s.style.color, s.style.bgcolor) for s in words}
        assert len(pairs) > 10
        assert min(ratio(*map(Color.from_rich_color, pair)) for pair in pairs) >= LEAST


async def test_owners_are_told_apart_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(PLANNING) as player:
        await player.order("move 5 infantry: Caucasus > Ukraine")
        screen = "\n".join(row for row in player.rows())
        assert "G:3i 2a 1f" in screen
        assert "R:5i" in screen


async def test_a_hand_over_leaves_out_what_the_referee_struck():
    game = give(game_from(ATTACK), "end turn", "edit roll")
    async with playing(game, greeted=False) as player:
        assert player.sees("Germany to play")
        assert "collects" not in " ".join(player.rows())
