"""A rule's demonstration, step by step on the real map, and its outcome."""

from collections.abc import Callable, Sequence

from attrs import evolve
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Reason
from axisgame.model.board import Board
from axisgame.notation.comparison import differences
from axisgame.session.war_session import WarSession
from axisgame.storage.demos import Demo, Played, Showing
from axisgame.storage.maps import drawing_of
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.map.scene import Mark
from axisgame.tui.map.view import MapView
from axisgame.tui.position import map_scene
from axisgame.tui.position.panels import PhaseBar
from axisgame.tui.side_games.screens import picture_of
from axisgame.tui.style.theme import BAD, GOLD, QUIET, Wrapped, lines
from axisgame.tui.text import reports
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen

_SKIPPED = {EventKind.PHASE, EventKind.HIT, EventKind.ROUND, EventKind.TURN, EventKind.MOVED}


def _told(board: Board, step: Played) -> list[Text]:
    if not step.order:
        return [Text("Nothing to do.", QUIET)]
    if step.refusal:
        # A list of the orders or units that do exist is of no use to a viewer.
        return [Text(f"Refused. {Reason(step.refusal).brief}", BAD)]
    return [reports.dice_or_log_line(board, e) for e in step.events if e.kind not in _SKIPPED]


class DemoScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    DemoScreen #caption {
        height: 13; padding: 0 1; background: $surface; scrollbar-size-vertical: 1;
        border: round $accent; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    DemoScreen.-short #caption { height: 9; }
    """

    def __init__(self, demo: Demo, play: Callable[[WarSession], None]) -> None:
        super().__init__()
        self._demo, self._play, self._showing = demo, play, demo.with_rule()
        self._session = WarSession(self._showing.game, trial=demo.rule.card.title)
        state = self._session.state
        capital = state.board.powers[state.power].capital
        cursor = self._focus = demo.focus if demo.focus in state.board.regions else capital
        self._map = MapView(drawing_of(state.board), map_scene.scene(state), cursor=cursor)
        self._side_board = Container()
        self._text = Static()
        self._caption = VerticalScroll(self._text, id="caption", can_focus=False)

    def compose(self) -> ComposeResult:
        yield PhaseBar(self._session)
        yield self._map
        yield self._side_board
        yield self._caption
        yield KeyBar()

    def on_mount(self) -> None:
        self._caption.border_title = Content(self._demo.rule.card.title)
        # Whether there is more to read is known only once the text is laid out.
        self.watch(self._caption, "virtual_size", self.show_keys, init=False)
        self._show()

    def _show(self) -> None:
        demo, played, state = self._demo, self._showing.played, self._showing.game.state
        self._session.game = self._showing.game
        events: Sequence[Event] = played[-1].events if played else ()
        if played:
            caption = Text(demo.steps[len(played) - 1].caption, "bold")
            text = [caption, Text(f"› {played[-1].order}", GOLD), *_told(state.board, played[-1])]
        else:
            text = [
                Text(demo.intro, "bold"),
                Text(),
                Text(f"The rule: {demo.rule.card.text}", QUIET),
            ]
        self._text.update(Wrapped(lines(text)))
        self._caption.border_subtitle = f"step {len(played)} of {len(demo.steps)}" * bool(played)
        self._caption.scroll_home(animate=False)
        self._side_board.display = aside = demo.focus in state.side_games or bool(
            self._session.view.side_game_due
        )
        self._map.display = not aside
        if aside:
            self._side_board.remove_children()
            name = self._session.view.side_game
            self._side_board.mount(
                picture_of(self._session, name, played[-1].order if played else "")
            )
        else:
            self._show_on_the_map(events)
        self.query_one(PhaseBar).refresh()
        self.call_after_refresh(self.show_keys)

    def _show_on_the_map(self, events: Sequence[Event]) -> None:
        state = self._showing.game.state
        route = next((event.route for event in events if event.kind is EventKind.MOVED), ())
        fought = {e.region: Mark.BATTLE for e in events if e.kind is EventKind.BATTLE}
        self._map.show(map_scene.scene(state, fought, route))
        places = [event.region for event in events if event.region] or [self._focus]
        self._map.go_to(places[-1])
        self._map.frame([places[-1], *route])

    def _next(self) -> None:
        if self._showing.over:
            onward = [Key("enter", "Done", self.dismiss), Key("t", "Take over", self._take_over)]
            self.ask(Outcome(self._demo, self._showing, onward), lambda key: key.press())
        else:
            self._showing.step()
            self._show()

    def _go_to_step(self, steps: int) -> None:
        self._showing = self._demo.with_rule()
        for _ in range(steps):
            self._showing.step()
        self._show()

    def _take_over(self) -> None:
        game = self._showing.game.fork()
        game.dice = game.dice.fresh()
        self._play(WarSession(game, trial=self._demo.rule.card.title))

    def keys(self) -> list[Key]:
        done, caption = len(self._showing.played), self._caption
        label = "With and without the rule" if self._showing.over else "Next step"
        return [
            Key("enter,space", label, self._next, pinned=True),
            *[Key("b,backspace", "Back", lambda: self._go_to_step(done - 1))] * bool(done),
            Key("t", "Take over", self._take_over),
            Key("pagedown", "More" * (caption.max_scroll_y > 0), caption.scroll_page_down),
            Key("pageup", "", caption.scroll_page_up),
            *[Key("z", "Zoom", self._map.toggle_world)] * self._map.display,
            Key("escape,q", "Leave", self.dismiss, pinned=True),
        ]


class Outcome(Dialog[Key | None]):
    DEFAULT_CSS = "Outcome > #frame { width: 110; }"

    def __init__(self, demo: Demo, shown: Showing, onward: Sequence[Key]) -> None:
        super().__init__(f"{demo.rule.card.title}: the outcome, from the same dice")
        self._onward, self._aside = onward, demo.focus in shown.game.state.side_games
        self._plays = shown, demo.without_rule().finish()

    def body(self) -> ComposeResult:
        table = Table(box=None, expand=True, header_style=f"bold reverse {GOLD}", pad_edge=False)
        table.add_column(style=QUIET, width=16)
        table.add_column(" With the rule", ratio=1)
        table.add_column(" Without it", ratio=1)
        rows = differences(*(play.game.state for play in self._plays))
        # Rivals' idle programmes would push the mover's out of sight.
        mover = self._plays[0].game.state.power
        if self._aside:
            rows.sort(key=lambda row: row[0].seat != mover)
        for subject, *outcomes in rows:
            table.add_row(Text(str(subject)), *(Text(outcome, "bold") for outcome in outcomes))
        if not rows:
            table.add_row("The position", "is the same", "is the same")
        table.add_row()
        table.add_row("What happened", *map(self._story, self._plays))
        with VerticalScroll():
            yield Static(table)

    def _story(self, play: Showing) -> RenderableType:
        board = play.game.state.board
        steps = ([Text(f"› {step.order}", GOLD), *_told(board, step)] for step in play.played)
        return Group(*(Wrapped(lines(step)) for step in steps))

    def keys(self) -> list[Key]:
        return [
            *(evolve(key, press=self.closing(key)) for key in self._onward),
            Key("escape,b", "Back" if self._aside else "Back to the map", self.closing(None)),
            *self.scroll_keys(),
        ]
