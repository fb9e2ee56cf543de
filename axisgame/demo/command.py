"""`axisgame demo`."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from axisgame.core.refusal import BadFile
from axisgame.core.streams import on_a_terminal
from axisgame.notation import position
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.selection import Selection, listed
from axisgame.session.show import Show
from axisgame.storage.demos import Demo, Showing

_COLUMNS, _ROWS = range(80, 301), range(24, 101)


def demo(
    rules: Annotated[
        list[str],
        typer.Argument(
            help="Rules, packs, rule files or a kept choice, with commas; -ID drops one."
        ),
    ],
    settings: Annotated[
        list[str] | None, typer.Option("--set", help="RULE.PARAMETER=VALUE; may be repeated.")
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Go through them with no keys.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE.cast", help="Write the show as an asciicast.")
    ] = None,
    size: Annotated[str, typer.Option(help="The recording's columns and rows.")] = "120x40",
    as_json: Annotated[bool, typer.Option("--json", help="Print both outcomes.")] = False,
) -> None:
    """Show house rules in turn, each with it and without."""
    catalogue, choice = Catalogue(), Selection.of_options(rules, settings)
    # A file's name may have a comma in it.
    if one := _one_rule(rules, catalogue):
        choice = Selection((one,), choice.set)
    ids, values = listed(choice, catalogue)
    if not ids:
        raise BadFile("that list leaves no rule to show. `axisgame rules` lists them.")
    if as_json and record:
        raise BadFile("--json and --record do not go together. Give one of them.")
    for key in listed(Selection(set=choice.set), catalogue)[1]:
        rule = key.rpartition(".")[0]
        games = (Demo.of(catalogue[each], catalogue).opening_with for each in ids)
        if rule not in ids and not any(rule in game.state.rules.cards for game in games):
            raise BadFile(f"{key} is set, but {rule} is in none of these demos.")
    # A player's file is refused before the show begins, and not in front of the table.
    checked = (each for each in ids if as_json or catalogue[each].source)
    demos = [Demo.of(catalogue[each], catalogue, values) for each in checked]
    if as_json:
        both = [_outcomes(each) for each in demos]
        named = [{"id": each, **outcomes} for each, outcomes in zip(ids, both, strict=True)]
        print(json.dumps(both[0] if one else named, indent=1))
    elif record:
        from axisgame.demo import asciicast  # Textual is slow to import

        seconds = round(asciicast.record(Show(ids, catalogue, values), record, _size(size)))
        print(f"Wrote {record}, which plays for {seconds // 60} min {seconds % 60} s.")
    elif on_a_terminal():
        from axisgame.tui.app import AxisApp

        raise typer.Exit(AxisApp(Show(ids, catalogue, values, auto)).run_to_the_end())
    else:
        raise BadFile("a demo needs a terminal. Without one, add --json or --record FILE.cast.")


def _one_rule(words: list[str], catalogue: Catalogue) -> str:
    """Its id, if the words name a rule. A pack is a list, however few it holds."""
    with suppress(BadFile):
        if len(words) == 1 and not catalogue.meant_pack(words[0].casefold()):
            return catalogue.find(words[0]).id
    return ""


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,3})x(\d{1,3})", text)
    if not (found and int(found[1]) in _COLUMNS and int(found[2]) in _ROWS):
        limits = f"from {_COLUMNS[0]}x{_ROWS[0]} to {_COLUMNS[-1]}x{_ROWS[-1]}"
        raise BadFile(f"--size is COLUMNSxROWS, {limits}.")
    return int(found[1]), int(found[2])


def _outcomes(shown: Demo) -> dict[str, Any]:
    if not shown.rule.file.demo:
        with shown.rule.naming():
            raise BadFile(f"{shown.rule.id} has no [demo] table, so there is nothing to show.")
    return {"with": _outcome(shown.with_rule()), "without": _outcome(shown.without_rule())}


def _outcome(showing: Showing) -> dict[str, Any]:
    refusals = (
        {"number": number, "order": step.order, "reason": step.refusal}
        for number, step in enumerate(showing.finish().played, start=1)
        if step.refusal
    )
    refused = next(refusals, None)
    return position.as_data(showing.game.state) | {"refused": refused}
