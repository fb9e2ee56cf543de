"""The computer under the later editions' rules."""

import pytest

from axisgame.bots import cities, estimate, ventures
from axisgame.bots.assessment import Assessment
from axisgame.bots.forces import Memory
from axisgame.bots.levels import QUICK
from axisgame.engine import damage
from axisgame.model.actions import Buy
from axisgame.model.units import Trait, Unit
from tests.bots.test_computer import played
from tests.support import game_from


def opening(board):
    return Assessment(game_from(f'map = "{board}"').state, QUICK.style, Memory())


@pytest.mark.parametrize(
    ("board", "wanted"),
    [
        ("classic", {}),
        ("revised", {"Axis": 8, "Allies": 8}),
        ("1942-second", {"Axis": 9, "Allies": 10}),
    ],
)
def test_it_finds_how_many_cities_win(board, wanted):
    assert cities.needed(opening(board).state) == wanted


def test_it_relieves_the_easier_of_two_cities_that_would_lose_the_game():
    assert opening("revised").decisive == ["India"]
    game = game_from('map = "revised"\nseed = 1')
    list(played(game, 1))
    assert sum(u.owner == "USSR" and u.kind == "fighter" for u in game.state.at("India")) == 2


def test_a_transport_shields_no_warship():
    view = opening("1942-second")
    bombers = {view.profile("Germany", "bomber"): 1}
    escort = {view.profile("UK", "destroyer"): 1}
    convoy = escort | {view.profile("UK", "transport"): 4}
    assert estimate.battle(bombers, convoy).wins == estimate.battle(bombers, escort).wins


def test_a_complex_fires_only_at_raiders():
    view = opening("1942-second")
    units = view.state.units
    units["Germany"] = tuple(unit for unit in units["Germany"] if unit.kind != "aa-gun")
    view = Assessment(view.state, QUICK.style, Memory())
    assert (view.flak("Germany"), view.flak("Germany", Trait.IGNORES_RAIDS)) == (0, 1)


def test_a_raid_is_worth_the_damage_that_there_is_room_for():
    view, bomber = opening("1942-second"), Unit(0, "bomber", "USSR")
    view.state.cash["Germany"] = 0
    assert ventures.raid_harm(view, bomber, "Germany", 1) == pytest.approx(3.15)
    damage.set_damage(view.state, "Germany", 19)
    assert ventures.raid_harm(view, bomber, "Germany", 2) == 0.5


def test_it_repairs_no_more_than_its_cash_could_use():
    view = opening("1942-second")
    damage.set_damage(view.state, "Russia", 2)
    assert not list(ventures.repairs(view))
    damage.set_damage(view.state, "Russia", 9)
    assert [(order.count, order.route) for order in ventures.repairs(view)] == [(7, ("Russia",))]


def test_it_buys_artillery_only_while_there_is_infantry_to_lift():
    def artillery_bought(kind):
        game = game_from('map = "anniversary-1941"\nseed = 1')
        home = game.state.units["Germany"]
        game.state.units["Germany"] = (*home, *(Unit(900 + n, kind, "Germany") for n in range(20)))
        order = next(action for _, action, *_ in played(game, 1) if isinstance(action, Buy))
        return sum(pick.count for pick in order.picks if pick.kind == "artillery")

    assert artillery_bought("infantry") > artillery_bought("artillery")
