"""A built-in rule that is only data needs nothing that a player's own file lacks."""

import re
from pathlib import Path

import pytest

from axisgame import rules
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.storage.demos import Demo
from tests.replay.positions import visible


def path_of(rule):
    return Path(rules.__file__).parent / f"{rule.replace('.', '/').replace('-', '_')}.toml"


SIDE_GAMES = ("intercept", "manhattan")  # their cards switch parts of those games on
DATA = [
    rule
    for rule in built_in_ids()
    if not path_of(rule).with_suffix(".py").exists() and rule.split(".")[0] not in SIDE_GAMES
]


def played(rule, catalogue):
    shown = Demo.of(rule, catalogue).with_rule().finish()
    return visible(shown.game), [bool(step.refusal) for step in shown.played], shown.game.state


@pytest.mark.parametrize("rule", DATA)
def test_a_copy_plays_its_demo_as_the_original_does(rule, tmp_path):
    path, catalogue = tmp_path / "copy.toml", Catalogue()
    path.write_text(
        re.sub(rf'(?<=["\s]){re.escape(rule)}\b(?!-)', "house.copy", path_of(rule).read_text())
    )
    *copied, state = played(catalogue.find(str(path)), catalogue)
    assert "house.copy" in state.rules.cards
    assert rule not in state.rules.cards
    assert copied == [*played(catalogue[rule], catalogue)[:2]]


def test_no_code_knows_the_id_of_one():
    code = "".join(path.read_text() for path in Path(rules.__file__).parents[1].rglob("*.py"))
    assert [rule for rule in DATA if f'"{rule}"' in code] == []
