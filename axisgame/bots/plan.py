"""A plan for a turn: a job for every unit, and the score of the position that it would leave.

The score is a sum over places, of what is won by attacking there and what the enemy could win
back, with the worth of where units end up. A change to the plan scores only what it touches.

One enemy stack cannot strike all that it threatens. So a part of those risks counts only as the
root of the sum of their squares, which is little more than the greatest of them.
"""

from math import sqrt
from typing import NamedTuple

from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import Figures, Route
from axisgame.bots.profiles import UnitProfile
from axisgame.bots.region_score import RegionScore
from axisgame.engine.combat.aim import AIM
from axisgame.engine.placement import DELIVERY
from axisgame.model.actions import Pick
from axisgame.model.state import NONCOMBAT_MOVE, State

EFFORT = 0.005  # IPCs for any move, so that a unit with no reason to go stays
_GAIN = 1e-4  # the least that counts


class Place(RegionScore):
    """A region, with the jobs that lead there."""

    __slots__ = ("jobs", "shields")

    def __init__(self, view: Assessment, name: str) -> None:
        super().__init__(view, name)
        self.jobs: list[Job] = []
        # What it helps to keep from other places while it is held, with the ways still open.
        self.shields: list[tuple[Place, int, list[int]]] = []

    def arrivals(self) -> tuple[int, int]:
        """All who could attack it, and all who could come to stay, packed."""
        parts = {
            (job.squad, bool(a)): a or s for job in self.jobs for p, a, s in job.parts if p is self
        }
        coming = [0, 0]
        for (squad, attacks), force in parts.items():
            coming[attacks] += force * squad.count
        return coming[True], coming[False]


class Squad:
    """Like units that have still to be given their jobs. The first job is to do nothing."""

    __slots__ = ("cargo", "count", "jobs", "moves", "origin", "profile")

    def __init__(self, origin: str, profile: UnitProfile, moves: int) -> None:
        self.origin, self.profile, self.moves, self.count = origin, profile, moves, 0
        self.cargo: tuple[UnitProfile, ...] = ()  # aboard each
        self.jobs: list[Job] = []

    def pick(self, count: int, *tags: str) -> Pick:
        return Pick(count, self.profile.name, self.profile.owner, tags)


Part = tuple[Place, int, int]  # what one unit adds to a place's attackers, and to those who stay


class Job:
    """Something that each of a squad could do with its turn."""

    __slots__ = (
        *("bonus", "count", "end", "fetch", "index", "load", "parts", "room", "route", "squad"),
        *("target", "weight"),
    )

    def __init__(
        self, squad: Squad, route: Route, parts: list[Part], bonus: float, weight: float = 0
    ) -> None:
        self.squad, self.route, self.parts, self.count = squad, route, parts, 0
        self.end = parts[-1][0]
        # What its position is worth, and the troops that it leaves in the place where it ends.
        self.bonus, self.weight, self.index = bonus, weight, self.end.index if weight else 0
        self.target: Place | None = None
        self.load: list[tuple[Squad, int]] = []  # what it takes along, such as a transport's load
        self.fetch: Route = ()  # its way to where it does so
        self.room: list[int] | None = None  # how many more a complex can place
        squad.jobs.append(self)
        for place, attack, _ in parts:
            place.jobs.append(self)
            if attack:
                self.target = place

    @property
    def aboard(self) -> list[UnitProfile]:
        return [*self.squad.cargo, *[squad.profile for squad, _ in self.load]]


class Mark(NamedTuple):
    """A point to which a plan can be taken back."""

    changes: int
    score: float
    influence: tuple[Figures, float, list[float]]


