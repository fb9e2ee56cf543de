"""Which regions touch in a drawing, against which should."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy import ndimage, spatial

from drawing.plan import SCENERY, Pixels, Plan

Pair = tuple[int, int]  # two regions' numbers, the lower first


@frozen
class Borders:
    wanted: set[Pair]
    forbidden: NDArray[np.bool_]  # by two regions' numbers

    @classmethod
    def of(cls, plan: Plan, adjacent: Mapping[str, list[str]]) -> "Borders":
        numbers, linked = plan.numbers, [set(link.joins) for link in plan.links]
        wanted = {
            (numbers[one], numbers[other])
            for one in numbers
            for other in adjacent[one]
            if numbers[one] < numbers.get(other, 0) and {one, other} not in linked
        }
        forbidden = ~np.eye(SCENERY + 1 + len(numbers), dtype=bool)
        forbidden[: SCENERY + 1] = forbidden[:, : SCENERY + 1] = False
        for one, other in wanted:
            forbidden[one, other] = forbidden[other, one] = False
        return cls(wanted, forbidden)


def contacts(pixels: Pixels) -> dict[Pair, list[tuple[int, int]]]:
    """For each pair of regions that touch, the pixels at which they do."""
    found = defaultdict(list)
    for beside in np.roll(pixels, -1, axis=1), np.vstack([pixels[1:], pixels[-1:]]):
        low, high = np.minimum(pixels, beside), np.maximum(pixels, beside)
        at = (low != high) & (low > SCENERY)
        for one, other, y, x in np.c_[low[at], high[at], np.argwhere(at)].tolist():
            found[one, other].append((y, x))
    return dict(found)


def faults(plan: Plan, pixels: Pixels, borders: Borders) -> Iterator[str]:
    names, found = {number: name for name, number in plan.numbers.items()}, contacts(pixels)
    lost = names.keys() - set(np.unique(pixels).tolist())
    for number in lost:
        yield f"Not drawn: {names[number]}."
    for one, other in sorted(found.keys() - borders.wanted):
        spots = sorted(found[one, other])
        yield (
            f"Extra: {names[one]} touches {names[other]} at {len(spots)} pixels, "
            f"from {plan.where(*spots[0])} to {plan.where(*spots[-1])}."
        )
    for one, other in sorted(borders.wanted - found.keys()):
        if not lost & {one, other}:
            here, there = np.argwhere(pixels == one), np.argwhere(pixels == other)
            gaps, nearest = spatial.KDTree(there).query(here)
            yield (
                f"Missing: {names[one]} at {plan.where(*here[gaps.argmin()])} "
                f"does not reach {names[other]} at {plan.where(*there[nearest[gaps.argmin()]])}."
            )


def blemishes(plan: Plan, pixels: Pixels, borders: Borders, least: int) -> Iterator[str]:
    """What is right by the rules but hard to see: short borders, and territories in pieces."""
    names = {number: name for name, number in plan.numbers.items()}
    for (one, other), spots in sorted(contacts(pixels).items()):
        if (one, other) in borders.wanted and len(spots) < least:
            yield f"Short: {names[one]} barely touches {names[other]} at {plan.where(*spots[0])}."
    masses, _ = ndimage.label(pixels >= SCENERY + 1 + len(plan.seas))
    for name in plan.lands:
        pieces, _ = ndimage.label(pixels == plan.numbers[name], np.ones((3, 3)))
        seen = set()
        parts = ndimage.value_indices(pieces, ignore_value=0).values()
        for ys, xs in sorted(parts, key=lambda part: -len(part[0])):
            if (mass := masses[ys[0], xs[0]]) in seen:
                yield f"Split: {name} has a stray piece at {plan.where(ys[0], xs[0])}."
            seen.add(mass)
