"""The game screen: the map and its panels."""

from contextlib import suppress
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from axisgame.core.refusal import Refusal
from axisgame.engine import control, deeds, side_games
from axisgame.engine.displays import has_hands, has_surveys, surveys
from axisgame.engine.door import decision
from axisgame.model import names
from axisgame.model import state as phases
from axisgame.model.decisions import Casualties, Choice, Offering
from axisgame.notation.completion import complete
from axisgame.storage.maps import drawing_of
from axisgame.tui import scenery
from axisgame.tui.dialogs.base import Menu
from axisgame.tui.host import Host
from axisgame.tui.house.in_play import show_rules
from axisgame.tui.map.view import WORLD, MapView
from axisgame.tui.sitting import Sitting
from axisgame.tui.table.aids import show_threats
from axisgame.tui.table.attacks import AttacksPanel
from axisgame.tui.table.autopilot import Autopilot
from axisgame.tui.table.buying import Buying
from axisgame.tui.table.deciding import Deciding
from axisgame.tui.table.errands import errands, show_help
from axisgame.tui.table.fighting import Fighting
from axisgame.tui.table.flow import Flow
from axisgame.tui.table.mode import Mode, Waiting
from axisgame.tui.table.moving import Moving
from axisgame.tui.table.offers import Offers
from axisgame.tui.table.panels import LogPanel, PhaseBar, RegionPanel
from axisgame.tui.table.placing import Placing
from axisgame.tui.table.refereeing import Refereeing
from axisgame.tui.table.suggesting import Suggesting
from axisgame.tui.table.surveying import Surveying
from axisgame.tui.table.typing_bar import TypingBar
from axisgame.tui.table.watching import Watching
from axisgame.tui.widgets.coach import Coach
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen
from axisgame.tui.widgets.rows import Rows

_MODES: dict[str, type[Mode]] = {
    phases.RESEARCH: Buying,
    phases.PURCHASE: Buying,
    phases.COMBAT_MOVE: Moving,
    phases.COMBAT: Fighting,
    phases.NONCOMBAT_MOVE: Moving,
    phases.PLACEMENT: Placing,
}


class TableScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    TableScreen #trial { height: 1; text-align: center; background: $accent; color: $background; }
    TableScreen #middle { height: 1fr; }
    TableScreen #board { layers: map notice; }
    TableScreen MapView { layer: map; }
    TableScreen #notice {
        layer: notice; dock: bottom; display: none; padding: 0 1; background: $primary 60%;
    }
    TableScreen #notice.refusal { background: $error; color: white; text-style: bold; }
    TableScreen #side { width: 34; background: $surface; }
    TableScreen.-narrow #side { width: 29; }
    TableScreen.-wide #side { width: 44; }
    TableScreen #side > * {
        border: round $primary 70%; border-title-color: $accent; border-title-style: bold;
    }
    TableScreen RegionPanel { height: 13; }
    TableScreen #task { height: 3fr; }
    TableScreen #task Rows { height: 1fr; }
    TableScreen.-asking RegionPanel { height: 7; }
    TableScreen.-short.-asking RegionPanel { height: 6; }
    TableScreen.-asking LogPanel { height: 1fr; }
    TableScreen LogPanel { height: 2fr; }
    TableScreen AttacksPanel { display: none; max-height: 11; }
    TableScreen.-wide AttacksPanel { max-height: 17; }
    TableScreen.-odds RegionPanel { height: 10; }
    TableScreen.-odds LogPanel { height: 1fr; }
    TableScreen.-short AttacksPanel { max-height: 5; }
    TableScreen.-short.-odds RegionPanel { height: 6; }
    TableScreen.-short RegionPanel { height: 9; }
    TableScreen.-short LogPanel { display: none; }
    TableScreen #prompt { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    TableScreen.-wordy #prompt { height: 2; text-wrap: wrap; }
    TableScreen.-narrow KeyBar { height: 2; }
    """

    def __init__(self, sitting: Sitting, host: Host) -> None:
        super().__init__()
        self.sitting, self.host = sitting, host
        state = sitting.state
        capital = state.board.powers[state.power].capital
        self.map = MapView(drawing_of(state.board), scenery.scene(state), cursor=capital)
        self.rows = Rows()
        self.mode = Mode(self)
        self._region = RegionPanel(sitting)
        self._work, self._note = Vertical(id="task"), Static()
        self._prompt, self._notice = Static(id="prompt"), Static(id="notice")
        self._typing = TypingBar(self._stop_typing)
        self._title = ""
        self._attacks, self._coach = AttacksPanel(), Coach()
        self._has_offers = self._refereeing = False
        self.flow, self.autopilot = Flow(self), Autopilot(self)

    def compose(self) -> ComposeResult:
        if trial := self.sitting.trial:
            yield Static(
                Text(f"Trying {trial}, on an unsaved copy · ctrl+b on the map goes back"),
                id="trial",
            )
        yield PhaseBar(self.sitting)
        yield self._coach
        with Horizontal(id="middle"):
            yield Container(self.map, self._notice, id="board")
            with Vertical(id="side"):
                yield self._region
                with self._work:
                    yield self._note
                    yield self.rows
                yield self._attacks
                yield LogPanel(self.sitting)
        yield self._prompt
        yield self._typing
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.map)
        self.flow.carry_on()

    # Typing

    def type_order(self, text: str = "") -> None:
        """The history is the game's own orders, however they were given."""
        given = [e.order for e in self.sitting.game.record if not (e.passed or e.computer)][-50:]
        history = [order for order in given if order and order != "end phase"]
        finish = partial(complete, self.sitting.state)
        self._typing.open("Order", "move 2 infantry: A > B", self.flow.typed, text, finish, history)
        self._typing_begun()

    def _find(self, text: str = "") -> None:
        self._typing.open("Go to", "a few letters of a region's name", self._found, text)
        self._typing_begun()

    def _typing_begun(self) -> None:
        self._prompt.display = False
        self.show_keys()

    def _stop_typing(self) -> None:
        self._prompt.display = True
        self.set_focus(self.map)
        self.show_keys()

    def _places(self, text: str) -> list[str]:
        """What the letters could mean: lit regions first, then those nearest the cursor."""
        board, marks = self.sitting.state.board, self.mode.marks()
        found = names.matches(text, {name: place.aliases for name, place in board.regions.items()})
        if len(found) < 2:
            return [names.region(board, text)]
        near = self.mode.nearest_first(found, self.map.cursor)
        return sorted(near, key=lambda name: (name not in marks, board.is_sea(name)))

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._typing.display and self._typing.label == "Go to":
            self._notice.display = False
            with suppress(Refusal):
                self.tell("  ·  ".join(self._places(event.value)[:6]))

    def _found(self, text: str) -> None:
        if not self.flow.attempt(lambda: self.go_to(self._places(text)[0])):
            self._find(text)

    # Showing

    @property
    def is_watching(self) -> bool:
        """Whether the computer's turn is in view, with nothing else under way."""
        return isinstance(self.mode, Watching) and self.is_active and not self._typing.display

    def refit(self) -> None:
        """Start the mode that suits the position afresh."""
        state, waiting = self.sitting.state, decision(self.sitting.state)
        if self._refereeing:
            mode: Mode = Refereeing(self)
        elif waiting is None:
            mode = Waiting(self, "The end", f"Won by the {state.winner}.", "The result")
        elif self.sitting.computer_plays:
            mode = Watching(self)
        elif isinstance(waiting, Offering) and not self.sitting.unseen:
            mode = Offers(self, waiting.offers, waiting)
        elif isinstance(waiting, Choice | Casualties) and self._is_beside_the_map(waiting):
            mode = Deciding(self, waiting)
        elif state.agenda or self.sitting.unseen:
            note = waiting.prompt if state.agenda else "The battle is over."
            what = "Battle" if self.sitting.unseen else "Question"
            mode = Waiting(self, what, note, f"Back to the {what.lower()}")
        else:
            mode = _MODES[state.phase](self)
        closed = state.agenda or state.winner or self.sitting.game.level(state.power)
        self._has_offers = not closed and bool(deeds.offers(state))
        self.switch(mode)
        for panel in self.query("PhaseBar, LogPanel"):
            panel.refresh()
        if self.sitting.autosave.fault:
            self.refuse(f"{self.sitting.autosave.fault} Press ctrl+s to save elsewhere.")
        elif notice := self.sitting.autosave.take_notice():
            self.tell(notice)

    def _is_beside_the_map(self, question: Choice | Casualties) -> bool:
        secret = isinstance(question, Choice) and question.secret
        return not (secret or self.sitting.unseen or self.sitting.asks_on_the_board)

    def switch(self, mode: Mode) -> None:
        self.mode = mode
        self.rows.reset()
        mode.begin()
        self.redraw()

    def redraw(self) -> None:
        mode = self.mode
        self.map.show(scenery.scene(self.sitting.state, mode.marks(), mode.route(), mode.attacks()))
        self._region.show(self.map.cursor)
        self._attacks.show(mode.preview(), self.map.cursor)
        self.set_class(self._attacks.display, "-odds")
        self.set_class(isinstance(mode, Deciding | Surveying | Suggesting), "-asking")
        self.set_class(isinstance(mode, Offers | Surveying | Suggesting | Watching), "-wordy")
        if (title := mode.title()) != self._title:
            self._title, self._work.border_title = title, Content(title)
        note = mode.note()
        if note != self._note.content:
            self._note.update(note)
        self._note.display = bool(note)
        if (prompt := mode.prompt()) != self._prompt.content:
            self._prompt.update(prompt, layout=False)
        # The whole world needs the width, unless the list is in use.
        wanted = mode.busy or self.rows.active or self.has_class("-wide")
        self.query_one("#side").display = wanted or self.map.zoom != WORLD
        self.show_keys()

    def go_to(self, region: str, centre: bool = False) -> None:
        with self.map.prevent(MapView.CursorMoved):
            self.map.go_to(region, centre=centre)
        self.on_map_view_cursor_moved()

    def face_the_front(self) -> None:
        """Show the capital of the power whose turn it is, and the nearest enemy land."""
        state = self.sitting.state
        capital = state.board.powers[state.power].capital
        enemy = [name for name in state.owners if not control.is_friendly(state, state.power, name)]
        self.go_to(capital, centre=True)
        self.map.frame([capital, *self.mode.nearest_first(enemy, capital)[:3]])
        self.go_to(capital)

    def tell(self, text: str, refusal: bool = False) -> None:
        """Put a line over the map, until the next key or click."""
        self._notice.update(Text(text))
        self._notice.set_class(refusal, "refusal")
        self._notice.display = True

    def refuse(self, reason: str) -> None:
        self.tell(reason, refusal=True)

    def on_map_view_cursor_moved(self) -> None:
        self.mode.cursor_moved()
        self.redraw()

    def on_map_view_picked(self, message: MapView.Picked) -> None:
        self.mode.clicked(message.region)

    def on_map_view_hovered(self, message: MapView.Hovered) -> None:
        self._region.show(message.region)

    def on_leave(self) -> None:
        self._region.show(self.map.cursor)

    def on_mouse_down(self) -> None:
        self._notice.display = False

    def on_key(self, event: events.Key) -> None:
        if not (self._typing.display and event.is_printable):
            self._notice.display = False

    # Keys

    def keys(self) -> list[Key]:
        if self._typing.display:
            return self._typing.keys()
        busy, game = self.mode.busy, self.sitting.game
        viewing = not busy or isinstance(self.mode, Deciding)  # a view may help with the answer
        name = side_games.foremost(game.state)
        aside = name and side_games.hosts(game.state)[name].kit.title
        keys = [
            *self.mode.keys(),
            *[Key("ctrl+b", "Back", self.dismiss, pinned=True)] * bool(self.sitting.trial),
            *[Key("x", "Rules' orders", self.show_offers)] * (self._has_offers and not busy),
            *[Key("B", aside * (not busy), self.flow.open_side_game, True)] * bool(aside),
            *[Key("k", "Cards" * (not busy), self.flow.show_cards, True)] * has_hands(game.state),
            *[Key("v", "Views" * viewing, self.show_surveys)] * has_surveys(game.state),
            Key(
                "u,ctrl+z",
                "Undo" * (self.sitting.can_undo and not busy),
                self.flow.undo,
                pinned=True,
            ),
            Key("U,ctrl+y", "Redo" * (bool(game.undone) and not busy), self.flow.redo),
            Key("z", "Zoom in" if self.map.zoom == WORLD else "World", self.zoom),
            Key("g,slash", "Go to", self._find),
            Key("h", "Rules" * (not busy), partial(show_rules, self)),
            Key("colon", "Order" * (not busy), self.type_order),
            Key("e", "Threats" * (not busy), partial(show_threats, self)),
            Key("escape", "Menu" * (not (busy or self._refereeing)), self._menu, pinned=True),
            Key("question_mark", "Help", partial(show_help, self), pinned=True),
        ]
        return keys + [Key(key.names, "", key.press) for key in errands(self)]

    def show_keys(self) -> None:
        super().show_keys()
        self._coach.advise(self.sitting, type(self.mode).__name__ * (self.app.screen is self))

    def on_screen_suspend(self) -> None:
        self._coach.advise(self.sitting, "")

    def toggle_referee(self) -> None:
        self._refereeing = not self._refereeing
        self.refit()

    def show_offers(self) -> None:
        if offers := deeds.offers(self.sitting.state):
            self.switch(Offers(self, offers))
            self.mode.arrive()

    def show_surveys(self) -> None:
        if found := surveys(self.sitting.state):
            self.switch(Surveying(self, found))
            self.mode.arrive()
        elif has_surveys(self.sitting.state):
            self.tell("The house rules have nothing to show on the map just now.")

    def _menu(self) -> None:
        self.ask(Menu(self.sitting.game.name, errands(self)), lambda key: key.press())

    def zoom(self) -> None:
        self.map.toggle_zoom()
        self.redraw()
