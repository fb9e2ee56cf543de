"""The first question of a new game: which edition, or which other map."""

from rich.text import Text
from textual.app import ComposeResult

from axisgame.notation.scenario import DEFAULT_MAP
from axisgame.rules.edition import edition
from axisgame.storage import maps
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import QUIET
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


def _place(heading: maps.Heading) -> tuple[bool, int]:
    """The editions, oldest first, and then the other maps for the first of them."""
    generation = edition(heading.edition).generation
    return not generation and heading.name != DEFAULT_MAP, generation


class ChooseEdition(Dialog[str | None]):
    """Closes with the name of a map."""

    DEFAULT_CSS = """
    ChooseEdition > #frame { width: 78; }
    ChooseEdition Rows { margin-top: 1; max-height: 75vh; }
    """

    def __init__(self, current: str) -> None:
        super().__init__("New game: which edition?")
        self._maps = sorted(map(maps.heading, maps.shipped_maps()), key=_place)
        self._current, self._rows = current, Rows()

    def body(self) -> ComposeResult:
        labels = (Text.assemble((m.title, "bold"), (f"\n  {m.about}", QUIET)) for m in self._maps)
        index = next((i for i, each in enumerate(self._maps) if each.name == self._current), 0)
        self._rows.show([Row(label) for label in labels], index=index)
        self._rows.on_choose = self._choose
        yield self._rows

    def _choose(self) -> None:
        self.close(self._maps[self._rows.index].name)

    def keys(self) -> list[Key]:
        return [
            *self._rows.keys(),
            Key("enter", "Choose", self._choose),
            Key("escape", "Back", self.closing(None)),
        ]
