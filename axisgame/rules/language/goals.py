"""`[[income]]` and `[[victory]]`: what a power is paid for, and what wins the game."""

from collections.abc import Iterator

import attrs

from axisgame.core.refusal import Refusal
from axisgame.engine.terms import SCORES, Adjust, Amount, Viewer
from axisgame.model import names, phrases
from axisgame.model.displays import Score
from axisgame.model.state import State
from axisgame.rules.language import english, expressions
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.effects import Effects
from axisgame.rules.language.file import Effect, IncomeTable, TriggerTable, VictoryTable
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope
from axisgame.rules.language.triggers import trigger


def income(context: Context, table: IncomeTable) -> Clauses:
    queries = Queries(context)
    with context.at("powers"):
        named = context.named_powers(table.powers, optional=True) or context.board.powers
        powers = [power for power in named if power in context.board.powers]
    with context.at("holding"):
        places = context.named_regions(table.holding or ())
        if table.holding == ():
            raise Refusal("name at least one region.")
        if zones := sorted(filter(context.board.is_sea, places)):
            raise Refusal(f"{zones[0]} is a sea zone, which nobody holds.")
    amount, holds = queries.amount("amount", table.amount), queries.conditions(table)

    title = phrases.flowed(table.title)[:40]
    terms = f"It {english.earning(table)}." if title else ""

    def bonus(state: State, asked: Amount) -> int:
        if asked.power not in powers or not holds(scope := Scope(state, asked.power)):
            return 0
        held = sum(state.owners.get(place) == asked.power for place in places)
        return amount(scope) * (held if table.each else held == len(places))

    def scores(state: State, viewer: Viewer) -> Iterator[Score]:
        for power in powers:
            earned = bonus(state, Amount(0, power))
            yield Score(title, power, earned, met=bool(earned), pays=True, terms=terms)

    yield Adjust.BONUS, bonus
    if table.title:
        yield SCORES, scores


def victory(effects: Effects, table: VictoryTable) -> Clauses:
    context, queries = effects.context, Queries(effects.context)
    with context.at("side"):
        side = names.one_of(table.side, context.board.sides, "side")
    power, goal = context.named_powers((side,))[0], table.if_
    with context.at(rolls=False):
        holds = queries.condition("if", goal)
    moment = "any turn ends" if table.every_turn else "round ends"
    yield from trigger(
        effects, TriggerTable(on=(moment,), powers=(power,), if_=goal, then=(Effect(win=True),))
    )
    title = phrases.flowed(table.title)[:40] or context.card.title
    counted = {f.name: getattr(goal, f.name) for f in attrs.fields(expressions.Amount)}
    amount = goal.at_least and queries.amount("if", expressions.Amount(**counted))
    needed = goal.at_least and queries.amount("if.at_least", goal.at_least)

    def scores(state: State, viewer: Viewer) -> Iterator[Score]:
        scope = Scope(state, power)
        now, most = (amount(scope), needed(scope)) if amount and needed else (None, None)
        yield Score(title, side, now, most, holds(scope), wins=True)

    yield SCORES, scores
