from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    FIGURES,
    SURVEYS,
    Adjust,
    Amount,
    At,
    EventKind,
    Figure,
    Occasion,
    Play,
    Rule,
    Spot,
    State,
    Step,
    Survey,
    Viewer,
    control,
    phrases,
    tell,
)
from axisgame.rules.experimental import supply, tolls

rule = Rule.beside(__file__)


@rule.on(Adjust.INCOME)
def unsupplied(state: State, amount: Amount) -> int:
    """Until the tolls are settled, those that gain are taken to be paid."""
    plan = tolls.best_plan(state, amount.power)
    return -control.worth(state, plan.cut_off) - plan.cost


@rule.on(At.BEFORE_INCOME)
def before_income(state: State, at: Occasion) -> Iterator[Step]:
    yield NameTheCutOff()


@frozen
class NameTheCutOff(Step):
    tag = "experimental.cut-off"

    def run(self, play: Play) -> None:
        state = play.state
        if control.governs(state, state.power):
            beyond = tolls.best_plan(state, state.power).cut_off
            if lost := sorted(name for name in beyond if control.worth(state, (name,))):
                text = rule.card.says(f"{state.power} has no line to {phrases.listed(lost)}.")
                tell(play, EventKind.WARNING, text, state.power)


@rule.on(FIGURES)
def cut_off(state: State, viewer: Viewer) -> Iterator[Figure]:
    for power in state.board.powers:
        plan = tolls.best_plan(state, power)
        for name in sorted(plan.cut_off):
            yield Figure(name, "cut_off", 1, "cut off", f"cut off from {power}'s supply")
        for name in sorted(plan.reopened):
            yield Figure(name, "behind_toll", 1, "tolled", "supplied only by paying a toll")


@rule.on(SURVEYS)
def survey(state: State, viewer: Viewer) -> Iterator[Survey]:
    power = state.power
    bases, plan = supply.bases(state, power), tolls.best_plan(state, power)
    lines, spots = supply.lines_from(state, bases), []
    for name in sorted(name for name, owner in state.owners.items() if owner == power):
        worth = f"Worth {control.worth(state, (name,))}."
        if (line := lines.get(name)) is None:
            spots.append(Spot(name, "cut off", f"{worth} No line reaches it.", good=False))
        elif line.tolls:
            due = phrases.listed(f"{toll} in {zone}" for zone, toll in line.tolls)
            pays = name in plan.reopened
            text = f"{worth} The cheapest line pays {due}{', more than it gains' * (not pays)}."
            spots.append(
                Spot(
                    name,
                    f"{'cut off: ' * (not pays)}toll {line.cost}",
                    text,
                    line.route,
                    None if pays else False,
                )
            )
        else:
            spots.append(Spot(name, "", f"{worth} In supply.", line.route))
    spots.sort(key=lambda spot: (spot.good is True, spot.good is None))
    income = f"Income {control.income(state, power)} of {control.holdings(state, power)}"
    after = f", after {plan.cost} in tolls" * bool(plan.cost)
    where = (
        f"Lines run to {phrases.listed(bases, 'or')}." if bases else "There is no base to run to."
    )
    yield Survey("Supply lines", f"{where} {income}{after}.", tuple(spots))
