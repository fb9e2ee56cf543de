"""Where new units are best placed."""

from collections.abc import Iterator

from axisgame.bots import estimate, garrisons
from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import UnitProfile
from axisgame.bots.geography import FAR
from axisgame.bots.sea_moves import Seaways
from axisgame.engine import placement, production
from axisgame.engine.placement import DELIVERY
from axisgame.model.actions import Pick, Place
from axisgame.model.units import Trait


def complex_sites(view: Assessment, plant: UnitProfile) -> list[str]:
    """Safe and valuable land near the front."""
    state = view.state
    found = [
        name
        for name, owner in state.owners.items()
        if owner == view.power
        and view.values[name] >= 3
        and view.height(name) < 4
        and name not in view.plants
        and name not in state.taken
        and view.peril(name, view.friends.get(name, {})) < 0.2
        and not placement.rule_fault(state, Place((Pick(1, plant.name),), name))
    ]
    return sorted(found, key=lambda name: (view.height(name) - view.values[name], name))


def harbours(view: Assessment, seaways: Seaways, plants: list[str]) -> list[str]:
    """The zones where new ships could go, the best first."""
    zones = {zone for plant in plants for zone in view.geography.zones[plant]}

    def rank(zone: str) -> tuple[bool, float, str]:
        ships = estimate.price(view.friends.get(zone, {}))
        return (
            zone in view.hostile,
            seaways.to_the_front.get(zone, FAR) - min(0.5, ships / 100),
            zone,
        )

    return sorted(zones, key=rank)


def hideouts(view: Assessment, profile: UnitProfile) -> Iterator[tuple[float, str]]:
    """Enemy land where an irregular could be raised, with its merit."""
    state = view.state
    for name in sorted(state.owners.keys() - view.held):
        merit = min(view.values[name], 2) - 0.6 * sum(view.foes.get(name, {}).values())
        order = Place((Pick(1, profile.name),), name)
        if merit > 0 and not placement.rule_fault(state, order):
            yield merit - sum(fee.amount for fee in placement.fees(state, order)), name


def strongpoints(view: Assessment, profile: UnitProfile) -> list[str]:
    """Our large garrisons that are in danger, and have no such work."""
    state = view.state
    found = [
        (-size, name)
        for name, force in view.friends.items()
        if state.owners.get(name) == view.power
        and name not in state.taken
        and (size := sum(force.values())) >= 6
        and all(work.name != profile.name for work in view.stacks[name].works)
        and view.peril(name, force) > 0.05
    ]
    return [name for _, name in sorted(found)]


def sites_for(view: Assessment, seaways: Seaways, kind: str) -> list[str]:
    """Where a kind is best placed, the best first. Not every site will be legal."""
    profile, state, plants = (
        view.profile(view.power, kind),
        view.state,
        list(production.limits(view.state)),
    )
    elsewhere = state.rules.on(DELIVERY) and any(
        placement.deliveries(state, kind, name) for name in state.owners
    )
    if len(plants) == 1 and profile.fights and not (profile.sea or elsewhere):
        return plants
    if profile.sea:
        return harbours(view, seaways, [p for p in plants if p not in view.front] or plants)
    if Trait.PRODUCES in profile.kind.traits:
        return complex_sites(view, profile)
    if not profile.fights:
        return [
            *strongpoints(view, profile) * (not profile.kind.advance),
            *[view.capital] * bool(view.capital),
        ]
    if profile.land and elsewhere:
        plants = placement.sites(state, kind)

    coming = garrisons.recruits(view)

    def rank(plant: str) -> tuple[float, float]:
        return garrisons.urgency(view, coming, plant), seaways.quays.get(plant, FAR)

    return sorted(plants, key=rank) if len(plants) > 1 else plants
