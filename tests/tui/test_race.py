"""The bomb race on screen: alone, inside the war, and from the start screen."""

import pytest

from axisgame.rules.catalogue import Catalogue
from axisgame.session.show import Show
from axisgame.storage import recovery
from tests.support import game_from, give
from tests.tui.player import playing

SMALL = (80, 24)
RICH = "stock = { money = 9, plutonium = 3, engineers = 2, scientists = 2 }"


def race(red="", players=2):
    return f'game = "bomb-race"\nplayers = {players}\nseed = 1\n[side.bomb-race.Red]\n{red}'


async def take(p, name):
    p.app.screen.board.go_to(name)
    await p.press("enter")


async def click(p, name):
    board = p.app.screen.board
    await p.pilot.click(board, board.offset_of(name))
    await p.pilot.pause()


async def test_a_turn_by_keys_with_undo_and_a_refusal_that_says_what_is_missing():
    async with playing(race(), SMALL) as p:
        await p.press("tab", "enter", "n")
        assert p.orders == ["work Polytechnic", "pass"]
        assert p.sees("Red 1L")
        await take(p, "Pilot Pile")
        assert p.sees("short of 1 scientist and 4 yellowcake")
        await p.press("u", "u")
        assert p.state == game_from(race()).state


async def test_a_turn_by_mouse_and_by_a_typed_order():
    async with playing(race()) as p:
        await click(p, "Headhunter")
        assert (p.orders, p.sees("Headhunter takes 1 worker and $3")) == ([], True)
        await click(p, "Headhunter")
        await p.click_row("1 scientist")
        await p.click("End turn")
        await p.order("work Grant")
        assert p.orders == ["work Headhunter for scientists", "pass", "work Grant"]
        assert recovery.latest()[0].state == p.state


@pytest.mark.parametrize("size", [SMALL, (120, 40)])
async def test_a_hand_is_hidden_until_asked_for_and_again_when_the_turn_passes(size):
    async with playing(race(f'{RICH}\nhand = ["Agate"]'), size) as p:
        await take(p, "face down")
        assert p.sees("Agate")
        assert p.sees("[5]/7")
        await p.press("r", "r")
        p.app.screen.board.go_to("face down")
        await p.press("x")
        assert not p.sees("Agate")


async def test_a_bomb_is_built_loaded_and_tested_and_a_test_is_never_one_key():
    async with playing(race(f'{RICH}\nhand = ["Agate"]')) as p:
        await p.press("k")
        await take(p, "Agate")
        await p.press("enter", "enter", "enter")
        assert (p.on, p.orders) == ("Menu", ["build Agate", "load Agate"])
        await p.press("enter")
        assert p.sees("tested +6")


async def test_each_picker_sees_the_designs_only_after_the_others_look_away():
    async with playing(race(RICH)) as p:
        await take(p, "Drawing Office")
        cards = p.state.draft
        for _ in range(2):
            assert p.sees("look away")
            assert not any(map(p.sees, cards))
            await p.press("enter")
            assert all(map(p.sees, p.state.draft))
            await p.press("enter")
        assert p.state.programmes["Blue"].hand[1:] == cards[1:2]


async def test_the_start_screen_seats_computers_who_play_to_the_end():
    async with playing(size=SMALL) as p:
        await p.press("b", "space", "down", "down", "space", "enter")
        assert (p.game.seat_names, p.game.humans) == (["Red", "Blue"], [])
        await p.press("n")
        while not p.state.winner:
            await p.pilot.pause(0.05)
        await p.pilot.pause()
        assert p.sees("wins the bomb race")
        await p.press("escape", "end", "up", "enter", "l")
        assert p.sees("won by") or p.sees("Won by")
        await p.press("enter")
        assert p.on == "RaceScreen"


async def test_the_rules_the_log_and_advice_are_a_key_away():
    async with playing(give(game_from(race()), "work Grant", "pass")) as p:
        await p.press("h")
        assert p.sees("Building a bomb")
        await p.press("escape", "l")
        assert p.sees("Red sends 1 laborer to Grant")
        await p.press("escape", "s")
        assert p.sees("The computer would")


async def test_in_the_war_the_board_opens_before_the_purchase_table():
    async with playing('rules = ["manhattan"]\nseed = 1', SMALL) as p:
        assert p.sees("3 turns left")
        await p.press("f", "enter", "enter", "n", "escape")
        assert (p.on, p.state.cash["USSR"]) == ("GameScreen", 19)
        await p.press("enter")
        assert p.sees("Buying gives up 2 programme turns")
        await p.press("escape", "B", "c", "enter")
        assert (p.on, p.orders[-1]) == ("Shop", "delegate")


async def test_a_human_picks_a_design_in_a_computers_turn():
    eager = "stock = { engineers = 1, scientists = 1, uranium = 8 }, built = ['Avocet']"
    game = game_from(
        f'rules = ["manhattan"]\nseed = 1\nside.bomb-race.USSR = {{ {eager} }}\n'
        'orders = "seat Allies, Japan: quick"'
    )
    async with playing(game) as p:
        await p.press("n")
        while p.on != "RaceScreen":
            await p.pilot.pause(0.05)
        await p.press("enter")
        assert len(p.state.side_games["bomb-race"].programmes["Germany"].hand) == 2
        await p.press("enter")
        assert p.on != "RaceScreen"


async def test_a_hand_is_hidden_when_the_turn_passes_to_a_computer_between_two_humans():
    game = give(game_from(race('hand = ["Agate"]', players=3)), "seat Blue: quick")
    async with playing(game, (120, 50)) as p:
        await p.press("k")
        assert p.sees("Agate")
        p.app.screen._paused = True
        await p.press("r")
        assert (p.game.computer_due, p.sees("Agate")) == ("Blue", False)


@pytest.mark.parametrize("seating", [(), ("seat Blue: quick",)])
async def test_the_key_for_the_designs_brings_them_into_view(seating):
    async with playing(give(game_from(race('hand = ["Agate"]')), *seating), SMALL) as p:
        await p.press("k")
        assert p.sees("▸Agate")


async def test_nothing_is_paid_in_once_the_bomb_has_won_the_war():
    near = 'stock = { uranium = 5, engineers = 2, scientists = 1 }, hand = ["Gannet"]'
    built = 'built = ["Vulture", "Kestrel"]'
    async with playing(f'rules = ["manhattan"]\nside.bomb-race.USSR = {{ {near}, {built} }}') as p:
        await p.order("build Gannet")
        assert (p.sees("Pay in"), p.sees("turns left")) == (False, False)
        await p.press("enter")
        assert p.on == "Victory"


async def test_the_demo_shows_each_space_as_it_is_worked_and_the_movers_outcome_first():
    catalogue = Catalogue()
    async with playing(size=SMALL) as p:
        p.app.watch_demo(Show(["manhattan.workers"], catalogue))
        await p.pilot.pause()
        await p.press("enter", "enter")
        assert p.sees("● USA 1L")
        await p.press("enter")
        assert p.sees("pays 3 yellowcake")
        await p.press(*["enter"] * 6)
        assert p.sees("USA programme")


@pytest.mark.parametrize(("keys", "target"), [((), 35), (("tab",), 60)])
async def test_the_short_game_is_the_first_choice_and_the_rules_are_its_own(keys, target):
    async with playing(size=SMALL) as p:
        await p.press("b", *keys)
        assert p.sees(f"to {target} points")
        await p.press("enter", "h")
        assert p.sees(f"The first to {target} points wins")
