"""All the tables of one rule file, as the engine consults them."""

from typing import Any

from attrs import evolve, frozen

from axisgame.core.refusal import Refusal
from axisgame.core.terms import Term
from axisgame.engine.answers import ADD
from axisgame.engine.terms import FIGURES, ORDER, SCORES, SET_UP
from axisgame.model.cards import EventCard
from axisgame.model.ruleset import Change
from axisgame.rules.language import (
    counters,
    damage,
    dice,
    goals,
    interception,
    missions,
    orders,
    reinforcements,
    restrictions,
    retreats,
    setup,
    triggers,
)
from axisgame.rules.language.changes import Changes, gathered
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.effects import Effects
from axisgame.rules.language.event_cards import event_card
from axisgame.rules.language.expressions import Regions, Units
from axisgame.rules.language.file import ForbidTable, Per
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.steps import PROGRAMS, Programs


@frozen
class Compiled:
    changes: list[Change]
    events: dict[str, EventCard]
    clauses: list[tuple[Term[Any], Any]]
    reads_board: bool
    steady_round: int


def compile_file(context: Context, credit_advance: bool = False) -> Compiled:
    file, changes, effects = context.file, Changes(context), Effects(context)
    events = {name: event_card(context, name, table) for name, table in file.events.items()}
    clauses = [*gathered(_changes(changes, "" if credit_advance else context.card.title))]
    clauses += [*_names(context), *_restrictions(context), *_effects(effects)]
    clauses += _procedures(effects)
    if file.setup:
        clauses.append((SET_UP, setup.set_up(context, file.setup)))
    if file.borders:
        clauses.append((FIGURES, setup.border_notes(context, file.borders)))
    if effects.programs:
        clauses.append((PROGRAMS, Programs(effects.programs)))
    return Compiled(changes.made, events, clauses, "board" in context.reads, context.steady_round)


def _changes(changes: Changes, title: str) -> Clauses:
    context = changes.context
    for key, table in context.tables("changes", context.file.changes):
        with context.at(key):
            yield from changes.clauses(table, title)
    for name, event in context.file.events.items():
        for key, table in context.tables(f"events.{name}.changes", event.changes):
            with context.at(key):
                powers = table.powers or event.powers or (event.side,)
                yield from changes.clauses(evolve(table, powers=powers), event.title, name)


def _names(context: Context) -> Clauses:
    """What the file names is checked even if it is never used, and what it keeps is shown."""
    for name in context.file.regions:
        with context.at(gives=["here", "route", "other", "these", "unit", "number", "battle"]):
            Queries(context).regions("", Regions((name,)))
    for name, table in context.file.counters.items():
        with context.at(f"counters.{name}"):
            context.check_name(name.replace("_", "-"))
            if name in context.settings:
                raise Refusal("a parameter has that name.")
            counter = counters.declared(context, name)
        if not table.hidden:
            yield (
                (FIGURES, counter.figures) if table.per is Per.REGION else (SCORES, counter.scores)
            )
    for name in sorted(context.lasting):
        yield SCORES, counters.lasting(context, name).scores


def _restrictions(context: Context) -> Clauses:
    file = context.file
    bans = list(context.tables("forbid", file.forbid))
    for key, bar in context.tables("barred", file.barred):
        with context.at(f"{key}.regions"):
            if not (regions := context.named_regions(bar.regions)):
                raise Refusal("name at least one region.")
        units = Units(bar.units) if bar.units else None
        table = ForbidTable(
            action=("enter",), powers=bar.powers, units=units, where=Regions(regions)
        )
        bans.append((key, table))
    for key, ban in context.tables("not_for_sale", file.not_for_sale):
        if ban.units:
            bans.append(
                (key, ForbidTable(action=("buy",), powers=ban.powers, units=Units(ban.units)))
            )
    for key, table in bans:
        with context.at(key):
            yield from restrictions.forbid(context, table)
    for key, permit in context.tables("permit", file.permit):
        with context.at(key):
            yield from restrictions.permit(context, permit)
    yield from restrictions.limits(context, file.limits)


def _procedures(effects: Effects) -> Clauses:
    context, file = effects.context, effects.context.file
    if any(chart.get("dice") for chart in file.charts.values()):
        yield ORDER, ADD
    if file.damage:
        with context.at("damage"):
            yield from damage.damage(context, file.damage)
    if file.dice:
        context.steady_round = max(context.steady_round, dice.steady_round(file.dice))
        yield from dice.dice(file.dice)
    for verb, mission in file.missions.items():
        with context.at(f"missions.{verb}"):
            yield from missions.mission(effects, verb, mission)
    if file.interceptions:
        yield from interception.interceptions(context, file.interceptions)
    for verb, retreat in file.retreats.items():
        with context.at(f"retreats.{verb}"):
            yield from retreats.retreat(context, verb, retreat)
    if file.reinforcements:
        with context.at("reinforcements"):
            yield from reinforcements.reinforcements(context, file.reinforcements)


def _effects(effects: Effects) -> Clauses:
    context, file = effects.context, effects.context.file
    for key, income in context.tables("income", file.income):
        with context.at(key):
            yield from goals.income(context, income)
    for key, trigger in context.tables("triggers", file.triggers):
        with context.at(key):
            yield from triggers.trigger(effects, trigger)
    for verb, order in file.orders.items():
        with context.at(f"orders.{verb}"):
            yield from orders.order(effects, verb, order)
    for key, victory in context.tables("victory", file.victory):
        with context.at(key):
            yield from goals.victory(effects, victory)
