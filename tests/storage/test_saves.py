import json
import os
import random
import re
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

from axisgame.core import files
from axisgame.core.dice import Targets, Throw
from axisgame.core.refusal import BadFile, Refusal
from axisgame.games.record import Seat
from axisgame.notation.scenario import Scenario
from axisgame.notation.snapshot import CONVERTER
from axisgame.storage import opening, saves
from axisgame.storage.history.past import Past
from tests.support import game_from, give, refusal_of, reloaded

MID_BATTLE = '''
seed = 3
phase = "combat-move"
orders = """
move 5 infantry: Caucasus > Ukraine
move 3 infantry, 1 armor, 1 fighter: Karelia > Ukraine
move 1 fighter: Russia > Eastern Europe
advance combat
fight Ukraine
"""
'''


def text_of(game):
    return saves.Writer().text(game)


def edited(change):
    data = json.loads(text_of(game_from(MID_BATTLE)))
    change(data)
    return json.dumps(data)


def test_a_battle_goes_on_with_the_same_dice(tmp_path):
    game = game_from(MID_BATTLE)
    assert game.state.battle
    saves.save(game, tmp_path / "war.json")
    loaded = saves.load(tmp_path / "war.json")
    assert loaded == game
    assert give(loaded, "end turn") == give(game, "end turn")


def test_names_and_seats_are_kept():
    game = opening.start(Scenario(title='Zoë’s "war"'), {"UK": Seat("Søren")})
    loaded = reloaded(game)
    assert (loaded.name, loaded.player("UK")) == ('Zoë’s "war"', "UK (Søren)")


def test_undo_and_redo_work_after_a_load():
    game = give(game_from('seed = 1\norders = "research 1"'), "advance purchase", "buy 1 armor")
    loaded = reloaded(reloaded(give(game, "buy 1 infantry", "undo")))
    for order in ("redo", "undo", "undo", "undo"):
        assert give(loaded, order) == give(game, order)
    assert "never taken back" in refusal_of(loaded, "undo")


def test_a_save_loads_from_its_snapshot_even_if_its_orders_no_longer_stand():
    game = give(game_from('phase = "purchase"'), "buy 1 armor", "buy 1 infantry")
    loaded = saves.from_text(text_of(game).replace("buy 1 armor", "buy 9 armor"))
    assert loaded.state == game.state
    assert give(loaded, "undo").state.cash["USSR"] == 24


def test_a_reused_writer_follows_undo():
    game, writer = give(game_from('phase = "purchase"'), "buy 1 armor"), saves.Writer()
    writer.text(game)
    assert writer.text(give(game, "undo", "buy 1 infantry")) == text_of(game)


def test_a_players_own_map_travels_in_the_save(tmp_path):
    own = tmp_path / "rich.toml"
    classic = (files.maps_folder() / "classic.toml").read_text(encoding="utf-8")
    own.write_text(classic.replace("cash = 24", "cash = 99"), encoding="utf-8")
    game = opening.start(Scenario(map="rich.toml"), beside=tmp_path)
    own.unlink()
    assert reloaded(reloaded(game)).state.board.powers["USSR"].cash == 99
    assert "own_map" not in json.loads(text_of(game_from("")))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "", "not an axisgame save"),
        (lambda: '{"name": "a shopping list"}', "not an axisgame save"),
        (lambda: "[1, 2]", "not an axisgame save"),
        (lambda: "[" * 100_000, "nested too deeply"),
        (lambda: "\0\1\2", "not a text file"),
        (lambda: text_of(game_from(""))[:900], "damaged: the JSON breaks off at line"),
        (lambda: edited(lambda d: d.update(format=99)), "format 99"),
        (lambda: edited(lambda d: d.pop("dice")), "dice is missing"),
        (lambda: edited(lambda d: d["position"].update(power="Gaul")), "no power called Gaul"),
        (lambda: edited(lambda d: d["position"]["cash"].update(UK="9")), "cash.UK must be"),
        (lambda: edited(lambda d: d["position"].pop("agenda")), "no next step"),
        (lambda: edited(lambda d: d["position"].pop("battle")), "damaged"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why_and_is_never_overwritten(tmp_path, make, message):
    path, text = tmp_path / "war.json", make()
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadFile, match=r"war\.json") as caught:
        saves.load(path)
    assert message in str(caught.value)
    with pytest.raises(BadFile, match="left as it is"):
        saves.save(game_from(""), path)
    assert path.read_text(encoding="utf-8") == text


def with_damaged_events():
    head, key, record = text_of(game_from(MID_BATTLE)).partition('"record": ')
    return head, key, record.replace('"kind":"turn"', '"kind":"tern"')


def test_a_damaged_record_is_refused_at_loading():
    with pytest.raises(BadFile, match=r"damaged: record\[1\]\.events\[1\]\.kind cannot be 'tern'"):
        saves.from_text("".join(with_damaged_events()))


