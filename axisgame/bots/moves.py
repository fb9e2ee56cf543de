"""Turning a plan's jobs into orders."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import Route
from axisgame.bots.plan import Job, Plan
from axisgame.bots.profiles import UnitProfile
from axisgame.engine.stats import stat_of
from axisgame.model.actions import Move, Pick
from axisgame.model.units import Stat, Trait


def attacks(plan: Plan) -> Iterator[Move]:
    """The combat moves, with those of ships that must leave the enemy's now or fight."""
    view, jobs = plan.view, plan.jobs
    for job in jobs:
        if (squad := job.squad).profile.sea and squad.origin in view.hostile and not job.target:
            # It only sails: troops board and land in combat movement only to attack.
            zones = job.fetch if job.fetch[1:] else job.route
            if (way := tuple(name for name in zones if name in view.geography.sea))[1:]:
                empty = ["empty"] * bool(squad.profile.hold and not squad.cargo)
                yield Move((squad.pick(job.count, *empty),), way)
    yield from _moves(view, [job for job in jobs if job.target])


def noncombat(plan: Plan) -> Iterator[Move]:
    yield from _moves(plan.view, [job for job in plan.jobs if not job.room])
    yield from _guns(plan)


def _moves(view: Assessment, jobs: list[Job]) -> Iterator[Move]:
    """Troops board before others march to their coast, and aircraft need the others there."""
    trips: dict[tuple[int, Route], list[Pick]] = {}
    ferries = []
    for job in jobs:
        squad, route = job.squad, job.route
        if squad.profile.air:
            end = job.target.name if job.target else route[-1]
            left = squad.moves - view.geography.flights(view.closed)(end).get(route[-1], 0)
            route = view.flight(squad.origin, end, left)
            picks = trips.setdefault((2, route), [])
            picks.append(squad.pick(job.count, f"{squad.moves} left"))
            picks += [] if job.target or job.end.sea else _payload(view, job)
        elif squad.profile.hold:
            ferries.append(job)
        else:
            picks = trips.setdefault((squad.profile.land, route), [])
            picks += [each.pick(job.count * n) for each, n in [(squad, 1), *job.load]]
    for job in sorted(ferries, key=lambda job: (not job.squad.cargo, len(job.fetch), not job.load)):
        yield from _ferry(view, job)
    for (_, route), picks in sorted(trips.items()):
        if route[1:]:
            counts = Counter[tuple[str, str, tuple[str, ...]]]()
            for pick in picks:
                counts[pick.kind, pick.owner, pick.tags] += pick.count
            yield Move(tuple(Pick(count, *unit) for unit, count in counts.items()), route)


def _ferry(view: Assessment, job: Job) -> Iterator[Move]:
    squad, count = job.squad, job.count
    sails = sum([name in view.geography.sea for name in job.route]) > 1
    if job.fetch[1:]:
        yield Move((squad.pick(count, "empty", f"{squad.moves} left"),), job.fetch)
    if job.load:
        yield Move(tuple(troops.pick(count * n) for troops, n in job.load), job.route, ferry=sails)
    elif squad.cargo and job.route[1:]:
        aboard = (Pick(count * squad.cargo.count(u), u.name, u.owner) for u in squad.cargo)
        yield Move(tuple(dict.fromkeys(aboard)), job.route, ferry=sails)
    elif sails:
        yield Move((squad.pick(count, "empty", f"{squad.moves} left"),), job.route)


def _payload(view: Assessment, job: Job) -> list[Pick]:
    """What lies where an aircraft takes off, for its kind to carry."""
    plane = job.squad.profile
    works = view.stacks[job.squad.origin].works.items()
    ours = ((w, n) for w, n in works if w.owner == plane.owner and plane.name in w.kind.carried_by)
    return [Pick(min(job.count, int(count)), work.name) for work, count in ours][:1]


def _guns(plan: Plan) -> Iterator[Move]:
    """A launcher makes for a complex that it could hit, and a spare gun follows the army."""
    view, size = plan.view, plan.view.battles().line
    for name in sorted(view.held - view.plants.keys()):
        for work in view.stacks[name].works if name in view.stacks else ():
            if work.owner != view.power or not work.move or work.kind.carried_by:
                continue
            here = size(plan.place(name).stay).troops
            short = partial(_out_of_range, view, work)
            for near in view.geography.coasts[name]:
                crowded = Trait.ONE_PER_TERRITORY in work.kind.traits and view.flak(near)
                if crowded or near not in view.airfields:
                    continue
                there = plan.place(near)
                wanted = (-short(near), size(there.stay).troops) > (-short(name), here + 6)
                if wanted and there.value > -1:
                    yield Move((Pick(1, work.name, work.owner),), (name, near))
                    break


def _out_of_range(view: Assessment, launcher: UnitProfile, name: str) -> int:
    """By how many spaces a rocket from there would fall short of the nearest enemy complex."""
    if not (reach := stat_of(view.state, launcher.owner, launcher.name, Stat.ROCKET_RANGE)):
        return 0
    near = view.state.board.distances(name).items()
    targets = view.plants.keys() - view.held
    return max(0, min((steps for place, steps in near if place in targets), default=0) - reach)
