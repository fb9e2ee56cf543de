"""What a player needs to know: threats, the powers, and what house rules are doing."""

import pytest

from tests.engine.test_referee import ATTACK
from tests.tui.player import playing


async def test_the_threat_view_counts_what_is_bought_and_says_from_where():
    async with playing('phase = "purchase"\norders = "buy 8 infantry\\nadvance combat-move"') as p:
        await p.press("e")
        assert p.game_screen.map.cursor == "Karelia"
        assert p.sees("Germany can bring 11 infantry, 7 armor, 5 fighters, 1 bomber.")
        assert p.sees("That counts 8 infantry placed here")
        assert p.sees("From Eastern Europe")
        assert p.sees("% Soviet Far East")
        await p.go("Germany")
        assert p.sees("Germany is not your side's to lose.")
        await p.press("e")
        assert not p.game_screen.mode.busy


async def test_two_enemies_strike_one_after_the_other():
    start = """
    board = "empty"
    phase = "combat-move"
    owners = { Persia = "Japan" }
    units.Ukraine = "2 Germany infantry"
    units.Caucasus = "2 USSR infantry"
    units.Persia = "2 Japan infantry"
    """
    async with playing(start) as player:
        await player.go("Caucasus")
        await player.press("e")
        assert player.sees("Germany can bring 2 infantry. Alone: 21%.")
        assert player.sees("Japan can bring 2 infantry. Alone: 21%.")
        assert player.sees("Caucasus falls 5")


async def test_the_powers_table_has_units_by_kind_and_trends():
    script = "advance purchase\\nbuy 8 infantry\\nadvance placement\\nplace 8 infantry: Russia"
    async with playing(f'orders = "{script}' + "\\nend turn" * 5 + '"', greeted=False) as player:
        await player.press("p")
        assert player.sees("141 ▅▇ ▲24")
        assert player.sees("USSR 27 4 2 · 1 1")


async def test_a_game_with_house_rules_opens_on_them():
    async with playing('rules = ["classic.low-luck", "classic.no-research"]', greeted=False) as p:
        assert p.sees("This game has 2 house rules")
        assert p.sees("Low luck") and p.sees("No research")
        await p.press("enter")
        assert p.on == "HandOver"


async def test_a_figure_in_the_purchase_table_explains_itself():
    async with playing('rules = ["special.military-buildup"]\nseed = 1') as player:
        assert player.sees("Buildup fund")
        await player.press("i")
        assert player.sees("Each power has a reserve: USSR 24")


async def test_a_figure_on_the_map_explains_itself():
    start = r"""
    rules = ["nuclear.factory-damage"]
    power = "Germany"
    phase = "combat-move"
    dice = { USSR = [6], Germany = [3] }
    orders = "raid 1 bomber: Germany > Karelia\nadvance noncombat-move"
    """
    async with playing(start) as player:
        await player.go("Karelia")
        assert player.sees("i tells more")
        await player.press("i")
        assert player.sees(player.state.rules.cards["nuclear.factory-damage"].text[:40])


@pytest.mark.parametrize("from_the_target", [False, True])
async def test_what_a_rule_will_demand_is_said_before_the_move(from_the_target):
    start = 'rules = ["special.atlantic-invasions"]\npower = "UK"\nphase = "combat-move"'
    async with playing(start) as player:
        if from_the_target:
            await player.jump("Finland-Norway")
            await player.click_row("infantry UK")
        else:
            await player.press("enter", "2")
            await player.jump("Finland-Norway")
        assert player.sees("Atlantic invasions: UK rolls for landing in Finland-Norway, needing 6")
        assert player.orders == []


async def test_the_hand_over_shows_cash_and_income_however_long_the_news():
    script = "advance purchase\\nbuy 1 infantry\\nend turn\\n" * 5
    async with playing(f'orders = "{script}"', size=(80, 24), greeted=False) as player:
        assert player.sees("USSR to play · 45 IPCs · income 24")
        assert player.sees("USA 69 36") and player.sees("enter Begin the turn")


async def test_the_top_bar_names_the_bidder():
    async with playing('rules = ["classic.bid"]') as player:
        assert player.rows()[0].startswith(" Germany ")


async def test_real_dice_remember_hits_and_an_error_clears():
    async with playing(ATTACK) as player:
        await player.press("D", "enter", "1", "enter")
        assert player.sees("give each one's face")
        await player.press("tab")
        assert not player.sees("give each one's face")
        await player.press("enter")
        assert player.sees("set the hits")
