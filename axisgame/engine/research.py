"""Weapons development."""

from attrs import frozen

from axisgame.core.agenda import PATIENCE, Action
from axisgame.core.dice import Throw
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine.answers import ADD, CHART
from axisgame.engine.choices import chosen, offer
from axisgame.engine.operations import Play, RollStep, Step, pay, tell
from axisgame.engine.purchase import treasury_fault
from axisgame.engine.terms import Adjust, At, Forbid
from axisgame.model import names, phrases
from axisgame.model.actions import Choose, Research
from axisgame.model.decisions import Choice, Option
from axisgame.model.picks import MOST
from axisgame.model.ruleset import Chart
from axisgame.model.state import State


def still_to_win(state: State, chart: Chart) -> list[str]:
    return [name for name in chart.advances if name and name not in state.tech[state.power]]


def _terms(state: State, chart: Chart) -> Chart:
    """Researchers work for every chart, on the terms of the first."""
    return state.rules.charts[state.rules.first_chart] if state.rules.has_researchers else chart


def free_dice(state: State, chart: Chart) -> int:
    return Adjust.FREE_DICE.total(state, 0, state.power, name=_terms(state, chart).name)


def die_cost(state: State, chart: Chart) -> int:
    chart = _terms(state, chart)
    return max(1, Adjust.DIE_COST.total(state, chart.cost, state.power, name=chart.name))


def success(state: State, chart: Chart) -> int:
    chart = _terms(state, chart)
    return max(1, Adjust.SUCCESS.total(state, chart.success, state.power, name=chart.name))


def price_of(state: State, chart: Chart, dice: int) -> int:
    return die_cost(state, chart) * max(0, dice - free_dice(state, chart))


def researchers(state: State) -> int:
    return state.researchers.get(state.power, 0) * state.rules.has_researchers


def research_fault(state: State, chart: Chart, dice: int = 1) -> str | None:
    power, price = state.power, price_of(state, chart, dice)
    if fault := treasury_fault(state) or Forbid.RESEARCH.reason(state, power):
        return fault
    if f"research {_terms(state, chart).name}" in state.used:
        return "All research dice are bought before any is rolled, and this turn's are rolled."
    if not still_to_win(state, chart):
        return f"{power} already has every advance of {chart.title}."
    if dice < (not state.rules.has_researchers):
        return "Research takes at least one die."
    if dice + researchers(state) > MOST:
        return f"A power rolls at most {MOST} research dice."
    if price > state.cash[power]:
        return (
            f"{phrases.amount(dice, 'research die', 'research dice')} "
            f"would cost {phrases.ipcs(price)}, "
            f"and {power} has {state.cash[power]}."
        )
    return None


def is_played(state: State) -> bool:
    """Whether the power whose turn it is has research at all, be it affordable or not."""
    return bool(state.rules.charts) and not Forbid.RESEARCH.reason(state, state.power)


def open_charts(state: State) -> list[Chart]:
    return [chart for chart in state.rules.charts.values() if not research_fault(state, chart)]


def _unfinished(state: State) -> list[Chart]:
    return [chart for chart in state.rules.charts.values() if still_to_win(state, chart)]


def chart_of(state: State, order: Research) -> Chart:
    rules = state.rules
    if not rules.charts:
        raise Refusal("There is no research in this edition.")
    fitting = [chart for chart in rules.charts.values() if order.advance in chart.advances]
    fitting = _unfinished(state) if rules.has_researchers else fitting * bool(order.advance)
    return rules.charts[order.chart or next((chart.name for chart in fitting), rules.first_chart)]


def projects(state: State) -> list[Research]:
    """An order for each thing on which dice can be spent, less their number."""
    if state.rules.has_researchers:
        return [Research(0)]
    return [
        Research(0, chart.name, advance)
        for chart in state.rules.charts.values()
        for advance in (still_to_win(state, chart) if chart.named else []) or [""]
    ]


def _aim_fault(state: State, chart: Chart, advance: str) -> str | None:
    left = still_to_win(state, chart)
    if not chart.named or state.rules.has_researchers:
        return f"No advance is named on {chart.title}: the dice pick it." if advance else None
    if advance in left:
        return None
    had = f"{state.power} has that already. " * state.knows(state.power, advance)
    return f"{had}Name the advance to be researched, as in: research 2 {left[0]}"


