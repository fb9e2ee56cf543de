"""The past as the record tells it, held against the game as it was played."""

from collections import Counter
from math import comb

import pytest
from attrs import evolve

from axisgame.core.agenda import Play
from axisgame.core.dice import Throw
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import BadFile, Refusal
from axisgame.engine import control
from axisgame.games.record import Seat
from axisgame.games.war import War
from axisgame.notation import patches
from axisgame.notation.scenario import Scenario
from axisgame.storage.history.branching import branch
from axisgame.storage.history.export import export_log, log_text
from axisgame.storage.history.luck import Luck, luck
from axisgame.storage.history.past import Past
from axisgame.storage.history.timeline import Moment, Part
from axisgame.storage.history.totals import round_totals
from tests.bots.random_player import play_unchecked
from tests.support import SOAK, force_in, game_from, give, reloaded

SEEDS, ROUNDS = (range(1, 4), 3) if SOAK else ([1], 1)
PACKS = [(), ("nuclear",), ("experimental",), ("special",), ("manhattan",), ("intercept",)]

ATTACK = """
seed = 1
phase = "combat-move"
dice = { USSR = [1], Germany = [6] }
orders = "move 3 infantry: Karelia > Ukraine"
[units]
Karelia = "3 USSR infantry"
Ukraine = "2 Germany infantry"
"""

LANDING = """
board = "empty"
power = "UK"
phase = "combat-move"
dice = { UK = [1], Germany = [6] }
orders = '''
ferry 2 infantry: United Kingdom > North Sea > Baltic Sea > Germany
move 1 battleship: North Sea > Baltic Sea
end turn
'''
[units]
"United Kingdom" = "2 UK infantry"
"North Sea" = "2 UK transport, 1 UK battleship"
"Baltic Sea" = "1 Germany transport, 1 Germany armor"
Germany = "1 Germany infantry"
"""


def pieces(state):
    units = Counter((name, u.owner, u.kind) for name, stack in state.units.items() for u in stack)
    return units, state.owners, state.cash


def steps(past, part):
    return [moment for moment in past.timeline.moments if moment.part is part]


def force_at(past, moment, region):
    return force_in(evolve(past.game, state=past.position(moment)), region)


def as_in_an_old_save(game):
    return evolve(game, record=[evolve(entry, changes=None) for entry in game.record])


def whole(state):
    """All but what the history takes from events: the battle, the purchase, and how units moved."""
    units = {r: list(map(patches.shown, us)) for r, us in state.units.items()}
    return evolve(state, units=units, battle=None, agenda=(), purchases=()), control.figures(state)


@pytest.fixture
def truth(monkeypatch):
    """The true position at each turn's start and battle's end, by the event that tells of it."""
    found, tell = {}, Play.tell

    def watching(play, event):
        if event.kind in (EventKind.TURN, EventKind.RESULT):
            found[id(event)] = event, play.state.copy()
        tell(play, event)

    monkeypatch.setattr(Play, "tell", watching)
    return found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", PACKS, ids="+".join)
def test_every_order_turn_and_battle_of_a_loaded_game_is_as_it_was(truth, monkeypatch, rules, seed):
    reached, play = {}, War.play

    def playing(game, *order):
        events = play(game, *order)
        reached[len(game.record)] = game.state
        return events

    monkeypatch.setattr(War, "play", playing)
    game = play_unchecked(Scenario(seed=seed, rules=rules), seed, rounds=ROUNDS)
    events = [event for entry in game.record for event in entry.events]
    past = Past(reloaded(game))
    turns, battles = steps(past, Part.TURN), steps(past, Part.BATTLE)
    starts = past.timeline.starts
    after = {starts[n]: reached[n] for n in sorted(reached) if n <= len(game.record)}
    assert len(turns) >= 5 and battles and len(after) > 50
    for at, state in after.items():
        assert whole(past.position(Moment(Part.ORDERS, 0, "", at))) == whole(state), events[at - 1]
    for moment in turns + battles:
        # An order may go on a little after its last event.
        state = after.get(moment.at) or truth[id(events[moment.at - 1])][1]
        assert whole(past.position(moment)) == whole(state), moment


def test_each_battle_is_as_it_was_though_one_order_fights_them_all(truth):
    game = game_from('rules = ["special"]\nseed = 3\npower = "Germany"\nphase = "combat-move"')
    for route in ("Western Europe > Spain", "Eastern Europe > Karelia", "Ukraine > Caucasus"):
        give(game, f"move 1 armor: {route}")
    events = [event for entry in give(game, "end turn").record for event in entry.events]
    past = Past(reloaded(game))
    battles = steps(past, Part.BATTLE)
    assert len(battles) >= 2
    for moment in battles:
        assert whole(past.position(moment)) == whole(truth[id(events[moment.at - 1])][1])
    armies = [u.owner for moment in battles for u in past.position(moment).at("Spain")]
    assert set(armies) - set(game.state.board.powers)


