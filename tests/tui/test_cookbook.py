"""Rules written as data, played on the smallest screen."""

from tests.support import force_in
from tests.tui.player import playing

SMALL = (80, 24)


async def test_an_order_of_the_purchase_phase_is_offered_during_research():
    async with playing('rules = ["cookbook.conscription"]', SMALL) as p:
        assert p.sees("Also on offer, with x: Conscript.")
        await p.press("x")
        assert p.sees("It ends research.")
        await p.press("enter")
        assert p.on == "Shop"
        assert p.sees("Cost 2: Conscription.")


async def test_an_order_with_units_shows_its_allowance():
    scenario = 'rules = ["cookbook.handover"]\nphase = "placement"\nunits.Karelia = "3 UK armor"'
    async with playing(scenario, SMALL) as p:
        assert p.sees("Press x for the house rules' orders")
        await p.press("x", "enter")
        assert p.sees("Handover allowance: 12 left.")
        await p.press("2", "enter")
        assert "2 USSR armor" in force_in(p.game, "Karelia")


async def test_a_question_in_a_battle_takes_a_number_and_real_dice():
    scenario = '''
    rules = ["cookbook.kamikaze"]
    power = "USA"
    phase = "combat-move"
    units."Wake Island Sea Zone" = "1 USA battleship"
    units."Okinawa Sea Zone" = "1 Japan transport"
    orders = """
    move 1 battleship: Wake Island Sea Zone > Okinawa Sea Zone
    dice real
    advance combat
    fight Okinawa Sea Zone
    """
    '''
    async with playing(scenario, SMALL) as p:
        assert p.sees("Hold")
        await p.press("down", "enter", "right", "enter", "1", "5", "enter")
        assert "kamikaze 2: battleship" in p.orders
        assert force_in(p.game, "Okinawa Sea Zone") == "1 Japan transport"


async def test_goals_and_borders_follow_the_rules_in_force():
    async with playing("seed = 1", SMALL) as p:
        await p.press("escape")
        await p.order("rules cookbook.victory-cities, cookbook.redrawn-borders")
        await p.press("escape")
        assert p.sees("Cities: Allies 9/11")
        await p.go("Western Europe")
        await p.press("i")
        assert p.sees("no longer touches Baltic Sea")
        await p.press("escape", "u", "i")
        assert p.sees("Axis 57/84")
        assert not p.sees("no longer")
