"""One supposed attack, fought against whatever earlier attacks may have left."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from axisgame.core.dice import Dice
from axisgame.engine import control
from axisgame.engine.combat import battles, flak, forces
from axisgame.engine.operations import Play
from axisgame.engine.terms import At, Permit
from axisgame.model.state import Battle
from axisgame.model.units import Domain, Status, Unit
from axisgame.odds import hits, influences, lineup
from axisgame.odds.battle_inputs import Budget, TooIntricate, TooSlow
from axisgame.odds.firing import Firing, RoughFiring
from axisgame.odds.possible_attacks import Force, PossibleAttacks, Sent
from axisgame.odds.rounds import End, Fight, Starts

_UNLIKELY = 1e-4  # heavier losses to AA fire are taken to be the heaviest that are likelier
_NEGLIGIBLE = 1e-7
_MOST_WORK = 60  # rough milliseconds for one battle, past which its units fire roughly


class Outcome(NamedTuple):
    fallen: float  # the chance of that so far
    lost: dict[frozenset[int], float]  # for each other way to end, the ids of the defenders lost


class ThreatBattle:
    """A force and the units that hold its target, lined up."""

    def __init__(
        self,
        enemy: PossibleAttacks,
        region: str,
        force: Force,
        held: Sequence[Unit],
        clearing: bool = False,
    ) -> None:
        """A force that is `clearing` a zone need sink only the ships that block it."""
        self._clears = clearing
        self.force, self._enemy, self._region = force, enemy, region
        self._at_sea = enemy.turn.board.is_sea(region)
        sent = [*force.fighters, *force.waiting]
        self.stage = stage = enemy.turn.copy()
        stage.units[region] = (*held, *(self._arrived(each) for each in sent))
        for ship, route, *_ in force.gunships:
            stage.lift(route[0], [ship])
            stage.put(route[-1], [ship])
        ships = tuple(ship for ship, *_ in force.gunships)
        stage.battles, stage.battle = (Battle(region),), Battle(region, round=1, bombarding=ships)
        self.exact = not (force.zone or force.dropped or self._has_extras())
        self.rules = influences.rules_at_work(stage, region) if stage.rules.cards else []
        joining = self._reinforcements() if self.rules else []
        stage.units[region] += tuple(joining)
        self._held = {unit.id for unit in held}
        self._ours = ours = lineup.line_up(stage, region, True, keep_land=True)
        self._theirs = lineup.line_up(stage, region, False)
        if force.zone:
            cleared, waiting = self._clearing(), ours.of(unit for unit, *_ in force.waiting)
            self._arrivals = self._after_flak(0, cleared) + self._after_flak(waiting, 1 - cleared)
        else:
            self._arrivals = self._after_flak(0, 1.0)
        self._troops = ours.where(lambda life: life.fights and life.domain is Domain.LAND)
        self.can_win = self._at_sea or bool(self._troops)

    @cached_property
    def first(self) -> Outcome:
        """How things stand if no attack came before it."""
        return self.after(Outcome(0.0, {frozenset(): 1.0}))

    @property
    def alone(self) -> float:
        return self.first.fallen if self.can_win else 0.0

    def _arrived(self, sent: Sent) -> Unit:
        (unit, route, *_), turn = sent, self._enemy.turn
        landed = turn.kind(unit).domain is Domain.LAND and turn.board.is_sea(route[-2:][0])
        landed &= not sent.carrier or bool(sent.voyage)  # a rider may have flown over the sea
        status = frozenset({Status.LANDED} if landed else ())
        return Unit(unit.id, unit.kind, unit.owner, None, unit.damage, route=route, status=status)

    def _has_extras(self) -> bool:
        """Whether rules add to the battle, or change how it is fought."""
        stage, region = self.stage, self._region
        landed = [unit for unit in stage.at(region) if Status.LANDED in unit.status]
        return bool(stage.rules.clauses) and bool(
            not influences.are_known(stage, region)
            or battles.approach(stage, [region])
            or influences.adds_steps(stage, region)
            or (
                landed
                and Permit.STAY_ABOARD.granted(stage, stage.power, landed, landed[0].route[-2:])
            )
            or any(control.is_irregular(stage, unit) for unit in self._enemy.turn.at(region))
        )

    def _reinforcements(self) -> list[Unit]:
        """The defenders that rules add as the battle opens, if that takes no dice and no choice."""
        play, region = Play(self.stage.copy(), dice := Dice(0)), self._region
        state, first = play.state, 1 + max(unit.id for unit in self.stage.at(region))
        state.next_id, state.real_dice = max(first, state.next_id), False
        state.battle = Battle(region)
        play.next(*At.LINE_UP.steps(state, region), *At.BEFORE_BATTLE.steps(state, region))
        play.run()
        new = [unit for unit in forces.defenders(state, region) if unit.id >= first]
        return [] if dice.rolled else new

    def _after_flak(self, absent: int, share: float) -> list[tuple[int, float]]:
        """The lives that may be missing from the force that is left to fight, with the chance."""
        stage, guns = self.stage, self._enemy.paths.guns
        flights = [s for s in self.force.fighters if stage.kind(s.unit).domain is Domain.AIR]
        flights = [s for s in flights if not flak.evades(stage, s.unit, self._region)]
        over_target, exposed = flak.guns_over(stage, self._region), {s.unit.kind for s in flights}
        passing = [
            throw
            for _, route, *_ in flights
            for over in route[1:-1]
            if guns(over)
            for throw in flak.as_salvo(stage, flak.dice(stage, over, guns(over), 1))
        ]
        # The cheapest are taken to fall, which is not so when guns pick their kind.
        self.exact &= not (passing or (len(exposed) > 1 and flak.is_by_kind(stage, over_target)))
        # A gun destroys an aircraft whole, so they fall in the order of their last lives.
        line = self._ours
        aircraft = [u for u, life in line.lives if life.domain is Domain.AIR and life.fights]
        arriving = flak.dice(stage, self._region, over_target, len(flights)) if flights else ()
        if not (throws := (*passing, *flak.as_salvo(stage, arriving))):
            return [(absent, share)]
        salvo = tuple(hits.Dice(t.count, hits.faces(t)[0], hits.HitType(0), t.sure) for t in throws)
        chances = (hits.total(salvo, len(aircraft)) * share).tolist()
        while len(chances) > 1 and chances[-1] < _UNLIKELY:
            chances[-2:] = [sum(chances[-2:])]
        return [(absent | line.of(aircraft[:lost]), p) for lost, p in enumerate(chances) if p]

    def _clearing(self) -> float:
        """The chance that the escorts sink the fleet in the way, and so spare the transports."""
        enemy, zone = self._enemy, self.force.zone
        fleet = [u for u in enemy.turn.at(zone) if not enemy.turn.allied(enemy.turn.power, u.owner)]
        return ThreatBattle(enemy, zone, Force(self.force.escorts, []), fleet, clearing=True).alone

    def after(self, before: Outcome) -> Outcome:
        """How things stand once it has met what `before` leaves."""
        fallen, theirs, starts = before.fallen, self._theirs, Starts()
        for ids, chance in before.lost.items():
            killed = sum(sum(theirs.places.get(number, ())) for number in ids)
            for lost, share in self._arrivals:
                starts[lost, killed] = starts.get((lost, killed), 0) + chance * share
        needed = theirs.fighters
        if self._clears:
            needed = theirs.blockers(self.stage)
        elif self._at_sea:
            needed = theirs.where(lambda life: life.domain is Domain.SEA)
        left: dict[int, float] = defaultdict(float)
        for chance, lost, killed, _ in self._ends(starts) if starts else ():
            if not needed & ~killed and (self._at_sea or self._troops & ~lost):
                fallen += chance
            else:
                left[killed] += chance
        # Only whole units are carried over, since damage is mended between turns.
        found: dict[frozenset[int], float] = defaultdict(float)
        for killed, chance in left.items():
            gone = theirs.units(theirs.after_landing(killed))
            found[frozenset(self._held.intersection(unit.id for unit in gone))] += chance
        return Outcome(min(1.0, fallen), found)

    def _ends(self, starts: Starts) -> list[End]:
        with suppress(TooIntricate, TooSlow):
            return self._fight(Firing, _MOST_WORK).ends(starts)
        self.exact = False
        # The cheapest are taken to be those that are missing.
        in_order = Starts()
        for (lost, killed), chance in starts.items():
            start = lost, (1 << killed.bit_count()) - 1
            in_order[start] = in_order.get(start, 0) + chance
        return self._fight(RoughFiring, float("inf")).ends(in_order)

    def _fight(self, firing: type[Firing], work: float) -> Fight:
        stage, ours, theirs, budget = self.stage, self._ours, self._theirs, Budget(work)
        sides = (
            firing(stage, True, ours, theirs, budget),
            firing(stage, False, theirs, ours, budget),
        )
        return Fight(*sides, budget, _NEGLIGIBLE)