class Plan:
    def __init__(self, view: Assessment) -> None:
        self.view, self.places, self.squads = view, dict[str, Place](), list[Squad]()
        self.score, state = 0.0, view.state
        self._made = state.round, state.power, state.phase, state.purchases
        self._changes: list[tuple[Job, int]] = []
        self._dirty: dict[Place, None] = {}
        self._troops: dict[int, float] = {}  # moved since influence was last scored
        self._spread(view.influence.ours)

    def _spread(self, ours: Figures, shares: Figures | None = None) -> None:
        influence = self.view.influence
        shares = influence.shares(ours) if shares is None else shares
        slopes: list[float] = influence.slopes(ours, shares).tolist()
        self._ours, self._land, self.slopes = ours, float(influence.worth @ shares), slopes

    def place(self, name: str) -> Place:
        if (found := self.places.get(name)) is None:
            found = self.places[name] = Place(self.view, name)
        return found

    def begin(self) -> None:
        """Once every squad has its jobs, and has been taken from where it stands."""
        aimed, pools = self.view.state.rules.on(AIM), dict[tuple[str, str], list[float]]()
        for place in self.places.values():
            if place.target and not place.sea:
                place.attack, place.stay = place.stay, 0
            self._dirty[place] = None
            if aimed and (place.defenders or self.view.level.thorough):
                place.heed_rules(*place.arrivals())
            threat, line = self.view.threat(place.name), place.defences.line
            if threat.parts and not place.capital:
                ways, _ = max(threat.parts, key=lambda part: line(part[1]).size)
                place.pool = pools.setdefault((threat.power, ways[0]), place.pool)
            for ways, force in threat.parts:
                open_ways = [sum([not self.view.keeps_out(name) for name in ways])]
                for name in ways:
                    if name in self.places:
                        self.places[name].shields.append((place, force, open_ways))
        for squad in self.squads:
            left = squad.count
            for job in squad.jobs:
                self._assign(job, count := min(left, job.room[0]) if job.room else left)
                if not (left := left - count):
                    break
        ours, spread = self._ours, self.view.influence.spread
        for job in self.jobs:
            if job.room and job.weight:
                ours = ours + spread[job.index] * job.weight * job.count
        self._spread(ours)
        self._changes, self._troops = [], {}
        self._settle()

    def _assign(self, job: Job, count: int) -> None:
        job.count += count
        self.score += job.bonus * count
        self._changes.append((job, count))
        for place, attack, stay in job.parts:
            place.attack += attack * count
            place.stay += stay * count
            self._dirty[place] = None
        if job.weight:
            self._troops[job.index] = self._troops.get(job.index, 0) + job.weight * count
        if job.room:
            job.room[0] -= count

    def _settle(self) -> None:
        dirty = self._dirty
        while dirty:
            place = dirty.popitem()[0]
            if (found := place.known.get(key := (place.attack, place.stay, place.threat))) is None:
                found = place.known[key] = place.judge()
            gain, risk, held = found
            self.score += gain - risk - place.value
            place.value = gain - risk
            if risk != place.risk:
                was = place.pool[0]
                now = place.pool[0] = max(0.0, was + risk * risk - place.risk * place.risk)
                spared = risk - place.risk + sqrt(was) - sqrt(now)
                self.score, place.risk = self.score + self.view.weights.pooling * spared, risk
            if held != place.held:
                place.held = held
                for other, force, open_ways in place.shields:
                    open_ways[0] += -1 if place.held else 1
                    if open_ways[0] == (not place.held):
                        other.threat += -force if place.held else force
                        dirty[other] = None

    def worth(self, job: Job) -> float:
        """Of where one unit would be, as things stand."""
        return job.bonus + job.weight * self.slopes[job.index]

    def most(self, old: Job, new: Job) -> int:
        """How many could change from one job to the other."""
        most = old.count if new.room is None else min(old.count, new.room[0])
        for squad, each in new.load:
            kept = sum([n for other, n in old.load if other is squad])
            if each > kept:
                ashore = sum([job.count for job in squad.jobs])
                most = min(most, ashore // (each - kept))
        return most

    def change(self, old: Job, new: Job, count: int) -> None:
        self._assign(old, -count)
        self._assign(new, count)
        for squad, each in old.load:
            self._assign(squad.jobs[0], each * count)
        for squad, each in new.load:
            wanted = each * count
            for job in sorted(squad.jobs, key=lambda job: job.target is not None):
                if taken := min(wanted, job.count):
                    self._assign(job, -taken)
                    wanted -= taken

    def mark(self) -> Mark:
        return Mark(len(self._changes), self.score, (self._ours, self._land, self.slopes))

    def rescore(self, least: float = -float("inf")) -> bool:
        """Whether the score is now above this. If not, it is left unfinished."""
        self._settle()
        if moved := [(at, weight) for at, weight in self._troops.items() if weight]:
            # The slope is a fair guess, and much quicker than the sum.
            if (
                self.score + sum([self.slopes[at] * weight for at, weight in moved])
                <= least + _GAIN
            ):
                return False
            influence, ours = self.view.influence, self._ours
            for at, weight in moved:
                ours = ours + influence.spread[at] * weight
            shares = influence.shares(ours)
            self.score += float(influence.worth @ shares) - self._land
            if self.score > least + _GAIN:
                self._spread(ours, shares)
        self._troops = {}
        return self.score > least + _GAIN

    def back_to(self, mark: Mark) -> None:
        for job, count in self._changes[mark.changes :]:
            self._assign(job, -count)
        del self._changes[mark.changes :]
        self._settle()
        self._troops, self.score = {}, mark.score
        self._ours, self._land, self.slopes = mark.influence

    def keep_if_better(self, mark: Mark) -> bool:
        """Take back the changes since this mark, unless they raise the score."""
        if not (better := self.rescore(mark.score)):
            self.back_to(mark)
        return better

    def improves(self, old: Job, new: Job, count: int) -> bool:
        """Make the change, if it raises the score."""
        mark = self.mark()
        self.change(old, new, count)
        return self.keep_if_better(mark)

    @property
    def jobs(self) -> list[Job]:
        """Those that somebody has."""
        return [job for squad in self.squads for job in squad.jobs if job.count]

    def places_for(self, state: State) -> bool:
        """Whether it has settled where the units that now wait are to be placed."""
        if self._made != (state.round, state.power, NONCOMBAT_MOVE, state.purchases):
            return False
        return not (state.rules.on(DELIVERY) or state.power in state.board.minors)

    def discard(self) -> None:
        """Its parts refer to each other, and the game seldom collects such garbage."""
        for place in self.places.values():
            place.jobs, place.shields = [], []
        for squad in self.squads:
            squad.jobs = []
