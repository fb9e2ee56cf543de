"""Choosing, watching, trying and playing house rules on screen."""

import pytest

from axisgame.core.files import rules_folder
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.session.show import Show
from axisgame.storage import save_folder
from tests.support import SOAK, batches
from tests.tui.player import playing

ARSENAL = """
rules = ["nuclear"]
power = "Germany"
phase = "{}"
dice = {{ Germany = [3], USSR = [6] }}
[tech]
Germany = ["rockets", "nuclear-labs", "atomic-bomb", "atomic-bombers", "atomic-rockets"]
[units]
Germany = "1 Germany bomber, 1 Germany aa-gun, 1 Germany lab, 1 Germany atomic-bomb"
"""


def own_rule(name, text):
    rules_folder().mkdir(exist_ok=True)
    (rules_folder() / f"{name}.toml").write_text(text)


async def find(player, words):
    await player.press("slash")
    await player.type(words)


async def test_a_new_game_takes_ticked_rules_and_parameters_and_can_keep_them():
    async with playing() as player:
        await player.press("n", "enter", "ctrl+r")
        await find(player, "atomic rockets spaces")
        await player.press("enter")
        assert player.sees("It needs Atomic bomb, Factory damage")
        await player.press("down", "right", "k")
        await player.type("Friday rules")
        await player.press("escape", "enter")
        chosen = player.state.rules.in_force
        assert chosen["nuclear.atomic-rockets"].settings == {"uses-bomb": True}
    async with playing() as player:
        await player.press("n", "enter", "ctrl+r")
        await player.click_row("Friday rules")
        await player.press("escape", "enter")
        assert player.state.rules.in_force == chosen


async def test_a_conflict_is_explained_and_a_rules_text_stays_text():
    own_rule("dice", 'title = "[red]Dice"\ntext = "[b]Roll[/]"\nconflicts = ["classic.low-luck"]')
    async with playing('rules = ["classic.low-luck"]') as player:
        await player.press("h", "end", "enter")
        assert player.sees("[ ] [red]Dice")
        assert player.sees("[b]Roll[/]")
        assert player.sees("classic.low-luck and house.dice conflict")


async def test_rules_switch_between_turns_and_not_within_one():
    async with playing("", greeted=False) as player:
        await player.press("h")
        await player.click_row("No new complexes")
        await player.press("escape")
        assert player.orders == ["rules classic.no-new-complexes"]
        await player.press("end", "up")
        assert player.sees("No new complexes (classic.no-new-complexes): USSR may not buy")
        await player.press("home", "1", "enter", "h", "enter")
        assert player.sees("Rules change only between turns")
        assert list(player.state.rules.cards) == ["classic.no-new-complexes"]


async def test_trying_a_rule_leaves_the_game_and_its_autosave_alone():
    async with playing("") as player:
        await player.press("8", "enter")
        before, saved = player.game.fork(), save_folder.listing()[0].read_text()
        await player.press("h")
        await find(player, "russia restricted no attacks")
        await player.press("t")
        assert player.sees("Trying Russia restricted")
        await player.go("Caucasus")
        await player.press("enter", "enter")
        assert player.sees("Russia restricted (classic.russia-restricted)")
        await player.press("escape", "n", "ctrl+b")
        assert not player.sees("Trying")
        assert player.game == before
        assert [path.read_text() for path in save_folder.listing()] == [saved]


@pytest.mark.parametrize("ids", batches(built_in_ids(), 1 if SOAK else 10), ids=lambda ids: ids[0])
async def test_every_demo_plays_to_its_outcome(ids):
    async with playing(show := Show(ids, Catalogue())) as player:
        for rule in ids:
            assert (show.demo.rule.id, player.sees(show.demo.intro[:40])) == (rule, True)
            await player.press(*["enter"] * show.last_page)
            assert player.sees("With the rule, "), rule
            assert not player.sees("is the same"), rule
            await player.press(*["enter"] * (rule != ids[-1]))


async def test_a_demo_is_found_in_the_browser_and_taken_over():
    async with playing() as player:
        await player.press("d")
        await find(player, "low luck")
        await player.press("enter", "enter", "t", "n", "enter")
        assert player.sees("[2 sure]")


async def test_a_bid_is_placed_on_the_map():
    async with playing('rules = ["classic.bid"]') as player:
        assert player.sees("▶ Germany Take the keyboard. Germany has 12 IPCs to bid")
        await player.click_row("Algeria")
        await player.press("3", "enter", "n", "n")
        assert player.orders == ["bid 3 infantry: Algeria", "done", "done"]
        assert player.sees("USSR to play")


async def test_an_atomic_run_shows_its_dice_and_leaves_damage_to_repair():
    async with playing(ARSENAL.format("combat-move")) as player:
        await player.press("enter", "1", "enter")
        await player.go("Karelia")
        await player.press("t", "t")
        assert player.sees("an atomic raid")
        await player.press("enter", "n", "enter")
        assert player.sees("atomic strike 3 3 3 3")
        await player.press("enter")
        await player.go("Karelia")
        assert player.sees("dmg 6")
        assert player.sees("damage 6")
        assert player.sees("permanent damage 2")
        game = player.game
    for _ in range(4):
        game.order("end turn")
    async with playing(game) as player:
        await player.click_row("repair Karelia", x=10)
        await player.press("enter")
        assert player.orders[-1] == "repair 1: Karelia"


async def test_an_atomic_rocket_is_among_the_battles():
    async with playing(ARSENAL.format("combat")) as player:
        await player.press("end")
        await player.click_row("Atomic rocket at Karelia")
        assert player.sees("takes 6 damage and 2 permanent")


async def test_a_bomb_is_built_at_its_lab_and_flown_away():
    async with playing(ARSENAL.format("purchase")) as player:
        await player.click_row("atomic-bomb", x=10)
        assert player.sees("Each lab builds one bomb a turn")
        await player.press("enter", "n")
        await player.press("n")
        await player.move("Germany", "home 1 end 1 enter", "Ukraine")
        await player.press("n", "enter", "enter")
        assert "move 1 bomber, 1 atomic-bomb: Germany > Eastern Europe > Ukraine" in player.orders
        assert player.orders[-1] == "place 1 atomic-bomb: Germany"
