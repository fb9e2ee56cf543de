"""The terms in which every rule is written: `@rule.on(Forbid.MOVE)`, `@rule.on(At.TURN_ENDS)`.

A term that takes a type of one part of the engine, such as `aim.AIM`, is defined beside that type.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from axisgame.core.agenda import REACT as REACT
from axisgame.core.dice import Throw
from axisgame.core.terms import Reads, Term, Touches
from axisgame.engine.operations import Play, Step
from axisgame.model.actions import Pick
from axisgame.model.displays import Figure, HeldCard, Score, Survey
from axisgame.model.state import State
from axisgame.model.units import Unit

T = TypeVar("T")
Route = tuple[str, ...]


class Attempt(NamedTuple):
    """What somebody is trying to do."""

    who: str  # a power; for a victory, a side
    units: Sequence[Unit] = ()  # those that are being bought or placed have no id yet
    route: Route = ()  # from where to where; or just where
    mission: str = ""

    @property
    def unit(self) -> Unit:
        """Units move, enter, land and escort one at a time."""
        return self.units[0]

    @property
    def origin(self) -> str:
        return self.route[0]

    @property
    def destination(self) -> str:
        return self.route[-1]

    def how_many(self, kind: str) -> int:
        return sum(unit.kind == kind for unit in self.units)


def new_units(power: str, picks: Iterable[Pick]) -> list[Unit]:
    """The units of an attempt to buy or to place."""
    return [unit for pick in picks for unit in [Unit(0, pick.kind, power)] * pick.count]


class Forbid(Term[Callable[[State, Attempt], str | None]], Enum):
    """Refuse an attempt, by giving a reason."""

    RESEARCH = "buying research dice", Touches.CHOICES
    KIND = "buying a kind of unit at all", Touches.CHOICES
    BUY = "adding these units to the turn's purchases", Touches.CHOICES
    PLACE = "placing new units", Touches.CHOICES
    MOVE = "a unit's whole route", Touches.CHOICES
    ENTER = "a unit's being in a region, by any means", Touches.CHOICES
    LAND = "landing from a sea zone in combat movement", Touches.CHOICES
    BOARD = "a unit's going aboard a ship, which is the second unit", Touches.CHOICES | Touches.TURN
    ATTACK = "an attack after combat movement: a rocket's, or a unit's second", Touches.CHOICES
    STACK = "units' having ended a move in a region", Touches.CHOICES
    PRESS = "fighting another round, while there is a way to retreat", Touches.BATTLE, Reads.REGION
    RETREAT = "a unit's retreat; it fights on when the rest go", Touches.BATTLE, Reads.REGION
    RETREAT_TO = "a unit's retreat to a region", Touches.CHOICES
    SUBMERGE = "a unit's submerging", Touches.CHOICES
    OUT_OF_ORDER = "fighting other than missions, then landings, then the rest", Touches.CHOICES
    # With any rule here, neutrals are taken only by troops.
    ANNEX = "taking a neutral without a battle", Touches.CHOICES | Touches.TURN
    PLUNDER = "seizing a power's cash with its capital", Touches.TURN
    WIN = "winning by capitals, or by the way that the mission names", Touches.TURN

    def reason(
        self,
        state: State,
        who: str,
        units: Sequence[Unit] = (),
        route: Route = (),
        mission: str = "",
    ) -> str | None:
        """The first rule's objection, in that rule's name."""
        if clauses := state.rules.clauses.get(self):
            attempt = Attempt(who, units, route, mission)
            for clause in clauses:
                if reason := clause.call(state, attempt):
                    return state.rules.cards[clause.rule].says(reason)
        return None


class Permit(Term[Callable[[State, Attempt], bool]], Enum):
    """Allow an attempt that the game would otherwise refuse."""

    GOVERN = "buying and collecting without a capital", Touches.TURN
    KEEP = "keeping an ally's territory", Touches.TURN
    PLACE = "placing ships in a hostile sea zone", Touches.TURN
    PLACE_ABOARD = "placing a new aircraft on a ship, which is the second unit", Touches.TURN
    ATTACK = "a battle where both sides stand, though no move calls for one", Touches.TURN
    SECOND_MOVE = "a land unit's moving again after a combat move of one space", Touches.TURN
    PASS = "a ship's sailing through enemy ships, or among them in non-combat", Touches.TURN
    STOP = "a ship's ending a non-combat move among enemy ships that stop it", Touches.TURN
    STALEMATE = "staying when neither side can hit the other", Touches.BATTLE, Reads.REGION
    DIVERT = "an aircraft's flying one space after all battles, if its ship sank", Touches.TURN
    OVERFLY = "an aircraft's crossing a neutral, which stays neutral", Touches.TURN
    AIRFIELD = "aircraft's landing in a territory that was taken this turn", Touches.TURN
    RETREAT = "a retreat from a landing, by a unit that did not land", Touches.BATTLE, Reads.REGION
    EVADE = "an aircraft's drawing no AA fire", Touches.BATTLE, Reads.REGION
    ESCORT = "escorting a mission", Touches.TURN
    STAY_ABOARD = "a landing's waiting aboard until the combat phase", Touches.TURN

    def granted(
        self,
        state: State,
        who: str,
        units: Sequence[Unit] = (),
        route: Route = (),
        mission: str = "",
    ) -> bool:
        """Whether any rule says yes."""
        if not (clauses := state.rules.clauses.get(self)):
            return False
        attempt = Attempt(who, units, route, mission)
        return any(clause.call(state, attempt) for clause in clauses)


class Occasion(NamedTuple):
    """What a moment is about. The state says whose turn it is, and which round of a battle."""

    region: str = ""  # of the battle or the mission
    mission: str = ""
    attacking: bool = True  # which side is about to fire
    dice: int = 0  # rolled for research
    hits: int = 0  # among them


class At(Term[Callable[[State, Occasion], Iterable[Step]]], Enum):
    """Add steps at a moment of a turn or a battle. They are listed in the order in which they come.

    The steps of a round are gathered as it begins, and those of a turn's end before its income.
    """

    # A scenario that opens after the purchase phase has had its beginning.
    TURN_BEGINS = "as a turn begins", Touches.TURN
    PHASE_BEGINS = "as a phase begins", Touches.TURN
    RESEARCH = "when research dice have been rolled", Touches.TURN
    # Steps here take the place of those at INTERCEPTION.
    BEFORE_FLAK = (
        "for each battle and mission, before any AA fire",
        Touches.BATTLE,
        Reads.NEIGHBOURS,
    )
    APPROACH = "for each battle, before any is fought", Touches.BATTLE, Reads.NEIGHBOURS
    INTERCEPTION = "before a mission strikes", Touches.BATTLE, Reads.NEIGHBOURS
    LINE_UP = "before the sides of a declared battle are drawn up", Touches.BATTLE, Reads.REGION
    BEFORE_BATTLE = "before a battle's first round", Touches.BATTLE, Reads.REGION
    BOMBARDMENT = "when the ships that bombard are chosen", Touches.BATTLE, Reads.REGION
    BEFORE_FIRE = "before a side fires, after the first strike", Touches.BATTLE, Reads.REGION
    CASUALTIES = "when casualties have been removed", Touches.BATTLE, Reads.REGION
    AFTER_ROUND = "after a round of battle", Touches.BATTLE, Reads.REGION
    AFTER_BATTLE = "after a battle's last round", Touches.BATTLE, Reads.REGION
    BEFORE_INCOME = "before income is collected", Touches.TURN
    TURN_ENDS = "as a turn ends", Touches.TURN

    def steps(self, state: State, *about: Any, **more: Any) -> list[Step]:
        """The arguments are those of an `Occasion`."""
        if not (clauses := state.rules.clauses.get(self)):
            return []
        occasion = Occasion(*about, **more)
        return [step for clause in clauses for step in clause.call(state, occasion)]


class Amount(NamedTuple):
    """A number that is being worked out, and what it is the number of."""

    so_far: int
    power: str = ""
    region: str = ""
    unit: Unit | None = None
    name: str = ""  # of a research chart, or of a line of production
    basket: tuple[Pick, ...] = ()  # what is being bought


class Adjust(Term[Callable[[State, Amount], int]], Enum):
    """Add to a number, or take from it. A unit's own numbers are changed by data, as a `Change`."""

    WORTH = "a territory's value", Touches.CHOICES | Touches.TURN
    YIELD = "what a territory pays its holder", Touches.TURN
    INCOME = "what a power collects for its land", Touches.TURN
    BONUS = "what a power collects beside its income", Touches.TURN
    BILL = "what a purchase costs in cash", Touches.TURN
    PLUNDER = "the cash that is seized with a capital", Touches.TURN
    RAID = "the total of a raid or a rocket", Touches.TURN
    BOMBS = "what one aircraft or rocket adds to that total", Touches.TURN
    REPAIR = "what the repair of a complex costs", Touches.CHOICES | Touches.TURN
    DIE_COST = "what a research die costs", Touches.CHOICES | Touches.TURN
    SUCCESS = "what a research die needs", Touches.CHOICES | Touches.TURN
    FREE_DICE = "a power's free research dice on a chart", Touches.TURN
    OUTPUT = "how many units of a line a complex places", Touches.CHOICES | Touches.TURN
    FLAK_DICE = "the dice that an AA gun rolls at a flight", Touches.BATTLE, Reads.REGION
    BOMBARDING = "how many ships may bombard a territory", Touches.BATTLE, Reads.REGION
    HITS = "how many hits destroy a unit in a region", Touches.BATTLE, Reads.REGION

    def by_rule(self, state: State, amount: Amount) -> dict[str, int]:
        """What each rule adds, if anything."""
        found: dict[str, int] = {}
        for clause in state.rules.on(self):
            if change := clause.call(state, amount):
                found[clause.rule] = found.get(clause.rule, 0) + change
                amount = amount._replace(so_far=amount.so_far + change)
        return found

    def total(
        self,
        state: State,
        base: int,
        power: str = "",
        region: str = "",
        unit: Unit | None = None,
        name: str = "",
    ) -> int:
        """The number under the rules in force, which is never less than none."""
        amount = None
        for clause in state.rules.clauses.get(self, ()):
            amount = amount or Amount(base, power, region, unit, name)
            if change := clause.call(state, amount):
                base, amount = base + change, None
        return base if base > 0 else 0


