import json

import pytest

from axisgame import cli
from axisgame.core.files import rules_folder
from axisgame.rules.catalogue import built_in_ids


def test_rules_lists_the_catalogue_and_the_folder(axisgame, own):
    own("")
    status, out, err = axisgame("rules")
    assert (status, err) == (0, "")
    assert all(word in out for word in (*built_in_ids(), "house.mine", str(rules_folder())))


def test_rules_as_json(axisgame):
    cards = {card["id"]: card for card in json.loads(axisgame("rules", "--json")[1])}
    assert list(cards) == built_in_ids()
    assert all({"title", "text", "needs", "conflicts"} <= card.keys() for card in cards.values())
    assert json.loads(axisgame("rules", "labs", "--json")[1]) == [cards["nuclear.labs"]]
    assert cards["nuclear.labs"]["needs"] == ["nuclear.research"]


def test_a_card_shows_parameters_and_conflicts(axisgame, own):
    own('conflicts = ["classic.bid"]')
    out = axisgame("rules", "classic.bid")[1]
    assert out.startswith("Bid (classic.bid)")
    assert "germany = 12" in out
    assert "Conflicts with: house.mine" in out


def test_new_takes_rules_and_settings(axisgame, monkeypatch):
    shown = []
    monkeypatch.setattr(cli, "_show", shown.append)
    axisgame("new", "--rules", "nuclear,bid", "--rules", "-nuclear.research", "--set", "bid.uk=4")
    in_force = shown[0].state.rules.in_force
    assert list(in_force) == ["classic.bid", "nuclear.factory-damage"]
    assert in_force["classic.bid"].settings["uk"] == 4


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("rules nuclear.lbs", "Did you mean nuclear.labs?"),
        ("demo nuclear,bidd --json", "Did you mean"),
        ("demo mine --json", "no [demo] table"),
        ("new --rules gone.toml", "gone.toml"),
        ("new --rules bid --set bid.uk=lots", "RULE.PARAMETER=VALUE"),
    ],
)
def test_a_bad_command_is_one_line_and_status_2(axisgame, own, command, message):
    own("")
    status, out, err = axisgame(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
