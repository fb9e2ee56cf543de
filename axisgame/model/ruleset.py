"""The rules in force, ready for the engine to consult."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, TypeVar

from attrs import NOTHING, Factory, field, frozen

from axisgame.core.deriving import Deriving
from axisgame.core.reading import key
from axisgame.core.refusal import rule_of
from axisgame.core.terms import Clause, Term, Touches
from axisgame.model.board import Board
from axisgame.model.cards import Card, EventCard, InForce
from axisgame.model.units import Domain, Stat, Trait, Unit, UnitKind

F = TypeVar("F")


@frozen
class Advance:
    name: str
    title: str = key("What the screen calls it.", NOTHING)
    text: str = key("What it does, for the screen.", NOTHING)


@frozen
class Chart:
    """A research chart: each die that shows `success` or more wins one of its advances."""

    name: str
    title: str = key("What the screen calls it.", NOTHING)
    cost: int = key("The price of a research die.", NOTHING)
    success: int = key("A die succeeds on this or more.", NOTHING)
    advances: tuple[str, ...] = key("What it gives, from the lowest roll to the highest.", NOTHING)
    in_order: bool = key("They are won one after another, and not by a roll.", False)
    dice: tuple[int, ...] = key(
        "So many dice are added to pick an advance; `[1, 2]` lets the player choose. "
        "Left out, one die has a face for each.",
        (),
    )
    named: bool = key(
        "The player names one advance, and any die that shows its place in the list wins it.", False
    )
    researchers: bool = key(
        "On the game's first chart: dice are kept and rolled each turn until one succeeds. That "
        "spends them all for one advance, from whichever of the game's charts the player picks.",
        False,
    )

    def number(self, advance: str) -> int:
        return self.advances.index(advance) + 1

    def reached_by(self, dice: int) -> tuple[str, ...]:
        """The advances that so many dice can give. A blank is rolled again."""
        if not self.dice:
            return self.advances
        return self.advances[dice - min(self.dice) : 6 * dice - min(self.dice) + 1]


@frozen
class Change:
    """A change to one number of some kinds of unit. Sets come first, then adds, then limits."""

    stat: Stat
    cause: str  # what to call it on screen
    kinds: tuple[str, ...] = ()  # all, if none is named
    powers: tuple[str, ...] = ()  # all, if none is named
    advance: str = ""
    first_rounds: int = 0
    first_bought: int = 0  # each turn
    phase: str = ""
    effect: str = ""  # it holds only while this is among the state's passing effects
    set: int | None = None
    add: int = 0
    least: int = 0
    most: int | None = None
    rule: str = ""  # that made it
    # If it depends on the position: given a state, a power and perhaps a unit, what it now is.
    judged: Callable[[Any, str, Unit | None], "Change | None"] | None = field(
        default=None, eq=False
    )
    # If it holds only in some regions: given a state and a unit, whether a region is one.
    along: Callable[[Any, Unit, str], bool] | None = field(default=None, eq=False)

    def touches(self, kind: UnitKind) -> bool:
        """A change to every unit sets no building in motion, and only a ship has a deck."""
        if self.stat is Stat.DECK and kind.domain is not Domain.SEA:
            return False
        if self.stat is Stat.LIFT and kind.domain is not Domain.AIR:
            return False
        if self.kinds:
            return kind.name in self.kinds
        return self.stat is not Stat.MOVE or kind.move > 0


class Unplaced(StrEnum):
    LOST = auto()
    KEPT = auto()
    REFUNDED = auto()


NEVER_STEADY = 10**9  # the steady round of rules under which any round may differ


@frozen(slots=False)
class RuleSet(Deriving):
    board: Board = field(eq=False, repr=False)  # with the borders that these rules give it
    kinds: Mapping[str, UnitKind]
    advances: Mapping[str, Advance]
    charts: Mapping[str, Chart]
    changes: tuple[Change, ...]
    neutral_fee: int
    in_force: Mapping[str, InForce] = Factory(dict)  # by id
    cards: Mapping[str, Card] = Factory(dict)  # of those, and of the parts of the edition
    credits: Mapping[tuple[str, Trait], str] = Factory(dict)  # the rule that gave a kind a trait
    events: Mapping[str, EventCard] = Factory(dict)
    clauses: Mapping[Term[Any], Sequence[Clause[Any]]] = field(factory=dict, eq=False, repr=False)
    reads_board: bool = False  # some rule file looks at units, wherever they may be
    steady_round: int = 1  # from which no rule file tells one round of a battle from the next
    unplaced: Unplaced = Unplaced.LOST

    def on(self, term: Term[F]) -> Sequence[Clause[F]]:
        return self.clauses.get(term, ())

    def sole(self, term: Term[F], classic: F) -> F:
        """What a house rule gives on an exclusive term, or else the edition, or else Classic."""
        return next((clause.call for clause in reversed(self.on(term))), classic)

    def touching(self, what: Touches) -> list[Term[Any]]:
        """The terms in use that can change it."""
        return [term for term, clauses in self.clauses.items() if clauses and what in term.touches]

    def blame(self, rule: str, reason: str) -> str:
        """A reason in a rule's name, unless it is already in another's."""
        return reason if rule_of(reason) else self.cards[rule].says(reason)

    def credit(self, rules: Iterable[str]) -> str:
        """The titles of the rules that have changed a number, in brackets, to follow it."""
        titles = ", ".join(self.cards[rule].title for rule in dict.fromkeys(rules))
        return titles and f" ({titles})"

    def giver(self, kind: str, trait: Trait) -> str:
        """The rule from which a kind has a trait; none, if it has it in Classic."""
        return self.credits.get((kind, trait)) or self.kinds[kind].rule

    def blame_trait(self, kind: str, trait: Trait, reason: str) -> str:
        """A reason in the name of the rule from which a kind has a trait."""
        rule = self.giver(kind, trait)
        return self.blame(rule, reason) if rule else reason

    @cached_property
    def house_rules(self) -> dict[str, Card]:
        return {rule: card for rule, card in self.cards.items() if rule in self.in_force}

    @cached_property
    def with_trait(self) -> dict[Trait, frozenset[str]]:
        return {
            trait: frozenset(name for name, kind in self.kinds.items() if trait in kind.traits)
            for trait in Trait
        }

    @cached_property
    def never_defend(self) -> frozenset[str]:
        return self.with_trait[Trait.INSTALLATION] - self.with_trait[Trait.TAKES_HITS]

    @cached_property
    def first_chart(self) -> str:
        """The one that is meant when none is named. A game may have no research."""
        return next(iter(self.charts), "")

    @cached_property
    def has_researchers(self) -> bool:
        return bool(self.charts) and self.charts[self.first_chart].researchers

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Each kind's place in the unit table."""
        return {name: rank for rank, name in enumerate(self.kinds)}

    @cached_property
    def kinds_to_show(self) -> dict[str, UnitKind]:
        """The edition's by arm and cost, whichever edition brought them; then house rules'."""
        arms = (Domain.LAND, Domain.AIR, Domain.SEA)
        printed = sorted(
            (kind for kind in self.kinds.values() if not kind.rule),
            key=lambda k: (Trait.INSTALLATION in k.traits, arms.index(k.domain), k.cost),
        )
        return {kind.name: kind for kind in printed} | dict(self.kinds)

    @cached_property
    def in_domain(self) -> dict[Domain, frozenset[str]]:
        return {
            domain: frozenset(name for name, kind in self.kinds.items() if kind.domain is domain)
            for domain in Domain
        }

    @cached_property
    def printed(self) -> dict[tuple[str, Stat], tuple[int, frozenset[str] | None]]:
        """Each number as printed; and if only advances change it, which."""
        return {
            (name, stat): (
                getattr(self.kinds[name], stat),
                frozenset(c.advance for c in changes) if all(c.advance for c in changes) else None,
            )
            for (name, stat), changes in self.changes_to.items()
        }

    @cached_property
    def changes_by_phase(self) -> bool:
        return any(change.phase for change in self.changes)

    @cached_property
    def changes_by_round(self) -> bool:
        return any(change.first_rounds for change in self.changes)

    @cached_property
    def changes_to(self) -> dict[tuple[str, Stat], tuple[Change, ...]]:
        """The changes that may touch each number of each kind."""
        return {
            (name, stat): tuple(c for c in self.changes if c.stat == stat and c.touches(kind))
            for name, kind in self.kinds.items()
            for stat in Stat
        }
