"""`axisgame odds`."""

import json
import time
from collections.abc import Sequence
from importlib import import_module
from itertools import product
from typing import Annotated

import typer
from attrs import asdict

from axisgame.core.events import Tally
from axisgame.core.reading import under
from axisgame.core.refusal import BadFile, Refusal
from axisgame.model import names, phrases
from axisgame.model.picks import read_force, read_kinds, read_picks
from axisgame.model.state import State
from axisgame.notation.scenario import DEFAULT_MAP, Scenario
from axisgame.odds.forecast import Odds, odds_at
from axisgame.odds.matchup import Matchup, is_naval, staged
from axisgame.odds.plan import MOST_ROUNDS, Plan
from axisgame.rules.selection import Selection, comma_items
from axisgame.storage import opening

Listed = list[str] | None


def odds(
    attackers: Annotated[str, typer.Argument(help='Such as "6 infantry, 2 armor", or "6i 2a".')],
    defenders: Annotated[str, typer.Argument(help='Such as "5 infantry, 1 UK fighter".')],
    rules: Annotated[Listed, typer.Option(help="House rules, as for a new game.")] = None,
    settings: Annotated[
        Listed, typer.Option("--set", help="RULE.PARAMETER=VALUE; may be repeated.")
    ] = None,
    map_: Annotated[str, typer.Option("--map", help="The map, for its powers.")] = DEFAULT_MAP,
    attacker_tech: Annotated[Listed, typer.Option(help="Advances, with commas.")] = None,
    defender_tech: Annotated[Listed, typer.Option(help="Advances, with commas.")] = None,
    attacker_losses: Annotated[
        Listed, typer.Option(help="Kinds of unit, first lost to last.")
    ] = None,
    defender_losses: Annotated[
        Listed, typer.Option(help="Kinds of unit, first lost to last.")
    ] = None,
    keep_land: Annotated[
        bool, typer.Option("--keep-land", help="The attacker loses one land unit last.")
    ] = False,
    at: Annotated[str, typer.Option(help="The region, for rules that depend on it.")] = "",
    landing: Annotated[
        bool, typer.Option("--landing", help="The attacking troops come from the sea.")
    ] = False,
    retreat_after: Annotated[
        int | None, typer.Option(metavar="N", help="The attacker retreats after N rounds.")
    ] = None,
    retreat_aircraft: Annotated[
        bool,
        typer.Option("--retreat-aircraft", help="It retreats when only aircraft are left."),
    ] = False,
    second_wave: Annotated[
        str | None, typer.Option(metavar="UNITS", help="An ally's attack on whatever is left.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the odds as JSON.")] = False,
) -> None:
    """The odds of a battle that is fought to its end, or by a plan."""
    if retreat_after is not None and not 1 <= retreat_after <= MOST_ROUNDS:
        raise BadFile(f"--retreat-after: give a number of rounds from 1 to {MOST_ROUNDS}.")
    choice = Selection.of_options(rules, settings)
    state = opening.start(Scenario(map=map_, rules=choice.rules, set=dict(choice.set))).state
    ours, theirs, wave = _forces(state, attackers, defenders, second_wave)
    plan = Plan(retreat_after or 0, retreat_aircraft, wave)
    advances, orders = {}, {}
    for side, force, tech, losses in (
        ("attacker", ours + wave, attacker_tech, attacker_losses),
        ("defender", theirs, defender_tech, defender_losses),
    ):
        with under(f"--{side}-tech"):
            held = tuple(names.advance(state.rules, name) for name in comma_items(tech))
        with under(f"--{side}-losses"):
            order = read_kinds(state.rules, ",".join(losses or ()))
        for tally in force:
            advances[tally.owner], orders[tally.owner] = held, order
    at_sea = is_naval(state, ours, theirs)
    matchup = Matchup(ours, theirs, at_sea, advances, orders, landing, plan.retreats)
    with under("--at"):
        place = names.region(state.board, at) if at else ""
    with under(""):
        stage, region = staged(state, matchup, place)
        if place not in ("", region):
            raise Refusal(f"These forces cannot meet in {place}. Give --at another region.")
        # Importing numpy is no part of the calculation.
        import_module("axisgame.odds.exact")
        start = time.perf_counter()
        found = odds_at(stage, region, keep_land=keep_land, plan=plan)
        seconds = time.perf_counter() - start
        if found is None:
            raise Refusal("These forces would fight no battle.")
    forces = {
        "attackers": phrases.spelled(state.rules, ours),
        "defenders": phrases.spelled(state.rules, theirs),
    }
    if as_json:
        planned = {
            "retreat_after": retreat_after,
            "retreat_aircraft": retreat_aircraft,
            "second_wave": phrases.spelled(state.rules, wave) if wave else None,
        }
        data = forces | {"at_sea": at_sea, "plan": planned} | asdict(found) | {"seconds": seconds}
        print(json.dumps(data, indent=1))
    else:
        print(f"{'At sea' if at_sea else 'On land'}: {' against '.join(forces.values())}")
        if wave:
            print(f"Second wave: {phrases.spelled(state.rules, wave)}")
        if plan.retreats:
            print(f"The attacker retreats {plan.retreat_in_words()}, if it can.")
        print("", *_lines(found, at_sea, plan), sep="\n")


