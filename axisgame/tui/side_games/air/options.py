"""What the aircraft in hand could be ordered to do, each with what would come of it."""

from collections.abc import Sequence

from attrs import frozen

from axisgame.model.phrases import amount
from axisgame.side_games.air import changes, flight, gunnery, shots
from axisgame.side_games.air.orders import (
    ALL,
    BREAK_OFF,
    CEASE,
    CHANGES,
    HOLLYWOOD,
    MANOEUVRES,
    Order,
)
from axisgame.side_games.air.state import Aircraft, Fate, Fight

_SELDOM = ("dive 3", HOLLYWOOD, BREAK_OFF)  # listed only when they can be done
_NAMES = {"left": "turn left", "right": "turn right"}
_FATES = {Fate.THROUGH: "reaches the target", Fate.LEFT: "leaves the fight"}


@frozen
class Option:
    order: Order
    label: str
    brief: str = ""
    about: str = ""
    fault: str | None = None
    after: Sequence[Aircraft] = ()  # as they would then be
    target: str = ""


def _steering(fight: Fight, planes: Sequence[Aircraft], name: str, how: str) -> Option:
    order, label = Order("steer", name, how), _NAMES.get(how, how).capitalize()
    if not (able := [plane for plane in planes if not flight.fault(plane, how)]):
        return Option(order, label, fault=flight.fault(planes[0], how))
    there = [flight.after(plane, how) for plane in able]
    brief, about = [], ["It costs a point of speed."] * (how in flight.HARD)
    about += ["It will be harder to hit."] * (how in flight.EVASIVE)
    if there[0].fate in _FATES:
        return Option(order, label, _FATES[there[0].fate], after=there)
    if best := max(shots.shots(fight, there[0]), key=lambda shot: shot.chance, default=None):
        brief.append(f"{best.target.name} {best.chance:.0%}")
        about.append(f"A {best.chance:.0%} shot at {best.target.name}, unless it moves first.")
    if threat := gunnery.threat(fight, there[0]):
        brief.append(f"guns d{threat.sides}")
        hits = amount(threat.hits, "hit")
        about.append(f"There the gunners roll a d{threat.sides} each impulse, and a 1 is {hits}.")
    return Option(order, label, " · ".join(brief), " ".join(about), after=there)


def _change(fight: Fight, planes: Sequence[Aircraft], name: str, how: str) -> Option:
    order, label = Order("change", name, how), how.capitalize()
    if not (able := [plane for plane in planes if not changes.fault(fight, plane, how)]):
        return Option(order, label, fault=changes.fault(fight, planes[0], how))
    plane, there = able[0], changes.after(able[0], how)
    brief, about = _FATES.get(there.fate, f"level {there.height} speed {there.speed}"), ""
    if how == HOLLYWOOD:
        brief = f"holds {changes.hollywood_chance(plane):.0%}"
        about = "If it fails it loses a level, or crashes at level 0. On a 1 it breaks up."
    if plane.fires:
        chance = changes.dousing_chance(plane.height - there.height)
        about += f" The fire goes out {chance:.0%} of the time."
    return Option(order, label, brief, about.strip())


def _shot(shot: shots.Shot) -> Option:
    label = f"{shot.target.name}{f' at {shot.aim}' * bool(shot.aim)}"
    about = f"d10{shots.spelled(shot.attack)}, against d10{shots.spelled(shot.defence)}."
    brief = f"{shot.chance:.0%} · {shot.boxes:.1f} boxes"
    return Option(shot.order, label, brief, about, target=shot.target.name)


def options(fight: Fight, verb: str, planes: Sequence[Aircraft]) -> list[Option]:
    """For one aircraft, or for several as one."""
    name = ALL if planes[1:] else planes[0].name
    if verb == "shoot":
        hold = Option(
            CEASE, "Hold fire", about=f"It keeps its {amount(planes[0].bursts, 'burst')}."
        )
        return [*map(_shot, shots.shots(fight, planes[0])), hold]
    if verb == "steer":
        return [_steering(fight, planes, name, how) for how in MANOEUVRES]
    every = (_change(fight, planes, name, how) for how in CHANGES)
    return [option for option in every if not (option.fault and option.order.how in _SELDOM)]
