"""Shares the land among the territories, so that each touches the regions that it should."""

import random
from itertools import product
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

from axisgame.model.drawing import Drawing
from drawing import ground
from drawing.contacts import Borders, contacts
from drawing.plan import NOTHING, SCENERY, Pixels, Plan

# Distances are in pixel widths. A pixel is twice as tall as it is wide.
REACH = 130  # land further than this from every seed is scenery
OLD_BORDER = 14  # the cost of crossing a border of the source, so that new ones tend to follow it
WATER = 4  # what a step over water costs, against one over land
WOBBLE = 1.1
ROUNDS, PUSH, PUSH_RADIUS = 40, 2.5, 8
SPECK = 8  # pixels
SHORTEST = 3  # a border of fewer pixels is hard to see

Distances = NDArray[np.float32]


def grow(plan: Plan, source: Drawing, borders: Borders) -> tuple[Pixels, Pixels]:
    """The whole board, and the sea zones as they run under the land."""
    land, seas = ground.land(plan, source), ground.seas(plan)
    seeds = {name: ground.seeds(plan, name, source, land) for name in plan.lands}
    islands, _ = ndimage.label(land == SCENERY, np.ones((3, 3)))
    for spots in seeds.values():
        for island in set(islands.flat[spots]) - {0}:
            land[islands == island] = land.max() + 1
    graph, playable = _graph(land), land > SCENERY
    noise = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=land.shape), (1.5, 3))
    noise = (noise * WOBBLE / noise.std()).ravel()
    distances = np.full((playable.sum(), 1 + len(seeds)), REACH, dtype=np.float32)
    for column, (name, spots) in enumerate(seeds.items(), 1):
        far = sparse.csgraph.dijkstra(graph, indices=spots, min_only=True, limit=REACH)
        distances[:, column] = (far + np.roll(noise, crc32(name.encode())))[playable.ravel()]
    pixels = np.where(land == NOTHING, seas, SCENERY)
    _settle(pixels, playable, distances, [SCENERY, *map(plan.numbers.get, seeds)], borders)
    _absorb_specks(pixels, playable)
    dry = np.arange(len(borders.forbidden)) > SCENERY + len(plan.seas)
    _trim(pixels, dry, borders)
    _patch(pixels, borders)
    return pixels, np.where(dry[pixels] | (pixels == SCENERY), seas, pixels)


def _graph(land: Pixels) -> sparse.csr_array:
    """The cost of a step from each pixel to the eight round it."""
    index = np.arange(land.size).reshape(land.shape)
    starts, ends, costs = [], [], []
    for dy, dx in (0, 1), (1, 0), (1, 1), (1, -1):
        start = index[: len(index) - dy].ravel()
        end = np.roll(index, -dx, axis=1)[dy:].ravel()
        here, there = land.ravel()[start], land.ravel()[end]
        step = np.hypot(2 * dy, dx)
        wet = (here == NOTHING) | (there == NOTHING)
        cost = np.where(wet, WATER * step, step + OLD_BORDER * (here != there))
        starts += [start, end]
        ends += [end, start]
        costs += [cost, cost]
    return sparse.csr_array((np.concatenate(costs), (np.concatenate(starts), np.concatenate(ends))))


