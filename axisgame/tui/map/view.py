"""The map widget: a window on the canvas, with a cursor, keys and a mouse."""

from collections.abc import Iterable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.filter import ANSIToTruecolor
from textual.geometry import Offset, Region, Size, clamp
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from axisgame.model.drawing import Drawing
from axisgame.tui.map import compass
from axisgame.tui.map.canvas import Canvas, Detail
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import fitted, full_size
from axisgame.tui.map.scene import Scene

WORLD, PLAYING = 0, 1

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
KEY_PAN, WHEEL_PAN = 4, 2  # in rows; twice as many columns
MARGIN = Offset(10, 4)  # kept round the cursor's label where there is room
LEFT_BUTTON = 1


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
        *(Binding(f"shift+{key}", f"pan{way}", show=False) for key, way in DIRECTIONS.items()),
        Binding("enter", "pick", show=False),
    ]

    class CursorMoved(RegionMessage):
        """The cursor is on another region."""

    class Picked(RegionMessage):
        """The region under the cursor was clicked, or chosen with Enter."""

    class Hovered(RegionMessage):
        """The mouse has come over another region."""

    def __init__(
        self,
        drawing: Drawing,
        scene: Scene,
        *,
        cursor: str,
        zoom: int = PLAYING,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._drawing, self._scene, self._cursor, self._zoom = drawing, scene, cursor, zoom
        self._canvases: dict[int, Canvas] = {}
        self._strips: dict[int, Strip] = {}  # by the canvas's row
        self._drawn_size = Size(0, 0)
        # The playing zoom's middle cell. Keeping that, not a corner, holds it through a resize.
        self._middle = Offset(*full_size(drawing).anchors[cursor])
        self._framed: list[str] = []  # to frame once there is a size to frame them in
        self._hovered: str | None = None
        self._grip: Offset | None = None  # where a held button last moved the map from
        self._dragged = False

    @property
    def cursor(self) -> str:
        return self._cursor

    @property
    def zoom(self) -> int:
        return self._zoom

    def show(self, scene: Scene) -> None:
        if scene != self._scene:
            self._scene = scene
            self._repaint()

    def go_to(self, region: str, *, centre: bool = False) -> None:
        """Move the cursor, and pan no further than it takes to see it well."""
        self._move_cursor(region)
        if centre or self._zoom == WORLD or not self.size:
            self._look_at(Offset(*full_size(self._drawing).anchors[region]))
        else:
            self._reveal(self._label_box(region))

    def frame(self, regions: Iterable[str]) -> None:
        """Pan so that as many of some regions as can be are in view."""
        names = list(regions)
        self._framed = [] if self.size else names
        if names and self.size:
            groups = [self._group_round(name, names) for name in names]
            box = Region.from_union(max(groups, key=len))
            self._look_at(Offset(box.x + box.width // 2, box.y + box.height // 2))

    def shows(self, region: str) -> bool:
        """Whether a region's label is in view."""
        view = Region(*self._corner(), *self.size)
        box = self._beside(self._label_box(region), view.x + view.width // 2)
        return self._zoom == WORLD or view.contains_region(box)

    def set_zoom(self, level: int) -> None:
        level = clamp(level, WORLD, PLAYING)
        if level != self._zoom:
            self._zoom = level
            self._repaint()

    def toggle_zoom(self) -> None:
        self.set_zoom(PLAYING if self._zoom == WORLD else WORLD)

    def region_at(self, offset: Offset) -> str | None:
        """The region shown at a cell of the widget."""
        canvas = self._shown()
        x, y = self._corner() + offset
        return canvas.region_at(x, y) if self._wraps or 0 <= x < canvas.raster.width else None

    def render_lines(self, crop: Region) -> list[Strip]:
        """The map has no border and only true colours, so as a rule its rows need no more work."""
        if not all(isinstance(each, ANSIToTruecolor) for each in self.get_line_filters()):
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self.size != self._drawn_size:
            self._drawn_size = self.size
            self._canvases.pop(WORLD, None)
            self._strips.clear()
        left, top = self._corner()
        if top + y not in self._strips:
            canvas = self._shown()
            self._strips[top + y] = canvas.strip(left, top + y, self.size.width, wrap=self._wraps)
        return self._strips[top + y]

    def action_step(self, east: int, south: int) -> None:
        if region := compass.step(full_size(self._drawing), self._cursor, east, south):
            self.go_to(region)

    def action_pan(self, east: int, south: int) -> None:
        self._pan(Offset(2 * east, south) * KEY_PAN)

    def action_pick(self) -> None:
        self.post_message(self.Picked(self._cursor))

    def on_resize(self) -> None:
        self.frame(self._framed)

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
            self._move_cursor(region)
            if self._zoom == WORLD:
                self.go_to(region)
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
        if not event.ctrl:
            self._pan((Offset(2 * way, 0) if sideways else Offset(0, way)) * WHEEL_PAN)
            return
        if way < 0 and self._zoom == WORLD and (region := self._region_under(event)):
            self._look_at(Offset(*full_size(self._drawing).anchors[region]))
        self.set_zoom(self._zoom - way)

    def _region_under(self, event: events.MouseEvent) -> str | None:
        offset = event.get_content_offset(self)
        return None if offset is None else self.region_at(offset)

    @property
    def _wraps(self) -> bool:
        return self._zoom == PLAYING and self._drawing.wraps

    def _canvas(self, zoom: int) -> Canvas:
        """The canvas for a zoom, brought up to date only now that it is wanted."""
        canvas = self._canvases.get(zoom)
        if canvas is None:
            world = zoom == WORLD
            raster = fitted(self._drawing, *self.size) if world else full_size(self._drawing)
            detail = Detail.TOTALS if world else Detail.FULL
            canvas = Canvas(raster, self._scene, detail, Depth.of(self.app))
            self._canvases[zoom] = canvas
        elif canvas.scene is not self._scene:
            canvas.show(self._scene)
        if canvas.cursor != self._cursor:
            canvas.point_at(self._cursor)
        return canvas

    def _shown(self) -> Canvas:
        canvas = self._canvas(self._zoom)
        if self._zoom == PLAYING:
            canvas.look_through(Region(*self._playing_corner(), *self.size))
        return canvas

    def _corner(self) -> Offset:
        """The canvas's cell at the widget's top left."""
        if self._zoom == PLAYING:
            return self._playing_corner()
        raster = self._canvas(WORLD).raster
        return Offset(
            (raster.width - self.size.width) // 2, (raster.height - self.size.height) // 2
        )

    def _playing_corner(self) -> Offset:
        (width, height), drawing = self.size, self._drawing
        left, top = self._middle.x - width // 2, self._middle.y - height // 2
        if not drawing.wraps:
            left = _within(left, drawing.width - width)
        return Offset(left, _within(top, drawing.height - height))

    def _move_cursor(self, region: str) -> None:
        if region == self._cursor:
            return
        if self._strips:
            top, (width, height) = self._corner().y, self.size
            for y in self._canvas(self._zoom).point_at(region):
                self._strips.pop(y, None)
                if 0 <= y - top < height:
                    self.refresh(Region(0, y - top, width, 1))
        self._cursor = region
        self.post_message(self.CursorMoved(region))

    def _label_box(self, region: str) -> Region:
        canvas = self._canvas(PLAYING)
        x, y = canvas.centre(region)
        widths = label.wording.widths if (label := canvas.labels.get(region)) else (1,)
        return Region(x - max(widths) // 2, y - (len(widths) - 1) // 2, max(widths), len(widths))

    def _beside(self, box: Region, x: int) -> Region:
        """The copy of a box, on a map that repeats, that is nearest to a column."""
        return box.translate((x + full_size(self._drawing).across(x, box.x) - box.x, 0))

    def _group_round(self, seed: str, names: list[str]) -> list[Region]:
        """The label boxes that fit in view with one region's, taking the nearest first."""
        group = [whole := self._label_box(seed)]
        boxes = [self._beside(self._label_box(name), whole.x) for name in names if name != seed]
        boxes.sort(key=lambda box: abs(box.x - whole.x) + 2 * abs(box.y - whole.y))
        for box in boxes:
            wider = whole.union(box)
            if wider.width <= self.size.width and wider.height <= self.size.height:
                group.append(box)
                whole = wider
        return group

    def _reveal(self, box: Region) -> None:
        width, height = self.size
        window = Region(*self._playing_corner(), width, height)
        spare_x = clamp((width - box.width) // 2, 0, MARGIN.x)
        spare_y = clamp((height - box.height) // 2, 0, MARGIN.y)
        box = self._beside(box, window.x + width // 2).grow((spare_y, spare_x, spare_y, spare_x))
        self._pan(Region.get_scroll_to_visible(window, box))

    def _pan(self, by: Offset) -> None:
        if self._zoom == PLAYING and by:
            half = Offset(self.size.width // 2, self.size.height // 2)
            self._look_at(self._playing_corner() + half + by)

    def _look_at(self, middle: Offset) -> None:
        before = self._playing_corner()
        self._middle, self._framed = middle, []
        after = self._playing_corner()
        if self._zoom == PLAYING and after != before:
            self._repaint()

    def _repaint(self) -> None:
        self._strips.clear()
        self.refresh()


def _within(start: int, slack: int) -> int:
    """Keep a window on the map, or the map in the middle of a window that is larger."""
    return clamp(start, 0, slack) if slack > 0 else slack // 2
