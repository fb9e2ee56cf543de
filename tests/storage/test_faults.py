"""No fault loses a game: a kill, a full disk, a damaged file, a closed terminal, a bug."""

import errno
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from axisgame.core import files
from axisgame.session import emergency_save
from axisgame.session.war_session import WarSession
from axisgame.storage import opening, recovery, save_folder, saves
from axisgame.storage.save_folder import Autosave
from tests.support import SOAK, game_from, give
from tests.tui.player import playing

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and pseudo-terminals")


@posix
def test_a_killed_game_resumes_at_most_one_order_back(tmp_path):
    command = [sys.executable, "-m", "tests.storage.killer", "200" if SOAK else "50", str(tmp_path)]
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, cwd=Path(__file__).parents[2]
    )
    assert done.returncode == 0, done.stderr
    least, most, in_a_write = map(int, done.stdout.split())
    assert 0 <= least <= most <= 1
    assert in_a_write > 0


@pytest.mark.parametrize(
    ("code", "said"), [(errno.ENOSPC, "the disk is full"), (errno.EROFS, "read-only")]
)
async def test_a_folder_that_takes_no_write_keeps_the_old_file_and_offers_another_place(
    code, said, saves_folder, tmp_path, monkeypatch
):
    async with playing('phase = "combat-move"\nseed = 1') as p:
        await p.order("move 1 infantry: Karelia > Ukraine")
        (path,), replace = save_folder.played(), os.replace
        old = path.read_bytes()

        def failing(source, target):
            if saves_folder in type(path)(target).parents:
                raise OSError(code, os.strerror(code))
            replace(source, target)

        monkeypatch.setattr(type(path), "replace", failing)
        await p.order("move 1 armor: Karelia > Ukraine")
        assert p.sees("autosave failed")
        assert p.sees(said.split()[-1])
        await p.press("ctrl+s")
        await p.type(str(elsewhere := tmp_path / "usb" / "war.json"))
        assert saves.load(elsewhere).state == p.state
        assert path.read_bytes() == old
        assert not list(saves_folder.glob(".*.tmp"))


async def test_a_window_is_told_when_another_has_taken_its_autosave():
    async with playing('phase = "combat-move"\nseed = 1') as p:
        await p.order("move 1 infantry: Karelia > Ukraine")
        other, path = recovery.latest()
        Autosave(path).write(give(other, "move 1 fighter: Russia > Ukraine"))
        await p.order("move 1 armor: Karelia > Ukraine")
        assert p.sees("changed by another window")
        assert [saves.load(each) for each in save_folder.played()[::-1]] == [other, p.game]


def test_closing_an_idle_window_does_not_put_its_old_position_first():
    Autosave().write(game_from('phase = "purchase"'))
    idle, busy = WarSession(*recovery.latest()), WarSession(*recovery.latest())
    busy.play(busy.game.read("buy 1 armor"))
    assert str(busy.autosave.path) in emergency_save.save_all([idle])[0][0]
    assert [saves.load(path) for path in save_folder.played()] == [busy.game]


async def test_a_window_on_a_side_game_is_told_too():
    async with playing('game = "bomb-race"') as p:
        await p.order("seat Blue: quick")
        other, path = recovery.latest()
        Autosave(path).write(give(other, "seat Blue: human"))
        await p.order("seat Blue: strong")
        assert p.sees("changed by another window")


def damaged_autosave():
    game, autosave = game_from('title = "War"\nphase = "purchase"'), Autosave()
    for order in ("buy 1 armor", "buy 2 infantry"):
        autosave.write(give(game, order))
    autosave.path.write_bytes(autosave.path.read_bytes()[:900])
    return autosave.path


@pytest.mark.parametrize("keys", [("c",), ("l", "enter")], ids=["continue", "load"])
async def test_a_damaged_autosave_offers_the_one_before_and_is_left_alone(keys):
    path = damaged_autosave()
    wreck = path.read_bytes()
    async with playing() as p:
        await p.press(*keys[:-1])
        assert (p.sees("is damaged"), p.sees("ast good autosave")) == (True, True)
        await p.press(keys[-1], "enter")
        assert p.orders == ["buy 1 armor"]
        p.game_screen.session.keep()
    assert path.read_bytes() == wreck


