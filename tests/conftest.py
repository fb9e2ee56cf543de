import gc
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from axisgame import cli
from axisgame.__main__ import calm_the_collector
from axisgame.balance.running import all_cores
from axisgame.rules import compiling

calm_the_collector()
compiling.KEPT_RULE_SETS = 400  # many files go through every rule in turn


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One to spare, since a test of the screen sometimes waits for a frame."""
    return min(all_cores() + 1, 16)


def pytest_collection_finish():
    gc.freeze()  # what has been imported is no garbage, and is slow to look through


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test touches a player's saves or rules."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("AXISGAME_SAVES", str(folder))
    monkeypatch.setenv("AXISGAME_RULES", str(tmp_path / "rules"))
    return folder


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Pytest's own lists all the earlier ones to number the next, which is slow with thousands."""
    return tmp_path_factory.mktemp(uuid4().hex[:8], numbered=False)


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
