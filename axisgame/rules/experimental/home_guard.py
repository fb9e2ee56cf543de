from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    FIGURES,
    ORDER,
    Action,
    Answer,
    At,
    Attempt,
    Choice,
    EventKind,
    Figure,
    Occasion,
    Option,
    Permit,
    Play,
    Rule,
    State,
    Step,
    Viewer,
    chosen,
    control,
    offer,
    phrases,
    tell,
)

rule = Rule.beside(__file__)
POWER, GUARDS = "UK", 2
SEAT = rule.counter("capital")

rule.on(ORDER)(Answer("capital", f"on the {POWER}'s turn, once its capital has fallen"))


def second_capital(state: State, power: str) -> str:
    if power != POWER or control.holds_capital(state, power):
        return ""
    return next((name for name in SEAT.by_key(state) if state.owners.get(name) == power), "")


@rule.on(Permit.GOVERN)
def fights_on(state: State, attempt: Attempt) -> bool:
    return attempt.who == POWER


@rule.on(At.TURN_BEGINS)
def at_the_start(state: State, at: Occasion) -> Iterator[Step]:
    if state.power == POWER:
        yield from (Rise(), NameCapital())


@rule.on(At.BEFORE_INCOME)
def before_income(state: State, at: Occasion) -> Iterator[Step]:
    if state.power == POWER:
        yield NameCapital()


@frozen
class Rise(Step):
    tag = "experimental.home-guard"

    def run(self, play: Play) -> None:
        state, home = play.state, play.state.board.powers[POWER].capital
        if control.holds_capital(state, POWER):
            state.memory.pop(rule.id, None)
        elif home in state.owners:
            guards = [state.new_unit("partisan", POWER) for _ in range(GUARDS)]
            state.put(home, guards)
            text = f"The Home Guard rises in {home}: {phrases.force(state.rules, guards)}."
            tell(play, EventKind.PLACED, text, POWER, home, guards)


@frozen
class NameCapital(Step):
    tag = "experimental.name-capital"

    def ask(self, state: State) -> Choice | None:
        if control.holds_capital(state, POWER) or second_capital(state, POWER):
            return None
        held = sorted(name for name, owner in state.owners.items() if owner == POWER)
        held.sort(key=lambda n: (not control.complex_in(state, n), -control.worth(state, (n,))))
        options = [Option("capital", name, name) for name in held]
        prompt = f"{POWER} has lost its capital, and names a second one for its supply lines."
        return offer(POWER, prompt, *options) if options else None

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        why = rule.card.says(f"The second capital is a territory that {POWER} holds.")
        seat = chosen(self.ask(state), action, why).region
        state.memory[rule.id] = {SEAT.stored_as(seat): 1}
        tell(play, EventKind.NOTE, f"{POWER} makes {seat} its second capital.", POWER, seat)


@rule.on(FIGURES)
def seat_of_government(state: State, viewer: Viewer) -> Iterator[Figure]:
    if rule.id in state.memory and (seat := second_capital(state, POWER)):
        yield Figure(seat, "second_capital", 1, "2nd capital", f"the second capital of {POWER}")
