"""What the words of a rule refer to while it is being applied."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define, frozen

from axisgame.core.dice import Throw
from axisgame.engine.combat.aim import Varies, Watch
from axisgame.model.state import State
from axisgame.model.units import Unit


@frozen
class Subject:
    """What a trigger or an order is about. It is saved with a step that has yet to run."""

    power: str  # `self`
    region: str = ""  # `here`
    other: str = ""
    route: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()  # `these`
    number: int = 0
    advance: str = ""  # `this`
    mission: str = ""

    def fits(self, state: State, placed: bool) -> bool:
        """An edited save can name anything. `placed` says that `here` must mean something."""
        board, rules = state.board, state.rules
        return (
            self.power in board.powers
            and (self.region in board.regions or not (self.region or placed))
            and all(region in board.regions for region in self.route)
            and all(unit.kind in rules.kinds and unit.owner in board.owners for unit in self.units)
            and self.advance in ("", *rules.advances)
        )


class NeedsDice(Exception):
    """An amount cannot be worked out until these are rolled."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw


@define
class Trace:
    """What one working-out has used."""

    rolled: list[Throw] = Factory(list)  # that have landed, and are still to be read
    varies: Varies = Varies.NEVER
    watches: frozenset[Watch] = frozenset()


class Scope(NamedTuple):
    state: State
    power: str
    region: str = ""
    other: str = ""
    route: tuple[str, ...] = ()
    units: Sequence[Unit] = ()
    number: int = 0
    advance: str = ""
    mission: str = ""
    unit: Unit | None = None
    need: int | None = None  # the unit's value in this round of the battle
    side: Sequence[Unit] | None = None  # those that fire, if not the whole side
    basket: Sequence[Unit] = ()  # those about to be bought
    trace: Trace | None = None

    @classmethod
    def of(cls, state: State, about: Subject, rolled: Sequence[Throw] = ()) -> "Scope":
        return cls(
            state,
            about.power,
            about.region,
            about.other,
            about.route,
            about.units,
            about.number,
            about.advance,
            about.mission,
            trace=Trace([*rolled]),
        )

    def note(self, varies: Varies) -> None:
        if self.trace:
            self.trace.varies = max(self.trace.varies, varies)

    def note_count(self, kinds: frozenset[str], *enemy: bool) -> None:
        """That it depends on how many of these are left, on the enemy's side or on its own."""
        if self.trace:
            self.trace.watches |= {Watch(kinds, each, counted=True) for each in enemy}

    def is_battlefield(self, region: str) -> bool:
        return self.state.battle is not None and self.state.battle.region == region