@pytest.mark.parametrize(("seed", "rules"), [(2, ()), (5, ("classic.low-luck", "nuclear"))])
def test_an_old_saves_pieces_are_found_from_its_events(truth, seed, rules):
    game = play_unchecked(Scenario(seed=seed, rules=rules), seed, rounds=2)
    events = [event for entry in game.record for event in entry.events]
    past = Past(reloaded(as_in_an_old_save(game)))
    turns, battles = steps(past, Part.TURN), steps(past, Part.BATTLE)
    assert len(turns) > 10 and len(battles) > 10
    for moment in turns + battles:
        _, state = truth[id(events[moment.at - 1])]
        assert pieces(past.position(moment)) == pieces(state), moment
    for turn in turns[1:]:
        ending = past.timeline.moments[past.timeline.moments.index(turn) - 1]
        assert pieces(past.position(ending)) == pieces(past.position(turn))


def test_an_old_save_that_is_played_on_is_exact_from_its_next_turn():
    old = as_in_an_old_save(game_from(ATTACK))
    games = [give(game, "end turn", "advance placement") for game in (old, game_from(ATTACK))]
    mixed, new = (Past(reloaded(game)) for game in games)
    for moment in new.timeline.moments:
        view = whole if moment.power == "Germany" else pieces
        assert view(mixed.position(moment)) == view(new.position(moment))


@pytest.mark.parametrize("saved", [reloaded, as_in_an_old_save])
def test_troops_wait_aboard_for_the_sea_battle_though_one_order_fights_it_all(saved):
    past = Past(saved(game_from(LANDING)))
    moves, (sea, land) = steps(past, Part.ORDERS)[0], steps(past, Part.BATTLE)
    assert force_at(past, moves, "North Sea") == "1 UK transport"
    assert "2 UK infantry, 1 UK transport" in force_at(past, moves, "Baltic Sea")
    assert force_at(past, sea, "Baltic Sea") == "1 UK transport, 1 UK battleship"
    assert past.position(sea).owners["Germany"] == "Germany"
    assert force_at(past, land, "Germany") == "2 UK infantry, 1 UK complex"


def test_old_orders_are_never_read():
    game = game_from(LANDING)
    before = [pieces(Past(game).position(m)) for m in Past(game).timeline.moments]
    game.record[:] = [evolve(entry, order="no longer an order") for entry in game.record]
    assert [pieces(Past(game).position(m)) for m in Past(game).timeline.moments] == before


def test_a_unit_of_a_rule_switched_on_after_the_checkpoint_is_shown():
    game = game_from("cash = { USSR = 90 }")
    give(game, "rules nuclear", "edit tech USSR: nuclear-labs", "advance purchase", "buy 1 lab")
    give(game, "advance placement", "place 1 lab: Russia", "end turn", "rules -nuclear", "end turn")
    # Without the edit's position, the lab is known only from its events and the next turn.
    game.record[2] = evolve(game.record[2], checkpoint=None)
    past = Past(reloaded(as_in_an_old_save(game)))
    built, lost = steps(past, Part.ORDERS)[-2:]
    assert "1 USSR lab" in force_at(past, built, "Russia")
    assert "lab" not in force_at(past, lost, "Russia")


def test_an_edit_is_a_step_and_later_steps_build_on_it():
    game = give(game_from(ATTACK), "edit units India: 9 UK armor", "end turn")
    past = Past(reloaded(game))
    assert len(steps(past, Part.TURN)) == 2
    assert "9 UK armor" not in force_at(past, steps(past, Part.ORDERS)[0], "India")
    for part in (Part.EDIT, Part.BATTLE):
        assert force_at(past, steps(past, part)[0], "India") == "9 UK armor"
    assert "9 UK armor" not in force_in(branch(past, steps(past, Part.TURN)[0], "B"), "India")


def test_a_roll_taken_back_leaves_only_its_edit():
    game = give(game_from(ATTACK), "end turn", "edit roll")
    past = Past(game)
    assert [m.part for m in past.timeline.moments] == [Part.TURN, Part.ORDERS, Part.EDIT, Part.NOW]
    assert pieces(past.position(steps(past, Part.EDIT)[0])) == pieces(game.state)
    assert luck(Past(give(game, "end turn")).timeline, ["USSR"])["USSR"].dice == 3
    assert "is taken back" in log_text(game)


@pytest.mark.parametrize(
    "damage",
    [
        {"checkpoint": {"round": "x"}},
        {"changes": ["x"]},
        {"changes": [{"at": 1, "patch": {"cash": None}}]},
        {"changes": [{"at": 1, "patch": {"units": {"Russia": {"USSR tank": [{"id": [1]}]}}}}]},
    ],
)
def test_a_damaged_turn_says_so_and_spoils_no_other(damage):
    game = give(game_from(ATTACK), "end turn", "advance noncombat-move")
    sound = Past(give(game, "move 1 armor: Germany > Eastern Europe", "end turn", "end turn"))
    index = 2 if "checkpoint" in damage else 4
    game.record[index] = evolve(game.record[index], **damage)
    past = Past(reloaded(game))
    for moment in steps(past, Part.ORDERS):
        if moment.power == "Germany":
            with pytest.raises(BadFile, match="record of this turn is damaged"):
                past.position(moment)
        else:
            assert past.position(moment) == sound.position(moment)


