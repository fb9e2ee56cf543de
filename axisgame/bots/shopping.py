"""Buying. Kinds are judged by their numbers, traits and prices, never by name."""

from math import pow
from random import Random

from axisgame.bots.assessment import Assessment
from axisgame.bots.basket import Basket
from axisgame.bots.geography import FAR
from axisgame.bots.novelties import add_novelties
from axisgame.bots.profiles import TROOP, Force, UnitProfile, joined, packed, price
from axisgame.bots.sites import complex_sites
from axisgame.engine import production
from axisgame.model.units import Trait

_CAPITAL_RISK = 0.1  # the chance of losing it, beyond which it buys only defenders
_AIR_COVER, _SEA_LANES = "give the army air cover", "sink the ships in the way"
_LONGEST_TRIP = 5  # zones
_MOST_SAVED = 55  # IPCs


def _guard(profile: UnitProfile) -> float:
    return profile.takes_land * (profile.move > 0) * profile.defence / profile.cost**2


def _assault(profile: UnitProfile) -> float:
    worth = (profile.attack + profile.defence / 4) * (1 + 0.2 * profile.move)
    return profile.takes_land * (profile.attack > 0.2) * worth / pow(profile.cost, 1.15)


def _air(profile: UnitProfile) -> float:
    return (
        profile.air * (profile.attack + profile.defence / 2) * min(profile.move, 5) / profile.cost
    )


def _long_air(profile: UnitProfile) -> float:
    return profile.air * profile.attack * profile.move / profile.cost


