"""Files and orders as anybody might send them: each is taken, or refused with a message."""

import json
import os
import random
import re
import signal
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from axisgame.core import files
from axisgame.core.refusal import BadFile, Refusal
from axisgame.games.record import Seat
from axisgame.games.war import War
from axisgame.notation import orders, position
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.storage import maps, opening, saves
from axisgame.storage.demos import Demo
from axisgame.storage.export import scenario_text
from tests.support import SOAK, game_from, refusal_of, reloaded
from tests.tui.player import playing

TRIES = int(os.environ.get("AXISGAME_TRIES", 1500 if SOAK else 40))
ROOT = Path(__file__).parents[1]
SAVES = sorted((ROOT / "tests/storage/format-1").glob("*.json"))
RULES = sorted(
    path for path in ROOT.glob("axisgame/rules/*/*.toml") if not path.with_suffix(".py").exists()
)
OUTCOMES = Counter()
ODD = [
    None,
    True,
    -1,
    0,
    7,
    10**9,
    10**30,
    1.5,
    "",
    "Atlantis",
    "Japan",
    "B1",
    "\x1b[2J",
    [],
    [[]],
    {},
]
WORDS = [
    "0",
    "-1",
    "99999",
    "9999999999",
    "1.5",
    '""',
    "[]",
    "{}",
    "true",
    ":",
    ">",
    ",",
    "(",
    "\0",
    "é",
    "\n",
]


@contextmanager
def taken_or_refused(what):
    """Anything else fails the test, and so does a hang: the limit is far above any honest time."""

    def hung(*_):
        raise TimeoutError

    timed = sys.platform != "win32"
    if timed:
        before = signal.signal(signal.SIGVTALRM, hung)
        signal.setitimer(signal.ITIMER_VIRTUAL, 20)
    try:
        yield
        OUTCOMES["taken"] += 1
    except (BadFile, Refusal) as refusal:
        assert len(str(refusal)) > 5, what
        OUTCOMES["refused"] += 1
    except Exception as error:
        raise AssertionError(what) from error
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, before)


@pytest.fixture
def some_of_each():
    """A reader that refused everything, or nothing, would otherwise pass."""
    OUTCOMES.clear()
    yield
    assert OUTCOMES["taken"] and OUTCOMES["refused"], OUTCOMES


def check_it_loads(game):
    try:
        assert reloaded(game).state == game.state
    except BadFile as error:
        raise AssertionError("the game refuses a save that it wrote") from error


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        if key not in ("units", "owners", "drawing", "regions", "record"):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key])


def all_slots(data):
    inner = [data["position"].get(key, {}) for key in ("units", "owners")]
    return [
        list(slots(data)),
        [slot for each in (*inner, data["record"][-2:]) for slot in slots(each)],
    ]


def garbled(text, draw):
    parts = re.findall(r"[\w-]+|\s+|.", text)
    for _ in range(draw.choice((1, 1, 2))):
        numbers = [i for i, part in enumerate(parts) if part.isdecimal()]
        index = (
            draw.choice(numbers) if numbers and draw.random() < 0.4 else draw.randrange(len(parts))
        )
        parts[index] = draw.choice(
            [draw.choice(WORDS), draw.choice(WORDS[:4]), draw.choice(parts), ""]
        )
    return "".join(parts)


def play_on(game):
    for _ in range(12):
        if asked := game.decision():
            game.play(asked.default)
    if isinstance(game, War):
        position.as_text(game.state)
    for order in ("undo", "redo"):
        with suppress(Refusal):
            game.order(order)
    check_it_loads(game)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
