"""Why the computer would do what it plans, in a line."""

from collections.abc import Iterator

from axisgame.bots.plan import Place, Plan
from axisgame.model import phrases
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE

_NAMED = 2  # places of one sort
_IN_DANGER = 0.5  # the chance of losing a place


def aims(plan: Plan, phase: str) -> list[str]:
    """Each would follow "To"."""
    if phase == COMBAT_MOVE:
        return list(_attacks(plan))
    if phase == NONCOMBAT_MOVE:
        return [*_defence(plan, placing=False), *_advance(plan)][:2]
    return list(_defence(plan, placing=True)) or ["have new units near the fighting"]


def _some(places: list[Place]) -> str:
    more = len(places) - _NAMED
    return phrases.listed([p.name for p in places[:_NAMED]] + [f"{more} more"] * (more > 0))


def _attacks(plan: Plan) -> Iterator[str]:
    targets = dict.fromkeys(place for job in plan.jobs for place, attack, _ in job.parts if attack)
    ranked = sorted(targets, key=lambda place: -place.value)
    aims = [f"sink the ships in {_some(sea)}"] if (sea := [p for p in ranked if p.sea]) else []
    aims += [f"take {_some(land)}"] if (land := [p for p in ranked if not p.sea]) else []
    if exposed := [place for place in land if _is_retaken(place)]:
        aims[-1] += f", which pays even if the enemy retakes {exposed[0].name}"
    elif aims:
        aims[-1] += ", which should gain more than it costs"
    yield from aims


def _is_retaken(place: Place) -> bool:
    left = place.attacks.survivors(place.attack, place.outcome.fallen)
    return _chance_of_loss(place, left) > _IN_DANGER


def _chance_of_loss(place: Place, garrison: int) -> float:
    return place.defences.outcome(place.threat, garrison).captures


def _defence(plan: Plan, placing: bool) -> Iterator[str]:
    view, jobs = plan.view, [job for job in plan.jobs if bool(job.room) == placing]
    moved = [job for job in jobs if job.end.name != job.squad.origin]
    reached = dict.fromkeys(job.end for job in moved if job.end.threat and not job.end.sea)
    held = [place for place in reached if _chance_of_loss(place, place.stay) < _IN_DANGER]
    if held := sorted(held, key=lambda place: -place.prize):
        yield f"hold {_some(held)} against {view.threat(held[0].name).power}"
    starts = dict.fromkeys(plan.places[job.squad.origin] for job in moved if not placing)
    ours = [place for place in starts if not (place.sea or place.target)]
    if left := [p for p in ours if _chance_of_loss(p, view.packed(p.name, True)) > _IN_DANGER]:
        if left := [place for place in left if place not in held]:
            yield f"draw back from {_some(left)}, where a stand would fail"


def _advance(plan: Plan) -> Iterator[str]:
    jobs = [job for job in plan.jobs if not job.room and job.route[1:]]
    if beaches := list(dict.fromkeys(job.end for job in jobs if job.aboard and not job.end.sea)):
        yield f"ship troops to {_some(beaches)}"
    if any(
        job.squad.profile.land and plan.worth(job) > plan.worth(job.squad.jobs[0]) for job in jobs
    ):
        yield "bring troops nearer the land that is in the balance"
    elif jobs:
        yield "leave the rest where they are safe and of use"
