"""Running a rule file's effects from the agenda, one at a time, so that a save can come between."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from axisgame.core.dice import Throw
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal
from axisgame.core.terms import Term, Touches
from axisgame.engine.operations import Play, RollStep, Step
from axisgame.model.state import State
from axisgame.rules.language.queries import MOST_DICE
from axisgame.rules.language.scope import NeedsDice, Scope, Subject

MOST_EFFECTS = 5_000  # in a turn, of all rules together
MOST_CAUSES = 5  # triggers that set each other off
WORK_AN_EFFECT = 200  # an effect counts once more for so many regions and units that it looks at
SPENT_FAULT = f"Rules run at most {MOST_EFFECTS} effects a turn, and no more will."
SPENT = "effects run"

# It gives the steps that it needs, or a new `number`.
Instruction = Callable[[Play, Scope, "Run"], Sequence[Step] | int | None]


@frozen
class Program:
    effects: Sequence[Instruction] = ()
    placed: bool = False  # it has a `here`


@frozen
class Programs:
    """A rule's lists of effects, by their keys in its file."""

    lists: dict[str, Program]


PROGRAMS = Term[Programs]("effects", Touches.ORDERS)


def warn(play: Play, rule: str, text: str) -> None:
    play.tell(Event(EventKind.WARNING, play.state.rules.blame(rule, text), rule=rule))


def spend(play: Play, rule: str, effort: int = 1) -> bool:
    """Whether effects may still run this turn. Refusing the order instead could halt the game."""
    before = play.state.counts.get(SPENT, 0)
    if before <= MOST_EFFECTS:
        play.state.add_count(SPENT, effort)
        if before + effort > MOST_EFFECTS:
            warn(play, rule, SPENT_FAULT)
    return before + effort <= MOST_EFFECTS


def is_spent(state: State) -> bool:
    return state.counts.get(SPENT, 0) >= MOST_EFFECTS


def charged(instruction: Instruction, work: int) -> Instruction:
    if not (effort := work // WORK_AN_EFFECT):
        return instruction
    return lambda play, scope, run: (
        instruction(play, scope, run) if spend(play, run.rule, effort) else None
    )


@frozen
class Run(Step):
    tag = "run-effects"
    rule: str
    key: str
    about: Subject
    index: int = 0
    rolled: tuple[Throw, ...] = ()  # for the effect at `index`
    causes: tuple[str, ...] = ()  # the triggers that have led to it

    def within(self, key: str, **about: object) -> "Run":
        return Run(self.rule, key, evolve(self.about, **about), causes=self.causes)  # type: ignore[arg-type]

    def run(self, play: Play) -> None:
        state = play.state
        found = (c.call.lists for c in state.rules.on(PROGRAMS) if c.rule == self.rule)
        program = next(found, {}).get(self.key, Program())
        effects, fits = program.effects, self.about.fits(state, program.placed)
        if not (fits and 0 <= self.index < len(effects) and spend(play, self.rule)):
            return
        waiting, state.agenda, play.causes = state.agenda, (), self.causes
        rest = evolve(self, index=self.index + 1, rolled=())
        try:
            outcome = effects[self.index](play, Scope.of(state, self.about, self.rolled), self)
        except NeedsDice as needed:
            outcome, rest = [RollFor(self, needed.throw)], evolve(rest, index=len(effects))
        except Refusal as refusal:
            if self._can_refuse(play):
                raise Refusal(state.rules.blame(self.rule, refusal.reason)) from None
            warn(play, self.rule, refusal.reason)
            outcome = None
        play.causes = None
        if isinstance(outcome, int):
            rest, outcome = evolve(rest, about=evolve(self.about, number=outcome)), None
        if not state.winner:
            more = [rest] * (rest.index < len(effects))
            state.agenda = (*(outcome or ()), *state.agenda, *more, *waiting)

    def _can_refuse(self, play: Play) -> bool:
        """Only the rule's order that is being given, and only before it has shown any dice."""
        ordered = any(e.kind is EventKind.CARD and e.rule == self.rule for e in play.events[:1])
        return (
            ordered and not self.causes and all(e.kind is not EventKind.ROLLED for e in play.events)
        )


@frozen
class RollFor(RollStep):
    """The effect is then begun again, and finds these dice where it asks for them."""

    tag = "roll-for-effect"
    effect: Run
    throw: Throw

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (evolve(self.throw, count=max(0, min(self.throw.count, MOST_DICE))),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        play.next(evolve(self.effect, rolled=(*self.effect.rolled, *throws)))
