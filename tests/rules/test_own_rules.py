"""Rules that players write in TOML."""

import json
import re

import pytest

from axisgame.core.files import rules_folder
from axisgame.engine.stats import stat_of
from axisgame.model.units import Stat
from axisgame.storage import saves
from tests.support import force_in, game_from, give, refusal_of, reloaded

DEMO = '[demo]\nintro = ""\nfocus = "Russia"\nsteps = [{ order = "buy 1 milita" }]\n'
LAND = '[units.x]\ndomain = "land"\ncost = 2\n'


@pytest.fixture
def under(own):
    def start(tables, scenario='phase = "purchase"'):
        own(tables)
        return game_from(f'rules = ["house.mine"]\n{scenario}')

    return start


def test_a_new_unit_is_bought_placed_and_saved(under):
    game = under('[units.militia]\ndomain = "land"\ncost = 2\nplural = "militia"')
    give(game, "buy 2 militia", "advance placement", "place 2 militia: Russia")
    assert game.state.cash["USSR"] == 20
    assert "2 USSR militia" in force_in(reloaded(game), "Russia")


def test_a_chart_gives_an_advance_that_unlocks_a_unit(under):
    game = under(f"""{LAND}advance = "steel"
        [advances.steel]
        title = "Steel"
        text = "x can be built."
        [charts.metals]
        title = "Metals"
        cost = 1
        success = 1
        advances = ["steel"]""")
    assert "Mine (house.mine): USSR needs Steel" in refusal_of(game, "buy 1 x")
    give(game, "end turn", "research 1 metals", "advance purchase", "buy 1 x")
    assert game.state.cash["Germany"] == 29


def test_a_discount_on_the_first_bought_names_its_rule_and_lasts_a_turn(under):
    game = under('[[changes]]\nunits = ["tanks"]\nfirst_bought = 2\nset = { price = 1 }')
    assert "USSR pays 1 IPC with Mine and keeps 23." in [e.text for e in game.order("buy 1 armor")]
    assert give(game, "buy 2 armor").state.cash["USSR"] == 17
    assert give(game, "end turn", "advance purchase", "buy 1 armor").state.cash["Germany"] == 31


@pytest.mark.parametrize(
    ("change", "scenario", "attack"),
    [
        ('powers = ["Allies"]\nadd = { attack = 1 }', "", 4),
        ('powers = ["Japan"]\nadd = { attack = 1 }', "", 3),
        ("first_rounds = 1\nadd = { attack = 1 }", "", 4),
        ("first_rounds = 1\nadd = { attack = 1 }", "round = 2", 3),
        ('advance = "rockets"\nadd = { attack = 1 }', "", 3),
        ('advance = "rockets"\nadd = { attack = 1 }', 'tech = { USSR = ["rockets"] }', 4),
        ("add = { attack = 1 }\nset = { attack = 1 }", "", 2),
        ("add = { attack = 9 }\nmost = { attack = 5 }", "", 5),
        ("add = { attack = -9 }\nleast = { attack = 1 }", "", 1),
        ("add = { attack = -9 }", "", 0),
        (
            'set = { attack = "n" }\n[parameters.n]\ndefault = 1\ntext = "N."',
            'set = { "house.mine.n" = 5 }',
            5,
        ),
    ],
)
def test_a_change_applies_on_its_conditions(under, change, scenario, attack):
    state = under(f"[[changes]]\n{change}", scenario).state
    assert stat_of(state, "USSR", "armor", Stat.ATTACK) == attack


def test_a_change_to_every_unit_moves_no_building_and_gives_only_ships_a_deck(under):
    game = under("[[changes]]\nadd = { move = 1, deck = 1 }", 'phase = "noncombat-move"')
    assert "cannot move" in refusal_of(game, "move 1 complex: Russia > Kazakh")
    assert "2 spaces with Mine" in refusal_of(game, "move 1 infantry: Russia > Soviet Far East")
    decks = [stat_of(game.state, "USSR", kind, Stat.DECK) for kind in ("fighter", "transport")]
    assert decks == [0, 1]


def test_the_setup_can_be_changed(under):
    game = under("""[setup]
        owners = { Spain = "Germany" }
        units = { Russia = "1 armor" }
        add_units = { Spain = "2 infantry", "Black Sea" = "1 USSR submarine" }
        cash = { Axis = 10 }
        add_cash = { Japan = 1, UK = -99 }
        tech = { Axis = ["Long Range"] }""")
    assert [force_in(game, region) for region in ("Russia", "Spain", "Black Sea")] == [
        "1 USSR armor, 1 USSR complex",
        "2 Germany infantry",
        "1 USSR submarine",
    ]
    assert game.state.cash == {"USSR": 24, "Germany": 10, "UK": 0, "Japan": 11, "USA": 36}
    assert game.state.tech["Japan"] == game.state.tech["Germany"] == ("long-range",)


