"""The computer players: legal under every rule, and not foolish."""

import random
from collections import Counter
from itertools import islice

import pytest
from attrs import evolve

from axisgame.bots import match
from axisgame.bots.assessment import Assessment
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK, STRONG
from axisgame.bots.memory import Memory
from axisgame.core.events import EventKind, Tally
from axisgame.engine import validation
from axisgame.engine.apply import apply, decision
from axisgame.engine.view import view
from axisgame.model.actions import Buy, Move, Research, RuleAction
from axisgame.notation.orders import read_order, write_order
from axisgame.notation.scenario import Scenario
from axisgame.odds.forecast import odds_at
from axisgame.odds.matchup import Matchup, staged
from axisgame.storage import opening
from tests.bots.random_player import check_accounts
from tests.bots.test_house_rules import armed, mix
from tests.support import SOAK, force_in, game_from


def played(game, turns, level=QUICK, seed=1):
    """Each action of so many turns, with the positions before and after it, and its events."""
    before, players = game.state, dict.fromkeys(game.state.board.powers, Computer(level, seed))
    for action, state, events in match.play(before, game.dice, players):
        game.state = state
        yield before, action, state, events
        before, turns = state, turns - sum(event.kind is EventKind.TURN for event in events)
        if turns <= 0:
            return


def assessed(state, level=QUICK):
    return Assessment(state, Memory(level, level.weights))


def after(scenario, turns=1, level=QUICK):
    game = game_from(scenario)
    events = [event for *_, told in played(game, turns, level) for event in told]
    return game, events


def rule_orders_of(plan, turns):
    done = Counter()
    for before, action, state, events in played(opening.start(plan), turns):
        assert read_order(before, write_order(action)) == action
        check_accounts(before, state, events)
        assert validation.first_fault(state) is None
        done[type(action).__name__] += 1
        if isinstance(action, Move):
            done.update([action.mission, *(f"move {pick.kind}" for pick in action.picks)])
        elif isinstance(action, Buy):
            done.update(f"buy {pick.kind}" for pick in action.picks)
        elif isinstance(action, RuleAction | Research):
            done[action.verb if isinstance(action, RuleAction) else f"research {action.chart}"] += 1
    return done


@pytest.mark.parametrize(
    ("pack", "wanted"),
    [
        ("nuclear", {"nuke units", "nuke rocket"}),
        ("experimental", {"buy partisan", "sabotage", "lend", "move paratroop", "nuke units"}),
        ("special", {"play", "lend", "buy artillery"}),
    ],
)
def test_it_uses_what_a_pack_adds(pack, wanted):
    done = Counter()
    for seed in range(4):
        if not wanted <= done.keys():
            done += rule_orders_of(evolve(armed(pack), seed=seed), turns=10)
    assert wanted - done.keys() == set()


def test_it_flies_the_mission_that_a_rule_adds():
    guns = 'Germany = "1 aa-gun, 9 infantry", "Southern Europe" = "1 aa-gun, 9 infantry"'
    units = f'{{ {guns}, "United Kingdom" = "3 bomber" }}'
    scenario = f'rules = ["special.night-bombing"]\nboard = "empty"\npower = "UK"\nunits = {units}'
    moves = [a for _, a, _, _ in played(game_from(scenario), 1) if isinstance(a, Move)]
    assert "night raid" in {move.mission for move in moves}


def test_it_buys_a_bomb_when_it_has_none():
    plan = evolve(armed("nuclear"), units={}, seed=1)
    assert rule_orders_of(plan, turns=10)["buy atomic-bomb"]


def test_it_researches_on_a_chart_that_a_rule_brings():
    assert rule_orders_of(Scenario(rules=("nuclear",), seed=1), turns=15)["research nuclear"]


@pytest.mark.parametrize("seed", range(60 if SOAK else 2))
def test_it_plays_legally_under_a_mix_of_all_packs(seed):
    # With a well-stocked bomb programme it would win before any battle.
    plan = evolve(armed(*mix(seed)), seed=seed, side={})
    assert rule_orders_of(plan, turns=40 if SOAK else 8)["Fight"]


def test_it_plays_on_another_map():
    game = game_from('map = "eastern-front"\nseed = 1')
    assert Move in {type(action) for _, action, _, _ in played(game, 12)}
    assert game.state.owners != game_from('map = "eastern-front"').state.owners


def test_it_buys_a_unit_that_it_has_never_heard_of(tmp_path):
    (path := tmp_path / "golem.toml").write_text(
        'title = "Golems"\ntext = "Cheap."\n[units.golem]\ndomain = "land"\ncost = 3\n'
        "move = 1\nattack = 3\ndefence = 4\n"
    )
    bought = rule_orders_of(Scenario(rules=(str(path),), seed=1), turns=1)
    assert (bought["buy golem"], bought["buy infantry"]) == (1, 0)


def test_what_it_has_tried_is_what_apply_gives():
    game = game_from("seed = 2")
    dice = game.dice.copy()
    for before, action, state, events in played(game, 5):
        assert apply(before, action, dice) == (state, events)


def test_it_sees_only_its_own_sides_cards():
    hands = 'memory."special.event-cards" = { "held enigma" = 1, "held ploesti" = 2 }'
    game = game_from(f'rules = ["special.event-cards"]\nphase = "combat"\n{hands}')
    assert list(view(game.state, "UK").state.memory["special.event-cards"]) == ["held enigma"]
    assert list(view(game.state, "Japan").state.memory["special.event-cards"]) == ["held ploesti"]


