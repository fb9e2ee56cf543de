"""`axisgame odds`."""

import json

import pytest

from axisgame.odds import sampling


@pytest.fixture
def odds(axisgame):
    def run(*arguments):
        status, out, err = axisgame("odds", *arguments, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


def test_json_and_text(odds, axisgame):
    forces = "6 infantry, 2 armor", "5 infantry, 1 fighter"
    found = odds(*forces)
    assert found["attacker_wins"] == pytest.approx(0.6627242722, abs=1e-9)
    assert found["exact"] and {"defender_wins", "both_destroyed", "seconds"} <= found.keys()
    assert "66.27%" in axisgame("odds", *forces)[1]


def test_what_is_inferred(odds):
    assert odds("2 subs", "1 transport, 2 infantry")["at_sea"]
    plain = odds("3 infantry, 1 fighter", "3 infantry")["attacker_wins"]
    assert odds("3 infantry, 1 fighter", "3 infantry, 1 aa-gun")["attacker_wins"] < plain
    assert odds("3 infantry, 1 fighter, 1 battleship", "3 infantry")["attacker_wins"] > plain
    assert odds("1 armor", "2 UK fighter")["attackers"] == "1 Germany armor"


def test_flags(odds):
    forces = "2 infantry, 1 bomber", "2 infantry, 1 fighter"
    plain = odds(*forces)
    assert odds(*forces, "--attacker-tech", "heavy")["attacker_wins"] > plain["attacker_wins"]
    assert odds(*forces, "--defender-tech", "jet")["attacker_wins"] < plain["attacker_wins"]
    assert odds(*forces, "--attacker-losses", "bomber")["attacker_wins"] < plain["attacker_wins"]
    assert odds(*forces, "--defender-losses", "ftr")["attacker_wins"] > plain["attacker_wins"]
    assert odds(*forces, "--keep-land")["captures"] > plain["captures"]


def test_powers_that_a_rule_favours_are_avoided(odds):
    forces = "3 armor", "2 fighters"
    found = odds(*forces, "--rules", "classic.axis-advantage")
    assert found["attacker_wins"] == odds(*forces)["attacker_wins"]


def test_sampled_odds_say_so(axisgame, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", 40)
    _, out, _ = axisgame("odds", "8 destroyer", "8 sub", "--rules", "special")
    assert "Sampled from 40 battles: ±" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("2 infntry", "1 armor"), "attackers: There is no unit called"),
        (("2 infantry", ""), "defenders: Name some units"),
        (("0 infantry", "1 armor"), "not a whole number"),
        (("9999 infantry", "1 armor"), "up to 500 units"),
        (("1 UK armor", "1 USA armor"), "same side"),
        (("1 UK armor, 1 Japan armor", "1 armor"), "cannot attack together"),
        (("1 armor", "1 submarine"), "need ships or aircraft"),
        (("1 armor, 1 submarine", "1 submarine"), "cargo"),
        (("1 armor, 1 submarine", "1 armor"), "cannot bombard"),
        (("1 battleship", "1 armor"), "Add a land unit"),
        (("1 aa-gun", "1 armor"), "never attacks"),
        (("1 armor", "1 armor", "--attacker-tech", "lasers"), "--attacker-tech: There is no"),
        (("1 armor", "1 armor", "--rules", "nonsense"), "nonsense"),
    ],
)
def test_bad_input_gets_one_message(axisgame, arguments, message):
    status, out, err = axisgame("odds", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
