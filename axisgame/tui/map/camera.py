"""What part of the map is in view, and how close."""

from collections.abc import Sequence

from textual.geometry import Offset, Region, Size, clamp

from axisgame.model.drawing import Drawing, Point, points
from axisgame.tui.map import zoom
from axisgame.tui.map.raster import Window, anchors, rasterise

_LABEL = Offset(6, 1)  # the room that a label needs on each side of its anchor
_LEAST_UNASKED = 0.54  # the scale beyond which `reveal` zooms out only to show the whole


def theatres(drawing: Drawing) -> dict[str, list[str]]:
    """The regions of each theatre. A drawing that names none is one theatre."""
    found = {}
    for title, corners in drawing.theatres.items():
        (left, top), *_, (right, bottom) = points(corners)
        found[title] = [
            name
            for name, (x, y) in anchors(drawing).items()
            if (x - left) % drawing.width <= right - left and top <= y <= bottom
        ]
    return {title: names for title, names in found.items() if names} or {
        "The whole board": list(drawing.shapes)
    }


class Camera:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self.size = Size(1, 1)  # of the window
        self.covered: Sequence[Region] = ()  # by panels, at the window's right or bottom
        self.spare = 0  # columns at the right that a panel may soon cover
        self._scale: Size | None = None  # of the whole map; None when it is fitted to the window
        self._corner: Point = (0, 0)  # the window's top left, in the drawing's columns and rows

    @property
    def shows_the_world(self) -> bool:
        return self._scale is None

    @property
    def is_legible(self) -> bool:
        return self._extent.height >= zoom.LEGIBLE * self._drawing.height

    @property
    def _extent(self) -> Size:
        return self._scale or zoom.world(self._drawing, self.size)

    @property
    def _room(self) -> Size:
        """The largest part of the window, from its top left, that nothing covers."""
        width, height = self.size
        if not self.covered:
            return self.size
        box = Region.from_union(self.covered)
        return max(Size(box.x, height), Size(width, box.y), Size(1, 1), key=lambda s: s.area)

    @property
    def window(self) -> Window:
        raster = rasterise(self._drawing, *self._extent)
        left = round(self._corner[0] * raster.width / self._drawing.width)
        top = round(self._corner[1] * raster.height / self._drawing.height)
        if not (raster.wraps and raster.width >= self.size.width):
            left = _within(left, raster.width, self._room.width, self.size.width)
        top = _within(top, raster.height, self._room.height, self.size.height)
        return Window(raster, left, top, *self.size)

    def take_view_of(self, other: "Camera") -> None:
        self._scale, self._corner = other._scale, other._corner

    def prepare_zooms(self) -> None:
        """Do the slow part of each zoom ahead of its key."""
        for size in zoom.steps(self._drawing, self.size):
            rasterise(self._drawing, *size).rows  # noqa: B018

    def pan(self, by: Offset) -> None:
        window = self.window
        self._move_to(window.left + by.x, window.top + by.y)

    def zoom_by(self, steps: int, spot: Offset | str) -> None:
        """Closer or further, about a region or a cell of the window."""
        window, sizes = self.window, zoom.steps(self._drawing, self.size)
        height = window.raster.height
        onward = [s for s in sizes[::steps] if (s.height - height) * steps > 0.06 * height]
        if not onward or onward[0] == sizes[0]:
            if steps < 0:
                self.show_the_world()
            return
        x, y = window.anchors[spot] if isinstance(spot, str) else spot
        self._scale = size = onward[0]
        self._move_to(
            (window.left + x) * size.width / window.raster.width - x,
            (window.top + y) * size.height / height - y,
        )

    def show_the_world(self) -> None:
        self._scale = None
        (width, height), size = self._extent, self.size
        self._move_to((width - size.width) // 2, (height - size.height) // 2)

    def shows(self, *regions: str) -> bool:
        window = self.window
        return all(window.shows(region, self.covered) for region in regions)

    def frame(self, regions: Sequence[str]) -> None:
        """Show some regions as closely as they fit, or as many as stay legible, from the first."""
        self._scale = self._fitting(regions)
        if self._scale.height < zoom.world(self._drawing, self._room).height and not self.covered:
            self.show_the_world()
            return
        box, (width, height) = self._group(regions), self._room
        width = max(box.width, min(width, self.size.width - self.spare))
        self._move_to(box.x - (width - box.width) // 2, box.y - (height - box.height) // 2)

    def reveal(self, regions: Sequence[str], whole: bool = False) -> None:
        """Bring some regions into view, changing it as little as can be."""
        if self.shows(*regions):
            return
        window = self.window
        least = 0 if whole else _LEAST_UNASKED * self._drawing.height
        world, *steps = zoom.steps(self._drawing, self.size)
        for size in *steps[::-1], self._fitting(regions), world:
            smaller = size.area < self._extent.area and size.height >= least
            if smaller and len(self._fit(regions)) < len(regions):
                self._scale = size
        box = self._group(regions)
        if self._extent != (window.raster.width, window.raster.height):
            self._move_to(*(box.offset - Offset(*(self._room - box.size)) * 0.5))
            return
        x, y = window.spot(box.offset + Offset(box.width // 2, 0))
        box = Region(x - box.width // 2, y, box.width, box.height)
        spare = Offset(*(self._room - box.size)) * 0.5
        margin = (clamp(spare.y, 0, 3), clamp(spare.x, 0, 8)) * 2
        self.pan(Region.get_scroll_to_visible(self._room.region, box.grow(margin)))

    def _places(self, regions: Sequence[str]) -> list[Point]:
        """Their anchors, on the side of the seam that brings them closest together."""
        drawing = self._drawing
        places = [anchors(drawing)[name] for name in regions]
        if not drawing.wraps:
            return places
        xs = sorted(x for x, _ in places)
        _, west = max(
            ((x - before) % drawing.width, x) for before, x in zip(xs[-1:] + xs, xs, strict=False)
        )
        return [(west + (x - west) % drawing.width, y) for x, y in places]

    def _fitting(self, regions: Sequence[str]) -> Size:
        xs, ys = zip(*self._places(regions), strict=True)
        room = self._room - (2 * _LABEL.x, 2 * _LABEL.y + 1)
        return zoom.fitting(self._drawing, (max(xs) - min(xs), max(ys) - min(ys)), room)

    def _fit(self, regions: Sequence[str]) -> list[Region]:
        """The boxes of the labels that fit in view with the first one's, the nearest first."""
        drawing, (width, height), room = self._drawing, self._extent, self._room
        boxes = [
            Region(int(x * width / drawing.width), int(y * height / drawing.height), 0, 1).grow(
                (_LABEL.y, _LABEL.x) * 2
            )
            for x, y in self._places(regions)
        ]
        group, whole = boxes[:1], boxes[0]
        for box in sorted(boxes[1:], key=lambda b: abs(b.x - whole.x) + 2 * abs(b.y - whole.y)):
            wider = whole.union(box)
            if wider.width <= room.width + 1 and wider.height <= room.height + 1:
                group.append(box)
                whole = wider
        return group

    def _group(self, regions: Sequence[str]) -> Region:
        return Region.from_union(self._fit(regions))

    def _move_to(self, left: float, top: float) -> None:
        width, height = self._extent
        self._corner = left * self._drawing.width / width, top * self._drawing.height / height


def _within(start: int, length: int, room: int, window: int) -> int:
    """Keep a window on the map, or a smaller map in it; either may make way for a panel."""
    return clamp(start, min(0, length - window), max(0, length - room))
