"""A plan for a turn: a job for every unit, and the score of the position that it would leave.

The score is a sum over places, of what is won by attacking there and what the enemy could win
back, with the worth of where units end up. A change to the plan scores only what it touches.
"""

from typing import NamedTuple

from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import Battles, Conditions, Outcome
from axisgame.bots.geography import Figures, Route
from axisgame.bots.goals import still_to_move
from axisgame.bots.profiles import UnitProfile
from axisgame.bots.shots import under_rules
from axisgame.engine.combat.aim import AIM
from axisgame.engine.placement import DELIVERY
from axisgame.engine.terms import Forbid
from axisgame.model.actions import Pick
from axisgame.model.state import NONCOMBAT_MOVE, State

EFFORT = 0.005  # IPCs for any move, so that a unit with no reason to go stays
_WON = 0.7  # the chance from which an attack is counted on
_SEA_LANE = 0.8  # and from which a landing may wait on a sea battle
_GREAT = 15.0  # IPCs
_OUT_OF_PLACE = 0.5  # IPCs, for each unit of an attack that fails
_RUIN = 1000.0
_PLUNDER = 0.3  # of a capital's worth, what is kept even if it is lost again
_GAIN = 1e-4  # the least that counts


class Place:
    """A region, with the packed forces that the plan has attacking it and staying in it."""

    __slots__ = (
        *("attack", "attacks", "capital", "ceiling", "defences", "defenders", "held", "income"),
        *("index", "jobs", "known", "name", "prize", "sea", "shields", "stay", "target", "threat"),
        *("premium", "retaken", "value", "view"),
    )

    def __init__(self, view: Assessment, name: str) -> None:
        self.view, self.name, self.index = view, name, view.geography.index[name]
        self.sea, self.capital = name in view.geography.sea, name in view.state.board.capitals
        self.target = name in view.hostile if self.sea else name not in view.held
        self.attack, self.stay = 0, view.packed(name, ours=True)
        self.defenders = view.packed(name, ours=False) if self.sea or self.target else 0
        self.threat = view.threat(name).force
        self.prize = 0.0 if self.sea else view.worth(name)
        self.retaken = self.prize * view.weights.retaken  # what the enemy gains by taking it
        if name in view.decisive:
            self.prize += 2 * view.weights.capital
        if self.capital or name in view.decisive:
            self.retaken = self.prize
        elif not self.sea and view.threat(name).power not in still_to_move(view.state):
            stake = view.weights.victory * view.stakes.get(name, 0) * view.weights.retaken
            self.retaken -= stake * (1 - view.weights.next_round)
        # Units that die at the front are worth more than their price.
        self.premium = 1 + view.weights.premium * view.influence.ashore[self.index]
        self.income: float = view.income_from(name)
        self.held, self.value, self.ceiling = view.keeps_out(name), 0.0, 0.0
        self.defences: Battles = view.defences(name)
        self.attacks = self.defences
        self.known: dict[tuple[int, int, int], tuple[float, bool]] = {}
        # What it helps to keep from other places while it is held, with the ways still open.
        self.shields: list[tuple[Place, int, list[int]]] = []
        self.jobs: list[Job] = []
        if self.target or self.defenders:
            self._weigh_attack()

    def _weigh_attack(self) -> None:
        view, name, state = self.view, self.name, self.view.state
        self.attacks = view.battles(Conditions(view.flak(name)))
        if self.sea:
            self.income = 1
        elif self.capital:
            self.income += state.cash[state.board.capitals[name]] + _PLUNDER * self.prize
        elif name not in state.owners and Forbid.ANNEX.reason(state, view.power, route=(name,)):
            # A guess at the army that a neutral would raise.
            guard = min((k for k in state.rules.kinds.values() if k.defence), key=lambda k: k.cost)
            army = round(1 + 1.7 * view.values.get(name, 1))
            self.defenders = self.defenders or view.profile(view.power, guard.name).one * army
        killed = self.attacks.line(self.defenders).cost * self.premium
        self.ceiling = killed + self.income + self.prize

    def heed_rules(self) -> None:
        """Have its estimates count what rules do to shots, for all who could be there."""
        view, name = self.view, self.name
        parts = {
            (job.squad, bool(a)): a or s for job in self.jobs for p, a, s in job.parts if p is self
        }
        coming = [0, 0]
        for (squad, attacks), force in parts.items():
            coming[attacks] += force * squad.count
        attackers, garrison = self.attack + coming[True], self.stay + sum(coming)
        terms = under_rules(view, self.attacks.terms, name, view.power, attackers, self.defenders)
        self.attacks = view.battles(terms)
        if view.level.thorough:
            enemy = view.threat(name).power
            terms = under_rules(view, self.defences.terms, name, enemy, self.threat, garrison)
            self.defences = view.battles(terms)

    @property
    def outcome(self) -> Outcome:
        return self.attacks.outcome(self.attack, self.defenders)

    def judge(self) -> tuple[float, bool]:
        """Its part of the score, and whether it is ours and occupied when the turn ends."""
        view, stay, value, chance = self.view, self.stay, 0.0, float(not self.target)
        if self.attack:
            wins, captures, loss, killed, fallen = self.outcome
            # For a capital it loses aircraft first.
            chance = wins if self.sea or (self.capital and captures) else captures
            value = killed * (self.sea or self.name in view.state.owners) - loss * view.thrift
            value = value * self.premium + chance * (self.income + self.prize)
            value -= _OUT_OF_PLACE * (1 - wins) * self.attacks.line(self.attack).size
            stay += self.attacks.survivors(self.attack, fallen)
            if self.sea and wins < _SEA_LANE and self.attacks.line(self.attack).cargo:
                value -= _RUIN
        if self.sea and stay:
            value -= self.attacks.stranded(stay) * 2
        if self.threat and chance and (stay or not self.sea):
            wins, captures, loss, killed, _ = self.defences.outcome(self.threat, stay)
            captures = wins if self.capital and captures else captures
            weights, swing = view.weights, (killed * view.thrift - loss) * self.premium
            land = captures * (self.retaken - weights.picket * bool(stay)) * (not self.sea)
            risk = max(0, swing + land)
            # The enemy cannot take every small chance, so a great one has a weight of its own.
            great = swing / (swing + _GREAT) if swing > 0 else 0
            risk *= weights.caution + (weights.alarm - weights.caution) * great
            if self.capital:
                risk += view.weights.dread * captures * self.prize
            value -= chance * min(risk, self.prize + 1.5 * killed * self.premium)
        return value, chance > _WON and (bool(self.attack) or (bool(stay) and not self.sea))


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
        aimed = self.view.state.rules.on(AIM)
        for place in self.places.values():
            if place.target and not place.sea:
                place.attack, place.stay = place.stay, 0
            self._dirty[place] = None
            if aimed and (place.defenders or self.view.level.thorough):
                place.heed_rules()
            for ways, force in self.view.threat(place.name).parts:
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
            self.score += found[0] - place.value
            place.value = found[0]
            if found[1] != place.held:
                place.held = found[1]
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
