"""Steps and counts that old saves hold, and that the game no longer has."""

import json

import pytest

from axisgame.core.agenda import STEPS
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.language.steps import PROGRAMS, Run
from axisgame.storage import maps, retired, saves
from tests.support import game_from, give

BOARD = maps.shipped_map("classic")
POSITION = {
    "power": "USSR",
    "battle": {"region": "Ukraine"},
    "units": {"Ukraine": {"USSR armor": [1], "Japan infantry": [2]}},
}


def test_old_steps_and_counts_give_way_to_their_successors(monkeypatch):
    new = {"step": "new", "about": {"power": "$defender", "region": "$region", "number": "$dice"}}
    table = {"steps": {"old": [new], "gone": []}, "counts": {"was": "is"}}
    monkeypatch.setattr(retired, "successors", lambda: table)
    agenda = [{"step": "gone"}, {"step": "old", "dice": 2}, {"step": "kept"}]
    found = retired.renewed(POSITION | {"agenda": agenda, "counts": {"was": 1, "b": 2}}, BOARD)
    about = {"power": "Japan", "region": "Ukraine", "number": 2}
    assert found["agenda"] == [{"step": "new", "about": about}, {"step": "kept"}]
    assert found["counts"] == {"is": 1, "b": 2}


@pytest.mark.parametrize("damage", [{"agenda": 3}, {"agenda": [{}]}, {"counts": [1]}])
def test_a_damaged_position_is_left_for_its_reader(damage):
    assert retired.renewed(POSITION | damage, BOARD) == POSITION | damage


def test_no_retired_tag_is_in_use():
    Catalogue().rules()
    assert STEPS.keys().isdisjoint(retired.successors()["steps"])


def stopped_before(tag, game, answer):
    """The game, were an old step with no fields waiting behind its present question."""
    data = json.loads(saves.Writer().text(game))
    data["position"]["agenda"].insert(1, {"step": tag})
    return give(saves.from_text(json.dumps(data)), answer)


def at_casualties(rule, units, route):
    """Germany attacks with everything, and must choose its first loss."""
    return game_from(f"""
        rules = ["{rule}"]
        board = "empty"
        power = "Germany"
        phase = "combat-move"
        orders = "move {route}\\nadvance combat\\nfight {route.rpartition("> ")[2]}"
        dice = {{ Germany = [6], UK = [1] }}
        units = {{ {units} }}
    """)


@pytest.mark.parametrize(
    ("tag", "rule", "units", "route", "answer"),
    [
        (
            "special.cruiser-flak",
            "special.cruiser",
            '"Western Europe" = "2 fighter, 2 bomber", "North Sea" = "1 UK cruiser"',
            "2 fighter, 2 bomber: Western Europe > North Sea",
            "lose 1 fighter",
        ),
        (
            "experimental.fortification",
            "experimental.fortification",
            'Ukraine = "2 infantry, 2 armor", Caucasus = "1 UK infantry, 1 UK fortification"',
            "2 infantry, 2 armor: Ukraine > Caucasus",
            "lose 1 infantry",
        ),
    ],
)
def test_a_free_shot_that_was_waiting_is_fired(tag, rule, units, route, answer):
    game = stopped_before(tag, at_casualties(rule, units, route), answer)
    assert game.state.battle.round == 0
    assert game.decision().seat == "Germany"
    assert [event.power for event in game.record[-1].events if event.throws] == ["UK"]


def test_every_successor_is_an_effect_of_its_rule():
    for step in (step for steps in retired.successors()["steps"].values() for step in steps):
        if step["step"] == Run.tag:
            rules = game_from(f'rules = ["{step["rule"]}"]').state.rules
            lists = next(c.call.lists for c in rules.on(PROGRAMS) if c.rule == step["rule"])
            assert step["key"] in lists
