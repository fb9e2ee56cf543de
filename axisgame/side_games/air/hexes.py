"""The field: hexes in axial coordinates, with six facings counted anticlockwise from east."""

from enum import StrEnum, auto
from functools import cache

Hex = tuple[int, int]

COLUMNS, ROWS, TARGET, CEILING = 22, 11, 17, 5  # bombers make for the column TARGET
FACINGS = ("east", "north-east", "north-west", "west", "south-west", "south-east")
STEPS: tuple[Hex, ...] = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
AHEAD: tuple[Hex, ...] = ((1, 0), (2, 0), (2, -1), (1, 1))  # of an aircraft at 0, 0 facing east


class Sector(StrEnum):
    FRONT = auto()
    BEAM = auto()
    REAR = auto()


def at(column: int, row: int) -> Hex:
    return column - row // 2, row


def column(place: Hex) -> int:
    return place[0] + place[1] // 2


def on_field(place: Hex) -> bool:
    return 0 <= place[1] < ROWS and 0 <= column(place) < COLUMNS


def step(place: Hex, facing: int, count: int = 1) -> Hex:
    q, r = STEPS[facing % 6]
    return place[0] + q * count, place[1] + r * count


def distance(one: Hex, other: Hex) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


@cache
def _turned(q: int, r: int, facing: int) -> Hex:
    for _ in range(facing):
        q, r = -r, q + r
    return q, r


def seen_from(place: Hex, facing: int, other: Hex) -> Hex:
    """Where `other` would be, were the viewer at 0, 0 and facing east.

    >>> seen_from((3, 3), 1, step((3, 3), 1, 2))
    (2, 0)
    """
    return _turned(other[0] - place[0], other[1] - place[1], facing)


def arc(place: Hex, facing: int) -> list[Hex]:
    """The hexes that a fighter's guns cover."""
    offsets = (_turned(q, r, -facing % 6) for q, r in AHEAD)
    return [(place[0] + q, place[1] + r) for q, r in offsets]


def sector(seen: Hex) -> Sector:
    """Of something within two hexes."""
    if seen in AHEAD:
        return Sector.FRONT
    return Sector.REAR if (-seen[0], -seen[1]) in AHEAD else Sector.BEAM
