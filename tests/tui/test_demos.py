"""Showing rules: both boards, shows, what-ifs, recordings, and marking a demo in a game."""

import json
import re
import shutil
from pathlib import Path

import pytest

from axisgame.core.files import rules_folder
from axisgame.notation.comparison import what_changed
from axisgame.rules.catalogue import Catalogue
from axisgame.session.show import Show
from axisgame.tui.map.scene import Mark
from axisgame.tui.map.view import MapView
from tests.support import game_from
from tests.tui.player import playing


@pytest.fixture
def path():
    rules_folder().mkdir()
    return Path(shutil.copy(Path(__file__).with_name("dug-in.toml"), rules_folder()))


def show(*ids):
    return Show(ids or ["house.dug-in"], Catalogue())


async def weighed(player):
    while any(worker.group == "odds" for worker in player.app.workers):
        await player.pilot.pause()
    await player.pilot.pause()


async def saved(player, path, text):
    path.write_text(text)
    player.app.screen._reload()
    await player.pilot.pause()


async def test_both_boards_mark_the_difference_and_a_what_if_replays_at_once(path):
    async with playing(show()) as p:
        await p.press("o")
        await weighed(p)
        assert p.sees("With the rule, Germany has 2 fewer armor; ")
        assert p.sees("the attacker in Caucasus wins")
        for board in p.app.screen.query(MapView):
            looks = board._scene.looks
            assert [name for name in looks if looks[name].mark is Mark.DIFFERS] == ["Caucasus"]
        await p.press("left", "left", "left")
        assert p.sees("defence were ← 2 → usually 4")
        assert p.sees("With the rule, the position is the same.")
        await p.press("v")
        await p.type("9")
        assert p.sees("from 2 to 5")
        await p.type("5")
        assert p.sees("← 5 →")


async def test_a_small_screen_flips_and_a_show_goes_through_its_rules(path):
    async with playing(show("house.dug-in", "classic.bid"), size=(80, 24)) as p:
        await p.press("enter", "enter")
        assert p.rows()[0].startswith(" With the rule")
        await p.press("f")
        assert p.rows()[0].startswith(" Without it")
        await p.press("enter", "enter")
        assert p.sees("(2 of 2)")
        await p.press("p", "a")
        p.app.screen._tick()
        await p.pilot.pause()
        assert (p.sees("Dug in (1 of 2)"), p.sees("step 1 of 2"), p.sees("Pause")) == (True,) * 3


async def test_saving_the_file_replays_it_and_a_fault_keeps_the_last_good_demo(path):
    text = path.read_text()
    async with playing(show()) as p:
        await p.press("o", "right")
        await saved(p, path, text.replace("default = 4", "default = 2"))
        assert p.sees("the position is the same")
        await saved(p, path, text.replace('["infantry"]', '["[b]infntry"]'))
        assert (p.sees("dug-in.toml: line 11"), p.sees("[b]infntry")) == (True, True)
        assert p.sees("the position is the same")
        await saved(p, path, text.replace("move 3", "move 4"))
        assert p.sees("Line 19: demo.steps[1] is refused")
        path.unlink()
        p.app.screen._reload()
        await p.pilot.pause()
        assert p.sees("no such file")
        await saved(p, path, text)
        assert (p.sees("no such file"), p.sees("Germany has 2 fewer armor")) == (False, True)


async def test_a_rule_with_no_demo_gets_one_from_the_sandbox_and_keeps_it_unless_asked(path):
    path.write_text(bare := path.read_text().partition("[demo]")[0])
    async with playing(show()) as p:
        assert p.sees("no demo yet")
        await p.press("t", "M")
        await p.order("buy 2 infantry")
        await p.press("M", "enter")
        written = path.read_text()
        assert (written.startswith(bare), "buy 2 infantry" in written) == (True, True)
        await p.press("M")
        await p.order("buy 1 armor")
        await p.press("M", "enter")
        assert p.sees("has a demo already")
        await p.press("escape")
        assert path.read_text() == written
        await p.press("M", "enter", "y", "q")
        p.app.screen._reload()
        await p.press("enter")
        assert p.sees("› buy 1 armor")


