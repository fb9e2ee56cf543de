"""Where new units are best placed."""

from collections.abc import Iterator

from axisgame.bots import garrisons, reckoning
from axisgame.bots.atlas import FAR
from axisgame.bots.fleets import Seaways
from axisgame.bots.outlook import Outlook
from axisgame.bots.reckoning import Sort
from axisgame.engine import hooks, output, placement
from axisgame.model.actions import Pick, Place
from axisgame.model.units import Trait


def complex_sites(view: Outlook, plant: Sort) -> list[str]:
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
        and not hooks.veto(state, hooks.VETO_PLACEMENT, state, Place((Pick(1, plant.name),), name))
    ]
    return sorted(found, key=lambda name: (view.height(name) - view.values[name], name))


def harbours(view: Outlook, seaways: Seaways, plants: list[str]) -> list[str]:
    """The zones where new ships could go, the best first."""
    zones = {zone for plant in plants for zone in view.atlas.zones[plant]}

    def rank(zone: str) -> tuple[bool, float, str]:
        ships = reckoning.price(view.friends.get(zone, {}))
        return zone in view.foes, seaways.to_the_front.get(zone, FAR) - min(0.5, ships / 100), zone

    return sorted(zones, key=rank)


def hideouts(view: Outlook, sort: Sort) -> Iterator[tuple[float, str]]:
    """Enemy land where an irregular could be raised, with its merit."""
    state = view.state
    for name in sorted(state.owners.keys() - view.held):
        merit = min(view.values[name], 2) - 0.6 * sum(view.foes.get(name, {}).values())
        order = Place((Pick(1, sort.name),), name)
        if merit > 0 and not hooks.veto(state, hooks.VETO_PLACEMENT, state, order):
            yield merit - sum(fee.amount for fee in placement.fees(state, order)), name


def strongpoints(view: Outlook, sort: Sort) -> list[str]:
    """Our large garrisons that are in danger, and have no such work."""
    state = view.state
    found = [
        (-size, name)
        for name, force in view.friends.items()
        if state.owners.get(name) == view.power
        and name not in state.taken
        and (size := sum(force.values())) >= 6
        and all(work.name != sort.name for work in view.stacks[name].works)
        and view.peril(name, force) > 0.05
    ]
    return [name for _, name in sorted(found)]


def sites_for(view: Outlook, seaways: Seaways, kind: str) -> list[str]:
    """Where a kind is best placed, the best first. Not every site will be legal."""
    sort, state, plants = view.sort(view.power, kind), view.state, list(output.limits(view.state))
    if len(plants) == 1 and sort.fights and not (sort.sea or state.rules.on(hooks.DELIVERY)):
        return plants
    if sort.sea:
        return harbours(view, seaways, [p for p in plants if p not in view.front] or plants)
    if Trait.PRODUCES in sort.kind.traits:
        return complex_sites(view, sort)
    if not sort.fights:
        return [
            *strongpoints(view, sort) * (not sort.kind.advance),
            *[view.capital] * bool(view.capital),
        ]
    if sort.land and state.rules.on(hooks.DELIVERY):
        plants = placement.sites(state, kind)

    coming = garrisons.recruits(view)

    def rank(plant: str) -> tuple[float, float]:
        return garrisons.urgency(view, coming, plant), seaways.quays.get(plant, FAR)

    return sorted(plants, key=rank) if len(plants) > 1 else plants
