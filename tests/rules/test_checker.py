"""The checker. In each file, `#!` marks the line that it should name."""

import re

import pytest

from axisgame.balance import rule_trial
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.storage.rule_check import doubts

LAND = '[units.x]\ndomain = "land"\ncost = 2\nmove = 1\n'
CHANGE = "[[changes]]\nadd = { cost = 1 }\n"
TRIGGER = '[[triggers]]\non = "turn begins"\n'
GAIN = f"{TRIGGER}then = {{ gain = 1 }}\n"
ORDER = '[orders.beg]\nphase = "purchase"\nthen = { gain = 1 }\n'
PLAIN = '[[changes]]\nunits = "armor"\n'


def marked(path):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, start=1) if "#!" in line)


def notes(path):
    catalogue = Catalogue()
    return doubts(catalogue.find(str(path)), catalogue)


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        (f"{CHANGE}first_bought = 0 #!", "means no limit"),
        (f"{CHANGE}first_rounds = 0 #!", "means no limit"),
        (f"{PLAIN}add.attack = 1\nfirst_rounds = 1 #!", "battle_round"),
        ('[[barred]]\nregions = ["Libya"]\nunits = ["destroyer?"] #!', "bars nothing"),
        (
            '[[income]]\npowers = ["Axis"]\namount = 1\nholding = ["Germany", "Manchuria"] #!',
            "never pays",
        ),
        (f'{LAND}carried_by = ["bombers"] #!', "Did you mean bomber?"),
        (f'{LAND}carried_by = ["bomer"] #!', "Did you mean bomber?"),
        (f'{LAND}carried_by = ["armor"] #!', "only ships and aircraft"),
        (f'{CHANGE}units = ["infantry", "tank?"] #!', "Did you mean armor?"),
        (f'{GAIN}where = ["Libya", "Finlnd?"] #!', "Did you mean Finland?"),
        ('[setup.owners]\nSpain = "UK"\nLibya = "UK" #!', "in land that UK holds"),
        ('[setup]\nadd_units = { Libya = "1 UK armor" } #!', "in land that Germany holds"),
        (f'{PLAIN}add.attack = 1\nphase = "combat-move" #!', "Did you mean combat?"),
        (f'{CHANGE}phase = "placement" #!', "Did you mean purchase?"),
        ('[[changes]]\nunits = ["aa-gun"]\nset = { defence = 2 } #!', "never fights"),
        (f"{LAND}support = 1 #!", "special.artillery"),
        (f"{PLAIN}set.deck = 1 #!", "only sea units"),
        ('[events.x] #!\ntitle = "X"\ntext = "X"\nside = "Axis"', "special.event-cards"),
        (f'{CHANGE}units = ["fighter"]\ndomain = "sea" #!', "is a sea unit"),
        (f'{PLAIN}powers = ["UK"]\nset.cost = 3 #!\n{PLAIN}set.cost = 4', "changes[2].set.cost"),
        (f'[counters.n] #!\n{GAIN}if = "n"', "never changes"),
        (f"[counters.n] #!\n{TRIGGER}then = {{ add = {{ n = 1 }} }}", "never read"),
        (f'{TRIGGER}then = [\n{{ gain = 1 }},\n{{ start = "war" }}, #!\n]', "nothing reads"),
        ('[parameters.price] #!\ndefault = 1\ntext = "The price."', "never used"),
        ('[regions]\nnorth = ["Karelia"] #!', "never used"),
        ('[advances.x] #!\ntitle = "X"\ntext = "X"', "cannot be gained"),
        (f"{GAIN}if.round = {{ at_least = 3, at_most = 2 }} #!", "never hold"),
        (f"{GAIN}if.round = 0 #!", "never hold"),
        (f"{GAIN}if = {{ dice = 1, at_least = 7 }} #!", "at most 6"),
        (f'{GAIN}if = {{ territories = ["Libya"], at_least = 2 }} #!', "at most 1"),
        (f'{GAIN}if.holds = "Baltic Sea" #!', "sea zone"),
        (f"{GAIN}times = 0 #!", "never happens"),
        (f'{GAIN}role = "defender" #!', "not come in a battle"),
        (f'{GAIN}where = {{ regions = "Russia", island = true }} #!', "no region"),
        (f'{GAIN}where = {{ regions = "sea", held_by = "UK" }} #!', "Nobody holds"),
        (f'{CHANGE}units = {{ units = "armor", trait = "raids" }} #!', "no kind"),
        (f'{GAIN}if.count = {{ units = "ships", where = "Libya" }} #!', "ships on land"),
        (f'{GAIN}if.rule = "low-luck" #!', "Did you mean classic.low-luck?"),
        ('conflicts = ["clasic.bid"] #!', "Did you mean classic.bid?"),
        (f'{GAIN}if.mission = "riad" #!', "Did you mean raid?"),
        (f'{TRIGGER}then = {{ pay = 1, to = "Axis" }} #!', "Did you mean Germany?"),
        (f'{ORDER}powers = "UK"\nif.power = "Axis" #!', "only for UK"),
        (f'{ORDER}powers = "UK"\nif.turn_of = "USA" #!', "only for UK"),
        (f'{ORDER}if.phase = "placement" #!', "never hold"),
        (f"[counters.n]\nstart = 1\n{ORDER}spend.n = 2 #!", "never be paid"),
    ],
)
def test_a_slip_is_noted_with_its_line(own, tables, words):
    path = own(tables)
    (note,) = notes(path)
    assert (note.file, note.line) == (str(path), marked(path))
    assert words in note.text


