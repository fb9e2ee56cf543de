"""What a rule file remembers: its counters, how often a table has acted, and what still lasts."""

from collections.abc import Iterator

from attrs import evolve, frozen

from axisgame.core.refusal import Refusal
from axisgame.engine.counters import RuleCounter
from axisgame.engine.terms import Viewer
from axisgame.model import phrases
from axisgame.model.displays import Figure, Score
from axisgame.model.state import TURN, State
from axisgame.rules.language.context import Context
from axisgame.rules.language.file import Per, Times, Until
from axisgame.rules.language.scope import Scope

LARGEST = 1_000_000  # any amount or counter, either side of 0


@frozen
class Counter:
    """A game stores only the difference from `start`, so that a new counter needs no set-up."""

    stored: RuleCounter
    title: str
    per: Per
    each_turn: bool = False
    start: int = 0
    least: int = 0
    most: int = LARGEST
    powers: tuple[str, ...] = ()
    shown: bool = False

    def key(self, scope: Scope) -> str:
        if self.per is Per.SIDE:
            return scope.state.side(scope.power)
        if self.per is Per.ADVANCE:
            return f"{scope.power} {scope.advance}"
        if self.per is Per.KIND:
            units = [scope.unit] if scope.unit else scope.units[:1]
            return " ".join([scope.power, *(unit.kind for unit in units)])
        return {Per.POWER: scope.power, Per.REGION: scope.region}.get(self.per, "")

    def _count_key(self, key: str) -> str:
        return f"{self.stored.rule} {self.stored.stored_as(key)}"

    def _at(self, state: State, key: str) -> int:
        if self.each_turn:
            return self.start + state.counts.get(self._count_key(key), 0)
        return self.start + self.stored.of(state, key)

    def of(self, scope: Scope) -> int:
        return self._at(scope.state, self.key(scope))

    def set(self, scope: Scope, value: int) -> None:
        value, key = max(self.least, min(value, self.most)), self.key(scope)
        if self.each_turn:
            scope.state.add_count(self._count_key(key), value - self.of(scope))
        else:
            self.stored.set(scope.state, value - self.start, key)

    def figures(self, state: State, viewer: Viewer) -> Iterator[Figure]:
        kept = state.board.regions if self.each_turn else self.stored.by_key(state)
        for region in kept:
            if region in state.board.regions and (value := self._at(state, region)) != self.start:
                text = f"{self.title} {value}"
                yield Figure(region, self.stored.name, value, text, text)

    def scores(self, state: State, viewer: Viewer) -> Iterator[Score]:
        powers = self.powers or state.board.powers
        sides = dict.fromkeys(map(state.side, powers))
        keys = {Per.POWER: powers, Per.SIDE: sides, Per.GAME: ("",)}
        for key in keys.get(self.per, sorted(self.stored.by_key(state))):
            yield Score(self.title, key, self._at(state, key))


def declared(context: Context, name: str) -> Counter:
    table = context.file.counters[name]
    most = LARGEST if table.most is None else context.number("most", table.most)
    start, least = context.number("start", table.start), context.number("least", table.least)
    if not least <= start <= most:
        raise Refusal("start must lie between least and most.")
    with context.at("powers"):
        powers = context.named_powers(table.powers)
    title = " ".join(table.title.split())[:30] or name.replace("-", " ")
    stored = RuleCounter(context.card.id, name)
    return Counter(
        stored, title, table.per, table.each_turn, start, least, most, powers, not table.hidden
    )


def named(context: Context, name: str) -> Counter:
    """A counter, at a key where it must be clear whose is meant."""
    counter = declared(context, name)
    _check_whose(context, counter.per, name)
    return counter


def _check_whose(context: Context, per: Per, word: str) -> None:
    kind = "unit" if "unit" in context.known else "these"
    if per is not Per.GAME:
        context.need(
            {Per.REGION: "here", Per.ADVANCE: "this", Per.KIND: kind}.get(per, "self"), word
        )


@frozen
class Allowance:
    """How often a trigger or an order may still happen."""

    limits: tuple[tuple[Counter, int], ...]

    @classmethod
    def of(cls, context: Context, times: Times | None) -> "Allowance":
        if times is None:
            return cls(())
        used = Counter(RuleCounter(context.card.id, context.path), "", times.per)
        with context.at("times"):
            _check_whose(context, times.per, times.per)
            keys = {"a_turn": times.a_turn, "a_game": times.a_game}
            return cls(
                tuple(
                    (evolve(used, each_turn=key == "a_turn"), context.number(key, most))
                    for key, most in keys.items()
                    if most is not None
                )
            )

    def fault(self, scope: Scope) -> str | None:
        for used, most in self.limits:
            if used.of(scope) >= most:
                often = "once" if most == 1 else phrases.amount(most, "time")
                return f"It comes only {often} in a {'turn' if used.each_turn else 'game'}."
        return None

    def use(self, scope: Scope) -> None:
        for used, _ in self.limits:
            used.set(scope, used.of(scope) + 1)


def _turn(state: State, power: str) -> int:
    """How many turns come before that power's in this round."""
    return state.round * len(state.board.turns) + state.board.turns.index(state.board.seat(power))


def _clock(state: State) -> int:
    """A number that rises with every phase, so that what lasts needs no step to end it."""
    return _turn(state, state.power) * len(TURN) + TURN.index(state.phase)


@frozen
class Lasting:
    """A name that is true from when an effect starts it until a stated moment."""

    stored: RuleCounter  # the time on the clock at which it ends

    def holds(self, state: State) -> bool:
        if state.battle and self._note in state.battle.notes:
            return True
        return (end := self.stored.of(state)) < 0 or _clock(state) < end

    @property
    def _note(self) -> str:
        return f"{self.stored.rule} {self.stored.name}"

    def start(self, scope: Scope, until: Until) -> None:
        state, powers = scope.state, len(scope.state.board.turns)
        now, own = _turn(state, state.power), _turn(state, scope.power)
        own += powers * (own <= now)
        turns = {
            Until.TURN_ENDS: now + 1,
            Until.ROUND_ENDS: (state.round + 1) * powers,
            Until.NEXT_TURN: own,
            Until.NEXT_TURN_ENDS: own + 1,
        }
        ends = {until: turn * len(TURN) for until, turn in turns.items()}
        ends |= {Until.PHASE_ENDS: _clock(state) + 1, Until.GAME_ENDS: -1}
        if until in ends:
            self.stored.set(state, ends[until])
        elif state.battle:
            state.battle = evolve(state.battle, notes=state.battle.notes | {self._note})

    def stop(self, state: State) -> None:
        self.stored.set(state, 0)
        if state.battle:
            state.battle = evolve(state.battle, notes=state.battle.notes - {self._note})

    def scores(self, state: State, viewer: Viewer) -> Iterator[Score]:
        if self.holds(state):
            yield Score(self.stored.name.replace("-", " "), met=True)


def lasting(context: Context, name: str) -> Lasting:
    return Lasting(RuleCounter(context.card.id, name))
