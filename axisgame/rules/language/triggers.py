"""`[[triggers]]`: effects at a moment. Questions come at the same moments."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from attrs import evolve

from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine.operations import Play, Step
from axisgame.engine.terms import REACT, At, Occasion
from axisgame.model import names
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.language import moments
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.counters import Allowance
from axisgame.rules.language.effects import Effects
from axisgame.rules.language.expressions import Units
from axisgame.rules.language.file import Role, Timed, TriggerTable
from axisgame.rules.language.moments import MOMENTS, Moment
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import NeedsDice, Scope, Subject
from axisgame.rules.language.steps import MOST_CAUSES, WORK_AN_EFFECT, Run, spend, warn

# It gives the steps for one subject, after the triggers that have led to the moment.
Steps = Callable[[State, Moment, Subject, tuple[str, ...]], Sequence[Step]]


def moments_of(context: Context, table: Timed) -> list[Moment]:
    with context.at("on"):
        found = (names.one_of(name, MOMENTS, "moment") for name in table.on)
        return [MOMENTS[name] for name in dict.fromkeys(found)]


def shared_words(found: Sequence[Moment]) -> frozenset[str]:
    """Those that mean something at every one of these moments."""
    return frozenset.intersection(
        *(frozenset(moment.gives) for moment in found or [Moment(At.TURN_ENDS, "")])
    )


def at_moments(
    context: Context, table: Timed, units: Units | None, steps: Steps, since: int
) -> Clauses:
    """Clauses that find whom each moment is about. `since` is the work before this table."""
    queries, found = Queries(context), moments_of(context, table)
    placed = "here" in shared_words(found)
    concerns = queries.concerns(table.powers, table.where if placed else None)
    phases, query = queries.phases(table.phase), units and queries.units("units", units)
    powers = context.only_powers(table.powers)
    if query and not all(moments.has_sides(m) or "these" in m.gives for m in found):
        raise Refusal("units goes only with a battle, or with an event that names units.")

    effort = 1 + (context.work - since) // WORK_AN_EFFECT

    def suited(state: State, about: Subject, present: Iterable[Unit]) -> Subject | None:
        scope = Scope.of(state, about)
        if (phases and state.phase not in phases) or not concerns(scope):
            return None
        if not query:
            return about
        if not (such := tuple(u for u in present if query.has(scope, about.region, u))):
            return None
        return evolve(about, units=such, number=len(such)) if about.units else about

    def about_whom(moment: Moment, state: State, at: Occasion) -> Iterator[Subject | None]:
        if moments.has_sides(moment):
            for side in moments.sides(state, at, table.role):
                yield next(filter(None, (suited(state, *each) for each in side)), None)
        else:
            each = state.board.powers if moment.for_all else [state.power]
            yield from (suited(state, Subject(p, number=at.hits or at.dice), ()) for p in each)

    def could_suit(moment: Moment, state: State, region: str) -> bool:
        """Drawing up the sides of a battle is slow, and most battles concern no table."""
        if not moments.has_sides(moment):
            return True
        if powers is not None and table.role is Role.ATTACKER and powers.isdisjoint(state.acting):
            return False
        there = [unit for unit in state.at(region) if query and unit.kind in query.kinds]
        return not query or bool(there)

    def gather(moment: Moment, state: State, at: Occasion) -> list[Step]:
        if not could_suit(moment, state, at.region):
            return []
        subjects = filter(None, about_whom(moment, state, at)) if moment.when(state, at) else ()
        return [step for about in subjects for step in steps(state, moment, about, ())]

    def react(moment: Moment, play: Play, event: Event) -> None:
        state = play.state
        if event.kind is not moment.source or not moment.when(state, event):
            return
        # One effect can tell many events, and each is put to every trigger.
        if play.causes is not None and not spend(play, context.card.id, effort):
            return
        subjects = (suited(state, s, s.units) for s in moments.subjects(state, event))
        new = [step for s in subjects if s for step in steps(state, moment, s, play.causes or ())]
        # Behind those that earlier events have set off.
        first = tuple(takewhile(lambda s: isinstance(s, Run) and not s.index, state.agenda))
        state.agenda = (*first, *new, *state.agenda[len(first) :])

    for moment in found:
        if isinstance(moment.source, EventKind):
            yield REACT, partial(react, moment)
        else:
            yield moment.source, partial(gather, moment)


def trigger(effects: Effects, table: TriggerTable) -> Clauses:
    context, queries = effects.context, Queries(effects.context)
    if not (found := moments_of(context, table)):
        raise Refusal('say when it comes, with a line such as on = "turn begins".')
    rule, name, words = context.card.id, f"{context.card.id} {context.path}", shared_words(found)
    since = context.work
    with context.at(gives=words):
        # At a moment that has no region of its own, it runs once in each.
        area = table.where and "here" not in words and queries.regions("where", table.where)
        each = table.each_advance and queries.advances("each_advance", table.each_advance)
        gives = ["dice", *["here"] * bool(area), *["this"] * bool(each)]
        with context.at(gives=gives, repeats=area.size if area else 1):
            holds, allowance = queries.conditions(table), Allowance.of(context, table.times)
        with context.at(gives=gives):
            body = effects.program("then", table.then)

        def begin(play: Play, scope: Scope, run: Run) -> list[Step]:
            if allowance.fault(scope) or not holds(scope):
                return []
            if len(run.causes) > MOST_CAUSES:
                chain = ", ".join(dict.fromkeys(run.causes))
                warn(
                    play,
                    rule,
                    f"Triggers stop when they are {MOST_CAUSES} deep. These are: {chain}.",
                )
                return []
            allowance.use(scope)
            return [run.within(body)]

        def fan_out(play: Play, scope: Scope, run: Run) -> list[Step]:
            regions = area.find(scope) if area else [scope.region]
            advances = each(scope) if each else [scope.advance]
            runs = [run.within(entry, region=r, advance=a) for r in regions for a in advances]
            return [*runs] if spend(play, rule, len(runs)) else []

        entry = effects.stored(f"{context.path}.if", [begin])
        first = effects.stored(context.path, [fan_out]) if area or each else entry

        def steps(
            state: State, moment: Moment, about: Subject, causes: tuple[str, ...]
        ) -> list[Step]:
            """What cannot happen adds no step, so that the odds of other battles stay exact."""
            scope = Scope.of(state, about)
            try:
                idle = first == entry and (
                    allowance.fault(scope) or not (moment.ahead or holds(scope))
                )
            except NeedsDice:
                idle = False
            return [] if idle else [Run(rule, first, about, causes=(*causes, name))]

        yield from at_moments(context, table, table.units, steps, since)
