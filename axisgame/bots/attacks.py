"""Choosing the turn's attacks, and who makes them."""

from collections.abc import Container, Iterator
from functools import partial
from math import ceil

from axisgame.bots import estimate, garrisons
from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import Force, Line, Outcome
from axisgame.bots.forces import Squad
from axisgame.bots.geography import FAR, Route
from axisgame.engine import control
from axisgame.engine.movement import route_checks
from axisgame.engine.terms import Forbid
from axisgame.model.actions import Move
from axisgame.model.units import Trait, Unit


class Way:
    """How a squad can get at a target. `port` is the zone whose transports it would use."""

    __slots__ = ("port", "route", "squad")

    def __init__(self, squad: Squad, route: Route, port: str = "") -> None:
        self.squad, self.route, self.port = squad, route, port


Sent = list[tuple[Way, int]]


class Attack:
    def __init__(self, view: Assessment, target: str) -> None:
        self.target, self.at_sea = target, target in view.geography.sea
        self.ways: list[Way] = []
        self.sent: Sent = []
        self.defenders = view.foes.get(target) or _militia(view, target)
        self.neutral = not (self.at_sea or target in view.state.owners)
        self.present: Force = view.friends.get(target, {})
        self.flak = view.flak(target)
        self.lines = Line(self.defenders, False, False), Line(self.defenders, False)
        cargo = estimate.price(view.stacks[target].cargo) if self.at_sea else 0
        self.prize = 1 + cargo if self.at_sea else view.worth(target)
        self.prize += view.style.blockade * sum([n for s, n in self.defenders.items() if s.hold])
        if self.at_sea and view.thrift < 0.5:
            # It may be all that keeps an army from a capital.
            self.prize += 20 * any(
                c in view.state.board.capitals for c in view.geography.coasts[target]
            )

    @property
    def stake(self) -> float:
        return estimate.price(self.force(self.sent))

    def force(self, sent: Sent) -> Force:
        force = dict(self.present)
        for way, count in sent:
            force[way.squad.profile] = force.get(way.squad.profile, 0) + count
        return force

    def _lines(self, force: Force) -> tuple[Line, Line]:
        ships = self.at_sea and any([profile.sea for profile in force])
        return Line(force, True, flak=self.flak), self.lines[ships]

    def chance(self, sent: Sent) -> float:
        return estimate.chance(*self._lines(self.force(sent)))

    def is_sure(self, sent: Sent, way: Way, sure: float, count: int) -> bool:
        return self.chance([*sent, (way, count)]) >= sure

    def outcome(self, force: Force) -> Outcome:
        outcome = estimate.clash(*self._lines(force))
        # A neutral's dead are no loss to the enemy.
        return outcome._replace(defender_loss=0) if self.neutral else outcome


def _militia(view: Assessment, territory: str) -> Force:
    """A guess at the army that a neutral would raise."""
    if not Forbid.ANNEX.reason(view.state, view.power, route=(territory,)):
        return {}
    cheapest = min((k for k in view.state.rules.kinds.values() if k.defence), key=lambda k: k.cost)
    return {view.profile(view.power, cheapest.name): 1 + 1.7 * view.values.get(territory, 1)}


