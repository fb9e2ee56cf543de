"""The agenda: small steps of plain data, run until one needs an answer."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from attrs import Factory, define, field, frozen

from axisgame.core.dice import Dice, Throw, with_faces, with_hits
from axisgame.core.events import Event, EventKind
from axisgame.core.full_stops import one_stop
from axisgame.core.terms import Clause, Term, Touches

# Rerolls or rounds in a row that settle nothing, after which scripted dice are called endless.
PATIENCE = 200


@frozen
class Action:
    """Anything that a seat can do."""


@frozen
class Decision:
    """What the game is waiting for: who decides, and what happens if they do not care."""

    seat: str
    prompt: str = field(converter=one_stop)
    default: Action

    @property
    def forced(self) -> bool:
        """Whether the default is the only answer, so that nobody need be asked."""
        return False

    def takes(self, action: Action) -> bool:
        """Whether this is the kind of answer asked for, legal or not."""
        return True


@frozen
class Roll(Action):
    """What real dice showed: every face, or each throw's hits. With neither, the game rolls."""

    faces: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()


@frozen
class Rolling(Decision):
    throws: tuple[Throw, ...]

    def takes(self, action: Action) -> bool:
        return isinstance(action, Roll)


# Called with every event, as soon as it is told. What it touches in a battle has to be watched.
REACT = Term[Callable[["Play[Any]", Event], None]]("reacting to events", Touches.TURN)


class HasAgenda(Protocol):
    agenda: tuple["Step[Any]", ...]
    real_dice: bool

    def reactions(self) -> Sequence[Clause[Callable[["Play[Any]", Event], None]]]: ...


S = TypeVar("S", bound=HasAgenda)


@define
class Play(Generic[S]):
    """One action being carried out, on a copy of the state that nobody else holds."""

    state: S
    dice: Dice
    events: list[Event] = Factory(list)
    asked: Decision | None = None  # the question that is being answered
    causes: tuple[str, ...] | None = None  # while an effect runs, the triggers that led to it
    watch: Callable[["Play[S]"], None] | None = None  # is shown each event, and each step's start

    def next(self, *steps: "Step[S]") -> None:
        """Put steps ahead of all that is waiting."""
        self.state.agenda = (*steps, *self.state.agenda)

    def tell(self, event: Event) -> None:
        self.events.append(event)
        if self.watch:
            self.watch(self)
        for clause in self.state.reactions():
            clause.call(self, event)

    def answer(self, action: Action) -> None:
        self._pop().answer(self, action)

    def run(self) -> Decision | None:
        """Run steps until the agenda is empty, or one has a real choice to offer."""
        while self.state.agenda:
            if self.watch:
                self.watch(self)
            decision = self.asked = self.state.agenda[0].ask(self.state)
            if decision is None:
                self._pop().run(self)
            elif decision.forced:
                self.answer(decision.default)
            else:
                return decision
        return None

    def _pop(self) -> "Step[S]":
        step = self.state.agenda[0]
        self.state.agenda = self.state.agenda[1:]
        return step


STEPS: dict[str, type["Step[Any]"]] = {}


class Step(Generic[S]):
    """A frozen attrs class with a `tag`, by which saves know it: a tag never changes."""

    __slots__ = ()
    tag: ClassVar[str]
    # False for a step of a battle that changes nothing while every offer in it is declined.
    sways_odds: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "tag" in cls.__dict__:
            STEPS[cls.tag] = cls

    def ask(self, state: S) -> Decision | None:
        """The decision that this step waits on; with none, it is run."""
        return None

    def run(self, play: Play[S]) -> None:
        """Do the step's work. A step that only asks has none."""

    def answer(self, play: Play[S], action: Action) -> None:
        raise NotImplementedError


class RollStep(Step[S]):
    """The only kind of step that rolls dice."""

    __slots__ = ()

    def throws(self, state: S) -> tuple[Throw, ...]:
        raise NotImplementedError

    def landed(self, play: Play[S], throws: tuple[Throw, ...]) -> None:
        raise NotImplementedError

    def ask(self, state: S) -> Rolling | None:
        throws = tuple(t for t in self.throws(state) if t.count) if state.real_dice else ()
        if not throws:
            return None
        asks = (f"{t.roller} rolls {t.count} for {t.purpose}{t.target}" for t in throws)
        return Rolling(throws[0].roller, "; ".join(asks) + ".", Roll(), throws)

    def answer(self, play: Play[S], action: Action) -> None:
        assert isinstance(action, Roll)
        if action.hits:
            self._land(play, with_hits(self.throws(play.state), action.hits))
        elif action.faces:
            self._land(play, with_faces(self.throws(play.state), action.faces))
        else:
            self.run(play)

    def run(self, play: Play[S]) -> None:
        self._land(play, tuple(map(play.dice.roll, self.throws(play.state))))

    def _land(self, play: Play[S], throws: tuple[Throw, ...]) -> None:
        if throws:
            text = "; ".join(map(_describe, throws)) + "."
            play.tell(Event(EventKind.ROLLED, text, throws[0].roller, throws=throws))
        self.landed(play, throws)


def _describe(throw: Throw) -> str:
    faces = " ".join(map(str, throw.faces)) or (
        f"{throw.count} rolled" if throw.count else "no dice"
    )
    if not (throw.need or throw.sure):
        return f"{throw.roller} {throw.purpose}: {faces}"
    need = f" at {throw.need}" if throw.count else ""
    need += f" or {throw.wide}" * (throw.wide > throw.need)
    hits = f"{throw.hits or 'no'} hit{'' if throw.hits == 1 else 's'}"
    return f"{throw.roller} {throw.purpose}{need}: {faces}" + f" ({hits})" * (not throw.harmless)
