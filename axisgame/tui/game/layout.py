"""The parts of the game screen: the map, the panels over it, and the lines round it."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from axisgame.model.decisions import Offer
from axisgame.session.war_session import WarSession
from axisgame.storage.maps import drawing_of
from axisgame.tui.game import side_panel
from axisgame.tui.game.display import Display
from axisgame.tui.map.camera import theatres
from axisgame.tui.map.view import MapView
from axisgame.tui.navigation import Navigation
from axisgame.tui.position import map_scene
from axisgame.tui.position.panels import PhaseBar, Status
from axisgame.tui.widgets import offer_form
from axisgame.tui.widgets.coach import Coach
from axisgame.tui.widgets.keys import KeyBar, KeyedScreen
from axisgame.tui.widgets.typing_bar import TypingBar


class GameLayout(KeyedScreen[None]):
    DEFAULT_CSS = """
    GameLayout #trial { height: 1; text-align: center; background: $accent; color: $background; }
    GameLayout #board { height: 1fr; layers: map side status typing; }
    GameLayout MapView { layer: map; margin-bottom: 2; }
    GameLayout SidePanel { layer: side; dock: right; }
    GameLayout Status { layer: status; dock: bottom; }
    GameLayout TypingBar { layer: typing; dock: bottom; }
    GameLayout KeyBar { height: 2; }
    GameLayout.-wide KeyBar { height: 1; }
    """

    KEEPS_KEYS = True

    def __init__(self, session: WarSession, host: Navigation) -> None:
        super().__init__()
        self.session, self.host = session, host
        state = session.state
        drawing = drawing_of(state.board)
        self.offers: list[Offer] = []  # that the player at the keyboard may take up
        self._looks: map_scene.KeptLooks = {}
        self._stale = self._panels_stale = False
        self.map = MapView(drawing, map_scene.scene(state, kept=self._looks), cursor=self._capital)
        self.map.camera.spare, self.map.before_moving = side_panel.WIDTH, self._fill_panels
        self.rows, self.typing = side_panel.SidePanel(), TypingBar(self._typing_changed)
        self.mode = Display(session)
        self.letters: dict[str, str] = {}  # by region, while a jump is being typed
        self._theatres, self._theatre = theatres(drawing), ""
        self._bar, self._status, self._coach = PhaseBar(session), Status(session), Coach()
        self._dialog: Region | None = None  # where a step of the game lies over the map

    def compose(self) -> ComposeResult:
        if trial := self.session.trial:
            yield Static(Text(f"Trying {trial}, on an unsaved copy · q goes back"), id="trial")
        yield self._bar
        yield self._coach
        with Container(id="board"):
            yield self.map
            yield self.rows
            yield self._status
            yield self.typing
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.map)
        self.face_the_front()

    def refit(self) -> None:
        """Start the mode that suits the position afresh."""
        raise NotImplementedError

    def switch(self, mode: Display, arrive: bool = False) -> None:
        if not (was_busy := self.mode.busy):
            self.map.remember_view()
        self.mode, self._panels_stale = mode, False  # it has nothing to show until it has begun
        self.rows.reset()
        mode.begin()
        if was_busy and not mode.busy:
            self.map.restore_view()
        self._bar.refresh()
        self.redraw()
        if arrive:
            mode.arrive()

    def redraw(self) -> None:
        """A key may ask several times, so it is done once, when the key has been handled."""
        self.forget_keys()
        self._panels_stale = True
        if not self._stale:
            self._stale = True
            self.call_next(self.draw)

    def draw(self) -> None:
        """Do now any redrawing that is due."""
        if not self._stale:
            return
        mode, state, self._stale = self.mode, self.session.state, False
        marks = mode.marks(), mode.route(), mode.attacks(), mode.badges()
        self.map.show(map_scene.scene(state, *marks, self.letters, self._looks))
        self._fill_panels()
        self.show_keys()

    def _fill_panels(self) -> None:
        """Also before the view moves, since it must know what they cover."""
        if not self._panels_stale:
            return
        mode, self._panels_stale = self.mode, False
        self._status.show_region(self.map.cursor)
        prompt = Text() if self._dialog else mode.prompt()
        self._status.show_prompt(prompt, 3 if mode.wordy and not self.typing.display else 1)
        room = Region() if self._dialog else self.map.region
        preview = self.session.preview(mode.preview())
        reminder = offer_form.reminder(() if mode.busy else self.offers)
        note = Text("\n").join(filter(None, (mode.note(), reminder)))
        panel = self.rows.fill(mode.title(), note, preview, self.map.cursor, room)
        self.map.cover(self._dialog or panel)

    def show_keys(self) -> None:
        super().show_keys()
        self._coach.advise(self.session, self.mode.showing if self.app.screen is self else None)

    def on_screen_suspend(self) -> None:
        self._coach.advise(self.session, None)

    def make_way(self, dialog: Region | None) -> None:
        """Keep what is in question clear of a dialog; with None, take the room back."""
        if dialog != self._dialog:
            self._dialog = dialog
            self.map.cover(dialog or Region(), reframe=True)
            self.redraw()
            self.draw()  # the dialog's frame does not wait for this screen

    def _typing_changed(self) -> None:
        if not self.typing.display:
            self.set_focus(self.map)
        self.redraw()

    # The view

    @property
    def _capital(self) -> str:
        return self.session.state.board.powers[self.session.state.power].capital

    def go_to(self, region: str) -> None:
        with self.map.prevent(MapView.CursorMoved):
            self.map.go_to(region)
        self.on_map_view_cursor_moved()

    def face_the_front(self) -> None:
        """Of the theatres with the power's capital, show that where most units face each other."""
        state, camera = self.session.state, self.map.camera
        forces = self.session.view.unit_regions
        enemies = state.board.enemies[state.power]

        def stake(title: str) -> tuple[bool, int]:
            regions = self._theatres[title]
            facing = sum(unit.owner in enemies for name in regions for unit in state.at(name))
            return self._capital in regions, facing * sum(map(forces.count, regions))

        title = max(self._theatres, key=stake)
        inside = [name for name in (self._capital, *forces) if name in self._theatres[title]]
        # A player whose window is large enough to play on the whole world may choose to.
        if self.map.world_chosen and camera.is_legible:
            self.go_to(self._capital)
        else:
            self.map.go_to(next(iter(inside), self._capital))
            self._show_theatre(title, inside)

    def next_theatre(self, by: int = 1) -> None:
        titles, state = list(self._theatres), self.session.state
        title = titles[(titles.index(self._theatre) + by) % len(titles)]
        own = (name for name, _ in state.acting_units() if name in self._theatres[title])
        self._show_theatre(title, sorted(own, key=lambda name: -len(state.at(name))))
        self.tell(f"{title} ({titles.index(title) + 1} of {len(titles)})")

    def _show_theatre(self, title: str, own: Sequence[str]) -> None:
        """If not all of it fits, the part round the first of the power's own regions."""
        self._theatre, regions = title, self._theatres[title]
        first = next(iter(own), None) or max(regions, key=lambda r: len(self.session.state.at(r)))
        if not self.mode.busy:
            self.go_to(first)
        # The side panel comes and goes, so the frame takes no account of it.
        self.map.cover(self._dialog or Region())
        self.map.frame([first, *regions])
        self.redraw()

    def toggle_world(self) -> None:
        self.map.toggle_world()
        self.redraw()

    def on_map_view_reframed(self) -> None:
        self.redraw()

    def on_map_view_cursor_moved(self) -> None:
        self.mode.cursor_moved()
        self.redraw()

    def on_map_view_picked(self, message: MapView.Picked) -> None:
        self.letters = {}
        self.mode.clicked(message.region)
        self.redraw()

    def on_map_view_hovered(self, message: MapView.Hovered) -> None:
        self._status.show_region(message.region)

    def on_leave(self) -> None:
        self._status.show_region(self.map.cursor)

    # Notices

    def tell(self, text: str | Text, refusal: bool = False) -> None:
        """Put a line over the map, until the next key or click."""
        self._status.show_notice(Text.assemble(text), refusal)
        if self._dialog and self._dialog.overlaps(self._status.region):
            for frame in self.app.screen.query("#frame"):
                frame.border_subtitle = Content(str(text))

    def refuse(self, reason: str) -> None:
        self.tell(reason, refusal=True)

    def on_mouse_down(self) -> None:
        self.tell("")

    def on_key(self, event: events.Key) -> None:
        if not (self.typing.display and event.is_printable):
            self.tell("")
