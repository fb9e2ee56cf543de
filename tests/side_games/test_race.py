"""The bomb race on its own: the economy, the files, and the computer."""

import json
import random
from collections import Counter

import pytest
from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.core.refusal import BadFile, Refusal
from axisgame.notation.scenario import SideScenario
from axisgame.side_games.race.pieces import BOMBS, BUILDINGS
from axisgame.side_games.race.rules import SIDE_RULES
from axisgame.side_games.race.setup import SEATS
from axisgame.storage import opening, saves
from tests.side_games.random_director import race_proposals, well_stocked
from tests.support import SOAK, game_from, give, refusal_of, reloaded


def race_with(red="", blue="", players=2):
    return game_from(
        f'game = "bomb-race"\nplayers = {players}\nseed = 1\n'
        f"[side.bomb-race.Red]\n{red}\n[side.bomb-race.Blue]\n{blue}"
    )


def stock(game, seat="Red"):
    return game.state.programmes[seat].stock


def test_the_cards_keep_to_their_bounds():
    assert len(BUILDINGS) >= 30
    assert Counter(card.fuel for card in BOMBS.values()) == {"uranium": 15, "plutonium": 15}
    for card in BOMBS.values():
        assert 3 <= card.amount <= 7
        assert 2 <= sum(card.crew.values()) <= 6
        assert (card.tested > card.points) == (card.fuel == "plutonium")


def test_a_programme_begins_with_four_laborers_and_a_design():
    own = race_with().state.own
    assert (own.staff, len(own.hand)) == ({"laborers": 4, "engineers": 0, "scientists": 0}, 1)


def test_a_space_is_blocked_until_its_workers_are_retrieved():
    game = give(race_with(), "work Grant", "pass")
    assert "blocked until Red" in refusal_of(game, "work Grant")
    give(game, "retrieve", "retrieve", "work Grant")
    assert stock(game)["laborers"] == 4


def test_a_turn_has_one_space_before_any_number_of_buildings():
    mines = 'buildings = ["Badger Mine", "Elk Mine"]'
    game = give(race_with(mines), "work Open Pit", "work Badger Mine", "work Elk Mine")
    assert stock(game)["yellowcake"] == 6
    assert "one space" in refusal_of(give(race_with(), "work Grant"), "work Academy")
    assert "before any building" in refusal_of(give(race_with(mines), "work Elk"), "work Grant")
    assert "neither" in refusal_of(race_with(), "pass")


def test_a_player_chooses_the_worker_and_the_good():
    game = race_with("stock = { engineers = 1 }")
    assert "no scientist ready" in refusal_of(game, "work Grant with scientist")
    assert "no place for" in refusal_of(game, "work Deep Shaft with laborer")
    assert "gives 2 fighters or 2 bombers" in refusal_of(game, "work Aircraft Plant for money")
    give(game, "WORK aircraft for bomber with an Engineer")
    assert [stock(game)[good] for good in ("engineers", "laborers", "bombers")] == [0, 4, 3]


def test_workers_past_four_are_shared_contractors_who_leave_on_retrieval():
    game = give(race_with(blue='buildings = ["Ash College"]'), "work Labour Office", "pass")
    give(game, "work Ash College", "pass")
    assert [own.staff["laborers"] for own in game.state.programmes.values()] == [7, 5]
    give(game, "retrieve")
    assert (stock(game)["laborers"], game.state.free_contractors("laborers")) == (4, 3)


def test_a_fuel_track_ends_at_eight():
    plenty = "stock = { plutonium = 7, yellowcake = 9, scientists = 2 }"
    game = give(race_with(f'{plenty}\nbuildings = ["Fjord Pile"]'), "work Fjord Pile")
    assert stock(game)["plutonium"] == 8


def test_the_market_slides_down_and_an_engineer_builds_for_less():
    game = race_with("stock = { money = 5, engineers = 1 }")
    market = game.state.market
    assert "short of $3" in refusal_of(game, f"construct {market[2]}")
    give(game, f"construct {market[2]} with engineer", "pass")
    assert (stock(game)["money"], game.state.market[:5]) == (0, market[:2] + market[3:])
    assert len(give(game, f"construct {market[0]}").state.market) == 6
    assert "never taken back" in refusal_of(game, "undo")


def test_the_designer_picks_first_then_each_rival_and_keeps_the_last():
    game = give(race_with("stock = { engineers = 1, scientists = 1 }", players=3), "work Drawing")
    cards, deciders = game.state.draft, []
    for card in (cards[2], cards[0], cards[3]):
        deciders.append(game.decision().seat)
        game = give(reloaded(game), f"pick {card}")
    hands = [own.hand[1:] for own in game.state.programmes.values()]
    assert deciders == ["Red", "Blue", "Green"]
    assert hands == [(cards[2], cards[1]), (cards[0],), (cards[3],)]
    told = " ".join(f"{e.order} {[each.text for each in e.events]}" for e in game.record)
    assert not [card for card in cards if card in told]


def test_a_card_under_the_deck_comes_up_last():
    game = race_with('stock = { engineers = 1, scientists = 1 }\nbuilt = ["Agate"]')
    race = give(game, "test Agate").state
    race.own.hand, race.deck = race.deck[1:], race.deck[:1]
    assert give(game, "work Drawing Office").state.draft == (race.deck[0], "Agate")


