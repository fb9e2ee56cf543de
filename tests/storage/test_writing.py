"""Files and output are written as asked, and a failure is told as it is."""

import os
import stat
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from axisgame.core import files
from axisgame.core.refusal import BadFile
from axisgame.rules import selection_file
from axisgame.session.war_session import WarSession
from axisgame.storage import export, save_folder, saves
from axisgame.tui.app import AxisApp
from axisgame.tui.dialogs.saving import SaveAs
from tests.support import game_from, give

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and a shell")
full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
@pytest.mark.parametrize(("umask", "expected"), [(0o022, 0o644), (0o002, 0o664), (0o077, 0o600)])
def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(tmp_path, umask, expected):
    (old := tmp_path / "old").touch()
    old.chmod(0o640)
    before = os.umask(umask)
    try:
        files.write_text(new := tmp_path / "new", "text")
        files.write_text(old, "text")
    finally:
        os.umask(before)
    assert (mode(new), mode(old)) == (expected, 0o640)


@posix
def test_a_linked_autosave_stays_a_link_when_it_is_written_or_renamed(saves_folder, tmp_path):
    saves.save(game := game_from('phase = "purchase"'), real := tmp_path / "real.json")
    saves_folder.mkdir()
    (link := saves_folder / "war.autosave.json").symlink_to(real)
    save_folder.Autosave(link).write(give(game, "buy 1 armor"))
    assert (link.is_symlink(), saves.load(real)) == (True, game)
    assert len(saves.load(save_folder.previous(link)).record) == len(game.record) - 1
    assert save_folder.rename(link, "Peace").is_symlink()
    assert saves.load(real).name == "Peace"


@posix
def test_a_link_to_what_is_no_file_is_refused(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    (link := tmp_path / "link").symlink_to(pipe)
    with pytest.raises(BadFile, match="not an ordinary file"):
        files.write_text(link, "text")
    assert pipe.is_fifo()


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def busy(old, new):
        if refusals:
            raise refusals.pop()
        replace(old, new)

    monkeypatch.setattr(Path, "replace", busy)
    files.write_text(path := tmp_path / "file", "text")
    assert (path.read_text(), refusals) == ("text", [])


def test_the_lock_keeps_others_out(saves_folder):
    with files.locked(saves_folder), pytest.raises(Timeout):
        FileLock(saves_folder / ".axisgame.lock").acquire(timeout=0)


def test_any_name_is_valid_toml():
    game = game_from("")
    game.name = name = 'a\x7f"b\\'
    assert tomllib.loads(export.scenario_text(game))["title"] == name
    selection_file.save_selection(name, ())
    assert tomllib.loads(files.read_text(selection_file.path_for(name)))["name"] == name


def shell(line, folder, **environment):
    (folder / "start.toml").write_text('title = "戦"\norders = "buy 1 armor"\nphase = "purchase"')
    environment |= {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = f'"{sys.executable}" -m axisgame {line}'
    return subprocess.run(
        command, shell=True, cwd=folder, capture_output=True, env=os.environ | environment
    )


@full
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run start.toml > /dev/full", "the disk is full"),
        ("--help > /dev/full", "the disk is full"),
        ("rules >&-", "bad file descriptor"),
    ],
)
def test_output_that_cannot_be_written_is_no_internal_error(tmp_path, line, cause):
    done = shell(line, tmp_path)
    said = f"axisgame: standard output could not be written: {cause}.\n"
    assert (done.returncode, done.stderr.decode()) == (2, said)


@full
def test_a_complaint_that_cannot_be_written_keeps_its_status(tmp_path):
    assert shell("run missing.toml 2> /dev/full", tmp_path).returncode == 2


@posix
def test_redirected_output_is_utf_8(tmp_path):
    done = shell("run 戦.toml", tmp_path, PYTHONIOENCODING="cp1252")
    assert "戦.toml" in done.stderr.decode("utf-8")


@pytest.mark.parametrize(
    ("saved", "status", "said"),
    [
        ("never", 2, "There is no earlier save"),
        ("earlier", 2, "The orders since its last save are lost"),
        ("since", 0, "The game is saved"),
    ],
)
def test_quitting_when_nothing_can_be_written(
    saves_folder, tmp_path, monkeypatch, capsys, saved, status, said
):
    saves_folder.write_text("A file, where the folder should be.")
    monkeypatch.setattr(tempfile, "tempdir", str(saves_folder))
    session, path = WarSession(game_from('phase = "purchase"')), tmp_path / "usb.json"

    async def play(pilot):
        pilot.app.open_session(session)
        for moment, order in (("earlier", "buy 1 armor"), ("since", "buy 1 infantry")):
            session.play(session.game.read(order))
            if moment == saved:
                SaveAs(session.game, session.autosave)._save(str(path))
        await pilot.pause()
        pilot.app.exit()

    run = AxisApp.run
    monkeypatch.setattr(AxisApp, "run", lambda app: run(app, headless=True, auto_pilot=play))
    with ThreadPoolExecutor() as apart:  # the app takes its thread's event loop
        assert apart.submit(lambda: AxisApp().run_to_the_end()).result() == status
    told = capsys.readouterr().err
    assert (said in told, str(path) in told) == (True, saved != "never")
