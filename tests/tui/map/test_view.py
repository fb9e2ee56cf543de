"""The map widget, driven by keys and the mouse."""

import pytest
from textual import events
from textual.app import App
from textual.geometry import Offset

from axisgame.model.drawing import Drawing, Shape
from axisgame.tui.map.picture import MapPicture
from axisgame.tui.map.scene import Look, Scene
from axisgame.tui.map.view import MapView
from tests.tui.map.boards import CLASSIC

SIZE = (86, 35)
POND = Drawing(
    40,
    12,
    seas={"Pond": Shape(("0,0 40,0 40,12 0,12",))},
    lands={"Shore": Shape(("0,0 16,0 20,12 0,12",))},
)
POND_SCENE = Scene({"Pond": Look(sea=True), "Shore": Look(colour="red", value=2)})


class Host(App):
    def __init__(self, cursor="Germany", world=False, board=None):
        super().__init__()
        drawing, scene = board or (CLASSIC.drawing, CLASSIC.opening())
        self.map = MapView(drawing, scene, cursor=cursor)
        self.world = world
        self.heard = []

    def compose(self):
        yield self.map

    def on_ready(self):
        if self.world:
            self.map.toggle_world()

    def on_map_view_cursor_moved(self, message):
        self.heard.append(("moved", message.region))

    def on_map_view_picked(self, message):
        self.heard.append(("picked", message.region))

    def on_map_view_hovered(self, message):
        self.heard.append(("hovered", message.region))


def lines(widget):
    return [widget.render_line(y).text for y in range(widget.size.height)]


def find(widget, text):
    found = (Offset(row.index(text), y) for y, row in enumerate(lines(widget)) if text in row)
    return next(found, None)


async def wheel(pilot, kind, *, shift=False, ctrl=False):
    view = pilot.app.map
    view.post_message(kind(view, 40, 17, 0, 0, 0, shift, False, ctrl))
    await pilot.pause()


async def test_arrows_move_the_cursor_and_enter_picks():
    async with (app := Host()).run_test(size=SIZE) as pilot:
        await pilot.press("right", "enter")
        assert app.heard == [("moved", "Eastern Europe"), ("picked", "Eastern Europe")]


async def test_going_east_comes_round_to_america():
    async with (app := Host("Wake Island")).run_test(size=SIZE) as pilot:
        await pilot.press("right")
        assert app.map.cursor == "Hawaiian Islands"
        assert find(app.map, "Wake").x < find(app.map, "Hawaii").x


async def test_go_to_pans_only_when_it_must():
    async with (app := Host()).run_test(size=SIZE):
        before = find(app.map, "Germany")
        app.map.go_to("Eastern Europe")
        assert find(app.map, "Germany") == before
        app.map.go_to("Australia")
        assert find(app.map, "Australia") is not None


async def test_go_to_brings_any_region_into_a_small_view():
    async with (app := Host()).run_test(size=(54, 20)):
        for name in CLASSIC.regions:
            app.map.go_to(name)
            assert any(
                app.map.region_at(Offset(x, y)) == name for x in range(54) for y in range(20)
            )


async def test_frame_shows_the_most_it_can_even_before_the_first_layout():
    app = Host()
    app.map.frame(["Okinawa", "Brazil", "Midway", "Wake Island"])
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause()
        assert all(find(app.map, name) is not None for name in ("Okinawa", "Midway", "Wake"))
        assert app.map.cursor == "Germany"


@pytest.mark.parametrize("world", [True, False])
async def test_a_click_moves_the_cursor_and_then_picks(world):
    async with (app := Host(world=world)).run_test(size=(200, 51)) as pilot:
        await pilot.pause()
        spot = find(app.map, "Karelia")
        await pilot.hover(MapView, spot)
        await pilot.click(MapView, spot)
        await pilot.pause()
        assert app.heard == [("hovered", "Karelia"), ("moved", "Karelia"), ("picked", "Karelia")]
        assert find(app.map, "Karelia") == spot