@pytest.mark.parametrize(
    ("table", "cash"),
    [
        ('holding = ["Russia", "Karelia"]\namount = 3', 51),
        ('holding = ["Russia", "Ukraine"]\namount = 3', 48),
        ('holding = ["Russia", "Karelia", "Ukraine"]\namount = 3\neach = true', 54),
        ('holding = ["Russia"]\namount = 3\npowers = ["UK"]', 48),
        ('holding = ["Russia"]\namount = -99', 0),
    ],
)
def test_income_for_holding_land(under, table, cash):
    assert give(under(f"[[income]]\n{table}"), "end turn").state.cash["USSR"] == cash


def test_a_bar_refuses_entry_by_name_and_routes_go_round_it(under):
    bar = '[[barred]]\npowers = ["USSR"]\nunits = ["armor"]\nregions = ["Evenki"]'
    game = under(bar, 'phase = "noncombat-move"')
    reason = refusal_of(game, "move 1 armor: Russia > Evenki")
    assert reason == "Mine (house.mine): USSR armor may not enter Evenki."
    give(game, "move 1 infantry: Russia > Evenki")
    assert game.order("move 1 armor: Russia > Yakut")[0].route[1] == "Novosibirsk"


def test_a_bar_takes_a_tag_and_stops_placement(under):
    game = give(under('[[barred]]\nregions = ["Europe"]'), "buy 1 armor", "advance placement")
    assert "house.mine" in refusal_of(game, "place 1 armor: Karelia")


def test_a_unit_is_not_for_sale_to_some(under):
    game = under('[[not_for_sale]]\nunits = ["armor"]\npowers = ["Allies"]')
    assert refusal_of(game, "buy 1 armor") == "Mine (house.mine): USSR may not buy armor."
    assert give(game, "end turn", "advance purchase", "buy 1 armor").state.cash["Germany"] == 27