def research(play: Play, order: Research) -> None:
    state, chart = play.state, chart_of(play.state, order)
    refuse_if(research_fault(state, chart, order.dice) or _aim_fault(state, chart, order.advance))
    state.used |= {f"research {_terms(state, chart).name}"}
    price, hiring = price_of(state, chart, order.dice), state.rules.has_researchers
    dice = phrases.amount(order.dice, "research die", "research dice")
    dice = phrases.amount(order.dice, "researcher") if hiring else dice
    free = f", {min(n, order.dice)} of them free" if (n := free_dice(state, chart)) else ""
    text = f"pays {phrases.ipcs(price)} for {dice}{free}" if price else f"takes {dice} free"
    if order.dice:
        pay(play, state.power, price, f"{state.power} {text}.")
    if hiring:
        _employ(state, researchers(state) + order.dice)
        play.next(RollResearchers(order.chart))
    elif order.advance:
        play.next(RollForAdvance(order.advance, chart.number(order.advance), order.dice))
    else:
        play.next(RollResearch(chart.name, order.dice))


def _employ(state: State, count: int) -> None:
    state.researchers = {p: n for p, n in {**state.researchers, state.power: count}.items() if n}


def unrolled(state: State) -> int:
    """The researchers who have yet to roll in this turn, and can."""
    held = researchers(state)
    return held and held * (not research_fault(state, chart_of(state, Research(0)), 0))


def finish(play: Play) -> None:
    if unrolled(play.state):
        research(play, Research(0))


def warnings(state: State) -> list[str]:
    unused = any(free_dice(state, chart) for chart in open_charts(state))
    return [f"{state.power} has not rolled its free research die."] * unused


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
        _conclude(play, throws[0], *[ChooseDice(self.chart)] * throws[0].hits)


def _conclude(play: Play, throw: Throw, *prizes: Step) -> None:
    if not throw.hits:
        tell(play, EventKind.NOTE, "No breakthrough.", play.state.power)
    play.next(*prizes, *At.RESEARCH.steps(play.state, dice=throw.count, hits=throw.hits))


@frozen
class RollForAdvance(RollStep):
    tag = "roll-for-advance"
    advance: str
    number: int
    dice: int

    def throws(self, state: State) -> tuple[Throw, ...]:
        title = state.rules.advances[self.advance].title
        return (Throw(state.power, self.dice, title, self.number, harmless=True, exactly=True),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        if throws[0].hits:
            grant(play, play.state.power, self.advance)
        _conclude(play, throws[0])


@frozen
class RollResearchers(RollStep):
    tag = "roll-researchers"
    chart: str = ""  # if the order has picked one already

    def throws(self, state: State) -> tuple[Throw, ...]:
        held = researchers(state)
        return RollResearch(state.rules.first_chart, held).throws(state) if held else ()

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        for throw in throws:
            if throw.hits:
                _employ(play.state, 0)
            prize = ChooseDice(self.chart) if self.chart else ChooseChart()
            _conclude(play, throw, *[prize] * bool(throw.hits))


@frozen
class ChooseChart(Step):
    tag = "choose-chart"

    def ask(self, state: State) -> Choice | None:
        options = [
            Option(CHART.verb, f"{chart.title}: {', '.join(titles)}", name=str(number))
            for number, chart in enumerate(state.rules.charts.values(), start=1)
            if (titles := [state.rules.advances[a].title for a in still_to_win(state, chart)])
        ]
        prompt = f"{state.power} has a breakthrough, and chooses a chart."
        return offer(state.power, prompt, *options) if options else None

    def answer(self, play: Play, action: Action) -> None:
        assert isinstance(action, Choose)
        state = play.state
        charts = {str(number): name for number, name in enumerate(state.rules.charts, start=1)}
        aliases = {number: (name,) for number, name in charts.items()}
        chart = state.rules.charts[charts[names.find(action.name, aliases, "chart")]]
        if not still_to_win(state, chart):
            raise Refusal(f"{state.power} already has every advance of {chart.title}.")
        play.next(ChooseDice(chart.name))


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
