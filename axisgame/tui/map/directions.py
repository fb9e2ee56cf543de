"""Which region an arrow key leads to."""

from math import hypot

from axisgame.model.drawing import Drawing
from axisgame.tui.map.raster import anchors


def step(drawing: Drawing, region: str, east: int, south: int) -> str | None:
    """The region that lies most plainly in a direction, if any does."""
    x, y = anchors(drawing)[region]
    costs = {}
    for name, (other_x, other_y) in anchors(drawing).items():
        # A cell is twice as tall as it is wide.
        dx, dy = drawing.across(x, other_x), 2 * (other_y - y)
        ahead, aside = dx * east + dy * south, abs(dx * south + dy * east)
        if ahead > 0 and aside <= 1.5 * ahead:
            costs[name] = hypot(ahead, aside) + 1.2 * aside
    return min(costs, key=costs.__getitem__, default=None)
