"""A row of the map with its runs merged once, so that panning has only to cut it."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import accumulate, groupby
from operator import itemgetter

from rich.segment import Segment

from axisgame.tui.map.palette import Cell, style


class Row:
    def __init__(self, cells: list[Cell], runs: list[Segment]) -> None:
        self._cells, self._runs = cells, runs
        self._starts = [0, *accumulate([len(run.text) for run in runs])]

    @classmethod
    def of(cls, cells: list[Cell]) -> "Row":
        return cls(cells, _merge(cells))

    def under(self, layer: Mapping[int, Cell]) -> "Row":
        """This row with some cells replaced. Only the stretch that holds them is merged anew."""
        if not layer:
            return self
        cells = self._cells.copy()
        for x, cell in layer.items():
            cells[x] = cell
        start, end = min(layer), max(layer) + 1
        runs = self.cut(0, start) + _merge(cells[start:end]) + self.cut(end, len(cells) - end)
        return Row(cells, runs)

    def cut_under(self, start: int, size: int, layer: Mapping[int, Cell]) -> list[Segment]:
        """A stretch with a few of its cells replaced, far apart as they may be."""
        runs, end = [], start + size
        for _, group in groupby(enumerate(sorted(layer)), lambda pair: pair[1] - pair[0]):
            columns = [x for _, x in group]
            runs += self.cut(start, columns[0] - start) + _merge([layer[x] for x in columns])
            start = columns[-1] + 1
        return runs + self.cut(start, end - start)

    def cut(self, start: int, size: int) -> list[Segment]:
        if not size:
            return []
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, start + size)
        runs = self._runs[first:last]
        runs[-1] = Segment(runs[-1].text[: start + size - self._starts[last - 1]], runs[-1].style)
        runs[0] = Segment(runs[0].text[start - self._starts[first] :], runs[0].style)
        return runs


def _merge(cells: list[Cell]) -> list[Segment]:
    return [
        Segment("".join([cell[0] for cell in run]), style(*pen))
        for pen, run in groupby(cells, itemgetter(1, 2, 3))
    ]