async def test_a_drag_pans_and_is_no_click():
    async with (app := Host()).run_test(size=SIZE) as pilot:
        start = find(app.map, "Germany")
        end = start + Offset(9, -3)
        await pilot.mouse_down(MapView, start)
        await pilot.hover(MapView, end)
        await pilot.mouse_up(MapView, end)
        assert find(app.map, "Germany") == end
        assert not any(kind == "picked" for kind, _ in app.heard)


async def test_the_sideways_wheel_and_the_keys_pan():
    async with (app := Host()).run_test(size=SIZE) as pilot:
        start = find(app.map, "Germany")
        await wheel(pilot, events.MouseScrollDown, shift=True)
        await pilot.press("shift+right", "]", "}")
        assert find(app.map, "Germany") == start - Offset(20, 4)


async def test_keys_zoom_in_steps_from_the_closest_view_to_the_world_and_back():
    async with (app := Host()).run_test(size=(120, 35)) as pilot:
        heights = []
        for key in "-----+++++":
            heights.append(app.map.camera.window.raster.height)
            await pilot.press(key)
            assert app.map.camera.shows("Germany")
        assert heights == [90, 76, 63, 50, 35, 35, 50, 63, 76, 90]


async def test_the_wheel_zooms_about_the_pointer():
    async with (app := Host("Russia")).run_test(size=SIZE) as pilot:
        under = app.map.region_at(Offset(40, 17))
        for kind, height in (events.MouseScrollDown, 76), (events.MouseScrollUp, 90):
            await wheel(pilot, kind)
            assert app.map.camera.window.raster.height == height
            assert app.map.region_at(Offset(40, 17)) == under


async def test_zooming_in_finds_the_cursor():
    async with (app := Host(world=True)).run_test(size=SIZE):
        app.map.go_to("Brazil")
        app.map.toggle_world()
        assert find(app.map, "Brazil 3") is not None


@pytest.mark.parametrize("world", [True, False])
async def test_it_fills_any_size(world):
    async with (app := Host(world=world)).run_test(size=SIZE) as pilot:
        for width, height in (1, 1), (7, 3), (400, 100), (80, 20):
            await pilot.resize_terminal(width, height)
            await pilot.press("right", "shift+down")
            assert [len(row) for row in lines(app.map)] == [width] * height


async def test_a_new_scene_is_shown():
    async with (app := Host()).run_test(size=SIZE):
        assert find(app.map, "24i") is None
        app.map.show(CLASSIC.crowded())
        assert find(app.map, "24i") is not None


async def test_a_small_board_that_does_not_wrap_stays_in_the_middle():
    async with (app := Host("Pond", board=(POND, POND_SCENE))).run_test(size=SIZE) as pilot:
        spot = find(app.map, "Shore 2")
        await pilot.press("left", "left")
        assert app.map.cursor == "Shore"
        assert find(app.map, "Shore 2") == spot
        assert "".join(lines(app.map)).count("Shore") == 1
        assert app.map.region_at(Offset(40, 0)) is None


async def test_the_picture_has_coasts_and_no_writing():
    picture = MapPicture(POND, POND_SCENE)
    async with (app := App()).run_test(size=(60, 18)) as pilot:
        await app.mount(picture)
        picture.show(CLASSIC.drawing, CLASSIC.opening())
        await pilot.pause()
        text = "".join(lines(picture))
        assert len(text) == 60 * 18
        assert "▄" in text
        assert not any(char.isalnum() for char in text)


async def test_a_label_at_the_edge_slides_into_view_and_then_goes_whole():
    async with (app := Host("Russia")).run_test(size=SIZE) as pilot:
        view = app.map
        places = []
        for _ in range(18):
            await wheel(pilot, events.MouseScrollRight)
            places.append(find(view, "Russia"))
            assert places[-1] is None or view.region_at(places[-1]) == "Russia"
            assert find(view, "sia") is None or places[-1] is not None
        assert sum(place is not None and place.x < 4 for place in places) > 1
        assert places[-1] is None