def test_a_strike_clears_the_fighters_and_damages_a_building_until_it_is_repaired():
    game = race_with("stock = { fighters = 3, bombers = 5 }", 'buildings = ["Elk Mine"]')
    assert "Air Command" in refusal_of(game, "strike Elk Mine")
    give(game, "work Air Command", "strike Elk Mine: 4 bombers", "pass")
    assert [stock(game)["fighters"], stock(game)["bombers"], stock(game, "Blue")["fighters"]] == [
        2,
        1,
        0,
    ]
    assert "damaged" in refusal_of(game, "work Elk Mine")
    give(game, "work Repair Gang", "mend Elk Mine")
    assert "damaged" in refusal_of(game, "work Elk Mine")
    give(game, "pass", "retrieve", "work Repair Gang", "mend Elk Mine", "work Elk Mine")
    assert stock(game, "Blue")["yellowcake"] == 3


def test_fighters_keep_off_a_weaker_strike():
    game = give(
        race_with(blue='stock = { fighters = 3 }\nbuildings = ["Elk Mine"]'), "work Air Com"
    )
    assert "short of 2 fighters" in refusal_of(game, "strike Elk Mine")


def test_a_spy_uses_and_blocks_a_rivals_building_until_either_retrieves():
    game = race_with(blue='buildings = ["Badger Mine", "Wolf Mine"]')
    assert "Spy Ring" in refusal_of(game, "work Badger Mine")
    give(game, "work Spy Ring", "work Badger Mine")
    assert "Spies" in refusal_of(game, "work Wolf Mine")
    assert "blocked" in refusal_of(give(game, "pass"), "work Badger Mine")
    give(game, "retrieve")
    assert (stock(game)["yellowcake"], stock(game)["laborers"]) == (1, 3)


def test_undo_and_redo_cross_a_save():
    game = give(race_with(), "work Grant", "pass", "work Academy")
    last = game.state
    game = reloaded(give(reloaded(game), "undo", "undo", "undo"))
    assert game.state == race_with().state
    assert give(game, "redo", "redo", "redo").state == last


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("work", "Write it like this"),
        ("work Grnat", "Did you mean Grant"),
        ("move 1 infantry: Russia > Karelia", "no order"),
        ("pick 1", "No designs"),
        ("skip", "war"),
        ("strike Elk Mine: lots", "lots"),
        ("seat Violet: computer", "no seat"),
        ("pass now", "Write it like this"),
    ],
)
def test_a_bad_order_says_why(order, reason):
    assert reason in refusal_of(race_with(), order)


@pytest.mark.parametrize(
    ("red", "reason"),
    [
        ("stock = { uranium = 9 }", "0 to 8"),
        ("stock = { scientists = 9 }", "for hire"),
        ('hand = ["Heron"]\nbuilt = ["Heron"]', "exactly one place"),
        ('buildings = ["Moon Base"]', "no building"),
        ("counter = 5", "counters are 6, 0"),
        ("colour = 1", "unknown key"),
    ],
)
def test_an_impossible_scenario_is_refused(red, reason):
    with pytest.raises(BadFile, match=reason):
        race_with(red)


@pytest.mark.parametrize(
    "change",
    [
        {"seat": "Pink"},
        {"deck": []},
        {"game": "chess"},
        {"market": ["Fox Mine", "Fox Mine"]},
        {"shifts": [{"seat": "Red", "place": "Grant", "crew": {"laborers": 1}}]},
        {"pickers": ["Red"]},
        {"counters": []},
        {"left": 0},
    ],
    ids=lambda change: next(iter(change)),
)
def test_an_impossible_save_is_refused(change):
    data = json.loads(saves.Writer().text(race_with()))
    data["position"] |= change
    with pytest.raises(BadFile, match="damaged"):
        saves.from_text(json.dumps(data))


@pytest.mark.parametrize("players", range(2, 6))
def test_the_random_player_and_its_reloaded_twin(players):
    done = Counter()
    for seed in range(20 if SOAK else 2):
        side = {"bomb-race": well_stocked(SEATS[:players])} if seed % 2 else {}
        game = opening.start_side_game(SideScenario("bomb-race", "", players, seed, side=side))
        twin, draw = game.fork(), random.Random(seed)
        while game.decision() and len(game.record) < 150:
            before = game.state.copy(), game.dice.copy()
            for order in race_proposals(game.state, draw):
                try:
                    game.play(order)
                    break
                except Refusal:
                    assert (game.state, game.dice) == before
            assert twin.read(str(order)) == order
            del twin.record[: -len(twin.undoable) - 1]
            twin = reloaded(give(twin, str(order)))
            assert (twin.state, twin.dice) == (game.state, game.dice)
            done[order.verb] += 1
    assert done.keys() >= {"work", "construct", "pick", "build", "test", "load", "strike", "mend"}


@pytest.mark.parametrize("players", range(2, 6))
def test_the_computer_plays_a_race_to_its_end(players):
    race, _ = SIDE_RULES.new(players, {}, dice := Dice(players))
    while not race.winner and race.round < 80:
        race, _ = SIDE_RULES.apply(race, SIDE_RULES.advice(race), dice)
        assert SIDE_RULES.first_fault(race) is None
    assert race.own.score >= race.target


def test_the_computer_takes_a_win_and_sees_no_rivals_hand():
    near = 'built = ["Vulture", "Raven"]\nstock = { money = 9 }'
    game = race_with(near, 'hand = ["Heron"]', players=5)
    assert "Heron" not in repr(evolve(game.state.seen_by("Red")))
    assert give(game, "delegate").state.winner == "Red"
