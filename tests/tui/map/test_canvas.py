"""What is written and drawn over the ground."""

import re
from collections import Counter

import pytest
from attrs import evolve
from rich.cells import cell_len
from textual.geometry import Region

from axisgame.tui.map.arrows import HEADS, link_marks
from axisgame.tui.map.border_crossing import course
from axisgame.tui.map.canvas import Canvas
from axisgame.tui.map.labels import Role, is_essential, wordings
from axisgame.tui.map.layout import Label
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import Window, full_size, rasterise
from axisgame.tui.map.scene import Mark, Scene
from axisgame.tui.map.terrain import Terrain
from tests.tui.map.boards import BOARDS, CLASSIC, SPECIAL

world_boards = pytest.mark.parametrize("board", [CLASSIC, SPECIAL], ids=["classic", "special"])


def paint(scene, board=CLASSIC, depth=Depth.FULL, cursor=None):
    return board.paint(scene, depth=depth, cursor=cursor)


def strips(canvas):
    return [canvas.strip(y) for y in range(canvas.window.height)]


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
            assert text[y][x:].startswith(written)


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
@pytest.mark.parametrize("stacks", ["opening", "crowded"])
@pytest.mark.parametrize("depth", [Depth.FULL, Depth.NONE])
def test_no_label_is_over_another_and_no_power_is_dropped(board, stacks, depth):
    scene = getattr(board, stacks)()
    canvas = paint(scene, board, depth)
    used = Counter(spot for label in canvas.labels.values() for spot in label.spots())
    assert max(used.values()) == 1
    assert_labels_are_whole(canvas)
    for name, look in scene.looks.items():
        if is_essential(look):
            label = canvas.labels[name]
            assert stacks == "crowded" or look.sea or spans(label, Role.NAME)
            assert {s.colour for s in spans(label, Role.CHIP)} == {s.colour for s in look.stacks}


@world_boards
def test_the_opening_names_every_region_and_lists_every_unit(board):
    scene = board.opening()
    labels = paint(scene, board).labels
    assert {name for name, look in scene.looks.items() if not look.sea} <= labels.keys()
    assert_stacks_are_by_kind(labels, scene)


def assert_stacks_are_by_kind(labels, scene):
    for name, look in scene.looks.items():
        if parts := [part for stack in look.stacks for part in stack.parts]:
            chips = "".join(span.text for span in spans(labels[name], Role.CHIP))
            assert chips.replace(" ", "") == "".join(parts), name


@pytest.mark.parametrize("name", ["Finland", "Norway"])
def test_finland_and_norway_each_hold_their_label(name):
    canvas = paint(SPECIAL.opening(), SPECIAL)
    assert any(f"{name} 1" in row for row in rows(canvas))
    assert {canvas.window.raster.region_at(*spot) for spot in canvas.labels[name].spots()} == {name}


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
    labels, pictures = dict(canvas.labels), set()
    for mark in Mark:
        canvas.draw(changed(CLASSIC.opening(), "Ukraine", mark=mark))
        pictures.add(tuple(rows(canvas)))
        assert canvas.labels == labels
    assert len(pictures) == len(Mark)


def test_arrows_and_the_cursor_hide_no_label():
    route = ("Germany", "Eastern Europe", "Karelia")
    canvas = paint(
        evolve(CLASSIC.opening(), route=route, attacks=(("Ukraine", "Caucasus"),)),
        cursor="Eastern Europe",
    )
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
    canvas = paint(CLASSIC.opening(), cursor="Germany")
    before = strips(canvas)
    reported = {box.y for box in canvas.draw(CLASSIC.opening(), region)}
    differing = {y for y, strip in enumerate(strips(canvas)) if strip != before[y]}
    assert differing
    assert differing <= reported


def world(scene, size=(120, 35), depth=Depth.FULL):
    return CLASSIC.paint(scene, size, depth)


def written(label):
    return ["".join(span.text for span in line) for line in label.wording.lines]


