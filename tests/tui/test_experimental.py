"""The screens that the Experimental Rules use, in the smallest terminal."""

from tests.tui.player import playing

SMALL = (80, 24)
BOMB = """
rules = ["experimental.atomic-power"]
power = "USA"
phase = "combat-move"
dice = { USA = [4, 2, 5], Germany = [4] }
tech = { USA = ["atomic-power"] }
units = { "United Kingdom" = "1 USA bomber, 1 USA a-bomb" }
"""


async def test_the_free_die_is_announced_and_a_loan_is_a_row():
    async with playing('rules = ["experimental"]\npower = "USA"\ndice = { USA = [3] }', SMALL) as p:
        assert p.sees("Enter rolls a free research die")
        await p.press("enter")
        assert p.sees("No breakthrough")
        await p.press("end", "up", "4", "enter")
        assert "lend 4: UK" in p.orders


async def test_supply_lines_can_be_studied_before_paying_a_toll():
    scenario = """
    rules = ["experimental.interdiction"]
    power = "UK"
    phase = "placement"
    units = { "North Sea" = "1 Germany submarine" }
    """
    async with playing(scenario, SMALL) as p:
        await p.click("Views")
        assert p.sees("Supply lines")
        await p.press("escape", "enter")
        assert "pay" in p.orders


async def test_partisans_rise_where_the_cursor_is_sent():
    scenario = 'rules = ["experimental.partisans"]\nphase = "purchase"\norders = "buy 2 partisan"'
    async with playing(scenario, SMALL) as p:
        await p.press("n")
        await p.go("Ukraine")
        await p.press("enter", "enter")
        assert "place 2 partisan: Ukraine" in p.orders


async def test_the_victim_chooses_where_the_rest_of_a_blast_falls():
    async with playing(BOMB, SMALL) as p:
        await p.move("United Kingdom", "", "Western Europe", "t", "t")
        await p.press("n", "enter", "enter", "enter")
        assert p.sees("Germany Take the keyboard.")
        await p.press("down", "enter", "enter")
        assert "suffer 5: Southern Europe" in p.orders


async def test_an_overflow_that_leaves_no_choice_is_still_told():
    scenario = """
    rules = ["experimental.fifth-column"]
    phase = "combat"
    tech = { USSR = ["fifth-column"] }
    dice = { USSR = [6] }
    """
    async with playing(scenario, SMALL) as p:
        await p.go("Ukraine")
        assert p.sees("enter Sabotage")
        await p.press("enter", "enter")
        assert p.sees("Eastern Europe falls in value")


async def test_a_bomber_fetches_paratroops_and_drops_them():
    scenario = """
    rules = ["experimental.paratroops"]
    power = "Germany"
    phase = "combat-move"
    units = { Germany = "1 bomber", "Eastern Europe" = "1 paratroop", Caucasus = "" }
    """
    async with playing(scenario, SMALL) as p:
        await p.move("Germany", "", "Eastern Europe")
        await p.move("Eastern Europe", "1 down 1 enter", "Caucasus")
        await p.press("n")
        await p.fight_all()
        assert p.state.owners["Caucasus"] == "Germany"


async def test_armor_attacks_a_second_time():
    scenario = """
    rules = ["experimental.blitzkrieg"]
    power = "Germany"
    phase = "combat-move"
    dice = { Germany = [2], USSR = [5], UK = [5] }
    units = { Caucasus = "1 USSR infantry", Persia = "1 UK infantry" }
    orders = "move 2 armor: Ukraine > Caucasus\\nadvance noncombat-move"
    """
    async with playing(scenario, SMALL) as p:
        assert p.sees("Second move")
        await p.move("Caucasus", "a enter", "Persia")
        await p.press("f")
        assert p.state.owners["Persia"] == "Germany"
