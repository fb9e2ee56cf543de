"""Steps and counts that old saves hold, and that the game no longer has."""

import pytest

from axisgame.core.agenda import STEPS
from axisgame.rules.catalogue import Catalogue
from axisgame.storage import maps, retired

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