@pytest.mark.usefixtures("some_of_each")
def test_a_changed_save(path):
    data, draw = json.loads(path.read_text(encoding="utf-8")), random.Random(path.stem)
    some, others = all_slots(data)
    play_on(saves.from_text(json.dumps(data)))
    for _ in range(TRIES):
        holder, key = draw.choice(some if draw.random() < 0.8 else others)
        sound, twin = holder[key], draw.choice(some)
        near = [sound + 1 if type(sound) is int else sound] * 4
        holder[key] = draw.choice([*ODD, *near, *[json.loads(json.dumps(twin[0][twin[1]]))] * 5])
        with taken_or_refused(f"{key} = {str(holder[key])[:200]}"):
            play_on(saves.from_text(json.dumps(data)))
        holder[key] = sound


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
@pytest.mark.usefixtures("some_of_each")
def test_a_garbled_order(path):
    game, draw = saves.load(path), random.Random(path.stem)
    forms = orders.forms(game.state) if isinstance(game, War) else game.side_rules.forms
    known = [
        *filter(None, (entry.order for entry in game.record)),
        *", or ".join(forms.values()).split(", or "),
    ]
    for _ in range(TRIES * 3):
        text, copy = garbled(draw.choice(known), draw), game.fork()
        with taken_or_refused(text):
            copy.order(text)
            check_it_loads(copy) if draw.random() < 0.05 else None


def scenarios():
    manual = re.findall(
        r"```toml\n(.*?)```",
        "".join(
            (ROOT / "docs" / page).read_text(encoding="utf-8")
            for page in ("orders.md", "bomb-race.md", "air-battle.md")
        ),
        re.DOTALL,
    )
    return [*manual, scenario_text(game_from('rules = ["special", "manhattan"]\nphase = "combat"'))]


@pytest.mark.parametrize("number", range(4))
@pytest.mark.usefixtures("some_of_each")
def test_a_garbled_scenario(number, tmp_path):
    text, draw, path = scenarios()[number], random.Random(number), tmp_path / "plan.toml"
    game_from(text)
    for _ in range(TRIES * 2):
        path.write_text(changed := garbled(text, draw), encoding="utf-8")
        with taken_or_refused(changed):
            game, script = opening.open_file(path)
            for order in script:
                game.order(order)
            play_on(game)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.usefixtures("some_of_each")
def test_a_garbled_rule(seed, tmp_path):
    draw, path = random.Random(seed), tmp_path / "mine.toml"
    for _ in range(TRIES):
        text = draw.choice(RULES).read_text(encoding="utf-8")
        prose = re.match(r"(?s).*?\n(?=\[)", text)[0]
        path.write_text(
            changed := prose + garbled(text.removeprefix(prose), draw), encoding="utf-8"
        )
        with taken_or_refused(changed):
            catalogue = Catalogue()
            Demo.of(catalogue.find(str(path)), catalogue).with_rule().finish()


@pytest.mark.usefixtures("some_of_each")
def test_a_garbled_map(tmp_path):
    text, draw = (ROOT / "maps/eastern-front.toml").read_text(encoding="utf-8"), random.Random(1)
    for _ in range(TRIES):
        (tmp_path / "mine.toml").write_text(changed := garbled(text, draw), encoding="utf-8")
        with taken_or_refused(set(changed.splitlines()) - set(text.splitlines())):
            game = opening.start(Scenario(map="mine.toml"), beside=tmp_path)
            maps.drawing_of(game.state.board)
            play_on(game)


@pytest.fixture
def secret(tmp_path, monkeypatch):
    """A sound rule file, which fails the test if anything reads it."""
    (path := tmp_path / "secret.toml").write_text('title = "Secret"\ntext = "Secret."')
    opened = Path.open

    def watched(self, *args, **more):
        assert self != path
        return opened(self, *args, **more)

    monkeypatch.setattr(Path, "open", watched)
    return path


def test_a_save_cannot_make_the_game_read_another_file(secret):
    sound = saves.Writer().text(game_from('phase = "purchase"\norders = "buy 1 armor"'))
    for key, value in (("rules", [{"id": str(secret)}]), ("map", str(secret))):
        data = json.loads(sound)
        (data["position"] if key == "rules" else data)[key] = value
        with pytest.raises(BadFile):
            saves.from_text(json.dumps(data))
    data = json.loads(sound) | {"redo": [f"rules {secret}"]}
    data["record"][-1]["order"] = f"rules {secret}"
    game = saves.from_text(json.dumps(data))
    assert "nothing to" in refusal_of(game, "undo")
    assert "nothing to" in refusal_of(game, "redo")


