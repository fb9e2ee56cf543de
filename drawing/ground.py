"""The land and the sea zones of a plan, as pixels."""

from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from shapely import affinity

from axisgame.model.drawing import Drawing, points
from drawing.plan import NOTHING, SCENERY, Pixels, Plan, area

PINHOLE = 8  # a lake of no more pixels is filled


def paint(pixels: Pixels, cells: shapely.Geometry, number: int) -> None:
    """Fill a shape, which may run past the east or west edge."""
    left, top, right, bottom = (round(2 * edge) for edge in cells.bounds)
    y, x = np.mgrid[max(top - 1, 0) : min(bottom + 1, len(pixels)), left - 1 : right + 1]
    inside = shapely.intersects_xy(cells, x / 2 + 0.25, y / 2 + 0.25)
    pixels[y[inside], x[inside] % pixels.shape[1]] = number


def seas(plan: Plan) -> Pixels:
    pixels = _blank(plan)
    for name, sea in plan.seas.items():
        for text in sea.areas:
            # The game draws the line between two zones along the edges of whole cells.
            cells = shapely.transform(area(text), lambda line: plan.warp(line).round())
            paint(pixels, cells, plan.numbers[name])
    return pixels


def land(plan: Plan, source: Drawing) -> Pixels:
    """The borrowed land, with a number for each territory that the source had."""
    pieces = [(SCENERY, area(outline)) for outline in source.scenery]
    for number, shape in enumerate(source.lands.values(), SCENERY + 1):
        pieces += [(number, area(outline)) for outline in shape.outlines]
    for move in plan.coast.moves:
        box = area(move.area)
        middle, (x, y) = box.centroid, points(move.to)[0]
        chosen = [(number, piece) for number, piece in pieces if box.contains(piece.centroid)]
        if not chosen:
            raise ValueError(f"There is no island to move in {move.area}.")
        pieces = [each for each in pieces if move.copy or each not in chosen]
        for number, piece in chosen:
            scaled = affinity.scale(piece, move.scale, move.scale, origin=middle)
            pieces.append((number, affinity.translate(scaled, x - middle.x, y - middle.y)))
    added = SCENERY + 1 + len(source.lands)
    pieces = [(added, area(text)) for text in plan.coast.land] + pieces
    pieces += [(NOTHING, area(text)) for text in plan.coast.water]

    pixels, idle = _blank(plan), _blank(plan)
    for number, piece in pieces:
        paint(pixels, shapely.transform(piece, plan.warp), number)
    waters, _ = ndimage.label(pixels == NOTHING)
    # The source's outlines leave pinholes along some borders.
    pinholes = (np.bincount(waters.ravel()) <= PINHOLE)[waters]
    pixels[pinholes] = ndimage.maximum_filter(pixels, 5)[pinholes]
    for text in plan.coast.scenery:
        paint(idle, shapely.transform(area(text), plan.warp), SCENERY)
    return np.where((idle == SCENERY) & (pixels != NOTHING), SCENERY, pixels)


def seeds(plan: Plan, name: str, source: Drawing, land: Pixels) -> NDArray[np.int_]:
    """The pixels from which a territory grows, as indices into the flattened board."""
    planned, found = plan.lands[name], []
    for old in planned.like or (() if planned.seeds else (name,)):
        if old not in source.lands:
            raise ValueError(f"{name} needs seeds: {plan.coast.map} has no territory {old}.")
        found.append(np.flatnonzero(land == SCENERY + 1 + list(source.lands).index(old)))
    for stroke in planned.seeds:
        corners = 2 * plan.warp(points(stroke))
        line = [corners[:1], *(np.linspace(*ends, 100) for ends in pairwise(corners))]
        x, y = np.concatenate(line).astype(int).T
        spots = np.ravel_multi_index((y, x), land.shape, mode=("clip", "wrap"))
        found.append(spots[land.flat[spots] != NOTHING])
        if not found[-1].size:
            raise ValueError(f"The seed {stroke} of {name} is in the water.")
    return np.unique(np.concatenate(found))


def _blank(plan: Plan) -> Pixels:
    width, height = plan.size
    return np.full((2 * height, 2 * width), NOTHING)
