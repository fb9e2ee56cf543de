"""When a rule matters, worked out from the terms that it uses and from its tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from axisgame.core.events import EventKind
from axisgame.core.terms import Term, Touches
from axisgame.engine.combat.missions import Mission
from axisgame.engine.placement import DELIVERY, FEE
from axisgame.engine.production import LINES
from axisgame.engine.rule_orders import RuleOrder
from axisgame.engine.terms import PURCHASE_NOTES, SET_UP, STRIKE, Adjust, At, Forbid, Permit
from axisgame.model import names
from axisgame.model.state import (
    COMBAT,
    COMBAT_MOVE,
    NONCOMBAT_MOVE,
    PLACEMENT,
    PURCHASE,
    RESEARCH,
    TURN,
    State,
)
from axisgame.model.units import Stat, Trait
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.language.actions import FORBIDDEN
from axisgame.rules.language.file import Timed
from axisgame.rules.language.moments import MOMENTS
from axisgame.rules.selection import with_needs
from axisgame.sheet.in_play import InPlay

OPENING, ALWAYS, START, INCOME, VICTORY = "opening", "always", "start", "income", "victory"
TITLES = {
    OPENING: "Before the first turn",
    ALWAYS: "Throughout the game",
    START: "As a turn begins",
    RESEARCH: "Research",
    PURCHASE: "Purchase",
    COMBAT_MOVE: "Combat move",
    COMBAT: "Combat",
    NONCOMBAT_MOVE: "Non-combat move",
    PLACEMENT: "Placement",
    INCOME: "Income and the end of a turn",
    VICTORY: "Winning",
}
_MOVING = (Forbid.MOVE, Forbid.ENTER, Forbid.BOARD, Forbid.STACK, Permit.PASS, Permit.OVERFLY)
_MOVING_TOO = (Stat.MOVE, Stat.LIFT, EventKind.MOVED, Trait.PARACHUTES)
# Terms, numbers, traits and events. A term that touches battles need not be listed.
_MATTERS: dict[str, tuple[object, ...]] = {
    OPENING: (SET_UP,),
    START: (At.TURN_BEGINS,),
    RESEARCH: (
        *(Forbid.RESEARCH, At.RESEARCH, EventKind.ADVANCE),
        *(Adjust.DIE_COST, Adjust.SUCCESS, Adjust.FREE_DICE),
    ),
    PURCHASE: (
        *(Forbid.KIND, Forbid.BUY, Permit.GOVERN, Adjust.BILL, PURCHASE_NOTES),
        *(Stat.COST, EventKind.BOUGHT),
    ),
    COMBAT_MOVE: (
        *(*_MOVING, *_MOVING_TOO, Forbid.LAND, Trait.BLITZES, Trait.RAIDS),
        *(Permit.SECOND_MOVE, Permit.ESCORT, Permit.STAY_ABOARD),
    ),
    COMBAT: (
        *(Forbid.ATTACK, Forbid.ANNEX, Permit.ATTACK, Permit.KEEP, STRIKE),
        *(Adjust.RAID, Adjust.PLUNDER, EventKind.LOST, EventKind.CAPTURED, EventKind.SEIZED),
        *(Stat.ATTACK, Stat.DEFENCE, Stat.HITS, Stat.ATTACK_DICE, Stat.BOMBARD, Stat.FLAK),
        *(Stat.ROCKET_RANGE, Stat.SUPPORT, Trait.STRIKES_FIRST, Trait.HITS_SHIPS_ONLY),
        *(Trait.WITHDRAWS, Trait.RAZED, Trait.RAIDS_LIGHTLY, Trait.TAKEN_LAST, Trait.SUBMERGES),
        *(Trait.HUNTS, Trait.STAYS_DAMAGED, Trait.FIRES_ONCE, Trait.FIRES_AFLOAT),
        *(Trait.BOMBARDS_AT_WILL, Trait.SPLITS_LANDINGS),
    ),
    NONCOMBAT_MOVE: (
        *(*_MOVING, *_MOVING_TOO, Permit.AIRFIELD, Stat.DECK),
        *(Trait.LANDS_ON_CARRIERS, Trait.OWN_AIRCRAFT_ONLY),
    ),
    PLACEMENT: (
        *(Forbid.PLACE, Permit.PLACE, Permit.PLACE_ABOARD, Adjust.OUTPUT, LINES, FEE, DELIVERY),
        *(EventKind.PLACED, Trait.PRODUCES, Trait.BUILT_ON_SITE, Trait.TAKES_NEW_AIRCRAFT),
    ),
    INCOME: (
        *(Adjust.WORTH, Adjust.YIELD, Adjust.INCOME, Adjust.BONUS, Permit.GOVERN),
        *(At.BEFORE_INCOME, At.TURN_ENDS),
    ),
    VICTORY: (Forbid.WIN,),
}
# What a player must choose to do is easier to forget than what follows from it.
_CHOSEN = 3


def phases(rules: Sequence[InPlay], opening: State) -> dict[str, list[str]]:
    """By rule, those in which it matters, the chief first."""
    own = {rule.card.id: _own(rule, opening) for rule in rules}
    catalogue, found = Catalogue(opening.rules.in_force.values()), {}
    for rule, its_own in own.items():
        # One with no terms or tables is a switch, which the rules that it needs consult.
        needs = with_needs([rule], catalogue) if rule in opening.rules.in_force else set()
        needed = (own[need][:1] for need in sorted(needs))
        found[rule] = its_own or next(filter(None, needed), [ALWAYS])
    return found


def _own(rule: InPlay, opening: State) -> list[str]:
    votes = Counter([*_by_table(rule), *_by_term(rule)])
    if not votes and any(step.tag == rule.card.id for step in opening.agenda):
        return [OPENING]  # it asks a question before anyone has moved
    return sorted(filter(votes.get, TITLES), key=lambda phase: -votes[phase])


def _of(thing: object) -> list[str]:
    # By identity, since a number, a trait and an event may be equal as strings.
    found = [phase for phase, things in _MATTERS.items() if any(thing is t for t in things)]
    return found or [COMBAT] * (isinstance(thing, Term) and Touches.BATTLE in thing.touches)


def _by_term(rule: InPlay) -> Iterator[str]:
    """Triggers and bans are left to their tables, which say more than their terms do."""
    coded = {term for term, _ in rule.rule.clauses}
    for term, clauses in rule.rules.clauses.items():
        calls: list[Any] = [c.call for c in clauses if c.rule == rule.card.id]
        if calls and (term in coded or not (isinstance(term, At) or term is Forbid.MOVE)):
            yield from _of(term)
        for call in calls:
            if isinstance(call, RuleOrder) and call.phases:
                yield from [*call.phases, *call.phases[-1:] * (_CHOSEN - 1)]
            elif isinstance(call, Mission):
                yield from [COMBAT_MOVE] * _CHOSEN + [COMBAT]


def _by_table(rule: InPlay) -> Iterator[str]:
    file = rule.file
    changes = (c for c in rule.rules.changes if c.rule == rule.card.id and not c.effect)
    yield from {p for c in changes for p in ([c.phase] if c.phase else _of(c.stat))}
    for kind in (kind for kind in rule.rules.kinds.values() if kind.rule == rule.card.id):
        yield from [PURCHASE] * _CHOSEN + [COMBAT] * bool(kind.attack or kind.defence)
    for trigger in file.triggers:
        yield from _timed(trigger)
    for question in (order for order in file.orders.values() if order.on):
        yield from _timed(question) * _CHOSEN
    for ban in file.forbid:
        for name in (names.one_of(each, FORBIDDEN, "action") for each in ban.action):
            if FORBIDDEN[name].term is Forbid.MOVE:
                yield from _of(Forbid.MOVE) if name == "move" else [COMBAT_MOVE]
    for refit in file.refits:
        yield from (p for trait in refit.add_traits | refit.drop_traits for p in _of(trait))
        yield from _of(Forbid.BOARD) * bool(refit.bulk or refit.holds)
    yield from [RESEARCH] * (2 * _CHOSEN if file.charts else bool(file.advances))
    yield from [OPENING] * _CHOSEN * bool(file.map or file.turn_order or file.borders)
    yield from [VICTORY] * _CHOSEN * bool(file.victory)
    yield from [COMBAT] * bool(file.retreats or file.reinforcements or file.interceptions)
    yield from [COMBAT_MOVE] * (file.neutral_fee is not None)


def _timed(table: Timed) -> list[str]:
    if table.phase:
        return [names.one_of(name, TURN, "phase") for name in table.phase]
    moments = (MOMENTS[names.one_of(name, MOMENTS, "moment")] for name in table.on)
    return [phase for moment in moments for phase in _of(moment.source) or [ALWAYS]]
