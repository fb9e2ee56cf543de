"""The command line."""

import json
import sys
import traceback
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from axisgame import side_games
from axisgame.api import Game
from axisgame.balance.command import simulate
from axisgame.core.files import cause, naming, read_text, rules_folder
from axisgame.core.reading import printable
from axisgame.core.refusal import BAD_INPUT, INTERNAL_ERROR, REFUSED, BadFile, Refusal
from axisgame.core.streams import Output, on_a_terminal
from axisgame.demo.command import demo
from axisgame.games.war import War
from axisgame.model import names
from axisgame.notation import cards, orders, seats
from axisgame.notation.scenario import DEFAULT_MAP
from axisgame.odds.command import odds
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.rules.compiling import own_fault
from axisgame.rules.language import schema
from axisgame.rules.selection import Selection, listed
from axisgame.rules.selection_file import saved_selections
from axisgame.rules.starter import write_starter
from axisgame.sheet.command import share, sheet
from axisgame.storage import maps, opening, recovery, rule_check, save_folder, saves

_MOST_TURNS = 1000
_BROKEN_PIPE = 141  # the status that a shell gives for SIGPIPE

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _complain(message: str) -> None:
    print(f"axisgame: {printable(message)}", file=sys.stderr)


def _show(game: saves.AnyGame | None = None, loaded_from: Path | None = None) -> None:
    if isinstance(game, War):
        maps.drawing_of(game.state.board)
    if not on_a_terminal():
        raise BadFile("the game needs a terminal. To play without one, use `axisgame run`.")
    # Textual takes a third of a second to import, which `run` should not pay.
    from axisgame.tui.app import AxisApp

    raise typer.Exit(AxisApp(game, loaded_from).run_to_the_end())


def _open(file: Path, to_keep: bool = False) -> tuple[Game, list[str]]:
    try:
        game, script = opening.open_file(file, to_keep)
        return Game(game), script
    except BadFile as error:
        if file.suffix.casefold() == ".json" and (good := recovery.last_good(file)):
            offer = f"Its last good autosave is still there: axisgame load {good[1]}"
            raise BadFile(f"{error} {offer}") from None
        raise


def _give(game: Game, script: Iterable[str]) -> dict[str, Any] | None:
    """Give orders until one is refused, and describe that one."""
    for number, text in enumerate(script, start=1):
        try:
            game.order(text)
        except Refusal as refusal:
            return {"number": number, "order": text, "reason": refusal.reason}
    return None


