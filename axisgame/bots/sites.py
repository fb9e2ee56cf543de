"""Where to place new units that are no ordinary soldiers, ships or aircraft."""

from collections.abc import Iterator

from axisgame.bots.assessment import Assessment
from axisgame.bots.profiles import UnitProfile
from axisgame.engine import placement
from axisgame.model.actions import Pick, Place
from axisgame.model.units import Trait


def complex_sites(view: Assessment, plant: UnitProfile) -> list[str]:
    """Safe and valuable land near the front."""
    state, distance = view.state, view.influence.distance
    found = [
        name
        for name, owner in state.owners.items()
        if owner == view.power
        and view.values[name] >= 3
        and name not in view.plants
        and name not in state.taken
        and distance(name) < 4
        and not view.influence.is_overseas(name)
        and view.peril(name, view.packed(name, ours=True)) < 0.2
        and not placement.rule_fault(state, Place((Pick(1, plant.name),), name))
    ]
    return sorted(found, key=lambda name: (distance(name) - view.values[name], name))


def hideouts(view: Assessment, profile: UnitProfile) -> Iterator[tuple[float, str]]:
    """Enemy land where an irregular could be raised, with its merit."""
    state = view.state
    for name in sorted(state.owners.keys() - view.held):
        merit = min(view.values[name], 2) - 0.6 * sum(view.foes.get(name, {}).values())
        order = Place((Pick(1, profile.name),), name)
        if merit > 0 and not placement.rule_fault(state, order):
            yield merit - sum(fee.amount for fee in placement.fees(state, order)), name


def strongpoints(view: Assessment, profile: UnitProfile) -> list[str]:
    """Our large garrisons that are in danger but not lost, and have no such work."""
    state = view.state
    found = [
        (-size, name)
        for name, force in view.friends.items()
        if state.owners.get(name) == view.power
        and name not in state.taken
        and (size := sum(force.values())) >= 6
        and all(work.name != profile.name for work in view.stacks[name].works)
        and 0.05 < view.peril(name, view.packed(name, ours=True)) < 0.8
        and not placement.rule_fault(state, Place((Pick(1, profile.name),), name))
    ]
    return [name for _, name in sorted(found)]


def sites_for(view: Assessment, kind: str) -> list[str]:
    """The best first. Not every one will be legal."""
    profile = view.profile(view.power, kind)
    if Trait.PRODUCES in profile.kind.traits:
        return complex_sites(view, profile)
    return strongpoints(view, profile) * (not profile.kind.advance) + [view.capital] * bool(
        view.capital
    )
