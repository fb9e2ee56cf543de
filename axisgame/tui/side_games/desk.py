"""A side game as its screen plays it, whether on its own or inside the war."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from axisgame.core.agenda import Action, Decision, Roll
from axisgame.core.refusal import Refusal
from axisgame.core.sidegame import SideGameRules, SideOrder
from axisgame.engine import side_games
from axisgame.games.side_game import SideGame
from axisgame.model.actions import Aside, RuleAction
from axisgame.model.decisions import Offer
from axisgame.notation import side_orders
from axisgame.notation.orders import Redo, Undo
from axisgame.session.war_session import WarSession
from axisgame.storage.save_folder import Autosave
from axisgame.storage.saves import AnyGame
from axisgame.tui.style.theme import SEAT_COLOURS


class Desk(ABC):
    game: AnyGame
    side_rules: SideGameRules[Any]
    autosave: Autosave
    hosted = False

    @property
    @abstractmethod
    def position(self) -> Any: ...

    @abstractmethod
    def give(self, order: Action) -> None: ...

    @abstractmethod
    def closed(self) -> str | None:
        """Why no human can give an order here now."""

    @abstractmethod
    def colour(self, seat: str) -> str: ...

    @abstractmethod
    def forms(self) -> dict[str, str]: ...

    def asked(self) -> Decision | None:
        """What a human here must decide."""
        return None if self.closed() else self.side_rules.decision(self.position)

    def offers(self) -> list[Offer]:
        return []


class OwnDesk(Desk):
    game: SideGame

    def __init__(self, game: SideGame, loaded_from: Path | None = None) -> None:
        self.game, self.side_rules, self.autosave = (
            game,
            game.side_rules,
            Autosave(loaded_from, game),
        )

    @property
    def position(self) -> Any:
        return self.game.state

    def give(self, order: Action) -> None:
        if (seat := self.game.computer_due) and not isinstance(order, Aside | Undo | Redo):
            raise Refusal(f"The computer plays {seat}. To take over, type: seat {seat}: human")
        self.game.play(order)
        self.keep()

    def play_for_computer(self) -> None:
        self.game.play_for_computer(self.side_rules.advice(self.position))

    def keep(self) -> None:
        self.autosave.keep(self.game)

    def closed(self) -> str | None:
        if seat := self.game.computer_due:
            return f"The computer is playing {seat}."
        return None if self.game.decision() else "The game is over."

    def colour(self, seat: str) -> str:
        return SEAT_COLOURS[list(self.game.seat_names).index(seat) % len(SEAT_COLOURS)]

    def forms(self) -> dict[str, str]:
        return side_orders.forms(self.side_rules, self.position)


class WarDesk(Desk):
    hosted = True

    def __init__(self, session: WarSession, name: str) -> None:
        self._session, self._name = session, name
        self._host = side_games.hosts(session.state)[name]
        self.game, self.side_rules, self.autosave = (
            session.game,
            self._host.side_rules,
            session.autosave,
        )

    @property
    def position(self) -> Any:
        return self._host.position(self._session.state)

    def give(self, order: Action) -> None:
        own = {offer.action.verb for offer in self.offers() if isinstance(offer.action, RuleAction)}
        if isinstance(order, Undo | Redo):
            self._retrace(order)
        elif isinstance(order, SideOrder | Roll) and (closed := self.closed()):
            raise Refusal(closed)
        elif isinstance(order, SideOrder | Aside | Roll) or (
            isinstance(order, RuleAction) and order.verb in own
        ):
            self._session.play(order)
        else:
            raise Refusal("That order cannot be given here now. Esc goes back to the map.")

    def _retrace(self, order: Undo | Redo) -> None:
        """Only within this game: further back, it might not even be in force."""
        trial = self._session.game.fork()
        trial.play(order)
        turn = self._session.state.round, self._session.state.power
        if self._name not in trial.state.side_games or turn != (
            trial.state.round,
            trial.state.power,
        ):
            raise Refusal("To go further, return to the map.")
        self._session.play(order)

    def closed(self) -> str | None:
        state = self._session.state
        if state.winner:
            return "The war is over."
        if seat := self.game.computer_due:
            return f"The computer is playing {seat}."
        if side_games.due(state) == self._name:
            return None
        return self._host.closed_fault(state) or "The war is waiting for an answer."

    def colour(self, seat: str) -> str:
        return self._session.state.board.owners[seat].colour

    def forms(self) -> dict[str, str]:
        dice = side_orders.DICE_FORMS if self.side_rules.faces else {}
        return {**self.side_rules.forms, "undo": "undo", "redo": "redo", **dice}

    def offers(self) -> list[Offer]:
        state = self._session.state
        busy = state.agenda or state.winner or self.game.computer_due
        return [] if busy else self._host.offers(state)