class Viewer(NamedTuple):
    side: str = ""  # without one, only what all may see is shown
    basket: tuple[Pick, ...] = ()  # what it is about to buy


_ANYONE = Viewer()


class Show(Term[Callable[[State, Viewer], Iterable[T]]]):
    """Show something of a rule's own, as data that any screen can draw."""

    def by_rule(self, state: State, viewer: Viewer = _ANYONE) -> list[tuple[str, T]]:
        clauses = state.rules.on(self)
        return [(clause.rule, each) for clause in clauses for each in clause.call(state, viewer)]

    def shown(self, state: State, viewer: Viewer = _ANYONE) -> list[T]:
        return [each for _, each in self.by_rule(state, viewer)]


FIGURES = Show[Figure]("counters on the map", Touches.SCREEN)
SCORES = Show[Score]("counters and goals", Touches.SCREEN)
SURVEYS = Show[Survey]("views of the map", Touches.SCREEN)
PURCHASE_NOTES = Show[str]("lines for the purchase table", Touches.SCREEN)
HAND = Show[HeldCard]("the cards that only one side may see", Touches.SCREEN)


class Order:
    """A verb that a rule adds: a `RuleOrder`, a `Mission`, or the `Answer` to a question."""

    __slots__ = ()


ORDER = Term[Order]("an order", Touches.ORDERS)


def orders(state: State, sort: type[T]) -> list[tuple[str, T]]:
    """The orders of one sort, each after the id of its rule."""
    return [(each.rule, each.call) for each in state.rules.on(ORDER) if isinstance(each.call, sort)]


# The flag is false when the rule is switched on in the middle of a game.
SET_UP = Term[Callable[[Play, bool], None]]("the set-up", Touches.OPENING)
# It turns a side's dice into salvos; casualties are picked after each.
SALVOS = Term[Callable[[State, list[Throw]], list[list[Throw]]]](
    "how a side fires", Touches.BATTLE | Touches.DICE, Reads.REGION, exclusive=True
)
FLAK_SALVO = Term[Callable[[State, list[Throw]], list[Throw]]](
    "how AA guns fire", Touches.BATTLE | Touches.DICE, Reads.REGION, exclusive=True
)
# It settles a raid's or a rocket's total against a territory's complex, and says what came of it.
STRIKE = Term[Callable[[Play, str, int], str]]("what a raid does", Touches.TURN, exclusive=True)
