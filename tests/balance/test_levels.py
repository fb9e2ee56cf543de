"""`--level both`: the same games at each level, and whether their verdicts agree."""

import csv
import io
import json

import pytest

from axisgame.balance import data
from axisgame.balance.playing import Outcome
from axisgame.balance.report import Report
from axisgame.balance.terminal import planned

RULE = "special.artillery"
INCOMES = ({"Allies": 90, "Axis": 57},)


def plan_of(games, compare=True, **more):
    return planned("classic", [RULE], None, compare, games, 25, 1, ["both"], **more)


def report_of(plan, axis_wins, idle=""):
    """The Axis wins the games for which that function is true."""
    games = []
    for job in plan.jobs():
        used = frozenset([RULE] * (job.level != idle))
        games.append(Outcome(job, 9, "Axis" if axis_wins(job) else "Allies", INCOMES, used))
    return data.as_data(Report.of(plan, games, 1))


def test_a_seed_is_played_every_way_before_the_next():
    jobs = [(job.seed, job.level, job.control) for job in plan_of(2).jobs()]
    ways = [(level, control) for level in ("quick", "strong") for control in (False, True)]
    assert jobs == [(seed, *way) for seed in (1, 2) for way in ways]


@pytest.mark.parametrize(
    ("quick", "strong", "agree", "said"),
    [
        (30, 28, True, "Quick and Strong agree on the verdict. Quick: This rule moves the A"),
        (0, 0, True, "Quick and Strong agree on the verdict. Quick: This rule makes no"),
        (12, 50, True, "though their figures differ by more than luck."),
        (30, 0, False, "The verdict differs between Quick and Strong, by more than luck."),
        (30, -30, False, "The verdict differs between Quick and Strong, by more than luck."),
        (8, 4, False, "though luck could explain that."),
    ],
)
def test_a_comparison_says_whether_the_levels_agree(quick, strong, agree, said):
    gained = {"quick": quick, "strong": strong}
    found = report_of(plan_of(100), lambda j: j.seed <= 40 + gained[j.level] * (not j.control))
    assert found["verdicts"]["agree"] == agree
    assert said in found["sentence"]
    assert found["wins"]["Axis"] == 40 + quick
    assert found["by_level"]["strong"]["wins"]["Axis"] == 40 + strong


def test_a_rule_that_only_one_level_uses_is_a_difference():
    found = report_of(plan_of(10), lambda job: job.seed % 2, idle="quick")
    assert "since only one uses" in found["sentence"]
    assert found["verdicts"] == {"agree": False, "beyond_luck": False}


@pytest.mark.parametrize(("strong", "agree"), [(75, True), (50, False), (20, False)])
def test_without_a_comparison_the_verdict_is_who_wins(strong, agree):
    wins = {"quick": 70, "strong": strong}
    found = report_of(plan_of(100, compare=False), lambda job: job.seed <= wins[job.level])
    assert found["verdicts"]["agree"] == agree


@pytest.mark.parametrize(("strong", "agree"), [(6, True), (18, False)])
def test_sweeps_agree_if_their_ranges_overlap(strong, agree):
    even = {"quick": 6, "strong": strong}
    plan = plan_of(40, compare=False, sweep="bid")
    found = report_of(plan, lambda job: job.value - even[job.level] > job.seed % 13 - 6.5)
    assert found["verdicts"] == {"agree": agree, "beyond_luck": not agree}


def test_the_command_plays_at_each_level(axisgame, tmp_path):
    options = ["simulate", "--map=eastern-front", "--games=1", "--rounds=1", "--cores=1"]
    status, out, _ = axisgame(*options, "--level=both", "--json", f"--csv={tmp_path / 'g.csv'}")
    found, rows = json.loads(out), csv.DictReader(io.StringIO((tmp_path / "g.csv").read_text()))
    assert (status, found["verdicts"]) == (0, None)
    assert [row["level"] for row in rows] == ["quick", "strong"]
    for level, part in found["by_level"].items():
        alone = json.loads(axisgame(*options, f"--level={level}", "--json")[1])
        assert part | {"seconds": 0} == alone | {"seconds": 0}
    assert "Strong: No game was won" in axisgame(*options, "--level=both")[1]


@pytest.mark.parametrize("levels", ["Axis=both", "both,Axis=strong"])
def test_both_is_for_every_side(axisgame, levels):
    status, _, err = axisgame("simulate", "--level", levels)
    assert status == 2
    assert "is for every side" in err