class Planner:
    def __init__(self, view: Assessment, squads: list[Squad], barred: Container[object]) -> None:
        self.view, self.barred, self.style = view, barred, view.style
        self.attacks: dict[str, Attack] = {}
        self.spare = garrisons.spare(view, squads)
        self.berths: dict[str, int] = {}  # empty transports, by zone
        self.holds: dict[str, int] = {}
        state = view.state
        self._vetoes = bool(state.rules.on(Forbid.MOVE) or state.rules.on(Forbid.ENTER))
        self._neutrals = bool(state.rules.on(Forbid.ANNEX))
        fighters = [squad for squad in squads if squad.profile.fights and self.spare[squad]]
        for squad in fighters:
            if squad.profile.land and not squad.aboard:
                self._marches(squad)
            elif squad.profile.sea:
                self._voyages(squad, fighters)
        self._flights([squad for squad in fighters if squad.profile.air])

    def _is_target(self, name: str) -> bool:
        view = self.view
        return name not in view.held and (name in view.state.owners or self._neutrals)

    def _add(self, squad: Squad, route: Route, port: str = "") -> None:
        target, state = route[-1], self.view.state
        if target in self.barred or (route[0], target, squad.profile.name) in self.barred:
            return
        if self._vetoes and route_checks.rule_fault(
            state, Unit(0, squad.profile.name, squad.profile.owner), route
        ):
            return
        if (attack := self.attacks.get(target)) is None:
            attack = self.attacks[target] = Attack(self.view, target)
        attack.ways.append(Way(squad, route, port))

    def _marches(self, squad: Squad) -> None:
        view, origin = self.view, squad.origin
        coasts, seen = view.geography.coasts, {origin}
        for near in coasts[origin]:
            seen.add(near)
            if self._is_target(near):
                self._add(squad, (origin, near))
        blitzes = Trait.BLITZES in squad.profile.kind.traits
        for near in sorted(coasts[origin], key=view.held.__contains__) if squad.moves > 1 else ():
            if near in view.held or (
                blitzes
                and near not in view.foes
                and near in view.state.owners
                and not route_checks.obstacle_fault(view.state, view.power, near)
            ):
                for beyond in coasts[near]:
                    if beyond not in seen and self._is_target(beyond):
                        seen.add(beyond)
                        self._add(squad, (origin, near, beyond))

    def _voyages(self, squad: Squad, squads: list[Squad]) -> None:
        view, zone = self.view, squad.origin
        sailings = view.sailings(zone, squad.moves)
        if not squad.profile.hold:
            for end, route in sailings.items():
                if end in view.foes and end != zone:
                    self._add(squad, route)
            return
        known = zone in self.berths
        laden = {unit.aboard for unit in view.stacks[zone].units if unit.aboard}
        ships = (u for u in view.stacks[zone].units if u.kind == squad.profile.name and not u.route)
        self.berths[zone] = sum(u.owner in view.state.acting and u.id not in laden for u in ships)
        self.holds[zone] = squad.profile.hold
        near = () if zone in view.hostile or not self.berths[zone] else view.geography.coasts[zone]
        troops = [s for s in squads if s.profile.bulk and (s.origin == zone or s.origin in near)]
        beaches: dict[str, Route] = {}
        for end, route in sailings.items() if troops and not known else ():
            for coast in view.geography.coasts[end] if end not in view.hostile else ():
                if self._is_target(coast):
                    beaches.setdefault(coast, route)
        for coast, route in beaches.items():
            for each in troops:
                if each.aboard:
                    self._add(each, (*route, coast))
                elif (
                    coast not in view.geography.coasts[each.origin]
                    and each.moves == each.profile.move
                ):
                    self._add(each, (each.origin, *route, coast), zone)

    def _flights(self, squads: list[Squad]) -> None:
        view = self.view
        distant = [
            n for n in view.foes if n in view.geography.sea or n in view.vital or n in view.cities
        ]
        most = max([squad.moves for squad in squads], default=0)
        for target in dict.fromkeys((*self.attacks, *distant)) if squads else ():
            if target not in view.foes and target in view.state.owners:
                continue
            # Submarines would be gone before aircraft alone could fire.
            if target in view.foes and target not in self.attacks:
                if all(Trait.SUBMERGES_EARLY in s.kind.traits for s in view.foes[target]):
                    continue
            near, home = view.geography.flights(target, view.closed, most), -1.0
            for squad in squads:
                if 0 < (steps := near.get(squad.origin, FAR)) <= squad.moves:
                    home = view.way_home(target) if home < 0 else home
                    # One that starts on a carrier may come back to it.
                    back = min(home, steps) if squad.origin in view.geography.sea else home
                    if steps + back <= squad.moves:
                        self._add(
                            squad,
                            view.flight(squad.origin, target)
                            if self._vetoes
                            else (squad.origin, target),
                        )

    def _available(self, attack: Attack) -> Sent:
        """All that could still go, as far as the transports have room."""
        found, berths, taken = [], dict(self.berths), dict[Squad, int]()
        for way in attack.ways:
            squad = way.squad
            count = self.spare[squad] - taken.get(squad, 0)
            if way.port:
                each = self.holds[way.port] // squad.profile.bulk
                count = min(count, berths[way.port] * each)
                berths[way.port] -= ceil(count / each) if count else 0
            if count > 0:
                taken[squad] = taken.get(squad, 0) + count
                found.append((way, count))
        return found

    def profit(self, attack: Attack, sent: Sent) -> float:
        view, force = self.view, attack.force(sent)
        outcome = attack.outcome(force)
        takes = attack.at_sea or any([profile.takes_land for profile in force])
        gain = outcome.defender_loss - outcome.attacker_loss * view.thrift
        gain += outcome.wins * attack.prize * takes
        if outcome.wins < view.style.bold and not (view.thrift < 0.7 or attack.prize > 60):
            return min(gain, 0)
        if outcome.wins < 0.3:
            return gain if view.thrift < 0.7 else 0
        for zone, ships in _landing_fleets(view, sent).items():
            gain -= view.exposure(zone, ships) * view.thrift * 0.7
        if shipped := sum([w.squad.profile.cost * n for w, n in sent if w.port or w.squad.aboard]):
            astray = min(4, max(0, view.height(attack.target) - 1))
            gain -= shipped * view.style.sideshow * astray * view.thrift
        for way, count in sent if view.capital and view.capital not in view.front else ():
            if way.port:
                # A transport that cannot get home in a turn leaves an army waiting there.
                back = view.geography.voyages(way.route[-2])
                away = min([back.get(zone, FAR) for zone in view.geography.zones[view.capital]])
                gain -= view.style.straying_cost * min(3, max(0, away - 2)) * ceil(count / 2)
        if view.style.wary and takes:
            left = estimate.survivors(force, outcome.fallen)
            staying = {profile: count for profile, count in left.items() if not profile.air}
            gain -= outcome.wins * view.exposure(attack.target, staying) * view.thrift
        return gain

    def _enough(self, attack: Attack, everyone: Sent) -> Sent:
        """The fewest that make the attack sure: some troops, then aircraft, then the rest."""
        if not attack.defenders:
            troops = [(way, 1) for way, _ in everyone if way.squad.profile.takes_land]
            return [] if attack.present else troops[:1]
        sure, sent, rest = self.style.sure, list[tuple[Way, int]](), list(everyone)
        if not attack.at_sea:
            wanted = ceil(1 + attack.lines[1].fire * 1.5)
            for index, (way, count) in enumerate(everyone):
                if way.squad.profile.takes_land and way.squad.profile.attack < 0.4 and wanted > 0:
                    sent.append((way, part := min(count, wanted)))
                    rest[index], wanted = (way, count - part), wanted - part
            if not sent:
                for index, (way, count) in enumerate(everyone):
                    if way.squad.profile.takes_land:
                        sent, rest[index] = [(way, 1)], (way, count - 1)
                        break
        for way, count in sorted(
            rest, key=lambda part: not part[0].squad.profile.air or attack.flak > 0
        ):
            if attack.chance(sent) >= sure:
                break
            if count > 1 and attack.chance([*sent, (way, count)]) >= sure:
                count = estimate.least(count, partial(attack.is_sure, sent, way, sure))
            sent += [(way, count)] * bool(count)
        return sent

    def _commit(self, attack: Attack, sent: Sent) -> None:
        for way, count in _merged(sent):
            self.spare[way.squad] -= count
            if way.port:
                self.berths[way.port] -= ceil(
                    count / (self.holds[way.port] // way.squad.profile.bulk)
                )
        attack.sent += sent

    def plan(self) -> list[Attack]:
        view, ranked = self.view, []
        for attack in self.attacks.values():
            attack.ways.sort(key=lambda w: (w.squad.profile.cost, bool(w.port), len(w.route)))
            everyone = self._available(attack)
            outcome = attack.outcome(attack.force(everyone))
            if outcome.wins > 0.3 or view.thrift < 0.7:
                gain = outcome.defender_loss - outcome.attacker_loss * view.thrift
                ranked.append((gain + outcome.wins * attack.prize, attack))
        ranked.sort(key=lambda pair: -pair[0])
        chosen = []
        for gain, attack in ranked:
            if gain > 0 and (everyone := self._available(attack)):
                ways = [self._enough(attack, everyone)]
                ways += [everyone] * (self.style.wary and bool(attack.defenders))
                # Whatever more is sent is missed elsewhere.
                profits = [
                    self.profit(attack, s)
                    - 0.03 * estimate.price(attack.force(s)) * (s is everyone)
                    for s in ways
                ]
                if max(profits) > 0 or attack.present:
                    self._commit(attack, ways[profits.index(max(profits))])
                    chosen.append(attack)
        for attack in chosen:
            self._reinforce(attack)
        return chosen

    def _reinforce(self, attack: Attack) -> None:
        """Idle units make a fight cheaper, and get nearer the enemy's capital."""
        view, ahead = self.view, self.view.depth(attack.target)

        is_sure = attack.chance(attack.sent) > 0.93

        def is_wanted(way: Way) -> bool:
            squad = way.squad
            if squad.profile.air:
                return bool(attack.defenders) and not (attack.flak and is_sure)
            onward = squad.profile.sea or squad.aboard or view.depth(squad.origin) > ahead
            return view.style.lavish and onward and not way.port

        self._commit(attack, [part for part in self._available(attack) if is_wanted(part[0])])


def _merged(sent: Sent) -> Sent:
    counts: dict[Way, int] = {}
    for way, count in sent:
        counts[way] = counts.get(way, 0) + count
    return list(counts.items())


def _landing_fleets(view: Assessment, sent: Sent) -> dict[str, Force]:
    """The ships that would lie off the beaches: the fleets that the transports sail from."""
    found: dict[str, Force] = {}
    for way, _ in sent:
        if way.port or way.squad.aboard:
            start, end = way.port or way.route[0], way.route[-2]
            if start != end and end not in found:
                ours = {s: n for s, n in view.friends[start].items() if s.owner == view.power}
                found[end] = estimate.joined(view.friends.get(end, {}), ours)
    return found


def orders(view: Assessment, attack: Attack) -> Iterator[Move]:
    """Landings come first, since a rule may yet forbid one; aircraft need the others there."""
    trips: dict[Route, list[tuple[Squad, int]]] = {}
    for way, count in sorted(_merged(attack.sent), key=lambda part: _turn(part[0])):
        route = (
            view.flight(way.route[0], attack.target, wary=True)
            if way.squad.profile.air
            else way.route
        )
        trips.setdefault((*route, "air" if way.squad.profile.air else ""), []).append(
            (way.squad, count)
        )
    for (*stops, _), parts in trips.items():
        zones = sum(name in view.geography.sea for name in stops)
        ferry = parts[0][0].profile.land and zones > 1
        yield Move(tuple(squad.pick(count) for squad, count in parts), tuple(stops), ferry=ferry)


def _turn(way: Way) -> int:
    return 0 if way.squad.aboard else 1 if way.port else 3 if way.squad.profile.air else 2


def escapes(view: Assessment) -> Iterator[Move]:
    """Ships that begin among a stronger enemy leave, since otherwise they must fight."""
    for zone in sorted(view.foes.keys() & view.friends.keys() & view.geography.sea):
        ships = [squad for squad in view.squads if squad.origin == zone and squad.profile.sea]
        force: Force = {squad.profile: squad.count for squad in ships}
        if ships and estimate.battle(force, view.foes[zone]).wins < 0.4:
            routes = view.sailings(zone, min(squad.moves for squad in ships))
            clear = {end: view.exposure(end, force) for end in routes if end not in view.foes}
            for end in sorted(clear, key=clear.__getitem__)[:1]:
                yield Move(tuple(squad.pick(squad.count) for squad in ships), routes[end])


def is_worth_pressing(view: Assessment, region: str) -> bool:
    """Whether to fight another round."""
    attack = Attack(view, region)
    outcome = attack.outcome(attack.present)
    takes = attack.at_sea or any(profile.takes_land for profile in attack.present)
    gain = outcome.defender_loss - outcome.attacker_loss * view.thrift
    held = control.is_friendly(view.state, view.power, region)
    return gain + outcome.wins * attack.prize * (takes and not held) > 0
