"""The public `Game`, and the examples on its page."""

import doctest
import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import axisgame
from axisgame import BadFile, Game, Refusal

ROOT = Path(__file__).parent.parent


def test_the_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert tried and not failed


def test_only_what_the_page_names_is_public():
    public = {name for name in dir(Game.new()) if not name.startswith("_")}
    members = "new load decision offers order undo log view odds play_computer save"
    assert public == set(members.split())
    assert not hasattr(axisgame, "Session")


def test_importing_the_package_imports_nothing_of_the_game():
    code = "import sys, axisgame; print([m for m in sys.modules if m.startswith('axisgame.')])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"[]"


@pytest.mark.parametrize(
    "options",
    [
        {"rules": ["classic.bid", "special.event-cards", "manhattan"]},
        {"game": "bomb-race", "players": 3},
        {"game": "air-battle"},
    ],
    ids=["war", "race", "air"],
)
def test_every_offer_is_taken_and_every_view_is_plain_data(options, tmp_path):
    game, chance = Game.new(seed=2, **options), Random(1)
    for _ in range(40):
        game.order(chance.choice(game.offers()))
    seat = game.decision.seat
    game.save(tmp_path / "game.json")
    assert json.loads(json.dumps(game.view(seat))) == Game.load(tmp_path / "game.json").view(seat)
    for order in [*game.offers()[:8], game.decision.default]:
        (copy := Game.load(tmp_path / "game.json")).order(order)
        assert copy.view(seat) != game.view(seat)


def test_a_battle_is_offered_and_then_its_questions():
    game = Game.new(seed=1)
    for order in ("advance combat-move", "move 3 infantry: Karelia > Ukraine", "end phase"):
        game.order(order)
    assert game.offers() == ["fight Ukraine"]
    assert game.odds("ukr")["exact"] and game.odds("India") is None
    game.order("fight Ukraine")
    assert game.decision.default in game.offers() and "end phase" not in game.offers()
    with pytest.raises(Refusal, match="never taken back"):
        game.undo()


def test_changing_a_view_does_not_change_the_game():
    game = Game.new(game="bomb-race")
    game.view("Red")["programmes"]["Red"]["stock"]["money"] = 99
    assert game.view("Red")["programmes"]["Red"]["stock"]["money"] != 99


def test_a_finished_game_has_no_decision_and_no_offers():
    game = Game.new(game="air-battle", seed=1)
    game.order("resolve")
    assert (game.decision, game.offers()) == (None, [])
    with pytest.raises(Refusal, match="is over"):
        game.play_computer()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": ["nucular"]}, "no rule called"),
        ({"map": "mars"}, "no map called"),
        ({"players": 3}, "for a side game"),
        ({"game": "bomb-race", "fight": "jets"}, "for the air battle"),
        ({"game": "bomb-race", "rules": ["nuclear"]}, "for the war"),
    ],
)
def test_a_game_that_cannot_be_started_says_why(options, cause):
    with pytest.raises(BadFile, match=cause):
        Game.new(**options)


def test_unknown_names_are_refused():
    game = Game.new()
    for call in (game.view, game.odds, game.play_computer, game.order):
        with pytest.raises(Refusal, match=r"(?i)atlantis"):
            call("Atlantis")


def test_a_scenario_is_loaded_with_its_orders_given(tmp_path):
    (path := tmp_path / "start.toml").write_text('phase = "purchase"\norders = "buy 1 armor"')
    assert Game.load(path).view("USSR")["powers"]["USSR"]["to_place"] == {"armor": 1}
    path.write_text('orders = "buy 1 armor"')
    with pytest.raises(BadFile, match=r"order 1 \(buy 1 armor\): Units are bought"):
        Game.load(path)
