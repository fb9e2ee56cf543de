"""The worked examples of docs/writing-rules.md, and plug-ins that go wrong."""

import json
import re
import sys
from pathlib import Path

import attrs
import pytest

from axisgame import plugin
from axisgame.core.refusal import BadFile
from axisgame.model.units import Trait, UnitKind
from axisgame.rules.language import file as rule_file
from axisgame.storage import saves
from tests.support import force_in, game_from, give, refusal_of, reloaded

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("writing-rules.md", "plug-ins.md"))


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.S)[1]


def cash_with_and_without(axisgame, rule, power):
    both = json.loads(axisgame("demo", rule, "--json")[1])
    assert both["with"]["refused"] is None
    return [outcome["powers"][power]["cash"] for outcome in both.values()]


def test_the_toml_example(axisgame):
    Path("siberians.toml").write_text(example("toml"), encoding="utf-8")
    assert cash_with_and_without(axisgame, "siberians.toml", "USSR") == [17, 18]
    game = game_from('rules = ["siberians.toml"]\npower = "Germany"\nphase = "purchase"')
    assert "2 USSR ski-troops" in force_in(game, "Yakut")
    assert "house.siberians" in refusal_of(game, "buy 1 ski-troop")


@pytest.mark.parametrize("piece", re.findall(r"```toml\n(.*?)```", PAGE, re.S)[1:])
def test_each_piece_of_the_tutorial_can_be_played(axisgame, piece):
    Path("piece.toml").write_text(f'title = "Piece"\ntext = "A piece."\n{piece}', encoding="utf-8")
    game = give(game_from('rules = ["piece.toml"]'), *["end turn"] * 5)
    assert (game.state.round, reloaded(game)) == (2, game)


def test_the_python_example(axisgame, install):
    install("plunder", example("python"))
    assert cash_with_and_without(axisgame, "club.plunder", "Germany") == [34, 32]
    game = game_from("""rules = ["club"]
        power = "Germany"
        phase = "combat-move"
        set = { "club.plunder.loot" = 5 }
        units = { Caucasus = "" }""")
    assert give(reloaded(game), "move 1 armor: Ukraine > Caucasus").state.cash["Germany"] == 37
    assert "Plunder (club.plunder)" in refusal_of(game, "move 1 armor: Ukraine > Caucasus > Turkey")


def test_a_save_says_which_plug_in_it_lacks(install):
    site = install("plunder", example("python"))
    text = saves.Writer().text(game_from('rules = ["club.plunder"]'))
    sys.path.remove(str(site))
    with pytest.raises(BadFile, match=r"club\.plunder.*package installed") as caught:
        saves.from_text(text)
    assert "damaged" not in str(caught.value)


@pytest.mark.parametrize("source", ["raise OSError", "rule = 3", ""])
def test_a_broken_plug_in_is_reported_and_stops_nothing(axisgame, install, source):
    install("broken", source)
    status, out, err = axisgame("rules")
    assert (status, "nuclear.labs" in out, "the plug-in broken" in err) == (0, True, True)


def test_the_page_names_every_key_trait_and_public_name():
    tables = [kind for kind in vars(rule_file).values() if attrs.has(kind)]
    keys = {field.name.strip("_") for table in (*tables, UnitKind) for field in attrs.fields(table)}
    wanted = {*keys, *Trait, *plugin.__all__} - {"name", "rule"}
    assert [word for word in sorted(wanted) if not re.search(rf"`\[*{word}\b", PAGE)] == []
