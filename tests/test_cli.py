import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from axisgame import cli


def test_run_prints_the_log_and_the_position(axisgame, saves_folder):
    status, out, err = axisgame("run", "start.toml")
    assert (status, err) == (0, "")
    assert "USSR buys 1 armor." in out
    assert "USSR: 19 IPCs, income 24" in out
    assert not saves_folder.exists()


def test_json_lists_every_power_and_region(axisgame):
    data = json.loads(axisgame("run", "start.toml", "--json")[1])
    assert (data["winner"], data["refused"], len(data["regions"])) == (None, None, 128)
    assert data["powers"]["UK"] == {
        "cash": 30,
        "income": 30,
        "tech": [],
        "bonus": 0,
        "to_place": {},
    }
    assert data["regions"]["Spain"]["owner"] is None
    assert data["regions"]["North Sea"]["units"] == {"UK": {"transport": 1, "battleship": 1}}


def test_a_refusal_is_counted_across_both_files_and_stops_the_run(axisgame):
    Path("more.txt").write_text("# more\nbuy 1 infantry\nbuy 9 armor\nbuy 1 infantry\n")
    status, out, err = axisgame("run", "start.toml", "--orders", "more.txt", "--json")
    data = json.loads(out)
    assert (status, data["refused"]["number"], data["powers"]["USSR"]["cash"]) == (1, 3, 16)
    assert data["refused"]["order"] == "buy 9 armor"
    assert err.count("\n") == 1
    assert "more.txt" in err
    assert "45 IPCs" in err


def test_the_computer_plays_on_after_the_orders(axisgame):
    status, out, _ = axisgame("run", "start.toml", "--computer", "Quick", "--turns", "2", "--json")
    data = json.loads(out)
    assert (status, data["power"], data["round"]) == (0, "UK", 1)
    assert "USSR buys 1 armor." in data["log"]
    assert any(line.startswith("Germany moves") for line in data["log"])


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (("--turns", "2"), "--turns goes with --computer"),
        (("--computer", "clever"), "--computer: "),
        (("--computer", "quick", "--turns", "0"), "--turns"),
    ],
)
def test_bad_options_for_the_computer_are_refused(axisgame, options, told):
    status, out, err = axisgame("run", "start.toml", *options)
    assert (status, out) == (2, "")
    assert told in err


def test_a_saved_run_can_be_carried_on_in_place(axisgame):
    Path("more.txt").write_text("undo\nend turn")
    assert axisgame("run", "start.toml", "--save", "games/war.json")[0] == 0
    arguments = ("run", "games/war.json", "--orders", "more.txt", "--save", "games/war.json")
    assert axisgame(*arguments)[0] == 0
    data = json.loads(axisgame("run", "games/war.json", "--json")[1])
    assert (data["power"], data["powers"]["USSR"]["cash"]) == ("Germany", 48)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_other_editors_are_read(axisgame, encoding):
    Path("odd.toml").write_bytes('title = "Zoë"\r\npower = "UK"\r\n'.encode(encoding))
    assert json.loads(axisgame("run", "odd.toml", "--json")[1])["power"] == "UK"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run missing.toml", "missing.toml: no such file"),
        ("run .", "directory"),
        ("run bad.toml", "bad.toml: unknown key 'powr'"),
        ("run start.toml --orders missing.txt", "missing.txt: no such file"),
        ("run start.toml --save start.toml", "left as it is"),
        ("run start.toml --save start.toml/war.json", "war.json"),
        (f"run start.toml --save {'long' * 99}", "too long"),
        ("run start.toml --jsno", "--jsno"),
        ("run", "Missing argument"),
        ("conquer", "No such command"),
        ("new --seed x", "--seed"),
        ("new --map moon", "no map called 'moon'"),
        ("new --map ~nobody-by-this-name/own.toml", "own.toml"),
        ("load start.toml", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(axisgame, arguments, message):
    Path("bad.toml").write_text('powr = "UK"')
    status, out, err = axisgame(*arguments.split())
    assert (status, out) == (2, "")
    assert message in err


def test_help_and_version(axisgame):
    status, out, _ = axisgame("--help")
    assert status == 0
    assert all(command in out for command in ("new", "load", "run"))
    assert axisgame("--version")[1].startswith("axisgame 0.")


def test_run_needs_no_screen_and_no_unicode_terminal(tmp_path):
    own = Path(cli.maps.maps_folder(), "classic.toml").read_text(encoding="utf-8")
    (tmp_path / "own.toml").write_text(own.replace("Soviet Far East", "Sibérie"), encoding="utf-8")
    (tmp_path / "start.toml").write_text('map = "own.toml"')
    program = "from axisgame.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", program, "run", tmp_path / "start.toml"],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert done.returncode == 0, done.stderr[-500:]
    assert "textual" not in done.stderr


def test_new_gives_powers_and_sides_to_the_computer(axisgame, monkeypatch):
    shown = []
    monkeypatch.setattr(cli, "_show", shown.append)
    axisgame("new", "--computer", "axis,UK=quick", "--computer", "Japan=human")
    assert {p: seat.level for p, seat in shown[0].seats.items()} == {
        "Germany": "strong",
        "UK": "quick",
    }
    for wrong, reason in (("Italy", "no power or side"), ("UK=best", "no level")):
        status, _, err = axisgame("new", "--computer", wrong)
        assert status == 2 and reason in err


def test_the_screen_does_not_import_the_computer_until_it_plays():
    code = "import sys, axisgame.cli, axisgame.tui.game.screen; print(*sys.modules)"
    assert "axisgame.bots.computer" not in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )
