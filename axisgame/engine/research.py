"""Weapons development."""

from attrs import evolve, frozen

from axisgame.core.agenda import PATIENCE
from axisgame.core.dice import Throw
from axisgame.core.events import Happening
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import hooks
from axisgame.engine.play import Play, RollStep, pay, tell
from axisgame.engine.purchase import treasury_fault
from axisgame.model import words
from axisgame.model.actions import Research
from axisgame.model.ruleset import Chart
from axisgame.model.state import State


def still_to_win(state: State, chart: Chart) -> list[str]:
    return [name for name in chart.advances if name not in state.tech[state.power]]


def research_fault(state: State, chart: Chart, dice: int = 1) -> str | None:
    power, price = state.power, chart.cost * dice
    if fault := treasury_fault(state) or hooks.veto(state, hooks.VETO_RESEARCH, state, chart):
        return fault
    if f"research {chart.name}" in state.used:
        return "All research dice are bought before any is rolled, and this turn's are rolled."
    if not still_to_win(state, chart):
        return f"{power} already has every advance of {chart.title}."
    if dice < 1:
        return "Research takes at least one die."
    if price > state.cash[power]:
        return (
            f"{words.amount(dice, 'research die', 'research dice')} would cost {price} IPCs, "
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
    price = chart.cost * order.dice
    dice = words.amount(order.dice, "research die", "research dice")
    pay(play, state.power, price, f"{state.power} pays {price} IPCs for {dice}.")
    play.next(RollResearch(chart.name, order.dice))


def grant(play: Play, power: str, name: str, verb: str = "develops") -> None:
    play.state.tech[power] += (name,)
    advance = play.state.rules.advances[name]
    tell(play, Happening.ADVANCE, f"{power} {verb} {advance.title}: {advance.text}", power)


@frozen
class RollResearch(RollStep):
    tag = "roll-research"
    chart: str
    dice: int

    def throws(self, state: State) -> tuple[Throw, ...]:
        need = state.rules.charts[self.chart].success
        return (Throw(state.power, self.dice, "research", need, or_more=True),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        if not throws[0].hits:
            tell(play, Happening.NOTE, "No breakthrough.", play.state.power)
        play.next(*[RollAdvance(self.chart)] * throws[0].hits)


@frozen
class RollAdvance(RollStep):
    tag = "roll-advance"
    chart: str
    rerolls: int = 0

    def throws(self, state: State) -> tuple[Throw, ...]:
        chart = state.rules.charts[self.chart]
        if chart.in_order or not still_to_win(state, chart):
            return ()
        return (Throw(state.power, 1, "breakthrough", sides=len(chart.advances)),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state = play.state
        if not throws:
            for name in still_to_win(state, state.rules.charts[self.chart])[:1]:
                grant(play, state.power, name)
            return
        name = state.rules.charts[self.chart].advances[throws[0].faces[0] - 1]
        if name not in state.tech[state.power]:
            grant(play, state.power, name)
        elif self.rerolls > PATIENCE and play.dice.repeats(state.power):
            raise Refusal(f"The scripted dice keep rolling {name}, which {state.power} has.")
        else:
            title = state.rules.advances[name].title
            tell(play, Happening.NOTE, f"{state.power} has {title} already, and rolls again.")
            play.next(evolve(self, rerolls=self.rerolls + 1))
