"""The map widget: a window on the canvas, with a cursor, keys and a mouse."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.filter import ANSIToTruecolor
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from axisgame.model.drawing import Drawing
from axisgame.tui.map import directions
from axisgame.tui.map.camera import Camera
from axisgame.tui.map.canvas import Canvas
from axisgame.tui.map.layout import Label
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import Raster
from axisgame.tui.map.scene import Scene
from axisgame.tui.map.terrain import Terrain

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
# Some terminals keep shift with an arrow for themselves.
PAN_KEYS = {
    "shift+left,left_square_bracket": (-1, 0),
    "shift+right,right_square_bracket": (1, 0),
    "shift+up,left_curly_bracket": (0, -1),
    "shift+down,right_curly_bracket": (0, 1),
}
KEY_PAN, WHEEL_PAN = 4, 4  # in rows, or twice as many columns; in columns
LEFT_BUTTON = 1
_NOTCH = 0.08  # seconds; a touchpad sends many turns of the wheel for one stroke
_KEPT = 8  # zooms whose painting is kept


class RegionMessage(Message):
    """Something happened to a region of the map."""

    def __init__(self, region: str) -> None:
        super().__init__()
        self.region = region


class MapView(Widget, can_focus=True):
    """The board, to pan over and pick regions from."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "MapView { width: 1fr; height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"step{way}", show=False) for key, way in DIRECTIONS.items()),
        *(Binding(keys, f"pan{way}", show=False) for keys, way in PAN_KEYS.items()),
        Binding("plus,equals_sign,pageup", "zoom(1)", show=False),
        Binding("minus,pagedown", "zoom(-1)", show=False),
        Binding("enter", "pick", show=False),
    ]

    class CursorMoved(RegionMessage):
        """The cursor is on another region."""

    class Picked(RegionMessage):
        """The region under the cursor was clicked, or chosen with Enter."""

    class Hovered(RegionMessage):
        """The mouse has come over another region."""

    class Reframed(Message):
        """The player has zoomed, or the widget has another size."""

    def __init__(self, drawing: Drawing, scene: Scene, *, cursor: str) -> None:
        super().__init__()
        self._drawing, self._scene, self._cursor = drawing, scene, cursor
        self.camera = Camera(drawing)
        self.before_moving: Callable[[], None] = lambda: None  # may still tell of a `cover`
        self._terrains: dict[Raster, Terrain] = {}
        self._canvas: Canvas | None = None
        self._stale = True
        # What was last asked to be in view, to be asked again when the room for it changes.
        self._framing: list[Callable[[], None]] = [partial(self.camera.frame, [cursor])]
        self._framed: Sequence[str] = [cursor]  # the regions, if that was by `frame`
        self._before_the_world: Camera | None = None
        self._remembered: Camera | None = None
        self.world_chosen = False  # by the player, and not since left
        self._hovered: str | None = None
        self._grip: Offset | None = None  # where a held button last moved the map from
        self._dragged = False
        self._notch = 0, 0.0  # which way the wheel last zoomed, and when

    @property
    def cursor(self) -> str:
        return self._cursor

    def show(self, scene: Scene) -> None:
        if scene != self._scene:
            self._scene = scene
            self._repaint()

    def go_to(self, region: str) -> None:
        """Move the cursor, and pan no further than it takes to see it well."""
        self.before_moving()
        self._move_cursor(region)
        if not (self.size and self.camera.shows(region)):
            self.reveal([region])

    def frame(self, regions: Sequence[str]) -> None:
        """Show some regions as closely as they fit, or as many as stay legible."""
        if regions:
            self.before_moving()
            self._framing = [partial(self.camera.frame, regions)]
            self._framed, self.world_chosen, self._remembered = regions, False, None
            self._aim()

    def reveal(self, regions: Sequence[str], whole: bool = False) -> None:
        """Change the view no more than it takes to see them; if `whole`, however small."""
        if regions:
            self.before_moving()
            earlier, self._framed = [] if self.size else self._framing, ()
            self._framing = [*earlier, partial(self.camera.reveal, regions, whole)]
            self._aim()

    def cover(self, box: Region, reframe: bool = False) -> None:
        """Tell of the part of the screen that is hidden. Unless asked, this never zooms in."""
        self.before_moving()
        covered = [box.translate(-self.region.offset).clip(*self.size)] if box else []
        if covered != self.camera.covered:
            self.camera.covered = covered
            if self.size and self._framed and self._framing:
                keep = partial(self.camera.reveal, [self._cursor])
                self._framing = [partial(self.camera.frame, self._framed) if reframe else keep]
            self._aim()

    def _aim(self) -> None:
        if self.size:
            if self.camera.size != self.size:
                self.camera.size = self.size
                if self.camera.shows_the_world:
                    self.camera.show_the_world()
            for framing in self._framing:
                framing()
            self._framing = self._framing[-1:]
            self._repaint()

    def remember_view(self) -> None:
        self._remembered = copy(self.camera)

    def restore_view(self) -> None:
        """Undo the zooming that `reveal` has done since the view was remembered."""
        if self._remembered and self._remembered.window.raster is not self.camera.window.raster:
            self._go_back_to(self._remembered)

    def _go_back_to(self, earlier: Camera) -> None:
        self.camera.take_view_of(earlier)
        self._framing = []
        self.reveal([self._cursor])

    def toggle_world(self) -> None:
        """To the whole world, or back to the view before."""
        if not self.camera.shows_the_world:
            self._before_the_world = copy(self.camera)
            self.camera.show_the_world()
        elif self._before_the_world:
            self._go_back_to(self._before_the_world)
        else:
            self.frame([self._cursor])
        self._chosen()

    def _chosen(self) -> None:
        """The player has chosen this zoom, so nothing that was asked for earlier changes it."""
        self._framing, self._remembered = [], None
        self.world_chosen = self.camera.shows_the_world
        self._repaint()

    def region_at(self, offset: Offset) -> str | None:
        """The region shown at a cell of the widget."""
        return self._drawn().region_at(*offset)

    @property
    def labels(self) -> Mapping[str, Label]:
        return self._drawn().labels

    def render_lines(self, crop: Region) -> list[Strip]:
        """The map has no border and only true colours, so as a rule its rows need no more work."""
        if not all(isinstance(each, ANSIToTruecolor) for each in self.get_line_filters()):
            return super().render_lines(crop)
        canvas = self._drawn()
        return [canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._drawn().strip(y)

    def _repaint(self) -> None:
        """A key may change the view several times, so it is drawn once, afterwards."""
        if not self._stale:
            self._stale = True
            self.call_later(self._drawn)

    def _drawn(self) -> Canvas:
        if self.size and self.camera.size != self.size:
            self._aim()
        if self._canvas and not self._stale:
            return self._canvas
        window, canvas, self._stale = self.camera.window, self._canvas, False
        if not canvas or canvas.window != window:
            terrain = self._terrains.pop(window.raster, None)
            terrain = terrain or Terrain(window.raster, Depth.of(self.app))
            self._terrains = dict([*self._terrains.items(), (window.raster, terrain)][-_KEPT:])
            self._canvas = canvas = Canvas(terrain, window)
        if changed := canvas.draw(self._scene, self._cursor, self.camera.covered):
            self.refresh(*changed)
        return canvas

    def action_step(self, east: int, south: int) -> None:
        if region := directions.step(self._drawing, self._cursor, east, south):
            self.go_to(region)

    def action_pan(self, east: int, south: int) -> None:
        self._pan(Offset(2 * east, south) * KEY_PAN)

    def action_zoom(self, steps: int, about: Offset | None = None) -> None:
        self.camera.zoom_by(steps, self._cursor if about is None else about)
        if about is None:
            self.camera.reveal([self._cursor])
        self._chosen()
        self.post_message(self.Reframed())

    def action_pick(self) -> None:
        self.post_message(self.Picked(self._cursor))

    def on_resize(self) -> None:
        self._aim()
        self.post_message(self.Reframed())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == LEFT_BUTTON:
            self._grip, self._dragged = event.screen_offset, False
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grip is not None:
            pull = self._grip - event.screen_offset
            # A hand that slips by one column still means a click.
            if self._dragged or abs(pull.x) > 1 or pull.y:
                self._grip, self._dragged = event.screen_offset, True
                self._pan(pull)
        elif (region := self._region_under(event)) != self._hovered:
            self._hovered = region
            if region:
                self.post_message(self.Hovered(region))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._grip is None:
            return
        self._grip = None
        self.release_mouse()
        if not self._dragged and (region := self._region_under(event)):
            # The map stays still under the mouse, so that a second click lands on the same place.
            self._framing = []
            self._move_cursor(region)
            self.action_pick()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1, sideways=event.shift)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1, sideways=event.shift)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, -1, sideways=True)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 1, sideways=True)

    def _wheel(self, event: events.MouseEvent, way: int, *, sideways: bool) -> None:
        event.stop()
        if sideways:
            self._pan(Offset(WHEEL_PAN * way, 0))
        elif way != self._notch[0] or event.time > self._notch[1] + _NOTCH:
            self._notch = way, event.time
            self.action_zoom(-way, event.offset)

    def _region_under(self, event: events.MouseEvent) -> str | None:
        offset = event.get_content_offset(self)
        return None if offset is None else self.region_at(offset)

    def _move_cursor(self, region: str) -> None:
        if region != self._cursor:
            self._cursor = region
            self._repaint()
            self.post_message(self.CursorMoved(region))

    def _pan(self, by: Offset) -> None:
        self._framing = []
        self.camera.pan(by)
        self._repaint()