@pytest.mark.parametrize("line", ['needs = ["{}"]', 'needs = ["{}.toml"]', 'map = "{}"'])
def test_a_rule_cannot_make_the_game_read_another_file(secret, line):
    text = f'title = "Mine"\ntext = "Mine."\n{line.format(secret.as_posix())}'
    (path := secret.with_name("mine.toml")).write_text(text)
    with pytest.raises(BadFile):
        opening.start(Scenario(rules=(str(path),)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = “War”", "curly quotes"),
        ("round\u00a0= 2", "special space"),
        ("```toml\nround = 2\n```", "begins: ```toml"),
        ('game = "bomb-race"\nside.bomb-race.Red.stock.money = -1', "Red has -1 money"),
        ("Power = 'UK'", "Did you mean power"),
        ("round = " + "9" * 30, "too large"),
        ("title = " + "[" * 5000, "nested too deeply"),
        pytest.param("a." * 30_000 + "a = 1", "line 1: a dotted key has at most 32", id="key"),
        pytest.param("\n[" + '"a" . ' * 40 + "a]", "line 2: a dotted key", id="header"),
        pytest.param("x = { " + "'a'." * 40 + "a = 1 }", "a dotted key", id="inline"),
        pytest.param("round = 0x" + "f" * 20_000, "too long", id="number"),
        pytest.param("rules = [" + "0," * 150_000 + "]", "at most 300000 keys", id="items"),
        pytest.param(f'bought = "{"," * 60_000}"', "at most 10000 characters", id="units"),
        ("dice.UK = [1, 2, true, 'x']", r"dice.UK\[3\] must be a whole number"),
        ('units = { Russia = "9999 infantry, 9999 armor, 9999 fighter" }', "at most 20000 units"),
        ('bought = "9999 infantry, 9999 armor, 9999 fighter"', "at most 20000 units"),
    ],
)
def test_a_message_names_the_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        game_from(text)


def test_dots_in_text_and_comments_are_no_key():
    dots = "a." * 50
    for quotes in ('"', "'", '"""', "'''"):
        assert game_from(f"# {dots}\ntitle = {quotes}{dots}{quotes}").name == dots


def test_the_largest_fleet_is_set_out():
    fleet = "5000 UK transport, 10000 UK infantry, 1000 UK carrier, 2000 UK fighter"
    with taken_or_refused(fleet):
        game = game_from(f'units."North Sea" = "{fleet}"')
    assert Counter(map(len, game.state.loads("North Sea").values())) == {2: 6000}


def test_joiners_are_part_of_a_name():
    name = "می\u200cرود 👩\u200d🎨"
    assert reloaded(game_from(f'title = "{name}"')).name == name


def test_a_purchase_and_a_file_have_their_limits(tmp_path, monkeypatch):
    rich = game_from('phase = "purchase"\ncash = { USSR = 999999 }')
    assert "at most 20000" in refusal_of(rich, "buy 9999 infantry, 9999 armor, 9999 fighter")
    monkeypatch.setattr(files, "LARGEST", 2**20)
    (path := tmp_path / "huge.json").write_bytes(b" " * (2**20 + 1))
    with pytest.raises(BadFile, match="larger than 1 MB"):
        saves.load(path)


async def test_names_stay_plain_text_and_no_control_character_gets_through():
    game = game_from('title = "[red]a/b\\u001b[2J"')
    game.seats = {"USSR": Seat("[red]Zoë\x1b]0;x\x07"), "UK": Seat("=1+1")}
    async with playing(saves.from_text(saves.Writer().text(game)), greeted=False) as p:
        assert p.sees("USSR ([red]Zoë")
        assert p.sees("=1+1")
        await p.press("escape", "escape")
        assert p.sees("[red]a/b")
        assert all(row.isprintable() for row in p.rows())
