"""The start screen."""

from functools import cached_property
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, Container
from textual.widgets import Static

from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.games.war import War
from axisgame.model.state import State
from axisgame.notation.scenario import DEFAULT_MAP, Scenario
from axisgame.session.war_session import session_for
from axisgame.storage import maps, opening, recovery, save_folder
from axisgame.storage.saves import AnyGame
from axisgame.tui.dialogs.base import Reader
from axisgame.tui.house_rules.picker import RulePicker
from axisgame.tui.map.picture import MapPicture
from axisgame.tui.navigation import Navigation
from axisgame.tui.position import map_scene
from axisgame.tui.start.editions import ChooseEdition
from axisgame.tui.start.load import LoadGame
from axisgame.tui.start.new_game import NewGame
from axisgame.tui.style.theme import GOLD, QUIET
from axisgame.tui.text import lesson, reports
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen
from axisgame.tui.widgets.rows import Row, Rows

_TITLE = (
    "▄▀▀▄ ▀▄ ▄▀ ▀█▀ ▄▀▀▀ ▄▀▀▀ ▄▀▀▄ █▄ ▄█ █▀▀▀\n"
    "█▄▄█  ▄▀▄   █   ▀▀▄ █ ▀█ █▄▄█ █ ▀ █ █▀▀\xa0\n"
    "▀  ▀ ▀   ▀ ▀▀▀ ▀▀▀   ▀▀▀ ▀  ▀ ▀   ▀ ▀▀▀▀"
)


_FIRST_FRAME = 0.04  # seconds


def _picture(state: State) -> MapPicture:
    return MapPicture(maps.drawing_of(state.board), map_scene.scene(state))


def _caveat(path: Path) -> str:
    """Why Continue offers this file, if it is not the latest save."""
    for latest in save_folder.played()[:1]:
        if latest != path:
            own = (found := recovery.last_good(latest)) and found[1] == path
            return f"The latest save is damaged. {'Last good autosave' if own else 'Before it'}: "
    return ""


class StartScreen(KeyedScreen[None]):
    """The menu is drawn at once. The map and the latest save, which are slow to read, follow."""

    DEFAULT_CSS = """
    StartScreen #title { text-align: center; padding-top: 1; }
    StartScreen.-short #title { padding-top: 0; }
    StartScreen #world, StartScreen MapPicture { height: 1fr; }
    StartScreen Rows { width: 68; max-width: 100%; margin: 1 0; }
    """

    def __init__(self, host: Navigation) -> None:
        super().__init__()
        self._host = host
        self._world, self._rows = Container(id="world"), Rows()
        self._entries: list[Key] = []

    @cached_property
    def _opening(self) -> State:
        return opening.start(Scenario()).state

    def compose(self) -> ComposeResult:
        line = "Axis & Allies at one keyboard · an unofficial fan project"
        yield Static(Text.assemble((_TITLE, GOLD), "\n", (line, QUIET)), id="title")
        yield self._world
        yield Center(self._rows)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._list("" if save_folder.played() else None)
        # A callback "after refresh" would still run before the first frame is written.
        self.set_timer(_FIRST_FRAME, self._fill_in)

    def _fill_in(self) -> None:
        game, path = recovery.latest() or (None, Path())
        self._list(f"{_caveat(path)}{game.name} · {reports.whereabouts(game)}" if game else None)
        try:
            picture = _picture(game.state if isinstance(game, War) else self._opening)
        except BadFile:
            picture = _picture(self._opening)
        self._world.remove_children()
        self._world.mount(picture)

    def _list(self, latest: str | None) -> None:
        """`latest` describes the game to continue, if there is one."""
        entries = [
            *[(Key("c", "Continue", self._continue), latest or "")] * (latest is not None),
            (
                Key("n", "New game", self._choose_edition),
                "Four editions, for people and the computer",
            ),
            (Key("b", "Bomb race", self._race), "A game of workers and fuel, on its own"),
            (Key("a", "Air battle", self._air), "Fighters against bombers, on its own"),
            (Key("l", "Load", self._load), "Choose from the saves"),
            (Key("d", "Demos", self._demos), "Watch a house rule at work"),
            (Key("t", "Learn", self._learn), "A guided first turn, in ten minutes"),
            (Key("q", "Quit", self.app.exit), ""),
        ]
        self._entries = [key for key, _ in entries]
        rows = [Row(Text.assemble(f"{key.label:<12}", (note, QUIET))) for key, note in entries]
        self._rows.show(rows, index=self._rows.index)
        self._rows.on_choose = self._choose
        self.show_keys()

    def _choose(self) -> None:
        self._entries[self._rows.index].press()

    def _continue(self) -> None:
        if latest := recovery.latest():
            self._play(*latest)

    def _begin(self, game: AnyGame, lesson: bool = False) -> None:
        game.name = save_folder.free_name(game.name)
        self._play(game, lesson=lesson)

    def _play(self, game: AnyGame, loaded_from: Path | None = None, lesson: bool = False) -> None:
        try:
            self._host.open_session(session_for(game, loaded_from, lesson))
        except BadFile as error:
            self.app.push_screen(Reader("This game cannot be shown", Text(printable(str(error)))))

    def _race(self) -> None:
        from axisgame.tui.side_games.race.new_game import NewRace

        self.ask(NewRace(), self._begin)

    def _air(self) -> None:
        from axisgame.tui.side_games.air.new_game import NewFight

        self.ask(NewFight(), self._begin)

    def _learn(self) -> None:
        self._begin(opening.start(lesson.SCENARIO), lesson=True)

    def _demos(self) -> None:
        board, rules = self._opening.board, self._opening.rules
        self.app.push_screen(RulePicker(board, rules, self._host.watch_demo, browsing=True))

    def _choose_edition(self) -> None:
        self.ask(
            ChooseEdition(DEFAULT_MAP),
            lambda name: self._new(opening.start(Scenario(map=name)).state),
        )

    def _new(self, state: State) -> None:
        def chosen(answer: War | State) -> None:
            if isinstance(answer, War):
                self._begin(answer)
            else:
                self._new(answer)

        self.ask(NewGame(state, self._host), chosen)

    def _load(self) -> None:
        self.ask(LoadGame(_picture(self._opening)), lambda found: self._play(*found))

    def keys(self) -> list[Key]:
        return [Key("enter", "Choose", self._choose), *self._entries, *self._rows.keys()]
