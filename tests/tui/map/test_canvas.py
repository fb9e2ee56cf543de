"""What is written and drawn over the ground."""

import re
from collections import Counter

import pytest
from attrs import evolve
from rich.cells import cell_len
from textual.geometry import Region

from axisgame.tui.map.arrows import HEADS, link_marks
from axisgame.tui.map.canvas import Canvas, Detail
from axisgame.tui.map.course import course
from axisgame.tui.map.labels import Role, is_essential
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import fitted, full_size
from axisgame.tui.map.scene import Mark, Scene
from tests.tui.map.boards import BOARDS, CLASSIC, SPECIAL

world_boards = pytest.mark.parametrize("board", [CLASSIC, SPECIAL], ids=["classic", "special"])


def paint(scene, board=CLASSIC, depth=Depth.FULL):
    return Canvas(full_size(board.drawing), scene, Detail.FULL, depth)


def strips(canvas):
    raster = canvas.raster
    return [canvas.strip(0, y, raster.width, wrap=False) for y in range(raster.height)]


def rows(canvas):
    return [strip.text for strip in strips(canvas)]


def spans(label, role):
    return [span for line in label.wording.lines for span in line if span.role is role]


def changed(scene, name, **changes):
    return Scene({**scene.looks, name: evolve(scene.looks[name], **changes)})


def assert_labels_are_whole(canvas):
    text = rows(canvas)
    for label in canvas.labels.values():
        for x, y, line in label.lines():
            written = "".join(span.text for span in line)
            assert (text[y] * 2)[x % canvas.raster.width :].startswith(written)


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
@pytest.mark.parametrize("stacks", ["opening", "crowded"])
@pytest.mark.parametrize("depth", [Depth.FULL, Depth.NONE])
def test_no_label_is_over_another_and_no_power_is_dropped(board, stacks, depth):
    scene = getattr(board, stacks)()
    canvas = paint(scene, board, depth)
    width = canvas.raster.width
    used = Counter((x % width, y) for label in canvas.labels.values() for x, y in label.spots())
    assert max(used.values()) == 1
    assert_labels_are_whole(canvas)
    for name, look in scene.looks.items():
        if is_essential(look):
            label = canvas.labels[name]
            assert spans(label, Role.NAME)
            assert {s.colour for s in spans(label, Role.CHIP)} == {s.colour for s in look.stacks}


@world_boards
def test_the_opening_names_every_region_and_lists_every_unit(board):
    scene = board.opening()
    labels = paint(scene, board).labels
    for name, look in scene.looks.items():
        chips = " ".join(span.text for span in spans(labels[name], Role.CHIP))
        assert chips.split() == [part for stack in look.stacks for part in stack.parts]


@pytest.mark.parametrize("name", ["Finland", "Norway"])
def test_finland_and_norway_each_hold_their_label(name):
    canvas = paint(SPECIAL.opening(), SPECIAL)
    assert any(f"{name} 1" in row for row in rows(canvas))
    assert {canvas.raster.region_at(*spot) for spot in canvas.labels[name].spots()} == {name}


def test_a_capital_shows_its_star_value_and_complex():
    assert any("★ Germany 10 ⌂" in row for row in rows(paint(CLASSIC.opening())))


def test_without_colour_letters_tell_the_powers():
    text = "".join(rows(paint(CLASSIC.opening(), depth=Depth.NONE)))
    assert "[G]" in text
    assert "G:3i 2a 1f" in text


def test_text_is_never_markup_and_never_wider_than_its_cells():
    text = rows(paint(changed(CLASSIC.opening(), "Russia", badges=("[b]爆\n",))))
    assert any("[b]??" in row for row in text)
    assert {cell_len(row) for row in text} == {CLASSIC.drawing.width}


@pytest.mark.parametrize("depth", Depth)
def test_each_mark_looks_different_and_moves_no_label(depth):
    canvas = paint(CLASSIC.opening(), depth=depth)
    labels, pictures = canvas.labels, set()
    for mark in Mark:
        canvas.show(changed(CLASSIC.opening(), "Ukraine", mark=mark))
        pictures.add(tuple(rows(canvas)))
        assert canvas.labels == labels
    assert len(pictures) == len(Mark)


def test_arrows_and_the_cursor_hide_no_label():
    route = ("Germany", "Eastern Europe", "Karelia")
    canvas = paint(evolve(CLASSIC.opening(), route=route, attacks=(("Ukraine", "Caucasus"),)))
    canvas.point_at("Eastern Europe")
    assert sum(char in HEADS for char in "".join(rows(canvas))) == 3
    assert_labels_are_whole(canvas)


def test_a_route_takes_the_short_way_across_the_seam():
    route = ("Wake Island Sea Zone", "Hawaii Sea Zone")
    text = rows(paint(evolve(CLASSIC.opening(), route=route)))
    columns = {x for row in text for x, char in enumerate(row) if char == "•"}
    assert columns
    assert all(min(x, CLASSIC.drawing.width - x) < 20 for x in columns)


