"""The screens that the Special Rules use, in the smallest terminal."""

from tests.tui.player import playing

SMALL = (80, 24)


def holding(*cards):
    held = ", ".join(f'"held {card}" = 1' for card in cards)
    return f'rules = ["special.event-cards"]\nmemory = {{ "special.event-cards" = {{ {held} }} }}\n'


async def test_the_purchase_table_keeps_its_last_line_in_view():
    async with playing('rules = ["special"]\npower = "USA"\ndice = { USA = [2] }', SMALL) as p:
        assert p.sees("1 bomber at 13")
        await p.press("down", "down", "down", "1")
        assert not p.sees("1 bomber at 13")
        await p.press("end", "1", "enter")
        assert p.sees("Buildup fund")
        assert p.sees("No breakthrough")


async def test_a_card_is_hidden_until_asked_for_and_its_play_is_told():
    async with playing(holding("siberian-divisions"), SMALL) as p:
        await p.press("k")
        assert p.sees("look away")
        assert not p.sees("Siberian")
        await p.press("enter", "enter")
        assert p.on == "Shop"
        assert p.sees("USSR plays Siberian Divisions")


async def test_a_fourth_card_is_discarded_behind_the_screen():
    cards = holding("siberian-divisions", "general-winter", "tankograd", "operation-uranus")
    async with playing(cards + 'phase = "placement"', SMALL) as p:
        assert p.sees("look away")
        await p.press("escape", "enter", "enter", "down", "enter")
        assert "general-winter" in p.orders[-1]
        assert p.state.power == "Germany"


async def test_the_other_side_raises_a_neutrals_army():
    scenario = """
    rules = ["special.neutral-armies"]
    power = "Germany"
    phase = "combat-move"
    dice = { Germany = [1], UK = [2, 3, 1, 4, 2, 1, 5] }
    orders = "move 2 infantry, 2 armor: Western Europe > Spain"
    """
    async with playing(scenario, SMALL) as p:
        await p.press("n", "enter")
        assert p.sees("UK Take the keyboard.")
        assert p.sees("Nothing is chosen yet")
        await p.click_row("armor", x=10)
        await p.press("up", "2", "enter")
        assert p.orders[-1] == "raise 2 infantry, 1 armor: Spain"


async def test_d_day_is_declared_from_the_purchase_table():
    async with playing('rules = ["special.d-day"]\npower = "UK"', SMALL) as p:
        await p.press("x", "enter")
        assert p.orders == ["d-day"]
        assert p.sees("D-Day")


async def test_fighting_d_day_out_stops_for_the_choice_of_captor():
    scenario = """
    rules = ["special.d-day"]
    power = "UK"
    dice = { UK = [6, 6, 1], USA = [6], Germany = [6] }
    orders = "d-day\\nend turn\\nend turn\\nadvance combat-move"
    [units]
    "United Kingdom" = "2 UK infantry, 2 USA infantry"
    "North Sea" = "1 UK transport, 1 USA transport"
    "Western Europe" = "2 Germany infantry"
    """
    async with playing(scenario, SMALL) as p:
        await p.move("United Kingdom", "a enter", "Western Europe")
        await p.press("n", "enter", "f")
        assert p.state.owners["Western Europe"] == "Germany"
        assert not p.sees("Fight it out")
        await p.press("down", "enter")
        assert p.state.owners["Western Europe"] == "UK"


async def test_a_ship_is_repaired_from_the_purchase_table():
    scenario = """
    rules = ["special.battleships"]
    power = "Germany"
    phase = "combat-move"
    dice = { Germany = [1], UK = [3] }
    units = { "North Sea" = "1 UK battleship" }
    orders = "move 1 submarine: Baltic Sea > North Sea\\nend turn"
    """
    async with playing(scenario, SMALL) as p:
        await p.press("x", "enter")
        assert p.sees("UK pays 3 IPCs")


async def test_aircraft_are_placed_and_embarked_on_a_new_carrier():
    scenario = """
    rules = ["special.carrier-placement"]
    power = "UK"
    phase = "placement"
    bought = "1 carrier, 1 fighter"
    """
    async with playing(scenario, SMALL) as p:
        for _ in range(2):
            await p.go("North Sea")
            await p.press("enter", "enter")
        assert p.sees("Also on offer")
        await p.press("x", "enter", "1", "enter")
        assert sum(unit.kind == "fighter" for unit in p.state.at("North Sea")) == 2


async def test_a_new_game_with_the_whole_pack():
    async with playing(size=SMALL) as p:
        await p.press("n", "enter", "ctrl+r", "end", "shift+tab", "enter", "escape")
        assert p.sees("The special pack")
