"""Playing with and against the computer, and asking it for suggestions."""

import asyncio
import threading

import pytest

from axisgame.bots.computer import Computer
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.notation.orders import read_order
from axisgame.session import advice
from axisgame.session.war_session import WarSession
from axisgame.side_games.air import rules as air
from axisgame.side_games.race import computer as race_computer
from axisgame.storage import save_folder, saves
from axisgame.tui.game import autopilot
from tests.support import game_from, give
from tests.tui.player import key_event, playing

FRONT = """
    seed = 1
    board = "empty"
    power = "Germany"
    phase = "combat-move"
    units = { Ukraine = "9 armor", Caucasus = "2 infantry, 1 armor", Russia = "20 infantry" }
    dice = { Germany = [1, 6, 6, 6, 6, 6, 6, 6, 6] }
"""
ATTACK = ("move 9 armor: Ukraine > Caucasus", "end phase")


@pytest.fixture(autouse=True)
def _fastest(monkeypatch):
    monkeypatch.setitem(autopilot.PACES, "steady", 0)


async def until(player, done):
    async with asyncio.timeout(20):
        while not done():
            await asyncio.sleep(0.02)
    await player.pilot.pause()


def is_fought(game):
    return any(event.kind is EventKind.RESULT for event in game.latest_events())


def computers_orders(game):
    return [entry.order for entry in game.record if entry.computer]


async def test_a_seat_is_given_at_the_hand_over_and_the_next_human_gets_the_news():
    async with playing('seed = 1\npower = "USA"', greeted=False) as player:
        await player.press("C", "end", "left", "enter")
        await until(player, lambda: player.on in ("HandOver", "BattleBoard"))
        while player.on == "BattleBoard":
            await player.press("f", "enter")
            await until(player, lambda: player.on != "GameScreen")
        assert player.orders[0] == "seat USA: quick"
        assert player.sees("USSR to play") and player.sees("USA places")
        assert saves.load(save_folder.listing()[0]) == player.game
        await player.press("escape", "u")
        assert player.sees("no further than the computer's last order")


async def test_a_human_defender_chooses_casualties_and_play_goes_on():
    async with playing(give(game_from(FRONT), *ATTACK, "seat Germany: quick")) as player:
        await until(player, lambda: player.on == "BattleBoard")
        assert player.sees("USSR chooses 1 casualty")
        await player.press("down", "right", "enter")
        assert any(order.startswith("lose 1 USSR armor") for order in player.orders)
        await player.press("f", "enter")
        await until(player, lambda: player.on == "HandOver")
        assert player.sees("UK to play")


async def test_pause_step_menu_and_taking_the_seat_back(monkeypatch):
    monkeypatch.setitem(autopilot.PACES, "steady", 60)
    async with playing(give(game_from("seed = 1"), "seat USSR: quick"), (80, 24)) as player:
        await until(player, lambda: player.sees("USSR buys"))
        await player.press("space", "full_stop")
        await until(player, lambda: player.sees("USSR moves"))
        assert (
            player.sees("Paused")
            and player.game_screen.mode.route()[-1] == player.game_screen.map.cursor
        )
        given = player.orders
        await player.order("end phase")
        assert player.sees("The computer plays USSR")
        await player.press("escape")
        assert player.on == "Menu"
        await player.press("escape")
        await player.order("seat USSR: human")
        assert player.sees("USSR to play") and player.orders == [*given, "seat USSR: human"]


def slow_computer(monkeypatch):
    """The event that it sets as it begins to think, and the one that lets it answer."""
    begun, release = threading.Event(), threading.Event()

    def slow(self, sight, asked):
        begun.set()
        release.wait(10)
        return asked.default

    monkeypatch.setattr(Computer, "choose", slow)
    return begun, release


async def test_the_keys_work_while_it_thinks_and_a_stale_answer_is_dropped(monkeypatch):
    begun, release = slow_computer(monkeypatch)
    async with playing(give(game_from(FRONT), "seat Germany: quick")) as player:
        await until(player, begun.is_set)
        await player.order("seat Germany: human")
        release.set()
        await player.press("enter")
        assert (player.state.phase, computers_orders(player.game)) == ("combat-move", [])


def watch_threads(monkeypatch, owner, name):
    """For each call from now on, whether it was made on the screen's thread."""
    calls, think = [], getattr(owner, name)

    def watched(*arguments):
        calls.append(threading.current_thread() is threading.main_thread())
        return think(*arguments)

    monkeypatch.setattr(owner, name, watched)
    return calls


@pytest.mark.parametrize("seat", ["USSR", "Germany", "USSR, Germany"])
async def test_no_side_of_a_battle_is_thought_out_on_the_screens_thread(monkeypatch, seat):
    calls = watch_threads(monkeypatch, Computer, "choose")
    game = give(game_from(FRONT), *ATTACK, f"seat {seat}: quick")
    async with playing(game) as player:
        if seat == "USSR":
            await player.press("enter")
        if "," not in seat:
            await until(player, lambda: player.on == "BattleBoard")
            await player.press("enter", "f")
        await until(player, lambda: is_fought(game))
    assert calls and not any(calls)


