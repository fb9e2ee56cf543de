"""The start screen."""

from contextlib import suppress
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Static

from axisgame.core.refusal import BadFile
from axisgame.game import Game
from axisgame.model.state import State
from axisgame.notation.scenario import Scenario
from axisgame.storage import maps, opening, shelf
from axisgame.tui import lesson, reports, scenery
from axisgame.tui.host import Host
from axisgame.tui.house.picker import RulePicker
from axisgame.tui.looks import GOLD, QUIET
from axisgame.tui.map.picture import MapPicture
from axisgame.tui.sitting import Sitting
from axisgame.tui.start.load import LoadGame
from axisgame.tui.start.new_game import NewGame
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen
from axisgame.tui.widgets.rows import Row, Rows

_TITLE = (
    "▄▀▀▄ ▀▄ ▄▀ ▀█▀ ▄▀▀▀ ▄▀▀▀ ▄▀▀▄ █▄ ▄█ █▀▀▀\n"
    "█▄▄█  ▄▀▄   █   ▀▀▄ █ ▀█ █▄▄█ █ ▀ █ █▀▀\xa0\n"
    "▀  ▀ ▀   ▀ ▀▀▀ ▀▀▀   ▀▀▀ ▀  ▀ ▀   ▀ ▀▀▀▀"
)


class StartScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    StartScreen #title { text-align: center; padding-top: 1; }
    StartScreen.-short #title { padding-top: 0; }
    StartScreen MapPicture { height: 1fr; }
    StartScreen Rows { width: 66; max-width: 100%; margin: 1 0; }
    """

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._opening = opening.start(Scenario()).state
        self._picture, self._rows = self._world(), Rows()
        self._entries: list[Key] = []

    def _world(self) -> MapPicture:
        return MapPicture(maps.drawing_of(self._opening.board), scenery.scene(self._opening))

    def compose(self) -> ComposeResult:
        line = "Axis & Allies Classic at one keyboard · an unofficial fan project"
        yield Static(Text.assemble((_TITLE, GOLD), "\n", (line, QUIET)), id="title")
        yield self._picture
        yield Center(self._rows)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        notes = {"n": Text("Two to five players", QUIET), "l": Text("Choose from the saves", QUIET)}
        self._entries = [
            Key("n", "New game", self._new),
            Key("l", "Load", self._load),
            Key("q", "Quit", self.app.exit),
        ]
        notes["d"] = Text("Watch a house rule at work", QUIET)
        self._entries.insert(2, Key("d", "Demos", self._demos))
        notes["t"] = Text("A guided first turn, in ten minutes", QUIET)
        self._entries.insert(3, Key("t", "Learn", self._learn))
        if latest := shelf.latest():
            game, path = latest
            with suppress(BadFile):
                self._picture.show(maps.drawing_of(game.state.board), scenery.scene(game.state))
                notes["c"] = Text(f"{game.name} · {reports.whereabouts(game)}", QUIET)
                self._entries.insert(0, Key("c", "Continue", lambda: self._play(game, path)))
        self._rows.show(
            [
                Row(Text.assemble(f"{key.label:<10}", notes.get(key.names, "")))
                for key in self._entries
            ]
        )
        self._rows.on_choose = self._choose
        self.show_keys()

    def _choose(self) -> None:
        self._entries[self._rows.index].press()

    def _play(self, game: Game, loaded_from: Path | None) -> None:
        self._host.sit(Sitting(game, loaded_from))

    def _learn(self) -> None:
        self._host.sit(Sitting(opening.start(lesson.SCENARIO), lesson=True))

    def _demos(self) -> None:
        board, rules = self._opening.board, self._opening.rules
        self.app.push_screen(RulePicker(board, rules, self._host.watch_demo, browsing=True))

    def _new(self, state: State | None = None) -> None:
        def chosen(answer: Game | State) -> None:
            if isinstance(answer, Game):
                self._play(answer, None)
            else:
                self._new(answer)

        self.ask(NewGame(state or self._opening, self._host), chosen)

    def _load(self) -> None:
        self.ask(LoadGame(self._world()), lambda found: self._play(*found))

    def keys(self) -> list[Key]:
        return [Key("enter", "Choose", self._choose), *self._entries, *self._rows.keys()]
