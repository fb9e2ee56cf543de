"""How a board is drawn: outlines, in columns and rows of the closest zoom."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from attrs import field, frozen

Point = tuple[float, float]

MIN_SIZE, MAX_WIDTH, MAX_HEIGHT = 8, 2000, 1000
MAX_POINTS = 200_000


@lru_cache(maxsize=4096)
def points(text: str) -> Sequence[Point]:
    """Read "x,y x,y ...". Raises ValueError for anything else."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


@frozen
class Shape:
    """One region: an outline for each of its pieces, and how to label it."""

    outlines: tuple[str, ...]
    short: str = ""  # the name to use where the full one does not fit
    label: str = ""  # "x,y" of the label's middle; by default the roomiest spot


@frozen
class Link:
    """A line that shows two regions to be adjacent though they do not touch."""

    joins: tuple[str, str]
    path: str


@frozen
class Drawing:
    """A whole board. Scenery is painted over the seas, and the lands over both."""

    width: int
    height: int
    wraps: bool = False
    seas: dict[str, Shape] = field(factory=dict, hash=False)
    lands: dict[str, Shape] = field(factory=dict, hash=False)
    scenery: tuple[str, ...] = ()  # outlines of land that is out of play
    links: tuple[Link, ...] = ()
    # By name, "x,y x,y": the top left and bottom right of a part of the board worth a view.
    theatres: dict[str, str] = field(factory=dict, hash=False)

    def short_name(self, region: str) -> str:
        return (self.lands.get(region) or self.seas[region]).short or region

    def across(self, start: float, end: float) -> float:
        """Columns from one to another, by the shorter way round."""
        half = self.width / 2
        return (end - start + half) % self.width - half if self.wraps else end - start

    @property
    def shapes(self) -> dict[str, Shape]:
        """Every region's shape, in the order of painting."""
        return self.seas | self.lands

    def faults(self, region_names: Iterable[str]) -> list[str]:
        """What makes this drawing unusable for a board with these regions."""
        if not (MIN_SIZE <= self.width <= MAX_WIDTH and MIN_SIZE <= self.height <= MAX_HEIGHT):
            return [
                f"The drawing must be {MIN_SIZE} to {MAX_WIDTH} wide "
                f"and {MIN_SIZE} to {MAX_HEIGHT} high."
            ]
        outlines = [*self.scenery, *(o for shape in self.shapes.values() for o in shape.outlines)]
        if sum(text.count(",") for text in outlines) > MAX_POINTS:
            return [f"The drawing has more than {MAX_POINTS:,} points."]
        return [*self._name_faults(set(region_names)), *self._line_faults()]

    def _name_faults(self, regions: set[str]) -> Iterator[str]:
        drawn = self.shapes.keys()
        for name in sorted(regions - drawn):
            yield f"The drawing has no outline for {name}."
        for name in sorted(drawn - regions):
            yield f"The drawing outlines {name}, which is not a region."
        for name in sorted(self.seas.keys() & self.lands.keys()):
            yield f"The drawing has {name} as both sea and land."
        for link in self.links:
            for name in link.joins:
                if name not in regions:
                    yield f"A link in the drawing joins {name}, which is not a region."

    def _line_faults(self) -> Iterator[str]:
        for name, shape in self.shapes.items():
            if not shape.outlines:
                yield f"The drawing has no outline for {name}."
            for outline in shape.outlines:
                yield from self._check(f"An outline of {name}", outline, least=3)
            if shape.label:
                yield from self._check(f"The label of {name}", shape.label, least=1)
        for outline in self.scenery:
            yield from self._check("An outline of the scenery", outline, least=3)
        for name, corners in self.theatres.items():
            yield from self._check(f"The theatre {name}", corners, least=2)
        for link in self.links:
            yield from self._check(f"The link of {' and '.join(link.joins)}", link.path, least=2)

    def _check(self, what: str, text: str, least: int) -> Iterator[str]:
        try:
            line = points(text)
        except ValueError:
            yield f'{what} must be points such as "12,4 15.5,6".'
            return
        # An outline may run past the seam of a board that wraps.
        slack = self.width if self.wraps else 0
        if len(line) < least:
            yield f"{what} needs at least {least} point{'s' * (least > 1)}."
        elif not all(-slack <= x <= self.width + slack and 0 <= y <= self.height for x, y in line):
            yield f"{what} has a point outside the drawing."
