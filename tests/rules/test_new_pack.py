"""A pack that came after the first release takes no name from a player."""

import pytest

from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import RESERVED_PACKS, Catalogue, built_in_ids
from axisgame.rules.language import context
from axisgame.rules.rule import LONGEST
from axisgame.rules.selection import Selection, resolve
from axisgame.rules.selection_file import save_selection
from axisgame.storage import opening, saves
from tests.support import game_from, give

CHEAP = "[[changes]]\nset = { cost = 1 }"


def chosen(*names):
    """Each rule in force, and whether it is a player's."""
    return {rule.id: bool(rule.source) for rule in resolve(Selection(names), Catalogue())}


@pytest.mark.parametrize("name", ["x", "banzai"])
def test_a_players_own_id_in_the_pack(own, name):
    path = own(f'id = "cookbook.{name}"\n{CHEAP}')
    for word in (f"cookbook.{name}", name, "cookbook", str(path)):
        assert chosen(word) == {f"cookbook.{name}": True}
    assert Catalogue().faults == []
    game = game_from(f'rules = ["cookbook.{name}"]\nphase = "purchase"\norders = "buy 1 armor"')
    assert game.state.cash["USSR"] == 23


def test_a_house_rule_wins_a_short_name(own):
    assert chosen("banzai") == {"cookbook.banzai": False}
    own(CHEAP, "banzai")
    assert chosen("banzai") == {"house.banzai": True}
    assert chosen("cookbook.banzai") == {"cookbook.banzai": False}


def test_a_house_rule_called_by_the_packs_name(own):
    own(CHEAP, "cookbook")
    assert chosen("cookbook") == {"house.cookbook": True}
    assert chosen("house.cookbook", "cookbook.banzai", "-cookbook") == {"cookbook.banzai": False}


@pytest.mark.parametrize("name", ["cookbook", "banzai"])
def test_a_kept_choice_keeps_its_name(name):
    save_selection(name, resolve(Selection(("classic.bid",)), Catalogue()))
    assert chosen(name) == {"classic.bid": False}
    assert chosen("classic.bid", "cookbook.banzai", f"-{name}") == {"cookbook.banzai": False}


@pytest.mark.parametrize("name", ["banzai", "cookbook"])
def test_a_need_means_the_players_rule(own, name):
    own(CHEAP, name), own(f'needs = ["{name}"]')
    assert chosen("mine") == {f"house.{name}": True, "house.mine": True}


def test_a_short_name_of_the_first_packs_keeps_its_meaning():
    first = [each for each in built_in_ids() if each.partition(".")[0] in RESERVED_PACKS]
    ends, catalogue = [each.partition(".")[2] for each in first], Catalogue()
    single = {end: each for end, each in zip(ends, first, strict=True) if ends.count(end) == 1}
    assert len(single) > 80
    assert {end: catalogue.named(end).id for end in single} == single


def test_the_options_of_the_editions_take_no_short_name():
    meant = ("cookbook.objectives", "manhattan.victory", "editions.closed-straits")
    assert tuple(Catalogue().named(each.partition(".")[2]).id for each in meant) == meant


def price_of_armor(text):
    return 24 - give(saves.from_text(text), "buy 1 armor").state.cash["USSR"]


def test_a_save_keeps_whichever_rule_it_was_made_with(own):
    plan = Scenario(rules=("cookbook.banzai",), phase="purchase")
    with_the_games = saves.Writer().text(opening.start(plan))
    path = own(f'id = "cookbook.banzai"\n{CHEAP}')
    with_the_players = saves.Writer().text(opening.start(plan))
    assert price_of_armor(with_the_games) == 5
    path.unlink()
    assert price_of_armor(with_the_players) == 1


def test_the_longest_file_of_the_first_format_is_within_the_limit_on_work(own, monkeypatch):
    monkeypatch.setattr(context, "MOST_WORK", context.MOST_WORK // 10)
    table = "{set={cost=1,move=1,attack=1,defence=1,hits=1,flak=1,bombard=1}},"
    own(f"changes = [{table * (LONGEST // 10 // len(table))}]")
    game = game_from('rules = ["mine"]\nphase = "purchase"\norders = "buy 1 armor"')
    assert game.state.cash["USSR"] == 23
