"""The Experimental Rules on set-up, research, supply and income: what a case cannot say."""

import itertools
import json
import random

import pytest

from axisgame.engine import control, displays, placement, research, rule_orders
from axisgame.engine.apply import decision
from axisgame.rules.experimental import supply, tolls
from tests.support import force_in, game_from, give, refusal_of, reloaded

ADVANCES = "atomic-power rail-movement improved-sonar improved-radar fifth-column"
U_BOAT = 'units = { "North Sea" = "1 Germany submarine" }'
RUINS = 'memory."experimental.atomic-power" = { "ruin Ukraine" = 2, "ruin Germany" = 1 }'
EXILE = 'power = "UK"\nowners = { "United Kingdom" = "Germany" }\n'
BOMBER = """
power = "UK"
phase = "combat-move"
tech = { UK = ["atomic-power"] }
dice = { UK = [2] }
[units]
Karelia = "1 UK bomber, 1 UK a-bomb"
"Eastern Europe" = "1 infantry"
Germany = "2 Germany infantry, 3 Japan infantry, 1 Japan armor"
Ukraine = "1 Germany armor"
"""
AGENTS = 'phase = "combat"\ntech = { USSR = ["fifth-column"] }\ndice = { USSR = [5, 2] }\n'


def game_with(rules, scenario="", *script, board="empty"):
    ids = json.dumps([f"experimental.{rule}" for rule in rules.split()])
    return give(game_from(f'rules = {ids}\nboard = "{board}"\n{scenario}'), *script)


def asked(game):
    return decision(game.state)


def figures(game, key):
    shown = itertools.chain(*control.figures(game.state).values())
    return {figure.region: figure.value for figure in shown if figure.key == key}


def spots(game, title):
    (survey,) = (each for each in displays.surveys(game.state) if each.title == title)
    return {spot.region: spot for spot in survey.spots}


@pytest.mark.parametrize(
    ("total", "advance"),
    list(
        enumerate(
            [
                "atomic-power",
                "industrial-technology",
                "rail-movement",
                "improved-sonar",
                "long-range",
                "rockets",
                "super-subs",
                "improved-radar",
                "jet-power",
                "heavy-bombers",
                "fifth-column",
            ],
            start=2,
        )
    ),
)
def test_each_total_of_the_chart(total, advance):
    dice = f"dice = {{ USSR = [6, {total // 2}, {total - total // 2}] }}"
    assert game_with(ADVANCES, dice, "research 1").state.tech["USSR"] == (advance,)


@pytest.mark.parametrize("rule", ADVANCES.split())
def test_a_new_advance_brings_the_chart(rule):
    assert "experimental.weapons-chart" in game_with(rule).state.rules.cards


def test_the_two_atomic_programmes_conflict():
    reason = refusal_of(game_with("atomic-power"), "rules nuclear")
    assert "experimental.atomic-power" in reason and "nuclear" in reason


def test_a_free_die_left_unrolled_is_warned_of():
    game = game_with("us-research", 'power = "USA"\ndice = { USA = [1] }')
    assert research.warnings(game.state)
    assert not research.warnings(give(game, "research 1").state)


