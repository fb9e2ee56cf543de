"""A position as the computer sees it: the forces, the fronts and the threats."""

from functools import cached_property

from axisgame.bots import estimate
from axisgame.bots.estimate import Force, Line, UnitProfile
from axisgame.bots.forces import Memory
from axisgame.bots.fronts import Fronts
from axisgame.bots.geography import FAR
from axisgame.bots.levels import Style
from axisgame.model.state import State

_IN_DANGER = 0.35  # the chance of its loss, from which a city is counted as likely to fall


def _takes_land(force: Force) -> bool:
    return any(profile.takes_land for profile in force)


class Assessment(Fronts):
    def __init__(self, state: State, style: Style, memory: Memory) -> None:
        super().__init__(state, style, memory)
        self._threats: dict[str, list[Force]] = {}

    @cached_property
    def _raiders(self) -> list[tuple[str, UnitProfile, float]]:
        """The enemy's ships and aircraft."""
        return [(r, s, n) for r, force in self.foes.items() for s, n in force.items() if not s.land]

    @cached_property
    def _range(self) -> int:
        return max([profile.move for _, profile, _ in self._raiders], default=0)

    @cached_property
    def _aircraft(self) -> list[tuple[str, UnitProfile, float]]:
        return [raider for raider in self._raiders if raider[1].air]

    def threats(self, region: str) -> list[Force]:
        """What each enemy could bring against a region on its turn, the strongest first."""
        if (found := self._threats.get(region)) is None:
            forces = self._at_sea(region) if region in self.geography.sea else self._on_land(region)
            found = self._threats[region] = sorted(
                forces.values(), key=estimate.price, reverse=True
            )
        return found

    def _at_sea(self, zone: str) -> dict[str, Force]:
        found: dict[str, Force] = {}
        by_sea, by_air = (
            self.geography.voyages(zone, self._range),
            self.state.board.distances(zone, self._range),
        )
        for place, profile, count in self._raiders:
            steps = by_sea.get(place, FAR) if profile.sea else by_air.get(place, FAR) + 1
            if steps <= profile.move and place != zone and (profile.attack or profile.sea):
                force = found.setdefault(profile.owner, {})
                force[profile] = force.get(profile, 0) + count
        return {owner: force for owner, force in found.items() if any([s.attack for s in force])}

    def _on_land(self, territory: str) -> dict[str, Force]:
        found: dict[str, Force] = {}
        coasts, foes, seen = self.geography.coasts, self.foes, {territory}
        places = [(near, 1) for near in coasts[territory]]
        for place, steps in places:
            if place in seen:
                continue
            seen.add(place)
            for profile, count in foes[place].items() if place in foes else ():
                if profile.land and profile.move >= steps and profile.owner in self.state.cash:
                    force = found.setdefault(profile.owner, {})
                    force[profile] = force.get(profile, 0) + count
            if steps == 1 and place not in self.friends and place in self.state.owners:
                places += [(beyond, 2) for beyond in coasts[place] if beyond in foes]
        shores = [
            self.geography.voyages(zone, self._range) for zone in self.geography.zones[territory]
        ]
        by_air = self.state.board.distances(territory, self._range)
        for place, profile, count in self._raiders if shores else ():
            if profile.hold and min([near.get(place, FAR) for near in shores]) <= profile.move:
                if troops := self._passengers(place, profile, count):
                    found[profile.owner] = estimate.joined(found.get(profile.owner, {}), troops)
        for place, profile, count in self._aircraft:
            if 0 < by_air.get(place, FAR) < profile.move:
                force = found.setdefault(profile.owner, {})
                force[profile] = force.get(profile, 0) + count
        return found

    def _passengers(self, zone: str, ship: UnitProfile, ships: float) -> Force:
        """What an enemy's transports have aboard, or could pick up beside them."""
        found = {s: n for s, n in self.stacks[zone].cargo.items() if s.owner == ship.owner}
        room = ships * ship.hold - sum([profile.bulk * count for profile, count in found.items()])
        for coast in self.geography.coasts[zone]:
            for profile, count in self.foes[coast].items() if coast in self.foes else ():
                if (
                    profile.bulk
                    and profile.owner == ship.owner
                    and (taken := min(count, room // profile.bulk)) > 0
                ):
                    found[profile] = found.get(profile, 0) + taken
                    room -= taken * profile.bulk
        return {profile: count for profile, count in found.items() if profile.fights}

    def assault_on(self, region: str) -> Force:
        """The strongest enemy, with a share of the others, who attack before or after it."""
        if not (threats := self.threats(region)):
            return {}
        force = threats[0]
        for other in threats[1:]:
            force = estimate.joined(
                force, other, self.style.second_enemy * (1 if _takes_land(other) else 0.4)
            )
        return force

    def peril(self, region: str, garrison: Force) -> float:
        """The chance that the enemy could beat this garrison."""
        if not _takes_land(force := self.assault_on(region)):
            return 0.0
        return estimate.chance(Line(force, True, flak=self.flak(region)), Line(garrison, False))

    @cached_property
    def decisive(self) -> list[str]:
        """The cities that must be held until the round ends: of those in danger, the easiest."""
        # The enemy must stay short of its goal, and we must not fall short of one that we have met.
        margins = [
            -more if side == self.side else more - 1
            for side, more in self.shortfalls.items()
            if side != self.side or more <= 0
        ]
        # Capitals are guarded in any case.
        ours = sorted((self.cities.keys() & self.held) - self.state.board.capitals.keys())
        if (margin := min(margins, default=len(ours))) >= len(ours):
            return []
        turns, dangers = self.state.board.turns, {}
        later = turns[turns.index(self.state.board.seat(self.power)) + 1 :]
        for city in ours:
            coming = [
                f for f in self.threats(city) if _takes_land(f) and next(iter(f)).owner in later
            ]
            if coming and self.peril(city, self.friends.get(city, {})) > _IN_DANGER:
                dangers[city] = estimate.price(coming[0])
        return sorted(dangers, key=dangers.__getitem__)[: max(0, len(dangers) - margin)]

    @cached_property
    def vital(self) -> dict[str, None]:
        """What is held at any cost."""
        return dict.fromkeys((*self.decisive, *self.state.board.capitals))

    def exposure(self, region: str, garrison: Force, prize: float = 0.0) -> float:
        """What the enemy would gain in IPCs by attacking this garrison; 0 if it would not."""
        if not (force := self.assault_on(region)):
            return 0.0
        if not (region in self.geography.sea or _takes_land(force)):
            if not any(count and profile.air for profile, count in garrison.items()):
                return 0.0
            prize = 0
        outcome = estimate.battle(force, garrison, self.flak(region))
        if outcome.wins < 0.35:
            return 0.0
        return max(
            0,
            outcome.defender_loss + outcome.wins * prize - outcome.attacker_loss / self.thrift**0.5,
        )
