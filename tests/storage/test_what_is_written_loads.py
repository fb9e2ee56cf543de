"""Whatever the game writes, it loads."""

import pytest

from axisgame.core.reading import LARGEST_NUMBER
from axisgame.engine.rule_orders import offers
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening
from axisgame.storage.export import scenario_text
from tests.support import force_in, game_from, give, refusal_of, reloaded

TOUGH = '[[changes]]\nunits = ["armor"]\nphase = "combat"\nset = { hits = 2 }'
DUEL = """
phase = "combat-move"
dice = { USSR = [1], Germany = [1] }
orders = "move 1 armor: Karelia > Ukraine\\nadvance noncombat-move"
units = { Karelia = "1 USSR armor", Ukraine = "1 Germany infantry" }
"""


@pytest.fixture
def under(tmp_path):
    """A game under a rule whose file is then deleted."""

    def game(rule, scenario):
        (path := tmp_path / "mine.toml").write_text(f'title = "Mine"\ntext = "Mine."\n{rule}')
        started = game_from(f"rules = ['{path}']\n{scenario}")
        path.unlink()
        return started

    return game


def check_it_loads(game):
    assert reloaded(game) == game
    again = game_from(scenario_text(game))
    assert (again.state.cash, again.state.round) == (game.state.cash, game.state.round)
    for region in game.state.units:
        assert force_in(again, region) == force_in(game, region)


def test_a_damaged_unit_outlives_its_extra_hits(under):
    game = under(TOUGH, DUEL)
    assert [(u.kind, u.damage) for u in game.state.at("Ukraine")] == [("armor", 1)]
    check_it_loads(game)


def test_an_irregular_needs_no_complex(under):
    rule = '[units.guerrilla]\ndomain = "land"\ncost = 3\nattack = 1\ntraits = ["irregular"]'
    game = under(rule, 'phase = "purchase"\norders = "buy 3 guerrilla\\nend phase"')
    assert "3 USSR guerrillas" in force_in(give(game, "place 3 guerrilla: Ukraine"), "Ukraine")
    check_it_loads(game)


@pytest.mark.parametrize("key", ["cash.USA", "round"])
def test_a_number_stops_at_the_limit(key):
    game = game_from(f'power = "USA"\n{key} = {LARGEST_NUMBER}\norders = "end turn"')
    assert LARGEST_NUMBER in (game.state.cash["USA"], game.state.round)
    check_it_loads(game)


def test_troops_set_out_in_a_neutral_run_up_no_debt():
    game = game_from('cash.USSR = 1\nunits.Spain = "1 USSR infantry"\norders = "end turn"')
    assert (game.state.owners["Spain"], game.state.cash["USSR"]) == ("USSR", 24)
    check_it_loads(game)


def test_any_seed_is_saved():
    check_it_loads(opening.start(Scenario(seed=10**30)))


def test_a_huge_stack_is_exported():
    check_it_loads(game_from('units.Russia = "9999 infantry, 1 infantry"'))


def test_no_rule_takes_a_game_past_the_most_units(under):
    card = 'title = "Horde"\ntext = "Many."\nside = "Allies"\nunits = "20000 infantry"'
    rule = 'needs = ["special.event-cards"]\n'
    rule += "".join(f"[events.horde-{n}]\n{card}\n" for n in range(200))
    game = under(rule, "seed = 1")
    (offer, *_) = (o for o in offers(game.state, secret=True) if "horde" in o.action.name)
    assert "at most 20000" in refusal_of(game, f"play: {offer.action.name}")
