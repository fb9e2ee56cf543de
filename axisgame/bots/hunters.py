"""Buying ships and short-range aircraft to sink a fleet that lies within their reach."""

from collections.abc import Iterator

from axisgame.bots.assessment import Assessment
from axisgame.bots.basket import Basket
from axisgame.bots.geography import FAR
from axisgame.bots.profiles import UnitProfile
from axisgame.engine import purchase
from axisgame.model.actions import Pick

_HARDER = 1.15  # how much harder for its price it must hit than aircraft, which have other uses
_REPAID = 0.75  # of its price, what it must gain in that one battle
_MOST = 3


def add_hunters(basket: Basket) -> None:
    view, state = basket.view, basket.view.state
    planes = [s.attack / s.cost for s in basket.goods if s.air and not s.kind.rule]
    options = []
    for profile in (s for s in basket.goods if s.attack and not s.land):
        bills = [purchase.price(state, (Pick(1, profile.name),))]
        if bills[0] * _HARDER * max(planes, default=0) < profile.attack:
            bills += [purchase.price(state, (Pick(n, profile.name),)) for n in range(2, _MOST + 1)]
            for zone, base in _prey(basket, profile):
                for count, bill in enumerate(bills, start=1):
                    if bill <= basket.cash / 2:
                        gain = _gain(view, zone, base, profile.one * count) - _REPAID * bill
                        options.append((gain, profile, count, zone))
    if options and (best := max(options, key=lambda option: option[0]))[0] > 0:
        _, profile, count, zone = best
        basket.add([profile], count, f"sink the ships in {zone}")


def _prey(basket: Basket, profile: UnitProfile) -> Iterator[tuple[str, str]]:
    """Each enemy fleet that a new one could attack next turn, with where it would start."""
    view, geography = basket.view, basket.view.geography
    for plant in basket.limits:
        if profile.air:
            near = geography.flights(view.closed)(plant)
            for zone in (name for name in view.foes if name in geography.sea):
                if near.get(zone, FAR) < profile.move:
                    if near[zone] + view.way_home(zone) <= profile.move:
                        yield zone, plant
            continue
        for base in (zone for zone in geography.zones[plant] if zone not in view.hostile):
            yield from ((z, base) for z in view.sailings(base, profile.move) if z in view.foes)


def _gain(view: Assessment, zone: str, base: str, new: int) -> float:
    """What the new units would add to an attack, less what they would risk before it."""
    geography, force, fleet = view.geography, 0, view.packed(zone, ours=False)
    flight, voyage = geography.flights(view.closed)(zone), geography.voyages(view.canals)(zone)
    back = view.way_home(zone)
    for name, units in view.friends.items():
        for unit, count in units.items():
            if unit.owner == view.power and unit.attack and not unit.land:
                steps = flight.get(name, FAR) + back if unit.air else voyage.get(name, FAR)
                force += unit.one * int(count) * (steps <= unit.move)

    def won(attackers: int) -> float:
        outcome = view.battles().outcome(attackers, fleet)
        return max(0, outcome.defender_loss - outcome.attacker_loss)

    gain = won(force + new) - won(force)
    if gain > 0 and base in geography.sea:
        there = view.packed(base, ours=True)
        gain -= view.exposure(base, there + new) - view.exposure(base, there)
    return gain
