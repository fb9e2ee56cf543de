"""The rules in force, ready for the engine to consult."""

from collections.abc import Mapping
from functools import cached_property

from attrs import frozen

from axisgame.model.units import Stat, UnitKind


@frozen
class Advance:
    name: str
    title: str
    text: str


@frozen
class Chart:
    """A research chart: each die that shows `success` or more wins one of its advances."""

    name: str
    title: str
    cost: int
    success: int
    advances: tuple[str, ...]


@frozen
class Change:
    """A change to one number of some kinds of unit. Sets come first, then adds, then floors."""

    stat: Stat
    cause: str  # what to call it on screen
    kinds: tuple[str, ...] = ()  # all, if none is named
    advance: str = ""
    set: int | None = None
    add: int = 0
    least: int = 0


@frozen(slots=False)
class RuleSet:
    kinds: Mapping[str, UnitKind]
    advances: Mapping[str, Advance]
    charts: Mapping[str, Chart]
    changes: tuple[Change, ...]
    neutral_fee: int

    @cached_property
    def changes_to(self) -> dict[tuple[str, Stat], tuple[Change, ...]]:
        """The changes that may touch each number of each kind."""
        return {
            (kind, stat): tuple(
                c for c in self.changes if c.stat == stat and (kind in c.kinds or not c.kinds)
            )
            for kind in self.kinds
            for stat in Stat
        }
