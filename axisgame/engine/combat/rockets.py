"""Rocket attacks on complexes."""

from collections.abc import Callable

from attrs import frozen

from axisgame.core.dice import Dice, Throw
from axisgame.core.events import EventKind
from axisgame.core.refusal import refuse_if
from axisgame.engine import control
from axisgame.engine.combat.missions import complex_fault, strike_complex
from axisgame.engine.operations import Play, RollStep, tell, with_status
from axisgame.engine.stats import stat, stat_of
from axisgame.engine.terms import Adjust, Forbid
from axisgame.model.actions import Rocket
from axisgame.model.distances import Distances
from axisgame.model.state import State
from axisgame.model.units import Stat, Status, Trait, Unit

ROCKET = "rocket"  # the mission of an attempt to fire one
_USED = "rocket"
TOO_LATE = "rockets are over"  # noted with the first battle, where combat has a fixed order
Aim = Callable[[State, str], str | None]  # why a region is no target


def _launchers(state: State) -> list[tuple[str, Unit]]:
    kinds = {
        (power, kind)
        for power in state.acting
        for kind in state.rules.kinds
        if stat_of(state, power, kind, Stat.ROCKET_RANGE)
    }
    return [(r, u) for r, u in state.acting_units() if (u.owner, u.kind) in kinds] if kinds else []


def _is_fixed(state: State, launcher: Unit) -> bool:
    return Trait.FIXED_LAUNCHER in state.kind(launcher).traits


def _launcher(state: State, origin: str) -> Unit | None:
    here = (unit for region, unit in _launchers(state) if region == origin)
    return min(here, key=lambda unit: (not unit.route, bool(unit.taken_from)), default=None)


def _marks(state: State, launcher: Unit, order: Rocket) -> dict[str, str]:
    """What a shot uses up, each with the refusal once it is used."""
    if not _is_fixed(state, launcher):
        return {_USED: "Only one rocket is fired in a turn."}
    return {
        f"{_USED} from {order.origin}": f"Only one rocket is fired from {order.origin} in a turn.",
        f"{_USED} at {order.target}": f"Only one rocket is fired at {order.target} in a turn.",
    }


def _targets(state: State, launcher: Unit, origin: str, aim: Aim = complex_fault) -> list[str]:
    reach = stat(state, launcher, Stat.ROCKET_RANGE)
    near = state.board.distances(origin)
    if _is_fixed(state, launcher):
        regions = state.board.regions
        neutrals = frozenset(name for name in regions if control.is_neutral(state, name))
        near = Distances({n: r.adjacent for n, r in regions.items()}, neutrals)(origin, reach)
    return [name for name, steps in near.items() if steps <= reach and not aim(state, name)]


def deployment_fault(state: State, launcher: Unit, territory: str) -> str | None:
    """A launcher's one move in combat movement: to a friendly firing position."""
    if not control.is_friendly(state, launcher.owner, territory):
        return f"The {launcher.kind} never attacks: it moves only to friendly territory."
    if any(unit.route and unit.id != launcher.id for _, unit in _launchers(state)):
        return f"Only the one {launcher.kind} that fires the rocket moves in combat movement."
    if not _targets(state, launcher, territory):
        return f"No enemy complex is in rocket range of {territory}. Move there in non-combat."
    return None


def rocket_fault(state: State, order: Rocket, aim: Aim = complex_fault) -> str | None:
    route = (order.origin, order.target)
    forbidden = Forbid.ATTACK.reason(state, state.power, route=route, mission=ROCKET)
    if not (launcher := _launcher(state, order.origin)):
        # A rule that has disarmed a piece knows best why it does not fire.
        return forbidden or f"{state.power} has nothing in {order.origin} that can launch rockets."
    if TOO_LATE in state.used:
        if late := Forbid.OUT_OF_ORDER.reason(state, state.power, route=(order.target,)):
            return late
    for mark, fault in _marks(state, launcher, order).items():
        if mark in state.used:
            return fault
    if launcher.aboard is not None:
        return f"The {launcher.kind} cannot launch from a ship."
    if launcher.taken_from:
        return f"The {launcher.kind} was captured this turn, and cannot launch until the next."
    for region, unit in () if _is_fixed(state, launcher) else _launchers(state):
        if unit.route and unit.id != launcher.id:
            return f"The {unit.kind} that moved to {region} is the one that fires this turn."
    if unfit := aim(state, order.target):
        return unfit
    if order.target not in _targets(state, launcher, order.origin, aim):
        reach = stat(state, launcher, Stat.ROCKET_RANGE)
        way = " and cross no neutral" * _is_fixed(state, launcher)
        return (
            f"Rockets fly {reach} spaces{way}, and {order.target} is further from {order.origin}."
        )
    return forbidden


def possible_rockets(state: State, aim: Aim = complex_fault) -> list[Rocket]:
    orders = (Rocket(r, t) for r, unit in _launchers(state) for t in _targets(state, unit, r, aim))
    return [order for order in dict.fromkeys(orders) if not rocket_fault(state, order, aim)]


def useful_rockets(state: State) -> list[Rocket]:
    """Those that could cost the enemy anything, judged by striking a copy with the best roll."""

    def does_harm(territory: str) -> bool:
        strike_complex(trial := Play(state.copy(), Dice(0)), territory, 6)
        return trial.state != state

    return [order for order in possible_rockets(state) if does_harm(order.target)]


def launch(play: Play, order: Rocket, what: str = "a rocket", aim: Aim = complex_fault) -> None:
    """Use up a rocket. What it does on arrival is the caller's to add."""
    state = play.state
    refuse_if(rocket_fault(state, order, aim))
    launcher = _launcher(state, order.origin)
    assert launcher is not None
    state.used = state.used.union(_marks(state, launcher, order))
    if _is_fixed(state, launcher):
        state.put(order.origin, [with_status(launcher, Status.FOUGHT)])
    text = f"{state.power} fires {what} from {order.origin} at {order.target}."
    tell(play, EventKind.BATTLE, text, state.power, order.target)


def rocket(play: Play, order: Rocket) -> None:
    launch(play, order)
    play.next(RollRocket(order.target))


@frozen
class RollRocket(RollStep):
    tag = "roll-rocket"
    region: str

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(state.power, 1, "rocket"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, face = play.state, throws[0].faces[0]
        if (total := Adjust.BOMBS.total(state, face, state.power, self.region)) != face:
            tell(play, EventKind.NOTE, f"The {face} counts as {total}.")
        strike_complex(play, self.region, total)
