"""A rule that the checker passes can be played, saved and exported."""

import os
from contextlib import suppress

import pytest

from axisgame.core.refusal import BadFile
from axisgame.model import phrases
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.storage.export import scenario_text
from axisgame.storage.rule_check import doubts
from tests.bots.random_player import play_checked
from tests.bots.random_rules import POWERS, RandomRule
from tests.support import game_from

SOAK = bool(os.environ.get("AXISGAME_SOAK"))


def write_passing_rule(path, seed):
    for attempt in range(30):
        path.write_text(RandomRule(f"{seed} {attempt}").text(), encoding="utf-8")
        with suppress(BadFile):
            catalogue = Catalogue()
            doubts(catalogue.find(str(path)), catalogue)
            return
    pytest.fail("the checker passes nothing")


def forces(state):
    return {region: phrases.tallies(state.rules, units) for region, units in state.units.items()}


@pytest.mark.parametrize("seed", range(300 if SOAK else 3))
def test_a_rule_drawn_by_lot(seed, tmp_path):
    write_passing_rule(path := tmp_path / "lot.toml", seed)
    plan = Scenario(rules=(str(path),), seed=seed, cash=dict.fromkeys(POWERS, 40))
    game, rule_orders = play_checked(plan, seed, turns=7 if SOAK else 3)
    assert rule_orders["turn"]
    path.unlink()
    while game.state.agenda:
        game.play(game.decision().default)
    assert forces(game_from(scenario_text(game)).state) == forces(game.state)
