"""What every part of the engine does to a game in play: tell, pay, destroy."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from attrs import evolve

from axisgame.core import agenda
from axisgame.core.events import Event, EventKind
from axisgame.core.reading import within_limit
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain, Status, Unit

Play: TypeAlias = agenda.Play[State]
Step: TypeAlias = agenda.Step[State]
RollStep: TypeAlias = agenda.RollStep[State]


def tell(
    play: Play,
    kind: EventKind,
    text: str,
    power: str = "",
    region: str = "",
    units: Iterable[Unit] = (),
    route: tuple[str, ...] = (),
) -> None:
    tallies = phrases.tallies(play.state.rules, units)
    play.tell(Event(kind, text, power, region, units=tallies, route=route))


def pay(play: Play, power: str, amount: int, text: str, region: str = "") -> None:
    """Take cash from a power; a negative amount gives it."""
    cash = play.state.cash
    amount = cash[power] - within_limit(cash[power] - amount)
    cash[power] -= amount
    play.tell(Event(EventKind.PAID, text, power, region, -amount))


def with_status(unit: Unit, *status: Status) -> Unit:
    return unit.moved((), unit.status.union(status))


def destroy(play: Play, region: str, units: Sequence[Unit], why: str = "") -> None:
    """Remove units, with their cargo. Defending aircraft are in the air, and outlive their ship."""
    if not units:
        return
    state = play.state
    ids = {unit.id for unit in units}
    lost = list(units)
    for unit in state.at(region):
        if unit.aboard in ids and unit.id not in ids:
            if state.kind(unit).domain is Domain.AIR and not state.allied(state.power, unit.owner):
                state.put(region, [evolve(unit, aboard=None)])
            else:
                lost.append(unit)
    state.lift(region, lost)
    text = f"Lost in {region}: {phrases.force(state.rules, lost)}{why}."
    tell(play, EventKind.LOST, text, region=region, units=lost)


def shift(state: State, units: Sequence[Unit], origin: str, destination: str) -> None:
    """Put units, as given, in another region, with whatever they carry."""
    ids = {unit.id for unit in units}
    moving = [*units, *(u for u in state.at(origin) if u.aboard in ids and u.id not in ids)]
    state.lift(origin, moving)
    state.put(destination, moving)
