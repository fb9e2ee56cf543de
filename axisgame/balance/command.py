"""`axisgame simulate`. Every command imports this, so the bots are imported only when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from axisgame.balance import GAMES, MOST_GAMES, ROUNDS, SEED
from axisgame.notation.scenario import DEFAULT_MAP

Listed = list[str] | None


def simulate(
    rules: Annotated[Listed, typer.Option(help="House rules, as for a new game.")] = None,
    settings: Annotated[
        Listed, typer.Option("--set", help="RULE.PARAMETER=VALUE; may be repeated.")
    ] = None,
    map_: Annotated[str, typer.Option("--map", help="A map's name, or its file.")] = DEFAULT_MAP,
    games: Annotated[
        int | None, typer.Option(help=f"How many games to play.  [default: {GAMES}]")
    ] = None,
    seconds: Annotated[
        int | None, typer.Option(help="How long to spend, in place of a number of games.")
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT", help="Find where the sides are even: bid, or RULE.PARAMETER=LOW..HIGH."
        ),
    ] = None,
    rounds: Annotated[int, typer.Option(help="A game is unfinished after so many.")] = ROUNDS,
    seed: Annotated[int, typer.Option(help="Of the first game; the rest count on.")] = SEED,
    compare: Annotated[
        bool, typer.Option("--compare", help="Play the same seeds without the rules too.")
    ] = False,
    levels: Annotated[
        Listed, typer.Option("--level", help="quick, strong or both; or for one side, Axis=strong.")
    ] = None,
    cores: Annotated[int | None, typer.Option(help="How many to use.  [default: all]")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each game; - prints them.")
    ] = None,
) -> None:
    """Have the computer play itself, and report the balance."""
    from axisgame.balance import terminal

    if games is None:
        games = GAMES if seconds is None else MOST_GAMES
    plan = terminal.planned(
        map_, rules, settings, compare, games, rounds, seed, levels, seconds, sweep
    )
    raise typer.Exit(terminal.run(plan, cores, as_json, csv))
