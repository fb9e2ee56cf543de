"""Looking for a better plan: a unit at a time, and by gathering many in one place.

Small changes alone would never begin an attack or a stand, which fail until enough take part.
So all who can are sent at once, and then those who are better used elsewhere are sent back.
"""

from collections.abc import Callable
from math import ceil
from random import Random

from axisgame.bots.plan import Job, Place, Plan, Squad
from axisgame.model.state import COMBAT_MOVE

Change = tuple[Job, Job]
_HOPELESS = 0.25  # the chance below which an attack with everything is given up at once
_TROUBLE = 1.0  # IPCs at risk in a place, from which something is done about it


class Search:
    def __init__(self, plan: Plan, draw: Random) -> None:
        self.plan, self.draw, self.level = plan, draw, plan.view.level
        self.thorough = False  # whether an attack may lose its units to another

    def run(self) -> Plan:
        plan = self.plan
        places = [place for place in plan.places.values() if place.jobs]
        targets = sorted((p for p in places if p.defenders), key=lambda p: -p.ceiling)
        ours = [place for place in places if not place.target]
        vital = [p for p in ours if p.capital or p.name in plan.view.decisive]
        self._defend(vital)
        for place in targets:
            self._attack(place)
        if attacks_only := plan.view.state.phase == COMBAT_MOVE and not self.level.thorough:
            # The other moves are planned afresh after the battles.
            ours = vital
        for squad in plan.squads:
            if not attacks_only or any([job.target for job in squad.jobs]):
                self._improve(squad)
        self._defend(ours)
        self.thorough = True
        for _ in range(self.level.passes):
            before = plan.score
            for place in self.draw.sample(places, len(places)):
                if place.defenders:
                    self._attack(place)
                    self._call_off(place)
                elif place.threat:
                    self._gather(place, lambda job: True)
                    self._screen(place)
                    self._leave(place)
            for squad in plan.squads:
                self._improve(squad)
            if plan.score < before + 0.05:
                break
        return plan

    def _improve(self, squad: Squad, only: Place | None = None) -> None:
        """Try other jobs for a squad's units, if they could possibly be better."""
        plan = self.plan
        for old in squad.jobs:
            if not old.count or (only and old.end is not only and old.target is not only):
                continue
            now = self._gain(old)
            ease = sum([p.ceiling * bool(a) - p.value for p, a, _ in old.parts])
            hopes: list[tuple[float, int, Job]] = []
            for new in squad.jobs:
                if new is old or (
                    (target := new.target) and target.defenders and not target.attack
                ):
                    continue
                gain = (self._gain(new) if new.load else plan.worth(new)) - now
                attack = new.target.ceiling - new.target.value if new.target else 0
                relief = -sum([p.value for p, a, _ in new.parts if not a])
                if gain * old.count + ease + attack + relief > 0.02:
                    hopes.append((gain + 0.3 * attack + 0.05 * relief, len(hopes), new))
            hopes.sort(reverse=True)
            tries = self.level.breadth * (2 if ease > 3 * _TROUBLE and not old.target else 1)
            for _, _, new in hopes[:tries]:
                if not old.count:
                    break
                self._shift(old, new)

    def _shift(self, old: Job, new: Job, back: bool = True) -> bool:
        """Move as many from one job to the other as it pays to."""
        plan, step, moved = self.plan, 1, False
        if not (most := plan.most(old, new)):
            return False
        if plan.improves(old, new, most):
            if back and most > 1:
                self._shift(new, old, back=False)
            return True
        while step < most:
            if plan.improves(old, new, step):
                most, step, moved = most - step, min(2 * step, max(1, (most - step) // 2)), True
            elif step == 1:
                break
            else:
                step //= 2
        return moved

    def _send(
        self, place: Place, wanted: Callable[[Job], bool], limit: float = 1e9
    ) -> list[Change]:
        """Send up to so many units, from the jobs that are wanted, by their best ways there."""
        plan, sent = self.plan, list[Change]()
        ways: dict[Squad, list[Job]] = {}
        for job in place.jobs:
            lanes = (p for p, attack, _ in job.parts if attack and p is not place)
            if job.squad.profile.air or all([p.held or not p.defenders for p in lanes]):
                ways.setdefault(job.squad, []).append(job)
        for squad in sorted(ways, key=lambda squad: squad.profile.cost):
            jobs = ways[squad]
            for old in squad.jobs:
                if not old.count or old in jobs or not wanted(old):
                    continue
                if place.target or place.defenders:
                    if old.target and not self.thorough:
                        continue
                    choices = [job for job in jobs if job.target is place]
                    choices.sort(key=lambda j: (j.end is not old.end, -j.weight, -plan.worth(j)))
                else:
                    choices = [job for job in jobs if job.target is old.target]
                    if not choices and self.thorough:
                        choices = [job for job in jobs if not job.target]
                    choices.sort(key=self._gain, reverse=True)
                for new in choices:
                    if (count := int(min(limit, plan.most(old, new)))) > 0:
                        plan.change(old, new, count)
                        sent.append((old, new))
                        limit -= count
        return sent

    def _gain(self, job: Job) -> float:
        """Its worth, less that of where its load would otherwise stand."""
        worth = self.plan.worth
        return worth(job) - sum([worth(squad.jobs[0]) * count for squad, count in job.load])

    def _trim(self, place: Place, sent: list[Change]) -> None:
        """Escort the ships that were sent, and send back whoever is not needed."""
        plan = self.plan
        for zone in dict.fromkeys([p for _, job in sent for p, *_ in job.parts if p.sea]):
            if zone is not place and zone.value < -_TROUBLE:
                sent += self._send(zone, lambda job: not job.squad.profile.hold)
        plan.rescore()
        for old, new in reversed(sent):
            self._shift(new, old, back=False)
        for other in dict.fromkeys([old.target for old, _ in sent if old.target]):
            if other is not place and other.value < 0:
                self._call_off(other)
        if self.thorough:
            for squad in dict.fromkeys([old.squad for old, _ in sent]):
                self._improve(squad, place)

    def _attack(self, place: Place) -> None:
        plan, few = self.plan, ceil(1 + 2 * place.attacks.line(place.defenders, False).fire)
        for everyone in (True,) if place.sea or place.attack else (False, True):
            mark = plan.mark()
            if everyone:
                sent = self._send(place, lambda job: True)
            else:
                sent = self._send(place, lambda job: not job.squad.profile.air, few)
                sent += self._send(place, lambda job: job.squad.profile.air)
            if sent and place.outcome.wins > _HOPELESS:
                plan.rescore()
                if self.thorough or not (everyone and place.value < -_TROUBLE and place.attack):
                    self._trim(place, sent)
            plan.keep_if_better(mark)

    def _call_off(self, place: Place) -> None:
        plan, mark = self.plan, self.plan.mark()
        squads = []
        for job in place.jobs:
            if job.count and job.target is place:
                plan.change(job, job.squad.jobs[0], job.count)
                squads.append(job.squad)
        plan.rescore()
        for squad in dict.fromkeys(squads):
            self._improve(squad)
        plan.keep_if_better(mark)

    def _defend(self, places: list[Place]) -> None:
        for place in sorted(places, key=lambda place: place.value):
            if place.value < -_TROUBLE or (place.threat and self._is_ahead(place)):
                self._gather(place, lambda job: True)
            if place.value < -2 * _TROUBLE:
                self._screen(place)
                self._leave(place)

    def _is_ahead(self, place: Place) -> bool:
        """Whether many would gain by coming here, if they could stay."""
        worth, gain = self.plan.worth, 0.0
        for squad, job in {job.squad: job for job in place.jobs if not job.target}.items():
            gain += squad.jobs[0].count * max(0, worth(job) - worth(squad.jobs[0]))
        return gain > _TROUBLE

    def _gather(self, place: Place, wanted: Callable[[Job], bool]) -> None:
        plan, mark, before = self.plan, self.plan.mark(), place.value
        if sent := self._send(place, wanted):
            plan.rescore()
            if plan.score > mark.score or place.value > min(0, before) - 1:
                self._trim(place, sent)
            plan.keep_if_better(mark)

    def _screen(self, place: Place) -> None:
        """Try a unit in each empty territory through which armor could reach it."""
        plan, mark = self.plan, self.plan.mark()
        for ways, _ in plan.view.threat(place.name).parts if place.value < -_TROUBLE else ():
            for way in (plan.places.get(name) for name in ways):
                if way and not (way.stay or way.attack or way.defenders or way.sea):
                    self._send(way, lambda job: job.squad.profile.land and job.end is place, 1)
        plan.keep_if_better(mark)

    def _leave(self, place: Place) -> None:
        """Try taking everyone away together, since those who stay behind are worse off."""
        here = [job.squad for job in place.jobs if job.count and job.end is place]
        ways = {job.end: self._gain(job) for squad in here for job in squad.jobs if not job.target}
        ways.pop(place, None)
        best = sorted(ways, key=lambda end: bool(end.threat) - ways[end])
        for end in best[: 2 + self.level.breadth // 10]:
            if place.value < -_TROUBLE:
                self._gather(end, lambda job: any([p is place for p, *_ in job.parts]))