@pytest.mark.parametrize(
    ("ours", "theirs", "clauses"),
    [
        ("cash.UK = 31", "", ["UK has 1 IPC more"]),
        ('owners.Libya = "UK"', "", ["UK holds Libya"]),
        ("", 'owners.Spain = "UK"', ["UK does not hold Spain"]),
        ('bought = "2 armor"', 'bought = "1 bomber"', ["USSR has 2 more armor and 1 fewer bomber"]),
        ('units.Evenki = "1 armor"', 'units.Yakut = "1 armor"', ["Evenki has 1 more USSR armor"]),
        ("", 'tech.Japan = ["rockets"]', ["Japan has no Rockets"]),
    ],
)
def test_the_closing_sentence_tells_of_units_land_and_money(ours, theirs, clauses):
    states = (game_from(f'board = "bare"\n{keys}').state for keys in (ours, theirs))
    assert what_changed(*states) == clauses


def test_json_is_an_object_for_a_rule_and_a_list_for_a_list(axisgame, path):
    def printed(*words):
        return json.loads(axisgame("demo", *words, "--json")[1])

    def armor(outcome):
        return outcome["regions"]["Caucasus"]["units"]["Germany"]["armor"]

    one = printed("dug-in")
    assert (list(one), armor(one["with"]), armor(one["without"])) == (["with", "without"], 1, 3)
    assert armor(printed("dug-in", "--set", "dug-in.defence=2")["with"]) == 3
    assert printed("house") == [{"id": "house.dug-in", **one}]
    found = printed("dug-in,no-research,bid,-no-research")
    assert [each["id"] for each in found] == ["house.dug-in", "classic.bid"]


def screens(events):
    """What a terminal shows after each event."""
    cells, x, y = {}, 1, 1
    for _, _, data in events:
        for row, column, text in re.findall(r"\x1b\[(?:(\d+);(\d+)H|[\d;?]*\w)|(.)", data):
            if row:
                y, x = int(row), int(column)
            elif text:
                cells[y, x], x = text, x + 1
        yield "".join(cells[spot] for spot in sorted(cells))


def test_a_recording_plays_each_page_and_is_small(axisgame, path, monkeypatch):
    for name in ("TERM", "COLORTERM", "NO_COLOR"):
        monkeypatch.setenv(name, "dumb")
    assert axisgame("demo", "dug-in", "--record", "out/show.cast")[::2] == (0, "")
    text = Path("out/show.cast").read_text(encoding="utf-8")
    header, *events = map(json.loads, text.splitlines())
    assert header == {"version": 2, "width": 120, "height": 40, "title": "Dug in"}
    assert [event[0] for event in events] == sorted(event[0] for event in events)
    pages = list(screens(events[:-1]))
    assert {len(page) for page in pages[1:]} == {120 * 40}
    assert "Germany attacks the Caucasus." in pages[1]
    assert "Three armor against two infantry." in pages[2]
    assert "the attacker in Caucasus wins" in pages[-1]
    assert ("48;2;" in text, len(text) < 100_000) == (True, True)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("dug-in,bidd --record old.cast", "Did you mean"),
        ("dug-in,-dug-in --record old.cast", "leaves no rule"),
        ("dug-in --record start.toml", "ends in .cast"),
        ("dug-in --record start.toml/show.cast", "start.toml/show.cast: "),
        ("dug-in --record old.cast --size 10x10", "80x24"),
        ("dug-in --record old.cast --set dug-in.defence=9", "from 2 to 5"),
        ("dug-in --record old.cast --set bid.uk=9", "in none of these demos"),
        ("dug-in --record old.cast --json", "do not go together"),
        ("dug-in", "needs a terminal"),
    ],
)
def test_bad_input_names_its_cause_and_overwrites_nothing(axisgame, path, command, message):
    Path("old.cast").write_text("old")
    before = {file: file.read_text() for file in Path().glob("*.*")}
    status, out, err = axisgame("demo", *command.split())
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)
    assert {file: file.read_text() for file in Path().glob("*.*")} == before
