"""A widget that is drawn straight from lines of text."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Lines(Widget):
    """It has no border or padding, so it can skip Textual's styling, which is most of a frame."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._strips: dict[tuple[object, ...], Strip] = {}

    def lines(self) -> Sequence[Text]:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        lines, width, base = self.lines(), self.size.width, self.rich_style
        known, self._strips, found = self._strips, {}, []
        for y in range(crop.bottom):
            line = lines[y] if y < len(lines) else Text()
            key = line.plain, line.style, *line.spans, width, base
            if (strip := known.get(key)) is None:
                styled = Text.assemble(line, end="")
                styled.truncate(width, overflow="ellipsis", pad=True)
                styled.stylize_before(base)
                strip = Strip(styled.render(self.app.console), width)
                for each in self.get_line_filters():
                    strip = strip.apply_filter(each, self.background_colors[1])
            self._strips[key] = strip
            found.append(strip.crop(crop.x, crop.right))
        return found[crop.y :]