def purchases(view: Assessment, draw: Random) -> Basket:
    basket, influence = Basket(view), view.influence
    if view.capital:
        _guard_the_capital(basket)
    add_novelties(basket)
    if view.thrift < 0.5:
        _clear_the_seas(basket)
    overseas = [plant for plant in basket.limits if influence.is_overseas(plant)]
    inland = [plant for plant in basket.limits if plant not in overseas]
    _new_complex(basket)
    waiting = _waiting(view, overseas)
    if overseas:
        _fleet(basket, overseas, waiting, basket.room_in(inland))
    berths = sum(n * s.hold for s, n in (*view.assets.items(), *basket.counts.items()))
    wanted = basket.room_in(inland) + max(0, 2 * berths + 4 - waiting) * bool(overseas)
    planes = basket.best(_long_air if view.thrift < 0.7 else _air)[:1]
    soldiers = sum(n for unit, n in view.assets.items() if unit.takes_land)
    if (
        sum(n for unit, n in view.assets.items() if unit.air) + 1
        < view.weights.air_share * soldiers
    ):
        basket.add(planes, basket.cash // 24 > 0, _AIR_COVER)
    _army(basket, min(basket.room, wanted), inland, draw)
    if basket.cash > 20 or view.thrift < 0.7 or waiting > berths:
        basket.add(planes, 99, _AIR_COVER)
    return basket


def _waiting(view: Assessment, plants: list[str]) -> float:
    """The room that our troops need, on the land where these complexes are."""
    index, steps = view.geography.index, view.influence.steps
    return sum(
        count * unit.bulk
        for name, force in (view.friends.items() if plants else ())
        if name not in view.geography.sea
        and any(steps[index[name], index[p]] < FAR for p in plants)
        for unit, count in force.items()
        if unit.bulk and unit.owner == view.power
    )


def _guard_the_capital(basket: Basket) -> None:
    view, guards = basket.view, basket.best(_guard)
    there = view.packed(view.capital, ours=True)
    there += sum([view.profile(view.power, each.kind).one for each in view.state.purchases])
    while view.peril(view.capital, there + packed(dict(basket.counts))) > _CAPITAL_RISK:
        if not basket.add(guards, 2, f"save {view.capital}"):
            break


def _clear_the_seas(basket: Basket) -> None:
    """A side that is winning needs aircraft enough to sink what still bars its landings."""
    view = basket.view
    fleets = [force for zone, force in view.foes.items() if zone in view.geography.sea]
    aircraft = packed({profile: count for profile, count in view.assets.items() if profile.air})
    if fleets and view.battles().outcome(aircraft, packed(max(fleets, key=price))).wins < 0.8:
        basket.add(basket.best(_long_air)[:1], 2, _SEA_LANES)


def _army(basket: Basket, wanted: float, inland: list[str], draw: Random) -> None:
    """Defenders and attackers; more attackers where there is little room, or far to go."""
    view, guards, heavies = basket.view, basket.best(_guard), basket.best(_assault)
    # A rule may leave only one sort on sale.
    guards, heavies = guards or heavies, heavies or guards
    if not guards:
        return
    # Support is worth its price only while there are troops to lift, and half stay on guard.
    support = sum(s.kind.support * count for s, count in view.assets.items())
    if 2 * support >= view.assets.get(guards[0], 0):
        heavies = [profile for profile in heavies if not profile.kind.support] or heavies
    distance = min(map(view.influence.distance, inland), default=1)
    share = view.weights.attackers + view.weights.haste * (min(5, distance) - 1)
    share += (1 - view.thrift) / 2
    gap = max(1, heavies[0].cost - guards[0].cost)
    forced = (basket.cash - wanted * guards[0].cost) // gap
    if heavies[0].bulk > guards[0].bulk and wanted < basket.room:
        # Ships are what is short, and an attacker would take more room in them.
        forced = min(forced, basket.room_in(inland))
    if not inland and heavies[0].bulk > guards[0].bulk:
        share /= 2
    # Of attackers that are nearly as good as the best, each has its turn.
    close = [profile for profile in heavies if _assault(profile) >= 0.85 * _assault(heavies[0])]
    wanted -= basket.add([draw.choice(close)], min(wanted, len(close) - 1, 1))
    some = basket.cash * share / heavies[0].cost + draw.random() - 0.5
    wanted -= basket.add(heavies, min(wanted, max(forced, some)), "strike hard")
    basket.add(guards, wanted, "have the most troops for the money")
    # Small change turns a defender into an attacker.
    for _ in range(min(2, basket.counts[guards[0]]) if guards[0] is not heavies[0] else 0):
        if basket.cash < gap or (not inland and heavies[0].bulk > guards[0].bulk):
            break
        basket.put_back(guards[0])
        if not basket.add(heavies[:1]):
            basket.add(guards[:1])
            break


def _new_complex(basket: Basket) -> None:
    view, state = basket.view, basket.view.state
    plants = basket.best(lambda profile: Trait.PRODUCES in profile.kind.traits)
    built = sum(name not in state.starting_complexes for name in basket.limits)
    unlimited = any(
        max(lines.values()) == production.NO_LIMIT and not view.influence.is_overseas(name)
        for name, lines in basket.limits.items()
    )
    rich = basket.cash >= view.weights.complex_cash + 10 * built
    if plants and rich and not unlimited and complex_sites(view, plants[0]):
        basket.add(plants, 1, "build nearer the front")


def _fleet(basket: Basket, plants: list[str], waiting: float, inland: int) -> None:
    """Transports for what waits and what is to come, once they can be kept afloat."""
    view, influence, index = basket.view, basket.view.influence, basket.view.geography.index
    ships = basket.best(lambda profile: profile.hold / profile.cost)
    zones = [z for plant in plants for z in view.geography.zones[plant] if z not in view.hostile]
    if not (ships and zones):
        return
    harbour, ship = max(zones, key=lambda zone: influence.troops[index[zone]]), ships[0]
    onward = view.geography.voyages(view.canals)(influence.best_beach(harbour))
    if (trip := onward.get(harbour, FAR)) > _LONGEST_TRIP and view.thrift < 0.7:
        return  # aircraft would be there sooner
    troops = max(0, view.incomes[view.power] / TROOP - min(inland, 10))
    wanted = (waiting / 4 + troops * max(1, min(4, trip) * 0.6)) * view.weights.shipping
    at_hand = view.sailings(harbour, ship.move)
    idle = sum([view.friends.get(zone, {}).get(ship, 0) for zone in at_hand]) * ship.hold
    lacking = min(wanted - view.assets.get(ship, 0) * ship.hold, waiting + troops / 2 - idle)
    count = min(lacking / ship.hold, 1 + basket.cash // (14 if waiting < 12 else 9))
    # Where the next turn would take them.
    front = min((z for z in at_hand if z not in view.hostile), key=lambda z: onward.get(z, FAR))
    if (fleet := _escorted(basket, ship, int(max(0, count)), harbour, front)) is not None:
        for unit, number in sorted(fleet.items(), key=lambda item: -item[0].cost):
            basket.add([unit], number, "ship troops overseas" if unit.hold else "guard the fleet")
        return
    if view.battles().line(view.threat(harbour).force).afloat:
        basket.add(basket.best(_long_air)[:1], 1, _SEA_LANES)
    if basket.cash < _MOST_SAVED and waiting > 3:
        basket.keep(basket.cash)
        basket.aims["save up for a fleet that could survive"] = None


def _escorted(
    basket: Basket, ship: UnitProfile, count: int, harbour: str, front: str
) -> Force | None:
    """Up to so many transports, with the escorts that they need; None if those are too dear."""
    view, new = basket.view, {ship: float(count)}

    def danger(more: Force) -> float:
        return max(
            _danger(view, harbour, more, ship.move), _danger(view, front, more, ship.move) / 2
        )

    guards = [s for s in basket.goods if s.sea and s.defence]
    guards = [s for s in guards if Trait.HITS_SHIPS_ONLY not in s.kind.traits]
    while guards and (now := danger(new)) > view.weights.fleet_risk:
        best = max(guards, key=lambda s: (now - danger(joined(new, {s: 1}))) / s.cost)
        new[best] = new.get(best, 0) + 1
        while price(new) > basket.cash and new[ship] > 0 and best is not ship:
            new[ship] -= 1
        if price(new) > basket.cash:
            return None
    return new


def _danger(view: Assessment, zone: str, new: Force, moves: int) -> float:
    """To new ships there, with all of ours that could join them and fighters on every deck."""
    if not view.threat(zone).force:
        return 0
    fleet = joined(view.friends.get(zone, {}), new)
    for place in view.sailings(zone, moves).keys() & view.friends.keys() - {zone}:
        ours = {s: n for s, n in view.friends[place].items() if s.owner == view.power}
        fleet = joined(fleet, ours)
    room = sum([(unit.deck - unit.air) * count for unit, count in fleet.items()])
    fighters = [(s, n) for s, n in view.assets.items() if Trait.LANDS_ON_CARRIERS in s.kind.traits]
    for plane, count in fighters[:1] if room > 0 else ():
        fleet = joined(fleet, {plane: min(room, count)})
    return view.exposure(zone, packed(fleet))
