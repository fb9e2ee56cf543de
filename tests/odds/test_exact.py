"""Exact odds against known values and a recurrence that shares no code with them."""

import random
import subprocess
import sys

import pytest

from axisgame.core.refusal import Refusal
from axisgame.model.picks import read_force
from axisgame.odds.forecast import MOST_UNITS, forget, odds_at
from axisgame.odds.matchup import Matchup, is_naval, staged
from axisgame.odds.rounds import Fight
from tests.odds.recurrence import TABLE, attacker_wins, spelled
from tests.support import game_from


@pytest.fixture(scope="module")
def stage():
    state = game_from("").state

    def stage(attackers, defenders):
        ours = tuple(read_force(state.board, state.rules, attackers, "Germany"))
        theirs = tuple(read_force(state.board, state.rules, defenders, "UK"))
        return staged(state, Matchup(ours, theirs, is_naval(state, ours, theirs)))

    return stage


@pytest.mark.parametrize(("attackers", "defenders", "wins"), TABLE)
def test_the_table(stage, attackers, defenders, wins):
    odds = odds_at(*stage(spelled(attackers), spelled(defenders)))
    assert odds.attacker_wins == pytest.approx(wins, abs=1e-9)
    assert odds.attacker_wins + odds.defender_wins + odds.both_destroyed == pytest.approx(1, 1e-9)
    assert (odds.exact, odds.margin) == (True, 0)


def test_the_recurrence_agrees(stage):
    rng = random.Random(1)
    for _ in range(30):
        ours, theirs = ([rng.randint(kind == 0, 5) for kind in range(4)] for _ in range(2))
        odds = odds_at(*stage(spelled(ours), spelled(theirs)))
        assert odds.attacker_wins == pytest.approx(attacker_wins(ours, theirs), abs=1e-11)


def test_the_two_solvers_agree(stage, monkeypatch):
    battle = stage(
        "7 infantry, 2 armor, 1 bomber, 1 battleship", "9 infantry, 2 fighters, 1 aa-gun"
    )
    simple = odds_at(*battle)
    forget()
    monkeypatch.setattr(Fight, "is_unconfined", lambda fight: False)
    general = odds_at(*battle)
    assert general is not simple
    assert general.attacker_survivors == pytest.approx(simple.attacker_survivors, abs=1e-12)
    assert general.defender_survivors == pytest.approx(simple.defender_survivors, abs=1e-12)


def test_a_duel_worked_out_on_paper(stage):
    # Of 36 throws, 4 win, 10 lose and 2 destroy both.
    odds = odds_at(*stage("1 infantry", "1 infantry"))
    assert odds.attacker_survivors == pytest.approx((12 / 16, 4 / 16))
    assert odds.defender_survivors == pytest.approx((6 / 16, 10 / 16))
    assert (odds.both_destroyed, odds.captures) == pytest.approx((2 / 16, 4 / 16))
    assert (odds.attacker_losses, odds.swing) == pytest.approx((12 / 16, 3 * (6 - 12) / 16))


def test_a_submarine_strikes_first_and_sinks_the_cargo(stage):
    # It hits on 2/6, and is hit on 4/6 x 1/6.
    odds = odds_at(*stage("1 submarine", "1 transport, 2 infantry"))
    assert (odds.attacker_wins, odds.both_destroyed) == pytest.approx((3 / 4, 0))
    assert odds.swing == pytest.approx(3 / 4 * 14 - 1 / 4 * 8)


def test_a_submarine_cannot_hit_aircraft(stage):
    odds = odds_at(*stage("1 fighter", "3 submarines"))
    assert (odds.attacker_wins, odds.attacker_losses) == pytest.approx((1, 0))


def test_aircraft_clear_a_territory_but_do_not_capture_it(stage):
    odds = odds_at(*stage("3 fighters", "1 infantry"))
    assert odds.attacker_wins > 0.9 and odds.captures == 0


def test_a_battle_past_the_limit_is_refused(stage):
    with pytest.raises(Refusal, match=f"up to {MOST_UNITS} units a side"):
        stage(f"{MOST_UNITS + 1} infantry", "1 infantry")


def test_numpy_waits_for_a_calculation():
    code = "import sys, axisgame.odds.command; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
