"""One supposed attack, fought against whatever earlier attacks may have left."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.engine import control
from axisgame.engine.combat import aim, battles, flak, forces
from axisgame.engine.operations import Play
from axisgame.engine.terms import At, Permit
from axisgame.model.state import Battle
from axisgame.model.units import Domain, Status, Unit
from axisgame.odds import exact, forecast, lineup, mixed_battle, simple_battle
from axisgame.odds.battle_inputs import TooIntricate
from axisgame.odds.lineup import Fire, Life, Line, Lives
from axisgame.odds.possible_attacks import Force, PossibleAttacks, Sent
from axisgame.odds.simple_battle import Array

_UNLIKELY = 1e-4  # heavier losses to AA fire are taken to be the heaviest that are likelier
_NEGLIGIBLE = 1e-7
_MOST_STATES = 2500  # of both sides together, past which submarines fight like any other ship


class Outcome(NamedTuple):
    fallen: float  # the chance of that so far
    left: Array  # for each other way to end, which of the defenders stand, in the order of ids
    chances: Array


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
        stage.battles, stage.battle = (Battle(region),), Battle(region, round=1)
        self.exact = not (force.zone or force.dropped or self._has_extras())
        self.rules = forecast.rules_at_work(stage, region) if stage.rules.cards else []
        joining = self._reinforcements() if self.rules else []
        stage.units[region] += tuple(joining)
        self._lives = self._line_up(True)
        defenders = self._line_up(False)
        self._defenders = tuple(life for _, life in defenders)
        ranks = {number: rank for rank, number in enumerate(sorted(dict(defenders)))}
        self._unit_of = [ranks[number] for number, _ in defenders]
        self._last_lives = list({**dict.fromkeys(ranks, 0), **_places(defenders)}.values())
        self._held = len(ranks.keys() - {unit.id for unit in joining})
        ships = [ship for ship, *_ in force.gunships]
        self._early, self._shots = (lineup.bombardment(stage, ships, f) for f in (True, False))
        self._arrivals = self._after_flak(self._lives, 1.0)
        if force.zone:
            cleared, waiting = self._clearing(), {unit.id for unit, *_ in force.waiting}
            rest = [each for each in self._lives if each[0] not in waiting]
            self._arrivals = self._after_flak(self._lives, cleared)
            self._arrivals += self._after_flak(rest, 1 - cleared)
        self.can_win = self._at_sea or any(life.domain is Domain.LAND for _, life in self._lives)

    @cached_property
    def first(self) -> Outcome:
        """How things stand if no attack came before it."""
        everyone = np.ones((1, self._held), dtype=bool)
        return self.after(Outcome(0.0, everyone, np.ones(1)))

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
            not forecast.knows_rules(stage, region)
            or battles.approach(stage, [region])
            or forecast.adds_steps(stage, region)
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

    def _line_up(self, attacking: bool) -> Lives:
        """A side's lives; at worst with the values that it has at full strength after round 1."""
        stage = self.stage
        lives = lineup.plain_line(stage, self._region, attacking)
        lives = lineup.keeping_land(lives) if attacking else lives
        with suppress(TooIntricate):
            return lineup.aimed(stage, self._region, attacking, lives)
        self.exact = False
        # A rule that helps only so many helps the first listed, so those are the last to fall.
        units, places = {unit.id: unit for unit in stage.at(self._region)}, _places(lives)
        side = [units[n] for n, life in reversed(lives) if life.counts]
        later = aim.side_shots(evolve(stage, battle=Battle(self._region, round=2)), attacking, side)
        for shot in later:
            if shot.causes and shot.only != aim.AIR_FIRST:
                number, life = lives[place := places[shot.unit.id]]
                lives[place] = number, life._replace(fire=Fire.of(shot))
        return lives

    def _after_flak(self, lives: Lives, share: float) -> list[tuple[Line, float]]:
        """Each force that may be left to fight, with its chance."""
        stage, guns = self.stage, self._enemy.paths.guns
        flights = [s for s in self.force.fighters if stage.kind(s.unit).domain is Domain.AIR]
        flights = [s for s in flights if not flak.evades(stage, s.unit, self._region)]
        over_target, exposed = flak.guns_over(stage, self._region), {s.unit.kind for s in flights}
        passing = [
            throw
            for _, route, *_ in flights
            for over in route[1:-1]
            if guns(over)
            for throw in flak.dice(stage, over, guns(over), 1)
        ]
        # The cheapest are taken to fall, which is not so when guns pick their kind.
        self.exact &= not (passing or (len(exposed) > 1 and flak.is_by_kind(stage, over_target)))
        # A gun destroys an aircraft whole, so they fall in the order of their last lives.
        aircraft = [number for number, life in lives if life.domain is Domain.AIR and life.counts]
        hits = np.eye(1, len(aircraft) + 1)[0]
        arriving = flak.dice(stage, self._region, over_target, len(flights)) if flights else ()
        for throw in (*passing, *arriving):
            for _ in range(throw.count):
                hits = simple_battle.with_die(hits, lineup.chance(throw.need))
        chances = (hits * share).tolist()
        while len(chances) > 1 and chances[-1] < _UNLIKELY:
            chances[-2:] = [sum(chances[-2:])]
        lines = (
            tuple(life for number, life in lives if number not in aircraft[:lost])
            for lost in range(len(chances))
        )
        return list(zip(lines, chances, strict=True))

    def _clearing(self) -> float:
        """The chance that the escorts sink the fleet in the way, and so spare the transports."""
        enemy, zone = self._enemy, self.force.zone
        fleet = [u for u in enemy.turn.at(zone) if not enemy.turn.allied(enemy.turn.power, u.owner)]
        return ThreatBattle(enemy, zone, Force(self.force.escorts, []), fleet, clearing=True).alone

    def after(self, before: Outcome) -> Outcome:
        """How things stand once it has met what `before` leaves."""
        fallen, defenders, left, chances = before.fallen, self._defenders, [], []
        if not len(before.chances):
            return before
        joining = len(self._last_lives) - self._held
        standing = (
            np.pad(before.left, ((0, 0), (0, joining)), constant_values=True)
            if joining
            else before.left
        )
        for line, share in self._arrivals:
            ours, theirs, grid = self._fight(line, standing[:, self._unit_of], before.chances)
            if self._at_sea:
                theirs = exact.after_landing(defenders, theirs)
                ships = _in_domain(defenders, Domain.SEA)
                if self._clears:
                    ships = exact.blockers(self.stage, defenders)
                won = ~(theirs @ ships)[None, :]
            else:
                won = np.outer(ours @ _in_domain(line, Domain.LAND), ~theirs.any(axis=1))
            fallen += share * float((grid * won).sum())
            ends = share * (grid * ~won).sum(axis=0)
            left.append(theirs[ends > _NEGLIGIBLE])
            chances.append(ends[ends > _NEGLIGIBLE])
        # Only the last lives are carried over, since damage is mended between turns.
        stand = np.vstack(left)[:, self._last_lives[: self._held]]
        return Outcome(min(1.0, fallen), stand, np.concatenate(chances))

    def _fight(self, line: Line, alive: Array, chances: Array) -> tuple[Array, Array, Array]:
        """The lives left in each state of each side, and the chance of ending in each pair."""
        defenders, shots, early = self._defenders, self._shots, self._early
        in_order = (alive[:, :-1] <= alive[:, 1:]).all()
        if not (in_order and simple_battle.suits(line, defenders)):
            starts = [sum(1 << i for i, on in enumerate(row) if not on) for row in alive.tolist()]
            with suppress(TooIntricate):
                ours = mixed_battle.Side(line, defenders)
                theirs = mixed_battle.Side(defenders, line, len(shots + early), starts)
                if len(ours.states) * len(theirs.states) <= _MOST_STATES:
                    index = {lost: number for number, lost in enumerate(theirs.states)}
                    start = np.bincount([index[lost] for lost in starts], chances, len(index))
                    grid = mixed_battle.fight(ours, theirs, shots, theirs.shelled(start, early))
                    return ours.alive(), theirs.alive(), grid
            self.exact = False
        start = np.bincount((~alive).sum(axis=1), chances, len(defenders) + 1)
        start = simple_battle.shelled(start, early)
        grid = simple_battle.fight(line, defenders, shots, start, _NEGLIGIBLE)
        return simple_battle.alive(line), simple_battle.alive(defenders), grid


def _places(lives: Iterable[tuple[int, Life]]) -> dict[int, int]:
    """Where each unit's last life stands in the line."""
    return {number: place for place, (number, _) in enumerate(lives)}


def _in_domain(line: Line, domain: Domain) -> Array:
    return np.array([life.counts and life.domain is domain for life in line], dtype=bool)
