"""A show on screen: the boards with and without a rule, stepping together."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.console import Group
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static
from textual.worker import get_current_worker

from axisgame.notation.comparison import differing_regions
from axisgame.session.show import Show
from axisgame.session.war_session import WarSession
from axisgame.storage.demos import Played
from axisgame.tui.background.threads import post
from axisgame.tui.demo import caption, outcome
from axisgame.tui.demo.board import Board
from axisgame.tui.demo.what_if import WhatIf
from axisgame.tui.map.view import PAN_KEYS, MapView
from axisgame.tui.style.theme import GOLD, QUIET
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen

_BOTH_FIT = 110  # columns
_MOST_FRAMED = 5  # regions that differ
_WATCH = 0.4  # seconds between looks at a player's file
_GLANCE, _READING, _LONGEST = 3.0, 22, 14.0  # seconds; characters a second; seconds


def _places(steps: Sequence[Played]) -> list[str]:
    """Each step's last first."""
    events = (event for step in steps for event in reversed(step.events))
    return [name for event in events for name in (event.region, *event.route[::-1]) if name]


class DemoScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    DemoScreen #boards { height: 1fr; }
    DemoScreen Board:last-child { margin-left: 2; }
    DemoScreen.-narrow Board:last-child { margin-left: 0; }
    DemoScreen.-normal _Picture { layout: vertical; }
    DemoScreen.-normal _Picture Static { max-height: 8; }
    DemoScreen #notes { max-height: 4; padding: 0 1; background: $panel; }
    DemoScreen #caption {
        height: 13; padding: 0 1; background: $surface; scrollbar-size-vertical: 1;
        border: round $accent; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    DemoScreen.-short #caption { height: 8; }
    """

    def __init__(self, show: Show, play: Callable[[WarSession], None]) -> None:
        super().__init__()
        self.show, self._play = show, play
        self._boards = Board("With the rule", GOLD), Board("Without it", QUIET)
        self._flipped = False  # to the board without the rule, where only one fits
        self._alike = False  # whether this page is the same on both boards
        self._what_if = WhatIf(show, self._draw)
        self._text, self._notes = Static(), Static(id="notes")
        self._caption = VerticalScroll(self._text, id="caption", can_focus=False)
        self._odds: outcome.BothOdds = {}
        self._weighed: object = None  # the plays that the odds are of
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._boards, id="boards")
        yield self._notes
        yield self._caption
        yield self._what_if
        yield KeyBar()

    def on_mount(self) -> None:
        # Whether there is more to read is known only once the text is laid out.
        self.watch(self._caption, "virtual_size", self.show_keys, init=False)
        self.set_interval(_WATCH, self._reload)
        self._draw()

    def on_resize(self) -> None:
        self._draw_words()

    def on_screen_resume(self) -> None:
        self._wait()

    def _reload(self) -> None:
        if self.is_active and self.show.reload():
            self._draw()

    @property
    def _shown(self) -> list[int]:
        return [0, 1] if self.app.size.width >= _BOTH_FIT else [int(self._flipped)]

    def _draw(self) -> None:
        show, done = self.show, self.show.steps_done
        games = [side.after(done) for side in show.sides]
        stepping = 0 < show.page < show.last_page
        steps = [side.played[done - 1] if stepping else Played("") for side in show.sides]
        differing = differing_regions(games[0].state, games[1].state)
        # The step's own places lead. With the rest of the demo's, the view is still if all fit.
        framed = _places(steps) or [show.demo.focus]
        framed += [show.demo.focus, *_places([step for side in show.sides for step in side.played])]
        # A rule that changes the whole map is still best seen close to, where its demo looks.
        framed += differing if len(differing) <= _MOST_FRAMED else []
        self._alike = not differing and steps[0] == steps[1] and show.page < show.last_page
        for board, game, step in zip(self._boards, games, steps, strict=True):
            session = WarSession(game, trial=show.demo.rule.card.title)
            board.show(session, step, show.demo.focus, differing, list(dict.fromkeys(framed)))
        if self._weighed is not show.sides:
            self._weighed, self._odds = show.sides, {}
            self.run_worker(self._weigh, group="odds", exclusive=True, thread=True)
        self._draw_words()

    def _weigh(self) -> None:
        worker, sides = get_current_worker(), self.show.sides
        post(self, self._weighed_up, sides, outcome.battle_odds(sides, lambda: worker.is_cancelled))

    def _weighed_up(self, sides: object, odds: outcome.BothOdds) -> None:
        if sides is self.show.sides:
            self._odds = odds
            if self.show.page == self.show.last_page:
                self._draw_words()

    def _draw_words(self) -> None:
        show, shown = self.show, self._shown
        for index, board in enumerate(self._boards):
            board.display = index in shown
        self._text.update(Group(*caption.page(show, [show.sides[i] for i in shown], self._odds)))
        self._notes.update(notes := caption.notes(show))
        self._notes.display, self._what_if.display = bool(notes), bool(show.parameters)
        self._what_if.refresh()
        place = f" ({show.index + 1} of {len(show.ids)})" * (len(show.ids) > 1)
        self._caption.border_title = Content(show.demo.rule.card.title + place)
        step = f"step {show.page} of {len(show.demo.steps)}" if show.page else "the opening"
        step = "the outcome" if show.page == show.last_page else step
        self._caption.border_subtitle = f"≠ marks a difference · same dice · {step}"
        self._caption.scroll_home(animate=False)
        self.call_after_refresh(self.show_keys)
        self._wait()

    @property
    def pause(self) -> float:
        """The seconds that it takes to read what has last come on screen."""
        show = self.show
        if self._flipped:
            return _GLANCE
        words = caption.heading(show, self._odds) + show.demo.rule.card.text * (not show.page)
        return min(_GLANCE + len(words) / _READING, _LONGEST)

    def go_on(self) -> bool:
        """What a presenter would do next; False when the show is over."""
        show = self.show
        if self._caption.scroll_y < self._caption.max_scroll_y and 0 < show.page < show.last_page:
            self._caption.scroll_page_down(animate=False)
        elif self._shown == [0] and not self._alike:
            self._flip()
        elif show.page < show.last_page or show.index + 1 < len(show.ids):
            self._next()
        else:
            return False
        return True

    def _wait(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(self.pause, self._tick) if self.show.auto else None

    def _tick(self) -> None:
        if self.is_active:
            self.show.auto = self.go_on()
            self.show_keys()
            self.call_next(self._wait)

    def _toggle_auto(self) -> None:
        self.show.auto = not self.show.auto
        self.show_keys()
        self._wait()

    def _flip(self) -> None:
        self._flipped = not self._flipped
        self._draw_words()

    def _turn(self, by: int) -> None:
        self.show.page, self._flipped = self.show.page + by, False
        self._draw()

    def _to_rule(self, by: int) -> None:
        self.show.go_to(self.show.index + by)
        self._what_if.index = 0
        self._turn(0)

    def _next(self) -> None:
        if self.show.page < self.show.last_page:
            self._turn(1)
        elif self.show.index + 1 < len(self.show.ids):
            self._to_rule(1)
        else:
            self.dismiss()

    def _take_over(self) -> None:
        show, without = self.show, self._shown == [1]
        game = show.sides[without].after(show.steps_done).fork()
        game.dice = game.dice.fresh()
        session = WarSession(game, trial="no " * without + show.demo.rule.card.title)
        if show.file:
            session.rule_files[show.demo.rule.id] = str(show.file)
        self._play(session)

    def _on_maps(self, action: Callable[..., None], *arguments: int) -> None:
        for board in self._boards:
            if board.map and board.display:
                action(board.map, *arguments)

    def keys(self) -> list[Key]:
        show, text = self.show, self._caption
        more, left = show.index + 1 < len(show.ids), show.last_page - show.page
        onward = {0: "Next rule" if more else "Done", 1: "Outcome"}.get(left, "Next step")
        flip = "With it" if self._flipped else "Without it"
        maps = any(board.map for board in self._boards)
        return [
            Key("enter,space", onward, self._next, pinned=True),
            *[Key("f,tab", flip, self._flip, pinned=True)] * (len(self._shown) == 1),
            *[Key("b,backspace", "Back", partial(self._turn, -1))] * bool(show.page),
            Key("pagedown", "More" * (text.max_scroll_y > 0), text.scroll_page_down, pinned=True),
            Key("pageup", "", text.scroll_page_up),
            Key("a", "Pause" if show.auto else "Auto", self._toggle_auto, pinned=show.auto),
            Key("t", "Take over", self._take_over),
            *[Key("n", "Skip" * bool(left), partial(self._to_rule, 1))] * more,
            *[Key("p", "Previous rule", partial(self._to_rule, -1))] * bool(show.index),
            *self._what_if.keys(),
            Key("o", "Outcome" * (left > 1), partial(self._turn, left)),
            Key("z", "World" * maps, partial(self._on_maps, MapView.toggle_world)),
            Key("plus,equals_sign", "", partial(self._on_maps, MapView.action_zoom, 1)),
            Key("minus", "", partial(self._on_maps, MapView.action_zoom, -1)),
            *(
                Key(names, "", partial(self._on_maps, MapView.action_pan, *way))
                for names, way in PAN_KEYS.items()
            ),
            Key("escape,q", "Leave", self.dismiss, pinned=True),
        ]
