"""The whole game on the map, a step at a time. Nothing here changes it."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile, Refusal
from axisgame.games.war import War
from axisgame.model.names import slug
from axisgame.session.war_session import WarSession
from axisgame.storage import save_folder
from axisgame.storage.history.branching import branch
from axisgame.storage.history.export import export_log
from axisgame.storage.history.past import Past
from axisgame.storage.history.timeline import Moment, Part
from axisgame.storage.maps import drawing_of
from axisgame.tui.dialogs.base import AskName
from axisgame.tui.history import step_text
from axisgame.tui.history.progress_bar import Track
from axisgame.tui.map.view import MapView
from axisgame.tui.navigation import Navigation
from axisgame.tui.position import map_scene
from axisgame.tui.position.panels import describe
from axisgame.tui.style.theme import BAD
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen
from axisgame.tui.widgets.rows import Row, Rows


class HistoryScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    HistoryScreen #middle { height: 1fr; }
    HistoryScreen #side { width: 34; background: $surface; }
    HistoryScreen.-narrow #side { width: 29; }
    HistoryScreen.-wide #side { width: 44; }
    HistoryScreen #side > *, HistoryScreen #story {
        border: round $primary 70%; border-title-color: $accent; border-title-style: bold;
        border-subtitle-color: $text-muted; scrollbar-size-vertical: 1;
    }
    HistoryScreen #region { height: 1fr; }
    HistoryScreen Rows { height: 1fr; }
    HistoryScreen.-short #steps { display: none; }
    HistoryScreen #story { height: 32%; padding: 0 1; background: $surface; }
    HistoryScreen.-short #story { height: 10; }
    HistoryScreen #notice { display: none; padding: 0 1; background: $primary 60%; }
    HistoryScreen #notice.refusal { background: $error; color: white; text-style: bold; }
    HistoryScreen KeyBar { height: 2; }
    HistoryScreen.-wide KeyBar { height: 1; }
    """

    def __init__(self, game: War, host: Navigation) -> None:
        super().__init__()
        self._host, self._past = host, Past(game)
        self._timeline, self.shown = self._past.timeline, game.state
        self._last = len(self._timeline.moments) - 1
        # It opens on the latest turn in which something has happened.
        self.index = self._timeline.turn_of(max(0, self._last - 2)).start
        capital = game.state.board.powers[game.state.power].capital
        self.map = MapView(
            drawing_of(game.state.board), map_scene.scene(game.state), cursor=capital
        )
        self._track = Track(self._past, self.go)
        self._steps = Rows(wrap=False)
        self._text, self._units, self._notice = Static(), Static(), Static(id="notice")
        self._story = VerticalScroll(self._text, id="story", can_focus=False)
        self._region = VerticalScroll(self._units, id="region", can_focus=False)

    @property
    def moment(self) -> Moment:
        return self._timeline.moments[self.index]

    @property
    def _turn(self) -> range:
        return self._timeline.turn_of(self.index)

    def compose(self) -> ComposeResult:
        yield self._track
        with Horizontal(id="middle"):
            yield self.map
            with Vertical(id="side"):
                yield self._region
                steps = Vertical(self._steps, id="steps")
                steps.border_title = "This turn"
                yield steps
        yield self._story
        yield self._notice
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.map)
        self._steps.on_highlight = lambda: self.go(self._turn.start + self._steps.index)
        self.go(self.index)

    def go(self, index: int) -> None:
        self.index = max(0, min(index, self._last))
        moment, turn, game = self.moment, self._turn, self._past.game
        self._notice.display = False
        try:
            self.shown = self._past.position(moment)
        except BadFile as error:
            self._text.update(Text(f"{error} The map is not of this step.", BAD))
            self._track.show(self.index, None)
        else:
            self._text.update(step_text.story(game, self.shown, moment))
            self._track.show(self.index, self.shown)
            self.map.show(step_text.scene(self.shown, moment))
            places = step_text.places(self.shown.board, moment)
            self.map.go_to(places[0])
            self.map.frame(places)
        self._describe(self.map.cursor)
        titles = [step_text.title(self._timeline.moments[step]) for step in turn]
        self._steps.show([Row(Text(title)) for title in titles], index=self.index - turn.start)
        self._story.border_title = Content(step_text.title(moment))
        self._story.border_subtitle = f"step {self.index - turn.start + 1} of {len(turn)}"
        self._story.scroll_home(animate=False)
        self.call_after_refresh(self.show_keys)

    def _describe(self, region: str) -> None:
        self._region.border_title = Content(region)
        self._units.update(describe(self.shown, region))

    def on_map_view_cursor_moved(self) -> None:
        self._describe(self.map.cursor)

    def on_map_view_hovered(self, message: MapView.Hovered) -> None:
        self._describe(message.region)

    def on_leave(self) -> None:
        self._describe(self.map.cursor)

    def _tell(self, text: str, refusal: bool = False) -> None:
        self._notice.update(Text(text))
        self._notice.set_class(refusal, "refusal")
        self._notice.display = True

    def _onward(self, stops: Iterable[int]) -> None:
        self.go(min((stop for stop in stops if stop > self.index), default=self._last))

    def _back(self, stops: Iterable[int]) -> None:
        self.go(max((stop for stop in stops if stop < self.index), default=0))

    def _ask_round(self) -> None:
        rounds = {str(number): index for number, index in self._timeline.rounds.items()}
        if not rounds:
            self._tell("The record holds no turn.", refusal=True)
            return
        note = f"A round from {min(self._timeline.rounds)} to {max(self._timeline.rounds)}."

        def accept(text: str) -> str:
            if text.strip() not in rounds:
                return f"There is no such round. {note}"
            self.go(rounds[text.strip()])
            return ""

        self.app.push_screen(AskName("Go to a round", note, "", accept, "Go"))

    def _ask_branch(self) -> None:
        turn, old = self._timeline.moments[self._turn.start], self._past.game
        if turn.part is not Part.TURN:
            self._tell("The record holds no turn.", refusal=True)
            return
        made: list[War] = []

        def accept(text: str) -> str:
            name = printable(text).strip()
            if not name or slug(name) == slug(old.name):
                return "Give the new game a name of its own."
            if save_folder.free_name(name) != name:
                return "Another game has that name. Give the new game a name of its own."
            try:
                made.append(branch(self._past, turn, name))
            except Refusal as refusal:
                return refusal.reason
            return ""

        note = (
            f"A new game from the start of {turn.power}'s turn in round {turn.round}, with the "
            "same players and new dice. This game stays as it is."
        )
        if old.view().has_hands and not old.state.winner:
            note += " Hidden cards are not carried over."
        # The old name is cut short so that the new one differs in a file's name too.
        name = save_folder.free_name(f"{old.name[:30].strip()}, from {turn.power} {turn.round}")
        dialog = AskName("Branch a new game", note, name, accept, "Play from there")
        self.ask(dialog, lambda _: self._play(made[0]))

    def _play(self, game: War) -> None:
        session = WarSession(game)
        session.keep()
        self.dismiss()
        self._host.open_session(session)

    def _export(self) -> None:
        try:
            path = export_log(self._past.game)
        except BadFile as error:
            self._tell(f"The log was not written. {error}", refusal=True)
        else:
            self._tell(f"The log is written as {path.name} in {path.parent}")

    def _charts(self) -> None:
        # Plotting is slow to import, and most sittings never want it.
        from axisgame.tui.history.charts import ChartsScreen

        self.app.push_screen(ChartsScreen(self._past))

    def _zoom(self) -> None:
        self.map.toggle_world()
        self.show_keys()

    def keys(self) -> list[Key]:
        turns, rounds, story = self._timeline.turns, self._timeline.rounds.values(), self._story
        long = story.max_scroll_y > 0
        return [
            Key("n,space,enter", "Next", lambda: self.go(self.index + 1), pinned=True),
            Key("b,backspace", "Back", lambda: self.go(self.index - 1), pinned=True),
            Key("],right_square_bracket", "Turn ►", partial(self._onward, turns)),
            Key("[,left_square_bracket", "◄ Turn", partial(self._back, turns)),
            Key("},right_curly_bracket", "Round ►", partial(self._onward, rounds)),
            Key("{,left_curly_bracket", "◄ Round", partial(self._back, rounds)),
            Key("home", "Start", partial(self.go, 0)),
            Key("end", "Now", partial(self.go, self._last)),
            Key("g", "Go to", self._ask_round),
            Key("c", "Charts", self._charts),
            Key("t", "Branch", self._ask_branch),
            Key("x", "Export", self._export),
            Key("z", "Zoom" if self.map.camera.shows_the_world else "World", self._zoom),
            Key("escape,q", "Leave", self.dismiss, pinned=True),
            Key("pagedown", "More" * long, partial(story.scroll_page_down, animate=False), True),
            Key("pageup", "Up" * long, partial(story.scroll_page_up, animate=False)),
        ]
