"""A game is known by its id, and not by its name or its seed."""

import json
from pathlib import Path

import pytest

from axisgame.storage import recovery, save_folder, saves
from tests.support import game_from, give, reloaded
from tests.tui.player import playing


def war(seed=1, name="War"):
    return game_from(f'title = "{name}"\nseed = {seed}\nphase = "purchase"')


def autosaved(game):
    (autosave := save_folder.Autosave()).write(game)
    return autosave.path


def without_id(game):
    return saves.Writer().text(game).replace(f' "game_id": "{game.id}",\n', "")


def written(folder, name, text):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_a_game_keeps_its_id_and_a_copy_has_another():
    game = war()
    assert (
        reloaded(game).id == saves.load(save_folder.rename(autosaved(game), "Peace")).id == game.id
    )
    assert len({game.id, game.fork().id, war().id}) == 3


@pytest.mark.parametrize("left", [0, 30, 500])
def test_a_namesake_with_the_same_seed_is_not_offered(saves_folder, left):
    autosaved(war())
    damaged = written(saves_folder, "war.json", saves.Writer().text(war())[:left])
    assert recovery.last_good(damaged) is None


def test_the_autosave_is_found_under_another_name(saves_folder):
    game = war()
    damaged = written(saves_folder, "war.json", saves.Writer().text(game)[:500])
    renamed = save_folder.rename(autosaved(game), "Peace")
    autosaved(war())
    assert recovery.last_good(damaged)[1] == renamed


def test_a_twin_does_not_take_over_an_autosave():
    path = autosaved(first := war())
    assert autosaved(give(war(), "buy 1 armor")) != path
    assert saves.load(path).id == first.id


@pytest.mark.parametrize(
    ("seed", "name", "offered"), [(1, "War", True), (2, "War", False), (1, "Raid", False)]
)
def test_a_save_with_no_id_is_known_by_its_name_and_seed(saves_folder, seed, name, offered):
    written(saves_folder, "war.autosave.json", without_id(war(seed, name)))
    damaged = written(saves_folder, "war.json", without_id(war())[:500])
    assert bool(recovery.last_good(damaged)) == offered


def test_an_old_game_stays_itself_once_it_is_saved_with_an_id(saves_folder):
    old = (Path(__file__).with_name("format-1") / "mid-move.json").read_text(encoding="utf-8")
    path = autosaved(give(saves.from_text(old), "redo"))
    assert json.loads(path.read_text(encoding="utf-8"))["game_id"]
    assert recovery.last_good(written(saves_folder, "old.json", old[:900]))[1] == path


def test_an_emptied_autosave_offers_its_previous_copy_but_a_strangers_does_not():
    game, autosave = war(), save_folder.Autosave()
    autosave.write(game)
    autosave.write(give(game, "buy 1 armor"))
    autosave.path.write_text("")
    assert recovery.last_good(autosave.path)[0].id == game.id
    autosave.path.write_text(saves.Writer().text(war())[:500])
    assert recovery.last_good(autosave.path) is None


async def test_continue_does_not_pass_another_game_off_as_the_damaged_one(saves_folder):
    autosaved(war())
    written(saves_folder, "war.json", saves.Writer().text(war())[:500])
    async with playing() as p:
        assert (p.sees("is damaged. Before it"), p.sees("good autosave")) == (True, False)
