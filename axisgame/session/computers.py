"""The computer players of a game. They are imported when one is first asked to think."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from axisgame.core.agenda import Action, Rolling
from axisgame.games.side_game import SideGame
from axisgame.storage.saves import AnyGame

if TYPE_CHECKING:
    from axisgame.bots.computer import Computer


class Computers:
    def __init__(self) -> None:
        self._players: dict[tuple[str, str], Computer] = {}
        self.epoch = 0  # an answer that was thought out in an earlier one is stale

    def forget(self) -> None:
        """The players are replaced, not told: one of them may be thinking in a thread."""
        self._players = {}
        self.epoch += 1

    def question(self, game: AnyGame, level: str = "") -> Callable[[], Action]:
        """The thinking that the game is waiting for, at its seat's level unless one is given.
        It no longer needs the game itself.
        """
        if isinstance(game, SideGame):
            return partial(game.side_rules.advice, game.state)
        asked, players, seed = game.decision(), self._players, game.dice.seed
        assert asked is not None
        power = game.decider(asked)
        level, seen = level or game.level(power), game.view(power)

        def think() -> Action:
            if isinstance(asked, Rolling):
                return asked.default  # the game rolls
            from axisgame.bots.computer import Computer
            from axisgame.bots.levels import LEVELS

            if (power, level) not in players:
                players[power, level] = Computer(LEVELS[level], seed)
            return players[power, level].choose(seen, asked)

        return think


def trouble(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error)[:200]}".rstrip(":. ")
