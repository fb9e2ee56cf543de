"""Pixels as outlines, which the game turns back into the same pixels."""

from collections import defaultdict

import numpy as np
import shapely

from drawing.plan import NOTHING, Pixels

# A line through the middles of pixels' edges passes no nearer than 0.354 to a pixel's centre.
TOLERANCE = 0.34


def squared(pixels: Pixels) -> dict[int, list[shapely.Polygon]]:
    """Each region's pieces, along the edges of its pixels."""
    boxes = defaultdict(list)
    for y, row in enumerate(pixels):
        starts = np.flatnonzero(np.diff(row, prepend=-1))
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            if row[start] != NOTHING:
                boxes[int(row[start])].append(shapely.box(start, y, end, y + 1))
    return {
        number: list(shapely.get_parts(shapely.union_all(each).simplify(0)))
        for number, each in boxes.items()
    }


def smoothed(pixels: Pixels) -> dict[int, list[shapely.Polygon]]:
    """The same without the steps. A border is smoothed once, so that no gap opens along it."""
    edges = [piece.boundary for pieces in squared(pixels).values() for piece in pieces]
    lines = []
    for border in shapely.get_parts(shapely.line_merge(shapely.union_all(edges))):
        corners = np.array(border.segmentize(1).coords).round()
        middles = (corners[1:] + corners[:-1]) / 2
        lines.append(shapely.LineString([corners[0], *middles, corners[-1]]).simplify(TOLERANCE))
    found = defaultdict(list)
    for piece in shapely.polygonize(lines).geoms:
        left, top, right, bottom = map(round, piece.bounds)
        y, x = np.mgrid[top:bottom, left:right]
        inside = shapely.contains_xy(piece, x + 0.5, y + 0.5)
        if inside.any() and (number := int(pixels[y[inside][0], x[inside][0]])) != NOTHING:
            found[number].append(piece)
    return dict(found)


def outline(piece: shapely.Polygon) -> list[tuple[float, float]]:
    """A piece as one line, in cells. It goes out to each hole and back the same way."""
    ring = list(piece.exterior.coords)
    line = ring[:-1]
    for hole in piece.interiors:
        line += [ring[0], *hole.coords]
    return [(x / 2, y / 2) for x, y in line]
