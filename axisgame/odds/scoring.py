"""What a battle has come to, read from a position that the engine has reached."""

from collections.abc import Iterable

from axisgame.engine.combat import forces
from axisgame.engine.stats import list_price, stat
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Unit
from axisgame.odds.battle_inputs import BattleInputs
from axisgame.odds.result import Ending, Outcomes, Remains
from axisgame.odds.single_battle import RETREATED

Joined = tuple[Unit, ...]  # those that rules have brought to the battle by its first round


class Scoring:
    def __init__(self, inputs: BattleInputs) -> None:
        self._inputs, self._region = inputs, inputs.region
        self._state = state = inputs.state
        self._attackers, self._defenders = inputs.attackers(), inputs.defenders()
        self._known = {unit.id for unit in (*self._attackers, *self._defenders)}
        self._cargo = [
            u for u in state.at(self._region) if u.aboard in self._known and u.id not in self._known
        ]
        self._waiting = [unit for _, unit in forces.waiting_to_land(state, self._region)]
        self._prices: dict[tuple[str, str], int] = {}

    def price(self, unit: Unit) -> int:
        """Without a discount on the first few bought."""
        if (key := (unit.owner, unit.kind)) not in self._prices:
            self._prices[key] = list_price(self._state, *key)
        return self._prices[key]

    def _gain(self, lost: Unit) -> int:
        return self.price(lost) * (-1 if self._state.allied(self._state.power, lost.owner) else 1)

    def joined(self, state: State) -> Joined:
        if all(unit.id in self._known or unit.aboard for unit in state.at(self._region)):
            return ()
        sides = forces.attackers(state, self._region) + forces.defenders(state, self._region)
        return tuple(unit for unit in sides if unit.id not in self._known)

    def of(self, end: State, joined: Joined) -> Outcomes:
        state, region = self._state, self._region
        alive = {unit.id: unit for stack in end.units.values() for unit in stack}
        # Troops that never land are no loss of this battle's.
        absent = {
            unit.id
            for unit in self._waiting
            if (alive[unit.id].aboard if unit.id in alive else unit.aboard not in alive)
        }
        ours = [u for u in self._attackers if u.id not in absent]
        ours += [unit for unit in joined if unit.owner in state.acting]
        theirs = self._defenders + [unit for unit in joined if unit.owner not in state.acting]
        # A unit that comes later makes up for a loss.
        later = [unit for unit in self.joined(end) if all(unit.id != u.id for u in joined)]
        left = [alive[unit.id] for unit in ours if unit.id in alive]
        left += [unit for unit in later if unit.owner in state.acting]
        held = [alive[unit.id] for unit in theirs if unit.id in alive]
        held += [unit for unit in later if unit.owner not in state.acting]
        there = {unit.id for unit in end.at(region) if Status.STOOD_DOWN not in unit.status}
        idle = {unit.id for unit in end.at(region)} - there
        troops = state.board.is_sea(region) or any(
            unit.id in there and forces.can_capture(state, unit) for unit in left
        )
        found = Outcomes(losses=len(ours) - len(left), kills=len(theirs) - len(held))
        found.swing = -sum(map(self._gain, later))
        for unit in (*ours, *theirs, *self._cargo):
            if not (now := alive.get(unit.id)):
                found.swing += self._gain(unit)
            elif now.kind != unit.kind:  # a rule has turned it into a wreck
                found.swing += self._gain(unit) - self._gain(now)
        standing = sum(unit.id not in idle for unit in held)
        ending = Ending(len(left), standing, troops, RETREATED in end.used, self.remains(end))
        found.endings[ending] = 1.0
        return found

    def remains(self, state: State, lost: Iterable[Unit] = ()) -> Remains:
        if not self._inputs.plan.second_wave:
            return Remains()
        region, gone = self._region, {unit.id for unit in lost}
        enemies = self._state.board.enemies[self._state.power]
        units = [u for u in state.at(region) if u.owner in enemies and u.id not in gone]
        if state.board.is_sea(region):
            # Aircraft with no deck have left.
            decks = sum(stat(state, unit, Stat.DECK) for unit in units)
            aloft = [unit for unit in units if state.kind(unit).domain is Domain.AIR][decks:]
            units = [unit for unit in units if unit not in aloft]
        memory = tuple((rule, tuple(kept.items())) for rule, kept in state.memory.items())
        return Remains(phrases.tallies(state.rules, units), memory)
