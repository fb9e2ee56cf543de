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
from axisgame.core.refusal import Refusal
from axisgame.model import names, phrases
from axisgame.model.picks import read_force, read_kinds, read_picks
from axisgame.model.state import State
from axisgame.notation.scenario import DEFAULT_MAP, Scenario
from axisgame.odds.forecast import Odds, odds_at
from axisgame.odds.matchup import Matchup, is_naval, staged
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
    as_json: Annotated[bool, typer.Option("--json", help="Print the odds as JSON.")] = False,
) -> None:
    """The odds of a battle that is fought to its end."""
    choice = Selection.of_options(rules, settings)
    state = opening.start(Scenario(map=map_, rules=choice.rules, set=dict(choice.set))).state
    ours, theirs = _forces(state, attackers, defenders)
    advances, orders = {}, {}
    for side, force, tech, losses in (
        ("attacker", ours, attacker_tech, attacker_losses),
        ("defender", theirs, defender_tech, defender_losses),
    ):
        with under(f"--{side}-tech"):
            held = tuple(names.advance(state.rules, name) for name in comma_items(tech))
        with under(f"--{side}-losses"):
            order = read_kinds(state.rules, ",".join(losses or ()))
        for tally in force:
            advances[tally.owner], orders[tally.owner] = held, order
    matchup = Matchup(ours, theirs, is_naval(state, ours, theirs), advances, orders, landing)
    with under("--at"):
        place = names.region(state.board, at) if at else ""
    with under(""):
        stage, region = staged(state, matchup, place)
        if place not in ("", region):
            raise Refusal(f"These forces cannot meet in {place}. Give --at another region.")
        # Importing numpy is no part of the calculation.
        import_module("axisgame.odds.exact")
        start = time.perf_counter()
        found = odds_at(stage, region, keep_land=keep_land)
        seconds = time.perf_counter() - start
        if found is None:
            raise Refusal("These forces would fight no battle.")
    forces = {
        "attackers": phrases.spelled(state.rules, ours),
        "defenders": phrases.spelled(state.rules, theirs),
    }
    if as_json:
        data = forces | {"at_sea": matchup.at_sea} | asdict(found) | {"seconds": seconds}
        print(json.dumps(data, indent=1))
    else:
        print(f"{'At sea' if matchup.at_sea else 'On land'}: {' against '.join(forces.values())}")
        print("", *_lines(found, matchup.at_sea), sep="\n")


def _forces(state: State, attackers: str, defenders: str) -> tuple[tuple[Tally, ...], ...]:
    """Units with no power named go to those named, or else to the plainest enemies."""
    choices = []
    for what, text in (("attackers", attackers), ("defenders", defenders)):
        with under(what):
            picks = read_picks(state.board, state.rules, text)
            if tagged := [pick for pick in picks if pick.tags]:
                raise Refusal(f"leave out ({', '.join(tagged[0].tags)}); all units are fresh.")
        named = [pick.owner for pick in picks if pick.owner][:1]
        powers = named or state.board.powers
        choices.append([tuple(read_force(state.board, state.rules, text, p)) for p in powers])

    def oddness(pair: tuple[tuple[Tally, ...], ...]) -> tuple[int, ...]:
        ours, theirs = pair
        return (
            state.allied(ours[0].owner, theirs[0].owner),
            sum(_favours(state, tally.owner, tally.kind) for tally in ours + theirs),
            sum(_favours(state, force[0].owner) for force in pair),
        )

    return min(product(*choices), key=oddness)


def _favours(state: State, power: str, kind: str = "") -> int:
    """How many changes, to this kind or to any, apply to a power and not to all."""
    return sum(
        power in change.powers or change.advance in state.tech[power]
        for change in state.rules.changes
        if not kind or change.touches(state.rules.kinds[kind])
    )


def _lines(found: Odds, at_sea: bool) -> Sequence[str]:
    rows = [
        ("Attacker wins", f"{found.attacker_wins:.2%}"),
        *([] if at_sea else [("  and captures", f"{found.captures:.2%}")]),
        ("Defender wins", f"{found.defender_wins:.2%}"),
        ("Both destroyed", f"{found.both_destroyed:.2%}"),
        ("Attacker's losses", f"{found.attacker_losses:.2f}"),
        ("Defender's losses", f"{found.defender_losses:.2f}"),
        ("Swing, in IPCs", f"{found.swing:+z.2f}"),
    ]
    sampled = f"Sampled from {found.trials} battles: ±{100 * found.margin:.1f} points, at 95%."
    how = "Exact." if found.exact else sampled
    how += f" With {phrases.listed(found.rules)}." if found.rules else ""
    return [*(f"{label:<18}{value:>9}" for label, value in rows), "", how]