def test_a_damaged_save_names_the_autosave_of_its_game(axisgame, tmp_path):
    Autosave().write(game := game_from('title = "Friday"'))
    (tmp_path / "copy.json").write_text(saves.Writer().text(game)[:500])
    status, _, said = axisgame("run", "copy.json")
    assert (status, said.split()[-1].endswith("friday.autosave.json")) == (2, True)


def test_what_a_killed_write_left_is_swept_up_once_it_is_stale(saves_folder):
    saves_folder.mkdir()
    old, new = (saves_folder / f".axisgame-{name}.tmp" for name in ("old", "new"))
    for path, age in ((old, 7200), (new, 5)):
        path.touch()
        os.utime(path, (time.time() - age,) * 2)
    files.sweep(saves_folder)
    assert (old.exists(), new.exists()) == (False, True)


def test_an_internal_error_with_no_screen_gives_a_report_and_no_traceback(axisgame, monkeypatch):
    monkeypatch.setattr(opening, "open_file", lambda *_: 1 / 0)
    status, _, said = axisgame("run", "start.toml")
    assert (status, "Traceback" in said) == (3, False)
    assert "ZeroDivisionError" in files.read_text(files.expanded(said.split()[-1]))


@contextmanager
def in_a_terminal(*arguments, prelude=""):
    """The program's process, and a function that reads its screen up to some text."""
    import pty

    code = f"{prelude}\nfrom axisgame.__main__ import main\nmain()"
    child, terminal = pty.fork()
    if not child:
        os.execve(
            sys.executable, [sys.executable, "-c", code, *arguments], os.environ | {"TERM": "xterm"}
        )

    def read_until(text):
        seen = b""
        while text not in seen:
            assert select.select([terminal], [], [], 60)[0], seen[-500:]
            seen += os.read(terminal, 1 << 16)
        return seen

    try:
        yield child, terminal, read_until
    finally:
        with suppress(OSError):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("game", [(), ("--game", "bomb-race")], ids=["war", "race"])
def test_closing_the_terminal_saves_first(game):
    with in_a_terminal("new", *game) as (child, terminal, read_until):
        read_until(b"to play")
        assert not save_folder.played()
        os.close(terminal)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 128 + signal.SIGHUP
    assert len(recovery.latest()[0].record) == 1


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_internal_error_saves_restores_the_terminal_and_says_where_things_are(saves_folder):
    bug = "from axisgame.tui.game.flow import Flow\nFlow._handed_over = lambda *_: 1 / 0"
    with in_a_terminal("new", prelude=bug) as (child, terminal, read_until):
        read_until(b"Begin the turn")
        os.write(terminal, b"\r")
        last = read_until(b"autosave.json").rpartition(b"\x1b[?1049l")
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 3
    (report,), said = saves_folder.glob("error-*.txt"), last[2].decode()
    assert (bool(last[1]), "Traceback" in said) == (True, False)
    assert str(report) in said
    assert str(save_folder.played()[0]) in said
    assert "ZeroDivisionError" in report.read_text()


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_quitting_when_the_autosave_fails_saves_elsewhere(saves_folder, tmp_path, monkeypatch):
    saves_folder.write_text("A file, where the folder should be.")
    (spare := tmp_path / "spare").mkdir()
    monkeypatch.setenv("TMPDIR", str(spare))
    (plan := tmp_path / "plan.toml").write_text('title = "War"\nphase = "combat-move"')
    with in_a_terminal("load", str(plan)) as (_, terminal, read_until):
        read_until(b"with the turn")
        os.write(terminal, b"\r:move 1 infantry: Karelia > Ukraine\r")
        read_until(b"autosave failed")
        os.write(terminal, b"\x11")
        read_until(str(spare / "war.json").encode())
    assert saves.load(spare / "war.json").record[-1].order.startswith("move 1")
