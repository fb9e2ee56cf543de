"""`axisgame simulate`, with a few short games."""

import csv
import io
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from axisgame.balance import running
from axisgame.balance.terminal import planned
from axisgame.bots.computer import Computer
from axisgame.core.files import maps_folder
from axisgame.storage import saves

COMMAND = [sys.executable, "-m", "axisgame", "simulate"]
OWN_RULE = """title = "Cheap men"
text = "Infantry costs 2."
[[changes]]
units = ["infantry"]
set = { cost = 2 }
"""


def test_a_game_that_is_cut_off_is_unfinished(axisgame):
    status, out, err = axisgame("simulate", "--games=2", "--rounds=2", "--cores=1", "--json")
    found = json.loads(out)
    assert (status, err) == (0, "")
    assert (found["games"], found["rounds_played"], found["unfinished"]) == (2, 4, 2)
    assert found["wins"] == {"Allies": 0, "Axis": 0}
    assert len(found["income_by_round"]["Axis"]) == 3


def test_neither_cores_nor_hashing_change_a_result(axisgame):
    Path("cheap.toml").write_text(OWN_RULE)
    Path("own.toml").write_text((maps_folder() / "classic.toml").read_text())
    options = "--rules cheap.toml,nuclear --map own.toml --compare --games 2 --rounds 2 --json"
    found = []
    for cores in "12":
        done = subprocess.run(
            [*COMMAND, *options.split(), "--cores", cores],
            env=os.environ | {"PYTHONHASHSEED": cores},
            capture_output=True,
            check=True,
        )
        found.append(json.loads(done.stdout) | {"seconds": 0})
    assert found[0] == found[1]
    assert found[0]["rule_use"]["house.cheap"]["used"] == 2
    assert found[0]["without"]["rules"] == {}


def test_csv_has_a_row_for_each_game(axisgame):
    _, out, _ = axisgame("simulate", "--games=1", "--rounds=1", "--seed=7", "--csv", "-")
    [row] = csv.DictReader(io.StringIO(out))
    assert (row["seed"], row["result"], row["rounds"]) == ("7", "unfinished", "1")


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ("--games 0", "from 1 to"),
        ("--cores 0", "from 1 to"),
        ("--compare", "--rules"),
        ("--level Axis=strnog", "strong"),
        ("--rules artilery", "artillery"),
        ("--csv nowhere/games.csv", "folder"),
        ("--csv start.toml", "replaced"),
        ("--csv - --json", "a file"),
    ],
)
def test_a_bad_option(axisgame, options, mend):
    status, out, err = axisgame("simulate", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert mend in err


def _crash():
    raise ValueError("no plan")


def _hang():
    while True:
        pass


@pytest.mark.parametrize(("mishap", "fault"), [(_crash, "no plan"), (_hang, "Stalled")])
def test_a_failed_game_is_saved_and_reported(axisgame, monkeypatch, mishap, fault):
    choose = Computer.choose

    def faulty(self, sight, asked):
        if sight.state.power == "Germany" and sight.state.phase == "noncombat-move":
            if mishap is _hang:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            mishap()
        return choose(self, sight, asked)

    monkeypatch.setattr(Computer, "choose", faulty)
    status, out, err = axisgame("simulate", "--games=1", "--seed=7", "--rules=nuclear", "--json")
    found = json.loads(out)
    assert (status, found["games"], found["failed"], found["unfinished"]) == (1, 1, 1, 0)
    path = Path(found["failures"][0]["save"])
    assert path.name == "failed-seed-7.json"
    assert fault in err and str(path) in err
    game = saves.load(path)
    assert (game.state.power, game.state.phase, game.dice.seed) == ("Germany", "noncombat-move", 7)
    game.order("end turn")


def test_a_game_that_dies_with_its_process_is_not_dropped():
    before, killed = set(multiprocessing.active_children()), []

    def kill_once():
        if not killed and (ours := set(multiprocessing.active_children()) - before):
            killed.append(ours.pop().kill())
        return False

    plan = planned("classic", None, None, False, 2, 1, 1, None)
    first, second = running.in_processes(plan, 1, kill_once)
    assert "died" in first.fault and saves.load(Path(first.save)).dice.seed == 1
    assert (second.fault, second.rounds) == ("", 1)


@pytest.mark.skipif(os.name != "posix", reason="needs process groups and a terminal")
def test_ctrl_c_reports_what_is_finished():
    import pty

    ours, theirs = pty.openpty()
    run = subprocess.Popen(
        [*COMMAND, "--games=9999", "--rounds=1", "--cores=2", "--json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        start_new_session=True,
    )
    try:
        os.close(theirs)
        bar, deadline = b"", time.monotonic() + 60
        while not re.search(rb"[1-9]\d* of 9999", bar):
            assert time.monotonic() < deadline
            bar += os.read(ours, 4096)
        os.killpg(run.pid, signal.SIGINT)  # as a terminal does: to the workers too
        found = json.loads(run.communicate(timeout=30)[0])
        assert b"Traceback" not in os.read(ours, 65536)
    finally:
        run.kill()
        os.close(ours)
    assert (run.returncode, found["interrupted"], found["failed"]) == (130, True, 0)
    assert 0 < found["games"] == found["rounds_played"] < 9999


def test_one_game_imports_nothing_heavy():
    code = (
        "import sys; from axisgame.cli import app;"
        "app(['simulate', '--games=1', '--rounds=1', '--json'], standalone_mode=False);"
        "assert not {'textual', 'plotext', 'multiprocessing'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
