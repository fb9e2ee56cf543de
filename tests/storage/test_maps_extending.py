"""Maps that state only how they differ from another."""

import re
import shutil
import tomllib
from copy import deepcopy
from pathlib import Path

import pytest
from attrs import evolve

from axisgame.core.files import maps_folder
from axisgame.core.refusal import BadFile
from axisgame.notation.scenario import Scenario
from axisgame.storage import maps, opening, saves

SUEZ, PANAMA = ("Eastern Mediterranean", "Red Sea"), ("Caribbean Sea", "West Panama Sea Zone")


def text_of(changes="", base='"classic"'):
    return f'format = 1\ntitle = "Mine"\nextends = {base}\n{changes}'


def extended(changes="", base='"classic"'):
    return maps.read_board("mine", tomllib.loads(text_of(changes, base)))


def classic():
    return maps.shipped_map("classic")


def borders(board):
    return {frozenset((n, other)) for n, r in board.regions.items() for other in r.adjacent}


def links(board):
    return {link.joins: link.path for link in maps.drawing_of(board).links}


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A copy of maps/ that stands in for it."""
    folder = shutil.copytree(maps_folder(), tmp_path / "maps")
    monkeypatch.setattr(maps, "maps_folder", lambda: folder)
    return folder


def test_with_no_changes_only_the_title_differs():
    board = extended()
    assert board == evolve(classic(), name="mine", title="Mine")
    assert maps.drawing_of(board) == maps.drawing_of(classic())


def test_base_of_names_the_map_that_is_extended():
    boards = classic(), extended(base='" Classic"'), extended(base='"special"')
    assert [maps.base_of(board) for board in boards] == ["", "classic", "special"]
    assert "Finland" in boards[2].regions


def test_tables_are_altered_key_by_key():
    board = extended("""
        sides.Axis.income_to_win = 90
        powers.UK.cash = 40
        regions.Algeria = { value = 4, units = "" }
        canals.Suez.needs = ["Syria-Iraq"]
        drawing.lands.Sweden.label = "161,10"
        drawing.height = 95
    """)
    assert board.sides["Axis"] == evolve(classic().sides["Axis"], income_to_win=90)
    assert board.powers["UK"] == evolve(classic().powers["UK"], cash=40)
    assert list(board.powers) == list(classic().powers)
    assert board.regions["Algeria"] == evolve(classic().regions["Algeria"], value=4, units="")
    assert board.canal(*SUEZ).needs == ("Syria-Iraq",)
    old, new = maps.drawing_of(classic()), maps.drawing_of(board)
    assert new.lands["Sweden"] == evolve(old.lands["Sweden"], label="161,10")
    assert (new.height, list(new.shapes)) == (95, list(old.shapes))


def test_borders_are_added_and_removed_from_both_sides():
    board = extended("""
        add.borders = [["Spain", "Algeria"]]
        remove.borders = [["Karelia", "Caucasus"]]
    """)
    assert borders(board) - borders(classic()) == {frozenset(("Spain", "Algeria"))}
    assert borders(classic()) - borders(board) == {frozenset(("Karelia", "Caucasus"))}


def test_neighbours_follow_a_stated_list():
    regions = extended('regions.Switzerland.adjacent = ["Germany", "Spain"]').regions
    assert {n for n, r in regions.items() if "Switzerland" in r.adjacent} == {"Germany", "Spain"}


def test_a_removed_region_takes_its_borders_shape_and_links():
    board = extended('remove = { regions = ["Red Sea"], canals = ["Suez"] }')
    assert borders(board) == {pair for pair in borders(classic()) if "Red Sea" not in pair}
    assert "Red Sea" not in maps.drawing_of(board).shapes
    assert list(links(board)) == [PANAMA]
    assert [canal.name for canal in board.canals] == ["Panama"]


def test_a_region_removed_and_given_again_starts_afresh():
    board = extended("""
        remove.regions = ["Panama"]
        regions.Panama = { sea = true, adjacent = ["Mexico"] }
        drawing.seas.Panama.outlines = ["1,1 5,1 5,5"]
    """)
    assert (board.regions["Panama"].owner, board.regions["Panama"].adjacent) == ("", ("Mexico",))
    assert "Panama" in maps.drawing_of(board).seas


def test_links_are_added_moved_and_removed():
    board = extended("""
        add.borders = [["Spain", "Algeria"]]
        remove.links = [["West Panama Sea Zone", "Caribbean Sea"]]
        drawing.links = [
            { joins = ["Spain", "Algeria"], path = "1,1 2,2" },
            { joins = ["Red Sea", "Eastern Mediterranean"], path = "3,3 4,4" },
        ]
    """)
    assert links(board) == {("Spain", "Algeria"): "1,1 2,2", SUEZ[::-1]: "3,3 4,4"}


@pytest.mark.parametrize(
    "change",
    [
        'remove.borders = [["Red Sea", "Eastern Mediterranean"]]',
        'regions."Red Sea".adjacent = ["Syria-Iraq"]',
    ],
)
def test_a_link_goes_with_its_border(change):
    assert list(links(extended(change))) == [PANAMA]


def test_the_base_is_left_as_it_was():
    before = deepcopy(classic().source)
    extended('remove.regions = ["Eire"]\nregions.Spain.value = 3')
    assert classic().source == before


@pytest.mark.parametrize(
    ("base", "message"),
    [
        ('"clasic"', "extends: there is no map called 'clasic'. Did you mean classic?"),
        ('""', "extends: there is no map called ''. The maps are: 1942-second,"),
        ('"classic.toml"', "extends names a map that comes with the game, not a file"),
        ('"../maps/classic"', "not a file. The maps are: 1942-second,"),
        ('["classic"]', "extends must be text in quotes"),
    ],
)
def test_extends_must_name_a_shipped_map(base, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        extended(base=base)


def test_a_misspelt_extends_is_named():
    with pytest.raises(BadFile, match="Did you mean extends"):
        maps.read_board("mine", {"format": 1, "title": "Mine", "extend": "classic"})


def test_a_circle_is_refused(shipped):
    (shipped / "hen.toml").write_text(text_of(base='"egg"'))
    (shipped / "egg.toml").write_text(text_of(base='"hen"'))
    with pytest.raises(BadFile, match="extends goes in a circle: hen > egg > hen"):
        extended(base='"hen"')


def test_an_own_map_may_share_its_bases_name(tmp_path):
    (tmp_path / "classic.toml").write_text(text_of())
    assert maps.find_map("classic.toml", tmp_path).title == "Mine"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("[remvoe]", "unknown key 'remvoe'. Did you mean remove?"),
        ('remove.powers = ["UK"]', "unknown key 'powers' in remove."),
        ('remove.regions = "Eire"', "remove.regions must be a list"),
        ('remove.regions = ["Eyre"]', "remove.regions names 'Eyre', which is not in the map. Did"),
        ('remove.regions = ["Russia"]', "Russia is a capital. Set powers.USSR.capital"),
        ('remove.regions = ["Panama"]', "canals.Panama.needs names Panama. Change it, or list"),
        ('remove.canals = ["Kiel"]', "remove.canals names 'Kiel', which is not in the map. Corr"),
        ('remove.borders = [["Spain", "India"]]', "remove.borders: Spain does not border India"),
        ('remove.links = [["Spain", "India"]]', "remove.links: no link joins Spain and India"),
        ('add.borders = ["Spain", "India"]', "add.borders[1] must be a list"),
        ('add.borders = [["Spain"]]', "add.borders takes pairs of different regions"),
        ('add.borders = [["Spain", "Spain"]]', "add.borders takes pairs of different regions"),
        ('add.borders = [["Spian", "India"]]', "not in the map. Did you mean Spain?"),
        ("regions.Turky.value = 1", "needs the key adjacent. Did you mean Turkey?"),
        ("powers.Germny.cash = 1", "powers.Germny is new to the map"),
        ("regions.Turkey = 1", "regions.Turkey must be a table"),
        ("regions.Turkey.valeu = 1", "unknown key 'valeu' in regions.Turkey"),
        ("regions.Turkey.adjacent = 1", "regions.Turkey.adjacent must be a list"),
        ('regions.Turkey.adjacent = ["Moon"]', "regions.Turkey.adjacent names 'Moon'"),
        (
            'regions.Eire.adjacent = ["Spain"]\nregions.Spain.adjacent = []',
            "regions.Spain.adjacent must list Eire",
        ),
        ("drawing.lands = 1", "drawing.lands must be a table"),
        ('drawing.lands.Turky.short = "T"', "needs the key outlines. Did you mean Turkey?"),
        ("drawing.links = [1]", "drawing.links[1] must be a table"),
        ('drawing.links = [{ path = "1,1 2,2" }]', "drawing.links.joins must name two regions"),
        ('drawing.links = [{ joins = ["Moon", "Spain"] }]', "drawing.links.joins names 'Moon'"),
        ('drawing.links = [{ joins = ["Eire", "Spain"] }]', "List them in add.borders"),
        ("regions.Atlantis.adjacent = []", "no outline for Atlantis"),
    ],
)
def test_a_bad_change_is_named(changes, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        maps.drawing_of(extended(changes))


def test_a_save_opens_without_the_map_or_its_base(tmp_path, shipped):
    own = tmp_path / "mine.toml"
    own.write_text(text_of('remove.regions = ["Eire"]\npowers.USSR.cash = 99'))
    game = opening.start(Scenario(map="mine.toml"), beside=tmp_path)
    saves.save(game, tmp_path / "war.json")
    own.unlink()
    (shipped / "classic.toml").unlink()
    loaded = saves.load(tmp_path / "war.json")
    assert loaded == game
    assert maps.base_of(loaded.state.board) == "classic"
    assert maps.drawing_of(loaded.state.board) == maps.drawing_of(game.state.board)


def test_the_example_in_the_manual_is_sound():
    manual = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
    example = re.search(r"## Extending a map.*?```toml(.*?)```", manual, re.DOTALL)[1]
    assert "Eire" not in maps.drawing_of(maps.read_board("mine", tomllib.loads(example))).shapes


def test_special_splits_finland_norway_and_joins_turkey_to_europe():
    board = maps.shipped_map("special")
    assert (board.title, maps.base_of(board)) == ("Classic, redrawn", "classic")
    assert board.regions.keys() ^ classic().regions.keys() == {
        "Finland-Norway",
        "Finland",
        "Norway",
    }
    both = ("Sweden", "Karelia", "Baltic Sea")
    added = [
        *(("Finland", other) for other in (*both, "Norway")),
        *(("Norway", other) for other in (*both, "North Sea")),
        ("Turkey", "Eastern Europe"),
    ]
    kept = {pair for pair in borders(classic()) if "Finland-Norway" not in pair}
    assert borders(board) == kept | set(map(frozenset, added))
    assert [(r.owner, r.value, r.units) for r in map(board.regions.get, ("Finland", "Norway"))] == [
        ("Germany", 1, "2 Germany infantry, 1 Germany armor"),
        ("Germany", 1, "1 Germany infantry, 1 Germany fighter"),
    ]


def test_a_game_on_special_is_saved_by_the_maps_name():
    game = opening.start(Scenario(map="special"))
    text = saves.Writer().text(game)
    assert "own_map" not in text
    assert saves.from_text(text) == game