@pytest.mark.parametrize("region", ["Midway", "North Sea", "New Zealand Sea Zone"])
def test_the_cursor_reports_every_row_that_it_changes(region):
    canvas = paint(CLASSIC.opening())
    canvas.point_at("Germany")
    before = strips(canvas)
    reported = canvas.point_at(region)
    differing = {y for y, strip in enumerate(strips(canvas)) if strip != before[y]}
    assert differing
    assert differing <= reported


def world(scene, size=(120, 35), depth=Depth.FULL):
    return Canvas(fitted(CLASSIC.drawing, *size), scene, Detail.TOTALS, depth)


def written(label):
    return ["".join(span.text for span in line) for line in label.wording.lines]


@pytest.mark.parametrize("size", [(80, 20), (120, 35), (200, 50)])
@pytest.mark.parametrize("depth", [Depth.FULL, Depth.NONE])
def test_the_world_zoom_keeps_the_powers_totals_apart(size, depth):
    one, other, *_ = CLASSIC.powers
    stacks = CLASSIC.stack(one, ["6i"]), CLASSIC.stack(other, ["2f"])
    canvas = world(changed(CLASSIC.opening(), "Karelia", stacks=stacks), size, depth)
    words = " ".join(written(canvas.labels["Karelia"])).split()
    assert [word.lstrip(one[0] + other[0]) for word in words[-2:]] == ["6", "2"]
    assert_labels_are_whole(canvas)


def test_the_world_zoom_names_capitals_and_fronts_that_are_narrower_than_their_names():
    labels = world(CLASSIC.opening()).labels
    for name in "Japan", "United Kingdom", "Germany", "Ukraine", "Manchuria":
        assert spans(labels[name], Role.NAME), name


@pytest.mark.parametrize("name", ["Japan", "Germany", "United Kingdom"])
@pytest.mark.parametrize("depth", [Depth.FULL, Depth.NONE])
def test_badges_are_written_in_full_and_flagged_at_the_world_zoom(name, depth):
    scene = changed(CLASSIC.opening(), name, badges=("dmg 15", "perm 4"))
    canvas = paint(scene, depth=depth)
    assert written(canvas.labels[name])[-2:] == ["dmg 15", "perm 4"]
    assert_labels_are_whole(canvas)
    for size in (54, 20), (80, 20), (120, 35):
        assert "".join(rows(world(scene, size, depth))).count("!") == 1


def test_a_costly_destination_is_lit_like_any_other():
    reachable, costly = (
        paint(changed(CLASSIC.opening(), "Spain", mark=mark))
        for mark in (Mark.REACHABLE, Mark.COSTLY)
    )
    assert "$" in "".join(rows(costly))
    assert strips(costly)[-20] == strips(reachable)[-20] != strips(paint(CLASSIC.opening()))[-20]


@pytest.mark.parametrize("target", ["Barents Sea", "Spain Sea Zone"])
def test_a_fleets_route_is_drawn_on_the_water(target):
    canvas = paint(evolve(CLASSIC.opening(), route=("North Sea", target)))
    dots = [(x, y) for y, row in enumerate(rows(canvas)) for x, c in enumerate(row) if c == "•"]
    assert {canvas.raster.region_at(*dot) for dot in dots} == {"North Sea", target}


@world_boards
def test_every_step_by_sea_keeps_to_its_two_zones_or_a_canal(board):
    canvas = paint(board.opening(), board)
    raster, seas = canvas.raster, board.drawing.seas
    canals = dict(link_marks(raster))
    for one in seas:
        for other in seas.keys() & board.regions[one]["adjacent"]:
            way = course(raster, one, other, canvas.centre(one), canvas.centre(other))
            for x, y in set(way[1:-1]) - canals.keys():
                # By the pixel, as the way round Florida is less than a cell wide.
                under = {raster.pixel(2 * x + dx, 2 * y + dy) for dx in (0, 1) for dy in (0, 1)}
                assert under & {raster.numbers[one], raster.numbers[other]}, (one, other)


@pytest.mark.parametrize("size", [(54, 20), (160, 50), (400, 30)])
@pytest.mark.parametrize("stacks", ["opening", "crowded"])
def test_a_window_shows_each_label_whole_or_not_at_all(size, stacks):
    canvas = paint(getattr(CLASSIC, stacks)())
    lines = (line for label in canvas.labels.values() for line in written(label))
    whole = set(re.findall(r"\w+", " ".join(lines)))
    width, height = size
    for left in range(-40, CLASSIC.drawing.width, 13):
        top = left % (CLASSIC.drawing.height - height)
        canvas.look_through(Region(left, top, width, height))
        text = [canvas.strip(left, top + y, width, wrap=True).text for y in range(height)]
        assert {len(row) for row in text} == {width}
        assert set(re.findall(r"\w+", " ".join(text))) <= whole
