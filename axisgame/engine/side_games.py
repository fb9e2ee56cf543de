"""Side games inside the war. A rule hosts one; the engine only hands orders on."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from axisgame.core.agenda import Action
from axisgame.core.refusal import Refusal
from axisgame.core.side_game import SideGameRules, SideOrder, SidePosition
from axisgame.core.terms import Term, Touches
from axisgame.engine.operations import Play, Step
from axisgame.model.decisions import Offer
from axisgame.model.state import State

P = TypeVar("P", bound=SidePosition)


class Host(ABC, Generic[P]):
    """It keeps its game's position in `State.side_games`, and asks by steps what is not the
    moving power's to decide."""

    side_rules: SideGameRules[P]

    @abstractmethod
    def position(self, state: State) -> P: ...

    @abstractmethod
    def closed_fault(self, state: State) -> str | None:
        """Why the power whose turn it is has nothing to play there now."""

    @abstractmethod
    def carry_out(self, play: Play, order: SideOrder) -> None: ...

    @abstractmethod
    def advice(self, state: State) -> Action:
        """What a computer player orders while the game is not closed to it."""

    @abstractmethod
    def arrange(self, state: State, arrangement: object) -> None:
        """Set the position out as a scenario says."""

    @abstractmethod
    def fits(self, state: State) -> bool:
        """Whether a position that was read from a file agrees with the war around it."""

    def is_missing(self, state: State) -> bool:
        """Whether it should have a position now, and has none."""
        return self.side_rules.position.game not in state.side_games

    def offers(self, state: State) -> list[Offer]:
        """Orders of the war that belong on the side game's screen."""
        return []


SIDE_GAME = Term[Host[Any]]("a side game", Touches.ORDERS)


class SideStep(Step):
    """It puts a side game's questions."""

    __slots__ = ()
    game: ClassVar[str]


def hosts(state: State) -> dict[str, Host[Any]]:
    """By their games' names."""
    listed = (clause.call for clause in state.rules.on(SIDE_GAME))
    return {host.side_rules.position.game: host for host in listed}


def under_way(state: State) -> dict[str, Host[Any]]:
    """Those that have a position now."""
    return {name: host for name, host in hosts(state).items() if name in state.side_games}


def host_of_verb(state: State, verb: str) -> Host[Any] | None:
    """Two games may share a verb, which is then meant for the one that is waiting."""
    able = {name: host for name, host in under_way(state).items() if verb in host.side_rules.forms}
    return able.get(due(state), next(iter(able.values()))) if able else None


def due(state: State) -> str:
    """The side game that is waiting for an answer, or else is open to the moving power."""
    if state.winner or not state.side_games:
        return ""
    if state.agenda:
        return step.game if isinstance(step := state.agenda[0], SideStep) else ""
    return next(
        (name for name, host in under_way(state).items() if not host.closed_fault(state)), ""
    )


def carry_out(play: Play, order: SideOrder) -> None:
    if not (host := hosts(play.state).get(order.game)):
        raise Refusal(f"No rule in force brings the game {order.game}.")
    host.carry_out(play, order)


def first_misfit(state: State) -> str | None:
    odd = (name for name in state.side_games if not hosts(state)[name].fits(state))
    return next((f"the side game {name} is not this war's." for name in odd), None)


def first_fault(state: State) -> str | None:
    known = hosts(state)
    if odd := state.side_games.keys() - known.keys():
        return f"no rule in force brings the side game {min(odd)[:40]}."
    for name, position in state.side_games.items():
        if position.game != name:
            return f"the side game {name} is not this war's."
        if fault := known[name].side_rules.first_fault(position, hosted=True):
            return fault
    return None
