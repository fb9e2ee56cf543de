"""What the computer keeps from one look at the board to the next."""

from random import Random
from typing import NamedTuple

from axisgame.bots import goals
from axisgame.bots.estimate import Battles, Conditions
from axisgame.bots.geography import Figures
from axisgame.bots.levels import Level, Weights
from axisgame.bots.profiles import Force, Profiles
from axisgame.model.state import State
from axisgame.model.units import Unit

_MOST_BATTLES = 50_000  # that are remembered
_VARIETY = 0.15  # by how much its liking for a territory differs from game to game


class Stack(NamedTuple):
    """What stands in a region. Cargo is apart, since it does not fight."""

    units: tuple[Unit, ...]
    sides: dict[str, Force]
    packed: dict[str, int]  # by side, with the cargo
    weight: dict[str, float]  # by side, of the troops ashore
    cargo: Force
    works: Force  # installations


class Memory:
    """What one assessment hands on to the next, since most of the board does not change."""

    def __init__(self, level: Level, weights: Weights, seed: int = 0) -> None:
        self.level, self.weights, self.seed = level, weights, seed
        self.facts: object = None
        self.rules: object = None
        self.profiles = Profiles(weights)
        self.stacks: dict[str, Stack] = {}
        self.battles: dict[Conditions, Battles] = {}
        self.gains: goals.Gains = {}
        self.barred: tuple[object, list[str]] = None, []
        self.marches: dict[str, set[tuple[str, str]]] = {}  # by power, in its last turn
        self.likings: dict[str, float] = {}
        self.fading: dict[object, Figures] = {}
        self.shots: dict[object, Conditions] = {}
        self._recalled: object = None

    def renew(self, state: State) -> None:
        rules = state.rules
        if self.rules is not rules:
            self.rules, self.gains, self.fading, draw = rules, {}, {}, Random(self.seed)
            self.likings = {name: draw.gauss(1, _VARIETY) for name in state.board.regions}
        passing = (
            rules.changes_by_phase and state.phase,
            rules.changes_by_round and state.round,
            any(change.judged for change in rules.changes)
            and (state.round, state.power, state.memory, state.owners),
        )
        if self.facts != (facts := (id(rules), state.tech, state.effects, passing)):
            self.facts, self.stacks, self.shots = facts, {}, {}
            self.profiles.forget()
        if self._recalled != state.memory:  # where a rule keeps what lasts for a time
            self._recalled, self.shots = state.memory, {}
        if sum([len(table.known) for table in self.battles.values()]) > _MOST_BATTLES:
            self.battles = {}
