"""Every place at which a house rule can act. A veto returns its reason, or None to allow."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from attrs import frozen

from axisgame.core.agenda import REACT as REACT
from axisgame.core.dice import Throw
from axisgame.core.hooks import Hook
from axisgame.engine.play import Play
from axisgame.model.actions import Pick, Place, Rocket
from axisgame.model.ruleset import Chart
from axisgame.model.state import State
from axisgame.model.units import Unit

if TYPE_CHECKING:
    from axisgame.engine.combat.missions import Mission
    from axisgame.engine.deeds import Deed

P = ParamSpec("P")
F = TypeVar("F")


@frozen
class Figure:
    """A number that a rule keeps for a region: a key of the position, and a badge on the map."""

    key: str
    value: int
    badge: str


# Patch the set-up. The flag is false when the rule is switched on in the middle of a game.
SET_UP = Hook[Callable[[Play, bool], None]]("set-up")

VETO_RESEARCH = Hook[Callable[[State, Chart], str | None]]("research")
# Whether a power may buy a kind at all; and whether it may add these to this turn's purchases.
VETO_SALE = Hook[Callable[[State, str, str], str | None]]("sale")
VETO_PURCHASE = Hook[Callable[[State, tuple[Pick, ...]], str | None]]("purchase")
# One unit's whole route, with its mission; and its being in a region by any means.
VETO_MOVE = Hook[Callable[[State, Unit, tuple[str, ...], str], str | None]]("move")
VETO_ENTRY = Hook[Callable[[State, Unit, str], str | None]]("entry")
VETO_ROCKET = Hook[Callable[[State, Rocket], str | None]]("rocket")
VETO_PLACEMENT = Hook[Callable[[State, Place], str | None]]("placement")
# A side's victory by capitals.
VETO_VICTORY = Hook[Callable[[State, str], str | None]]("victory")

# How many units a territory's complex places, given the number so far.
OUTPUT = Hook[Callable[[State, str, int], int]]("output")
# Whether ships may be placed in this hostile zone.
OPEN_PORT = Hook[Callable[[State, str], bool]]("open port")
# What a power collects beside the value of its land.
BONUS = Hook[Callable[[State, str], int]]("bonus")
FIGURES = Hook[Callable[[State, str], Iterable[Figure]]]("figures")

# Turn a side's dice into salvos; casualties are picked after each.
SALVOS = Hook[Callable[[State, list[Throw]], list[list[Throw]]]]("how a side fires", slot=True)
# Settle a raid's or a rocket's total against a territory's complex, and say what came of it.
STRIKE = Hook[Callable[[Play, str, int], str]]("what a raid does", slot=True)

MISSION: "Hook[Mission]" = Hook("mission")
DEED: "Hook[Deed]" = Hook("deed")


def veto(
    state: State, hook: Hook[Callable[P, str | None]], *args: P.args, **kwargs: P.kwargs
) -> str | None:
    """The first rule's objection, in that rule's name."""
    for hooked in state.rules.on(hook):
        if reason := hooked.call(*args, **kwargs):
            return state.rules.cards[hooked.rule].says(reason)
    return None


def slot(state: State, hook: Hook[F], classic: F) -> F:
    return next((hooked.call for hooked in state.rules.on(hook)), classic)