QUESTIONS = {
    "second capital": ("home-guard", EXILE, [], "UK", "capital Australia"),
    "dead": (
        "atomic-power",
        BOMBER,
        ["nuke units: Karelia > Eastern Europe", "advance combat", "fight Eastern Europe"],
        "Japan",
        "lose 1 Japan infantry, 1 Japan armor",
    ),
    "ruin": (
        "atomic-power",
        BOMBER,
        ["nuke production: Karelia > Eastern Europe", "advance combat", "fight Eastern Europe"],
        "Germany",
        "suffer 3: Ukraine",
    ),
    "recovery": (
        "atomic-power",
        f'power = "Germany"\nphase = "placement"\n{RUINS}',
        ["end phase"],
        "Germany",
        "recover Ukraine",
    ),
    "sabotage": ("fifth-column", AGENTS, ["sabotage: Eastern Europe"], "Germany", "done"),
    "rising": (
        "partisans",
        'phase = "purchase"',
        ["buy 1 partisan", "end phase"],
        "USSR",
        "place 1 partisan: Manchuria",
    ),
    "joining": (
        "partisans",
        'phase = "combat-move"\n'
        'units = { Karelia = "1 armor", Ukraine = "1 infantry, 1 USSR partisan" }',
        ["move 1 armor: Karelia > Ukraine", "advance combat", "fight Ukraine"],
        "USSR",
        "hold",
    ),
    "toll": (
        "interdiction",
        f'power = "UK"\nphase = "placement"\n{U_BOAT}',
        ["end phase"],
        "UK",
        "pay",
    ),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_question_goes_to_its_power_and_outlasts_a_save(name):
    rules, scenario, script, seat, answer = QUESTIONS[name]
    game = game_with(rules, scenario, *script)
    copy = reloaded(game)
    assert game.state.agenda and asked(game).seat == seat
    assert asked(copy) == asked(game)
    assert give(copy, answer, "end turn").state == give(game, answer, "end turn").state


def test_the_owner_picks_the_territory_of_each_loss():
    scenario = BOMBER.replace("1 Germany armor", "4 Germany infantry")
    game = game_with("atomic-power", scenario, *QUESTIONS["dead"][2])
    assert set(asked(game).places) == {"Germany", "Ukraine"}
    give(game, "lose 1 infantry (in Germany), 4 infantry (in Ukraine)")
    assert force_in(game, "Ukraine") == ""
    assert "1 Germany infantry" in force_in(game, "Germany")


def test_ruin_is_shown_where_the_victim_puts_it_and_mends_it():
    rules, scenario, script, _, answer = QUESTIONS["ruin"]
    game = game_with(rules, scenario, *script, answer)
    assert figures(game, "ruin") == {"Eastern Europe": 3, "Ukraine": 3}
    give(game, *["end turn"] * 4, "advance placement", "end phase", "recover Ukraine")
    assert figures(game, "ruin") == {"Eastern Europe": 3, "Ukraine": 2}


def test_sabotage_is_shown_until_it_ends():
    game = game_with("fifth-column", AGENTS, "sabotage: Eastern Europe", "suffer 2: Germany")
    give(game, *["end turn"] * 6)
    assert figures(reloaded(game), "sabotage") == {"Eastern Europe": 3, "Germany": 2}
    assert figures(give(game, "end turn"), "sabotage") == {}


def test_sabotage_is_offered_only_where_a_line_reaches():
    game = game_with("fifth-column", AGENTS + U_BOAT)
    targets = {offer.route[0] for offer in rule_orders.offers(game.state)}
    assert {"Ukraine", "Germany", "Manchuria"} <= targets
    assert not targets & {"Persia", "Turkey", "Karelia"}
    assert not rule_orders.offers(give(game, "sabotage: Manchuria").state)


def test_a_fallen_second_capital_is_replaced_and_a_freed_first_ends_it():
    units = 'units = { Kwangtung = "1 armor", "North Sea" = "1 USA transport, 1 USA armor" }'
    game = game_with("home-guard", EXILE + units, "capital India")
    assert figures(game, "second_capital") == {"India": 1}
    give(game, "end turn", "advance combat-move", "move 1 armor: Kwangtung > India")
    lost = give(game.fork(), *["end turn"] * 4)
    assert "India" not in {option.region for option in asked(lost).options}
    assert figures(give(lost, "capital Australia"), "second_capital") == {"Australia": 1}

    give(game, "end turn", "advance combat-move", "move 1 armor: North Sea > United Kingdom")
    give(game, *["end turn"] * 3)
    assert not game.state.agenda and not figures(game, "second_capital")
    assert force_in(game, "United Kingdom").count("2 UK partisan") == 1


SOVIET = {"Russia", "Karelia", "Caucasus", "Kazakh", "Novosibirsk", "Evenki", "Yakut"} | {
    "Soviet Far East"
}
EAST = {"Finland-Norway", "Eastern Europe", "Ukraine"}
AFRICA = {"Algeria", "Libya", "Anglo-Egyptian Sudan"}
MIDDLE_EAST = {"Syria-Iraq", "Persia"}
TROPICS = {"French West Africa", "French Equatorial Africa", "Belgian Congo", "Madagascar"} | {
    "Italian East Africa",
    "Kenya-Rhodesia",
}
LISTS = {
    "USSR": SOVIET
    | EAST
    | {"Western Europe", "Southern Europe", "Gibraltar", "Spain", "Sweden", "Switzerland"}
    | {"Turkey", "Saudi Arabia", "Afghanistan", "Mongolia", "Sinkiang", "China"}
    | {"Manchuria", "Kwangtung"},
    "Germany": SOVIET | EAST | AFRICA | MIDDLE_EAST,
    "Japan": {"Manchuria", "Kwangtung", "French Indochina-Burma"},
}
NOT_WESTERN = AFRICA | TROPICS | MIDDLE_EAST | {"Germany", "Japan", "Afghanistan"}
NOT_WESTERN |= {"Angola", "Mozambique", "Rio de Oro"}


@pytest.mark.parametrize("power", ["USSR", "Germany", "UK", "Japan", "USA"])
def test_each_power_has_its_own_list_for_partisans(power):
    """It holds all land, so that neither borders nor supply narrow the list."""
    land = {name for name, region in game_from("").state.board.regions.items() if not region.sea}
    owners = "".join(f'"{name}" = "{power}"\n' for name in sorted(land))
    scenario = f'power = "{power}"\nphase = "purchase"\n[owners]\n{owners}'
    game = game_with("partisans", scenario, "buy 1 partisan")
    wanted = LISTS.get(power, land - NOT_WESTERN)
    assert set(placement.sites(game.state, "partisan")) == wanted
    assert set(spots(game, "Partisans")) == wanted


def test_unrest_is_shown_in_enemy_land_alone():
    game = game_with("partisans", 'units = { Ukraine = "2 USSR partisan", Russia = "1 partisan" }')
    assert figures(game, "unrest") == {"Ukraine": 2}


def test_the_map_shows_what_is_cut_off_and_what_a_toll_would_open():
    scenario = """
    power = "UK"
    units = { "New Zealand Sea Zone" = "1 Japan battleship", "North Sea" = "1 Germany submarine" }
    """
    game = game_with("supply-lines", scenario)
    assert {"India", "New Zealand"} <= figures(game, "cut_off").keys()
    assert spots(game, "Supply lines")["India"].good is False

    give(game, "rules experimental.interdiction")
    assert figures(game, "toll") == {"North Sea": 2, "New Zealand Sea Zone": 4}
    assert "India" in figures(game, "behind_toll") and "India" not in figures(game, "cut_off")
    lines = spots(game, "Supply lines")
    assert [lines[n].good for n in ("United Kingdom", "India", "New Zealand")] == [
        True,
        None,
        False,
    ]
    assert lines["India"].route[:2] == ("United Kingdom", "North Sea")


def test_without_a_capital_lines_run_to_any_complex():
    game = game_with("supply-lines", 'owners = { Russia = "Germany" }')
    assert spots(game, "Supply lines")["Caucasus"].route == ("Karelia", "Caucasus")


@pytest.mark.parametrize("seed", range(8))
def test_no_other_tolls_leave_more_income(seed):
    rng = random.Random(seed)
    seas = ["Japan", "Okinawa", "Philippines", "Borneo", "Kwangtung", "Indochina", "East Indies"]
    ships = ["1 USA carrier", "1 USA submarine", "1 USA battleship"]
    units = "".join(f'"{sea} Sea Zone" = "{rng.choice(ships)}"\n' for sea in rng.sample(seas, 6))
    state = game_with("interdiction", f'power = "Japan"\n[units]\n{units}').state
    due = supply.Network.of(state, "Japan").tolls

    def income(paid):
        net = supply.Network(
            {zone: due[zone] for zone in due.keys() - paid},
            supply.Network.of(state, "Japan").onward,
        )
        held = (name for name in net.spread(["Japan"]) if state.owners.get(name) == "Japan")
        return control.worth(state, held) - sum(due[zone] for zone in paid)

    choices = (paid for n in range(len(due) + 1) for paid in itertools.combinations(due, n))
    best = max(map(income, choices))
    assert income([zone for zone, _ in tolls.best_plan(state, "Japan").tolls]) == best
    assert control.income(state, "Japan") == best


def test_no_toll_is_asked_for_that_only_breaks_even():
    units = 'units = { "New Zealand Sea Zone" = "1 Japan carrier" }'
    game = game_with("interdiction", f'power = "UK"\nphase = "placement"\n{units}', "end phase")
    assert game.state.power == "Japan"


def test_a_loan_is_offered_with_its_limit_and_its_toll():
    game = game_with("lend-lease interdiction", f'power = "USA"\nphase = "purchase"\n{U_BOAT}')
    offers = {
        offer.action.name: (offer.most, offer.fee) for offer in rule_orders.offers(game.state)
    }
    assert offers == {"USSR": (4, 0), "UK": (4, 2)}
    game = reloaded(give(game, "lend 3: UK"))
    assert {(offer.most, offer.fee) for offer in rule_orders.offers(game.state)} == {(1, 0)}
    assert "experimental.lend-lease" in refusal_of(game, "lend 2: UK")


@pytest.mark.parametrize("order", ["lend 0: UK", "lend -1: UK", "lend 1: France", "lend 1"])
def test_a_senseless_loan_is_refused(order):
    assert refusal_of(game_with("lend-lease", 'power = "USA"'), order)


@pytest.mark.parametrize(
    ("rules", "scenario", "script"),
    [
        ("lend-lease interdiction", f'power = "USA"\n{U_BOAT}', ["lend 4: UK"]),
        (
            "partisans interdiction",
            f'power = "UK"\nphase = "purchase"\n{U_BOAT}',
            ["buy 1 partisan", "place 1 partisan: Western Europe"],
        ),
        ("interdiction", f'power = "UK"\nphase = "placement"\n{U_BOAT}', ["end phase", "pay"]),
        ("home-guard", EXILE, ["capital India"]),
        ("rockets", 'tech = { USSR = ["rockets"] }', ["site launcher: Karelia"]),
        ("atomic-power", BOMBER, ["nuke production: Karelia > Germany"]),
    ],
)
def test_undo_and_redo_across_a_save(rules, scenario, script):
    game = game_with(rules, scenario)
    before, after = game.state, give(game, *script).state
    game = reloaded(game)
    assert give(game, *["undo"] * len(script)).state == before
    assert give(game, *["redo"] * len(script)).state == after


def test_sabotage_is_not_taken_back():
    assert "dice" in refusal_of(game_with("fifth-column", AGENTS, "sabotage: Ukraine"), "undo")


def test_launchers_come_and_go_with_their_rule():
    game = game_with("", 'tech = { USSR = ["rockets"], Japan = ["rockets"] }', board="setup")
    give(game, "rules experimental.rockets")
    assert all("launcher" in force_in(game, capital) for capital in ("Russia", "Japan"))
    assert "launcher" not in force_in(game, "Germany")
    give(game, "rules -experimental.rockets", "advance combat", "rocket Russia > Germany")
    assert "launcher" not in force_in(game, "Russia")


@pytest.mark.parametrize(
    ("rule", "scenario"),
    [
        ("atomic-power", RUINS),
        ("partisans", 'units = { Ukraine = "2 USSR partisan" }'),
        ("fifth-column", AGENTS + 'orders = "sabotage: Ukraine\\nend turn"'),
        (
            "supply-lines",
            'units = { "Central Mediterranean" = "1 UK submarine" }\nowners = { Algeria = "UK" }',
        ),
    ],
)
def test_lost_income_returns_when_its_rule_goes(rule, scenario):
    game = game_with(rule, scenario)
    printed = sum(
        game.state.board.regions[name].value
        for name, owner in game.state.owners.items()
        if owner == "Germany"
    )
    assert control.income(game.state, "Germany") < printed
    give(game, f"rules -experimental.{rule}")
    assert control.income(game.state, "Germany") == printed


def test_the_uk_fights_on_only_while_the_home_guard_is_on():
    game = game_with("home-guard", EXILE, "capital India", *["end turn"] * 4)
    give(game, "rules -experimental.home-guard", "end turn", "advance purchase")
    assert "cannot buy" in refusal_of(game, "buy 1 infantry")
    give(game, *["end turn"] * 4, "rules experimental.home-guard", "end turn", "advance purchase")
    assert give(game, "buy 1 infantry").state.purchases


def test_conscripts_switched_on_change_the_price_at_once():
    game = game_with("", "", "rules experimental.conscripts", "advance purchase", "buy 1 infantry")
    assert game.state.cash["USSR"] == 22
