"""The battle calculator, and odds as text."""

import pytest
from attrs import evolve

from axisgame.odds.forecast import Odds, Plan, odds_at
from axisgame.tui.odds.calculator import Calculator
from axisgame.tui.text.odds import sentence, summary
from axisgame.tui.widgets.rows import Rows
from tests.tui.player import playing

ATTACK = """
power = "Germany"
phase = "combat-move"
tech = { UK = ["jet-power"] }
orders = "move 6 infantry, 2 armor: Eastern Europe > Karelia"
[units]
"Eastern Europe" = "6 Germany infantry, 2 armor"
Karelia = "5 USSR infantry, 1 fighter"
"""


async def settled(player):
    """The calculator's odds, once it has them."""
    for _ in range(3000):
        if not player.app.screen.busy:
            break
        await player.pilot.pause(0.01)
    await player.pilot.pause()
    return player.app.screen.odds


async def open_at(player, region):
    await player.app.push_screen(Calculator(player.state, region))
    return await settled(player)


async def after(player, *keys):
    await player.press(*keys)
    return await settled(player)


async def test_it_opens_on_the_plan_and_follows_every_change():
    async with playing(ATTACK, size=(80, 24)) as player:
        before = player.state.copy()
        planned = await open_at(player, "Karelia")
        assert planned == odds_at(player.state, "Karelia")
        for text in ("Attacker wins 66.3%", "Attackers left", "█", "exact, as on the board"):
            assert player.sees(text)
        assert (await after(player, "right")).attacker_wins > planned.attacker_wins
        assert (await after(player, "left", "l")).attacker_wins < planned.attacker_wins
        assert await after(player, "r") == planned

        # From the USSR by way of Germany to the UK, whose fighter is a jet.
        jets = await after(player, "tab", "p", "p")
        assert player.sees("≤5 Jet") and jets.attacker_wins < planned.attacker_wins
        assert await after(player, "c") is None and player.sees("There are no defenders.")
        await player.press("escape")
        assert player.on != "Calculator" and player.state == before


async def test_a_landing_and_a_sea_battle_by_mouse():
    async with playing(ATTACK) as player:
        assert await open_at(player, "Caucasus") is None and player.sees("Add some attackers")
        attackers = player.app.screen.query(Rows).first()

        async def add(row):
            await player.pilot.click(attackers, (10, row))
            return await settled(player)

        async def click(label):
            await player.click(label)
            return await settled(player)

        for row in (0, 2, 2, 2, 3):
            overland = await add(row)
        assert (await click("Keep a land unit")).captures > overland.captures
        unsupported = await click("Landing")
        assert player.sees("bombards")
        assert (await add(4)).attacker_wins > unsupported.attacker_wins
        assert await click("Sea battle") is None and player.sees("the defenders need")
        await click("Defenders")
        await click("Ally")
        assert player.sees("UK transport")


@pytest.mark.parametrize("wins", [0, 0.004, 0.5, 0.999, 1])
@pytest.mark.parametrize("losses", [0, 9.9, 500])
def test_odds_fit_their_places(wins, losses):
    exact = Odds(wins, 1 - wins, 0, wins / 2, losses, losses, -24 * losses, (), ())
    sampled = evolve(exact, exact=False, margin=0.18)
    for odds in (exact, sampled):
        assert [line.cell_len <= 26 for line in summary(odds).split()] == [True, True]
        assert sentence(odds).cell_len <= 74
    assert "≈ ±18" in summary(sampled).plain and "≈" not in summary(exact).plain


async def test_a_retreat_and_a_second_wave():
    async with playing(ATTACK, size=(80, 24)) as player:
        whole = await open_at(player, "Karelia")
        brief = await after(player, "n", "n", "n", "N")
        assert brief == odds_at(player.state, "Karelia", plan=Plan(2))
        assert player.sees("Retreats after 2 rounds (")
        await after(player, "f")
        assert player.sees("or when only aircraft are left")
        both = await after(player, "r", "w", "4")
        assert player.sees("follows") and player.sees("Then 4 Japan infantry.")
        assert both.captures > whole.captures and player.sees("r Reset")
        assert await after(player, "c") == whole


async def test_sampled_odds_sharpen_until_it_is_closed():
    hunt = """rules = ["special.submarine-warfare"]
        power = "UK"
        phase = "combat-move"
        units = { "North Sea" = "8 UK destroyer, 7 Germany submarine" }"""
    async with playing(hunt) as player:
        first = await open_at(player, "North Sea")
        while player.app.screen.odds.trials == first.trials:
            await player.pilot.pause(0.02)
        calculator = player.app.screen
        workers = [worker for worker in player.app.workers if worker.node is calculator]
        await player.press("escape")
        assert workers and all(worker.is_cancelled for worker in workers)
