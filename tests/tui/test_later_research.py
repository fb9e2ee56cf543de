"""The later editions' research and repair, in the purchase table."""

from tests.tui.player import playing

SMALL = (80, 24)


async def test_dice_are_bought_for_one_named_advance():
    async with playing('map = "revised"\ndice.USSR = [1, 6]', SMALL) as player:
        await player.press("end", "2")
        assert player.sees("Any 6 wins Heavy Bombers")
        assert player.sees("Combined Bombardment 5")
        await player.press("up", "1", "enter")
        assert player.orders == ["research 2 weapons heavy-bombers"]
        assert player.sees("USSR develops Heavy Bombers")


async def test_researchers_roll_first_and_a_chart_is_picked():
    scenario = """map = "anniversary-1941"
    rules = ["anniversary.research"]
    researchers.Germany = 2
    damage.Germany = 5
    dice.Germany = [1, 6, 4]"""
    async with playing(scenario, SMALL) as player:
        await player.press("enter")
        assert player.sees("chooses a chart")
        await player.press("enter")
        assert player.on == "Shop"
        assert player.sees("Germany develops Increased Production")
        await player.press("end", "5")
        assert player.sees("28 left")
        await player.press("home", "2", "enter")
        assert player.orders[-3:-1] == ["repair 5: Germany", "buy 2 infantry"]


async def test_a_repair_in_the_basket_counts_towards_what_can_be_placed():
    async with playing('map = "anniversary-1941"\ndamage.Germany = 9') as player:
        await player.press("4")
        assert player.sees("Can place in Germany (1)")
        await player.press("end", "3")
        assert player.sees("Can place in Germany (4)")
