"""What a rule in Python is written with, in a plug-in or in one of the game's packs.

docs/plug-ins.md says what each name is for.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Targets, Throw
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.side_game import SideOrder
from axisgame.core.terms import Term
from axisgame.engine.answers import CAPTOR, INTERCEPT, Answer
from axisgame.engine.choices import chosen, offer
from axisgame.engine.combat.aim import AIM, Shot, without_first_strike
from axisgame.engine.combat.assault import call_off
from axisgame.engine.combat.battles import DropLapsed, attack_fault
from axisgame.engine.combat.casualties import Hits, TakeHits, has_standing_order
from axisgame.engine.combat.missions import (
    Mission,
    Raid,
    complex_fault,
    flying,
    is_escort,
    missions,
)
from axisgame.engine.combat.rockets import ROCKET, possible_rockets, rocket_fault
from axisgame.engine.combat.rockets import launch as launch_rocket
from axisgame.engine.counters import RuleCounter
from axisgame.engine.damage import damage_complex, room_for_damage
from axisgame.engine.movement.airfields import land_all
from axisgame.engine.operations import Play, RollStep, Step, destroy, pay, shift, tell, with_status
from axisgame.engine.placement import DELIVERY, FEE, Delivery, Fee
from axisgame.engine.production import LINES, NO_LIMIT, needs_complex
from axisgame.engine.production import limits as production_limits
from axisgame.engine.purchase import has_bought, sale_fault, treasury_fault
from axisgame.engine.purchase import prices as unit_prices
from axisgame.engine.research import RollResearch
from axisgame.engine.rule_orders import RuleOrder, power_names
from axisgame.engine.side_games import SIDE_GAME, Host, SideStep
from axisgame.engine.stats import list_price, stat
from axisgame.engine.terms import (
    FIGURES,
    HAND,
    ORDER,
    PURCHASE_NOTES,
    REACT,
    SET_UP,
    STRIKE,
    SURVEYS,
    Adjust,
    Amount,
    At,
    Attempt,
    Forbid,
    Occasion,
    Permit,
    Viewer,
)
from axisgame.engine.turn import NextPhase
from axisgame.engine.unloading import carrier_of
from axisgame.engine.victory import powers_of
from axisgame.model.actions import Choose, Lose, Pick, Rocket, RuleAction
from axisgame.model.board import NEUTRAL, Board
from axisgame.model.cards import EventCard
from axisgame.model.decisions import Casualties, Choice, Offer, Offering, Option
from axisgame.model.displays import Figure, HeldCard, Spot, Survey
from axisgame.model.names import find as find_name
from axisgame.model.picks import read_force
from axisgame.model.ruleset import Chart
from axisgame.model.state import COMBAT, COMBAT_MOVE, PLACEMENT, PURCHASE, RESEARCH, Purchase, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit
from axisgame.plugin import control, forces, groups, phrases
from axisgame.rules.language.interception import Intercept
from axisgame.rules.rule import Rule

Happening = EventKind  # the name by which plug-ins know it

F = TypeVar("F", bound=Callable[..., Any])


class _Shorthand(Term[F]):
    """A term whose function takes plain arguments in place of an attempt or an amount."""

    def __init__(self, term: Term[Any], arguments: Callable[[Any], tuple[Any, ...]]) -> None:
        super().__init__(term.title, term.touches, term.reads)
        self._term, self._arguments = term, arguments

    def expanded(self, given: F) -> tuple[Term[Any], Any]:
        return self._term, lambda state, about: given(state, *self._arguments(about))


BONUS = _Shorthand[Callable[[State, str], int]](Adjust.BONUS, lambda amount: (amount.power,))
VETO_SALE = _Shorthand[Callable[[State, str, str], str | None]](
    Forbid.KIND, lambda attempt: (attempt.who, attempt.unit.kind)
)
VETO_MOVE = _Shorthand[Callable[[State, Unit, tuple[str, ...], str], str | None]](
    Forbid.MOVE, lambda attempt: (attempt.unit, attempt.route, attempt.mission)
)
VETO_ENTRY = _Shorthand[Callable[[State, Unit, str], str | None]](
    Forbid.ENTER, lambda attempt: (attempt.unit, attempt.destination)
)

__all__ = [
    "AIM",
    "BONUS",
    "CAPTOR",
    "COMBAT",
    "COMBAT_MOVE",
    "DELIVERY",
    "FEE",
    "FIGURES",
    "HAND",
    "INTERCEPT",
    "LINES",
    "NEUTRAL",
    "NO_LIMIT",
    "ORDER",
    "PLACEMENT",
    "PURCHASE",
    "PURCHASE_NOTES",
    "REACT",
    "RESEARCH",
    "ROCKET",
    "SET_UP",
    "SIDE_GAME",
    "STRIKE",
    "SURVEYS",
    "VETO_ENTRY",
    "VETO_MOVE",
    "VETO_SALE",
    "Action",
    "Adjust",
    "Amount",
    "Answer",
    "At",
    "Attempt",
    "Board",
    "Casualties",
    "Chart",
    "Choice",
    "Choose",
    "Decision",
    "Delivery",
    "Domain",
    "DropLapsed",
    "Event",
    "EventCard",
    "EventKind",
    "Fee",
    "Figure",
    "Forbid",
    "Happening",
    "HeldCard",
    "Hits",
    "Host",
    "Intercept",
    "Lose",
    "Mission",
    "NextPhase",
    "Occasion",
    "Offer",
    "Offering",
    "Option",
    "Permit",
    "Pick",
    "Play",
    "Purchase",
    "Raid",
    "Refusal",
    "Rocket",
    "RollResearch",
    "RollStep",
    "Rule",
    "RuleAction",
    "RuleCounter",
    "RuleOrder",
    "Shot",
    "SideOrder",
    "SideStep",
    "Spot",
    "Stat",
    "State",
    "Status",
    "Step",
    "Survey",
    "TakeHits",
    "Targets",
    "Throw",
    "Trait",
    "Unit",
    "Viewer",
    "attack_fault",
    "call_off",
    "carrier_of",
    "chosen",
    "complex_fault",
    "control",
    "damage_complex",
    "destroy",
    "find_name",
    "flying",
    "forces",
    "groups",
    "has_bought",
    "has_standing_order",
    "is_escort",
    "land_all",
    "launch_rocket",
    "list_price",
    "missions",
    "needs_complex",
    "offer",
    "pay",
    "phrases",
    "possible_rockets",
    "power_names",
    "powers_of",
    "production_limits",
    "read_force",
    "refuse_if",
    "rocket_fault",
    "room_for_damage",
    "sale_fault",
    "shift",
    "stat",
    "tell",
    "treasury_fault",
    "unit_prices",
    "with_status",
    "without_first_strike",
]
