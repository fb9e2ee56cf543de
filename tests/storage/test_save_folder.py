import json
import os

import pytest

from axisgame.core.refusal import BadFile
from axisgame.storage import recovery, save_folder, saves
from tests.support import game_from, give


def sunday(seed=1):
    return game_from(f'title = "Sunday War"\nseed = {seed}')


def autosaved(game, loaded_from=None):
    autosave = save_folder.Autosave(loaded_from)
    autosave.write(game)
    return autosave


def test_a_game_keeps_one_autosave_named_after_it(saves_folder):
    game = sunday()
    autosaved(game).write(give(game, "end turn"))
    assert list(saves_folder.glob("*.json")) == [saves_folder / "sunday-war.autosave.json"]
    assert recovery.latest()[0] == game


def test_another_game_of_the_same_name_gets_its_own_file():
    first, second = autosaved(sunday(1)), autosaved(sunday(2))
    assert second.path.name == "sunday-war-2.autosave.json"
    assert saves.load(first.path) == sunday(1)


def test_a_continued_game_stays_in_its_autosave():
    path = autosaved(sunday()).path
    assert autosaved(give(saves.load(path), "end turn"), path).path == path


def test_an_earlier_save_does_not_replace_later_play():
    game, named = sunday(), save_folder.path_for("Sunday War")
    saves.save(game, named)
    later = autosaved(give(game, "end turn")).path
    assert autosaved(saves.load(named), named).path not in (named, later)
    assert saves.load(later) == game


def test_two_windows_on_one_autosave_part_ways():
    path = autosaved(sunday()).path
    one, other = save_folder.Autosave(path), save_folder.Autosave(path)
    one.write(give(sunday(), "end turn"))
    other.write(give(sunday(), "research 1"))
    assert saves.load(one.path).state.power == "Germany"
    assert saves.load(other.path).state.power == "USSR"


def test_a_damaged_autosave_is_left_alone():
    path = autosaved(sunday()).path
    path.write_text("{ half of a save")
    assert autosaved(sunday()).path != path
    assert path.read_text() == "{ half of a save"


def test_a_folder_that_cannot_be_made_is_reported(saves_folder):
    saves_folder.write_text("a file is in the way")
    with pytest.raises(BadFile, match="saves"):
        autosaved(sunday())
    assert save_folder.listing() == []


def test_continue_takes_the_newest_game_that_is_no_sample():
    assert recovery.latest() is None
    for age, name in enumerate(["sample one", "new", "old"]):
        saves.save(sunday(), save_folder.path_for(name))
        os.utime(save_folder.path_for(name), (1000 - age, 1000 - age))
    assert recovery.latest()[1].name == "new.json"


@pytest.mark.parametrize("name", ["../../up", "/root", "", "???", "CON", "戦" * 300, "𠮷" * 300])
def test_any_name_saves_inside_the_folder(saves_folder, name):
    game = sunday()
    game.name = name
    saves.save(game, save_folder.path_for(name))
    assert autosaved(game).path.parent == save_folder.path_for(name).parent == saves_folder


def test_a_glance_does_not_depend_on_how_the_json_is_laid_out(tmp_path):
    path = tmp_path / "war.json"
    text = saves.Writer().text(game_from('power = "UK"'))
    path.write_text(json.dumps(json.loads(text), sort_keys=True), encoding="utf-8")
    assert save_folder.glance(path) == "round 1, UK"
