"""Plays every rule case in tests/cases.

A case is a line `### name`, a scenario, and an `[expect]` table. That may hold `refused` (the
number of the order that must be refused; without it none may be), `reason` (a part of the
refusal), `round`, `power`, `phase`, `winner` ("" for none), and the tables `owners`, `cash`,
`income`, `tech`, `damage`, `permanent_damage` and `units` (all that a region holds, complexes
aside).
"""

import re
import tomllib
from pathlib import Path

import pytest

from axisgame.core.refusal import Refusal
from axisgame.engine import validation
from axisgame.notation import orders, position
from axisgame.notation.scenario import read_scenario
from axisgame.storage import opening


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for block in re.split(r"^### ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
            name, _, body = block.partition("\n")
            scenario, _, expect = body.partition("[expect]\n")
            yield pytest.param(scenario, expect, id=f"{path.stem}: {name}")


def play(game, script):
    """The number of the order that is refused, and why."""
    for number, order in enumerate(script, start=1):
        try:
            game.order(order)
        except Refusal as refusal:
            return number, refusal.reason
    return None, ""


def stack(region):
    return sorted(
        f"{count} {power} {kind}"
        for power, units in region["units"].items()
        for kind, count in units.items()
        if kind != "complex"
    )


def comparisons(expect, data):
    """What is compared, the value wanted and the value found."""
    for key, wanted in expect.items():
        if key in ("round", "power", "phase", "winner"):
            yield key, wanted, data[key] or ""
            continue
        for name, value in wanted.items():
            what = f"{key}.{name}"
            if key in ("cash", "income", "tech"):
                yield what, value, data["powers"][name][key]
            elif key == "owners":
                yield what, value, data["regions"][name]["owner"] or ""
            elif key == "units":
                yield what, sorted(filter(None, value.split(", "))), stack(data["regions"][name])
            else:
                yield what, value, data["regions"][name][key]


@pytest.mark.parametrize(("scenario", "expectation"), list(cases()))
def test_case(scenario, expectation):
    plan, expect = read_scenario(scenario), tomllib.loads(expectation)
    game = opening.start(plan)
    refused, reason = play(game, orders.lines(plan.orders))

    assert refused == expect.pop("refused", None), reason
    assert expect.pop("reason", "") in reason
    rows = list(comparisons(expect, position.as_data(game.state)))
    assert {what: found for what, _, found in rows} == {what: want for what, want, _ in rows}
    assert validation.first_fault(game.state) is None
