"""The computer under the later editions' rules."""

import pytest

from axisgame.bots import goals, missions
from axisgame.bots.profiles import packed
from axisgame.bots.repairs import repairs
from axisgame.engine import damage
from axisgame.model.actions import Buy
from axisgame.model.units import Trait, Unit
from tests.bots.test_computer import assessed, played
from tests.support import game_from


def opening(board):
    return assessed(game_from(f'map = "{board}"').state)


@pytest.mark.parametrize(
    ("board", "wanted"),
    [
        ("classic", {}),
        ("revised", {"Axis": 8, "Allies": 8}),
        ("1942-second", {"Axis": 9, "Allies": 10}),
    ],
)
def test_it_finds_how_many_cities_win(board, wanted):
    view = opening(board)
    cities = {name for name, region in view.state.board.regions.items() if region.city}
    found = goals.goals(view.state, view.values, {})
    assert {goal.side: goal.needed for goal in found if goal.gains.keys() == cities} == wanted


def test_a_city_is_worth_more_when_its_loss_would_lose_the_game():
    view = opening("1942-second")
    calm = view.stakes["India"]
    view.state.owners |= {"Karelia S.S.R.": "Germany", "Hawaiian Islands": "Japan"}
    assert assessed(view.state).stakes["India"] > 1.2 * calm


def test_it_reinforces_a_city_whose_loss_would_end_the_game_this_round():
    assert opening("revised").decisive == {"India", "Karelia S.S.R."}
    for seed in range(3):
        game = game_from(f'map = "revised"\nseed = {seed}')
        list(played(game, 5))
        assert not game.state.winner


def test_it_does_not_leave_such_a_city_because_it_is_safe():
    game = game_from("""
        map = "revised"
        power = "UK"
        phase = "noncombat-move"
        owners = { "Karelia S.S.R." = "Germany" }
        units = { "Karelia S.S.R." = "9 Germany infantry", India = "12 infantry" }
    """)
    assert assessed(game.state).decisive == {"India"}


def test_a_transport_shields_no_warship():
    view = opening("1942-second")
    bombers = {view.profile("Germany", "bomber"): 1}
    escort = {view.profile("UK", "destroyer"): 1}
    convoy = escort | {view.profile("UK", "transport"): 4}
    outcomes = (view.battles().outcome(packed(bombers), packed(f)) for f in (convoy, escort))
    assert len({outcome.wins for outcome in outcomes}) == 1


def test_a_complex_fires_only_at_raiders():
    view = opening("1942-second")
    units = view.state.units
    units["Germany"] = tuple(unit for unit in units["Germany"] if unit.kind != "aa-gun")
    view = assessed(view.state)
    assert (view.flak("Germany"), view.flak("Germany", Trait.IGNORES_RAIDS)) == (0, 1)


def test_a_raid_is_worth_the_damage_that_there_is_room_for():
    view, bomber = opening("1942-second"), Unit(0, "bomber", "USSR")
    view.state.cash["Germany"] = 0
    assert missions.raid_harm(view, bomber, "Germany", 1) == pytest.approx(3.15)
    damage.set_damage(view.state, "Germany", 19)
    assert missions.raid_harm(view, bomber, "Germany", 2) == 0.5


def test_it_repairs_no_more_than_its_cash_could_use():
    view = opening("1942-second")
    damage.set_damage(view.state, "Russia", 2)
    assert not list(repairs(view))
    damage.set_damage(view.state, "Russia", 9)
    assert [(order.count, order.route) for order in repairs(view)] == [(7, ("Russia",))]


def test_it_buys_artillery_only_while_there_is_infantry_to_lift():
    def artillery_bought(kind):
        game = game_from('map = "anniversary-1941"\nseed = 1')
        home = game.state.units["Germany"]
        game.state.units["Germany"] = (*home, *(Unit(900 + n, kind, "Germany") for n in range(20)))
        order = next(action for _, action, *_ in played(game, 1) if isinstance(action, Buy))
        return sum(pick.count for pick in order.picks if pick.kind == "artillery")

    assert artillery_bought("infantry") > artillery_bought("artillery")
