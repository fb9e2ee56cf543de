"""The second map, which shows that nothing assumes the Classic board."""

import re
from collections import Counter

import pytest

from axisgame.core.events import EventKind
from axisgame.core.refusal import BadFile
from axisgame.model import names
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import built_in_ids
from axisgame.storage import maps, opening
from axisgame.tui.map import palette
from axisgame.tui.map.canvas import Canvas
from axisgame.tui.map.raster import Window, full_size
from axisgame.tui.map.terrain import Terrain
from tests.bots.random_player import play_checked, play_unchecked
from tests.support import force_in, game_from, give, reloaded
from tests.tui.map.boards import BOARDS
from tests.tui.player import playing

MAP = "eastern-front"


def game_with(text=""):
    return game_from(f'map = "{MAP}"\n{text}')


def verdict(game):
    (text,) = (e.text for entry in game.record for e in entry.events if e.kind is EventKind.VICTORY)
    return text


def test_every_alias_names_its_region():
    board = maps.shipped_map(MAP)
    for name, region in board.regions.items():
        assert {names.region(board, alias) for alias in region.aliases} <= {name}


def test_the_random_player_and_its_reloaded_twin_play_it():
    done = Counter()
    for seed in range(2):
        game, rule_orders = play_checked(Scenario(map=MAP, seed=seed), seed, rounds=3)
        assert reloaded(game) == game
        done += rule_orders
    assert done.keys() >= {"battle", "buy", "move", "place"}


def test_nobody_wins_by_sitting_still():
    game = give(game_with(), *["end turn"] * 4)
    assert (game.state.round, game.state.winner) == (3, "")


@pytest.mark.parametrize(
    ("power", "base", "capital", "side"),
    [("Germany", "Smolensk", "Moscow", "Axis"), ("USSR", "Poland", "Berlin", "Allies")],
)
def test_the_enemy_capital_wins(power, base, capital, side):
    game = game_with(f"""
        board = "empty"
        power = "{power}"
        phase = "combat-move"
        owners = {{ {base} = "{power}" }}
        units = {{ {base} = "1 armor" }}
    """)
    give(game, f"move 1 armor: {base} > {capital}", "end turn")
    assert verdict(game).startswith(f"Victory for the {side}, by holding {capital}.")


@pytest.mark.parametrize(
    ("power", "side", "gains"),
    [
        ("Germany", "Axis", ["Leningrad", "Smolensk", "Kharkov", "Caucasus", "Crimea", "Karelia"]),
        ("USSR", "Allies", ["Ukraine", "Danube", "Belarus"]),
    ],
)
def test_income_wins_at_the_end_of_a_round(power, side, gains):
    def after_one_turn(taken):
        owners = "\n".join(f'{name} = "{power}"' for name in taken)
        return give(game_with(f'board = "empty"\n[owners]\n{owners}'), "end turn")

    assert not give(after_one_turn(gains[:-1]), "end turn").state.winner
    game = after_one_turn(gains)
    assert not game.state.winner
    assert verdict(give(game, "end turn")).startswith(f"Victory for the {side}, with an income")


def test_each_opening_fleet_can_carry_troops_to_the_front():
    game = game_with("dice = { Germany = [6], USSR = [1] }")
    give(game, "advance noncombat-move", "move 2 infantry: Berlin > Baltic Sea > Finland")
    assert force_in(game, "Finland") == "5 Germany infantry"
    give(game, "end turn", "advance combat-move", "move 2 infantry: Baku > Black Sea > Romania")
    give(game, "advance noncombat-move", "move 2 infantry: Urals > Arctic > Murmansk")
    assert game.state.owners["Danube"] == "USSR"
    assert force_in(game, "Karelia") == "4 USSR infantry"


@pytest.mark.parametrize("rule", [*built_in_ids(), "nuclear"])
def test_a_built_in_rule_plays_on_it_or_is_refused_plainly(rule):
    plan = Scenario(map=MAP, rules=(rule,), seed=1)
    try:
        opening.start(plan)
    except BadFile as error:
        assert re.search("cannot be played on Eastern Front|played on the map", str(error))
    else:
        assert play_unchecked(plan, seed=1, rounds=1).state.round == 2


def test_a_large_window_does_not_put_sea_beyond_the_urals():
    board = BOARDS[MAP]
    raster = full_size(board.drawing)
    canvas = Canvas(Terrain(raster, palette.Depth.FULL), Window(raster, raster.width, 15, 10, 1))
    canvas.draw(board.opening())
    (beyond,) = canvas.strip(0)
    assert beyond.style.bgcolor.triplet == palette.NIGHT


async def test_a_turn_on_screen():
    async with playing(game_with("dice = { Germany = [1], USSR = [6] }")) as player:
        await player.press("5", "enter")
        for label in ("★ Berlin", "★ Moscow", "Barents Sea", "Caucasus", "Urals"):
            assert player.sees(label)
        await player.move("Kiev", "enter", "Sevastopol")
        await player.press("n")
        await player.fight_all()
        await player.order("advance placement")
        await player.order("place 5 infantry: Warsaw")
        await player.press("n")
        assert (player.on, player.state.power) == ("HandOver", "USSR")
        assert player.state.owners["Crimea"] == "Germany"
        assert force_in(player.game, "Poland").startswith("7 Germany infantry")
