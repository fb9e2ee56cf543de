"""The sizes at which a drawing is shown."""

from math import floor

from textual.geometry import Size

from axisgame.model.drawing import Drawing

# A scale is the share of the drawing's own height. Labels need columns more than rows, so the
# width shrinks more slowly.
_STEPS = (0.42, 0.55, 0.7, 0.85, 1.0)
_WIDTH_POWER = 0.6
LEGIBLE = _STEPS[0]  # the least scale at which a front's stacks can be read by kind
_NARROWEST, _WIDEST = 0.8, 1.5  # a width's scale, against the height's
_GRAIN = 25  # fitted scales are whole parts of this, so that a raster is often used again


def world(drawing: Drawing, room: Size) -> Size:
    """The whole drawing in a space, stretched a little if that helps to fill it."""
    x, y = room.width / drawing.width, room.height / drawing.height
    return _sized(drawing, min(x, y * 1.3), min(y, x * 1.3))


def steps(drawing: Drawing, room: Size) -> list[Size]:
    """From the whole world to the closest view."""
    whole = world(drawing, room)
    closer = (_sized(drawing, scale**_WIDTH_POWER, scale) for scale in _STEPS)
    return [whole, *(size for size in closer if size.height > 1.12 * whole.height)]


def fitting(drawing: Drawing, span: tuple[float, float], room: Size) -> Size:
    """The largest size at which so many of the drawing's columns and rows fit, while legible."""
    x, y = (min(1, have / max(need, 1)) for have, need in zip(room, span, strict=True))
    y = max(LEGIBLE, floor(min(y, x / _NARROWEST) * _GRAIN) / _GRAIN)
    x = max(y * _NARROWEST, floor(min(x, y**_WIDTH_POWER, y * _WIDEST) * _GRAIN) / _GRAIN)
    return _sized(drawing, x, y)


def _sized(drawing: Drawing, x: float, y: float) -> Size:
    return Size(max(1, round(drawing.width * x)), max(1, round(drawing.height * y)))
