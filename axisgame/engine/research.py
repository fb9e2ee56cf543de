"""Weapons development."""

from attrs import frozen

from axisgame.core.agenda import PATIENCE, Action
from axisgame.core.dice import Throw
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine.answers import ADD
from axisgame.engine.choices import chosen, offer
from axisgame.engine.operations import Play, RollStep, Step, pay, tell
from axisgame.engine.purchase import treasury_fault
from axisgame.engine.terms import Adjust, At, Forbid
from axisgame.model import phrases
from axisgame.model.actions import Research
from axisgame.model.decisions import Choice, Option
from axisgame.model.ruleset import Chart
from axisgame.model.state import State


def still_to_win(state: State, chart: Chart) -> list[str]:
    return [name for name in chart.advances if name and name not in state.tech[state.power]]


def free_dice(state: State, chart: Chart) -> int:
    return Adjust.FREE_DICE.total(state, 0, state.power, name=chart.name)


def die_cost(state: State, chart: Chart) -> int:
    return max(1, Adjust.DIE_COST.total(state, chart.cost, state.power, name=chart.name))


def success(state: State, chart: Chart) -> int:
    return max(1, Adjust.SUCCESS.total(state, chart.success, state.power, name=chart.name))


def price_of(state: State, chart: Chart, dice: int) -> int:
    return die_cost(state, chart) * max(0, dice - free_dice(state, chart))


def research_fault(state: State, chart: Chart, dice: int = 1) -> str | None:
    power, price = state.power, price_of(state, chart, dice)
    if fault := treasury_fault(state) or Forbid.RESEARCH.reason(state, power):
        return fault
    if f"research {chart.name}" in state.used:
        return "All research dice are bought before any is rolled, and this turn's are rolled."
    if not still_to_win(state, chart):
        return f"{power} already has every advance of {chart.title}."
    if dice < 1:
        return "Research takes at least one die."
    if price > state.cash[power]:
        return (
            f"{phrases.amount(dice, 'research die', 'research dice')} "
            f"would cost {phrases.ipcs(price)}, "
            f"and {power} has {state.cash[power]}."
        )
    return None


def open_charts(state: State) -> list[Chart]:
    return [chart for chart in state.rules.charts.values() if not research_fault(state, chart)]


def research(play: Play, order: Research) -> None:
    state = play.state
    chart = state.rules.charts[order.chart or next(iter(state.rules.charts))]
    refuse_if(research_fault(state, chart, order.dice))
    state.used |= {f"research {chart.name}"}
    price = price_of(state, chart, order.dice)
    dice = phrases.amount(order.dice, "research die", "research dice")
    free = f", {min(n, order.dice)} of them free" if (n := free_dice(state, chart)) else ""
    text = f"pays {phrases.ipcs(price)} for {dice}{free}" if price else f"takes {dice} free"
    pay(play, state.power, price, f"{state.power} {text}.")
    play.next(RollResearch(chart.name, order.dice))


def warnings(state: State) -> list[str]:
    unrolled = any(free_dice(state, chart) for chart in open_charts(state))
    return [f"{state.power} has not rolled its free research die."] * unrolled


def grant(play: Play, power: str, name: str, verb: str = "develops") -> None:
    play.state.tech[power] += (name,)
    advance = play.state.rules.advances[name]
    text = f"{power} {verb} {advance.title}: {advance.text}"
    play.tell(Event(EventKind.ADVANCE, text, power, advance=name))


@frozen
class RollResearch(RollStep):
    tag = "roll-research"
    chart: str
    dice: int

    def throws(self, state: State) -> tuple[Throw, ...]:
        need = success(state, state.rules.charts[self.chart])
        return (Throw(state.power, self.dice, "research", need, or_more=True, harmless=True),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        if not throws[0].hits:
            tell(play, EventKind.NOTE, "No breakthrough.", play.state.power)
        after = At.RESEARCH.steps(play.state, dice=self.dice, hits=throws[0].hits)
        play.next(*[ChooseDice(self.chart)] * throws[0].hits, *after)


@frozen
class ChooseDice(Step):
    tag = "choose-dice"
    chart: str
    rerolls: int = 0

    def ask(self, state: State) -> Choice | None:
        chart = state.rules.charts[self.chart]
        options, left = [], still_to_win(state, chart)
        for dice in chart.dice:
            if prizes := [name for name in chart.reached_by(dice) if name in left]:
                titles = ", ".join(state.rules.advances[name].title for name in prizes)
                label = f"{phrases.amount(dice, 'die', 'dice')}: {titles}"
                options.append(Option(ADD.verb, label, name=str(dice)))
        prompt = f"{state.power} has a breakthrough, and chooses how many dice to add up for it."
        return offer(state.power, prompt, *options) if options else None

    def run(self, play: Play) -> None:
        play.next(RollAdvance(self.chart, self.rerolls))

    def answer(self, play: Play, action: Action) -> None:
        option = chosen(self.ask(play.state), action, "")
        play.next(RollAdvance(self.chart, self.rerolls, int(option.name)))


@frozen
class RollAdvance(RollStep):
    tag = "roll-advance"
    chart: str
    rerolls: int = 0
    dice: int = 1

    def throws(self, state: State) -> tuple[Throw, ...]:
        chart = state.rules.charts[self.chart]
        if chart.in_order or not still_to_win(state, chart):
            return ()
        sides = 6 if chart.dice else len(chart.advances)
        return (Throw(state.power, self.dice, "breakthrough", sides=sides),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, chart = play.state, play.state.rules.charts[self.chart]
        if not throws:
            for name in still_to_win(state, chart)[:1]:
                grant(play, state.power, name)
            return
        total = sum(throws[0].faces)
        name = chart.reached_by(self.dice)[total - self.dice]
        if name and name not in state.tech[state.power]:
            grant(play, state.power, name)
        elif self.rerolls > PATIENCE and play.dice.repeats(state.power):
            raise Refusal(f"The scripted dice keep rolling {total}, which wins nothing new.")
        else:
            why = f"has {state.rules.advances[name].title} already" if name else "finds nothing"
            tell(play, EventKind.NOTE, f"{state.power} {why}, and rolls again.")
            play.next(ChooseDice(self.chart, self.rerolls + 1))
