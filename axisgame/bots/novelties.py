"""Buying what rules have added or made cheap, where the position has a use for it."""

from math import ceil

from axisgame.bots.basket import Basket
from axisgame.bots.hunters import add_hunters
from axisgame.bots.missions import drop_zones
from axisgame.bots.profiles import UnitProfile
from axisgame.bots.sites import hideouts, strongpoints
from axisgame.engine import placement
from axisgame.engine.stats import stat_of
from axisgame.model.actions import Pick, Place
from axisgame.model.units import Stat, Trait

_DELAY = 0.85  # what is left of a soldier's worth, for each turn of his march
_LONGEST_MARCH = 6


def add_novelties(basket: Basket) -> None:
    view, state = basket.view, basket.view.state
    if not state.rules.cards:
        return
    add_hunters(basket)
    for profile in (profile for profile in basket.goods if profile.kind.rule):
        traits, owned = profile.kind.traits, view.assets.get(profile, 0)
        bearers = [s for s in basket.goods if s.air and s.name in profile.kind.carried_by]
        if Trait.IRREGULAR in traits:
            if any(merit >= 1 for merit, _ in hideouts(view, profile)):
                basket.add([profile], 1, "raise irregulars in enemy land")
        elif Trait.PARACHUTES in traits:
            if owned < 2 and _has_a_drop(basket, owned):
                basket.add([profile], 1, "drop troops on land that is unguarded")
        elif bearers:
            if basket.add([profile], min(1, 2 - owned)) and not view.assets.get(bearers[0]):
                basket.add(bearers)
        elif profile.kind.advance and not profile.fights:
            basket.add([profile], 1 - owned)
        elif not profile.fights and Trait.PRODUCES not in traits:
            _add_works(basket, profile)
        elif profile.takes_land and profile.move > 1 and _is_best_on_the_march(basket, profile):
            basket.add([profile], basket.cash // (3 * profile.cost), "reach a distant front sooner")


def _has_a_drop(basket: Basket, owned: float) -> bool:
    """Whether an aircraft is free to fly troops from a complex to land that is unguarded."""
    view = basket.view
    lifters = {
        s: n for s, n in view.assets.items() if stat_of(view.state, s.owner, s.name, Stat.LIFT)
    }
    moves = max((profile.move for profile in lifters), default=0)
    return sum(lifters.values()) > owned and any(drop_zones(view, p, moves) for p in basket.limits)


def _add_works(basket: Basket, profile: UnitProfile) -> None:
    view = basket.view
    for site in strongpoints(view, profile)[:1]:
        fees = placement.fees(view.state, Place((Pick(1, profile.name),), site))
        fee = sum(each.amount for each in fees)
        if profile.cost + fee <= basket.cash / 3 and basket.add([profile], 1, f"fortify {site}"):
            basket.keep(fee)


def _is_best_on_the_march(basket: Basket, profile: UnitProfile) -> bool:
    """Whether it gives the most for its price, once the way from the chief complex is counted."""
    influence = basket.view.influence
    if not (inland := [plant for plant in basket.limits if not influence.is_overseas(plant)]):
        return False
    plant = max(inland, key=lambda name: basket.room_in([name]))
    steps = max(0, min(_LONGEST_MARCH, influence.distance(plant)) - 1)

    def merit(troops: UnitProfile) -> float:
        return troops.weight * _DELAY ** ceil(steps / troops.move) / troops.cost

    rivals = (s for s in basket.goods if s.takes_land and s.move and not s.kind.rule)
    return merit(profile) > max(map(merit, rivals), default=0)