def _refused(source: Path, refused: dict[str, Any]) -> typer.Exit:
    _complain(
        f"{source}: order {refused['number']} ({refused['order'][:200]}): {refused['reason']}"
    )
    return typer.Exit(REFUSED)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Axis & Allies at one keyboard. With no command, opens the start screen."""
    if version:
        from importlib.metadata import version as installed

        print(f"axisgame {installed('axisgame')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _show()


@app.command()
def new(
    map_: Annotated[str, typer.Option("--map", help="A map's name, or its file.")] = DEFAULT_MAP,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option(help="Rules, packs, files or a kept choice, with commas; -ID drops one."),
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", help="RULE.PARAMETER=VALUE; may be repeated.")
    ] = None,
    computer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="POWER[=LEVEL],...",
            help="Powers or sides for the computer to play; strong (the default) or quick.",
        ),
    ] = None,
    side_game: Annotated[
        str | None,
        typer.Option("--game", help=f"A side game alone: {', '.join(side_games.NAMES)}."),
    ] = None,
    players: Annotated[int | None, typer.Option(help="How many play the side game.")] = None,
    fight: Annotated[str | None, typer.Option(help="Which set fight, for the air battle.")] = None,
    length: Annotated[
        str | None, typer.Option(help="Of the bomb race: short, or long (the default).")
    ] = None,
) -> None:
    """Start a game on screen."""
    if length is not None and (side_game or "").casefold() != "bomb-race":
        raise BadFile("--length goes with --game bomb-race.")
    if side_game is not None:
        if rules or settings or map_ != DEFAULT_MAP:
            raise BadFile("--map, --rules and --set are for the war, and not for --game.")
        side_game = side_game.casefold()
        if fight is not None and side_game != "air-battle":
            raise BadFile("--fight goes with --game air-battle.")
    elif players is not None or fight is not None:
        raise BadFile("--players and --fight go with --game.")
    choice = Selection.of_options(rules, settings)
    game = Game.new(
        map_,
        choice.rules,
        seed,
        settings=choice.set,
        game=side_game,
        players=players,
        fight=fight,
        length=length,
    )._game
    try:
        table = game.state.board if isinstance(game, War) else game.seat_names
        levels = seats.read_levels(table, ",".join(computer)) if computer else {}
    except Refusal as refusal:
        raise BadFile(f"--computer: {refusal.reason}") from None
    for power, level in levels.items():
        game.seat_level(power, level)
    game.name = save_folder.free_name(game.name)
    _show(game)


@app.command()
def load(file: Annotated[Path, typer.Argument(help="A save or a scenario.")]) -> None:
    """Open a save or a scenario on screen."""
    game, script = _open(file, to_keep=True)
    if refused := _give(game, script):
        raise _refused(file, refused)
    _show(game._game, file)


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A save or a scenario.")],
    more: Annotated[Path | None, typer.Option("--orders", help="More orders, one a line.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the game here afterwards.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the position as JSON.")] = False,
    computer: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help="Then have the computer play on: strong or quick."),
    ] = None,
    turns: Annotated[
        int | None, typer.Option(min=1, max=_MOST_TURNS, help="How many powers' turns it plays; 1.")
    ] = None,
) -> None:
    """Carry out orders with no screen, and print the log and the position."""
    if turns and computer is None:
        raise BadFile("--turns goes with --computer.")
    try:
        level = "" if computer is None else names.one_of(computer, seats.LEVELS, "level")
    except Refusal as refusal:
        raise BadFile(f"--computer: {refusal.reason}") from None
    game, script = _open(file)
    own = len(script)
    if more:
        with naming(more):
            script += orders.lines(read_text(more))
    refused = _give(game, script)
    for _ in range((turns or 1) if level and not refused else 0):
        if game.decision:
            game.play_computer(level)
    if save:
        game.save(save)
    if as_json:
        print(json.dumps(game.view() | {"refused": refused, "log": game.log}, indent=1))
    else:
        print(*game.log, "", game, sep="\n")
    if refused:
        raise _refused(more if more and refused["number"] > own else file, refused)


@app.command("rules")
def show_rules(
    rule: Annotated[
        str | None, typer.Argument(help="A rule's id or file, a pack or a shared file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards as JSON.")] = False,
    name: Annotated[str | None, typer.Option("--new", help="Write a starter rule file.")] = None,
    as_schema: Annotated[
        bool, typer.Option("--schema", help="Print the JSON Schema of rule files.")
    ] = False,
    markdown: Annotated[bool, typer.Option("--markdown", hidden=True)] = False,
) -> None:
    """List the house rules, or check one and show its card."""
    if as_schema:
        print(schema.as_text(), end="")
        return
    if name is not None:
        rule_id, path = write_starter(name)
        print(f"Wrote {path}\nEdit it, then try: axisgame demo {rule_id}")
        return
    catalogue = Catalogue()
    ids = listed(Selection((rule,)), catalogue)[0] if rule else catalogue.ids()
    found = [catalogue[each].card for each in ids]
    single = catalogue[ids[0]] if rule and len(found) == 1 else None
    doubts = rule_check.doubts(single, catalogue) if single else []
    if as_json:
        print(json.dumps([cards.as_data(card, catalogue) for card in found], indent=1))
    elif markdown:
        print(cards.reference((c for c in found if c.id in built_in_ids()), catalogue), end="")
    elif single:
        print(cards.as_text(found[0], catalogue))
        if single.source:
            from axisgame.balance import rule_trial  # the computer players are slow to import

            doubts = doubts or rule_trial.doubts(single, catalogue)
            print(f"\nThe rule can be played{', but see below' * bool(doubts)}.", flush=True)
    else:
        print(*(f"{card.id:<34}{card.title}" for card in found), sep="\n")
        for choice in (each.choice for each in saved_selections()):
            print(f'\n"{choice.name}": {", ".join(choice.rules)}', end="")
        print(f"\nYour own rules go in {rules_folder()}")
    for doubt in doubts:
        _complain(f"note: {doubt}")
    if not rule:
        board = maps.shipped_map(DEFAULT_MAP)
        unplayable = (own_fault(each, board, catalogue) for each in catalogue.rules())
        for fault in filter(None, (*catalogue.faults, *unplayable)):
            _complain(fault)


app.command()(demo)
app.command()(odds)
app.command()(simulate)
app.command()(sheet)
app.command()(share)


def _run_command() -> str | int | None:
    try:
        app(prog_name="axisgame")
    except SystemExit as done:
        return done.code
    except BadFile as error:
        _complain(str(error))
        return BAD_INPUT
    except Exception:
        _complain(recovery.report(traceback.format_exc()))
        return INTERNAL_ERROR
    return 0


def main() -> None:
    with redirect_stdout(Output(sys.stdout)) as output, redirect_stderr(Output(sys.stderr)):
        status = _run_command()
        output.flush()
        if isinstance(output.error, BrokenPipeError):
            status = _BROKEN_PIPE  # a reader such as `head` has had enough, and wants no message
        elif output.error:
            _complain(f"standard output could not be written: {cause(output.error)}.")
            status = BAD_INPUT
    sys.exit(status)
