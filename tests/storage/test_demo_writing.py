"""A stretch of a game, written into a rule's file, replays to the same position."""

import shutil

import pytest

from axisgame.core.files import maps_folder, rules_folder
from axisgame.core.refusal import BadFile
from axisgame.notation import position
from axisgame.rules.catalogue import Catalogue
from axisgame.storage.demo_writing import write_demo
from axisgame.storage.demos import Demo, Mark
from tests.support import game_from

RULE = """# Mine.
title = "Levy"   # as we call it
text = '''Germany's
[demo]'''

[[changes]]
units = ["armor"]
set = { attack = 4 }
"""
OLD = '[demo]\nintro = ""\nfocus = "Russia"\nsteps = [\n  { order = "end turn" },\n]\n'
ATTACK = ["move 3 infantry, 1 armor: Karelia > Ukraine", "move 4 infantry: Caucasus > Ukraine"]
FIGHT = ["end phase", "fight Ukraine", "advance noncombat-move"]


def own(text):
    rules_folder().mkdir(exist_ok=True)
    (path := rules_folder() / "levy.toml").write_bytes(text.encode())
    return path


def played(before, marked, rules=""):
    game = game_from(f'rules = ["levy", {rules}]\nseed = 5')
    for order in before:
        game.order(order)
    mark = Mark.of(game)
    for order in marked:
        game.order(order)
    return game, mark


def assert_replays(game):
    catalogue = Catalogue()
    shown = Demo.of(catalogue["house.levy"], catalogue).with_rule().finish()
    assert position.as_data(shown.game.state) == position.as_data(game.state)
    return [step.order for step in shown.played]


@pytest.mark.parametrize(
    ("before", "marked", "rules"),
    [
        ([], ["end phase", "buy 2 armor", "end phase", *ATTACK, *FIGHT], ""),
        (["advance combat-move", ATTACK[0]], [ATTACK[1], *FIGHT], ""),
        (["advance combat-move", *ATTACK, *FIGHT[:2]], FIGHT[2:], ""),
        (["end turn"], ["research 3", "end turn"], '"nuclear"'),
        (["end turn"] * 6, ["end turn", "end turn"], '"special.event-cards"'),
        (["end turn"] * 5, ["end turn"], '"cookbook.conscription"'),
        ([], ["end turn"], '"cookbook.conscription"'),
        ([], ["bid 3 infantry: Algeria"], '"bid"'),
        (["dice real"], ["research 2", "roll 6 1", "roll 3"], ""),
        (["losses USSR: armor, infantry"], ["advance combat-move", *ATTACK, *FIGHT], ""),
    ],
)
def test_it_replays_from_wherever_it_was_marked(before, marked, rules):
    path = own(RULE)
    game, mark = played(before, marked, rules)
    write_demo(game, mark, path)
    assert path.read_text().startswith(RULE + "\n[demo]\n")
    assert_replays(game)


@pytest.mark.parametrize("own_map", [False, True])
def test_it_replays_on_another_map(own_map, tmp_path):
    path, name = own(RULE), "eastern-front"
    if own_map:
        name = shutil.copy(maps_folder() / f"{name}.toml", tmp_path / "ours.toml").as_posix()
    mark = Mark.of(game := game_from(f'rules = ["levy"]\nmap = "{name}"'))
    game.order("end turn")
    write_demo(game, mark, path)
    assert assert_replays(game) == ["end turn"]


def test_the_other_board_goes_without_what_only_the_rule_allows():
    numbers = "cost = 2\nmove = 1\nattack = 0\ndefence = 2\n"
    militia = f'[units.militia]\ndomain = "land"\nletter = "m"\n{numbers}'
    path = own(RULE.replace("armor", "battleship").replace("attack = 4", "hits = 2") + militia)
    keys = 'bought = "1 militia, 1 armor"\ndamaged = { "North Sea" = "1 UK battleship" }'
    mark = Mark.of(game := game_from(f'rules = ["levy"]\nphase = "placement"\n{keys}'))
    game.order("place 1 militia: Russia")
    other = write_demo(game, mark, path).opening_without.state
    assert [purchase.kind for purchase in other.purchases] == ["armor"]
    assert [unit.damage for unit in other.at("North Sea")] == [0, 0]


def test_phases_ended_in_a_row_are_one_step():
    path = own(RULE)
    game, mark = played([], ["end phase", "end phase", ATTACK[0]])
    write_demo(game, mark, path)
    assert assert_replays(game) == ["advance combat-move", ATTACK[0]]


def test_an_old_demo_goes_only_when_asked_and_the_text_round_it_stays():
    head, changes = RULE.split("[[changes]]")
    tail = f"# The armor.\n[[changes]]{changes}"
    text = f"{head}{OLD}{tail}[demo.scenario]\nround = 2\n".replace("\n", "\r\n")
    path = own(text)
    game, mark = played([], ["end turn"])
    with pytest.raises(BadFile, match="has a demo already"):
        write_demo(game, mark, path)
    assert path.read_bytes() == text.encode()
    write_demo(game, mark, path, replace=True)
    assert path.read_bytes().startswith(f"{head}{tail}".replace("\n", "\r\n").encode())
    assert assert_replays(game) == ["end turn"]


@pytest.mark.parametrize(
    ("marked", "edited", "message"),
    [
        ([], RULE, "no order has been given"),
        (["advance purchase", "buy 1 armor"], RULE.replace("attack", "cost"), "would not replay"),
        (["end turn"], 'id = "house.other"\n' + RULE, "not in force"),
        (["end turn"], RULE + "[[", "levy.toml"),
    ],
)
def test_nothing_is_written_that_would_not_replay(marked, edited, message):
    own(RULE)
    game, mark = played([], marked)
    with pytest.raises(BadFile, match=message):
        write_demo(game, mark, path := own(edited))
    assert path.read_text() == edited
