"""The frame of every dialog, and the plain ones: confirm, menu, text to read, a name to type."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from axisgame.session.war_session import WarSession
from axisgame.tui.style.theme import BAD, lines
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets.coach import Coach
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen
from axisgame.tui.widgets.rows import Row, Rows

T = TypeVar("T")


class Exit(Enum):
    """How a dialog of the game was left."""

    DONE = auto()
    LOOK = auto()  # to look at the map, and come back
    TYPE = auto()
    SAVE = auto()
    UNDO = auto()
    OFFERS = auto()
    CARDS = auto()
    SEATS = auto()
    HELP = auto()
    RULES = auto()
    REFEREE = auto()
    POWERS = auto()
    THREATS = auto()
    THEATRE = auto()
    WORLD = auto()
    THEME = auto()
    MARK = auto()


class Dialog(KeyedScreen[T], ModalScreen[T]):
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 35%; }
    Dialog > #frame {
        width: 64; max-width: 100%; height: auto; max-height: 100%;
        background: $surface; border: round $primary; padding: 0 1;
        border-title-color: $accent; border-title-style: bold;
    }
    Dialog KeyBar { dock: bottom; margin-top: 1; }
    Dialog VerticalScroll { height: auto; max-height: 80vh; scrollbar-size-vertical: 1; }
    Dialog Input { height: 1; border: none; padding: 0 1; background: $panel; }
    Dialog Input:focus { border: none; background: $primary 40%; }
    """

    def __init__(self, heading: str, *above: Widget) -> None:
        super().__init__()
        self.frame = Vertical(*above, id="frame")
        self.entitle(heading)

    def entitle(self, heading: str) -> None:
        self.frame.border_title = Content(heading)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield KeyBar()

    def on_mount(self) -> None:
        self.show_keys()

    def scroll_keys(self) -> list[Key]:
        """Keys for the dialog's long text, shown only if it is too long."""
        scroll = self.query_one(VerticalScroll)
        more = "More" * (scroll.max_scroll_y > 0)
        return [
            Key("pagedown", more, partial(scroll.scroll_page_down, animate=False), pinned=True),
            Key("pageup", "", partial(scroll.scroll_page_up, animate=False)),
        ]

    def close(self, result: T) -> None:
        if self.app.screen is self:
            self.dismiss(result)

    def closing(self, result: T) -> Callable[[], None]:
        return partial(self.close, result)


class GameDialog(Dialog[Exit]):
    """A step of the game, from which a player can still save, type an order or see the map.

    It stands at an edge, and the map beside it is not dimmed.
    """

    showing = Showing.OTHER
    DEFAULT_CSS = """
    GameDialog { align: right top; background: transparent; }
    GameDialog > #frame { width: 51; }
    GameDialog.-tall > #frame { margin-top: 1; }
    GameDialog KeyBar { height: 2; }
    """

    def __init__(self, heading: str, session: WarSession) -> None:
        self._session, self._coach = session, Coach()
        super().__init__(heading, self._coach)
        self.open_over: Callable[[Exit], object] = self.close  # for what changes nothing beneath
        self.laid_out: Callable[[Region], None] = lambda box: None

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, self._tell_of_layout, immediate=True)

    def _tell_of_layout(self, _: object) -> None:
        if self.is_current:
            self.laid_out(self.frame.region)

    def show_keys(self) -> None:
        super().show_keys()
        self._coach.advise(self._session, self.showing)

    def ways_out(self, look: str = "Map") -> list[Key]:
        return [
            Key("escape", look, self.closing(Exit.LOOK), pinned=True),
            Key("w", "Theatre", partial(self.open_over, Exit.THEATRE)),
            Key("p", "Powers", partial(self.open_over, Exit.POWERS)),
            Key("z", "", partial(self.open_over, Exit.WORLD)),
            Key("T", "", partial(self.open_over, Exit.THEME)),
            Key("M", "", partial(self.open_over, Exit.MARK)),
            Key("h", "Rules", self.closing(Exit.RULES)),
            Key("E", "Referee" * self._session.state.real_dice, self.closing(Exit.REFEREE)),
            Key("colon", "Order", self.closing(Exit.TYPE)),
            Key("ctrl+s", "Save", partial(self.open_over, Exit.SAVE)),
            Key("question_mark", "Help", partial(self.open_over, Exit.HELP), pinned=True),
            Key("Q", "", self.app.exit),
        ]


class Confirm(Dialog[bool | None]):
    def __init__(self, heading: str, warnings: Sequence[str], yes: str) -> None:
        super().__init__(heading)
        self._warnings, self._yes = warnings, yes

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(lines(map(Text, ["", *self._warnings])))

    def keys(self) -> list[Key]:
        # Not Enter, which a player in a hurry has just pressed.
        return [
            Key("y", self._yes, self.closing(True)),
            Key("escape,n", "Go back", self.closing(False)),
        ]


class Menu(Dialog[Key | None]):
    DEFAULT_CSS = "Menu > #frame { width: 44; } Menu Rows { max-height: 78vh; }"

    def __init__(self, heading: str, entries: Sequence[Key]) -> None:
        super().__init__(heading)
        self._entries, self._rows = entries, Rows()

    def body(self) -> ComposeResult:
        self._rows.show([Row(Text(f"{key.label:<32}{key.shown}")) for key in self._entries])
        self._rows.on_choose = self._choose
        yield self._rows

    def _choose(self) -> None:
        self.close(self._entries[self._rows.index])

    def keys(self) -> list[Key]:
        return [
            *self._rows.keys(),
            Key("enter", "Choose", self._choose),
            Key("escape", "Back", self.closing(None)),
            *(Key(key.names, "", self.closing(key)) for key in self._entries),
        ]


class Reader(Dialog[None]):
    DEFAULT_CSS = "Reader > #frame { width: 96; }"

    def __init__(self, heading: str, text: RenderableType, at_end: bool = False) -> None:
        super().__init__(heading)
        self._text, self._at_end = text, at_end

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._text, markup=False)

    def on_mount(self) -> None:
        if self._at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def keys(self) -> list[Key]:
        return [
            Key("escape,enter,question_mark,q", "Close", self.closing(None)),
            *self.scroll_keys(),
        ]


class AskName(Dialog[bool | None]):
    """Asks for a line of text until `accept`, which returns what is wrong with it, is content."""

    def __init__(
        self, heading: str, note: str, name: str, accept: Callable[[str], str], verb: str = "Save"
    ) -> None:
        super().__init__(heading)
        self._advice = Text(f"\n{note}")
        self._note = Static(self._advice)
        self._input = Input(name, max_length=250)
        self._accept, self._verb = accept, verb

    def body(self) -> ComposeResult:
        yield Static()
        yield self._input
        yield self._note

    def on_input_changed(self) -> None:
        self._note.update(self._advice)

    def _submit(self) -> None:
        if fault := self._accept(self._input.value):
            self._note.update(Text(f"\n{fault}", BAD))
        else:
            self.close(True)

    def keys(self) -> list[Key]:
        return [Key("enter", self._verb, self._submit), Key("escape", "Cancel", self.closing(None))]