def test_an_old_saves_damaged_record_is_worked_round():
    game = as_in_an_old_save(give(game_from(ATTACK), "end turn", "end turn"))
    sound = Past(game)
    entry = game.record[2]
    strange = Event(EventKind.CAPTURED, "Mars falls.", "Venus", "Mars")
    game.record[2] = evolve(entry, checkpoint={"round": "x"}, events=(*entry.events, strange))
    past = Past(game)
    turn = steps(past, Part.TURN)[1]
    assert pieces(past.position(turn)) == pieces(sound.position(steps(sound, Part.TURN)[1]))
    assert all(past.position(moment) for moment in past.timeline.moments)
    with pytest.raises(Refusal, match="cannot be read"):
        branch(past, turn, "B")


def test_a_branch_has_the_record_up_to_its_turn_and_dice_of_its_own():
    game = give(game_from(ATTACK), "advance noncombat-move", "advance purchase", "buy 1 armor")
    game.seats["UK"] = Seat("Sam")
    before, past = game.fork(), Past(game)
    new = branch(past, steps(past, Part.TURN)[1], "Second try")
    assert (new.name, new.seats) == ("Second try", game.seats)
    assert (new.state.power, new.state.phase) == ("Germany", "research")
    assert new.dice.seed != game.dice.seed and not new.dice.scripts
    assert new.record[:-1] == game.record[:3]
    assert [event.text for event in new.record[-1].events[-2:]] == [
        "Round 1: Germany.",
        "Research.",
    ]
    assert len(Past(reloaded(give(new, "end turn"))).timeline.turns) == 3
    assert game == before


def test_the_log_is_exported_beside_any_older_one(saves_folder):
    game = give(game_from(ATTACK), "end turn")
    game.name = "../Zoë's war"
    first, second = export_log(game), export_log(game)
    assert sorted(saves_folder.iterdir()) == [second, first]
    assert (first.name, second.name) == ("zoes-war-log.txt", "zoes-war-log-2.txt")
    assert (text := first.read_text(encoding="utf-8")) == log_text(game)
    assert "Round 1: USSR\n=============\nCombat move\n  USSR moves 3 infantry" in text
    assert "\n    USSR infantry at 1: 1 1 1 (3 hits).\n" in text
    assert "Research" not in text


def test_an_export_that_fails_says_why(saves_folder):
    saves_folder.write_text("a file, where the folder should be")
    with pytest.raises(BadFile, match="saves"):
        export_log(game_from(ATTACK))


def test_fortunes_are_taken_at_the_start_after_each_round_and_now():
    assert len(round_totals(Past(game_from("")))) == 1
    start, first, now = round_totals(Past(give(game_from(ATTACK), *["end turn"] * 7)))
    assert (start.played, first.played, now.played) == (0, 1, 1.4)
    assert (start.income["USSR"], first.income["USSR"]) == (24, 27)
    assert start.army["Germany"] - first.army["Germany"] == 6


@pytest.mark.parametrize(
    ("throw", "hits", "dice", "expected"),
    [
        (Throw("UK", 3, "armor", 3, faces=(1, 3, 4)), 2, 3, 1.5),
        (Throw("UK", 4, "armor", 3, counted=3), 3, 4, 2),
        (Throw("UK", 1, "low luck 15", 3, sure=2, faces=(6,)), 0, 1, 0.5),
        (Throw("UK", 1, "low luck 15", 3, sure=2, counted=1), 1, 1, 0.5),
        (Throw("UK", 0, "low luck 12", 0, sure=2), 0, 0, 0),
        (Throw("UK", 2, "bomber", faces=(5, 6)), 0, 0, 0),
    ],
)
def test_luck_counts_only_dice_that_could_hit_or_miss(throw, hits, dice, expected):
    rolled = Luck()
    rolled.add(throw, 1)
    assert (rolled.hits, rolled.dice, rolled.expected) == (hits, dice, expected)


@pytest.mark.parametrize(
    ("hits", "dice", "verdict"),
    [
        (5, 10, "about as expected"),
        (8, 10, "lucky: 1 game in 18"),
        (0, 10, "very unlucky: 1 game in 1,024"),
        (20, 20, "very lucky: under 1 game in 10,000"),
        (320, 600, "lucky: 1 game in 18"),
    ],
)
def test_how_unusual_luck_is(hits, dice, verdict):
    rolled = Luck(hits, Counter({0.5: dice}))
    tail = sum(comb(dice, n) for n in range(min(hits, dice - hits) + 1)) / 2**dice
    assert rolled.rarity == pytest.approx(tail, rel=0.01)
    assert rolled.verdict == verdict
