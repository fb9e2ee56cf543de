"""The arithmetic and the wording, on made-up games."""

import csv
import io

import pytest
from attrs import evolve
from rich.console import Console

from axisgame.balance import data
from axisgame.balance.page import page
from axisgame.balance.playing import Outcome
from axisgame.balance.report import Report
from axisgame.balance.terminal import planned
from axisgame.balance.verdict import sentence
from axisgame.odds.intervals import Shift, share

RULE = "special.artillery"
INCOMES = ({"Allies": 90, "Axis": 57}, {"Allies": 80, "Axis": 67})


def report_of(pairs, used=(RULE,), indirect=()):
    """Each pair is the winners with the rule and without it."""
    plan = planned("classic", [RULE], None, True, len(pairs), 25, 1, None)
    winners = (winner for pair in pairs for winner in pair)
    games = [
        Outcome(plan.job(n), 9, winner, INCOMES, frozenset(used), frozenset(indirect))
        for n, winner in enumerate(winners)
    ]
    return Report.of(plan, games, 1)


def test_wilsons_interval():
    found = share(81, 263)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_pairs_that_are_alike_narrow_the_interval():
    alike, unrelated = Shift(45, 10, 0, 45).change, Shift(25, 30, 20, 25).change
    assert alike.value == pytest.approx(unrelated.value)
    assert unrelated.low < 0 < alike.low
    assert Shift(20, 0, 0, 0).change.margin > 0.1


def test_a_real_shift_is_told():
    pairs = [("Axis", "Axis")] * 72 + [("Axis", "Allies")] * 38 + [("Allies", "Axis")] * 10
    told = sentence(report_of(pairs + [("Allies", "Allies")] * 80))
    assert told == "This rule moves the Axis from 41% to 55%, give or take 7."


def test_luck_is_not():
    pairs = [("Axis", "Allies")] * 55 + [("Allies", "Axis")] * 45
    assert sentence(report_of(pairs)) == "This rule makes no difference that 100 games can show."


def test_never_used_is_said_only_with_no_trace_of_the_rule():
    pairs = [("Axis", "Axis")] * 3
    assert "never used this rule" in sentence(report_of(pairs, used=()))
    assert "never used" not in sentence(report_of(pairs, used=(), indirect=(RULE,)))


def test_unfinished_games_are_no_wins():
    found = data.as_data(report_of([("", "Axis"), ("Axis", "Axis")]))
    assert (found["wins"], found["unfinished"]) == ({"Allies": 0, "Axis": 1}, 1)
    assert found["shares"]["Axis"]["value"] == 0.5


def test_half_a_pair_is_left_out_but_its_failure_is_not():
    whole = report_of([("Axis", "Axis")] * 2)
    broken = evolve(whole.outcomes[2], winner="", fault="=cmd()")
    report = Report.of(whole.plan, [*whole.outcomes[:2], broken], 1)
    assert (len(report.trial.games), report.interrupted, report.failures) == (1, True, [broken])
    assert list(csv.DictReader(io.StringIO(data.as_csv(report))))[-1]["fault"] == "'=cmd()"


@pytest.mark.parametrize("width", [30, 80, 120])
@pytest.mark.parametrize("games", [0, 4])
def test_the_page_fits(width, games):
    whole = report_of([("Axis", "")] * 2)
    console = Console(file=io.StringIO(), width=width)
    console.print(page(Report.of(whole.plan, whole.outcomes[:games], 1)))
    text = console.file.getvalue()
    assert "computer games" in " ".join(text.split())
    assert ("▲" in text) == bool(games)
    assert max(map(len, text.splitlines())) <= width
