"""A small plan is drawn, or else refused with the place of its fault."""

import tomllib

import pytest
import tomli_w

from axisgame.core.reading import read
from axisgame.model.drawing import Drawing
from axisgame.tui.map.raster import full_size

for library in "PIL", "scipy", "shapely":
    pytest.importorskip(library, reason="needs the draw extra")

from drawing.__main__ import draw  # noqa: E402

# Australia in quarters, which must meet as a `+` since opposite ones are not adjacent.
SEEDS = {"NW": "300,76", "NE": "321,75", "SE": "324,81", "SW": "297,80"}
BORDERS = ["NW NE", "NE SE", "SE SW", "SW NW", *(f"Sea {name}" for name in SEEDS)]


def drawn(folder, borders=BORDERS, seeds=SEEDS):
    """The faults, and the text of the map before and after."""
    pairs = [set(border.split()) for border in borders]
    names = ["Sea", *SEEDS]
    regions = {a: {"adjacent": [b for b in names if {a, b} in pairs]} for a in names}
    plan = {
        "columns": "0,0 280,10 340,70 356,72",
        "rows": "0,0 68,2 90,24",
        "coast": {"map": "classic", "water": ["0,0 356,70", "0,70 289,90", "336,70 356,90"]},
        "seas": {"Sea": {"areas": ["280,68 340,90"]}},
        "lands": {name: {"seeds": [seed]} for name, seed in seeds.items()},
    }
    before = "# A comment\n" + tomli_w.dumps({"regions": regions})
    (folder / "map.toml").write_text(before + "\n[drawing]\nwidth = 1\n")
    (folder / "plan.toml").write_text(tomli_w.dumps(plan))
    faults = draw(folder / "plan.toml", folder / "map.toml", folder / "map.png", [])
    return faults, before, (folder / "map.toml").read_text()


def test_the_game_sees_exactly_the_listed_borders(tmp_path):
    faults, before, after = drawn(tmp_path)
    assert faults == []
    assert after.startswith(before)
    raster = full_size(read(tomllib.loads(after)["drawing"], Drawing))
    touching = {
        frozenset(raster.names.get(each) for each in (number, raster.pixel(x + dx, y + dy)))
        for y, row in enumerate(raster.pixels)
        for x, number in enumerate(row)
        for dx, dy in ((1, 0), (0, 1))
    }
    assert {pair for pair in touching if len(pair) == 2 and None not in pair} == {
        frozenset(border.split()) for border in BORDERS
    }


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"borders": BORDERS[:4]}, "Extra: Sea touches"),
        ({"borders": [*BORDERS, "NW SE", "NE SW"]}, "Missing: "),
        ({"seeds": SEEDS | {"NW": "300;76"}}, 'In NW, "300;76" must be 1 or more points'),
        ({"seeds": SEEDS | {"Atlantis": "300,78"}}, "the map has no Atlantis"),
    ],
)
def test_a_fault_is_named_and_the_map_is_left_alone(tmp_path, change, fault):
    faults, before, after = drawn(tmp_path, **change)
    assert any(fault in each for each in faults)
    assert after == before + "\n[drawing]\nwidth = 1\n"
