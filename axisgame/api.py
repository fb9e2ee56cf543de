"""The public Python interface: a whole game behind one class. See docs/python.md."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from axisgame.bots import MOST_ACTIONS
from axisgame.core.events import folded
from axisgame.core.refusal import BadFile, Refusal
from axisgame.games.war import War
from axisgame.model import names
from axisgame.notation import position
from axisgame.notation.orders import write_order
from axisgame.notation.scenario import DEFAULT_MAP, Scenario, SideScenario
from axisgame.notation.seats import LEVELS
from axisgame.odds.forecast import odds_at
from axisgame.session.computers import Computers
from axisgame.storage import opening, saves

__all__ = ["BadFile", "Decision", "Game", "Refusal"]

_ODDS = ("attacker_wins", "defender_wins", "both_destroyed", "exact")


class Decision(NamedTuple):
    """Who must decide what. `default` is the order that passes, or gives the usual answer."""

    seat: str
    prompt: str
    default: str


class Game:
    """The war or a side game. Make one with `Game.new` or `Game.load`.

    >>> game = Game.new(seed=1)
    >>> game.order("end phase")
    ['Purchase.']
    """

    def __init__(self, _game: saves.AnyGame) -> None:
        self._game = _game

    @classmethod
    def new(
        cls,
        map: str | PathLike[str] = DEFAULT_MAP,
        rules: Iterable[str] = (),
        seed: int | None = None,
        *,
        settings: Mapping[str, int] | None = None,
        game: str | None = None,
        players: int | None = None,
        fight: str | None = None,
        length: str | None = None,
    ) -> "Game":
        """Start the war, or the side game that `game` names. Raises BadFile if it cannot be."""
        chosen = (rules,) if isinstance(rules, str) else tuple(rules)
        seed = None if seed is None else index(seed)
        if length is not None and game != "bomb-race":
            raise BadFile("length is for the bomb race.")
        if game is None:
            if players is not None or fight is not None:
                raise BadFile("players and fight are for a side game, and not for the war.")
            plan = Scenario(map=str(map), rules=chosen, set=dict(settings or {}), seed=seed)
            return cls(opening.start(plan))
        if chosen or settings or map != DEFAULT_MAP:
            raise BadFile("map, rules and settings are for the war, and not for a side game.")
        if fight is not None and game != "air-battle":
            raise BadFile("fight is for the air battle.")
        options = {"fight": fight, "length": length}
        side = {game: {key: value for key, value in options.items() if value is not None}}
        return cls(
            opening.start_side_game(SideScenario(game, players=players, seed=seed, side=side))
        )

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        """Open a save, or a scenario with its orders given. Raises BadFile if it cannot be."""
        opened, script = opening.open_file(Path(path))
        for number, text in enumerate(script, start=1):
            try:
                opened.order(text)
            except Refusal as refusal:
                raise BadFile(f"{path}: order {number} ({text[:200]}): {refusal}") from None
        return cls(opened)

    @property
    def decision(self) -> Decision | None:
        """What the game is waiting for; None once it is over."""
        asked = self._game.decision()
        if asked is None:
            return None
        return Decision(self._game.decider(asked), asked.prompt, write_order(asked.default))

    def offers(self) -> list[str]:
        """Orders that the deciding seat may give now. Moves on the map are too many to list."""
        return list(dict.fromkeys(write_order(order) for order in self._game.offers()))

    def order(self, text: str) -> list[str]:
        """Give one order, and return the lines that it adds to the log. Raises Refusal."""
        return [event.text for event in folded(self._game.order(text))]

    def undo(self) -> str:
        """Take back the last order, and return it. Raises Refusal if dice were rolled for it."""
        return self._game.undo().order

    @property
    def log(self) -> list[str]:
        events = (event for entry in self._game.record for event in entry.events)
        return [event.text for event in folded(events)]

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """The position as plain data, less what is hidden from this seat, or else from any."""
        game = self._game
        if not isinstance(game, War):
            seat = "" if seat is None else names.one_of(seat, game.seat_names, "seat")
            return deepcopy(position.side_game_as_data(game.side_rules, game.state, seat))
        if seat is None:
            return deepcopy(position.as_data(game.state, seat=""))
        return deepcopy(position.view_as_data(game.view(names.power(game.state.board, seat))))

    def __str__(self) -> str:
        """The position as anybody may see it."""
        game = self._game
        if isinstance(game, War):
            return position.as_text(game.state)
        return position.side_game_as_text(game.side_rules, game.state)

    def odds(self, region: str) -> dict[str, Any] | None:
        """Of the battle that is planned or under way in a region; None if there is none."""
        game = self._game
        if not isinstance(game, War):
            raise Refusal("Odds are given for the battles of the war, and not for a side game.")
        state = game.view().state
        found = odds_at(state, names.region(state.board, region))
        return {key: getattr(found, key) for key in _ODDS} if found else None

    def play_computer(self, level: str = LEVELS[0]) -> list[str]:
        """Have the computer finish this turn, and return the lines that it adds to the log."""
        game, level, computers = self._game, names.one_of(level, LEVELS, "level"), Computers()
        if (turn := self._turn()) is None:
            raise Refusal("The game is over.")
        told: list[str] = []
        for _ in range(MOST_ACTIONS):
            told += [e.text for e in game.play_for_computer(computers.question(game, level)())]
            if self._turn() != turn:
                return told
        raise RuntimeError("The computer's turn does not end.")

    def save(self, path: str | PathLike[str]) -> None:
        """Write a save that `load` and the screen can open. Raises BadFile if it cannot be."""
        saves.save(self._game, Path(path))

    def _turn(self) -> object:
        game, asked = self._game, self._game.decision()
        return asked and (
            (game.state.round, game.state.power) if isinstance(game, War) else asked.seat
        )
