"""The world as a picture to look at, with no labels and no cursor."""

from textual.strip import Strip
from textual.widget import Widget

from axisgame.model.drawing import Drawing
from axisgame.tui.map import zoom
from axisgame.tui.map.canvas import Canvas
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import Window, rasterise
from axisgame.tui.map.scene import Scene
from axisgame.tui.map.terrain import Terrain


class MapPicture(Widget):
    """A whole board in its owners' colours, fitted to the widget."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "MapPicture { width: 1fr; height: 1fr; }"

    def __init__(self, drawing: Drawing, scene: Scene) -> None:
        super().__init__()
        self._drawing, self._scene = drawing, scene
        self._canvas: Canvas | None = None

    def show(self, drawing: Drawing, scene: Scene) -> None:
        self._drawing, self._scene = drawing, scene
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._canvas is None or self._canvas.window.size != self.size:
            raster = rasterise(self._drawing, *zoom.world(self._drawing, self.size))
            width, height = self.size
            corner = (raster.width - width) // 2, (raster.height - height) // 2
            window = Window(raster, *corner, width, height)
            self._canvas = Canvas(Terrain(raster, Depth.of(self.app)), window, labelled=False)
            self._canvas.draw(self._scene)
        return self._canvas.strip(y)
