"""Buying what rules have added."""

from random import Random

from axisgame.bots.basket import Basket
from axisgame.bots.sites import hideouts, strongpoints
from axisgame.engine import placement
from axisgame.model.actions import Pick, Place
from axisgame.model.units import Trait


def add_novelties(basket: Basket, draw: Random) -> None:
    """What rules have added that is no ordinary soldier or ship."""
    view, state = basket.view, basket.view.state
    for profile in (profile for profile in basket.goods if profile.kind.rule):
        traits, owned = profile.kind.traits, view.assets.get(profile, 0)
        bearers = [s for s in basket.goods if s.air and s.name in profile.kind.carried_by]
        if profile.air and draw.random() < 0.1 and basket.cash >= 3 * profile.cost:
            basket.add([profile])
        elif Trait.IRREGULAR in traits:
            if draw.random() < 0.5 and any(merit > 0 for merit, _ in hideouts(view, profile)):
                basket.add([profile])
        elif Trait.PARACHUTES in traits:
            lift = sum(n for s, n in view.assets.items() if s.air and s.move > 4)
            basket.add([profile], min(1, lift - owned) * (draw.random() < 0.4))
        elif bearers:
            if basket.add([profile], min(1, 2 - owned)) and not view.assets.get(bearers[0]):
                basket.add(bearers)
        elif profile.kind.advance and not profile.fights:
            basket.add([profile], 1 - owned)
        elif not profile.fights and Trait.PRODUCES not in traits:
            for site in strongpoints(view, profile)[:1]:
                fee = sum(
                    f.amount for f in placement.fees(state, Place((Pick(1, profile.name),), site))
                )
                if profile.cost + fee <= basket.cash / 3 and basket.add([profile]):
                    basket.keep(fee)