@pytest.mark.parametrize("level", [QUICK, STRONG], ids=["quick", "strong"])
class TestSense:
    def test_it_does_not_leave_its_capital_for_a_prize(self, level):
        units = '{ Russia = "9 infantry", Karelia = "9 Germany infantry, 2 Germany armor" }'
        owners = '{ Karelia = "Germany", Kazakh = "Japan", Evenki = "Japan" }'
        game, _ = after(f'board = "empty"\nseed = 1\nowners = {owners}\nunits = {units}', 1, level)
        assert sum(unit.kind != "complex" for unit in game.state.at("Russia")) >= 11

    def test_it_makes_the_sure_attack_and_not_the_hopeless_one(self, level):
        units = (
            '{ Ukraine = "5 infantry, 3 armor", Caucasus = "1 infantry", Karelia = "20 infantry" }'
        )
        scenario = f'board = "empty"\nseed = 1\npower = "Germany"\nunits = {units}'
        game, events = after(scenario.replace("20 infantry", "14 USSR infantry"), 1, level)
        assert "Karelia" not in {e.region for e in events if e.kind is EventKind.BATTLE}
        assert game.state.owners["Caucasus"] == "Germany"

    def test_it_takes_the_capital_that_wins(self, level):
        units = '{ Germany = "1 infantry", "Eastern Europe" = "6 USSR armor" }'
        owners = '{ Japan = "USA", "Eastern Europe" = "USSR" }'
        game, _ = after(f'board = "empty"\nseed = 1\nowners = {owners}\nunits = {units}', 1, level)
        assert game.state.winner == "Allies"


@pytest.mark.parametrize("seed", range(3))
def test_it_lands_its_aircraft_and_ships_armies_overseas(seed):
    game, events = after(f"seed = {seed}", turns=25)
    regions = game.state.board.regions
    landed = {
        (event.power, tag)
        for event in events
        if event.kind is EventKind.MOVED and any(regions[name].sea for name in event.route)
        if any(tally.kind in ("infantry", "armor") for tally in event.units)
        for tag in regions[event.route[-1]].tags
    }
    assert ("Japan", "asia") in landed
    assert landed & {("USA", "europe"), ("USA", "africa")}
    # A fighter can still lose its carrier in battle.
    assert not [e.text for e in events if "nowhere to land" in e.text and "bomber" in e.text]
    assert not [event.text for event in events if "never placed" in event.text]


def test_a_loaded_game_is_taken_up_in_the_middle_of_a_phase():
    game = game_from("seed = 3")
    for _ in islice(played(game, 5), 40):
        pass
    turn = game.state.power
    assert list(played(game, 1))
    assert game.state.power != turn


def test_a_computer_answers_for_the_defender_while_a_person_attacks():
    game = game_from(
        'phase = "combat-move"\ndice = { USSR = [1, 6] }\n'
        'orders = "move 5 infantry: Caucasus > Ukraine\\nadvance combat\\nfight Ukraine"'
    )
    assert decision(game.state).seat == "Germany"
    *_, (_, game.state, _) = match.play(game.state, game.dice, {"Germany": Computer(QUICK)})
    assert "2 Germany infantry" in force_in(game, "Ukraine")


def test_its_estimate_is_near_the_exact_odds():
    state, draw, errors = opening.start(Scenario()).state, random.Random(1), []
    view = assessed(state)

    def side(owner, size):
        counts = (draw.randint(1, size), draw.randint(0, size // 2), draw.randint(0, size // 4))
        kinds = zip(("infantry", "armor", "fighter"), counts, strict=True)
        return tuple(Tally(owner, kind, count) for kind, count in kinds if count)

    for size in (2, 4, 8, 16) * 15:
        forces = side("Germany", size), side("USSR", size)
        exact = odds_at(*staged(state, Matchup(*forces))).attacker_wins
        packed = (sum(view.profile(t.owner, t.kind).one * t.count for t in f) for f in forces)
        errors.append(abs(view.battles().outcome(*packed).wins - exact))
    assert sum(errors) / len(errors) < 0.015


def test_strong_keeps_a_guard_in_rich_land_that_a_transport_could_reach():
    units = """{ "Western Europe" = "4 infantry", Germany = "12 infantry", Karelia = "6 infantry",
        "United Kingdom" = "2 infantry", "North Sea" = "1 UK transport" }""".replace("\n", "")
    scenario = f'board = "empty"\npower = "Germany"\nphase = "noncombat-move"\nunits = {units}'
    game, _ = after(scenario, 1, STRONG)
    assert len(game.state.at("Western Europe")) >= 2


@pytest.mark.parametrize("level", [QUICK, STRONG], ids=["quick", "strong"])
def test_it_parks_no_aircraft_where_they_cannot_be_held(level):
    units = """{ "Western Europe" = "1 UK infantry", Germany = "9 infantry, 2 armor",
        "United Kingdom" = "2 fighter, 6 infantry" }""".replace("\n", "")
    start = 'board = "empty"\npower = "UK"\nphase = "noncombat-move"\n'
    game, _ = after(start + f'owners = {{ "Western Europe" = "UK" }}\nunits = {units}', 1, level)
    assert "fighter" not in force_in(game, "Western Europe")


@pytest.mark.parametrize("more", [(), ("special.neutral-armies",)])
def test_it_plays_with_partisans_in_the_neutrals(more):
    units = dict.fromkeys(("Spain", "Turkey", "Sweden", "Mongolia"), "1 UK partisan")
    plan = Scenario(rules=("experimental.partisans", *more), seed=1, units=units)
    assert rule_orders_of(plan, turns=4)["Fight"]
