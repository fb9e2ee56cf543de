"""Tables that can never apply."""

import math

from axisgame.model import phrases
from axisgame.model.units import Domain
from axisgame.rules.checking.review import Doubts, Review
from axisgame.rules.language import counters
from axisgame.rules.language.expressions import (
    Amount,
    Condition,
    Range,
    Regions,
    Units,
    given,
)
from axisgame.rules.language.file import (
    BarTable,
    ChangeTable,
    Conditional,
    Effect,
    IncomeTable,
    OrderTable,
    Role,
    Timed,
    Times,
    in_play,
)
from axisgame.rules.language.moments import has_sides
from axisgame.rules.language.triggers import moments_of

_BOUNDS = ("at_least", "at_most", "exactly")


def empty_sets(review: Review) -> Doubts:
    rules, board = review.state.rules, review.state.board
    for key, units in review.every(Units):
        kinds = review.kinds(units)
        # Another rule may add a kind that has the trait, or the name with a question mark.
        settled = units.units or not units.trait
        if not kinds and settled and len(in_play(units.units, rules.kinds)) == len(units.units):
            yield key, " matches no kind of unit."
        elif kinds and kinds <= rules.in_domain[Domain.SEA] and units.where:
            if (area := review.regions(units.where)) and not any(map(board.is_sea, area)):
                yield key, " matches nothing: it looks for ships on land."
    for key, regions in review.every(Regions):
        if len(in_play(regions.regions, board.regions)) == len(regions.regions):
            if not review.regions(regions) or (regions.has and regions.has == regions.has_no):
                sea = " Nobody holds a sea zone." * bool(regions.held_by)
                yield key, f" matches no region: none passes all its keys.{sea}"
    for key, bar in review.every(BarTable):
        if bar.units and not in_play(bar.units, rules.kinds):
            off = phrases.listed((name[:-1] for name in bar.units), "or")
            text = f": this bars nothing while no rule adds {off}."
            yield f"{key}.units", f"{text} Did you mean to list that rule in needs?"


def zeros(review: Review) -> Doubts:
    counts: list[tuple[type[object], tuple[str, ...]]] = [
        (Times, ("a_turn", "a_game")),
        (Effect, ("times", "how_many")),
        (ChangeTable, ("how_many",)),
        (OrderTable, ("most",)),
    ]
    for kind, keys in counts:
        for key, table in review.every(kind):
            for name in keys:
                if (value := review.constant(getattr(table, name))) is not None and value < 1:
                    text = f" is {value}, so it never happens. For no limit, leave it out."
                    yield f"{key}.{name}", text
    for key, amount in review.every(Amount):
        if review.constant(amount.divided_by) == 0:
            yield f"{key}.divided_by", " is 0, which makes the whole amount 0."


def _span(review: Review, table: Condition) -> tuple[float, float]:
    """The least and the most that a condition's amount can be."""
    keys, name = [key for key in given(table) if key not in _BOUNDS], table.amount
    if keys == ["amount"] and isinstance(name, int):
        return name, name
    if keys == ["amount"] and isinstance(name, str) and name in review.rule.file.counters:
        counter = counters.declared(review.context(), name)
        return counter.least, counter.most
    if keys == ["territories"] and table.territories:
        return 0, len(review.regions(table.territories))
    if keys == ["dice"] and (dice := review.constant(table.dice)):
        return dice, 6 * dice
    return 0 if keys == ["count"] else -math.inf, math.inf


def bounds(review: Review) -> Doubts:
    spans: list[tuple[str, Condition | Range, tuple[float, float]]]
    spans = [(key, table, (1, math.inf)) for key, table in review.every(Range)]
    spans += [(key, table, _span(review, table)) for key, table in review.every(Condition)]
    for key, table, (least, most) in spans:
        at_least, at_most, exactly = (review.constant(getattr(table, name)) for name in _BOUNDS)
        low = max(each for each in (least, at_least, exactly) if each is not None)
        high = min(each for each in (most, at_most, exactly) if each is not None)
        if low > high:
            yield key, f" can never hold: it would be at least {low} and at most {high}."
    for key, condition in review.every(Condition):
        area = review.regions(condition.holds) if condition.holds else set()
        if condition.holds and condition.holds.regions and area < set(review.state.board.regions):
            for zone in sorted(filter(review.state.board.is_sea, area))[:1]:
                yield f"{key}.holds", f" can never hold: {zone} is a sea zone, which nobody holds."


def contradictions(review: Review) -> Doubts:
    tables: list[tuple[str, Conditional | IncomeTable]]
    tables = [*review.every(Conditional), *review.every(IncomeTable)]
    for key, table in tables:
        if table.if_ and table.if_ == table.unless:
            yield f"{key}.unless", " is the same as its if, so it never applies."
        if table.powers and set(table.powers) <= {"enemy", "ally"}:
            yield f"{key}.powers", ": no power is its own enemy or ally. Name powers or a side."
        powers, phase = review.powers(table.powers), getattr(table, "phase", ())
        phases = review.phases((phase,) if phase and isinstance(phase, str) else phase or ())
        in_turn = isinstance(table, IncomeTable) or (isinstance(table, OrderTable) and not table.on)
        for test in (table.if_, *table.if_.all) if table.if_ else ():
            for name in ("power", "turn_of")[: 1 + in_turn]:
                if powers.isdisjoint(review.powers(getattr(test, name))):
                    only = phrases.listed(table.powers)
                    yield f"{key}.if.{name}", f" can never hold, since this is only for {only}."
            if phases.isdisjoint(review.phases(test.phase)):
                yield f"{key}.if.phase", " can never hold in the phase that the table names."
    for key, timed in review.every(Timed):
        if timed.role != Role.ATTACKER and not any(
            map(has_sides, moments_of(review.context(), timed))
        ):
            yield f"{key}.role", " does nothing, since this does not come in a battle."


def orders(review: Review) -> Doubts:
    file = review.rule.file
    raised = {name for _, effect in review.every(Effect) for name in (*effect.set, *effect.add)}
    for key, order in review.every(OrderTable):
        for name in order.spend.keys() & file.counters:
            counter, cost = counters.declared(review.context(), name), order.spend[name]
            most = (counter.most if name in raised else counter.start) - counter.least
            if most < (1 if (fixed := review.constant(cost)) is None else fixed):
                yield (
                    f"{key}.spend.{name}",
                    f" can never be paid: there is at most {most} to spend.",
                )
