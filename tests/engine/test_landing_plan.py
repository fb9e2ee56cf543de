"""Where "land all" sends aircraft."""

import pytest

from axisgame.engine.movement import airfields, landing_plan, safety
from tests.engine.first_round import movement
from tests.support import game_from

EMPTY = 'board = "empty"\nphase = "noncombat-move"\n'


@pytest.fixture(scope="module")
def after_combat():
    return {power: state for power, (state, _) in movement("noncombat-move").items()}


@pytest.mark.parametrize(
    ("power", "fields"),
    [
        ("USSR", {"Karelia"}),
        ("Germany", {"Western Europe"}),
        ("UK", {"Syria-Iraq"}),
        ("Japan", {"French Indochina-Burma", "Japan"}),
    ],
)
def test_aircraft_land_at_the_safe_front(after_combat, power, fields):
    plan = landing_plan.plan(after_combat[power])
    assert set(plan.fields.values()) == fields
    assert not plan.endangered and not airfields.stranded(plan.after)


def test_a_choice_is_honoured_and_an_impossible_one_is_not(after_combat):
    state = after_combat["USSR"]
    one, other = flights = landing_plan.flights(state)
    assert (one.kind, one.origin, one.fields[0]) == ("fighter", "Baltic Sea", "Karelia")
    plan = landing_plan.plan(
        state, {one.unit.id: "United Kingdom", other.unit.id: "Brazil"}, flights
    )
    assert plan.fields == {one.unit.id: "United Kingdom", other.unit.id: "Karelia"}
    assert [move.route[-1] for move in plan.moves] == ["United Kingdom", "Karelia"]


def test_a_chosen_field_that_is_not_safe_is_marked(after_combat):
    state, field = after_combat["UK"], "French Equatorial Africa"
    (flight,) = landing_plan.flights(state)
    assert landing_plan.plan(state, {flight.unit.id: field}).endangered == {field}


def test_units_bought_count_for_the_place_where_they_can_be_placed():
    units = '[units]\nKarelia = "1 USSR fighter"\n"Eastern Europe" = "3 Germany armor"'
    assert safety.risk(game_from(EMPTY + units).state, "Karelia") > 1
    assert safety.risk(game_from(f'{EMPTY}bought = "6 infantry"\n{units}').state, "Karelia") < 1


def test_land_is_safe_from_aircraft_alone_but_not_from_a_transport():
    units = '[units]\nGermany = "5 Germany bomber, 2 Germany infantry"\n'
    assert safety.risk(game_from(EMPTY + units).state, "United Kingdom") == 0
    ship = '"Baltic Sea" = "1 Germany transport"'
    assert safety.risk(game_from(EMPTY + units + ship).state, "United Kingdom") > 1


def test_a_carrier_sails_to_where_its_aircraft_are_sent_and_takes_no_more_than_fit():
    game = game_from(
        f'{EMPTY}power = "Japan"\n[units]\nChina = "3 Japan fighter"\n'
        '"Caroline Islands Sea Zone" = "1 Japan carrier"'
    )
    chosen = {flight.unit.id: "Japan Sea Zone" for flight in landing_plan.flights(game.state)}
    for move in (moves := landing_plan.landings(game.state, chosen)):
        game.play(move)
    at_sea = [move.picks[0].kind for move in moves if move.route[-1] == "Japan Sea Zone"]
    assert at_sea == ["fighter", "carrier", "fighter"] and not airfields.stranded(game.state)
