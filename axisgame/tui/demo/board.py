"""One of a demo's two boards: a heading, and the map or a side game."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from axisgame.core.events import EventKind
from axisgame.engine.turn import PHASES
from axisgame.model import phrases
from axisgame.session.war_session import WarSession
from axisgame.storage.demos import Played
from axisgame.storage.maps import drawing_of
from axisgame.tui.map.scene import Mark
from axisgame.tui.map.view import MapView
from axisgame.tui.position import map_scene
from axisgame.tui.side_games.screens import picture_of
from axisgame.tui.style.theme import GOLD, chip
from axisgame.tui.widgets.lines import Lines


class _Heading(Lines):
    DEFAULT_CSS = "_Heading { height: 1; background: $panel; }"
    text = Text()

    def lines(self) -> list[Text]:
        return [self.text]


class Board(Vertical):
    DEFAULT_CSS = "Board { width: 1fr; }"

    def __init__(self, title: str, style: str) -> None:
        super().__init__()
        self._title = Text(f" {title} ", f"bold reverse {style}")
        self._heading, self._room = _Heading(), Container()
        self.map: MapView | None = None
        self._drawn: object = None  # the drawing that the map was made for

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._room

    def show(
        self,
        session: WarSession,
        step: Played,
        focus: str,
        differing: Sequence[str],
        framed: Sequence[str],
    ) -> None:
        """`focus` is a region, or a side game."""
        state, view = session.game.state, session.view
        self._heading.text = Text.assemble(
            self._title,
            " ",
            chip(state.board, state.power),
            (f" {phrases.ipcs(state.cash[state.power])}", f"bold {GOLD}"),
            f" · Won by the {state.winner}" if state.winner else f" · {PHASES[state.phase].title}",
            f" · round {state.round}" * (state.round > 1),
        )
        self._heading.refresh()
        if focus in state.side_games or view.side_game_due:
            self.map = None
            self._room.remove_children()
            self._room.mount(picture_of(session, view.side_game, step.order))
            return
        marks = dict.fromkeys(differing, Mark.DIFFERS)
        if not differing or state.battle:
            marks |= {e.region: Mark.BATTLE for e in step.events if e.kind is EventKind.BATTLE}
        route = next((event.route for event in step.events if event.kind is EventKind.MOVED), ())
        if not route:
            spots = (spot for survey in view.surveys for spot in survey.spots)
            route = next((spot.route for spot in spots if spot.region == focus), ())
        scene, drawing = map_scene.scene(state, marks, route), drawing_of(state.board)
        framed = [name for name in framed if name in state.board.regions]
        framed = framed or [state.board.powers[state.power].capital]
        if not self.map or drawing is not self._drawn:
            self.map, self._drawn = MapView(drawing, scene, cursor=framed[0]), drawing
            self.map.can_focus = False  # the screen's keys work both maps at once
            self._room.remove_children()
            self._room.mount(self.map)
        self.map.show(scene)
        self.map.go_to(framed[0])
        self.map.frame(framed)
