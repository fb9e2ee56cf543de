from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    FIGURES,
    ORDER,
    Action,
    Answer,
    At,
    Choice,
    Figure,
    Occasion,
    Option,
    Play,
    Rule,
    State,
    Step,
    Viewer,
    chosen,
    control,
    pay,
    phrases,
)
from axisgame.rules.experimental import supply, tolls

rule = Rule.beside(__file__)
OWED = "toll owed "

rule.on(ORDER)(Answer("pay", "before income, when a toll would open a supply line"))
rule.on(ORDER)(Answer("forgo", "before income, when a toll would open a supply line"))


@rule.on(At.BEFORE_INCOME)
def before_income(state: State, at: Occasion) -> Iterator[Step]:
    if control.governs(state, state.power):
        yield OfferTolls()


@rule.on(At.TURN_ENDS)
def after_income(state: State, at: Occasion) -> Iterator[Step]:
    yield PayTolls()


@frozen
class OfferTolls(Step):
    tag = "experimental.offer-tolls"

    def ask(self, state: State) -> Choice | None:
        if not (plan := tolls.best_plan(state, state.power)).tolls:
            return None
        gain, places = control.worth(state, plan.reopened), sorted(plan.reopened)
        due = phrases.listed(f"{toll} in {zone}" for zone, toll in plan.tolls)
        line = supply.line_to(state, max(places, key=lambda name: control.worth(state, (name,))))
        options = (
            Option("pay", f"Pay {plan.cost} and collect {gain}", route=line.route if line else ()),
            Option("forgo", f"Pay nothing, and go without the {gain}"),
        )
        shown = phrases.listed(places) if len(places) < 5 else f"{len(places)} territories"
        prompt = f"Enemy ships cut {state.power} off from {shown}. The cheapest way pays {due}."
        return Choice(state.power, prompt, options[0].action, options, tuple(places))

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        if chosen(self.ask(state), action, "").verb == "pay":
            for zone, toll in tolls.best_plan(state, state.power).tolls:
                state.used |= {supply.paid_mark(zone)}
                state.add_count(OWED + zone, toll)
        state.used |= {tolls.SETTLED}


@frozen
class PayTolls(Step):
    tag = "experimental.pay-tolls"

    def run(self, play: Play) -> None:
        state = play.state
        for key, toll in state.counts.items():
            if key.startswith(OWED):
                zone, toll = key.removeprefix(OWED), min(toll, state.cash[state.power])
                text = f"{state.power} pays {phrases.ipcs(toll)} for passage through {zone}."
                pay(play, state.power, toll, text, zone)


@rule.on(FIGURES)
def prices(state: State, viewer: Viewer) -> Iterator[Figure]:
    for zone, toll in supply.Network.of(state, state.power).tolls.items():
        yield Figure(
            zone, "toll", toll, f"toll {toll}", f"a toll of {toll} on {state.power}'s supply"
        )
