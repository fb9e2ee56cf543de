"""What must stay behind, so that a capital or a complex is not given away."""

from functools import partial

from axisgame.bots import estimate
from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import Force
from axisgame.bots.forces import Squad
from axisgame.bots.geography import FAR
from axisgame.engine import production
from axisgame.model.state import PLACEMENT

_RICH = 5  # in value


def recruits(view: Assessment) -> Force:
    """The troops and aircraft that are bought and have still to be placed."""
    force: Force = {}
    for bought in view.state.purchases:
        if (
            not bought.region
            and (profile := view.profile(view.power, bought.kind)).fights
            and not profile.sea
        ):
            force[profile] = force.get(profile, 0) + 1
    return force


def recruits_for(view: Assessment) -> dict[str, Force]:
    """Where those will go: to the capital if it needs them, or else to the front."""
    if view.recruits is None:
        view.recruits, coming = {}, recruits(view)
        limits = production.limits(view.state) if coming else {}
        for plant in sorted(limits, key=partial(urgency, view, coming)):
            share = min(1, sum(limits[plant].values()) / max(1, sum(coming.values())))
            view.recruits[plant] = estimate.joined({}, coming, share)
            coming = estimate.joined({}, coming, 1 - share)
    return view.recruits


def urgency(view: Assessment, coming: Force, plant: str) -> float:
    """The lower, the more a complex is the place for new troops."""
    there = view.friends.get(plant, {})
    if not (peril := view.peril(plant, there)):
        return view.height(plant)
    help_ = estimate.joined(there, coming)
    for squad in view.squads if view.state.phase != PLACEMENT else ():
        if (
            squad.profile.fights
            and not squad.profile.sea
            and squad.origin in view.geography.coasts[plant]
        ):
            help_[squad.profile] = help_.get(squad.profile, 0) + 0.7 * squad.count
    if (plant == view.capital or plant in view.decisive) and peril > view.style.capital_risk:
        return -FAR
    if plant == view.style.stand:
        return -FAR / 2
    prize = view.worth(plant)
    bearable = max(1.2 * view.style.tenacity * prize, view.exposure(plant, there, prize))
    doomed = view.exposure(plant, help_, prize) > bearable
    return view.height(plant) - 3 * peril + 20 * (doomed and plant != view.capital)


def strongholds(view: Assessment) -> list[str]:
    """What our side must hold, the most urgent first: capitals, cities, complexes, rich land."""
    vital = [name for name in (*view.vital, *view.cities) if name in view.held]
    plants = [name for name, owner in view.plants.items() if owner in view.allies]
    rich = sorted(name for name in view.held if view.values[name] >= _RICH)
    found = dict.fromkeys((*vital, *plants, *rich))
    return sorted(found, key=lambda name: (name not in view.decisive, name != view.capital))


def risk(view: Assessment, territory: str) -> float:
    """The chance of losing it that is accepted."""
    return view.style.capital_risk if territory in view.vital else 0.35


def spare(view: Assessment, squads: list[Squad]) -> dict[Squad, int]:
    """How many of each squad are free to leave."""
    free = {squad: squad.count for squad in squads}
    for place in strongholds(view):
        troops = [s for s in squads if s.origin == place and s.profile.takes_land]
        guarded = view.style.wary or place in view.vital
        if not (troops and guarded and view.threats(place)):
            continue
        coming = recruits(view) if place == view.capital else recruits_for(view).get(place, {})
        whole = estimate.joined(view.friends[place], coming)
        if place not in view.vital and view.peril(place, whole) > 0.6:
            continue
        # The attackers are let go first, and the cheap defenders last.
        for squad in sorted(troops, key=lambda squad: -squad.profile.attack):
            low, most = 0, squad.count
            while low < most:
                gone = most if low == 0 and most == squad.count else (low + most + 1) // 2
                left = estimate.joined(whole, {squad.profile: -gone})
                safe = view.peril(place, left) <= risk(view, place)
                low, most = (gone, most) if safe else (low, gone - 1)
            free[squad], whole = low, estimate.joined(whole, {squad.profile: -low})
    for city in view.decisive:
        _keep_relief(view, city, free)
    return free


def _keep_relief(view: Assessment, city: str, free: dict[Squad, int]) -> None:
    """Keep back the defenders that a city will need brought to it in non-combat."""
    force = estimate.joined(view.friends.get(city, {}), recruits_for(view).get(city, {}))
    for squad in sorted(free, key=lambda squad: squad.profile.cost):
        if view.peril(city, force) <= risk(view, city):
            return
        if squad.profile.takes_land:
            near = view.geography.marches(city, view.closed)
        elif squad.profile.air and squad.profile.defence > 0.3:
            near = view.geography.flights(city, view.closed)
        else:
            continue
        if near.get(squad.origin, FAR) <= squad.moves and not (squad.aboard and squad.profile.land):
            force = estimate.joined(force, {squad.profile: free[squad] * (squad.origin != city)})
            free[squad] = 0