@pytest.mark.parametrize(
    "tables",
    [
        f'{PLAIN}set.cost = 4\n{PLAIN}powers = ["UK"]\nset.cost = 3',
        f'{CHANGE}units = ["destroyer?"]\nfirst_rounds = 2',
        f'needs = ["special.artillery"]\n{LAND}support = 1\ncarried_by = ["cruiser"]',
        '[setup]\nowners = { Libya = "UK" }\nunits = { Libya = "1 infantry" }',
        '[[income]]\npowers = ["Axis"]\namount = 1\nholding = ["Germany", "Caucasus"]',
    ],
)
def test_a_sound_rule_has_no_note(own, tables):
    assert notes(own(tables)) == []


def test_a_copy_of_a_cookbook_rule_has_no_note_on_its_tables(own):
    path, found = own(""), []
    for rule_id in (each for each in built_in_ids() if each.startswith("cookbook.")):
        path.write_text(Catalogue()[rule_id].toml.partition("[demo]")[0], encoding="utf-8")
        found += [(rule_id, note.text) for note in notes(path)]
    assert found == []


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        (f'{CHANGE}{CHANGE}units = ["armr"] #!\n{CHANGE}', "Did you mean armor?"),
        (f'author = """\n[[changes]]\n"""\n{CHANGE}unit = "armor" #!', "Did you mean units?"),
        (f'{GAIN}if_ = "x" #!', "Did you mean if?"),
        (f'{GAIN}when = "x" #!', "Did you mean on or if?"),
        (f'{CHANGE}needs = ["bid"] #!', "goes at the top"),
        ('needs = ["clasic.bid"] #!', "Did you mean classic.bid?"),
        (f"{GAIN}{TRIGGER}[[triggers.then]]\ngain = 1\n[[triggers.then]]\ngian = 1 #!", "gain?"),
        (f"{LAND}attack = 99 #!", "from 0 to 20"),
        ('[units.y] #!\ndomain = "land"', "cost is missing"),
        ('[setup.units]\nLibya = ""\n"Black Sea" = "1 UK armor" #!', "no friendly transport"),
        ("[[changes]]\nset = { cost = 1, #!\n move = 2 }", "stays on one line"),
        ("[[changes]]\nset = { #!\n move = 2 }", "stays on one line"),
        (f"{CHANGE}aircraft_first = True #!\n", "small letters"),
        ('[[changes]]\nset = { "cost": 1 } #!\n', "not a colon"),
        (f"{CHANGE}units = [armor] #!\n", "quotes"),
    ],
)
def test_an_error_has_its_line(axisgame, own, tables, words):
    path = own(tables)
    status, _, err = axisgame("rules", str(path))
    assert (status, int(re.search(r"line (\d+)", err)[1])) == (2, marked(path))
    assert str(path) in err
    assert words in err


@pytest.mark.parametrize(("first_round", "noted"), [(1, False), (50, True)])
def test_quick_games_say_if_a_rule_never_came_into_play(
    axisgame, own, monkeypatch, first_round, noted
):
    monkeypatch.setattr(rule_trial, "GAMES", 1)
    monkeypatch.setattr(rule_trial, "ROUNDS", 1)
    own(f"{GAIN}if.round.at_least = {first_round}")
    status, _, err = axisgame("rules", "mine")
    assert (status, "never came into play in 5 turns" in err) == (0, noted)
