"""A run from the command line: its options, progress bar, Ctrl-C and output."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from axisgame.balance import MOST_GAMES, data, running
from axisgame.balance.plan import BOTH, Plan, Variant
from axisgame.balance.playing import Outcome
from axisgame.balance.report import Report
from axisgame.balance.sweep import swept
from axisgame.balance.verdict import failure
from axisgame.bots.levels import LEVELS, QUICK
from axisgame.core.files import naming, write_text
from axisgame.core.reading import printable, under
from axisgame.core.refusal import BadFile
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.selection import Selection, comma_items
from axisgame.storage import maps
from axisgame.storage.opening import chosen_board

FAILED, INTERRUPTED = 1, 130
_MOST_SECONDS, _MOST_ROUNDS, _MOST_CORES, _MOST_SEED = 86_400, 1000, 256, 2**63
_STDOUT = Path("-")


def _within(option: str, number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise BadFile(f"{option} is a whole number from {least} to {most}.")
    return number


def planned(
    map_: str,
    rules: list[str] | None,
    settings: list[str] | None,
    compare: bool,
    games: int,
    rounds: int,
    seed: int,
    levels: list[str] | None,
    seconds: int | None = None,
    sweep: str | None = None,
) -> Plan:
    catalogue = Catalogue()
    trial = Variant.of(maps.find_map(map_), Selection.of_options(rules, settings), catalogue)
    board = chosen_board(trial.compiled()[1])  # a shared file may have brought another
    if compare and sweep is not None:
        raise BadFile("--compare and --sweep ask different questions. Give one of them.")
    if compare and not trial.rules:
        raise BadFile("--compare plays with rules and without them. Name some with --rules.")
    by_side = _levels(board, comma_items(levels))
    both = BOTH in by_side.values()
    plan = Plan(
        trial,
        Variant.of(board, Selection(), catalogue) if compare else None,
        _within("--games", games, 1, MOST_GAMES),
        _within("--rounds", rounds, 1, _MOST_ROUNDS),
        _within("--seed", seed, -_MOST_SEED, _MOST_SEED),
        {} if both else by_side,
        None if seconds is None else _within("--seconds", seconds, 1, _MOST_SECONDS),
        usual=BOTH if both else QUICK.name,
    )
    try:
        return plan if sweep is None else swept(plan, sweep, catalogue)
    except BadFile as error:
        raise BadFile(f"--sweep: {error}") from None


def _levels(board: Board, items: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    with under("--level"):
        for side, _, level in (item.rpartition("=") for item in items):
            sides = [names.one_of(side, board.sides, "side")] if side else board.sides
            found |= dict.fromkeys(sides, names.one_of(level, [*LEVELS, BOTH], "level"))
    if BOTH in found.values() and found != dict.fromkeys(board.sides, BOTH):
        raise BadFile(f"--level {BOTH} is for every side, and goes with no other --level.")
    return found


def run(plan: Plan, cores: int | None, as_json: bool, csv: Path | None) -> int:
    """Play, print, and give the exit status."""
    cores = running.all_cores() if cores is None else _within("--cores", cores, 1, _MOST_CORES)
    if csv == _STDOUT and as_json:
        raise BadFile("--json and --csv - would both print. Give --csv a file.")
    if csv and csv != _STDOUT:
        _check_writable(csv)
    started = time.perf_counter()
    with _interruptible() as stopped:
        finished = _with_progress(running.outcomes(plan, cores, stopped), plan)
        report = Report.of(plan, finished, time.perf_counter() - started)
        if as_json:
            print(json.dumps(data.as_data(report), indent=1))
        elif csv == _STDOUT:
            print(data.as_csv(report), end="")
        else:
            _print(report)
        for game in report.failures:
            print(f"axisgame: {printable(failure(game))}", file=sys.stderr)
        if csv and csv != _STDOUT:
            with naming(csv):
                write_text(csv, data.as_csv(report))
    return INTERRUPTED if report.interrupted else FAILED if report.failures else 0


def _check_writable(path: Path) -> None:
    """Found out now, and not after the games."""
    with naming(path):
        if path.exists() and not path.is_file():
            raise BadFile("this is not a file. Give --csv a file's name, or - to print.")
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise BadFile("its folder does not exist, or cannot be written to.")
        if path.is_file() and path.stat().st_size and path.suffix.casefold() != ".csv":
            raise BadFile("it would be replaced, and is no .csv file. Choose another name.")


@contextmanager
def _interruptible() -> Iterator[Callable[[], bool]]:
    """Ctrl-C is only noted, so that it can spoil neither a finished game nor the report."""
    presses: list[int] = []
    earlier = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, earlier)


def _with_progress(games: Iterator[Outcome], plan: Plan) -> list[Outcome]:
    if not sys.stderr.isatty():
        return list(games)
    from rich.console import Console, Group
    from rich.live import Live

    from axisgame.balance.page import progress, so_far

    finished: list[Outcome] = []
    started = time.perf_counter()

    def picture() -> Group:
        report = Report.of(plan, finished[:], time.perf_counter() - started)
        return Group(so_far(report), f"{progress(report)} Ctrl-C stops.")

    with Live(
        console=Console(stderr=True, highlight=False),
        get_renderable=picture,
        transient=True,
        refresh_per_second=1,
        redirect_stdout=False,
    ):
        for game in games:
            finished.append(game)
    return finished


def _print(report: Report) -> None:
    from rich.console import Console

    from axisgame.balance.page import page

    Console(highlight=False).print(page(report))
