"""What the game screen shows at one moment, and the keys that go with it."""

from rich.text import Text

from axisgame.engine.view import SeatView
from axisgame.model.state import State
from axisgame.session.war_session import WarSession
from axisgame.tui.map.scene import Mark
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets.keys import Key


class Display:
    showing = Showing.OTHER
    wordy = False  # whether its prompt needs two lines
    paced = False  # whether the computer plays on while it is shown

    def __init__(self, session: WarSession) -> None:
        self.session = session

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def view(self) -> SeatView:
        return self.session.view

    def begin(self) -> None:
        """Fill the list."""

    def arrive(self) -> None:
        """Do what should happen when play comes to this phase, or back to it from a dialog."""

    def title(self) -> str:
        return self.view.phase_title

    def note(self) -> Text:
        """What stands above the list. With no note and no list, there is no panel."""
        return Text()

    def prompt(self) -> Text:
        return Text()

    def keys(self) -> list[Key]:
        return []

    @property
    def busy(self) -> bool:
        """Whether an order is half given, so that the footer keeps to the keys for that."""
        return False

    @property
    def prefers_sea(self) -> bool:
        """Whether a name that could be a coast or its zone means the zone."""
        return False

    def preview(self) -> State:
        """The position if the order that is half given were given, for the odds."""
        return self.state

    def marks(self) -> dict[str, Mark]:
        return {}

    def badges(self) -> dict[str, str]:
        return {}

    def route(self) -> tuple[str, ...]:
        return ()

    def attacks(self) -> tuple[tuple[str, str], ...]:
        return ()

    def stops(self) -> list[str]:
        """The regions that get letters for a jump, the likeliest first."""
        return list(self.marks())

    def jumped(self, region: str) -> None:
        """Its letters were typed, and the cursor is on it."""
        self.clicked(region)

    def named(self, region: str) -> None:
        """Its name was typed, and the cursor is on it."""

    def clicked(self, region: str) -> None:
        pass

    def cursor_moved(self) -> None:
        pass
