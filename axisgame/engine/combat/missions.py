"""Missions: what aircraft fly to a territory to do, other than fight in its battle."""

from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from attrs import frozen

from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.engine import control
from axisgame.engine.operations import Play, RollStep, Step, pay, tell
from axisgame.engine.stats import stat
from axisgame.engine.terms import STRIKE, Adjust, Amount, Order, Permit, orders
from axisgame.model import phrases
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.model.units import Stat, Status, Trait, Unit


class Mission(Order):
    name: str  # the order's verb
    title: str  # with its article: "a bombing raid"
    draws_flak = True
    aliases: tuple[str, ...] = ()  # other verbs for it
    payload = ""  # the kind of unit that each aircraft takes along from where it starts

    def crew(self, state: State) -> tuple[Pick, ...]:
        """Who flies it when the order names no units."""
        return ()

    def depart(self, play: Play, aircraft: Sequence[Unit], origin: str) -> None:
        """Make ready to fly, or refuse."""

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        """Why it cannot strike. It may still be able to escort."""
        raise NotImplementedError

    def target_fault(self, state: State, territory: str) -> str | None:
        raise NotImplementedError

    def strike(self, territory: str) -> Step:
        """The step that resolves it. It ends by telling a result."""
        raise NotImplementedError


def flying(state: State, territory: str, mission: str) -> list[Unit]:
    return [u for u in state.at(territory) if u.mission == mission and u.owner in state.acting]


def strikers(state: State, territory: str, mission: str) -> list[Unit]:
    """The flight without its escorts, and without those that have lost their load."""
    flight = (u for u in flying(state, territory, mission) if Status.STOOD_DOWN not in u.status)
    return [unit for unit in flight if not is_escort(state, unit, mission)]


def is_escort(state: State, unit: Unit, mission: str) -> bool:
    """One that could strike does so, or a rule that let all aircraft escort would end raids."""
    permitted = Permit.ESCORT.granted(state, unit.owner, (unit,), mission=mission)
    return permitted and bool(missions(state)[mission].unit_fault(state, unit))


def complex_fault(state: State, territory: str) -> str | None:
    plant = control.complex_in(state, territory)
    if plant is None or state.allied(state.power, plant.owner):
        return f"There is no enemy complex in {territory}."
    return None


def strike_complex(play: Play, territory: str, total: int) -> None:
    """Settle a raid or a rocket, and tell its result."""
    state, rolled = play.state, total
    if rules := Adjust.RAID.by_rule(state, Amount(rolled, state.power, territory)):
        total = Adjust.RAID.total(state, rolled, state.power, territory)
        tell(play, EventKind.NOTE, f"The {rolled} counts as {total}{state.rules.credit(rules)}.")
    outcome = play.state.rules.sole(STRIKE, _take_cash)(play, territory, total)
    tell(play, EventKind.RESULT, outcome, play.state.power, territory)


def _take_cash(play: Play, territory: str, total: int) -> str:
    state = play.state
    plant = control.complex_in(state, territory)
    assert plant is not None
    loss = min(total, state.cash[plant.owner])
    capped = ", all that it has" if loss < total else ""
    pay(play, plant.owner, loss, f"{plant.owner} pays {phrases.ipcs(loss)}{capped}.", territory)
    return f"The strike on {territory} costs {plant.owner} {phrases.ipcs(loss)}."


class Raid(Mission):
    name = "raid"
    title = "a bombing raid"
    divisor = 1  # of its total

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        if state.kind(unit).traits & {Trait.RAIDS, Trait.RAIDS_LIGHTLY}:
            return None
        return f"The {unit.kind} cannot take part in {self.title}."

    def target_fault(self, state: State, territory: str) -> str | None:
        return complex_fault(state, territory)

    def strike(self, territory: str) -> Step:
        return DropBombs(territory, self.name, self.divisor)


def _counted(state: State, kind: str, face: int) -> int:
    return face // 2 if kind in state.rules.with_trait[Trait.RAIDS_LIGHTLY] else face


def mean_roll(state: State, unit: Unit) -> float:
    """What an aircraft's dice add to a raid, on average."""
    die = fmean(_counted(state, unit.kind, face) for face in range(1, 7))
    return die * stat(state, unit, Stat.ATTACK_DICE)


@frozen
class DropBombs(RollStep):
    tag = "drop-bombs"
    region: str
    mission: str = Raid.name
    divisor: int = 1

    def throws(self, state: State) -> tuple[Throw, ...]:
        dice: dict[tuple[str, str], int] = {}
        for unit in strikers(state, self.region, self.mission):
            key = unit.owner, unit.kind
            dice[key] = dice.get(key, 0) + stat(state, unit, Stat.ATTACK_DICE)
        return tuple(Throw(owner, count, kind, kind=kind) for (owner, kind), count in dice.items())

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, total = play.state, 0
        faces = {(throw.roller, throw.kind): iter(throw.faces) for throw in throws}
        for unit in strikers(state, self.region, self.mission):
            own = islice(faces[unit.owner, unit.kind], stat(state, unit, Stat.ATTACK_DICE))
            bombs = sum(_counted(state, unit.kind, face) for face in own)
            total += Adjust.BOMBS.total(state, bombs, unit.owner, self.region, unit)
        rolled = sum(sum(throw.faces) for throw in throws)
        if (total := total // max(1, self.divisor)) != rolled:
            tell(play, EventKind.NOTE, f"The dice come to {rolled}, and count as {total}.")
        strike_complex(play, self.region, total)


def missions(state: State) -> dict[str, Mission]:
    added = (mission for _, mission in orders(state, Mission))
    return {mission.name: mission for mission in (Raid(), *added)}