@pytest.mark.parametrize(
    ("tables", "key", "hint"),
    [
        ("[[chnges]]", "'chnges'", "Did you mean changes?"),
        ("[[changes", "", "not valid TOML"),
        ("format = 2", "format 2", "newer axisgame"),
        ('id = "mine"', "id:", "should look like"),
        ('id = "nuclear.mine"', "id:", 'Use "house"'),
        ('needs = ["nuclear.lbs"]', "needs", "Did you mean nuclear.labs?"),
        ('[parameters.n]\ndefault = -1\ntext = ""', "parameters.n.default", "from 0 to 999"),
        ('[[changes]]\nunits = ["armr"]', "changes[1].units", "Did you mean armor?"),
        ("[[changes]]\nset = { atack = 1 }", "changes[1].set.atack", "Did you mean attack?"),
        ('[[changes]]\nadd = { cost = "n" }', "changes[1].add.cost", "no parameter"),
        ('[[changes]]\nadd = { cost = "4" }', "changes[1].add.cost", "without quotes"),
        ("[changes]\nadd = { cost = 1 }", "changes", "[[double brackets]]"),
        (f'{DEMO}scenario.phase = "buy"', "demo.scenario", "no phase"),
        (DEMO.replace("Russia", "Germny"), "demo.focus", "Did you mean Germany?"),
        ("[[changes]]\nadd = { cost = 1.5 }", "changes[1].add.cost", "whole number"),
        ('[[changes]]\nadvance = "rokets"', "changes[1].advance", "Did you mean rockets?"),
        ("[[changes]]", "changes[1]", "changes nothing"),
        ("[[changes]]\nfirst_bought = 1\nadd = { move = 1 }", "add.move", "change of cost"),
        ("[[changes]]\nfirst_rounds = 1\nadd = { deck = 1 }", "add.deck", "some rounds only"),
        ('[units.armor]\ndomain = "land"\ncost = 1', "units.armor", "has one already"),
        ('[units.x]\ndomain = "land"', "units.x.cost", "missing"),
        (f'{LAND}traits = ["blitzs"]', "units.x.traits", "Did you mean blitzes?"),
        (f'{LAND}traits = ["raids"]', "units.x", "not for land units"),
        (f'{LAND}traits = ["one-per-territory"]', "units.x", "only with installation"),
        (f"{LAND}move = 21", "units.x.move", "from 0 to 20"),
        (f"{LAND}defense = 1", "units.x", "Did you mean defence?"),
        ("[setup]\ncash = { Germny = 1 }", "setup.cash:", "Did you mean Germany?"),
        ('[setup]\nowners = { "Black Sea" = "UK" }', "setup.owners.Black Sea", "no owner"),
        ('[setup]\nunits = { Libya = "1 carrier" }', "setup.units.Libya", "is a ship"),
        ('[setup]\nunits = { "Black Sea" = "1 UK armor" }', "", "no friendly transport"),
        ('[setup]\nadd_units = { Russia = "1 aa-gun" }', "", "one too many"),
        ('[[income]]\nholding = ["Libia"]\namount = 1', "income[1].holding", "Did you mean Libya?"),
        ("[[barred]]\nregions = []", "barred[1].regions", "at least one"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_mend(axisgame, own, tables, key, hint):
    path = own(tables)
    status, out, err = axisgame("rules", "house.mine")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert [part for part in (str(path), key, hint) if part not in err] == []


@pytest.mark.parametrize(
    ("tables", "note"),
    [
        (f'{LAND}letter = "i"', "also the infantry"),
        (f"{LAND}bulk = {{ troop = 1 }}", "nothing has a hold for"),
        (f"{LAND}attack = 7", "6 already hits"),
        ("[[changes]]\nset = { cost = -1 }", "played as 1"),
        (DEMO, "demo.steps[1] is refused"),
    ],
)
def test_a_likely_slip_is_noted_and_the_rule_can_still_be_played(axisgame, own, tables, note):
    own(tables)
    status, out, err = axisgame("rules", "mine")
    assert (status, "can be played" in out, err.count("\n"), note in err) == (0, True, 1, True)


def test_a_demo_is_not_blamed_for_a_mistake_in_its_rule(axisgame, own):
    path = own(f'[[changes]]\nunits = ["armr"]\n{DEMO}')
    err = axisgame("demo", "mine", "--json")[2]
    assert (err.count(str(path)), "demo.scenario" in err) == (1, False)


def test_a_broken_file_keeps_no_other_rule_from_use(axisgame, own):
    own("")
    broken = own("[", "broken")
    status, out, err = axisgame("rules")
    assert (status, "house.mine" in out, str(broken) in err) == (0, True, True)


def test_a_card_holds_nothing_that_a_terminal_would_obey(axisgame, own):
    own('author = "[red]Sam\\u001b[2J"\nsetup.cash.UK = 1')
    assert "Source: [red]Sam [2J" in axisgame("rules", "mine")[1]


def test_a_save_carries_its_rules_whatever_becomes_of_their_files(own):
    paths = own('needs = ["other"]\n[[changes]]\nset = { cost = 1 }'), own(LAND, "other")
    text = saves.Writer().text(game_from('orders = "rules mine"'))
    paths[1].unlink()
    own("[[changes]]\nset = { cost = 9 }")
    assert give(saves.from_text(text), "advance purchase", "buy 24 x").state.cash["USSR"] == 0
    paths[0].unlink()
    assert len(give(saves.from_text(text), "rules low-luck").state.rules.in_force) == 3
    assert not give(saves.from_text(text), "undo").state.rules.in_force


def test_a_scenario_names_a_rule_file_beside_it(axisgame, own, tmp_path):
    (folder := tmp_path / "club").mkdir()
    own("[setup]\ncash = { UK = 1 }").rename(folder / "Poor UK.toml")
    (folder / "game.toml").write_text('rules = ["Poor UK.toml"]')
    assert json.loads(axisgame("run", "club/game.toml", "--json")[1])["powers"]["UK"]["cash"] == 1


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Cheap tanks", "cheap-tanks"), ('../a "日" b', "a-b"), ("1942", "rule-1942")],
)
def test_the_starter_works_as_it_is_and_is_never_overwritten(axisgame, name, stem):
    assert f"house.{stem}" in axisgame("rules", "--new", name)[1]
    both = json.loads(axisgame("demo", f"house.{stem}", "--json")[1])
    assert [outcome["powers"]["USSR"]["cash"] for outcome in both.values()] == [11, 9]
    status, _, err = axisgame("rules", "--new", name)
    assert (status, "already" in err) == (2, True)


def test_the_starter_works_with_every_line_uncommented(axisgame):
    axisgame("rules", "--new", "all")
    path = rules_folder() / "all.toml"
    path.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", path.read_text()))
    game = game_from('rules = ["all"]\npower = "Germany"\nphase = "purchase"')
    assert give(game, "buy 1 militia").state.cash["Germany"] == 36
    assert axisgame("demo", "all", "--json")[0] == 0
    assert axisgame("rules", "all")[::2] == (0, "")
