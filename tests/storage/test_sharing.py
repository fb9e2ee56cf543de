"""One file to share. The sample in format-1 is never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from axisgame import Game
from axisgame.core.files import rules_folder
from axisgame.core.refusal import BadFile
from axisgame.engine.stats import list_price
from axisgame.rules import selection_file

SAMPLE = Path(__file__).with_name("format-1") / "friday.table.toml"
TEXT = SAMPLE.read_text("utf-8")


def own_rule(name, text):
    rules_folder().mkdir(exist_ok=True)
    (rules_folder() / f"{name}.toml").write_text(text)


def facts(game):
    state = game._game.state
    return state.board.title, state.cash["Germany"], list_price(state, "USSR", "armor")


@pytest.fixture(params=["an empty folder", "another rule of that id"])
def other_machine(request):
    if request.param != "an empty folder":
        own_rule("cheap-armor", 'title = "X"\ntext = "X"\nchanges = [{ set = { cost = 9 } }]')


def test_the_sample_opens_whole(other_machine):
    game = Game.new(rules=str(SAMPLE))
    assert facts(game) == ("Rich Front", 33, 3)
    assert list(game._game.state.rules.in_force) == ["classic.low-luck", "house.cheap-armor"]
    assert facts(Game.new(rules=str(SAMPLE), settings={"cheap-armor.price": 6}))[2] == 6
    assert facts(Game.new(rules=[str(SAMPLE), "-cheap-armor"]))[2] == 5


def test_every_command_takes_it_under_any_name(axisgame, other_machine):
    shutil.copy(SAMPLE, "got (1).toml")
    rules = ("--rules", "got (1).toml")
    assert "Cheap armor" in axisgame("rules", "got (1).toml")[1]
    assert axisgame("sheet", *rules, "--out", "s.md")[0] == 0
    assert Path("s.md").read_text("utf-8").startswith("# Friday rules")
    certain = json.loads(axisgame("odds", "2 armor", "1 infantry", *rules, "--json")[1])
    assert certain["attacker_wins"] == 1  # by low luck
    quick = ("--games", "1", "--rounds", "1", "--cores", "1", "--compare", "--json")
    assert json.loads(axisgame("simulate", *rules, *quick)[1])["games"] == 1
    cash = [
        each["with"]["powers"]["USSR"]["cash"]
        for each in json.loads(axisgame("demo", "got (1).toml", "--json")[1])
    ]
    assert cash[-1] == 24 - 2 * 3
    Path("plan.toml").write_text('rules = ["got (1).toml"]')
    assert facts(Game.load("plan.toml")) == ("Rich Front", 33, 3)


def test_a_save_of_it_is_shared_again_unchanged(axisgame):
    Game.new(rules=str(SAMPLE)).save("game.json")
    assert axisgame("share", "game.json", "--name", "Friday rules")[0] == 0
    assert (
        selection_file.in_file(Path("friday-rules.table.toml")).choice
        == selection_file.in_file(SAMPLE).choice
    )


def test_a_kept_choice_is_shared_by_its_name_with_the_map_that_a_rule_redraws(axisgame):
    rules = Game.new(rules=["special.map", "bid"], settings={"bid.uk": 4})._game.state.rules
    selection_file.save_selection("Ours", rules.in_force.values())
    assert axisgame("share", "--rules", "ours")[1] == "Wrote ours.table.toml\n"
    assert Game.new(rules="ours.table.toml")._game.state.rules is rules
    assert Game.new(rules=["ours.table.toml", "-special.map"])._game.state.board.name == "classic"


def test_in_the_rules_folder_it_is_a_kept_choice(other_machine):
    own_rule("friday.table", TEXT)
    assert facts(Game.new(rules="Friday rules")) == ("Rich Front", 33, 3)


def test_keeping_its_rules_keeps_their_text(other_machine):
    selection_file.save_selection(
        "Again", Game.new(rules=str(SAMPLE))._game.state.rules.in_force.values()
    )
    assert facts(Game.new(rules="Again")) == ("Classic", 32, 3)


def test_the_games_own_rule_is_meant_though_a_file_has_its_id(axisgame):
    axisgame("share", "--rules", "cookbook.banzai", "--out", "b.toml")
    own_rule("mine", 'id = "cookbook.banzai"\ntitle = "Mine"\ntext = "X"')
    assert Game.new(rules="b.toml")._game.state.rules.cards["cookbook.banzai"].title != "Mine"


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    path = tmp_path / "cut.table.toml"
    for length in range(0, len(TEXT) - 2, len(TEXT) // 40):
        path.write_text(TEXT[: TEXT.rfind("\n", 0, length) + 1], "utf-8")
        with pytest.raises(BadFile, match=r"cut\.table\.toml"):
            Game.new(rules=str(path))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "newer axisgame"),
        ('"classic.low-luck"', '"../mine.toml"', "by their ids"),
        ('"classic.low-luck"', '"mine.toml"', "neither in this file"),
        ('"classic.low-luck"', '"house.mine"', "neither in this file"),
        ('price" = 3', 'price" = 30', "from 1 to 9"),
        ('"house.cheap-armor.price"', '"mine.toml .price"', "not in the file"),
        ("cost = ", "coast = ", "the rule house.cheap-armor: line 9"),
        ("[own_map]", '[own_map]\nextends = "../classic.toml"', "not a file"),
        ('"classic.low-luck"', '"classic.bid",' * 500 + '"classic.bid"', "at most 500"),
        ("[end]", "#" * selection_file.LONGEST + "\n[end]", "2000000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_by_name(axisgame, old, new, cause):
    own_rule("mine", rule := 'title = "Mine"\ntext = "X"')
    Path("mine.toml").write_text(rule)
    Path("bad.toml").write_text(TEXT.replace(old, new, 1), "utf-8")
    status, _, complaint = axisgame("sheet", "--rules", "bad.toml", "--out", "s.md")
    assert (status, Path("s.md").exists()) == (2, False)
    assert complaint.startswith("axisgame: bad.toml: ")
    assert cause in complaint


def test_it_will_not_go_on_a_third_map():
    with pytest.raises(BadFile, match="played on the map rich-front, and not on special"):
        Game.new("special", str(SAMPLE))


def test_sharing_replaces_only_a_shared_file(axisgame):
    before = Path("start.toml").read_text()
    assert "left as it is" in axisgame("share", "--rules", "bid", "--out", "start.toml")[2]
    assert Path("start.toml").read_text() == before
    for rule in ("bid", "low-luck"):
        assert axisgame("share", "--rules", rule, "--out", "ours.toml")[0] == 0
    assert selection_file.in_file(Path("ours.toml")).choice.rules == ("classic.low-luck",)
