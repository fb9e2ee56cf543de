import sys
from pathlib import Path

import pytest

from axisgame import cli
from axisgame.__main__ import calm_the_collector
from axisgame.balance.running import all_cores

calm_the_collector()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """A test of the screen spends half its time waiting for a frame."""
    return min(2 * all_cores(), 16)


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test touches a player's saves or rules."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("AXISGAME_SAVES", str(folder))
    monkeypatch.setenv("AXISGAME_RULES", str(tmp_path / "rules"))
    return folder


@pytest.fixture
def axisgame(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and gives its status, output and complaints."""
    monkeypatch.chdir(tmp_path)
    Path("start.toml").write_text('phase = "purchase"\norders = "buy 1 armor"')

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["axisgame", *arguments])
        with pytest.raises(SystemExit) as caught:
            cli.main()
        return caught.value.code, *capsys.readouterr()

    return run
