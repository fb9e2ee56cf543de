"""The computer players of a game. They are imported when one is first asked to think."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from axisgame.core.agenda import Action, Rolling
from axisgame.engine.apply import decision
from axisgame.games.war import War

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

    def question(self, game: War) -> Callable[[], Action]:
        """The thinking that the game is waiting for. It no longer needs the game itself."""
        state, asked, players = game.state, decision(game.state), self._players
        assert asked is not None
        power, seed = game.computer_due, game.dice.seed
        level = game.level(power)

        def think() -> Action:
            if isinstance(asked, Rolling):
                return asked.default  # the game rolls
            from axisgame.bots.computer import Computer
            from axisgame.bots.levels import LEVELS
            from axisgame.bots.sight import Sight

            if (power, level) not in players:
                players[power, level] = Computer(LEVELS[level], seed)
            return players[power, level].choose(Sight(state, power), asked)

        return think


def trouble(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error)[:200]}".rstrip(":. ")
