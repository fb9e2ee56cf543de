"""House rules on every map: each is refused with a reason, or can be played."""

import pytest

from axisgame.core.refusal import BadFile, Refusal
from axisgame.engine import production
from axisgame.notation.scenario import Scenario
from axisgame.rules import primer
from axisgame.rules.catalogue import Catalogue, built_in_ids, own_rule
from axisgame.rules.compiling import misfit
from axisgame.storage import maps, opening, rule_check
from tests.bots.random_player import play_checked
from tests.support import SOAK, game_from, give, reloaded

LATER = ("revised", "anniversary-1941", "anniversary-1942", "1942-second")
PAIRS = [(name, rule) for rule in built_in_ids() for name in maps.shipped_maps()]


def refusal(name, *rules):
    with pytest.raises(BadFile) as caught:
        opening.start(Scenario(map=name, rules=rules))
    return str(caught.value)


@pytest.mark.parametrize(("name", "rule"), PAIRS if SOAK else PAIRS[::61])
def test_a_rule_is_refused_with_a_reason_or_plays(name, rule):
    catalogue, board = Catalogue(), maps.shipped_map(name)
    if opening.why_not(catalogue[rule], board, catalogue):
        told = refusal(name, rule)
        assert "cannot be played on" in told or "played on the map" in told
        assert ".toml" not in told
    else:
        play_checked(Scenario(map=name, rules=(rule,), seed=1), seed=1, turns=1)


@pytest.mark.parametrize("name", LATER)
def test_the_cookbook_and_classics_options_fit_unless_they_say_why_not(name):
    catalogue, board = Catalogue(), maps.shipped_map(name)
    for rule in map(catalogue.__getitem__, catalogue.pack("cookbook") + catalogue.pack("classic")):
        why = misfit(rule, board, catalogue)
        no_advances = (name, rule.id) == ("1942-second", "classic.axis-advantage")
        assert not why or no_advances or (rule.file.why_not and why.endswith(rule.file.why_not))


def test_a_refusal_is_in_a_players_words():
    assert refusal("revised", "special.artillery") == (
        "Artillery (special.artillery) cannot be played on Revised. "
        "This game already has its own artillery."
    )
    assert 'It needs the power "Japan"' in refusal("eastern-front", "cookbook.banzai")


@pytest.mark.parametrize("pack", ["special", "experimental"])
def test_a_pack_is_refused_with_the_words_that_play_the_rest(pack):
    dropped = refusal("anniversary-1941", pack).split("add ")[-1].removesuffix(" to the rules.")
    plan = Scenario(map="anniversary-1941", rules=(pack, *dropped.split(",")))
    assert len(opening.start(plan).state.rules.house_rules) > 15


@pytest.mark.parametrize("key", ["", 'editions = ["anniversary"]'])
def test_a_players_rule_is_checked_on_a_map_that_it_fits(key):
    text = f'title = "A"\ntext = "B"\n{key}\nsetup.add_cash = {{ Italy = 5 }}'
    catalogue = Catalogue()
    catalogue.add(rule := own_rule(text, "rich.toml", "house.rich"))
    assert rule_check.doubts(rule, catalogue) == []


@pytest.mark.parametrize(
    ("name", "outside", "inside"),
    [("revised", 12, 13), ("anniversary-1941", 12, 13), ("1942-second", 13, 14)],
)
def test_the_strait_of_gibraltar_is_found_on_each_board(name, outside, inside):
    game = game_from(
        f'map = "{name}"\nrules = ["cookbook.straits"]\nboard = "empty"\npower = "UK"\n'
        f'phase = "noncombat-move"\nunits = {{ "Sea Zone {outside}" = "1 UK destroyer" }}'
    )
    with pytest.raises(Refusal, match="Straits"):
        give(game, f"move 1 destroyer: Sea Zone {outside} > Sea Zone {inside}")


def test_italy_can_bid():
    sums = '{ "bid.germany" = 0, "bid.japan" = 0, "bid.italy" = 7 }'
    game = game_from(f'map = "anniversary-1941"\nrules = ["bid"]\nset = {sums}')
    before = len(game.state.at("Libya"))
    give(game, "bid 2 infantry: Libya")
    assert len(game.state.at("Libya")) == before + 2


@pytest.mark.parametrize("name", LATER)
def test_the_rules_in_brief_are_those_of_the_edition(name):
    rules, classic = game_from(f'map = "{name}"').state.rules, game_from("").state.rules
    text, old = (" ".join(body for _, body in primer.chapters(each)) for each in (rules, classic))
    for words in "costs a fee", "Nobody retreats", "any number of units", "enemy capitals", "<!--":
        assert words not in text
        assert (words in old) == (words != "<!--")
    assert all(card.text in text for card in rules.cards.values())


def test_recruiting_leaves_china_to_its_own_rule():
    game = game_from(
        'map = "anniversary-1941"\nrules = ["cookbook.recruiting"]\nboard = "empty"\n'
        'power = "USA"\nphase = "purchase"'
    )
    give(game, "advance placement")
    assert len(give(game, "place 2 China infantry: Sikang").state.at("Sikang")) == 2


def test_a_complex_that_moves_leaves_its_damage_behind():
    game = game_from(
        'map = "anniversary-1941"\nrules = ["cookbook.mobile-industry"]\npower = "USSR"\n'
        'phase = "noncombat-move"\ndamage = { Caucasus = 3 }'
    )
    give(game, "move 1 complex: Caucasus > Kazakh")
    assert production.limits(reloaded(game).state)["Kazakh S.S.R."] == {"": 2}
