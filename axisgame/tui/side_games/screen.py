"""The frame of a side game's screen: its orders, log, rules, seats and computers."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, islice

from rich.console import Group, RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from axisgame.core.agenda import Action
from axisgame.core.events import Event, EventKind, folded
from axisgame.core.refusal import Refusal
from axisgame.notation import cards, orders
from axisgame.notation.completion import complete_side_order
from axisgame.notation.orders import Redo, Undo
from axisgame.notation.seats import LEVELS, SetSeat
from axisgame.rules.catalogue import Catalogue
from axisgame.session.session import Session
from axisgame.tui.background.threads import in_background
from axisgame.tui.background.waiting import after_answers, is_waiting, wait_for
from axisgame.tui.dialogs.base import Menu, Reader
from axisgame.tui.dialogs.help import section
from axisgame.tui.dialogs.saving import SaveAs, leave
from axisgame.tui.style.theme import GOLD, QUIET, lightened, lines, seat_colour
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen
from axisgame.tui.widgets.typing_bar import TypingBar

_PACE = 0.6  # seconds between a computer's orders
_BURST = 40  # of its orders between pictures, when skipping
_LOG_EVENTS = 1000
_KEYS = (
    ("u, U", "Undo and redo, as far back as the last die, card or order of the computer."),
    ("l, h", "The whole log; the rules."),
    (":", "Type an order. Tab completes a name."),
    ("Q", "Quit."),
    ("ctrl+s", "Save under a name. The game is also autosaved after every order."),
)


class Tail(Widget):
    """The end of the log."""

    text = Text()

    def render(self) -> Text:
        rows = list(self.text.wrap(self.app.console, max(1, self.size.width)))
        return lines(rows[-self.size.height :])


class SideScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    SideScreen #head { height: auto; background: $panel; }
    SideScreen #middle { height: 1fr; }
    SideScreen Tail { padding: 0 1; background: $surface; }
    SideScreen #beside { display: none; width: 48; height: 1fr; }
    SideScreen #below { height: 3; }
    SideScreen.-short #below { height: 2; }
    SideScreen.-wide #beside { display: block; }
    SideScreen.-wide #below { display: none; }
    SideScreen #prompt { height: auto; min-height: 2; max-height: 6; padding: 0 1; }
    SideScreen #prompt.refusal { background: $error; color: white; text-style: bold; }
    SideScreen.-narrow KeyBar { height: 2; }
    """
    AUTO_FOCUS = ""
    runs_on = False  # its plain events share a line, so that they do not push the rolls away
    pack: str  # of the rules that bring it into the war
    help: Sequence[tuple[str, str]]  # its own keys

    def __init__(self, session: Session, name: str, board: Widget) -> None:
        super().__init__()
        self.session, self._game_name, self._board = session, name, board
        self.viewer = ""  # the seat whose cards may be shown
        self.side = session.game.side_view(name)
        self._head, self._prompt = Static(id="head"), Static(id="prompt")
        self._typing = TypingBar(self._typing_changed)
        self._refusal, self._paused, self._skipping = "", False, False
        self._thinking = False

    def head(self) -> Text:
        raise NotImplementedError

    def prompt(self) -> Text:
        raise NotImplementedError

    def own_keys(self) -> list[Key]:
        raise NotImplementedError

    def moved_on(self) -> None:
        """Bring the board up to the position."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self._head
        yield Horizontal(self._board, Tail(id="beside"), id="middle")
        yield Tail(id="below")
        yield self._prompt
        yield self._typing
        yield KeyBar()

    def on_mount(self) -> None:
        self.refit()
        if not self.side.hosted:
            self.set_interval(_PACE, self._tick)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    # Showing

    def renew_view(self) -> None:
        self.side = self.session.game.side_view(self._game_name, self.viewer)

    def refit(self) -> None:
        self.renew_view()
        self.moved_on()
        log = self._log(60)
        for tail in self.query(Tail):
            tail.text = log
            tail.refresh()
        if self.session.autosave.fault:
            self._refusal = f"{self.session.autosave.fault} Press ctrl+s to save elsewhere."
        elif notice := self.session.autosave.take_notice():
            self._refusal = notice
        self.redraw()

    def redraw(self) -> None:
        self._head.update(self.head())
        self._prompt.update(Text(self._refusal) if self._refusal else self.prompt())
        self._prompt.set_class(bool(self._refusal), "refusal")
        self.show_keys()

    def _is_told_here(self, event: Event) -> bool:
        """In the war, the log has much else."""
        return not self.side.hosted or event.rule.startswith(f"{self.pack}.")

    def _log(self, most: int) -> Text:
        seats = self.side.rules.seats(self.side.position)

        def line(event: Event) -> Text:
            ink = lightened(seat_colour(self.side, event.power)) if event.power in seats else ""
            loud = event.kind in (EventKind.CARD, EventKind.VICTORY)
            return Text(
                event.text, QUIET if event.kind is EventKind.DRAWN else f"{'bold ' * loud}{ink}"
            )

        told = islice(filter(self._is_told_here, self.session.game.latest_events()), most)
        rows = []
        for plain, run in groupby(folded(reversed(list(told))), lambda e: e.kind is EventKind.SIDE):
            each = [line(event) for event in run]
            rows += [Text(" ").join(each)] if plain and self.runs_on else each
        return lines(rows)

    # Orders

    def refuse(self, reason: str) -> None:
        self._refusal = reason
        self.redraw()

    def give(self, order: Action) -> None:
        self._carry_out(lambda: order)

    def _carry_out(self, order: Callable[[], Action], typed: str = "") -> None:
        """In a thread, since an order can leave a whole turn or fight to the computer."""

        def play() -> None:
            self.session.play_in_side_game(self._game_name, order())

        def played(fault: Exception | None) -> None:
            if isinstance(fault, Refusal):
                self.refuse(fault.reason)
                if typed:
                    self.type_order(typed)
            elif fault:
                raise fault
            else:
                self._refusal = ""
                after_answers(self, self.session, self.refit)

        wait_for(self, play, played)

    @property
    def is_typing(self) -> bool:
        return self._typing.display

    def type_order(self, text: str = "") -> None:
        finish = partial(complete_side_order, self.side.rules, self.side.position)
        self._typing.open("Order", next(iter(self.side.forms.values())), self._typed, text, finish)

    def _typed(self, text: str) -> None:
        self._carry_out(partial(self.session.game.read, next(orders.lines(text), "")), text)

    def _typing_changed(self) -> None:
        if not self._typing.display:
            self.set_focus(None)
        self.show_keys()

    # The computer, in a game on its own

    @property
    def _computer_may_play(self) -> bool:
        held = self._paused or self._typing.display or not self.is_active or is_waiting(self)
        return not held and bool(self.session.game.computer_due)

    def _tick(self) -> None:
        if self._computer_may_play and not self._thinking:
            game, self._thinking = self.session.game, True
            think = self.session.computers.question(game)
            in_background(self, think, partial(self._thought, game.state))

    def _thought(self, position: object, answer: Action | Exception) -> None:
        session, self._thinking = self.session, False
        if playing := self._computer_may_play and position is session.game.state:
            session.play_for_computer(answer)
            self._skipping &= bool(session.game.computer_due)
        hurrying = playing and self._skipping
        if not (is_waiting(self) or (hurrying and len(session.game.record) % _BURST)):
            session.keep()
            self.refit()
        if hurrying:
            self._tick()

    def _pause(self) -> None:
        self._paused, self._skipping = not self._paused, False
        self.redraw()

    def _skip(self) -> None:
        self._paused, self._skipping = False, True
        self._tick()

    def _seats(self) -> None:
        game = self.session.game

        def swap(seat: str) -> Key:
            level = "" if game.level(seat) else LEVELS[0]
            label = f"Give {seat} to {'the computer' if level else 'a human'}"
            return Key("", label, partial(self.give, SetSeat((seat,), level)))

        self.choose("Seats", [swap(seat) for seat in game.seat_names])

    # Windows

    def choose(self, heading: str, entries: Sequence[Key]) -> None:
        self.ask(Menu(heading, entries), lambda key: key.press())

    def _read(self, heading: str, text: RenderableType, at_end: bool = False) -> None:
        self.app.push_screen(Reader(heading, text, at_end))

    def _rules(self) -> None:
        catalogue, parts = Catalogue(), list[Text]()
        for heading, text in self.side.rules.manual(self.side.position).items():
            parts += [Text(heading, f"bold {GOLD}"), Text(text), Text()]
        in_the_war = catalogue.pack(self.pack) if self.side.hosted else []
        parts += [Text("The cards of the war's rules\n", "bold")] * self.side.hosted
        for rule in sorted(in_the_war, key=lambda r: len(catalogue[r].card.needs)):
            card = catalogue[rule].card
            rulings = (
                Text(f"· {t}", QUIET) for h, t in cards.facts(card, catalogue) if h == "Ruling"
            )
            parts += [Text(card.title, f"bold {GOLD}"), Text(card.text), *rulings, Text()]
        self._read(f"{self.side.rules.title}: the rules", lines(parts))

    def _help(self) -> None:
        keys = section("Keys", (*self.help, *_KEYS))
        self._read("Help", Group(keys, section("Typed orders", self.side.forms.items())))

    def _save(self) -> None:
        dialog = SaveAs(self.session.game, self.session.autosave)
        self.ask(dialog, lambda _: self._prompt.update(Text(dialog.receipt)))

    def _leave(self) -> None:
        leave(self, "" if self.side.hosted else self.session.autosave.fault)

    def _menu(self) -> None:
        keys = [*self._commands(), Key("", "Leave for the start screen", self._leave)]
        self.choose(self.session.game.name, [*keys, Key("Q,ctrl+q", "Quit", self.app.exit)])

    def _commands(self) -> list[Key]:
        return [
            Key("h,f1", "Rules", self._rules),
            Key("l", "Log", lambda: self._read("Log", self._log(_LOG_EVENTS), at_end=True)),
            Key("colon", "Order", self.type_order),
            *[Key("C", "Seats", self._seats)] * (not self.side.hosted),
            Key("ctrl+s", "Save", self._save),
            Key("question_mark", "Help", self._help, pinned=True),
        ]

    def on_key(self, event: events.Key) -> None:
        if self._refusal and not (self._typing.display and event.is_printable):
            self._refusal = ""
            self.redraw()

    def on_mouse_down(self) -> None:
        self._refusal = ""

    def keys(self) -> list[Key]:
        if self._typing.display:
            return self._typing.keys()
        game = self.session.game
        watching = [
            Key("space", "Go on" if self._paused else "Pause", self._pause, pinned=True),
            Key("n,N", "Skip to my move" if game.humans else "Skip to the end", self._skip, True),
        ]
        escape = ("Map", self._leave) if self.side.hosted else ("Menu", self._menu)
        back = Key("enter", "Back to the war", self._leave, pinned=True)
        return [
            *watching * bool(game.computer_due and not self.side.hosted),
            *[back] * bool(self.side.hosted and self.side.closed),
            *self.own_keys(),
            Key("u,ctrl+z", "Undo" * bool(game.undoable), partial(self.give, Undo()), pinned=True),
            Key("U,ctrl+y", "Redo" * bool(game.undone), partial(self.give, Redo())),
            Key("escape", *escape, pinned=True),
            *self._commands(),
            Key("Q", "", self.app.exit),
        ]
