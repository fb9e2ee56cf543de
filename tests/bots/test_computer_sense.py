"""Positions in which a veteran knows what the computer must do, or must not."""

from collections import Counter

import pytest

from axisgame.bots import moves
from axisgame.bots.jobs import first_plan
from axisgame.bots.levels import QUICK, STRONG
from axisgame.core.events import EventKind
from axisgame.model.actions import Move
from axisgame.session import advice
from tests.bots.test_computer import after, assessed, played
from tests.support import force_in, game_from, give


@pytest.fixture(params=[QUICK, STRONG], ids=["quick", "strong"])
def level(request):
    return request.param


def position(power, units, owners=None, more="", phase="combat-move"):
    def table(rows):
        return "{ " + ", ".join(f'"{key}" = "{value}"' for key, value in rows.items()) + " }"

    start = f'board = "empty"\nseed = 1\npower = "{power}"\nphase = "{phase}"\n{more}\n'
    return f"{start}units = {table(units)}\nowners = {table(owners or {})}"


def battles(events):
    return {event.region for event in events if event.kind is EventKind.BATTLE}


def test_troops_who_have_reached_the_front_do_not_march_back(level):
    units = {"Germany": "6 infantry", "Eastern Europe": "20 infantry", "Karelia": "30 infantry"}
    game, marches = game_from(position("Germany", units, more="cash = { Germany = 0 }")), Counter()
    for _ in range(3):
        orders = (order for _, order, *_ in played(game, 1, level) if isinstance(order, Move))
        marches.update((move.route[0], move.route[-1]) for move in orders)
        give(game, *["end turn"] * 4, "edit cash Germany: 0")
    assert marches
    assert not [(start, end) for start, end in marches if (end, start) in marches and start != end]


def test_cargo_is_landed(level):
    units = {"Wake Island Sea Zone": "1 Japan transport, 1 Japan armor"}
    game, _ = after(position("Japan", units), 1, level)
    assert not [u for stack in game.state.units.values() for u in stack if u.aboard]


def test_a_transport_picks_troops_up_on_its_way(level):
    units = {"North Sea": "2 USA transport", "Eastern Canada": "4 USA infantry"}
    game, _ = after(position("USA", units | {"Germany": "9 infantry"}), 1, level)
    troops = {r for r, stack in game.state.units.items() for u in stack if u.kind == "infantry"}
    assert troops - {"Germany"} <= {"Western Europe", "Finland-Norway", "Algeria"}


def test_a_transport_that_flees_in_combat_movement_loads_nobody(level):
    units = {"Baltic Sea": "1 UK transport, 1 Germany battleship", "United Kingdom": "6 infantry"}
    plan = first_plan(assessed(game_from(position("UK", units)).state, level))
    (ships,) = (squad for squad in plan.squads if squad.profile.hold)
    plan.change(ships.jobs[0], next(job for job in ships.jobs if job.load and not job.target), 1)
    (order,) = moves.attacks(plan)
    assert (order.picks[0].kind, order.route) == ("transport", ("Baltic Sea", "North Sea"))


def test_it_brings_home_what_its_capital_needs(level):
    units = {"Karelia": "14 infantry", "Russia": "1 infantry", "Novosibirsk": "7 Japan armor"}
    scenario = position("USSR", units, {"Novosibirsk": "Japan"}, phase="noncombat-move")
    game, _ = after(scenario, 1, level)
    assert sum(unit.kind == "infantry" for unit in game.state.at("Russia")) >= 10


def test_enemies_who_attack_its_capital_in_turn_are_not_feared_as_one_army(level):
    units = {"Germany": "30 infantry", "Eastern Europe": "20 USSR armor, 20 UK armor"}
    view = assessed(game_from(position("Germany", units, {"Eastern Europe": "USSR"})).state, level)
    line, one = view.battles().line, view.profile("USSR", "armor").one
    feared = line(view.threat("Germany").force).strength
    assert feared == pytest.approx(2 * line(20 * one).strength, rel=0.1)


def test_it_keeps_armor_from_blitzing_into_its_capital(level):
    units = {"Evenki": "1 infantry", "Russia": "3 infantry", "Yakut": "9 Japan armor"}
    scenario = position("USSR", units, {"Yakut": "Japan"}, phase="noncombat-move")
    game, _ = after(scenario, 1, level)
    assert force_in(game, "Evenki")
    assert force_in(game, "Novosibirsk")


def test_it_flies_over_no_gun_that_it_could_go_round(level):
    units = {
        "Karelia": "1 aa-gun, 9 infantry",
        "Caucasus": "1 infantry",
        "Ukraine": "2 infantry",
        "Finland-Norway": "1 bomber",
    }
    orders = [order for _, order, *_ in played(game_from(position("Germany", units)), 1, level)]
    flights = [o.route for o in orders if isinstance(o, Move) and o.picks[0].kind == "bomber"]
    assert flights
    assert "Karelia" not in flights[0][1:-1]


def test_it_takes_back_the_land_that_would_lose_the_game(level):
    taken = ("Caucasus", "Karelia", "India", "China", "Sinkiang", "Yakut", "Evenki", "Kazakh")
    owners = dict.fromkeys((*taken, "Novosibirsk", "Soviet Far East", "Alaska", "Persia"), "Japan")
    units = {"Alaska": "3 Japan infantry", "Western Canada": "3 USA infantry, 1 USA armor"}
    _, events = after(position("USA", units, owners | {"Syria-Iraq": "Japan"}), 1, level)
    assert "Alaska" in battles(events)


def test_it_makes_no_attack_at_poor_odds_when_no_victory_hangs_on_it(level):
    units = {"Alaska": "5 Japan infantry", "Western Canada": "3 USA infantry, 1 USA armor"}
    _, events = after(position("USA", units, {"Alaska": "Japan"}), 1, level)
    assert not battles(events)


def test_it_counts_what_a_rule_does_to_its_shots(level, tmp_path):
    (path := tmp_path / "surprise.toml").write_text(
        'title = "Surprise"\ntext = "Fierce."\n[[changes]]\nunits = ["infantry"]\n'
        'where = "Caucasus"\nif = { attacking = true }\nset = { attack = 5 }\n'
    )
    units = {"Ukraine": "5 infantry", "Caucasus": "5 infantry"}
    assert not battles(after(position("Germany", units), 1, level)[1])
    scenario = position("Germany", units, more=f"rules = [{str(path)!r}]")
    assert battles(after(scenario, 1, level)[1]) == {"Caucasus"}


def test_it_finishes_a_won_game(level):
    lost = ("Germany", "Western Europe", "Southern Europe", "Eastern Europe", "Ukraine")
    owners = dict.fromkeys((*lost, "Manchuria", "Kwangtung", "French Indochina-Burma"), "USSR")
    units = {"Japan": "8 infantry", "Western USA": "6 infantry", "Manchuria": "5 USSR infantry"}
    game, _ = after(position("USA", units, owners, phase="purchase"), 60, level)
    assert game.state.winner == "Allies"


def test_it_varies_its_opening(level):
    def opening(seed):
        game = game_from("seed = 1")
        return tuple(order for _, order, *_ in played(game, 2, level, seed))

    assert len({opening(seed) for seed in range(4)}) > 1


def test_a_suggestion_says_why():
    units = {"Ukraine": "5 infantry, 3 armor", "Caucasus": "1 infantry"}
    found = advice.rest_of_phase(game_from(position("Germany", units)).state)
    assert found.why.startswith("To take Russia, Caucasus")
    assert "troops" in advice.purchase(game_from("seed = 1").state).why
