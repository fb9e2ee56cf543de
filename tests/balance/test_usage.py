"""Whether a rule came into play, in scripted positions and in the computer's games."""

import pytest
from attrs import evolve

from axisgame.balance.plan import Job
from axisgame.balance.playing import Table
from axisgame.balance.rule_parts import parts_by_rule
from axisgame.balance.terminal import planned
from axisgame.balance.usage import Stride, Usage
from axisgame.engine.view import view
from axisgame.notation import script
from axisgame.notation.orders import read_order
from tests.support import game_from


def watch(rule, scenario, *orders, trials=()):
    game = game_from(f'rules = ["{rule}"]\nseed = 1\n{scenario}')
    state, dice = game.state, game.dice
    usage = Usage(state.rules, parts_by_rule(state.board, state.rules, [rule]))
    reached = [(evolve(state, rules=usage.rules), dice.copy())]

    def see(action, after, events):
        usage.see(Stride(*reached[-1], action, after, events, dice.copy()))
        reached.append((after, dice.copy()))

    for text in trials:
        view(reached[0][0], state.power).allows(read_order(state, text))
    for text in orders:
        script.carry_out(reached[-1][0], read_order(reached[-1][0], text), dice, see)
    return "used" if rule in usage.used else "indirect" if rule in usage.indirect else "never"


SHOPPING = 'phase = "purchase"'
MOVING = 'phase = "combat-move"'
ATTACK = "move 3 infantry: Karelia > Ukraine"
BLOCKED_PORT = """power = "UK"\nphase = "purchase"\n[units]\n"North Sea" = "1 Germany submarine" """


@pytest.mark.parametrize(
    ("rule", "scenario", "orders", "expected"),
    [
        ("special.artillery", SHOPPING, ["buy 1 artillery"], "used"),
        ("special.artillery", SHOPPING, ["buy 1 armor", "end turn"], "never"),
        ("classic.low-luck", MOVING, [ATTACK, "advance noncombat-move"], "used"),
        ("classic.low-luck", MOVING, ["end turn"], "never"),
        ("special.liberty-ships", f'power = "USA"\n{SHOPPING}', ["buy 1 transport"], "used"),
        ("special.liberty-ships", f'power = "UK"\n{SHOPPING}', ["buy 1 transport"], "never"),
        ("classic.axis-advantage", "", [], "used"),
        ("anniversary.research", 'map = "anniversary-1941"', ["research 1"], "used"),
        ("anniversary.research", 'map = "anniversary-1941"', ["end turn"], "never"),
        (
            "classic.naval-occupation",
            BLOCKED_PORT,
            ["buy 1 submarine", "advance placement", "place 1 submarine: North Sea"],
            "used",
        ),
    ],
)
def test_scripted(rule, scenario, orders, expected):
    assert watch(rule, scenario, *orders) == expected


def test_a_hook_that_acts_only_in_a_trial_is_no_use():
    battle = f'{MOVING}\norders = """\n{ATTACK}\nadvance combat\n"""'
    assert (
        watch("classic.low-luck", battle, "losses USSR: armor", trials=["fight Ukraine"]) == "never"
    )


def test_a_veto_is_indirect():
    assert watch("classic.russia-restricted", MOVING, "end turn", trials=[ATTACK]) == "indirect"


def test_an_offer_that_is_declined_is_indirect():
    scenario = f"{MOVING}\ndice = {{ USSR = [6, 6, 6, 1], Germany = [6] }}"
    found = watch("special.defender-retreat", scenario, ATTACK, "advance noncombat-move")
    assert found == "indirect"


@pytest.mark.parametrize("pack", ["special", "nuclear"])
def test_watching_changes_no_game(pack):
    plan = planned("classic", [pack], None, False, 1, 2, 1, None)
    watched = Table(plan).play(Job(1))
    unwatched = Table(evolve(plan, control=plan.trial)).play(Job(1))
    assert not watched.fault
    assert evolve(watched, used=frozenset(), indirect=frozenset()) == unwatched