def _settle(
    pixels: Pixels, playable: NDArray[np.bool_], far: Distances, owners: list[int], borders: Borders
) -> None:
    """Give each pixel to the nearest territory, and push borders that are wrong a little way."""
    columns = {number: column for column, number in enumerate(owners)}
    ys, xs = np.nonzero(playable)
    nearest = far.argmin(axis=1)
    pixels[playable] = np.take(owners, nearest)

    def push(pair: tuple[int, int], y: int, x: int, amount: float) -> None:
        start, end = np.searchsorted(ys, (y - PUSH_RADIUS, y + PUSH_RADIUS + 1))
        squares = (4 * (ys[start:end] - y) ** 2 + (xs[start:end] - x) ** 2) / PUSH_RADIUS**2
        near = start + np.flatnonzero(squares < 4)
        for number in columns.keys() & pair:
            far[near, columns[number]] += amount * np.exp(-squares[squares < 4])
        nearest[near] = far[near].argmin(axis=1)

    for done in range(ROUNDS):
        found, strength = contacts(pixels), PUSH * (1 - done / ROUNDS)
        for pair in sorted(found.keys() - borders.wanted):
            if pair[1] in columns:
                for spot in (spots := sorted(found[pair]))[:: len(spots) // 4 + 1]:
                    push(pair, *spot, strength / 2)
        least = far[np.arange(len(far)), nearest]
        for one, other in sorted(borders.wanted):
            if other in columns and len(found.get((one, other), ())) < SHORTEST:
                behind = far[:, columns[other]] - least
                if one in columns:
                    behind = np.maximum(behind, far[:, columns[one]] - least)
                else:
                    behind[~ndimage.binary_dilation(pixels == one)[playable]] = np.inf
                if behind[best := behind.argmin()] < PUSH * ROUNDS / 3:
                    push((one, other), ys[best], xs[best], -strength)
        pixels[playable] = np.take(owners, nearest)


def _absorb_specks(pixels: Pixels, playable: NDArray[np.bool_]) -> None:
    """Give scraps of a territory that lie in or beside another to that one."""
    specks = np.zeros_like(playable)
    for number in np.unique(pixels[playable]):
        pieces, _ = ndimage.label(playable & (pixels == number))
        sizes = np.bincount(pieces.ravel())
        specks |= (sizes < min(SPECK, sizes[1:].max()))[pieces]
    gaps, nearest = ndimage.distance_transform_edt(specks | ~playable, return_indices=True)
    specks &= ndimage.binary_propagation(gaps == 0, np.ones((3, 3)), playable)
    pixels[specks] = pixels[tuple(nearest)][specks]


def _trim(pixels: Pixels, dry: NDArray[np.bool_], borders: Borders) -> None:
    """Hand single pixels to a neighbour, which makes a `+` where four regions meet."""
    height, width = pixels.shape
    lots = random.Random(0)

    def round_about(y: int, x: int) -> list[tuple[int, int]]:
        steps = (y, (x + 1) % width), (y, (x - 1) % width), (y - 1, x), (y + 1, x)
        return [step for step in steps if 0 <= step[0] < height]

    for _ in range(ROUNDS):
        found = contacts(pixels)
        # A longer contact is a fault of the plan, and trimming it would leave a thread.
        wrong = [found[pair] for pair in found.keys() - borders.wanted if len(found[pair]) <= 6]
        spots = sorted({s for each in wrong for at in each for s in (at, *round_about(*at))})
        if not spots:
            return
        for spot in lots.sample(spots, len(spots)):
            beside = round_about(*spot)
            clashes = borders.forbidden[:, [pixels[each] for each in beside]].sum(axis=1)
            own, around = pixels[spot], {pixels[each] for each in beside}
            takers = [
                number
                for number in sorted(around - {NOTHING, SCENERY, own})
                if clashes[number] <= clashes[own] and dry[number] == dry[own]
            ]
            if takers and clashes[own] and dry[list(around)].any():
                pixels[spot] = min(lots.sample(takers, len(takers)), key=clashes.__getitem__)


def _patch(pixels: Pixels, borders: Borders) -> None:
    """Mend what trimming cannot by redrawing a few pixels round a corner, even of the coast."""

    def clashes(part: Pixels) -> int:
        pairs = (part[1:], part[:-1]), (part[:, 1:], part[:, :-1])
        return sum(borders.forbidden[pair].sum() for pair in pairs)

    for pair, spots in sorted(contacts(pixels).items()):
        if pair in borders.wanted or len(spots) > 2:
            continue
        y, x = spots[0]
        part = pixels[max(y - 4, 0) : y + 5, max(x - 4, 0) : x + 5]
        tries = [part]
        for top, left in product(range(2, len(part) - 3), range(2, part.shape[1] - 3)):
            near = np.unique(part[top - 1 : top + 3, left - 1 : left + 3])
            for four in product(near[near > SCENERY], repeat=4):
                if not clashes(corner := np.reshape(four, (2, 2))):
                    tries.append(part.copy())
                    tries[-1][top : top + 2, left : left + 2] = corner
        part[:] = min(tries, key=lambda each: (clashes(each), (each != part).sum()))
