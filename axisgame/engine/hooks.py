"""Every place at which a house rule can act. A veto returns its reason, or None to allow."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from axisgame.core.agenda import REACT as REACT
from axisgame.core.dice import Throw
from axisgame.core.hooks import Hook
from axisgame.engine.operations import Play, Step
from axisgame.model.actions import Pick, Place, Rocket
from axisgame.model.displays import Figure, HeldCard, Survey
from axisgame.model.ruleset import Chart
from axisgame.model.state import State
from axisgame.model.units import Unit

if TYPE_CHECKING:
    from axisgame.engine.answers import Answer
    from axisgame.engine.combat.aim import Shot
    from axisgame.engine.combat.missions import Mission
    from axisgame.engine.movement.follow_up import FollowUp
    from axisgame.engine.placement import Delivery, Fee
    from axisgame.engine.production import Lines
    from axisgame.engine.purchase import Fund
    from axisgame.engine.rule_orders import RuleOrder
    from axisgame.engine.side_games import Host

P = ParamSpec("P")
F = TypeVar("F")
Steps = Callable[[State], Iterable[Step]]

# Patch the set-up. The flag is false when the rule is switched on in the middle of a game.
SET_UP = Hook[Callable[[Play, bool], None]]("set-up")

VETO_RESEARCH = Hook[Callable[[State, Chart], str | None]]("research")
# Whether a power may buy a kind at all; and whether it may add these to this turn's purchases.
VETO_SALE = Hook[Callable[[State, str, str], str | None]]("sale")
VETO_PURCHASE = Hook[Callable[[State, tuple[Pick, ...]], str | None]]("purchase")
# One unit's whole route, with its mission; and its being in a region by any means.
VETO_MOVE = Hook[Callable[[State, Unit, tuple[str, ...], str], str | None]]("move")
VETO_ENTRY = Hook[Callable[[State, Unit, str], str | None]]("entry")
# Cargo's landing from a zone on a shore, in combat movement.
VETO_ASSAULT = Hook[Callable[[State, Unit, str, str], str | None]]("assault")
VETO_ROCKET = Hook[Callable[[State, Rocket], str | None]]("rocket")
# An attack on a region that takes no move: a fight among irregulars, or a rule's own order.
VETO_ATTACK = Hook[Callable[[State, str], str | None]]("attack")
VETO_PLACEMENT = Hook[Callable[[State, Place], str | None]]("placement")
# A side's victory by capitals.
VETO_VICTORY = Hook[Callable[[State, str], str | None]]("victory")

# Steps to add to a turn. A scenario that opens after the purchase phase has had its beginning.
TURN_BEGINS = Hook[Steps]("turn begins")
BEFORE_INCOME = Hook[Steps]("before income")
TURN_ENDS = Hook[Steps]("turn ends")

# What is added to territories' printed values.
WORTH = Hook[Callable[[State], Mapping[str, int]]]("worth")
# How much of the value of its land a power fails to collect; and what it collects beside it.
SHORTFALL = Hook[Callable[[State, str], int]]("shortfall")
BONUS = Hook[Callable[[State, str], int]]("bonus")
# Whether a power still buys and collects without its capital.
GOVERNS = Hook[Callable[[State, str], bool]]("governs")
# Whether this power keeps an ally's territory that it would have to hand back.
KEEPS = Hook[Callable[[State, str, str], bool]]("keeps")
# Whether a neutral will raise an army. With any rule here, neutrals are taken only by troops.
RESISTS = Hook[Callable[[State, str], bool]]("resists")

FREE_DICE = Hook[Callable[[State, Chart], int]]("free dice")
FUND: "Hook[Fund]" = Hook("fund")
# The kinds of unit that a complex counts apart, and its limit for each.
LINES: "Hook[Lines]" = Hook("what a complex builds", slot=True)
# How many units of a line a territory's complex places, given the number so far.
OUTPUT = Hook[Callable[[State, str, str, int], int]]("output")
# Ways to bring a kind to a territory from afar, the best first.
DELIVERY: "Hook[Callable[[State, str, str], Iterable[Delivery]]]" = Hook("delivery")
SITE_FEE: "Hook[Callable[[State, Place], Fee | None]]" = Hook("site fee")
# Whether ships may be placed in this hostile zone.
OPEN_PORT = Hook[Callable[[State, str], bool]]("open port")

FOLLOW_UP: "Hook[FollowUp]" = Hook("who moves again after combat", slot=True)
# Whether a landing on this shore waits aboard until the combat phase.
DELAYS_LANDING = Hook[Callable[[State, str], bool]]("delays landing")
# Whether an aircraft may escort a mission of this name.
ESCORTS = Hook[Callable[[State, Unit, str], bool]]("escorts")

# Steps that meet a mission of this name before any AA fire, in place of all other interception.
BEFORE_FLAK = Hook[Callable[[State, str, str], Iterable[Step]]]("before flak")
# Steps for the battle in a region: once it is declared, and before any is fought;
APPROACH = Hook[Callable[[State, str], Iterable[Step]]]("approach")
# between AA fire and the strike of a mission of this name;
INTERCEPTION = Hook[Callable[[State, str, str], Iterable[Step]]]("interception")
# before its first round; in each round, after the first strike; and after its last round.
BEFORE_BATTLE = Hook[Steps]("before battle")
MID_ROUND = Hook[Steps]("mid-round")
AFTER_BATTLE = Hook[Steps]("after battle")
# Offers to leave a battle, whose default is to stay: before the defenders fire, and after a round.
BEFORE_DEFENCE = Hook[Steps]("before defence")
AFTER_ROUND = Hook[Steps]("after round")
# Change the shots of the attackers, if the flag is set, or of the defenders.
AIM: "Hook[Callable[[State, bool, list[Shot]], list[Shot]]]" = Hook("aim")
# How many more hits a unit takes in a region.
LIVES = Hook[Callable[[State, str, Unit], int]]("lives")
# Turn a side's dice into salvos; casualties are picked after each.
SALVOS = Hook[Callable[[State, list[Throw]], list[list[Throw]]]]("how a side fires", slot=True)
# Settle a raid's or a rocket's total against a territory's complex, and say what came of it.
STRIKE = Hook[Callable[[Play, str, int], str]]("what a raid does", slot=True)

MISSION: "Hook[Mission]" = Hook("mission")
RULE_ORDER: "Hook[RuleOrder]" = Hook("rule order")
ANSWER: "Hook[Answer]" = Hook("answer")
SIDE_GAME: "Hook[Host[Any]]" = Hook("side game")

FIGURES = Hook[Callable[[State], Iterable[Figure]]]("figures")
SURVEY = Hook[Callable[[State], Survey | None]]("survey")
# A line for the purchase table, given what is in the basket.
LEDGER = Hook[Callable[[State, tuple[Pick, ...]], str | None]]("ledger")
# The cards that only this side may see.
HAND = Hook[Callable[[State, str], Iterable[HeldCard]]]("hand")
# The rule's memory as this side may know it.
CONCEAL = Hook[Callable[[State, str], dict[str, int]]]("conceal")


def veto(
    state: State, hook: Hook[Callable[P, str | None]], *args: P.args, **kwargs: P.kwargs
) -> str | None:
    """The first rule's objection, in that rule's name."""
    for hooked in state.rules.on(hook):
        if reason := hooked.call(*args, **kwargs):
            return state.rules.cards[hooked.rule].says(reason)
    return None


def grants(state: State, hook: Hook[Callable[P, bool]], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Whether any rule says yes."""
    return any(hooked.call(*args, **kwargs) for hooked in state.rules.on(hook))


def gather(
    state: State, hook: Hook[Callable[P, Iterable[F]]], *args: P.args, **kwargs: P.kwargs
) -> list[F]:
    """All that the rules give, one after another."""
    return [each for hooked in state.rules.on(hook) for each in hooked.call(*args, **kwargs)]


def slot(state: State, hook: Hook[F], classic: F) -> F:
    return next((hooked.call for hooked in state.rules.on(hook)), classic)
