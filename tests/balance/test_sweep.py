"""A time to spend, and the search for the value at which the sides are even."""

import json
import random
from itertools import count
from math import exp

import pytest
from attrs import evolve

from axisgame.balance import plan as plans
from axisgame.balance.data import as_csv, as_data
from axisgame.balance.playing import Outcome, Table
from axisgame.balance.report import Report
from axisgame.balance.terminal import planned
from axisgame.balance.verdict import sentence
from axisgame.odds.even_point import even_point


def sweep(wanted, rules=None, settings=None):
    return planned("classic", rules, settings, False, 100, 1, 1, None, sweep=wanted)


def report_of(axis_wins, games=100):
    """So many wins at each of the bids 0, 10, 20, 30 and 40."""
    plan = evolve(sweep("bid=0..40"), games=games)
    outcomes = [
        Outcome(job, 5, "Axis" if number // 5 < axis_wins[number % 5] else "Allies")
        for number, job in enumerate(plan.jobs())
    ]
    return Report.of(plan, outcomes, 1)


@pytest.mark.parametrize(
    ("wins", "games", "said"),
    [
        ((10, 25, 50, 75, 90), 100, "Germany at about 20; anything from 18 to 22 fits 500"),
        ((90, 75, 50, 25, 10), 100, "at about 20; anything from 18 to 22"),
        ((2, 5, 10, 15, 25), 100, "not even with the bid for Germany from 0 to 40"),
        ((75, 85, 90, 95, 98), 100, "would have to be lower"),
        ((10, 20, 30, 40, 50), 100, "to above 40 fits"),
        ((30, 31, 29, 30, 30), 100, "No effect of the bid for Germany from 0 to 40 shows"),
        ((50, 50, 50, 50, 50), 100, "the Axis win 50% of them"),
        ((0, 0, 0, 0, 0), 100, "the Axis win 0% of them"),
        ((0, 0, 1, 3, 3), 3, "Too few to say"),
    ],
)
def test_the_verdict_claims_only_what_the_games_show(wins, games, said):
    assert said in sentence(report_of(wins, games))


def test_the_data_name_no_value_beyond_those_played():
    assert as_data(report_of((10, 25, 50, 75, 90)))["sweep"]["even"]["value"] == 20
    assert as_data(report_of((10, 20, 30, 40, 50)))["sweep"]["even"]["high"] is None
    assert as_data(report_of((30, 31, 29, 30, 30)))["sweep"]["even"] is None
    rows = as_csv(report_of((1, 1, 1, 1, 1), 1)).splitlines()
    assert [row.split(",")[-1] for row in rows] == ["value", "0", "10", "20", "30", "40"]


def test_the_range_holds_the_true_value_about_nineteen_times_in_twenty():
    dice, held = random.Random(1), 0
    for _ in range(60):
        wins = {
            bid: sum(dice.random() < 1 / (1 + exp((17 - bid) / 12)) for _ in range(20))
            for bid in range(0, 41, 10)
        }
        even = even_point({bid: (won, 20 - won) for bid, won in wins.items()})
        held += even.low <= 17 <= even.high
    assert 53 <= held < 60


def test_a_swept_bid_is_the_only_one_unless_the_table_has_others():
    def sums(plan):
        return {k: n for k, n in plan.sweep.variants[24].rules[0].settings.items() if n}

    assert sums(sweep("bid")) == {"germany": 24}
    assert sums(sweep("bid.UK")) == {"uk": 24}
    assert sums(sweep("bid", ["classic.bid"])) == {"germany": 24, "japan": 6}


def test_each_game_is_played_at_its_value_and_with_its_own_seed():
    plan = evolve(sweep("bid=0..200"), games=1, rounds=3)
    jobs = list(plan.jobs())
    assert [(job.seed, job.value) for job in jobs] == [(n + 1, 50 * n) for n in range(5)]
    poor, rich = (Table(plan).play(evolve(job, seed=1)) for job in (jobs[0], jobs[-1]))
    assert rich.incomes[-1] != poor.incomes[-1]


def test_time_ends_a_run_after_a_whole_pair_and_is_no_interruption(monkeypatch):
    plan = planned("classic", ["classic.low-luck"], None, True, 99, 1, 1, None, seconds=4)
    with monkeypatch.context() as patch:
        patch.setattr(plans.time, "perf_counter", count().__next__)
        jobs = list(plan.jobs())
    assert [(job.seed, job.control) for job in jobs] == [(1, 0), (1, 1), (2, 0), (2, 1)]
    outcomes = [Outcome(job) for job in jobs]
    assert [Report.of(plan, outcomes, spent).interrupted for spent in (3, 5)] == [True, False]


def test_the_command_sweeps(axisgame):
    options = "--sweep bid=0..1 --games 1 --seconds 600 --rounds 1 --cores 1 --json"
    status, out, err = axisgame("simulate", *options.split())
    found = json.loads(out)
    assert (status, err, found["games"], found["seconds_planned"]) == (0, "", 2, 600)
    assert [(at["value"], at["games"]) for at in found["sweep"]["values"]] == [(0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seconds 0", "--seconds is a whole number from 1"),
        ("--sweep bid=9..3", "from a lower value to a higher"),
        ("--sweep bid=0..999", "within 0 to 200"),
        ("--sweep bid=lots", "is no range"),
        ("--sweep bid.germny", "classic.bid.germany"),
        ("--sweep nuclear.labs.cost", "no number of the rules in force"),
        ("--sweep bid --rules nuclear --compare", "Give one of them"),
    ],
)
def test_a_bad_option_is_named(axisgame, options, cause):
    status, out, err = axisgame("simulate", *options.split())
    assert (status, out) == (2, "") and cause in err
