"""Boards and scenes for the map's tests, made from the tables of each map in maps/."""

from collections import defaultdict

from attrs import evolve, frozen
from textual.geometry import Size

from axisgame.core.reading import read
from axisgame.model.drawing import Drawing
from axisgame.storage import maps
from axisgame.tui.map import zoom
from axisgame.tui.map.canvas import Canvas
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import Window, rasterise
from axisgame.tui.map.scene import Look, Scene, Stack
from axisgame.tui.map.terrain import Terrain

LETTERS = {"aa-gun": "g", "battleship": "B", "carrier": "C", "submarine": "S", "transport": "T"}


@frozen
class Board:
    drawing: Drawing
    regions: dict
    powers: dict

    def stack(self, power, parts):
        count = sum(int(part[:-1]) for part in parts if part[0].isdigit())
        return Stack(self.powers[power]["colour"], power[0], tuple(parts), count)

    def opening(self):
        return Scene({name: self._look(name) for name in self.regions})

    def crowded(self):
        """Four powers with one of everything, in every region."""
        army, fleet = ("24i", "12a", "10f", "3b", "1g"), ("2B", "2C", "4f", "6S", "9T", "(12i 3a)")
        looks = {}
        for name, look in self.opening().looks.items():
            stacks = [self.stack(power, fleet if look.sea else army) for power in self.powers]
            looks[name] = evolve(look, stacks=tuple(stacks[:4]))
        return Scene(looks)

    def paint(self, scene, size=None, depth=Depth.FULL, cursor=None):
        """The whole board: fitted to a size, or else at the closest zoom."""
        drawing = self.drawing
        size = zoom.world(drawing, Size(*size)) if size else (drawing.width, drawing.height)
        raster = rasterise(drawing, *size)
        canvas = Canvas(Terrain(raster, depth), Window(raster, 0, 0, *size))
        canvas.draw(scene, cursor)
        return canvas

    def _look(self, name):
        region, parts = self.regions[name], defaultdict(list)
        for entry in filter(None, region.get("units", "").split(", ")):
            count, power, unit = entry.split()
            if unit != "complex":
                parts[power].append(count + LETTERS.get(unit, unit[0]))
        owner = region.get("owner", "")
        return Look(
            sea=region.get("sea", False),
            colour=self.powers.get(owner, {}).get("colour"),
            initial=owner[:1],
            value=region.get("value", 0),
            capital=any(power.get("capital") == name for power in self.powers.values()),
            complex="complex" in region.get("units", ""),
            stacks=tuple(self.stack(power, units) for power, units in parts.items()),
        )


def _read_boards():
    for name in maps.shipped_maps():
        board = maps.shipped_map(name)
        if "drawing" in (data := board.source):
            drawing = read(data["drawing"], Drawing)
            yield name, Board(drawing, data["regions"], data["powers"])


BOARDS = dict(_read_boards())
CLASSIC, SPECIAL = BOARDS["classic"], BOARDS["special"]
