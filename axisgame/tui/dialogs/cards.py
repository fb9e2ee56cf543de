"""A side's hand of cards, behind a screen that sends the other side away."""

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.core.agenda import Action
from axisgame.model import phrases
from axisgame.model.decisions import Choice
from axisgame.session.war_session import WarSession
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import BAD, GOLD, QUIET, banner
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


class Cards(Dialog[Action | None]):
    """Closes with a card to play, or with the answer to a question that only the side may see."""

    DEFAULT_CSS = """
    Cards > #frame { width: 76; }
    Cards #whose { height: auto; padding: 1; text-align: center; margin-bottom: 1; }
    Cards Rows { max-height: 70vh; }
    """

    def __init__(self, session: WarSession, power: str) -> None:
        view = session.game.view(power)
        state, waiting = view.state, view.decision
        own = isinstance(waiting, Choice) and waiting.secret and waiting.seat == power
        self._asked = waiting if own and isinstance(waiting, Choice) else None
        self._session, self._power = session, power
        self._side, self._open = state.side(self._power), False
        self._hand = view.hand
        if session.game.level(state.power):
            self._hand = [evolve(card, fault="It is the computer's turn.") for card in self._hand]
        self._whose, self._rows, self._note = Static(id="whose"), Rows(), Static()
        super().__init__(f"The cards of the {self._side}")

    def body(self) -> ComposeResult:
        yield from (self._whose, self._rows, self._note)

    def on_mount(self) -> None:
        game, state = self._session.game, self._session.state
        others = [p for p in game.humans if not state.allied(self._power, p)]
        text = (
            f"For the {self._side} alone.\n{phrases.listed(map(game.player, others))}: look away."
        )
        self._whose.update(Text(text, banner(state.board, self._power)))
        self._whose.styles.background = state.board.powers[self._power].colour
        held = f"The {self._side} hold {phrases.amount(len(self._hand), 'card')}."
        self._note.update(Text(self._asked.prompt if self._asked else held))
        self._rows.on_highlight, self._rows.on_choose = self._explain, self._choose
        if not (self._hand and others):
            self._show()  # there is nothing to hide

    def _show(self) -> None:
        self._open, self._whose.display = True, False
        labels = (
            Text.assemble((card.title, f"bold {GOLD}"), f"\n{card.text}\n") for card in self._hand
        )
        self._rows.show([Row(label) for label in labels])
        self._explain()

    def _explain(self) -> None:
        if self._asked:
            note = Text(self._asked.prompt)
        elif not self._hand:
            note = Text(f"The {self._side} hold no cards.", QUIET)
        else:
            fault = self._hand[self._rows.index].fault
            note = Text(fault, BAD) if fault else Text("It can be played now.", QUIET)
        self._note.update(note)
        self.show_keys()

    def _choose(self) -> None:
        card = self._hand[self._rows.index]
        if self._asked:
            self.close(next(o.action for o in self._asked.options if o.name == card.action.name))
        elif not card.fault:
            self.close(card.action)

    def keys(self) -> list[Key]:
        leave = "Put them away" if self._open and self._hand else "Back"
        back = Key("escape,k", leave, self.closing(None), pinned=True)
        if not self._open:
            return [Key("enter,space", "Show the cards", self._show, pinned=True), back]
        if not self._hand:
            return [back]
        able = "Play" * (not self._hand[self._rows.index].fault)
        label = self._asked.options[0].verb.title() if self._asked else able
        return [Key("enter", label, self._choose, pinned=True), back, *self._rows.keys()]