def test_damage_under_a_right_checksum_is_told_in_the_log():
    head, key, record = with_damaged_events()
    checksum = zlib.crc32(record.removesuffix("\n}\n").encode())
    head = re.sub(r'"checksum": \d+', f'"checksum": {checksum}', head)
    game = saves.from_text(head + key + record)
    assert '"tern"' in text_of(game)
    assert "record of an order is damaged" in game.record[0].events[0].text
    assert game.order("end turn")


@pytest.mark.parametrize("damage", ['"changes":[[', '"changes":7,"x":['])
def test_damaged_changes_under_a_right_checksum_spoil_only_the_history(damage):
    head, key, record = text_of(game_from(MID_BATTLE)).partition('"record": ')
    record = record.replace('"changes":[', damage)
    checksum = zlib.crc32(record.removesuffix("\n}\n").encode())
    game = saves.from_text(
        re.sub(r'"checksum": \d+', f'"checksum": {checksum}', head) + key + record
    )
    past = Past(game)
    with pytest.raises(BadFile, match="record of this turn is damaged"):
        past.position(past.timeline.moments[0])
    assert saves.from_text(text_of(game)).order("end turn")


def test_a_save_has_one_whole_checkpoint_a_round_and_reads_the_same_with_no_checksum():
    game = game_from('rules = ["special"]\nseed = 1')
    while game.state.round < 2:
        game.order("end turn")
    text = text_of(game)
    data = json.loads(text)
    written = [entry["checkpoint"] for entry in data["record"] if "checkpoint" in entry]
    assert ["patch" in each for each in written] == [False, True, True, True, True, False]
    assert text_of(saves.from_text(text)) == text
    assert saves.from_text(text) == saves.from_text(json.dumps(data)) == game


def _slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key not in ("units", "owners"):
            yield from _slots(value[key])


def test_a_save_with_one_wrong_value_is_refused_or_plays_on():
    data = json.loads(text_of(game_from(MID_BATTLE)))
    data["record"] = [{"order": "", "events": []}]
    chance, refused = random.Random(1), 0
    for holder, key in _slots(data["position"]):
        sound = holder[key]
        other = {str: ["Atlantis", "Japan"], int: [-1, 10**4]}.get(type(sound), [type(sound)()])
        for holder[key] in (chance.choice([None, 1.5, [[]]]), *other):
            try:
                with suppress(Refusal):
                    saves.from_text(json.dumps(data)).order("end turn")
            except BadFile:
                refused += 1
        holder[key] = sound
    assert refused > 50


def test_older_formats_go_through_every_migration(monkeypatch):
    text = text_of(game_from('title = "old"'))
    monkeypatch.setattr(saves, "FORMAT", saves.FORMAT + 2)
    for version in (saves.FORMAT - 2, saves.FORMAT - 1):
        monkeypatch.setitem(saves.MIGRATIONS, version, lambda d: d | {"name": d["name"] + "!"})
    assert saves.from_text(text).name == "old!!"


def test_a_failed_write_leaves_the_old_save(tmp_path, monkeypatch):
    game, path = game_from(""), tmp_path / "war.json"
    saves.save(game, path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(BadFile, match="the disk is full"):
        saves.save(give(game.fork(), "end turn"), path)
    assert list(tmp_path.iterdir()) == [path]
    assert saves.load(path) == game


def test_a_computers_seat_is_kept_and_an_unknown_level_is_refused():
    game = give(opening.start(Scenario(), {"UK": Seat("Sam")}), "seat UK: quick")
    assert reloaded(game).seats == {"UK": Seat("Sam", "quick")}
    with pytest.raises(BadFile, match='UK is played by a computer of level "genius"'):
        saves.from_text(saves.Writer().text(game).replace('"quick"', '"genius"'))


@pytest.mark.parametrize(
    ("stored", "targets"),
    [
        ("sea and not submarine", Targets(("sea",), ("submarine",))),
        ("air first and not submarine", Targets((), ("submarine",), air_first=True)),
    ],
)
def test_a_throw_keeps_the_spelling_of_format_1(stored, targets):
    data = {"roller": "UK", "count": 1, "purpose": "fighter", "only": stored}
    throw = CONVERTER.structure(data, Throw)
    assert (throw.only, throw.kind) == (targets, "fighter")
    assert CONVERTER.unstructure(throw) == data


def edited_sample(name, change):
    data = json.loads(Path(__file__).with_name("format-1").joinpath(name).read_text("utf-8"))
    change(data["position"])
    return saves.from_text(json.dumps(data))


def test_a_region_emptied_by_hand_is_saved_as_it_was_read():
    game = edited_sample("mid-move.json", lambda p: p["units"].update(Alaska={"USA infantry": []}))
    assert "Alaska" not in game.state.units
    assert reloaded(game) == game


def test_a_battle_that_nothing_would_end_is_refused():
    with pytest.raises(BadFile, match="has no next step"):
        edited_sample("mid-battle.json", lambda p: p.update(agenda=p["agenda"][:1]))