@pytest.mark.parametrize("plain", [False, True])
def test_totals_are_the_last_resort_and_keep_the_powers_apart(plain):
    one, other, *_ = CLASSIC.powers
    stacks = CLASSIC.stack(one, ["4i", "2a"]), CLASSIC.stack(other, ["2f"])
    look = evolve(CLASSIC.opening().looks["Caucasus"], stacks=stacks)
    texts = [
        " ".join(written(Label(each, 0, 0)))
        for each in wordings("Caucasus", "", look, plain, False)
    ]
    by_kind = ["2a" in text for text in texts]
    assert by_kind == sorted(by_kind, reverse=True)
    assert texts[0].startswith("Caucasus 3")
    assert re.findall(r"\d+", texts[-1]) == ["6", "2"]


@world_boards
def test_the_world_at_200_by_55_has_every_stack_by_kind(board):
    scene = board.opening()
    assert_stacks_are_by_kind(board.paint(scene, (200, 51)).labels, scene)


def test_the_world_zoom_names_capitals_and_fronts_that_are_narrower_than_their_names():
    labels = world(CLASSIC.opening()).labels
    for name in "Japan", "United Kingdom", "Russia", "Manchuria":
        assert spans(labels[name], Role.NAME), name


@pytest.mark.parametrize("name", ["Japan", "Germany", "United Kingdom"])
@pytest.mark.parametrize("depth", [Depth.FULL, Depth.NONE])
def test_badges_are_written_in_full_or_else_flagged(name, depth):
    scene = changed(CLASSIC.opening(), name, badges=("dmg 15", "perm 4"))
    canvas = paint(scene, depth=depth)
    assert written(canvas.labels[name])[-2:] == ["dmg 15", "perm 4"]
    assert_labels_are_whole(canvas)
    for size in (54, 20), (80, 20), (120, 35):
        assert re.search("!|dmg 15", "".join(rows(world(scene, size, depth))))


def test_a_costly_destination_has_a_pattern_of_its_own():
    reachable, costly = (
        paint(changed(CLASSIC.opening(), "Spain", mark=mark))
        for mark in (Mark.REACHABLE, Mark.COSTLY)
    )
    assert "$" in "".join(rows(costly))
    assert "$" not in "".join(rows(reachable))


@pytest.mark.parametrize("target", ["Barents Sea", "Spain Sea Zone"])
def test_a_fleets_route_is_drawn_on_the_water(target):
    canvas = paint(evolve(CLASSIC.opening(), route=("North Sea", target)))
    dots = [(x, y) for y, row in enumerate(rows(canvas)) for x, c in enumerate(row) if c == "•"]
    assert {canvas.window.raster.region_at(*dot) for dot in dots} == {"North Sea", target}


@world_boards
def test_every_step_by_sea_keeps_to_its_two_zones_or_a_canal(board):
    canvas = paint(board.opening(), board)
    raster, seas = canvas.window.raster, board.drawing.seas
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
    scene, raster, (width, height) = getattr(CLASSIC, stacks)(), full_size(CLASSIC.drawing), size
    terrain, panel = Terrain(raster, Depth.FULL), Region(width - 20, 0, 20, 9)
    for left in range(-40, raster.width, 67):
        canvas = Canvas(terrain, Window(raster, left, left % (raster.height - height), *size))
        canvas.draw(scene)
        canvas.draw(scene, covered=[panel])
        assert {len(row) for row in rows(canvas)} == {width}
        assert_labels_are_whole(canvas)
        assert not any(spot in panel for label in canvas.labels.values() for spot in label.spots())


def test_a_route_is_drawn_between_labels_that_stand_off_a_tiny_map():
    board = BOARDS["eastern-front"]
    raster, scene = rasterise(board.drawing, 14, 6), board.opening()
    canvas = Canvas(Terrain(raster, Depth.FULL), Window(raster, -13, -3, 40, 12))
    steps = tuple((name, other) for name, r in board.regions.items() for other in r["adjacent"])
    canvas.draw(evolve(scene, attacks=steps))
    spots = [canvas.window.under(*label.centre) for label in canvas.labels.values()]
    assert any(raster.region_at(*spot) is None for spot in spots)
    assert_labels_are_whole(canvas)
