"""What must stay behind, so that a capital or a complex is not given away."""

from axisgame.bots import reckoning
from axisgame.bots.outlook import Outlook, Squad
from axisgame.bots.reckoning import Force


def recruits(view: Outlook) -> Force:
    """The troops and aircraft that are bought and have still to be placed."""
    force: Force = {}
    for bought in view.state.purchases:
        if (
            not bought.region
            and (sort := view.sort(view.power, bought.kind)).fights
            and not sort.sea
        ):
            force[sort] = force.get(sort, 0) + 1
    return force


def strongholds(view: Outlook) -> list[str]:
    """The capitals that our side holds, ours first; with foresight, our complexes too."""
    capitals = [name for name in view.state.board.capitals if name in view.held]
    plants = [name for name, owner in view.plants.items() if owner in view.allies]
    found = dict.fromkeys((*capitals, *plants * view.level.foresight))
    return sorted(found, key=lambda name: name != view.capital)


def risk(view: Outlook, territory: str) -> float:
    """The chance of losing it that is accepted."""
    return view.level.capital_risk if territory in view.state.board.capitals else 0.35


def spare(view: Outlook, squads: list[Squad]) -> dict[Squad, int]:
    """How many of each squad are free to leave."""
    free = {squad: squad.count for squad in squads}
    coming = recruits(view)
    for place in strongholds(view):
        troops = [s for s in squads if s.origin == place and s.sort.takes_land]
        if not (troops and view.threats(place)):
            continue
        whole = view.friends[place]
        if view.plants.get(place) == view.power:
            whole, coming = reckoning.joined(whole, coming), {}
        if place not in view.state.board.capitals and view.peril(place, whole) > 0.6:
            continue
        # The attackers are let go first, and the cheap defenders last.
        for squad in sorted(troops, key=lambda squad: -squad.sort.attack):
            low, most = 0, squad.count
            while low < most:
                gone = most if low == 0 and most == squad.count else (low + most + 1) // 2
                left = reckoning.joined(whole, {squad.sort: -gone})
                safe = view.peril(place, left) <= risk(view, place)
                low, most = (gone, most) if safe else (low, gone - 1)
            free[squad], whole = low, reckoning.joined(whole, {squad.sort: -low})
    return free