def _forces(
    state: State, attackers: str, defenders: str, wave: str | None
) -> tuple[tuple[Tally, ...], ...]:
    """Units with no power named go to those named, or else to the plainest enemies and allies."""
    choices = [_choices(state, "attackers", attackers), _choices(state, "defenders", defenders)]
    choices.append([()] if wave is None else _choices(state, "--second-wave", wave))

    def oddness(forces: tuple[tuple[Tally, ...], ...]) -> tuple[int, ...]:
        ours, theirs, later = forces
        power = ours[0].owner
        return (
            state.allied(power, theirs[0].owner),
            any(not state.allied(power, tally.owner) for tally in later),
            any(power == tally.owner for tally in later),
            sum(_favours(state, tally.owner, tally.kind) for tally in ours + theirs + later),
            sum(_favours(state, force[0].owner) for force in forces if force),
        )

    return min(product(*choices), key=oddness)


def _choices(state: State, what: str, text: str) -> list[tuple[Tally, ...]]:
    """The force as that of each power that it could belong to."""
    with under(what):
        picks = read_picks(state.board, state.rules, text)
        if tagged := [pick for pick in picks if pick.tags]:
            raise Refusal(f"leave out ({', '.join(tagged[0].tags)}); all units are fresh.")
    powers = [pick.owner for pick in picks if pick.owner][:1] or state.board.powers
    return [tuple(read_force(state.board, state.rules, text, power)) for power in powers]


def _favours(state: State, power: str, kind: str = "") -> int:
    """How many changes, to this kind or to any, apply to a power and not to all."""
    return sum(
        power in change.powers or change.advance in state.tech[power]
        for change in state.rules.changes
        if not kind or change.touches(state.rules.kinds[kind])
    )


def _lines(found: Odds, at_sea: bool, plan: Plan) -> Sequence[str]:
    rows = [
        ("Attacker wins", f"{found.attacker_wins:.2%}"),
        *([] if at_sea else [("  and captures", f"{found.captures:.2%}")]),
        ("Defender wins", f"{found.defender_wins:.2%}"),
        ("Both destroyed", f"{found.both_destroyed:.2%}"),
        *[("Attacker retreats", f"{found.retreats:.2%}")] * plan.retreats,
        ("Attacker's losses", f"{found.attacker_losses:.2f}"),
        ("Defender's losses", f"{found.defender_losses:.2f}"),
        ("Swing, in IPCs", f"{found.swing:+z.2f}"),
    ]
    sampled = f"Sampled from {found.trials} battles: ±{100 * found.margin:.1f} points, at 95%."
    how = "Exact." if found.exact else sampled
    how += f" With {phrases.listed(found.rules)}." if found.rules else ""
    return [*(f"{label:<18}{value:>9}" for label, value in rows), "", how]
