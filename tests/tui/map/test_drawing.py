"""Every drawing in maps/ is held to its board's rules."""

import pytest
from attrs import evolve

from axisgame.model.drawing import Drawing, Link, Shape, points
from axisgame.tui.map import directions
from axisgame.tui.map.raster import full_size
from axisgame.tui.map.view import DIRECTIONS
from tests.tui.map.boards import BOARDS

every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


def touching(board):
    """The pairs of regions that share the side of a pixel at the playing zoom."""
    raster = full_size(board.drawing)
    pairs = {
        (number, raster.pixel(x + dx, y + dy))
        for y, row in enumerate(raster.pixels)
        for x, number in enumerate(row)
        for dx, dy in ((1, 0), (0, 1))
    }
    return {
        frozenset((raster.names[one], raster.names[other]))
        for one, other in pairs
        if one != other and one in raster.names and other in raster.names
    }


def adjacent(board):
    return {
        frozenset((name, other))
        for name, region in board.regions.items()
        for other in region["adjacent"]
    }


@every_board
def test_the_drawing_is_usable(board):
    assert board.drawing.faults(board.regions) == []
    assert set(board.drawing.seas) == {n for n, r in board.regions.items() if r.get("sea")}


@every_board
def test_regions_that_touch_are_adjacent(board):
    assert touching(board) - adjacent(board) == set()


@every_board
def test_adjacent_regions_touch_or_have_a_link(board):
    linked = {frozenset(link.joins) for link in board.drawing.links}
    assert adjacent(board) - touching(board) == linked


@every_board
def test_a_link_runs_from_one_of_its_regions_to_the_other(board):
    raster = full_size(board.drawing)
    for link in board.drawing.links:
        first, *_, last = points(link.path)
        assert {raster.region_at(*raster.spot(end)) for end in (first, last)} == set(link.joins)


@every_board
def test_a_label_is_anchored_in_its_region_or_the_water_beside_it(board):
    raster = full_size(board.drawing)
    for name, spot in raster.anchors.items():
        waters = set(board.regions[name]["adjacent"]) & set(board.drawing.seas)
        assert raster.region_at(*spot) in {name} | (
            waters if name in board.drawing.lands else set()
        )


@every_board
@pytest.mark.parametrize("size", [(80, 20), (120, 35), (200, 50)])
def test_the_world_zoom_shows_every_region_and_capital(board, size):
    scene = board.opening()
    canvas = board.paint(scene, size)
    width, height = canvas.window.size
    spots = [(x, y) for x in range(width) for y in range(height)]
    shown = {canvas.window.raster.region_at(*spot) for spot in spots}
    assert shown >= set(board.regions)
    text = "".join(canvas.strip(y).text for y in range(height))
    assert text.count("★") == sum(look.capital for look in scene.looks.values())


@every_board
def test_the_arrows_lead_from_every_region_to_every_other(board):
    steps = {
        name: {directions.step(board.drawing, name, *way) for way in DIRECTIONS.values()} - {None}
        for name in board.regions
    }
    for start in board.regions:
        reached, edge = set(), {start}
        while edge:
            reached |= edge
            edge = set().union(*(steps[name] for name in edge)) - reached
        assert reached == set(board.regions)


SQUARE = Shape(("0,0 10,0 10,10 0,10",))
ISLE = Drawing(10, 10, seas={"Sea": SQUARE}, lands={"Isle": Shape(("2,2 8,2 5,8",))})


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"width": 0}, "must be 8 to 2000 wide"),
        ({"lands": {}}, "no outline for Isle"),
        ({"lands": {"Isle": Shape(())}}, "no outline for Isle"),
        ({"lands": {"Isle": SQUARE, "Atlantis": SQUARE}}, "Atlantis, which is not a region"),
        ({"lands": {"Isle": SQUARE, "Sea": SQUARE}}, "Sea as both sea and land"),
        ({"lands": {"Isle": Shape(("1,1 2,2",))}}, "at least 3 points"),
        ({"lands": {"Isle": Shape(("1,1 2 3,3",))}}, "must be points such as"),
        ({"lands": {"Isle": Shape(("1,1 2,2 30,3",))}}, "outside the drawing"),
        ({"lands": {"Isle": Shape(("1,1 2,2 nan,3",))}}, "outside the drawing"),
        ({"lands": {"Isle": evolve(SQUARE, label="middle")}}, "The label of Isle"),
        ({"scenery": ("1,1 " * 200_001,)}, "more than 200,000 points"),
        ({"theatres": {"West": "1,1"}}, "The theatre West needs at least 2 points"),
        ({"links": (Link(("Sea", "Moon"), "1,1 2,2"),)}, "Moon, which is not a region"),
    ],
)
def test_a_fault_is_named(change, fault):
    (message,) = evolve(ISLE, **change).faults(["Sea", "Isle"])
    assert fault in message
