"""Non-combat flights: every aircraft to a safe place within reach of the fighting."""

from collections.abc import Iterator

from axisgame.bots import estimate
from axisgame.bots.assessment import Assessment
from axisgame.bots.forces import Squad
from axisgame.bots.geography import FAR
from axisgame.bots.land_moves import Deployment
from axisgame.model.actions import Move, Pick
from axisgame.model.units import Trait

_CHOICES = 8  # of the nearest to the front, how many airfields are weighed for danger


def flights(army: Deployment) -> Iterator[Move]:
    view = army.view
    # Those with least choice go first, and get the decks.
    for squad in sorted(army.aircraft, key=lambda squad: squad.moves):
        while (left := army.aircraft[squad]) and (best := _best(army, squad, left)):
            army.post(squad, *best)
    trips: dict[tuple[Squad, str], int] = {}
    for squad, count, place in army.posted:
        if squad.profile.air and place != squad.origin:
            trips[squad, place] = trips.get((squad, place), 0) + count
    for (squad, place), count in trips.items():
        route = view.flight(squad.origin, place)
        picks: tuple[Pick, ...] = (squad.pick(count, f"{squad.moves} left"),)
        for cargo in _payload(view, squad, squad.origin) if place not in view.geography.sea else ():
            picks += (Pick(min(count, cargo.count), cargo.kind),)
        yield Move(picks, route)


def _payload(view: Assessment, squad: Squad, place: str) -> list[Pick]:
    """What lies there for this kind of aircraft to carry."""
    works = view.stacks[place].works.items() if place in view.stacks else ()
    ours = ((profile, count) for profile, count in works if profile.owner == squad.profile.owner)
    return [
        Pick(int(n), profile.name)
        for profile, n in ours
        if squad.profile.name in profile.kind.carried_by
    ][:1]


def _best(army: Deployment, squad: Squad, count: int) -> tuple[int, str] | None:
    view, profile = army.view, squad.profile
    decks = Trait.LANDS_ON_CARRIERS in profile.kind.traits
    guests = not view.state.rules.with_trait[Trait.OWN_AIRCRAFT_ONLY]
    places = []
    for name, steps in view.geography.flights(squad.origin, view.closed, squad.moves).items():
        if name in view.airfields:
            height = max(view.to_the_enemy(name), profile.move / 3)
            armed = profile.kind.holds and name != squad.origin and _payload(view, squad, name)
            places.append((height + steps / 50 - 6 * bool(armed), name, count))
        elif decks and name in view.geography.sea and (fleet := army.garrison.get(name)):
            hosts = [s.deck * n for s, n in fleet.items() if guests or s.owner == profile.owner]
            if (room := int(sum(hosts) - sum([n for s, n in fleet.items() if s.air]))) > 0:
                needed = view.threats(name) and view.exposure(name, fleet)
                places.append((-2.0 if needed else 2.5, name, min(room, count)))
    best, least = None, 2 * FAR
    for number, (height, name, taken) in enumerate(sorted(places)):
        if height >= least or (number >= _CHOICES and least < FAR / 9):
            break
        if view.threats(name):
            there = army.garrison.get(name, {})
            with_them = view.exposure(name, estimate.joined(there, {profile: taken}))
            height += 0.4 * (with_them - (view.exposure(name, there) if with_them else 0))
        if height < least:
            best, least = (taken, name), height
    return best
