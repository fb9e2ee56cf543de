"""What is to be played, as plain data that another process can be given."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import Factory, evolve, frozen

from axisgame.balance import GAMES, ROUNDS, SEED
from axisgame.bots.levels import LEVELS, QUICK, Level
from axisgame.model.board import Board
from axisgame.model.cards import InForce
from axisgame.model.ruleset import RuleSet
from axisgame.notation import scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules
from axisgame.rules.selection import Selection
from axisgame.storage import maps
from axisgame.storage.opening import board_for

BOTH = "both"  # in place of a level


@frozen
class Variant:
    """A map with rules. It carries a player's own files, so editing them spoils no run."""

    map: str
    own_map: Mapping[str, Any] | None
    rules: tuple[InForce, ...]

    @classmethod
    def of(cls, chosen: Board, selection: Selection, catalogue: Catalogue) -> "Variant":
        board = board_for(chosen, selection, catalogue)
        rules = compile_rules(board, selection, catalogue)
        # A set-up that does not fit is a bad file, and not two hundred failed games.
        scenario.position(scenario.Scenario(), board, rules)
        own = None if maps.is_shipped(board) else dict(board.source)
        return cls(board.name, own, tuple(rules.in_force.values()))

    def compiled(self) -> tuple[Board, RuleSet]:
        own = self.own_map
        board = maps.read_board(self.map, own) if own else maps.shipped_map(self.map)
        return board, compile_rules(board, Selection.of(self.rules), Catalogue(self.rules))


@frozen
class Job:
    """One game."""

    seed: int
    control: bool = False  # it is played without the rules on trial
    value: int | None = None  # of the parameter that is swept
    level: str = ""  # of every player, if the plan is played at each level


@frozen
class Sweep:
    key: str  # RULE.PARAMETER
    title: str
    variants: Mapping[int, Variant]  # by the parameter's value


@frozen
class Plan:
    trial: Variant
    control: Variant | None = None
    games: int = GAMES  # of each variant
    rounds: int = ROUNDS
    seed: int = SEED  # of the first game
    levels: Mapping[str, str] = Factory(dict)  # by side
    seconds: float | None = None  # after which no game is begun
    sweep: Sweep | None = None  # whose variants are played in place of the trial
    usual: str = QUICK.name  # the level of any side that has none of its own, or BOTH

    @property
    def by_level(self) -> dict[str, "Plan"]:
        """Its parts, if every game is played at each level."""
        return {name: evolve(self, usual=name) for name in LEVELS} if self.usual == BOTH else {}

    @property
    def size(self) -> int:
        variants = len(self.sweep.variants) if self.sweep else 2 if self.control else 1
        return self.games * variants * (len(self.by_level) or 1)

    def job(self, number: int) -> Job:
        """A seed's games come together, so that a run cut short has whole pairs at each level."""
        if parts := list(self.by_level.items()):
            each = 2 if self.control else 1
            turn, second = divmod(number, each)
            name, part = parts[turn % len(parts)]
            return evolve(part.job(turn // len(parts) * each + second), level=name)
        if self.sweep:
            # Each has its own seed, since the estimate takes the games to be independent.
            values = list(self.sweep.variants)
            return Job(self.seed + number, value=values[number % len(values)])
        offset, second = divmod(number, 2 if self.control else 1)
        return Job(self.seed + offset, bool(second))

    def jobs(self) -> Iterator[Job]:
        """Time ends no game that has begun: that would leave out the long ones."""
        started = time.perf_counter()
        for job in map(self.job, range(self.size)):
            opens_a_seed = not job.control and job.level in ("", QUICK.name)
            if self.is_spent(time.perf_counter() - started) and opens_a_seed:
                return
            yield job

    def is_spent(self, seconds: float) -> bool:
        return self.seconds is not None and seconds >= self.seconds

    def variant(self, job: Job) -> Variant:
        if self.sweep and job.value is not None:
            return self.sweep.variants[job.value]
        return self.control if self.control and job.control else self.trial

    def level(self, side: str) -> Level:
        return LEVELS[self.levels.get(side, self.usual)]

    @property
    def on_trial(self) -> list[str]:
        """The ids of the rules that the report is about."""
        shared = self.control.rules if self.control else ()
        return [rule.id for rule in self.trial.rules if rule not in shared and not self.sweep]
