"""The whole position as plain data, a half-fought battle included."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import Factory, define, field, fields, frozen

from axisgame.core.agenda import REACT, Decision, Step
from axisgame.core.events import Tally
from axisgame.core.side_game import SidePosition
from axisgame.core.terms import Clause
from axisgame.model.board import Board
from axisgame.model.ruleset import RuleSet
from axisgame.model.units import Unit, UnitKind, plain_unit

RESEARCH = "research"
PURCHASE = "purchase"
COMBAT_MOVE = "combat-move"
COMBAT = "combat"
NONCOMBAT_MOVE = "noncombat-move"
PLACEMENT = "placement"
TURN = (RESEARCH, PURCHASE, COMBAT_MOVE, COMBAT, NONCOMBAT_MOVE, PLACEMENT)
MOST_UNITS = 20_000  # in a game, bought or on the board


@frozen
class Battle:
    """A declared battle. The fields after `mission` are filled in as it is fought."""

    region: str
    mission: str = ""  # empty for an ordinary fight
    round: int = 0
    origins: tuple[str, ...] = ()  # where its land or sea attackers came from
    amphibious: bool = False
    bombarding: tuple[Unit, ...] = ()
    marked: tuple[int, ...] = ()  # casualties that may still fire
    fired: tuple[int, ...] = ()  # those who have struck first this round
    quiet_rounds: int = 0  # in a row, without a hit
    retreated: bool = False
    force: tuple[Tally, ...] = ()  # the attackers as it began
    notes: frozenset[str] = frozenset()  # what house rules remember of it


@frozen
class Purchase:
    kind: str
    region: str = ""  # where it was placed; empty while it waits
    free: bool = False  # it was not paid for this turn, so it uses up no discount
    via: tuple[str, ...] = ()  # if a rule delivered it: its complex, then the regions it used


class _Index(NamedTuple):
    stack: tuple[Unit, ...]
    loads: dict[int, list[Unit]]  # by the id of their carrier
    by_id: dict[int | None, Unit]


@define
class State:
    """Treat it as frozen: only the engine changes one, and only a copy that it has just made."""

    board: Board = field(repr=False)
    rules: RuleSet = field(repr=False)
    power: str  # whose turn it is
    acting: tuple[str, ...]  # whose units move and fight in it
    round: int = 1
    phases: tuple[str, ...] = TURN
    phase: str = RESEARCH
    owners: dict[str, str] = Factory(dict)  # no entry for sea and neutrals
    units: dict[str, tuple[Unit, ...]] = Factory(dict)  # by id; no entry for an empty region
    cash: dict[str, int] = Factory(dict)
    tech: dict[str, tuple[str, ...]] = Factory(dict)
    starting_complexes: frozenset[str] = frozenset()
    memory: dict[str, dict[str, int]] = Factory(dict)  # by rule; replace a rule's dict whole
    # By power, the kinds to lose first to last, unasked. Replace the dict whole.
    loss_orders: dict[str, tuple[str, ...]] = Factory(dict)
    # Passing effects, each with the power whose next turn ends it. Replace the dict whole.
    effects: dict[str, str] = Factory(dict)
    side_games: dict[str, SidePosition] = Factory(dict)  # by name. Replace the dict whole.
    researchers: dict[str, int] = Factory(dict)  # by power. Replace the dict whole.
    # By power, the kinds that wait for its next turn to be placed. Replace the dict whole.
    reserves: dict[str, tuple[str, ...]] = Factory(dict)
    real_dice: bool = False  # the players roll, and type what they rolled
    next_id: int = 1
    winner: str = ""
    # The rest lasts for one turn.
    standing_by: tuple[str, ...] = ()  # who act in this turn, but not in its present combat
    taken: dict[str, str] = Factory(dict)  # territory -> its owner when the turn began
    purchases: tuple[Purchase, ...] = ()
    used: frozenset[str] = frozenset()  # things that may be done once a turn
    counts: dict[str, int] = Factory(dict)  # things that may be done so often; use `add_count`
    embattled: frozenset[str] = frozenset()
    battles: tuple[Battle, ...] = ()  # still to be fought
    battle: Battle | None = None  # being fought
    agenda: tuple[Step[Any], ...] = ()
    # These only spare work, and are neither saved nor compared.
    asked: Decision | None = field(default=None, init=False, eq=False, repr=False)  # by `apply`
    _last_index: _Index | None = field(default=None, init=False, eq=False, repr=False)

    def copy(self) -> "State":
        """A copy that shares all but the outer dicts."""
        twin = State(*_FIELDS(self))
        twin.owners = self.owners.copy()
        twin.units = self.units.copy()
        twin.cash = self.cash.copy()
        twin.tech = self.tech.copy()
        twin.taken = self.taken.copy()
        twin.memory = self.memory.copy()
        twin._last_index = self._last_index
        return twin

    @property
    def attacker(self) -> str:
        """In whose name the present combat is fought."""
        return self.acting[0] if self.standing_by else self.power

    def reactions(self) -> Sequence[Clause[Any]]:
        return self.rules.clauses.get(REACT, ())

    def kind(self, unit: Unit) -> UnitKind:
        return self.rules.kinds[unit.kind]

    def side(self, power: str) -> str:
        return self.board.owners[power].side

    def allied(self, power: str, other: str) -> bool:
        """Whether `other`, which may be nobody, is on the side of `power`."""
        return other in self.board.allies[power]

    def knows(self, owner: str, advance: str) -> bool:
        return advance in self.tech.get(owner, ())

    def add_count(self, key: str, amount: int) -> None:
        self.counts = {**self.counts, key: self.counts.get(key, 0) + amount}

    def at(self, region: str) -> tuple[Unit, ...]:
        return self.units.get(region, ())

    def cargo(self, region: str, carrier: Unit) -> list[Unit]:
        return [*self._index(region).loads.get(carrier.id, ())]

    def carrier(self, region: str, load: Unit) -> Unit | None:
        return self._index(region).by_id.get(load.aboard)

    def _index(self, region: str) -> _Index:
        """The last is kept, since each ship of a fleet is asked for its cargo in turn."""
        index, stack = self._last_index, self.at(region)
        if index is None or index.stack is not stack:
            index = _Index(stack, self.loads(region), {unit.id: unit for unit in stack})
            self._last_index = index
        return index

    def loads(self, region: str) -> defaultdict[int, list[Unit]]:
        """All the cargo in a region, by the id of what carries it."""
        found = defaultdict(list)
        for unit in self.at(region):
            if unit.aboard is not None:
                found[unit.aboard].append(unit)
        return found

    def acting_units(self) -> list[tuple[str, Unit]]:
        """With their regions, in the order of those."""
        units, acting = self.units, self.acting
        return [(r, unit) for r in sorted(units) for unit in units[r] if unit.owner in acting]

    def put(self, region: str, units: Iterable[Unit]) -> None:
        """Add units to a region, in place of any there with the same ids."""
        merged = {unit.id: unit for unit in (*self.at(region), *units)}
        if merged:
            self.units[region] = tuple([merged[key] for key in sorted(merged)])

    def lift(self, region: str, units: Iterable[Unit]) -> None:
        gone = {unit.id for unit in units}
        if left := tuple([unit for unit in self.at(region) if unit.id not in gone]):
            self.units[region] = left
        else:
            self.units.pop(region, None)

    def crowding(self, more: int = 0) -> str | None:
        """Why the game cannot hold so many more units."""
        count = sum(map(len, self.units.values())) + sum(not p.region for p in self.purchases)
        return f"a game holds at most {MOST_UNITS} units." if count + more > MOST_UNITS else None

    def new_unit(self, kind: str, owner: str) -> Unit:
        self.next_id += 1
        return plain_unit(self.next_id - 1, kind, owner)


_FIELDS = attrgetter(*(each.name for each in fields(State) if each.init))
