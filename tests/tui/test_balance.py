"""The balance report, from a rule's card."""

import asyncio
import multiprocessing

import pytest
from attrs import evolve

from axisgame.balance import running
from axisgame.core.refusal import BadFile
from axisgame.rules.catalogue import Catalogue
from axisgame.tui.balance import question
from tests.support import game_from
from tests.tui.player import playing


def compared(ticked, name):
    state = game_from(f"rules = {ticked!r}").state
    plan = question.plan_for(state.board, state.rules, name, Catalogue())
    return plan.on_trial, [rule.id for rule in plan.control.rules], plan.control.map


def test_the_other_rules_are_in_both_sets_of_games():
    luck, guns = "classic.low-luck", "special.artillery"
    assert compared([luck], guns) == compared([luck, guns], guns) == ([guns], [luck], "classic")
    assert compared([luck], "classic") == ([luck], [], "classic")
    assert compared(["special"], "special")[1:] == ([], "classic")
    with pytest.raises(BadFile, match="one by one"):
        compared([], "classic")


async def test_among_the_demos_a_rule_of_another_edition_is_tried_on_its_own_map():
    async with playing() as player:
        await player.press("d")
        assert player.sees("anniversary.objectives")
        await player.press("b")
        assert player.on == "BalanceQuestion"


async def ask(player):
    await player.press("h")
    while not player.sees("classic.axis-advantage"):
        await player.press("down")
    await player.press("b")


async def test_escape_stops_and_reports(monkeypatch):
    plan_for = question.plan_for
    monkeypatch.setattr(question, "plan_for", lambda *given: evolve(plan_for(*given), rounds=1))
    async with playing('phase = "combat-move"', size=(80, 24)) as player, asyncio.timeout(60):
        await ask(player)
        assert player.sees("How long?") and player.sees("[1 min]")
        await player.press("right", "enter")
        assert player.on == "BalanceDialog" and player.sees("Axis without")
        while not player.sees("Change, in points"):
            await player.pilot.pause(0.05)
        await player.press("escape")
        while not player.sees("Stopped at"):
            await player.pilot.pause(0.05)
        await player.settle()
        assert player.sees("computer games") and player.sees("Axis win") and player.sees("Income")
        while not player.sees("pgdn More"):
            await player.pilot.pause(0.05)
        assert not multiprocessing.active_children()
        await player.press("escape")
        assert player.sees("[5 min]")
        await player.press("escape")
        assert player.on == "RulePicker"


async def test_a_sweep_takes_its_range_time_and_level_from_the_question(monkeypatch):
    plans = []
    monkeypatch.setattr(running, "in_processes", lambda plan, *_: plans.append(plan) or ())
    async with playing('phase = "combat-move"', size=(80, 24)) as player, asyncio.timeout(60):
        await ask(player)
        await player.press("end", "left", "r", *"9..3", "enter")
        assert player.sees("from a lower value")
        await player.press("0", "enter")
        await player.press("l", "l")
        assert player.sees("Sweep the bid for USA, 9..30") and player.sees("[Both]")
        await player.press("enter")
        while not player.sees("Strong: No game was finished"):
            await player.pilot.pause(0.05)
    [plan] = plans
    assert (plan.seconds, plan.usual, plan.sweep.key) == (20, "both", "classic.bid.usa")
    assert list(plan.sweep.variants) == [9, 14, 19, 24, 30]