async def test_keys_wait_for_a_defender_that_is_slow_to_answer(monkeypatch):
    begun, release = slow_computer(monkeypatch)
    async with playing(give(game_from(FRONT), *ATTACK, "seat USSR: quick")) as player:
        for key in "enter", "f":
            player.app.post_message(key_event(key))
        await until(player, begun.is_set)
        assert player.orders[-1] == "fight Caucasus"
        release.set()
        await until(player, lambda: is_fought(player.game))


@pytest.mark.parametrize(
    ("name", "mind", "keys"),
    [("bomb-race", (race_computer, "choose"), "s c"), ("air-battle", (air, "_advice"), "enter g")],
)
async def test_nor_is_a_side_game_thought_out_on_the_screens_thread(monkeypatch, name, mind, keys):
    game = game_from(f'game = "{name}"\nseed = 1')
    calls = watch_threads(monkeypatch, *mind)
    async with playing(game) as player:
        await player.press(*keys.split())
        await player.order(f"seat {game.decision().seat}: quick")
        await player.press("n")
        await until(player, lambda: computers_orders(game))
    assert calls and not any(calls)


async def test_nor_is_one_that_a_typed_order_passes_over(monkeypatch):
    game = game_from("""
        rules = ["intercept"]
        seed = 1
        power = "UK"
        phase = "combat-move"
        orders = "raid 1 bomber: United Kingdom > North Sea > Western Europe > Germany"
    """)
    calls = watch_threads(monkeypatch, air, "_advice")
    async with playing(game) as player:
        await player.order("advance noncombat-move")
        assert player.state.phase == "noncombat-move"
    assert calls and not any(calls)


async def test_an_all_computer_game_is_watched_to_its_end():
    game = game_from("""
        seed = 1
        board = "empty"
        power = "Germany"
        phase = "noncombat-move"
        owners = { Russia = "Germany", "United Kingdom" = "Germany" }
    """)
    async with playing(give(game, "seat Axis, Allies: quick")) as player:
        await until(player, lambda: player.on != "GameScreen")
        assert player.on == "Victory"


async def test_a_computer_that_fails_hands_over_its_seat(monkeypatch):
    monkeypatch.setattr(Computer, "choose", lambda *_: 1 / 0)
    game = give(game_from(FRONT), "seat Germany: quick")
    before = game.state
    async with playing(game) as player:
        await until(player, lambda: player.on == "Reader")
        assert player.sees("failed while playing Germany (ZeroDivisionError")
        await player.press("enter")
        assert player.sees("Germany to play") and (game.state, game.seats) == (before, {})


def test_a_computer_defender_answers_and_rolls_by_itself():
    game = give(game_from(FRONT), *ATTACK, "seat USSR: quick", "dice real", "fight Caucasus")
    before, session = game.state, WarSession(game)
    session.play(read_order(game.state, "hits 1"))
    while session.computer_answers:
        session.play_for_computer(session.computers.question(game)())
    assert [order.split()[0] for order in computers_orders(game)] == ["lose", "roll"]
    assert not game.computer_due
    session.play(read_order(game.state, "edit roll"))
    assert game.state == before


def test_a_human_with_units_in_a_computers_defence_chooses_the_losses():
    game = game_from(FRONT.replace("1 armor", "1 UK armor"))
    give(game, *ATTACK, "seat USSR, Germany: quick", "fight Caucasus")
    assert game.state.agenda and not game.computer_due
    with pytest.raises(Refusal, match="computer plays Germany"):
        WarSession(game).play(read_order(game.state, "end turn"))
    assert give(game, "losses UK: infantry").computer_due == "USSR"


async def test_only_a_human_sides_cards_are_shown(monkeypatch):
    monkeypatch.setitem(autopilot.PACES, "steady", 60)
    game = give(game_from('rules = ["event-cards"]\npower = "Germany"'), "seat Axis: quick")
    async with playing(game) as player:
        await player.press("k")
        assert player.sees("The cards of the Allies")
        await player.press("escape")
        await player.order("seat Allies: quick")
        await player.press("k")
        assert player.sees("does not show its cards") and not player.game_screen.session.card_holder


async def test_suggested_moves_are_dismissed_or_accepted_whole_and_undone():
    async with playing(FRONT) as player:
        before, dice = player.state, player.game.dice.copy()
        await player.press("s")
        await until(player, lambda: player.sees("Accept all"))
        assert player.sees("Ukraine →") and player.game_screen.mode.route()
        await player.press("escape")
        assert not player.orders
        await player.press("s")
        await until(player, lambda: player.sees("Accept all"))
        await player.press("enter")
        assert player.orders and (player.state.phase, player.game.dice) == ("combat-move", dice)
        await player.press("P")
        assert player.state == before


async def test_a_suggested_purchase_only_fills_the_basket():
    async with playing("seed = 1") as player:
        await player.press("s")
        await until(player, lambda: player.sees("would buy these"))
        assert player.game_screen.flow.basket["infantry"] and not player.orders


def test_a_suggestion_stops_before_a_roll():
    found = advice.rest_of_phase(give(game_from(FRONT), *ATTACK).state)
    assert found.cut_short and not found.orders


async def test_the_new_game_form_gives_a_side_or_a_power_to_the_computer():
    async with playing(size=(80, 24)) as player:
        await player.press("n", "enter", "ctrl+t", "tab", "tab", "ctrl+t", "enter")
        levels = {power: seat.level for power, seat in player.game.seats.items()}
        assert levels == {"Germany": "quick", "Japan": "strong"}
