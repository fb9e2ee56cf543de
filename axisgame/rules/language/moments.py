"""The moments at which a rule file's triggers run and its questions are asked."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from axisgame.core.events import Event, EventKind
from axisgame.engine.combat import assault, forces
from axisgame.engine.combat.missions import flying
from axisgame.engine.terms import At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.language.file import Role
from axisgame.rules.language.scope import Subject

_BATTLE = ("here", "other", "battle")
_UNITS = ("these", "number")


class Moment(NamedTuple):
    source: At | EventKind
    phrase: str  # to follow "when"; {} stands for the power
    gives: tuple[str, ...] = ()
    when: Callable[[State, Any], object] = lambda state, occasion: True
    ahead: bool = False  # its steps are gathered before it comes, so conditions must wait
    for_all: bool = False  # it is about any power, and not only the one that moves


def _turn_of(place: int) -> Callable[[State, Occasion], bool]:
    return lambda state, occasion: state.power == state.board.turns[place]


MOMENTS = {
    "round begins": Moment(At.TURN_BEGINS, "a round begins", when=_turn_of(0), for_all=True),
    "turn begins": Moment(At.TURN_BEGINS, "{} begins its turn"),
    "phase begins": Moment(At.PHASE_BEGINS, "{} begins a phase"),
    "before income": Moment(At.BEFORE_INCOME, "{} is about to collect"),
    "turn ends": Moment(At.TURN_ENDS, "{} ends its turn", ahead=True),
    "any turn ends": Moment(At.TURN_ENDS, "any turn ends", ahead=True, for_all=True),
    "round ends": Moment(At.TURN_ENDS, "a round ends", (), _turn_of(-1), True, True),
    "research fails": Moment(
        At.RESEARCH, "{} fails in research", ("number",), lambda state, at: not at.hits
    ),
    "research succeeds": Moment(
        At.RESEARCH, "{} succeeds in research", ("number",), lambda state, at: at.hits
    ),
    "before flak": Moment(
        At.BEFORE_FLAK, "a battle or mission is declared, before any AA fire, {}", ("here", "other")
    ),
    "mission": Moment(At.INTERCEPTION, "a mission is about to strike, {}", ("here", "other")),
    "battle declared": Moment(
        At.APPROACH, "a battle is declared and AA has fired, {}", ("here", "other")
    ),
    "battle begins": Moment(At.BEFORE_BATTLE, "a battle begins, {}", _BATTLE),
    "bombardment": Moment(
        At.BOMBARDMENT,
        "ships are about to bombard, {}",
        _BATTLE,
        lambda state, at: assault.gunships(state, at.region),
        ahead=True,
    ),
    "attackers fire": Moment(
        At.BEFORE_FIRE, "the attackers are to fire, {}", _BATTLE, lambda s, at: at.attacking, True
    ),
    "defenders fire": Moment(
        At.BEFORE_FIRE,
        "the defenders are to fire, {}",
        _BATTLE,
        lambda s, at: not at.attacking,
        True,
    ),
    "casualties removed": Moment(
        At.CASUALTIES, "casualties have been removed, {}", ("here", "other"), ahead=True
    ),
    "battle round ends": Moment(At.AFTER_ROUND, "a round of battle ends, {}", _BATTLE, ahead=True),
    "battle ends": Moment(At.AFTER_BATTLE, "a battle ends, {}", _BATTLE),
    "buy": Moment(EventKind.BOUGHT, "{} buys units", _UNITS),
    "place": Moment(EventKind.PLACED, "{} places units", ("here", *_UNITS)),
    "move": Moment(EventKind.MOVED, "{} moves units", ("here", "route", *_UNITS)),
    "loss": Moment(EventKind.LOST, "{} loses units", ("here", "other", *_UNITS)),
    "capture": Moment(
        EventKind.CAPTURED,
        "{} takes a territory",
        ("here", "other"),
        lambda state, event: not (event.rule or state.allied(state.power, event.loser)),
    ),
    "seizure": Moment(EventKind.SEIZED, "{} captures installations", ("here", "other", *_UNITS)),
    "advance": Moment(EventKind.ADVANCE, "{} gains an advance", ("this",)),
}


def has_sides(moment: Moment) -> bool:
    return isinstance(moment.source, At) and "other" in moment.gives


def sides(state: State, at: Occasion, role: Role) -> Iterator[list[tuple[Subject, list[Unit]]]]:
    """For each side in that role, its powers, the strongest first, with all the side's units."""
    region = at.region
    flight = flying(state, region, at.mission) if at.mission else forces.attackers(state, region)
    guards = forces.defenders(state, region)
    lead = [forces.leader(state, region, guards)] if guards else []
    holders = dict.fromkeys([*lead, *(unit.owner for unit in guards), state.owners.get(region, "")])
    enemies = [p for p in holders if p in state.board.powers and not state.allied(state.power, p)]
    if role is not Role.DEFENDER:
        other = "".join(enemies[:1])
        yield [(Subject(p, region, other, mission=at.mission), flight) for p in state.acting]
    if role is not Role.ATTACKER:
        yield [(Subject(p, region, state.power, mission=at.mission), guards) for p in enemies]


def subjects(state: State, event: Event) -> list[Subject]:
    """A loss or a seizure comes once for each power that suffers it, and any other event once."""

    def units(owner: str = "") -> tuple[Unit, ...]:
        tallies = (tally for tally in event.units if owner in ("", tally.owner))
        return tuple(unit for t in tallies for unit in [Unit(0, t.kind, t.owner)] * t.count)

    if event.kind is EventKind.LOST:
        enemies = [unit.owner for unit in state.at(event.region)]
        return [
            Subject(owner, event.region, other, units=units(owner), number=len(units(owner)))
            for owner in dict.fromkeys(tally.owner for tally in event.units)
            if owner in state.board.powers
            for other in [
                next((p for p in (state.power, *enemies) if not state.allied(owner, p)), "")
            ]
        ]
    if event.kind is EventKind.SEIZED:
        return [
            Subject(state.power, event.region, owner, units=units(owner), number=len(units(owner)))
            for owner in dict.fromkeys(tally.owner for tally in event.units)
            if not state.allied(state.power, owner)
        ]
    return [
        Subject(
            state.power if event.kind is EventKind.CAPTURED else event.power or state.power,
            event.region or "".join(event.route[-1:]),
            event.loser,
            event.route,
            units(),
            len(units()),
            event.advance,
        )
    ]
