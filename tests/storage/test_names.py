"""Naming games apart, and renaming and deleting saves."""

import pytest

from axisgame import cli
from axisgame.core.refusal import BadFile
from axisgame.storage import save_folder, saves
from tests.support import game_from, give


def kept(name, seed=1):
    """An autosave that has a previous copy."""
    game, autosave = game_from(f'title = "{name}"\nseed = {seed}'), save_folder.Autosave()
    autosave.write(game)
    autosave.write(give(game, "end phase"))
    return autosave.path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


@pytest.mark.parametrize("name", ["War", "long " * 20 + "war", "???", "戦" * 80])
def test_a_name_that_is_taken_is_numbered(name):
    assert save_folder.free_name(name) == name
    for seed in range(3):
        kept(save_folder.free_name(name.upper() if seed else name), seed)
    assert len({save_folder.name_in(path).casefold() for path in save_folder.listing()}) == 3


def test_two_games_begun_at_once_part_at_the_first_save():
    assert [save_folder.name_in(kept("War", seed)) for seed in (1, 2)] == ["War", "War 2"]


def test_the_commands_number_a_new_game_but_not_a_saved_one(axisgame, monkeypatch, tmp_path):
    names = []

    def show(game, loaded_from=None):
        names.append(game.name)
        save_folder.Autosave(loaded_from).write(game)

    monkeypatch.setattr(cli, "_show", show)
    (tmp_path / "war.toml").write_text('title = "War"\nseed = 1')
    printed = axisgame("run", "war.toml")
    for command in ("new", "new --game bomb-race", "load war.toml") * 2:
        axisgame(*command.split())
    assert names[3:] == [f"{name} 2" for name in names[:3]]
    axisgame("load", str(save_folder.listing()[-1]))
    assert names[-1] in names[:6]
    assert axisgame("run", "war.toml") == printed


def test_renaming_changes_the_name_and_the_files_and_nothing_else(saves_folder):
    old = kept("War")
    game, date = saves.load(old), old.stat().st_mtime_ns
    new, game.name = save_folder.rename(old, "Peace"), "Peace"
    assert sorted(contents(saves_folder)) == ["peace.autosave.json", "peace.autosave.previous"]
    assert (saves.load(new), new.stat().st_mtime_ns) == (game, date)
    assert saves.load(save_folder.previous(new)).name == "Peace"
    assert save_folder.name_in(save_folder.rename(new, "PEACE")) == "PEACE"


def test_saves_of_one_game_may_share_its_name():
    saves.save(saves.load(kept("War")), named := save_folder.path_for("Friday"))
    assert save_folder.rename(named, "War").name == "war.json"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("other", "Another game"), ("Torn", "Another game"), ("Left", "already"), ("", "a name")],
)
def test_renaming_replaces_nothing(saves_folder, name, reason):
    path, _ = kept("War"), kept("Other", 2)
    (saves_folder / "torn.autosave.json").write_text("{ half")
    (saves_folder / "left.autosave.previous").write_text("{ half")
    before = contents(saves_folder)
    with pytest.raises(BadFile, match=reason):
        save_folder.rename(path, name)
    assert contents(saves_folder) == before


def test_deleting_takes_the_previous_copy_and_no_other_save(saves_folder):
    saves.save(saves.load(path := kept("War")), save_folder.path_for("War"))
    save_folder.delete(path)
    assert list(contents(saves_folder)) == ["war.json"]
