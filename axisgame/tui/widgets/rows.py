"""A list with a cursor, whose rows may have steppers: every menu and unit picker."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from attrs import frozen
from rich.text import Text
from textual import events
from textual.geometry import Region, Size

from axisgame.tui.style.theme import BUTTON, CURSOR, GOLD, QUIET
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.lines import Lines

_MINUS, _PLUS = range(1, 4), range(9, 12)  # the columns of a stepper's buttons


@frozen
class Row:
    label: Text
    most: int | None = None  # the top of its stepper, if it has one
    of: bool = True  # whether to show that top


class Rows(Lines):
    """It takes no focus: its screen adds `keys()` to its own while the list is in use."""

    DEFAULT_CSS = "Rows { height: auto; }"

    def __init__(self, wrap: bool = True) -> None:
        super().__init__()
        self._wrap = wrap
        self.reset()
        self.active = True

    def reset(self) -> None:
        """Empty the list, and forget who was listening to it."""
        self.rows: Sequence[Row] = ()
        self.counts: list[int] = []
        self.index = 0
        self.active = False
        self.on_change: Callable[[], object] = lambda: None
        self.on_highlight: Callable[[], object] = lambda: None
        self.on_choose: Callable[[], object] = lambda: None
        self._top = 0
        self._typed = 0  # the digits so far of a count that is being typed
        self.refresh()

    def show(self, rows: Sequence[Row], counts: Sequence[int] = (), index: int = 0) -> None:
        self.rows, self.counts = rows, list(counts) or [0] * len(rows)
        self.index = max(0, min(index, len(rows) - 1))
        self.resized()

    def resized(self) -> None:
        self.refresh(layout=True)

    @property
    def list_box(self) -> Region:
        return self.size.region

    def keys(self) -> list[Key]:
        keys = [Key("up", "", partial(self.move, -1)), Key("down", "", partial(self.move, 1))]
        keys += [
            Key("home", "", partial(self.move, -self.index)),
            Key("end", "", partial(self.move, -self.index - 1)),
        ]
        if self.rows and self.rows[self.index].most is not None:
            keys += [
                Key("left,minus", "", partial(self.step, -1)),
                Key("right,plus,equals_sign", "", partial(self.step, 1)),
                Key("space", "", self._all_or_none),
                Key("backspace,delete", "", partial(self._set, 0)),
                *(Key(str(digit), "", partial(self._type, digit)) for digit in range(10)),
            ]
        return keys

    def move(self, by: int) -> None:
        if self.rows:
            self._highlight((self.index + by) % len(self.rows))

    def step(self, by: int) -> None:
        self._set(self.counts[self.index] + by)

    def set_counts(self, counts: Sequence[int]) -> None:
        self.counts, self._typed = list(counts), 0
        self.refresh()
        self.on_change()

    def _highlight(self, index: int) -> None:
        self.index, self._typed = index, 0
        self.refresh()
        self.on_highlight()

    def _set(self, count: int) -> None:
        counts = list(self.counts)
        counts[self.index] = max(0, min(count, self.rows[self.index].most or 0))
        self.set_counts(counts)

    def _all_or_none(self) -> None:
        most = self.rows[self.index].most or 0
        self._set(0 if self.counts[self.index] == most else most)

    def _type(self, digit: int) -> None:
        longer = self._typed * 10 + digit
        count = longer if longer <= (self.rows[self.index].most or 0) else digit
        self._set(count)
        self._typed = count

    def _lines(self, width: int) -> list[tuple[int, Text]]:
        found = []
        for index, (row, count) in enumerate(zip(self.rows, self.counts, strict=True)):
            current = self.active and index == self.index
            head = Text.assemble(("▸" if current else " ", GOLD))
            if row.most is not None:
                number = f"{count}/{row.most}" if row.of and row.most < 100 else str(count)
                head.append(" − ", BUTTON if count else QUIET)
                head.append(f"{number:^5}", f"bold {GOLD}" if count else QUIET)
                head.append(" + ", BUTTON if count < row.most else QUIET).append(" ")
            room = max(1, width - head.cell_len)
            parts: Iterable[Text] = [row.label]
            if row.label.cell_len > room or "\n" in row.label.plain:
                wrap = partial(row.label.wrap, no_wrap=not self._wrap, overflow="ellipsis")
                parts = wrap(self.app.console, room)
            for number_, part in enumerate(parts):
                line = Text.assemble(" " * head.cell_len if number_ else head, part)
                line.truncate(width, pad=True)
                if current:
                    line.stylize_before(CURSOR)
                found.append((index, line))
        return found

    def _window(self) -> list[tuple[int, Text]]:
        lines, height = self._lines(self.list_box.width), max(1, self.list_box.height)
        if own := [y for y, (index, _) in enumerate(lines) if index == self.index]:
            # A line to spare on each side shows that the list goes on.
            self._top = min(max(self._top, own[-1] + 2 - height), own[0] - (height > 2))
        self._top = max(0, min(self._top, len(lines) - height))
        window = lines[self._top : self._top + height]
        for y, more, arrow in ((0, self._top, "↑"), (-1, len(lines) - self._top - height, "↓")):
            if more > 0:
                window[y][1].right_crop(1)
                window[y][1].append(arrow, GOLD)
        return window

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def lines(self) -> list[Text]:
        return [line for _, line in self._window()]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        window, spot = self._window(), event.offset - self.list_box.offset
        if not 0 <= spot.y < len(window):
            return
        self._highlight(window[spot.y][0])
        if self.rows[self.index].most is None:
            self.on_choose()
        elif spot.x in _MINUS or spot.x in _PLUS:
            self.step(1 if spot.x in _PLUS else -1)
        elif self.rows[self.index].of:
            self._all_or_none()

    def on_mouse_scroll_down(self) -> None:
        if self.index < len(self.rows) - 1:
            self.move(1)

    def on_mouse_scroll_up(self) -> None:
        if self.index:
            self.move(-1)
