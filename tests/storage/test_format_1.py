"""Saves of format 1, as it was first written. They are never written again, only read."""

import json
from pathlib import Path

import pytest

from axisgame.games.war import War
from axisgame.storage import saves
from tests.support import give, reloaded

SAVES = sorted(Path(__file__).with_name("format-1").glob("*.json"))


def is_within(old, new):
    """Whether all that was stored is still there. Later formats may add to it."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_there_is_one_for_each_kind_of_moment():
    packs = {"nuclear", "experimental", "special", "manhattan", "intercept"}
    assert {path.stem for path in SAVES} >= {
        "mid-move",
        "mid-battle",
        "bomb-race",
        "air-battle",
        *packs,
    }


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_it_opens_whole_and_plays_on(path):
    game, stored = saves.load(path), json.loads(path.read_text(encoding="utf-8"))
    assert stored.pop("format") == 1
    assert is_within(stored, json.loads(saves.Writer().text(game)))
    if isinstance(game, War):
        power = game.state.power
        assert give(game, "end turn").state.power != power
    else:
        while game.decision():
            game.play(game.side_rules.advice(game.state))
        assert game.state.winner
    assert reloaded(game) == game


def test_undo_and_redo_were_kept():
    game = saves.load(SAVES[0].with_name("mid-move.json"))
    assert "fighter" in give(game, "redo").record[-1].order
    assert give(game, "undo", "undo", "undo", "undo").state.cash["USSR"] == 24
