"""The world as a picture to look at, with no labels and no cursor."""

from textual.strip import Strip
from textual.widget import Widget

from axisgame.model.drawing import Drawing
from axisgame.tui.map.canvas import Canvas, Detail
from axisgame.tui.map.palette import Depth
from axisgame.tui.map.raster import fitted
from axisgame.tui.map.scene import Scene


class MapPicture(Widget):
    """A whole board in its owners' colours, fitted to the widget."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "MapPicture { width: 1fr; height: 1fr; }"

    def __init__(self, drawing: Drawing, scene: Scene, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawing, self._scene = drawing, scene
        self._canvas: Canvas | None = None

    def show(self, drawing: Drawing, scene: Scene) -> None:
        self._drawing, self._scene = drawing, scene
        self._repaint()

    def on_resize(self) -> None:
        self._repaint()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._canvas is None:
            raster = fitted(self._drawing, width, height)
            self._canvas = Canvas(raster, self._scene, Detail.NONE, Depth.of(self.app))
        raster = self._canvas.raster
        left, top = (raster.width - width) // 2, (raster.height - height) // 2
        return self._canvas.strip(left, top + y, width, wrap=False)

    def _repaint(self) -> None:
        self._canvas = None
        self.refresh()
