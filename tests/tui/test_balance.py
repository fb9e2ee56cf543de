"""The balance report, from a rule's card."""

import asyncio
import multiprocessing

import pytest
from attrs import evolve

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


async def test_escape_stops_and_reports(monkeypatch):
    plan_for = question.plan_for
    monkeypatch.setattr(
        question, "plan_for", lambda *given: evolve(plan_for(*given), games=9999, rounds=1)
    )
    async with playing('phase = "combat-move"', size=(80, 24)) as player, asyncio.timeout(60):
        await player.press("h", "b")
        assert player.on == "BalanceDialog"
        while not any(player.sees(f" {n} of 19998 played") for n in range(6, 200)):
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
        assert player.on == "RulePicker"
